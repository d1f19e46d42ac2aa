//! Whether each arrow on our own sheets points the way that play runs.

use kurbo::{BezPath, Point, Shape, Vec2};

use super::comparison::Comparison;
use crate::check::marks::Marks;
use crate::check::report::Problem;
use crate::fault::Fault;
use crate::make::SheetKind;

/// In pitches: the size of an arrowhead, and how near its place it lies.
const SIZE: std::ops::Range<f64> = 0.02..0.4;
const NEAR: f64 = 0.15;
/// A head has three or four corners, and a step to close it.
const MOST_STEPS: usize = 6;

pub(super) fn faults(comparison: &Comparison, marks: &Marks) -> Vec<Problem> {
    let policy = comparison.intent.policy;
    let is_scored = policy.sheet() == Some(SheetKind::Cut);
    let shapes: Vec<&BezPath> = if is_scored {
        marks.paths.iter().map(|drawn| &drawn.path).collect()
    } else if policy.promises_paint() == Some(true) {
        marks.areas.iter().map(|area| &area.outline).collect()
    } else {
        return Vec::new();
    };
    let to_board = comparison.pose.inverse();
    let heads: Vec<BezPath> = shapes
        .into_iter()
        .filter(|shape| shape.elements().len() <= MOST_STEPS)
        .map(|shape| to_board * shape)
        .filter(|head| SIZE.contains(&head.bounding_box().size().max_side()))
        .collect();
    let (mut missing, mut wrong) = (Vec::new(), Vec::new());
    for arrow in &comparison.board.markings.arrows {
        let mut here =
            heads.iter().filter(|head| head.bounding_box().center().distance(arrow.at) < NEAR);
        if here.clone().next().is_none() {
            missing.push(comparison.pose * arrow.at);
        } else if !here.any(|head| points_along(head, arrow.direction)) {
            wrong.push(comparison.pose * arrow.at);
        }
    }
    // The first release scored no arrows.
    if is_scored && missing.len() == comparison.board.markings.arrows.len() {
        return Vec::new();
    }
    [(wrong, "against the way that play runs"), (missing, "missing")]
        .into_iter()
        .filter(|(at, _)| !at.is_empty())
        .map(|(at, what)| problem(comparison, at, what))
        .collect()
}

/// The corner furthest along is the tip, so it lies on the head's own middle line.
fn points_along(head: &BezPath, direction: Vec2) -> bool {
    let corners: Vec<Vec2> =
        head.iter().filter_map(|step| Some(step.end_point()?.to_vec2())).collect();
    let aside = |corner: &Vec2| direction.cross(*corner);
    let (left, right) = corners
        .iter()
        .map(aside)
        .fold((f64::MAX, f64::MIN), |(left, right), at| (left.min(at), right.max(at)));
    let tip = corners.iter().max_by(|a, b| direction.dot(**a).total_cmp(&direction.dot(**b)));
    tip.is_some_and(|tip| (aside(tip) - f64::midpoint(left, right)).abs() < 0.15 * (right - left))
}

fn problem(comparison: &Comparison, at: Vec<Point>, what: &str) -> Problem {
    let mut holes: Vec<usize> = at.iter().map(|&at| comparison.nearest(at).0).collect();
    holes.dedup();
    let message = match at.len() {
        1 => format!("the arrow by hole {} is {what}", comparison.name(holes[0])),
        count => format!("{count} arrows are {what}"),
    };
    Problem { at, ..comparison.problem(Fault::WrongArrow, &holes, message) }
}
