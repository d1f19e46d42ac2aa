//! Whether two copies of a page show the same thing.

use kurbo::{Rect, Shape};
use rstar::RTree;

use super::marks::Marks;

/// Copies of one circle on two pages agree to within this.
pub(super) const SAME_MM: f64 = 0.05;
/// A re-saver's rounding changes the length of all the lines, or all the paint, by less than this.
const SAME_SHARE: f64 = 2e-4;

/// Compares what lies in `kept`: each circle, and how much line and paint there is.
pub(super) fn are_alike(a: &Marks, b: &Marks, kept: Rect) -> bool {
    let is_same = |(a, b): (f64, f64)| (a - b).abs() <= SAME_MM + SAME_SHARE * a.max(b);
    let (ours, theirs) = (circles(a, kept), circles(b, kept));
    ours.len() == theirs.len()
        && has_all(&ours, &theirs)
        && has_all(&theirs, &ours)
        && ink(a, kept).into_iter().zip(ink(b, kept)).all(is_same)
}

/// Each as its centre and its diameter.
fn circles(marks: &Marks, kept: Rect) -> Vec<[f64; 3]> {
    let shown = marks.circles.iter().filter(|circle| circle.bounds().overlaps(kept));
    shown.map(|circle| [circle.centre().x, circle.centre().y, circle.diameter()]).collect()
}

fn has_all(circles: &[[f64; 3]], wanted: &[[f64; 3]]) -> bool {
    let index = RTree::bulk_load(circles.to_vec());
    wanted.iter().all(|&at| index.locate_within_distance(at, SAME_MM * SAME_MM).next().is_some())
}

/// The length of the solid lines, and the area of the paint.
fn ink(marks: &Marks, kept: Rect) -> [f64; 2] {
    let lines = marks.strokes.iter().filter(|stroke| !stroke.dashed).map(|stroke| stroke.line);
    let areas = marks.areas.iter().map(|area| &area.outline);
    [
        lines.filter(|line| line.bounding_box().overlaps(kept)).map(|line| line.length()).sum(),
        areas.filter(|area| area.control_box().overlaps(kept)).map(|area| area.area().abs()).sum(),
    ]
}
