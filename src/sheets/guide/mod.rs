//! How to build this very board. Every number comes from the design.

mod assembly;
mod back;
mod by_hand;
mod cutting;
mod dimensions;
mod figures;
mod finishing;
mod frame;
mod machines;
mod printing;
mod shopping;
mod step;
mod steps;

pub(crate) use figures::cross_section;

use super::diagram::Diagram;
use super::document::Document;
use super::{Maker, Sheet};
use crate::print::Page;

pub(crate) fn draw(sheet: &Sheet) -> Vec<Page> {
    let design = sheet.design;
    let (units, noun) = (sheet.units(), design.piece.noun());
    let subtitle = format!(
        "A board {}, for {noun}s of {}.",
        design.blank.described(|mm| units.size(mm)),
        units.as_sold(design.piece_width)
    );
    Document::new(sheet, "Build guide").flowed(&subtitle, |column| {
        let (mut list, mut picture) = (column.part(0.63), column.part(0.32));
        shopping::what_to_buy(sheet, &mut list);
        picture.gap(1.5);
        picture.figure(&Diagram::default().draw(sheet, picture.width));
        column.beside(vec![list, picture]);
        if !design.is_paper() {
            let shares = if figures::is_narrow(column) { [1.0, 1.0] } else { [0.4, 0.57] };
            let [mut cuts, mut section] = shares.map(|share| column.part(share));
            shopping::cut_list(sheet, &mut cuts);
            if let Some(frame) = design.stock.frame() {
                cuts.figure(&figures::within(cuts.width, |zoom| {
                    figures::frame_from_below(sheet, frame, zoom)
                }));
            }
            section.heading(&sheet.worded("The {piece} in its hole"));
            section.figure(&figures::within(section.width, |zoom| figures::section(sheet, zoom)));
            section.paragraph(&figures::section_caption(sheet));
            if figures::is_narrow(column) {
                column.beside(vec![cuts]);
                column.beside(vec![section]);
            } else {
                column.beside(vec![cuts, section]);
            }
        }
        assembly::map(sheet, column);
        back::describe(sheet, column);
        column.heading("Step by step");
        for (number, (lead, text)) in (1..).zip(steps::steps(sheet)) {
            column.item(&format!("{number}."), lead, &sheet.worded(&text));
        }
        if sheet.maker == Maker::Hand {
            by_hand::lay_out(sheet, "With no printer", column);
            back::lay_out(sheet, column);
        }
    })
}
