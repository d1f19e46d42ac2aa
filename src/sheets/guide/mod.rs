//! How to build this very board. Every number comes from the design.

mod by_hand;
mod dimensions;
mod figures;
mod shopping;
mod steps;

pub(crate) use figures::cross_section;

use super::Board;
use super::diagram::Diagram;
use super::document::Document;
use crate::drawing::Page;

pub(super) fn draw(board: &Board) -> Vec<Page> {
    let design = board.design;
    let (units, noun) = (board.units(), design.piece.noun());
    let subtitle = format!(
        "A board {} square, for {noun}s of {}.",
        units.tape(design.size),
        units.as_sold(design.piece_width)
    );
    Document::new(board, "Build guide").flowed(&subtitle, |column| {
        let (mut list, mut picture) = (column.part(0.63), column.part(0.32));
        shopping::what_to_buy(board, &mut list);
        picture.gap(1.5);
        picture.figure(&Diagram::default().draw(board, picture.width));
        column.beside(vec![list, picture]);
        if !design.is_paper() {
            let (mut cuts, mut section) = (column.part(0.4), column.part(0.55));
            shopping::cut_list(board, &mut cuts);
            if let Some(frame) = design.frame {
                cuts.figure(&figures::frame_from_below(board, frame));
            }
            section.heading(&board.worded("The {piece} in its hole"));
            section.figure(&figures::cross_section(board));
            section.paragraph(&figures::section_caption(board));
            column.beside(vec![cuts, section]);
        }
        column.heading("Step by step");
        for (number, (lead, text)) in (1..).zip(steps::steps(board)) {
            column.item(&format!("{number}."), lead, &board.worded(&text));
        }
        by_hand::lay_out(board, column);
    })
}
