//! How to build this very board. Every number comes from the design.

mod by_hand;
mod dimensions;
mod figures;
mod shopping;
mod steps;

pub(crate) use figures::cross_section;

use super::Sheet;
use super::diagram::Diagram;
use super::document::Document;
use crate::drawing::Page;

pub(crate) fn draw(sheet: &Sheet) -> Vec<Page> {
    let design = sheet.design;
    let (units, noun) = (sheet.units(), design.piece.noun());
    let subtitle = format!(
        "A board {}, for {noun}s of {}.",
        design.blank.described(|mm| units.tape(mm)),
        units.as_sold(design.piece_width)
    );
    Document::new(sheet, "Build guide").flowed(&subtitle, |column| {
        let (mut list, mut picture) = (column.part(0.63), column.part(0.32));
        shopping::what_to_buy(sheet, &mut list);
        picture.gap(1.5);
        picture.figure(&Diagram::default().draw(sheet, picture.width));
        column.beside(vec![list, picture]);
        if !design.is_paper() {
            let (mut cuts, mut section) = (column.part(0.4), column.part(0.55));
            shopping::cut_list(sheet, &mut cuts);
            if let Some(frame) = design.stock.frame() {
                cuts.figure(&figures::frame_from_below(sheet, frame));
            }
            section.heading(&sheet.worded("The {piece} in its hole"));
            section.figure(&figures::cross_section(sheet));
            section.paragraph(&figures::section_caption(sheet));
            column.beside(vec![cuts, section]);
        }
        column.heading("Step by step");
        for (number, (lead, text)) in (1..).zip(steps::steps(sheet)) {
            column.item(&format!("{number}."), lead, &sheet.worded(&text));
        }
        by_hand::lay_out(sheet, column);
    })
}
