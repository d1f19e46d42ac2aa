//! Discs to cut out, true to size.

use kurbo::Point;

use super::Sheet;
use super::diagram::disc;
use crate::drawing::{Drawing, Page, Text, ruler};
use crate::{Error, Result};

const SPARES: usize = 2;
/// Room for scissors.
const GAP: f64 = 3.0;
const HEAD: f64 = 22.0;

pub(crate) fn draw(sheet: &Sheet) -> Result<Vec<Page>> {
    let (design, printer) = (sheet.design, sheet.printer.for_documents());
    let room = printer.printable(false).inflate(-0.5, -0.5);
    let (across, each) = (design.piece_width, design.board.pieces_each() + SPARES);
    let fitting = |length: f64| ((length + GAP) / (across + GAP)) as usize;
    let (most_in_a_row, rows) = (fitting(room.width()), fitting(room.height() - HEAD));
    if most_in_a_row == 0 || rows == 0 {
        return Err(Error::new(format!(
            "a counter of {} does not fit on {} paper",
            printer.units.show(across),
            printer.paper.name()
        ))
        .with_hint("use larger paper, or leave out the counters with --sheet")
        .about("paper"));
    }
    // A tidy block for each colour, unless that would cost another page.
    let tidy = (1..=most_in_a_row.min(each)).rev().find(|count| each % count == 0).unwrap_or(1);
    let colours: Vec<_> =
        design.board.seats.iter().flat_map(|&colour| std::iter::repeat_n(colour, each)).collect();
    let pages_at = |columns: usize| colours.len().div_ceil(columns * rows);
    let columns = if pages_at(tidy) == pages_at(most_in_a_row) { tidy } else { most_in_a_row };
    let left = -((columns - 1) as f64) * (across + GAP) / 2.0;

    let page = |(index, colours): (usize, &[_])| {
        let mut drawing = Drawing::default();
        let headline = format!(
            "Counters, sheet {} of {} · {} paper · print at 100%",
            index + 1,
            pages_at(columns),
            printer.paper.name()
        );
        let advice = format!(
            "{} of each colour and {SPARES} spares, {} across. Glue the sheet to card, then cut \
             them out.",
            design.board.pieces_each(),
            printer.units.both(across)
        );
        drawing.text(
            Text::new(headline, 3.6, (0.0, room.y1 - 3.5)).bold().aligned(0.5).within(room.width()),
        );
        drawing
            .text(Text::new(advice, 2.9, (0.0, room.y1 - 8.2)).aligned(0.5).within(room.width()));
        drawing.add_at(
            &ruler::ruler(printer.ruler_length()),
            (-printer.ruler_length() / 2.0, room.y1 - 14.5),
        );
        for (place, &colour) in colours.iter().enumerate() {
            let (column, row) = ((place % columns) as f64, (place / columns) as f64);
            let centre = Point::new(
                left + column * (across + GAP),
                room.y1 - HEAD - across / 2.0 - row * (across + GAP),
            );
            drawing.add(disc(sheet, colour, centre, across));
        }
        Page {
            correction: printer.page_correction(false),
            ..Page::plain(printer.page_size(false), drawing)
        }
    };
    Ok(colours.chunks(columns * rows).enumerate().map(page).collect())
}
