//! Gives each hole its circle, and finds those missing, extra, doubled, moved or of the wrong size.

use super::comparison::Comparison;
use super::{sizes, slip};
use crate::check::marks::DrawnCircle;
use crate::check::recognise::COMPARABLE;
use crate::check::report::Problem;
use crate::fault::Fault;

/// In pitches: a circle this near a hole's place is that hole.
const OWN_GROUND: f64 = 0.5;
/// In pitches: a spare circle this near an empty place is that hole, moved.
const FURTHEST_MOVE: f64 = 0.95;

pub(super) struct Holes<'a> {
    /// For each of the layout's holes.
    pub circles: Vec<Option<&'a DrawnCircle>>,
    /// For each of them too, as the drawing means it.
    pub diameters: Vec<f64>,
    pub count: usize,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// A circle, and the hole's place that it is nearest.
struct Candidate<'a> {
    circle: &'a DrawnCircle,
    id: usize,
    distance: f64,
    usual_size: bool,
}

pub(super) fn assign<'a>(comparison: &Comparison, circles: &'a [DrawnCircle]) -> Holes<'a> {
    let policy = comparison.intent.policy;
    let second_size = sizes::second_circle(comparison, circles);
    let candidate = |circle: &'a DrawnCircle| {
        let ratio = circle.diameter() / comparison.diameter;
        let usual_size = sizes::is_about(circle, comparison.diameter);
        let considered = COMPARABLE.contains(&ratio)
            && policy.may_be_a_hole(circle, ratio)
            && (usual_size || !second_size.is_some_and(|size| sizes::is_about(circle, size)));
        considered.then(|| {
            let (id, distance) = comparison.nearest(circle.centre());
            Candidate { circle, id, distance, usual_size }
        })
    };
    let mut candidates: Vec<Candidate> = circles.iter().filter_map(candidate).collect();
    let order = |c: &Candidate| {
        (
            c.id,
            !c.usual_size,
            (c.distance / comparison.tolerance) as u64,
            (c.circle.diameter() - comparison.diameter).abs(),
            c.distance,
            c.circle.centre().x,
            c.circle.centre().y,
        )
    };
    candidates.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));

    let mut holes = Holes {
        circles: vec![None; comparison.board.holes.len()],
        diameters: Vec::new(),
        count: 0,
        problems: Vec::new(),
        warnings: Vec::new(),
    };
    let mut spare = Vec::new();
    for candidate in candidates {
        match &mut holes.circles[candidate.id] {
            place @ None if candidate.distance < OWN_GROUND * comparison.pitch => {
                *place = Some(candidate.circle)
            }
            _ if candidate.usual_size || !policy.allows_decoration() => spare.push(candidate),
            _ => {}
        }
    }
    for id in 0..holes.circles.len() {
        let strayed = |c: &Candidate| {
            c.usual_size
                && c.distance > 0.1 * comparison.pitch
                && c.circle.centre().distance(comparison.place(id))
                    < FURTHEST_MOVE * comparison.pitch
        };
        if holes.circles[id].is_none() {
            holes.circles[id] =
                spare.iter().position(strayed).map(|index| spare.remove(index).circle);
        }
        holes.problems.extend(absence(comparison, id, holes.circles[id]));
    }
    holes.count = holes.circles.iter().flatten().count();
    holes.problems.extend(slip::faults(comparison, &holes.circles));
    holes.diameters = sizes::by_design(comparison, &holes.circles);
    holes.warnings.extend(sizes::warning(comparison, &holes.diameters));
    if !comparison.intent.centres_only {
        holes.problems.extend(sizes::faults(comparison, &holes.diameters, &holes.circles));
    }
    if let Some(size) = second_size {
        holes.problems.extend(sizes::second_circle_faults(
            comparison,
            size,
            circles,
            &holes.circles,
        ));
    }
    judge_spares(comparison, &spare, &mut holes);
    holes
}

fn absence(comparison: &Comparison, id: usize, circle: Option<&DrawnCircle>) -> Option<Problem> {
    let how = match circle {
        None => "is missing",
        Some(circle) if circle.incomplete => {
            "lies across a join, and part of it is missing from one sheet"
        }
        Some(_) => return None,
    };
    Some(comparison.problem(
        Fault::MissingHole,
        &[id],
        format!("hole {} {how}", comparison.name(id)),
    ))
}

fn judge_spares(comparison: &Comparison, spare: &[Candidate], holes: &mut Holes) {
    let may_decorate = comparison.intent.policy.allows_decoration();
    let mut off_the_board = 0;
    for &Candidate { circle, id, distance, .. } in spare {
        let name = comparison.name(id);
        let twin = holes.circles[id]
            .filter(|twin| twin.centre().distance(circle.centre()) < 0.5 * comparison.diameter);
        // In other people's drawings, a circle painted unlike the holes is a piece or an ornament.
        let like_a_hole = || holes.circles.iter().flatten().any(|hole| hole.paint == circle.paint);
        let problem = match twin {
            Some(twin) if !may_decorate || twin.paint == circle.paint => {
                let apart = twin.centre().distance(circle.centre());
                let how = if apart < 0.005 {
                    String::new()
                } else {
                    format!(", {} apart", comparison.length(apart))
                };
                comparison
                    .problem(Fault::DoubledHole, &[id], format!("hole {name} is drawn twice{how}"))
                    .by(apart)
            }
            Some(_) => continue,
            None if may_decorate && (distance > 1.8 * comparison.pitch || !like_a_hole()) => {
                off_the_board += 1;
                continue;
            }
            None => {
                let message = format!(
                    "there is an extra hole {} from hole {name}",
                    comparison.length(distance)
                );
                Problem {
                    at: vec![circle.centre()],
                    ..comparison.problem(Fault::ExtraHole, &[id], message).by(distance)
                }
            }
        };
        holes.count += 1;
        holes.problems.push(problem);
    }
    if off_the_board > 0 {
        let message = format!(
            "{off_the_board} more circles of the holes' size were taken for pieces or decoration; \
             do not drill them"
        );
        holes.warnings.push(Problem::new(Fault::OtherCircles, message));
    }
}
