//! Laying the board out with a ruler, for someone with no printer.
//!
//! Everything is measured from the two centre lines, so a 12 in ruler reaches across a 24 in board.

use std::collections::BTreeMap;

use kurbo::{Affine, Point, Vec2};

use super::blank;
use super::figures::is_narrow;
use crate::board::Hole;
use crate::design::BlankShape;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, SMALLEST_TYPE, Style, Text};
use crate::geometry::{INCH, shapes};
use crate::input::spoken_list;
use crate::rgb::Rgb;
use crate::sheets::Sheet;
use crate::sheets::diagram::{Diagram, PITCH};

/// A hole nearer a centre line than this is on it, in millimetres.
const ON_THE_LINE: f64 = 0.05;

pub(super) fn lay_out(sheet: &Sheet, heading: &str, column: &mut Column) {
    let rows = rows(sheet);
    let mut all = column.part(1.0);
    let [mut words, mut picture] = [0.52, 0.45].map(|share| column.part(share));
    words.heading(heading);
    method(sheet, &mut words);
    picture.figure(&diagram(sheet, &rows, picture.width - 1.0));
    all.beside(vec![words, picture]);
    all.size *= 0.92;
    let cells: Vec<_> = (0..rows.len()).map(|index| cells(sheet, &rows, index)).collect();
    all.table(
        &[0.06, 0.14, 0.4, 0.4],
        &["Row", "Lies", "Centres, to the left", "Centres, to the right"],
        &cells,
    );
    // As one block, a short table is never parted from its diagram.
    if rows.len() <= if is_narrow(column) { 0 } else { 20 } {
        column.beside(vec![all])
    } else {
        column.append(all)
    }
}

fn method(sheet: &Sheet, column: &mut Column) {
    let design = sheet.design;
    let units = sheet.units();
    let size = blank::stock_in_words(sheet);
    let when = if design.blank.shape == BlankShape::Square { "" } else { " Cut the outline last." };
    column.item("1.", "", &match design.is_paper() {
        true => format!("Cut wrapping paper to {size}. Fold it in half both ways, and open it plain side up: the creases are its centre lines.{when}"),
        false => format!("Cut the stock to {size}, and pencil both centre lines right across it.{when}"),
    });
    let reach = units.pick(12.0 * INCH, 300.0);
    let beyond = match design.board.reach() * design.pitch > reach {
        true => format!(
            " Where your ruler ends, mark {}, and measure the rest from there.",
            units.tape(reach)
        ),
        false => String::new(),
    };
    column.item("2.", "", &format!(
        "For each row, measure up or down from the centre line in three places, and rule a faint line through them.{beyond}"
    ));
    column.item("3.", "", &format!(
        "Mark the centres along it. Measure each from the upright centre line, and never from the last mark. Figures are in {}.",
        units.pick("inches, to the nearest 1/32", "millimetres, to the nearest 0.1")
    ));
    let letters: Vec<String> =
        design.board.seats.iter().map(|it| format!("{} is {it}", it.initial())).collect();
    column.item(
        "4.",
        "",
        &format!(
            "Where a figure has a letter, pencil it beside the mark: {}.",
            spoken_list(&letters, "and")
        ),
    );
    column.item("5.", "", &match design.is_paper() {
        true => format!(
            "Trace round a {} counter set on each mark. Colour round the lettered circles, and draw the lines as in the diagram.",
            units.size(design.piece_width)
        ),
        false => "Punch each mark, and copy the lines from the diagram once the holes are drilled.".into(),
    });
    if let Some(storage) = design.storage.as_ref().filter(|it| !it.wells().is_empty()) {
        let place = |at: &Point| {
            format!(
                "{} and {}",
                off(sheet, at.y, ["down", "up"]),
                off(sheet, at.x, ["left", "right"])
            )
        };
        let places: Vec<String> = storage.wells().iter().map(place).collect();
        column.paragraph(&format!("The wells’ centres are at {}.", places.join("; ")));
    }
}

fn figure(sheet: &Sheet, mm: f64) -> String {
    let step = sheet.units().pick(INCH / 32.0, 0.1);
    sheet.units().tape_number((mm.abs() / step).round() * step)
}

/// "1 1/2 up", with the words for less and for more than nought.
fn off(sheet: &Sheet, mm: f64, ways: [&str; 2]) -> String {
    if mm.abs() < ON_THE_LINE {
        "0".into()
    } else {
        format!("{} {}", figure(sheet, mm), ways[usize::from(mm > 0.0)])
    }
}

/// From the top, and each from its middle outward.
fn rows<'a>(sheet: &'a Sheet) -> Vec<Vec<&'a Hole>> {
    let mut rows: BTreeMap<i64, Vec<&Hole>> = BTreeMap::new();
    for hole in &sheet.board().holes {
        rows.entry((-100.0 * sheet.at(hole.at).y).round() as i64).or_default().push(hole);
    }
    rows.values_mut().for_each(|row| row.sort_by(|a, b| a.at.x.abs().total_cmp(&b.at.x.abs())));
    rows.into_values().collect()
}

fn row_name(index: usize, count: usize) -> String {
    if count <= 26 { char::from(b'A' + index as u8).into() } else { (index + 1).to_string() }
}

/// A hole on the centre line is listed on the right.
fn cells(sheet: &Sheet, rows: &[Vec<&Hole>], index: usize) -> Vec<String> {
    let side = |is_left: bool| {
        let holes =
            rows[index].iter().filter(|hole| (sheet.at(hole.at).x < -ON_THE_LINE) == is_left);
        let entry = |hole: &&Hole| {
            let letter = hole.owner.map_or(String::new(), |it| format!("\u{A0}{}", it.initial()));
            figure(sheet, sheet.at(hole.at).x).replace(' ', "\u{A0}") + &letter
        };
        holes.map(entry).collect::<Vec<_>>().join(",\u{A0} ")
    };
    vec![
        row_name(index, rows.len()),
        off(sheet, sheet.at(rows[index][0].at).y, ["down", "up"]),
        side(true),
        side(false),
    ]
}

/// The board with its centre lines, and the names of as many rows as have room.
fn diagram(sheet: &Sheet, rows: &[Vec<&Hole>], width: f64) -> Drawing {
    const LABELS: f64 = 7.0;
    let ground = Diagram::ground(sheet, 0.5 * PITCH, Some(0.2));
    let scale = (width - LABELS - 4.0) / ground.bounds().size().max_side();
    let mut drawing = Drawing::default();
    drawing.add_placed(&ground, Affine::scale(scale));
    let edge = drawing.bounds().inflate(2.0, 2.0);
    let mut last = f64::MAX;
    for (index, row) in rows.iter().enumerate() {
        let y = row[0].at.y / sheet.board().closest * PITCH * scale;
        if last - y > 1.25 * SMALLEST_TYPE {
            drawing.line((edge.x0, y), (edge.x1, y), Style::line(Rgb::GREY, 0.06));
            drawing.text(
                Text::new(
                    row_name(index, rows.len()),
                    1.1 * SMALLEST_TYPE,
                    (edge.x0 - LABELS / 2.0, y),
                )
                .centred(),
            );
            last = y;
        }
    }
    for reach in [Vec2::new(edge.x1, 0.0), Vec2::new(0.0, edge.y1)] {
        drawing.line(
            (-reach).to_point(),
            reach.to_point(),
            Style::line(Rgb::BLACK, 0.35).dashed(&[3.0, 1.0]),
        );
        for way in [reach, -reach] {
            drawing.path(shapes::arrowhead(way.to_point(), way, 2.0), Style::fill(Rgb::BLACK));
        }
    }
    drawing
}
