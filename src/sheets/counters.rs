//! Discs to cut out, true to size, and a die if the game needs one.

use kurbo::Point;

use super::diagram::disc;
use super::{Sheet, die};
use crate::design::{Key, SHEET};
use crate::drawing::Drawing;
use crate::drawing::flow::{Block, Column};
use crate::message::message;
use crate::print::{Page, Printer, ruler};
use crate::{Error, Result};

const SPARES: usize = 2;
/// Room for scissors.
const GAP: f64 = 3.0;
const RULER_ROOM: f64 = 12.0;

pub(crate) fn draw(sheet: &Sheet) -> Result<Vec<Page>> {
    let (design, printer) = (sheet.design, sheet.printer.for_documents());
    let room = printer.printable(false).inflate(-0.5, -0.5);
    let head = |number, pages| words(sheet, &printer, room.width(), [number, pages]);
    let top = room.y1 - head(99, 99).height - RULER_ROOM;
    let (across, each) = (design.piece_width, design.board.pieces_each() + SPARES);
    let fitting = |length: f64| ((length + GAP) / (across + GAP)) as usize;
    let (most_in_a_row, rows) = (fitting(room.width()), fitting(top - room.y0));
    if most_in_a_row == 0 || rows == 0 {
        return Err(Error::new(format!(
            "a counter of {} does not fit on {} paper",
            printer.units.show(across),
            printer.paper.name()
        ))
        .with_hint(message!("use larger paper, or leave out the counters with ", SHEET))
        .about(Key::Paper));
    }
    let colours: Vec<_> =
        design.board.seats.iter().flat_map(|&colour| std::iter::repeat_n(colour, each)).collect();
    let die = design.wording().needs_die.then(|| die::with_advice(sheet, room.width().min(170.0)));
    let die = die.filter(|die| {
        die.bounds().width() <= room.width() + 0.5 && die.bounds().height() <= top - room.y0
    });
    // The die goes under the last counters, or else on a page of its own.
    let die_place = |columns: usize| {
        let all_rows = colours.len().div_ceil(columns);
        let (last_page, last_rows) = ((all_rows - 1) / rows, (all_rows - 1) % rows + 1);
        let under = top - last_rows as f64 * (across + GAP) - GAP;
        match &die {
            Some(die) if under - die.bounds().height() < room.y0 => (last_page + 1, top),
            _ => (last_page, under),
        }
    };
    // A tidy block for each colour, unless that would cost another page.
    let tidy = (1..=most_in_a_row.min(each)).rev().find(|count| each % count == 0).unwrap_or(1);
    let columns =
        if die_place(tidy).0 == die_place(most_in_a_row).0 { tidy } else { most_in_a_row };
    let (left, (last_page, die_top)) =
        (-((columns - 1) as f64) * (across + GAP) / 2.0, die_place(columns));

    let page = |index: usize| {
        let mut drawing = Drawing::default();
        drawing.add_at(&head(index + 1, last_page + 1).drawing, (room.x0, room.y1));
        drawing.add_at(
            &ruler::ruler(printer.ruler_length()),
            (-printer.ruler_length() / 2.0, top + 0.6 * RULER_ROOM),
        );
        let here = colours.iter().skip(index * columns * rows).take(columns * rows);
        for (place, &colour) in here.enumerate() {
            let (column, row) = ((place % columns) as f64, (place / columns) as f64);
            let centre = Point::new(
                left + column * (across + GAP),
                top - across / 2.0 - row * (across + GAP),
            );
            drawing.add(disc(sheet, colour, centre, across));
        }
        if let Some(die) = die.as_ref().filter(|_| index == last_page) {
            drawing.add_at(die, (-die.bounds().center().x, die_top - die.bounds().y1));
        }
        Page {
            correction: printer.page_correction(false),
            ..Page::plain(printer.page_size(false), drawing)
        }
    };
    Ok((0..=last_page).map(page).collect())
}

fn words(sheet: &Sheet, printer: &Printer, width: f64, [number, pages]: [usize; 2]) -> Block {
    let (design, units) = (sheet.design, printer.units);
    let size = |mm| units.pick(units.tape_both(mm), units.show(mm));
    let mut column = Column::new(width, 2.9);
    column.align = 0.5;
    column.heading(&format!(
        "Counters, sheet {number} of {pages} · {} paper · print at 100%",
        printer.paper.name()
    ));
    let method = match design.counter {
        None => "Glue the sheet to card, then cut them out.".into(),
        Some("checker") => {
            "Cut them out and tape one on each checker, so that players can tell theirs apart."
                .into()
        }
        Some(coin) => format!(
            "Cut them out and tape one on each {coin} coin, so that players can tell theirs \
             apart. Two players can simply take heads and tails."
        ),
    };
    column.paragraph(&format!(
        "{} of each colour and {SPARES} spares, {} across. {method}",
        design.board.pieces_each(),
        size(design.piece_width)
    ));
    column.paragraph(&format!(
        "The ruler should be {} long, with an arrow at each end.",
        units.show(printer.ruler_length())
    ));
    column.into_block()
}
