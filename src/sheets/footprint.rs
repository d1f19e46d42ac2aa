//! Where the frame lies under the board.

use kurbo::{BezPath, Line, ParamCurve, ParamCurveArclen, PathSeg, Vec2};

use super::Sheet;
use crate::drawing::{Drawing, Layer, Style, Text};
use crate::geometry::trig::angle_of;
use crate::geometry::{EPSILON, shapes};
use crate::rgb::Rgb;

/// Millimetres from one tick of the hatching to the next.
const TICK_SPACING: f64 = 5.0;

pub(super) fn add(sheet: &Sheet, drawing: &mut Drawing) {
    let Some(frame) = sheet.design.stock.frame() else { return };
    let first = drawing.items.len();
    let inside = sheet.design.blank.grown(-frame).outline();
    // Hatched, since a dashed line would be taken for one to cut along.
    drawing.path(inside.clone(), Style::line(Rgb::BLACK, 0.1));
    for side in inside.segments().filter(|side| side.start().distance(side.end()) > EPSILON) {
        drawing
            .path(hatching(side.reverse(), (0.12 * frame).min(1.5)), Style::line(Rgb::BLACK, 0.1));
    }
    let words = format!("{} frame underneath", sheet.units().show(frame));
    for label in labels(&words, &inside, frame).into_iter().flatten() {
        if drawing.has_room_for(&label) {
            drawing.text(label);
        }
    }
    // As guides, the labels never cost a sheet of their own.
    drawing.items[first..].iter_mut().for_each(|item| item.style.layer = Layer::Guides);
}

/// Along the topmost strip and the one below it, to the right of the centre line.
fn labels(words: &str, inside: &BezPath, frame: f64) -> Option<[Text; 2]> {
    let height = |side: &Line| side.midpoint().y + 0.01 * side.midpoint().x;
    let sides = inside
        .segments()
        .filter_map(|side| if let PathSeg::Line(line) = side { Some(line) } else { None });
    let sides = sides.filter(|side| side.length() > frame);
    let top = sides.max_by(|a, b| height(a).total_cmp(&height(b)))?.reversed();
    let along = (top.p1 - top.p0).normalize();
    let at = top.eval(0.75) + along.turn_90() * frame / 2.0;
    Some([1.0, -1.0].map(|side| {
        let label = Text::new(words, (0.4 * frame).min(2.8), (at.x, side * at.y));
        label.centred().within(0.4 * top.length()).turned(side * angle_of(along))
    }))
}

/// Slanted ticks on the outside of a side that runs clockwise.
fn hatching(side: PathSeg, depth: f64) -> BezPath {
    let count = (side.arclen(0.01) / TICK_SPACING).clamp(1.0, 80.0) as u32;
    let tick = |index| {
        let share = f64::from(index) / f64::from(count);
        let at = side.eval(share);
        let along: Vec2 = (side.eval(share + 1e-3) - at).normalize();
        shapes::line(at, at + (along + along.turn_90()) * depth)
    };
    (0..count).flat_map(tick).collect()
}
