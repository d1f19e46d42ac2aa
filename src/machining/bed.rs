//! How much of a machine's bed a part takes.

use kurbo::{Rect, Size};

use crate::drawing::{Hole, Layer};
use crate::geometry::shapes::QUARTER_TURN;
use crate::sheets::Part;

pub(crate) fn holes_alone(part: &Part) -> Size {
    let holes = part.template.drawing.holes().map(Hole::bounds);
    holes.reduce(|a, b| a.union(b)).unwrap_or(Rect::ZERO).size()
}

/// The blank and a cut of this width round it; without an outline, the holes alone.
pub(crate) fn work_area(part: &Part, cut: f64) -> Size {
    if part.template.drawing.items.iter().all(|item| item.style.layer != Layer::Outline) {
        return holes_alone(part);
    }
    part.outline.grown(cut / 2.0).bounds().size()
}

pub(crate) fn turn_a_quarter(part: &mut Part) {
    part.template.drawing.items.iter_mut().for_each(|item| *item = item.placed(QUARTER_TURN));
    part.outline = part.outline.turned_a_quarter();
    part.template.blank = part.outline.bounds();
}
