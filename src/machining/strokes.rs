//! The lines and lettering on a part's face, in an order with little travel between them.

use kurbo::{Affine, Point, Vec2};

use crate::drawing::{Drawing, Item, Layer, Shape};
use crate::geometry::sides::{self, Bend, Side};

/// Sides that run on from one another. Never empty.
pub(crate) type Stroke = Vec<Side>;

/// Ends this close are one point, in millimetres.
const CLOSED: f64 = 1e-3;

/// The strokes of the paths and lettering on the layers wanted, moved by `shift`.
pub(super) fn of(drawing: &Drawing, shift: Vec2, is_wanted: impl Fn(Layer) -> bool) -> Vec<Stroke> {
    let path = |item: &Item| match &item.shape {
        Shape::Path(path) => Some(path.clone()),
        Shape::Text(text) => Some(text.outline()),
        Shape::Hole(_) => None,
    };
    let paths = drawing.items.iter().filter(|item| is_wanted(item.style.layer)).filter_map(path);
    paths.flat_map(|path| sides::outlines(&(Affine::translate(shift) * path))).collect()
}

pub(super) fn end(stroke: &[Side]) -> Point {
    stroke[stroke.len() - 1].to
}

pub(super) fn reversed(stroke: &[Side]) -> Stroke {
    let back = |side: &Side| Side {
        from: side.to,
        to: side.from,
        bend: side.bend.map(|bend| Bend { sweep: -bend.sweep, ..bend }),
    };
    stroke.iter().rev().map(back).collect()
}

/// Always the nearest next. An open stroke may start at either end, and a loop at any corner.
pub(super) fn ordered(mut left: Vec<Stroke>, mut here: Point) -> Vec<Stroke> {
    let mut order = Vec::new();
    loop {
        let entries = left.iter().enumerate().flat_map(|(index, stroke)| {
            entries(stroke).map(move |(corner, at)| (index, corner, at))
        });
        // In whole microns, so that equal distances tie alike on every machine.
        let nearest = entries.min_by_key(|(.., at)| (here.distance(*at) * 1000.0).round() as u64);
        let Some((index, corner, _)) = nearest else { return order };
        let mut stroke = left.remove(index);
        if corner == stroke.len() {
            stroke = reversed(&stroke);
        } else {
            stroke.rotate_left(corner);
        }
        here = end(&stroke);
        order.push(stroke);
    }
}

/// Where a stroke can start, each with the number of sides before it.
fn entries(stroke: &[Side]) -> impl Iterator<Item = (usize, Point)> {
    let is_loop = stroke[0].from.distance(end(stroke)) < CLOSED;
    let corners = stroke.iter().map(|side| side.from).enumerate();
    let far_end = (!is_loop).then(|| (stroke.len(), end(stroke)));
    corners.take(if is_loop { stroke.len() } else { 1 }).chain(far_end)
}
