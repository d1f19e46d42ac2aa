//! The frame's strips: butted on a rectangle, and mitred on a hexagon or an octagon.

use kurbo::{BezPath, Point, Rect};

use super::{Instruction, cutting};
use crate::design::{Blank, BlankShape};
use crate::geometry::trig::tan;
use crate::geometry::{decimal, shapes};
use crate::sheets::Sheet;

/// FrameStrips of one length. A mitred one is measured between its long points.
pub(super) struct FrameStrips {
    pub name: &'static str,
    pub count: u32,
    pub length: f64,
}

fn is_mitred(blank: &Blank) -> bool {
    blank.shape != BlankShape::Square
}

/// `frame` is the width of the strip.
pub(super) fn strips(blank: &Blank, frame: f64) -> Vec<FrameStrips> {
    if is_mitred(blank) {
        return vec![FrameStrips {
            name: "Mitred strips",
            count: blank.shape.sides(),
            length: cutting::side(blank),
        }];
    }
    vec![
        FrameStrips { name: "Long strips", count: 2, length: blank.bounds().size().max_side() },
        FrameStrips { name: "Short strips", count: 2, length: blank.width() - 2.0 * frame },
    ]
}

/// Each strip in its place, before any corner is rounded.
pub(super) fn outlines(blank: &Blank, frame: f64) -> Vec<BezPath> {
    let sharp = blank.with_corners(0.0);
    if is_mitred(blank) {
        let (outer, inner) = (sharp.corners(), sharp.grown(-frame).corners());
        let strip = |from: usize| {
            let to = (from + 1) % outer.len();
            shapes::polygon([outer[from], outer[to], inner[to], inner[from]])
        };
        return (0..outer.len()).map(strip).collect();
    }
    let (Rect { x1, y1, .. }, reach) = (sharp.bounds(), reach(blank, frame));
    let pair = |side: f64| {
        [
            Rect::new(-reach.x, side * (y1 - frame), reach.x, side * y1),
            Rect::new(side * (x1 - frame), -reach.y, side * x1, reach.y),
        ]
    };
    [-1.0, 1.0].into_iter().flat_map(pair).map(shapes::rectangle).collect()
}

/// How far the frame's top reaches to the right, and its right-hand strip upward.
pub(super) fn reach(blank: &Blank, frame: f64) -> Point {
    let Rect { x1, y1, .. } = blank.bounds();
    match (is_mitred(blank), y1 > x1) {
        (true, _) => Point::new(x1, cutting::side(blank) / 2.0),
        (false, true) => Point::new(x1 - frame, y1),
        (false, false) => Point::new(x1, y1 - frame),
    }
}

/// How to cut the ends, if they are not square.
pub(super) fn mitres(sheet: &Sheet, frame: f64) -> Option<String> {
    let blank = Some(sheet.design.blank).filter(is_mitred)?;
    let (angle, long) = (cutting::half_turn(&blank), cutting::side(&blank));
    Some(format!(
        "Mitre both ends at {}° from square. Each strip is {} between its long points, and {} \
         between its short ones.",
        decimal(angle.to_degrees(), 1),
        sheet.units().tape(long),
        sheet.units().tape(long - 2.0 * frame * tan(angle))
    ))
}

pub(super) fn step(sheet: &Sheet) -> Option<Instruction> {
    let (blank, frame) = (sheet.design.blank, sheet.design.stock.frame()?);
    let joints = match &strips(&blank, frame)[..] {
        [long, short] => format!(
            "with the two of {} between the two of {}",
            sheet.units().tape(short.length),
            sheet.units().tape(long.length)
        ),
        _ => "with their long points at the corners. Try them all dry first, and trim the last to fit".into(),
    };
    let blocks = if blank.corner > frame {
        " Rounding will cut into the joints, so glue a block inside each, out to the hatched line on \
         the drill template, and keep the brads away from the corners."
    } else {
        ""
    };
    let text = format!(
        "Glue the strips underneath, flush with the edges, {joints}. Nail down through the board.{blocks}"
    );
    Some(("Frame.", text))
}
