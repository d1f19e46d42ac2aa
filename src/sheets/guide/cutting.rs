//! Marking out the blank and cutting it to shape.

use std::f64::consts::PI;

use kurbo::Size;

use super::Instruction;
use crate::design::{Blank, BlankShape, Material};
use crate::geometry::trig::{cos, tan};
use crate::sheets::{Sheet, play};

/// The rectangle that the blank is marked out on, before any corner is rounded.
pub(super) fn stock(sheet: &Sheet) -> Size {
    sheet.design.blank.with_corners(0.0).bounds().size()
}

/// "16 in square", or "7 1/4 in by 8 in".
pub(super) fn stock_in_words(sheet: &Sheet) -> String {
    Blank::rectangle(stock(sheet)).described(|mm| sheet.units().tape(mm))
}

/// The length of a hexagon's or an octagon's side, from one sharp corner to the next.
pub(super) fn side(blank: &Blank) -> f64 {
    blank.width() * tan(half_turn(blank))
}

/// Half the angle that the edge turns through at a corner: the angle of a mitre.
pub(super) fn half_turn(blank: &Blank) -> f64 {
    PI / f64::from(blank.shape.sides())
}

/// The blank's size, for the cut list.
pub(super) fn size(sheet: &Sheet) -> String {
    let (blank, units) = (sheet.design.blank, sheet.units());
    let across = units.tape(blank.width());
    match blank.shape {
        BlankShape::Square => {
            let Size { width, height } = stock(sheet);
            format!("{} × {}", units.tape_number(width), units.tape(height))
        }
        BlankShape::Round => format!("{across} circle"),
        BlankShape::Hexagon | BlankShape::Octagon => format!("{across} across the flats"),
    }
}

/// The measurement that shows the blank to be true.
pub(super) fn proof(sheet: &Sheet) -> String {
    let (blank, tape) = (sheet.design.blank, |mm| sheet.units().tape(mm));
    match blank.shape {
        BlankShape::Square => format!(
            "The blank is {} when both diagonals measure {}.",
            if blank.is_oblong() { "true" } else { "square" },
            tape(stock(sheet).to_vec2().hypot())
        ),
        BlankShape::Round => {
            format!("The blank is true when it measures {} across every way.", tape(blank.width()))
        }
        BlankShape::Hexagon | BlankShape::Octagon => format!(
            "The blank is true when every side measures {}, and every pair of opposite corners is {} apart.",
            tape(side(&blank)),
            tape(blank.width() / cos(half_turn(&blank)))
        ),
    }
}

/// How to draw the outline on its rectangle. `None` if they are the same.
fn marking_out(sheet: &Sheet) -> Option<String> {
    let (blank, tape) = (sheet.design.blank, |mm| sheet.units().tape(mm));
    match blank.shape {
        BlankShape::Square => None,
        BlankShape::Round => Some(format!(
            "Make a trammel: a thin strip with a pin through it, and a hole for a pencil {} from \
             the pin. Stand the pin where the lines cross, on a pad of tape, and swing the circle.",
            tape(blank.width() / 2.0)
        )),
        BlankShape::Hexagon => Some(format!(
            "The ends of the longer line are two corners. For the other four, mark both long edges \
             {} each side of the shorter line. Join the six.",
            tape(side(&blank) / 2.0)
        )),
        BlankShape::Octagon => Some(format!(
            "Mark every edge {} from each corner, and join the marks across the corners.",
            tape((blank.width() - side(&blank)) / 2.0)
        )),
    }
}

/// The steps that come before the template goes on. A rectangle needs none.
pub(super) fn steps(sheet: &Sheet) -> Vec<Instruction> {
    let Some(marking) = marking_out(sheet) else { return Vec::new() };
    let saw = if sheet.design.blank.shape == BlankShape::Round {
        "Saw just outside the line with a jigsaw or a bandsaw, and sand down to it."
    } else {
        "Saw just outside each line against a clamped straightedge, and plane or sand down to it."
    };
    let start = format!(
        "Cut the stock to {}, and pencil both centre lines right across its best face.",
        stock_in_words(sheet)
    );
    vec![
        ("Mark out the blank.", format!("{start} {marking}")),
        ("Cut it out.", format!("{saw} {}", proof(sheet))),
    ]
}

/// The sentence that leaves the builder with a blank and its centre lines.
pub(super) fn centre_lines(sheet: &Sheet) -> String {
    let blank = sheet.design.blank;
    if blank.shape != BlankShape::Square {
        return "Lay the template on the blank, over its two centre lines.".into();
    }
    let [across, down] =
        [stock(sheet).width, stock(sheet).height].map(|mm| sheet.units().tape(mm / 2.0));
    let place = if blank.is_oblong() {
        format!("{across} from the left edge and {down} from the top")
    } else {
        format!("{across} from the edges")
    };
    format!("Cut the blank, and pencil both centre lines right across its best face, {place}.")
}

/// It comes after the frame or the backer, so that one cut shapes every layer.
pub(super) fn round_the_corners(sheet: &Sheet) -> Option<Instruction> {
    let (blank, stock) = (sheet.design.blank, sheet.design.stock);
    if blank.corner == 0.0 {
        return None;
    }
    let text = match stock.material() {
        Material::Laser => stock
            .frame()
            .map(|_| "Saw and sand the frame flush with the board’s corners.".into())?,
        Material::Drilled(_) | Material::Paper => format!(
            "At each, set a compass to {radius}, with its point {radius} in from both edges. The arc \
             meets each edge {} from the corner. Cut outside it, through every layer, and smooth down to the line.",
            sheet.units().tape(blank.corner * tan(half_turn(&blank))),
            radius = sheet.units().tape(blank.corner),
        ),
    };
    Some(("Round the corners.", text))
}

/// For a paper board that is not a plain square.
pub(super) fn trim_the_paper(sheet: &Sheet) -> Vec<Instruction> {
    if sheet.design.blank.is_plain_square() {
        return Vec::new();
    }
    if play::draw(sheet).needs_edge {
        return vec![("Cut it out.", "Cut along the thin outer line of the border.".into())];
    }
    let text = format!(
        "The border would take more sheets, so it is not printed; to have it, make the board again, \
         fitted to a number of pages. Or glue the board in the middle of card cut to {}{}",
        stock_in_words(sheet),
        marking_out(sheet).map_or(".".into(), |marking| format!(
            ", and pencil both centre lines lightly. {marking} Cut along the outline."
        ))
    );
    [("Cut it to shape.", text)].into_iter().chain(round_the_corners(sheet)).collect()
}

/// What the outline must measure in a laser's software.
pub(super) fn overall(sheet: &Sheet) -> String {
    let (Size { width, height }, units) = (sheet.blank().size(), sheet.units());
    if Blank::rectangle(Size { width, height }).is_oblong() {
        format!("{} by {}", units.both(width), units.both(height))
    } else {
        format!("{} each way", units.both(width))
    }
}
