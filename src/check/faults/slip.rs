//! Holes that are out of place. Those that moved together are one fault.

use kurbo::{Point, Vec2};

use super::comparison::Comparison;
use crate::board::HoleId;
use crate::check::marks::DrawnCircle;
use crate::check::report::Problem;
use crate::check::summary::some_of;
use crate::fault::Fault;
use crate::geometry::{decimal, fitting};

const FEWEST_SLIPPED: usize = 3;
/// A few holes can look like a turn by chance.
const FEWEST_TURNED: usize = 6;
/// In pitches: holes this near each other may be of one part. It spans the gap to a home.
const ADJOINING: f64 = 3.1;

#[derive(Clone, Copy)]
struct Moved {
    id: HoleId,
    place: Point,
    by: Vec2,
}

pub(super) fn faults(comparison: &Comparison, circles: &[Option<&DrawnCircle>]) -> Vec<Problem> {
    let moved = |(id, circle): (HoleId, &Option<&DrawnCircle>)| {
        let place = comparison.place(id);
        let by = (*circle)?.centre() - place;
        (by.hypot() > comparison.tolerance).then_some(Moved { id, place, by })
    };
    let moved: Vec<Moved> = circles.iter().enumerate().filter_map(moved).collect();
    let parts = parts(comparison, moved.clone());
    if let Some(problem) = turned(comparison, &moved).filter(|_| parts.len() > 1) {
        return vec![problem];
    }
    let judge = |part: &Vec<Moved>| {
        if part.len() >= FEWEST_SLIPPED {
            vec![slipped(comparison, part)]
        } else {
            part.iter().map(|hole| alone(comparison, hole)).collect()
        }
    };
    parts.iter().flat_map(judge).collect()
}

/// Runs of adjoining holes that are out by the same amount, the same way.
fn parts(comparison: &Comparison, mut rest: Vec<Moved>) -> Vec<Vec<Moved>> {
    let mut parts = Vec::new();
    while !rest.is_empty() {
        let (mut part, mut next) = (vec![rest.remove(0)], 0);
        let by = part[0].by;
        while let Some(&Moved { place, .. }) = part.get(next) {
            part.extend(rest.extract_if(.., |other| {
                (other.by - by).hypot() <= comparison.tolerance
                    && other.place.distance(place) < ADJOINING * comparison.pitch
            }));
            next += 1;
        }
        part.sort_by_key(|hole| hole.id);
        parts.push(part);
    }
    parts
}

fn alone(comparison: &Comparison, hole: &Moved) -> Problem {
    let (name, distance) = (comparison.name(hole.id), hole.by.hypot());
    let message = format!("hole {name} is {} from where it belongs", comparison.length(distance));
    comparison.problem(Fault::MovedHole, &[hole.id], message).by(distance)
}

fn slipped(comparison: &Comparison, part: &[Moved]) -> Problem {
    let by = part.iter().map(|hole| hole.by).sum::<Vec2>() / part.len() as f64;
    let ways = [(by.x, "to the right", "to the left"), (by.y, "up", "down")];
    let ways: Vec<String> = ways
        .into_iter()
        // Less than this across the slip changes its length by under 0.2%.
        .filter(|(length, ..)| length.abs() > 0.05 * by.hypot())
        .map(|(length, forward, back)| {
            format!(
                "{} {}",
                comparison.length(length.abs()),
                if length > 0.0 { forward } else { back }
            )
        })
        .collect();
    let in_all = if ways.len() > 1 {
        format!(", {} in all", comparison.length(by.hypot()))
    } else {
        String::new()
    };
    together(comparison, part, &format!("slipped {}{in_all}", ways.join(" and "))).by(by.hypot())
}

/// One fault, if a single turn explains every hole that is out.
fn turned(comparison: &Comparison, moved: &[Moved]) -> Option<Problem> {
    let pairs: Vec<_> = moved.iter().map(|hole| (hole.place, hole.place + hole.by)).collect();
    let turn = fitting::similarity(Some(&pairs).filter(|pairs| pairs.len() >= FEWEST_TURNED)?)?;
    let [cos, sin, ..] = turn.as_coeffs();
    let is_turn = (cos.hypot(sin) - 1.0).abs() < 0.1 * sin.abs()
        && pairs.iter().all(|&(from, to)| (turn * from).distance(to) <= comparison.tolerance);
    let furthest = moved.iter().map(|hole| hole.by.hypot()).fold(0.0, f64::max);
    let how = format!(
        "turned {} degrees {}, which puts them up to {} out",
        decimal(sin.atan2(cos).abs().to_degrees(), 1),
        if sin < 0.0 { "clockwise" } else { "anticlockwise" },
        comparison.length(furthest)
    );
    is_turn.then(|| together(comparison, moved, &how).by(furthest))
}

fn together(comparison: &Comparison, part: &[Moved], how: &str) -> Problem {
    let ids: Vec<HoleId> = part.iter().map(|hole| hole.id).collect();
    let names: Vec<&str> = ids.iter().map(|&id| comparison.name(id)).collect();
    let message = format!("{} holes have {how}: {}", ids.len(), some_of(&names));
    comparison.problem(Fault::MovedHole, &ids, message)
}
