//! Finds the stamps among a page's filled shapes.

use kurbo::{Affine, BezPath, Point, Rect, Shape};

use super::marks::{Area, Marks};
use crate::Result;
use crate::geometry::{fitting, shapes};
use crate::print::{Matrix, Stamp};

/// A print dialog puts up to sixteen pages on one. This and the next bound the work.
const MOST_STAMPS: usize = 16;
const MOST_PARTS: usize = 1000;
/// Room for a finder's six corners, and for a re-saver's ways of closing it.
const FINDER_STEPS: std::ops::RangeInclusive<usize> = 6..=9;
/// In cells: how far a corner may lie from its place.
const SLACK: f64 = 0.2;

pub(super) struct Found {
    pub stamp: Stamp,
    /// The corners of its finder: each on the board, and as drawn.
    pub corners: Vec<(Point, Point)>,
}

/// Takes the stamps out of `marks`, where they could be mistaken for paint.
pub(super) fn take(marks: &mut Marks) -> Result<Vec<Found>> {
    let finders = marks.areas.iter().map(|area| (area.fill, poses(area)));
    let finders: Vec<_> =
        finders.filter(|(_, poses)| !poses.is_empty()).take(MOST_STAMPS).collect();
    let mut found = Vec::new();
    for (ink, poses) in finders {
        for (matrix, pose) in poses {
            let (to_cells, frame) = (pose.inverse(), matrix.cells().to_rect().inflate(0.5, 0.5));
            let is_part = |area: &Area| {
                let mut corners = area.outline.iter().filter_map(|step| step.end_point());
                area.fill == ink && corners.all(|corner| frame.contains(to_cells * corner))
            };
            let parts = marks.areas.iter().filter(|area| is_part(area)).take(MOST_PARTS);
            let parts: Vec<(Rect, BezPath)> =
                parts.map(|area| (area.outline.control_box(), closed(area))).collect();
            let is_inked = |cell: Point| {
                let at = pose * cell;
                parts.iter().any(|(bounds, part)| bounds.contains(at) && part.contains(at))
            };
            if let Some(stamp) = matrix.read(is_inked)? {
                let on_board = matrix.on_board(&stamp);
                let corners = matrix.finder().map(|at| (on_board * at, pose * at)).into();
                found.push(Found { stamp, corners });
                marks.areas.retain(|area| !is_part(area));
                break;
            }
        }
    }
    Ok(found)
}

/// A fill closes its outline whether or not the file says so.
fn closed(area: &Area) -> BezPath {
    shapes::polygon(area.outline.iter().filter_map(|step| step.end_point()))
}

/// The ways in which this shape is a finder, each from the symbol's cells to the page. A re-saver
/// may start the outline at any corner and run either way.
fn poses(area: &Area) -> Vec<(Matrix, Affine)> {
    if !FINDER_STEPS.contains(&area.outline.elements().len()) {
        return Vec::new();
    }
    let mut corners: Vec<Point> = area.outline.iter().filter_map(|step| step.end_point()).collect();
    corners.dedup();
    if corners.first() == corners.last() {
        corners.pop();
    }
    let Ok(corners) = <[Point; 6]>::try_from(corners) else { return Vec::new() };
    let orders = (0..6).flat_map(|first| {
        [1, 5].map(|step| std::array::from_fn(|index| corners[(first + step * index) % 6]))
    });
    let fit = |matrix: Matrix, drawn: [Point; 6]| {
        let pairs: Vec<_> = matrix.finder().into_iter().zip(drawn).collect();
        let pose = fitting::affine(&pairs)?;
        let is_in_place =
            |&(cell, at): &(Point, Point)| (pose.inverse() * at).distance(cell) < SLACK;
        pairs.iter().all(is_in_place).then_some((matrix, pose))
    };
    orders.flat_map(|drawn| Matrix::ALL.map(|matrix| fit(matrix, drawn))).flatten().collect()
}
