//! The other marks that a builder follows on our own sheets: crosses to punch, and the edge to cut.

use kurbo::Line;

use super::{Bench, mm};
use crate::check::marks::Stroke;
use crate::check::report::Problem;

/// In pitches. No line of a board is this long without ending at a hole.
const SHORTEST_EDGE: f64 = 6.0;

pub(super) fn faults(bench: &Bench, strokes: &[Stroke]) -> Vec<Problem> {
    let loose = strokes.iter().filter(|stroke| stroke.loose).map(|stroke| stroke.line);
    match bench.intent.record.map(|record| record.sheet.as_str()) {
        Some("drill") => crosses(bench, loose),
        Some("cut") => edges(bench, loose),
        _ => Vec::new(),
    }
}

/// The awl goes into the cross, so a cross that is out is a hole that is out.
fn crosses(bench: &Bench, lines: impl Iterator<Item = Line>) -> Vec<Problem> {
    const MOST_ARMS: usize = 64;
    let mut arms = vec![Vec::new(); bench.layout.spots.len()];
    for line in lines.filter(|line| (0.5..bench.pitch).contains(&line.length())) {
        let (spot, distance) = bench.nearest(line.midpoint());
        if distance < 0.5 * bench.pitch && arms[spot].len() < MOST_ARMS {
            arms[spot].push(line);
        }
    }
    let judge = |(spot, arms): (usize, &Vec<Line>)| {
        let is_crossed = |arm: &&Line| {
            arms.iter().any(|other| {
                let square = (arm.p1 - arm.p0).normalize().dot((other.p1 - other.p0).normalize());
                square.abs() < 0.1 && arm.midpoint().distance(other.midpoint()) < 0.05
            })
        };
        let offsets = arms.iter().filter(is_crossed).map(|arm| arm.midpoint() - bench.place(spot));
        let offset = offsets.map(|offset| offset.hypot()).reduce(f64::min)?;
        let message = format!(
            "the cross to punch for hole {} is {} from its centre",
            bench.name(spot),
            mm(offset)
        );
        (offset > bench.tolerance).then(|| bench.problem("moved-hole", &[spot], message).by(offset))
    };
    arms.iter().enumerate().filter_map(judge).collect()
}

/// Every hole must lie whole on the inner side of each side of the outline.
fn edges(bench: &Bench, lines: impl Iterator<Item = Line>) -> Vec<Problem> {
    let is_edge = |line: &Line| {
        line.length() > SHORTEST_EDGE * bench.pitch
            && [line.p0, line.p1].iter().all(|&end| bench.nearest(end).1 > 0.5 * bench.pitch)
    };
    let mut over = vec![0.0f64; bench.layout.spots.len()];
    for edge in lines.filter(is_edge) {
        let beside = |point| (edge.p1 - edge.p0).normalize().cross(point - edge.p0);
        let inward = beside(bench.pose * kurbo::Point::ZERO).signum();
        for (spot, over) in over.iter_mut().enumerate() {
            *over = over.max(bench.diameter / 2.0 - inward * beside(bench.place(spot)));
        }
    }
    let problem = |(spot, over): (usize, f64)| {
        let message = format!("hole {} goes {} over the outline", bench.name(spot), mm(over));
        bench.problem("over-the-edge", &[spot], message).by(over)
    };
    over.into_iter().enumerate().filter(|(_, over)| *over > bench.tolerance).map(problem).collect()
}
