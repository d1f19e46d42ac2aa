//! Gives each hole its circle, and finds those missing, extra, doubled, moved or of the wrong size.

use super::{Bench, mm};
use crate::check::marks::Ring;
use crate::check::recognise::{COMPARABLE, SAME_SIZE};
use crate::check::report::Problem;

/// In pitches: a circle this near a hole's place is that hole.
const OWN_GROUND: f64 = 0.5;
/// In pitches: a spare circle this near an empty place is that hole, moved.
const FURTHEST_MOVE: f64 = 0.95;

pub(super) struct Holes<'a> {
    /// For each of the layout's holes.
    pub rings: Vec<Option<&'a Ring>>,
    pub count: usize,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// A circle, and the hole's place that it is nearest.
struct Candidate<'a> {
    ring: &'a Ring,
    spot: usize,
    distance: f64,
    usual_size: bool,
}

pub(super) fn assign<'a>(bench: &Bench, rings: &'a [Ring]) -> Holes<'a> {
    let own = bench.intent.record.is_some();
    let candidate = |ring: &'a Ring| {
        let ratio = ring.diameter() / bench.diameter;
        let usual_size = (ratio - 1.0).abs() <= SAME_SIZE;
        // In our own sheets the only other circles are in the lettering.
        let considered = COMPARABLE.contains(&ratio)
            && if own {
                !ring.compound && (usual_size || ring.paint.stroke.is_some() || ratio > 0.5)
            } else {
                true
            };
        considered.then(|| {
            let (spot, distance) = bench.nearest(ring.centre());
            Candidate { ring, spot, distance, usual_size }
        })
    };
    let mut candidates: Vec<Candidate> = rings.iter().filter_map(candidate).collect();
    let order = |c: &Candidate| {
        (
            c.spot,
            !c.usual_size,
            (c.distance / bench.tolerance) as u64,
            (c.ring.diameter() - bench.diameter).abs(),
            c.distance,
            c.ring.centre().x,
            c.ring.centre().y,
        )
    };
    candidates.sort_by(|a, b| order(a).partial_cmp(&order(b)).unwrap_or(std::cmp::Ordering::Equal));

    let mut holes = Holes {
        rings: vec![None; bench.layout.spots.len()],
        count: 0,
        problems: Vec::new(),
        warnings: Vec::new(),
    };
    let mut spare = Vec::new();
    for candidate in candidates {
        match &mut holes.rings[candidate.spot] {
            place @ None if candidate.distance < OWN_GROUND * bench.pitch => {
                *place = Some(candidate.ring)
            }
            _ if candidate.usual_size || own => spare.push(candidate),
            _ => {}
        }
    }
    for spot in 0..holes.rings.len() {
        let strayed = |c: &Candidate| {
            c.usual_size
                && c.distance > 0.1 * bench.pitch
                && c.ring.centre().distance(bench.place(spot)) < FURTHEST_MOVE * bench.pitch
        };
        if holes.rings[spot].is_none() {
            holes.rings[spot] =
                spare.iter().position(strayed).map(|index| spare.remove(index).ring);
        }
        holes.problems.extend(judge(bench, spot, holes.rings[spot]));
    }
    holes.count = holes.rings.iter().flatten().count();
    judge_spares(bench, &spare, &mut holes);
    holes
}

fn judge(bench: &Bench, spot: usize, ring: Option<&Ring>) -> Vec<Problem> {
    let name = bench.name(spot);
    let problem = |kind, message| bench.problem(kind, &[spot], message);
    let Some(ring) = ring else {
        return vec![problem("missing-hole", format!("hole {name} is missing"))];
    };
    let mut problems = Vec::new();
    if ring.incomplete {
        problems.push(problem(
            "missing-hole",
            format!("hole {name} lies across a join, and part of it is missing from one sheet"),
        ));
    }
    let offset = ring.centre().distance(bench.place(spot));
    if offset > bench.tolerance {
        problems.push(
            problem("moved-hole", format!("hole {name} is {} from where it belongs", mm(offset)))
                .by(offset),
        );
    }
    let (expected, (most, least)) = (bench.intent.hole.unwrap_or(bench.diameter), ring.widths());
    let (pose_most, pose_least) = crate::geometry::fitting::stretches(bench.pose);
    let is_oval = most - least * pose_most / pose_least > 2.0 * bench.tolerance.max(0.02 * most);
    let error = (ring.diameter() - expected).abs();
    if error > bench.tolerance {
        problems.push(
            problem(
                "wrong-size",
                format!("hole {name} is {} across, not {}", mm(ring.diameter()), mm(expected)),
            )
            .by(error),
        );
    } else if is_oval {
        problems.push(
            problem("wrong-size", format!("hole {name} is an oval, {} by {}", mm(most), mm(least)))
                .by(most - least),
        );
    }
    problems
}

fn judge_spares(bench: &Bench, spare: &[Candidate], holes: &mut Holes) {
    let own = bench.intent.record.is_some();
    let mut off_the_board = 0;
    for &Candidate { ring, spot, distance, .. } in spare {
        let name = bench.name(spot);
        let twin = holes.rings[spot]
            .filter(|twin| twin.centre().distance(ring.centre()) < 0.5 * bench.diameter);
        // In other people's drawings, a circle painted unlike the holes is a piece or an ornament.
        let like_a_hole =
            || own || holes.rings.iter().flatten().any(|hole| hole.paint == ring.paint);
        let problem = match twin {
            Some(twin) if own || twin.paint == ring.paint => {
                let apart = twin.centre().distance(ring.centre());
                let how =
                    if apart < 0.005 { String::new() } else { format!(", {} apart", mm(apart)) };
                bench
                    .problem("doubled-hole", &[spot], format!("hole {name} is drawn twice{how}"))
                    .by(apart)
            }
            Some(_) => continue,
            None if !own && (distance > 1.8 * bench.pitch || !like_a_hole()) => {
                off_the_board += 1;
                continue;
            }
            None => {
                let message = format!("there is an extra hole {} from hole {name}", mm(distance));
                Problem {
                    at: vec![ring.centre()],
                    ..bench.problem("extra-hole", &[spot], message).by(distance)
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
        holes.warnings.push(Problem::new("other-circles", message));
    }
}
