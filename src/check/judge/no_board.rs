//! Files that show another board than was expected, or none.

use super::{Diagnostic, Findings, names, pages, program};
use crate::board::Colour;
use crate::check::expected::Expected;
use crate::check::options::CheckOption;
use crate::fault::Fault;
use crate::games::{GAMES, Layout};
use crate::input::spoken_list;
use crate::measure::A_WHOLE_BOARD;
use crate::measure::measured::{MeasuredBoard, Measurement};
use crate::measure::read::FEWEST_CIRCLES;
use crate::message::message;
use crate::{Error, Result};

pub fn another_board(measured: &MeasuredBoard, expected: &Expected) -> Option<Diagnostic> {
    let shows_roles = expected.file.as_ref().is_some_and(|it| it.record.painted || it.record.lines);
    let is_recoloured = expected.layout.as_ref() == Some(&measured.layout)
        && expected.seat_colours.as_ref().is_some_and(|it| it.colours != measured.layout.colours());
    if is_recoloured && expected.file.as_ref().is_some_and(|it| it.record.painted) {
        let names: Vec<&str> = measured.layout.colours().into_iter().map(Colour::name).collect();
        let seats = spoken_list(&names, "and");
        let message =
            format!("this is another board: clockwise from the bottom, its seats are {seats}");
        return Some(Diagnostic::new(Fault::NoBoard, message));
    }
    let meant = expected.layout.as_ref().filter(|meant| **meant != measured.layout)?;
    let is_one_game = measured.layout.game() == meant.game();
    let has_its_holes = is_one_game && measured.layout.has_holes_of(meant);
    if has_its_holes {
        let message = "this is another board: it has the same holes, but another entry, \
                       direction, safe row or home";
        return shows_roles.then(|| Diagnostic::new(Fault::NoBoard, message));
    }
    let described = if is_one_game { Layout::described_in_full } else { Layout::described };
    let message = match [&measured.layout, meant].map(described) {
        [shown, meant] if shown == meant => "this is another board: it shows another track".into(),
        [shown, meant] => format!("this is another board: it shows {shown}, not {meant}"),
    };
    Some(Diagnostic::new(Fault::NoBoard, message))
}

/// That there is no board is a verdict only if all of the file could be measured as one.
pub fn explain(measurement: &Measurement, expected: &Expected) -> Result<Findings> {
    let Measurement { marks, pages, .. } = measurement;
    let mut findings = Findings::default();
    if let Some((absent, of)) = &pages.missing {
        findings.fault(Diagnostic::new(Fault::MissingPage, pages::described(absent, *of)));
        return Ok(findings);
    }
    if marks.images > 0 && marks.circles.len() < FEWEST_CIRCLES {
        return Err(Error::new(
            "the drawing has a photo or a scan placed in it, but no holes drawn as shapes",
        )
        .with_hint("check the picture itself, as JPEG, PNG, TIFF or WebP"));
    }
    if pages.in_file > 1 && !marks.circles.is_empty() {
        let count = pages.in_file;
        return Err(Error::new(format!(
            "none of the {count} pages holds a whole board, and nothing says how they join"
        ))
        .with_hint("check the drawing in one piece, before it was tiled"));
    }
    if let Some(error) = names::unknown_board(marks, expected) {
        return Err(error);
    }
    let is_unnamed = expected.layout.is_none() && expected.file.is_none();
    if is_unnamed && marks.cutting.is_none() && marks.circles.len() >= A_WHOLE_BOARD {
        let games = spoken_list(&GAMES.map(|game| game.name), "nor");
        let count = marks.circles.len();
        return Err(Error::new(format!(
            "the drawing's {count} circles are in the pattern of neither {games}, so there is nothing to hold it against"
        ))
        .with_hint(message!(
            "if it is a track of another game, `trace` makes a board file from it; give that with ",
            CheckOption::Board
        )));
    }
    findings.faults.extend(marks.cutting.iter().flat_map(|it| program::told(&it.events, None)));
    let neither = match &expected.layout {
        Some(meant) => format!("something other than {}", meant.described()),
        None => format!("neither {}", spoken_list(&GAMES.map(|game| game.name), "nor")),
    };
    let why = match marks.circles.len() {
        0 => format!("it has no circles, so it is {neither}"),
        circles => format!("its {circles} circles are in the pattern of {neither}"),
    };
    findings
        .fault(Diagnostic::new(Fault::NoBoard, format!("there is no board in the drawing: {why}")));
    Ok(findings)
}
