//! The other marks that a builder follows on our own sheets: crosses to punch, and the edge to cut.

use kurbo::Line;

use super::comparison::{Comparison, mm};
use crate::check::marks::Stroke;
use crate::check::report::Problem;
use crate::fault::Fault;
use crate::make::SheetKind;

/// In pitches. No line of a board is this long without ending at a hole.
const SHORTEST_EDGE: f64 = 6.0;

pub(super) fn faults(comparison: &Comparison, strokes: &[Stroke]) -> Vec<Problem> {
    let loose = strokes.iter().filter(|stroke| stroke.loose).map(|stroke| stroke.line);
    match comparison.intent.policy.record().and_then(|record| record.sheet.parse().ok()) {
        Some(SheetKind::Drill) => crosses(comparison, loose),
        Some(SheetKind::Cut) => edges(comparison, loose),
        _ => Vec::new(),
    }
}

/// The awl goes into the cross, so a cross that is out is a hole that is out.
fn crosses(comparison: &Comparison, lines: impl Iterator<Item = Line>) -> Vec<Problem> {
    const MOST_ARMS: usize = 64;
    let mut arms = vec![Vec::new(); comparison.board.holes.len()];
    for line in lines.filter(|line| (0.5..comparison.pitch).contains(&line.length())) {
        let (id, distance) = comparison.nearest(line.midpoint());
        if distance < 0.5 * comparison.pitch && arms[id].len() < MOST_ARMS {
            arms[id].push(line);
        }
    }
    let judge = |(id, arms): (usize, &Vec<Line>)| {
        let is_crossed = |arm: &&Line| {
            arms.iter().any(|other| {
                let square = (arm.p1 - arm.p0).normalize().dot((other.p1 - other.p0).normalize());
                square.abs() < 0.1 && arm.midpoint().distance(other.midpoint()) < 0.05
            })
        };
        let offsets =
            arms.iter().filter(is_crossed).map(|arm| arm.midpoint() - comparison.place(id));
        let offset = offsets.map(|offset| offset.hypot()).reduce(f64::min)?;
        let message = format!(
            "the cross to punch for hole {} is {} from its centre",
            comparison.name(id),
            mm(offset)
        );
        (offset > comparison.tolerance)
            .then(|| comparison.problem(Fault::MovedHole, &[id], message).by(offset))
    };
    arms.iter().enumerate().filter_map(judge).collect()
}

/// Every hole must lie whole on the inner side of each side of the outline.
fn edges(comparison: &Comparison, lines: impl Iterator<Item = Line>) -> Vec<Problem> {
    let is_edge = |line: &Line| {
        line.length() > SHORTEST_EDGE * comparison.pitch
            && [line.p0, line.p1]
                .iter()
                .all(|&end| comparison.nearest(end).1 > 0.5 * comparison.pitch)
    };
    let mut over = vec![0.0f64; comparison.board.holes.len()];
    for edge in lines.filter(is_edge) {
        let beside = |point| (edge.p1 - edge.p0).normalize().cross(point - edge.p0);
        let inward = beside(comparison.pose * kurbo::Point::ZERO).signum();
        for (id, over) in over.iter_mut().enumerate() {
            *over = over.max(comparison.diameter / 2.0 - inward * beside(comparison.place(id)));
        }
    }
    let problem = |(id, over): (usize, f64)| {
        let message = format!("hole {} goes {} over the outline", comparison.name(id), mm(over));
        comparison.problem(Fault::OverTheEdge, &[id], message).by(over)
    };
    over.into_iter()
        .enumerate()
        .filter(|(_, over)| *over > comparison.tolerance)
        .map(problem)
        .collect()
}
