//! Gives each hole its circle, and finds those missing, extra, doubled, moved or of the wrong size.

use super::comparison::{Comparison, mm};
use crate::check::marks::DrawnCircle;
use crate::check::recognise::{COMPARABLE, SAME_SIZE};
use crate::check::report::Problem;
use crate::fault::Fault;

/// In pitches: a circle this near a hole's place is that hole.
const OWN_GROUND: f64 = 0.5;
/// In pitches: a spare circle this near an empty place is that hole, moved.
const FURTHEST_MOVE: f64 = 0.95;

pub(super) struct Holes<'a> {
    /// For each of the layout's holes.
    pub circles: Vec<Option<&'a DrawnCircle>>,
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
    let own = !comparison.intent.policy.allows_decoration();
    let candidate = |circle: &'a DrawnCircle| {
        let ratio = circle.diameter() / comparison.diameter;
        let usual_size = (ratio - 1.0).abs() <= SAME_SIZE;
        // In our own sheets the only other circles are in the lettering.
        let considered = COMPARABLE.contains(&ratio)
            && if own {
                !circle.compound && (usual_size || circle.paint.stroke.is_some() || ratio > 0.5)
            } else {
                true
            };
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
            _ if candidate.usual_size || own => spare.push(candidate),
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
        holes.problems.extend(judge(comparison, id, holes.circles[id]));
    }
    holes.count = holes.circles.iter().flatten().count();
    judge_spares(comparison, &spare, &mut holes);
    holes
}

fn judge(comparison: &Comparison, id: usize, circle: Option<&DrawnCircle>) -> Vec<Problem> {
    let name = comparison.name(id);
    let problem = |kind, message| comparison.problem(kind, &[id], message);
    let Some(circle) = circle else {
        return vec![problem(Fault::MissingHole, format!("hole {name} is missing"))];
    };
    let mut problems = Vec::new();
    if circle.incomplete {
        problems.push(problem(
            Fault::MissingHole,
            format!("hole {name} lies across a join, and part of it is missing from one sheet"),
        ));
    }
    let offset = circle.centre().distance(comparison.place(id));
    if offset > comparison.tolerance {
        problems.push(
            problem(
                Fault::MovedHole,
                format!("hole {name} is {} from where it belongs", mm(offset)),
            )
            .by(offset),
        );
    }
    let (expected, (most, least)) =
        (comparison.intent.hole.unwrap_or(comparison.diameter), circle.widths());
    let (pose_most, pose_least) = crate::geometry::fitting::stretches(comparison.pose);
    let is_oval =
        most - least * pose_most / pose_least > 2.0 * comparison.tolerance.max(0.02 * most);
    let error = (circle.diameter() - expected).abs();
    if error > comparison.tolerance {
        problems.push(
            problem(
                Fault::WrongSize,
                format!("hole {name} is {} across, not {}", mm(circle.diameter()), mm(expected)),
            )
            .by(error),
        );
    } else if is_oval {
        problems.push(
            problem(
                Fault::WrongSize,
                format!("hole {name} is an oval, {} by {}", mm(most), mm(least)),
            )
            .by(most - least),
        );
    }
    problems
}

fn judge_spares(comparison: &Comparison, spare: &[Candidate], holes: &mut Holes) {
    let own = !comparison.intent.policy.allows_decoration();
    let mut off_the_board = 0;
    for &Candidate { circle, id, distance, .. } in spare {
        let name = comparison.name(id);
        let twin = holes.circles[id]
            .filter(|twin| twin.centre().distance(circle.centre()) < 0.5 * comparison.diameter);
        // In other people's drawings, a circle painted unlike the holes is a piece or an ornament.
        let like_a_hole =
            || own || holes.circles.iter().flatten().any(|hole| hole.paint == circle.paint);
        let problem = match twin {
            Some(twin) if own || twin.paint == circle.paint => {
                let apart = twin.centre().distance(circle.centre());
                let how =
                    if apart < 0.005 { String::new() } else { format!(", {} apart", mm(apart)) };
                comparison
                    .problem(Fault::DoubledHole, &[id], format!("hole {name} is drawn twice{how}"))
                    .by(apart)
            }
            Some(_) => continue,
            None if !own && (distance > 1.8 * comparison.pitch || !like_a_hole()) => {
                off_the_board += 1;
                continue;
            }
            None => {
                let message = format!("there is an extra hole {} from hole {name}", mm(distance));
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
