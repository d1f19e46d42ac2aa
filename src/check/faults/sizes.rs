//! How wide the holes are: sizes used by design, second circles, and holes of the wrong size.

use std::f64::consts::TAU;

use kurbo::Affine;

use super::comparison::Comparison;
use crate::board::HoleId;
use crate::check::marks::DrawnCircle;
use crate::check::recognise::{COMPARABLE, SAME_SIZE};
use crate::check::report::Problem;
use crate::fault::Fault;
use crate::geometry::fitting::{self, median};
use crate::input::spoken_list;

/// In pitches: a circle this near a hole's place may be its second circle.
const NEAR: f64 = 0.25;
/// Fewer holes than this, alike, show no design.
const FEWEST_ALIKE: usize = 3;

pub(super) fn is_about(circle: &DrawnCircle, diameter: f64) -> bool {
    (circle.diameter() / diameter - 1.0).abs() <= SAME_SIZE
}

/// The diameter of a second circle that most holes have, as countersunk holes do.
pub(super) fn second_circle(comparison: &Comparison, circles: &[DrawnCircle]) -> Option<f64> {
    let is_second = |circle: &&DrawnCircle| {
        comparison.intent.policy.allows_several_sizes()
            && COMPARABLE.contains(&(circle.diameter() / comparison.diameter))
            && !is_about(circle, comparison.diameter)
            && comparison.nearest(circle.centre()).1 < NEAR * comparison.pitch
    };
    let seconds: Vec<&DrawnCircle> = circles.iter().filter(is_second).collect();
    let size = median(seconds.iter().map(|circle| circle.diameter()))?;
    let mut served = vec![false; comparison.board.holes.len()];
    for circle in seconds.iter().filter(|circle| is_about(circle, size)) {
        served[comparison.nearest(circle.centre()).0] = true;
    }
    (4 * served.iter().filter(|&&served| served).count() >= 3 * served.len()).then_some(size)
}

/// Holes whose second circle, of diameter `size`, is missing or off their centre.
pub(super) fn second_circle_faults(
    comparison: &Comparison,
    size: f64,
    circles: &[DrawnCircle],
    holes: &[Option<&DrawnCircle>],
) -> Vec<Problem> {
    let judge = |(id, hole): (HoleId, &Option<&DrawnCircle>)| {
        let centre = (*hole)?.centre();
        let seconds = circles.iter().filter(|circle| is_about(circle, size));
        let off =
            seconds.map(|circle| circle.centre().distance(centre)).fold(f64::INFINITY, f64::min);
        let (name, size) = (comparison.name(id), comparison.length(size));
        if off > NEAR * comparison.pitch {
            let message = format!("hole {name} lacks the circle of {size} that the others have");
            return Some(comparison.problem(Fault::MissingHole, &[id], message));
        }
        let message =
            format!("the two circles of hole {name} are {} off centre", comparison.length(off));
        (off > comparison.tolerance)
            .then(|| comparison.problem(Fault::MovedHole, &[id], message).by(off))
    };
    holes.iter().enumerate().filter_map(judge).collect()
}

/// The diameter that the drawing means each hole to have. A size other than the usual is meant
/// only if it is the same for every player.
pub(super) fn by_design(comparison: &Comparison, holes: &[Option<&DrawnCircle>]) -> Vec<f64> {
    let mut sizes = vec![comparison.diameter];
    let mut diameters = vec![comparison.diameter; holes.len()];
    if !comparison.intent.policy.allows_several_sizes() || comparison.intent.centres_only {
        return diameters;
    }
    let agree = |a: f64, b: f64| (a - b).abs() <= comparison.tolerance;
    let mut lone = Vec::new();
    for (id, diameter) in diameters.iter_mut().enumerate() {
        let drawn: Vec<f64> = counterparts(comparison, id)
            .into_iter()
            .filter_map(|id| Some(holes[id]?.diameter()))
            .collect();
        let usual = median(drawn.iter().copied()).unwrap_or(comparison.diameter);
        let alike = drawn.iter().filter(|&&size| agree(size, usual)).count();
        if alike >= FEWEST_ALIKE.max(drawn.len().saturating_sub(1)) {
            let known = sizes.iter().copied().find(|&size| agree(size, usual));
            sizes.extend(known.is_none().then_some(usual));
            *diameter = known.unwrap_or(usual);
        } else if drawn.len() == 1 {
            lone.push((id, usual));
        }
    }
    // The middle hole has no counterparts, and may be of any size in use.
    for (id, drawn) in lone {
        diameters[id] =
            sizes.iter().copied().find(|&size| agree(size, drawn)).unwrap_or(comparison.diameter);
    }
    diameters
}

/// The holes that lie for each player as this one does for one of them.
fn counterparts(comparison: &Comparison, id: HoleId) -> Vec<HoleId> {
    let (holes, seats) = (&comparison.board.holes, comparison.board.seats.len());
    let turned = |seat: usize| {
        let at = Affine::rotate(TAU * seat as f64 / seats as f64) * holes[id].at;
        holes.iter().position(|hole| hole.at.distance(at) < 0.01)
    };
    let mut ids: Vec<HoleId> = (0..seats).filter_map(turned).collect();
    ids.dedup();
    ids
}

/// Each size, with its holes.
fn groups(diameters: &[f64]) -> Vec<(f64, Vec<HoleId>)> {
    let mut ids: Vec<HoleId> = (0..diameters.len()).collect();
    ids.sort_by(|&a, &b| diameters[a].total_cmp(&diameters[b]));
    ids.chunk_by(|&a, &b| diameters[a] == diameters[b])
        .map(|ids| (diameters[ids[0]], ids.to_vec()))
        .collect()
}

pub(super) fn warning(comparison: &Comparison, diameters: &[f64]) -> Option<Problem> {
    let described =
        |(size, ids): (f64, Vec<HoleId>)| format!("{} of {}", ids.len(), comparison.length(size));
    let sizes: Vec<String> = groups(diameters).into_iter().map(described).collect();
    let message = format!(
        "the holes differ in size, alike for every player, which is taken as meant: {}",
        spoken_list(&sizes, "and")
    );
    (sizes.len() > 1).then(|| Problem::new(Fault::TwoSizes, message))
}

/// One fault for each size that is not the one intended, and one for each hole unlike its fellows.
pub(super) fn faults(
    comparison: &Comparison,
    diameters: &[f64],
    holes: &[Option<&DrawnCircle>],
) -> Vec<Problem> {
    let mut problems = Vec::new();
    for (size, ids) in groups(diameters) {
        let mut expected = comparison.intent.hole.unwrap_or(size);
        let error = (size - expected).abs();
        if error > comparison.tolerance {
            let is_alike = |id: &HoleId| {
                holes[*id]
                    .is_some_and(|hole| (hole.diameter() - size).abs() <= comparison.tolerance)
            };
            let alike: Vec<HoleId> = ids.iter().copied().filter(is_alike).collect();
            let message = format!(
                "{} holes are {} across, not {}",
                alike.len(),
                comparison.length(size),
                comparison.length(expected)
            );
            problems.push(comparison.problem(Fault::WrongSize, &alike, message).by(error));
            expected = size;
        }
        problems
            .extend(ids.into_iter().filter_map(|id| judge(comparison, id, holes[id]?, expected)));
    }
    problems
}

fn judge(
    comparison: &Comparison,
    id: HoleId,
    circle: &DrawnCircle,
    expected: f64,
) -> Option<Problem> {
    let (name, show) = (comparison.name(id), |length| comparison.length(length));
    let ((most, least), (pose_most, pose_least)) =
        (circle.widths(), fitting::stretches(comparison.pose));
    let is_oval =
        most - least * pose_most / pose_least > 2.0 * comparison.tolerance.max(0.02 * most);
    let error = (circle.diameter() - expected).abs();
    let (message, by) = if error > comparison.tolerance {
        (
            format!("hole {name} is {} across, not {}", show(circle.diameter()), show(expected)),
            error,
        )
    } else if is_oval {
        (format!("hole {name} is an oval, {} by {}", show(most), show(least)), most - least)
    } else {
        return None;
    };
    Some(comparison.problem(Fault::WrongSize, &[id], message).by(by))
}
