//! How deep each hole is, in a router's program or a list of holes.

use super::comparison::{Comparison, mm};
use crate::check::cutting::{Floor, Inside, Pocket, Sounding};
use crate::check::report::Problem;
use crate::design::{Bore, Machine, Material};
use crate::fault::Fault;
use crate::geometry::fitting::median;

/// Unless a tolerance is given. It is well under what a hobby router holds.
const TOLERANCE_MM: f64 = 0.05;
/// A tool may be this much off the radius of its hole, which tells on a steep wall.
const SIDEWAYS_MM: f64 = 0.01;

pub(super) fn tolerance(comparison: &Comparison) -> f64 {
    comparison.intent.tolerance.unwrap_or(TOLERANCE_MM)
}

/// Whether there are depths, and something to hold them against.
pub(super) fn are_checked(comparison: &Comparison, pockets: &[Pocket]) -> bool {
    comparison.intent.bore.is_some() && pockets.iter().any(|pocket| depth(pocket).is_some())
}

fn depth(pocket: &Pocket) -> Option<f64> {
    match &pocket.inside {
        Inside::Listed { depth, .. } => *depth,
        Inside::Cut(floor) => Some(floor.deepest),
        Inside::Burnt => None,
    }
}

/// `pockets` has a place for each of the board's holes. With no depth meant, they must agree.
pub(super) fn faults(comparison: &Comparison, pockets: &[Option<&Pocket>]) -> Vec<Problem> {
    let Some(usual) = median(pockets.iter().flatten().filter_map(|pocket| depth(pocket))) else {
        return Vec::new();
    };
    // A router's Z is measured to the edge that cuts the floor, so a spur adds nothing.
    let bore = comparison.intent.bore.map(|bore| Bore { spur: 0.0, ..bore });
    let is_top_sheet =
        comparison.intent.design.is_some_and(|design| design.stock.material() == Material::Laser);
    let bore = bore.map(|bore| Bore { through: bore.through || is_top_sheet, ..bore });
    let tolerance = tolerance(comparison);
    let judge = |(id, pocket): (usize, &Option<&Pocket>)| {
        let pocket = (*pocket)?;
        let (how, error) = match &pocket.inside {
            Inside::Listed { depth, .. } => {
                misses((*depth)?, bore.map_or(usual, |bore| bore.depth), tolerance)
            }
            Inside::Burnt => None,
            Inside::Cut(floor) => {
                let meant = bore.map_or(usual, |bore| bore.deepest());
                let miss = if bore.is_some_and(|bore| bore.through) {
                    misses_through(comparison, floor.deepest, meant)
                } else {
                    misses(floor.deepest, meant, tolerance)
                };
                miss.or_else(|| uncleared(floor, bore, tolerance))
                    .or_else(|| lacks_a_pass(comparison, floor.greatest_step))
            }
        }?;
        let message = format!("hole {} {how}", comparison.name(id));
        let problem = comparison.problem(Fault::WrongDepth, &[id], message).by(error);
        Some(Problem { line: Some(pocket.line), ..problem })
    };
    pockets.iter().enumerate().filter_map(judge).collect()
}

/// What is wrong, to follow the name of a cut, and by how much.
type Flaw = (String, f64);

/// A through cut may end anywhere from `through` to the end of the overcut. Older programs have none.
pub(super) fn misses_through(comparison: &Comparison, depth: f64, through: f64) -> Option<Flaw> {
    let design = comparison.intent.design;
    let overcut = design.map_or(Machine::default().overcut, |design| design.machine.overcut);
    misses(depth, depth.clamp(through, through + overcut), tolerance(comparison))
}

fn misses(depth: f64, meant: f64, tolerance: f64) -> Option<Flaw> {
    let error = (depth - meant).abs();
    (error > tolerance).then(|| (format!("is {} deep, not {}", mm(depth), mm(meant)), error))
}

pub(super) fn lacks_a_pass(comparison: &Comparison, step: f64) -> Option<Flaw> {
    let allowed = comparison.intent.design?.machine.step_down;
    (step > allowed + tolerance(comparison)).then(|| {
        let (taken, most) = (mm(step), mm(allowed));
        (format!("lacks a pass: one takes {taken}, and the step-down is {most}"), step - allowed)
    })
}

/// Where the floor is furthest from the shape that was meant.
fn uncleared(floor: &Floor, bore: Option<Bore>, tolerance: f64) -> Option<Flaw> {
    // With no shape meant, a floor need only fall toward its middle.
    let bounds = |radius: f64| match bore {
        None => {
            let outside = floor.soundings.iter().filter(|other| other.radius > radius);
            (outside.map(|other| other.depth).fold(0.0, f64::max), f64::INFINITY)
        }
        Some(bore) if radius + SIDEWAYS_MM > bore.rim() / 2.0 => (0.0, f64::INFINITY),
        Some(bore) if bore.through => (bore.depth, f64::INFINITY),
        Some(bore) => (bore.depth_at(radius + SIDEWAYS_MM), bore.depth_at(radius - SIDEWAYS_MM)),
    };
    let excess = |&Sounding { radius, depth }: &Sounding| {
        let (least, most) = bounds(radius);
        (radius, (least - depth).max(0.0) - (depth - most).max(0.0))
    };
    let errors = floor.soundings.iter().map(excess);
    let (radius, high) = errors.max_by(|a, b| a.1.abs().total_cmp(&b.1.abs()))?;
    let how = if high > 0.0 { "is not cleared" } else { "has the wrong shape" };
    let (by, way) = (mm(high.abs()), if high > 0.0 { "high" } else { "low" });
    (high.abs() > tolerance).then(|| {
        (format!("{how}: {} from its centre, the floor is {by} too {way}", mm(radius)), high.abs())
    })
}
