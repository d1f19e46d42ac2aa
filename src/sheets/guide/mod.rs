//! How to build this very board. Every number comes from the plan.

mod back;
mod batch;
mod blank;
mod by_hand;
mod figures;
mod job;
mod lid_box;
mod panels;
mod pictures;
mod shopping;
mod step;
mod steps;

use self::step::GuideStep;
use super::Sheet;
use super::document::Document;
use crate::design::{Design, Method};
use crate::input::spoken_list;
use crate::plan::{Plan, SheetKind};
use crate::print::Page;

pub(crate) use batch::{BatchJob, Run};
pub(crate) use figures::cross_section;

/// With `batch`, it is the one guide to all of those boards.
pub(crate) fn draw(plan: &Plan, batch: Option<&BatchJob>) -> Vec<Page> {
    let face = &plan.front;
    let sheet = &Sheet::of(&plan.front);
    let design = sheet.design;
    let units = sheet.units();
    let noun = design.piece.noun();
    let size = super::play::joined_size(sheet, units, None)
        .unwrap_or_else(|| design.blank.described(|mm| units.size(mm)));
    let subtitle = format!("A board {size}, for {noun}s of {}.", units.nominal(design.piece_width));
    Document::new(sheet, "Build guide").flowed(&subtitle, |column| {
        batch.into_iter().for_each(|batch| batch::totals(plan, batch, column));
        let mut list = column.part(0.63);
        list.heading(if batch.is_some() { "What to buy for one board" } else { "What to buy" });
        let mut picture = column.part(0.32);
        shopping::what_to_buy(plan, &mut list);
        picture.gap(1.5);
        picture.figure(&pictures::finished(sheet, picture.width - 1.0));
        column.beside(vec![list, picture]);
        if !design.is_paper() {
            let shares = if figures::is_narrow(column) { [1.0, 1.0] } else { [0.4, 0.57] };
            let [mut cuts, mut section] = shares.map(|share| column.part(share));
            shopping::cut_list(face, &mut cuts);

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
        lid_box::describe(sheet, column);
        panels::assembly_map(face, column);
        back::describe(plan, column);
        if batch.is_none_or(|batch| !batch.shares_beds) {
            job::table(plan, column);
        }
        column.heading("Step by step");
        let steps = steps::steps(plan);
        other_sheets(design, &steps).into_iter().for_each(|how| column.paragraph(&how));
        for (number, (step, text)) in (1..).zip(steps) {
            let marker = format!("{number}.");
            let lead = step.heading();
            let text = sheet.worded(&text);
            let [mut words, mut beside] = [0.66, 0.31].map(|share| column.part(share));
            match pictures::of_step(step, plan, beside.width) {
                Some(picture) if figures::is_narrow(column) => {
                    column.item(&marker, lead, &text);
                    column.figure(&picture);
                }
                Some(picture) => {
                    words.item(&marker, lead, &text);
                    beside.figure(&picture);
                    column.beside(vec![words, beside]);
                }
                None => column.item(&marker, lead, &text),
            }
        }
        if matches!(design.method, Method::Paper | Method::Hand) {
            by_hand::lay_out(sheet, "With no printer", column);
            if let Some(back) = &plan.back {
                by_hand::lay_out(&Sheet::of(back), "The back, with no printer", column);
            }
        }
    })
}

/// How to get the sheets that the steps name and the usual kit lacks.
fn other_sheets(design: &Design, steps: &[Instruction]) -> Option<String> {
    let is_named = |sheet: SheetKind| {
        steps.iter().any(|(_, text)| text.contains(&format!("{} sheet", sheet.name())))
    };
    let lacking = SheetKind::ALL.iter().filter(|it| !it.is_default(design) && is_named(**it));
    let names: Vec<&str> = lacking.map(|sheet| sheet.name()).collect();
    (!names.is_empty()).then(|| {
        format!(
            "The usual kit has no {} sheet. To get one, make this board again and give that name as the sheet option, or choose it under “Every sheet and format” in the designer.",
            spoken_list(&names, "or")
        )
    })
}

impl Sheet<'_> {
    /// How a machine has put the lines and the lettering in the face, if one has.
    fn lines_cut(&self) -> Option<&'static str> {
        match self.design.method {
            _ if !self.design.print.outline => None,
            Method::Router => Some("engraved"),
            Method::Laser => Some("scored"),
            Method::Printer => Some("grooved"),
            Method::Paper | Method::Hand => None,
        }
    }
}

/// A step, and what follows its heading.
type Instruction = (GuideStep, String);
