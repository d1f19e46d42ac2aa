//! Faults that only a router's program or a list of holes can have.

use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Affine, Vec2};

use super::comparison::{Comparison, mm};
use super::depths;
use crate::check::cutting::{Cutting, Edge, Inside, Mishap, Pocket};
use crate::check::marks::{DrawnCircle, Marks};
use crate::check::report::Problem;
use crate::design::{Design, Origin, Outline};
use crate::fault::Fault;
use crate::input::quoted;

/// An octagon's eight tabs come to 64 mm.
const MOST_HELD_MM: f64 = 80.0;
/// Mishaps of one kind beyond this many are told as one.
const MOST_TOLD_APART: usize = 3;

/// Adds to `problems`, and says whether depths were held against one that was meant.
pub(super) fn judge(
    comparison: &Comparison,
    marks: &Marks,
    circles: &[Option<&DrawnCircle>],
    problems: &mut Vec<Problem>,
) -> bool {
    let Some(cutting) = &marks.cutting else { return false };
    // The circles were made from the pockets, in the same order.
    let index = |circle| marks.circles.iter().position(|other| std::ptr::eq(other, circle));
    let pockets: Vec<Option<&Pocket>> =
        circles.iter().map(|&circle| cutting.pockets.get(index(circle?)?)).collect();
    let has = |fault| problems.iter().any(|problem| problem.fault == fault);
    let mut found = told(&cutting.mishaps, Some(comparison));
    if let Some(design) = comparison.intent.design {
        if !has(Fault::WrongScale) && !has(Fault::Stretched) {
            found.extend(off_origin(comparison, cutting, design));
        }
        if !has(Fault::WrongOutline) {
            found.extend(outline(comparison, cutting, design));
        }
    }
    found.extend(spares(comparison, cutting, &pockets, problems));
    found.extend(misnamed(comparison, &pockets));
    problems.splice(0..0, found);
    problems.extend(depths::faults(comparison, &pockets));
    depths::are_checked(comparison, &cutting.pockets)
}

/// What is wrong with a program in which no board was found.
pub(in crate::check) fn mishaps(marks: &Marks) -> Vec<Problem> {
    marks.cutting.iter().flat_map(|cutting| told(&cutting.mishaps, None)).collect()
}

fn told(mishaps: &[Mishap], comparison: Option<&Comparison>) -> Vec<Problem> {
    let mut kinds = BTreeMap::<&str, Vec<&Mishap>>::new();
    mishaps.iter().for_each(|mishap| kinds.entry(mishap.what).or_default().push(mishap));
    let tell = |group: &[&Mishap]| {
        let Mishap { fault, what, at, line } = *group[0];
        let more = match group.len() - 1 {
            0 => String::new(),
            more => format!(", and again on {more} later lines"),
        };
        let problem = match comparison.zip(at) {
            Some((comparison, at)) => {
                let (id, _) = comparison.nearest(at);
                let message = format!("{what}, near hole {}{more}", comparison.name(id));
                comparison.problem(fault, &[id], message)
            }
            None => Problem::new(fault, format!("{what}{more}")),
        };
        Problem { line: Some(line), at: at.into_iter().collect(), ..problem }
    };
    let together = |kind: &[&Mishap]| if kind.len() > MOST_TOLD_APART { kind.len() } else { 1 };
    let mut problems: Vec<Problem> =
        kinds.values().flat_map(|kind| kind.chunks(together(kind))).map(tell).collect();
    problems.sort_by_key(|problem| problem.line);
    problems
}

/// From the design, in millimetres, to where the header says that it lies.
fn placement(cutting: &Cutting, design: &Design, outline: &Outline) -> Affine {
    let turn = Affine::rotate(if cutting.turned { FRAC_PI_2 } else { 0.0 }) * outline.centring();
    turn.then_translate(match cutting.origin.unwrap_or(design.machine.origin) {
        Origin::Centre => Vec2::ZERO,
        Origin::Corner => -turn.transform_rect_bbox(outline.bounds()).origin().to_vec2(),
    })
}

fn off_origin(comparison: &Comparison, cutting: &Cutting, design: &Design) -> Option<Problem> {
    let meant =
        placement(cutting, design, &comparison.outline(design)) * Affine::scale(comparison.pitch);
    let shift = (comparison.pose.translation() - meant.translation()).length();
    let holes = comparison.board.holes.iter();
    let swing = holes.map(|hole| comparison.nearest(meant * hole.at).1).fold(0.0, f64::max);
    let (how, by) = if shift > comparison.tolerance {
        (format!("lies {} from where its stated origin puts it", mm(shift)), shift)
    } else {
        (format!("lies askew on the blank, with holes up to {} out", mm(swing)), swing)
    };
    (by > comparison.tolerance)
        .then(|| Problem::new(Fault::WrongOrigin, format!("the board {how}")).by(by))
}

fn outline(comparison: &Comparison, cutting: &Cutting, design: &Design) -> Option<Problem> {
    let is_meant = comparison.intent.policy.record().is_some_and(|record| record.outline);
    let Some(edge) = &cutting.edge else {
        return is_meant.then(|| Problem::new(Fault::WrongOutline, "the outline is not cut"));
    };
    let meant = comparison.outline(design);
    let to_design = placement(cutting, design, &meant).inverse();
    let next = edge.corners.iter().cycle().skip(1);
    let places = edge.corners.iter().zip(next).flat_map(|(&a, &b)| [a, a.midpoint(b)]);
    let out = places.map(|at| meant.depth_inside(to_design * at).abs()).fold(0.0, f64::max);
    let problem = if !is_meant {
        Problem::new(Fault::StrayCut, "an outline is cut, on a blank that is already to size")
    } else if out > comparison.tolerance {
        let message = format!("the outline is cut up to {} from the blank's edge", mm(out));
        Problem::new(Fault::WrongOutline, message).by(out)
    } else if cutting.is_laser {
        return None;
    } else {
        outline_depth(comparison, edge, design)?
    };
    Some(Problem { line: Some(edge.line), ..problem })
}

fn outline_depth(comparison: &Comparison, edge: &Edge, design: &Design) -> Option<Problem> {
    let uncut = || (format!("is not cut through along {}", mm(edge.held)), edge.held);
    let flaw = depths::misses_through(comparison, edge.deepest, design.stock.thickness())
        .or_else(|| (edge.held > MOST_HELD_MM).then(uncut))
        .or_else(|| depths::lacks_a_pass(comparison, edge.greatest_step));
    match flaw {
        Some((how, by)) => {
            Some(Problem::new(Fault::WrongDepth, format!("the outline {how}")).by(by))
        }
        None => (edge.shallowest > design.stock.thickness() - depths::tolerance(comparison)).then(
            || Problem::new(Fault::UnsafeMove, "the outline leaves no tab to hold the board"),
        ),
    }
}

/// A drawing may have ornaments, but here every circle is cut, whatever its size or place.
fn spares(
    comparison: &Comparison,
    cutting: &Cutting,
    holes: &[Option<&Pocket>],
    known: &[Problem],
) -> Vec<Problem> {
    let judge = |pocket: &Pocket| {
        let (id, distance) = comparison.nearest(pocket.centre);
        let name = comparison.name(id);
        let is_hole = holes.iter().flatten().any(|&hole| std::ptr::eq(hole, pocket));
        let is_told = |problem: &Problem| {
            [Fault::ExtraHole, Fault::DoubledHole].contains(&problem.fault)
                && problem.holes == [name]
        };
        (!is_hole && !known.iter().any(is_told)).then(|| {
            let (across, away) = (mm(pocket.rim), mm(distance));
            let message = format!("a stray hole of {across} is cut {away} from hole {name}");
            let problem = comparison.problem(Fault::StrayCut, &[id], message).by(distance);
            Problem { at: vec![pocket.centre], line: Some(pocket.line), ..problem }
        })
    };
    cutting.pockets.iter().filter_map(judge).collect()
}

/// Rows whose names are not those of their places, with the board turned as suits most rows.
fn misnamed(comparison: &Comparison, pockets: &[Option<&Pocket>]) -> Vec<Problem> {
    let board = comparison.board;
    let row = |(id, pocket): (usize, &Option<&Pocket>)| match &(*pocket)?.inside {
        Inside::Listed { name, .. } => Some((id, name.clone(), (*pocket)?.line)),
        Inside::Cut(_) | Inside::Burnt => None,
    };
    let rows: Vec<_> = pockets.iter().enumerate().filter_map(row).collect();
    let is_ours = |name: &str| board.holes.iter().any(|hole| hole.name.eq_ignore_ascii_case(name));
    // Another's list may number its holes in its own way.
    if 2 * rows.iter().filter(|(_, name, _)| is_ours(name)).count() <= rows.len() {
        return Vec::new();
    }
    let when_turned = |seats: usize| {
        let turn = comparison.pose * Affine::rotate(TAU * seats as f64 / board.seats.len() as f64);
        let judge = |(id, name, line): &(usize, String, usize)| {
            let place = comparison.name(comparison.nearest(turn * board.holes[*id].at).0);
            (!place.eq_ignore_ascii_case(name)).then(|| {
                let message = format!("the row named {} is at hole {place}", quoted(name));
                let problem = comparison.problem(Fault::WrongName, &[*id], message);
                Problem { holes: vec![place.into()], line: Some(*line), ..problem }
            })
        };
        rows.iter().filter_map(judge).collect::<Vec<_>>()
    };
    (0..board.seats.len()).map(when_turned).min_by_key(Vec::len).unwrap_or_default()
}
