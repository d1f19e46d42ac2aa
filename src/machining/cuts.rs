//! How each hole is cut.

use kurbo::Point;

use super::toolpath::Toolpath;
use crate::design::{Bit, Bore, Key, sold};
use crate::drawing::Hole;
use crate::geometry::Units;
use crate::{Change, Error, Result};

/// A tool within this of a hole's size is that size: 4.76 mm is 3/16 in.
const SAME_SIZE: f64 = 0.01;
/// The step between rings, in tool diameters. Under a half, no core or ridge is left.
const STEP_OVER: f64 = 0.4;
/// The tool slows to cutting speed this far above the stock.
const APPROACH: f64 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    /// Straight down, in pecks, until the tool's tip is this deep.
    Plunge(f64),
    Mill,
    /// In concentric passes of a smaller ball.
    Bowl,
}

/// `tool` is the cutter, as it would go into this stock.
pub(super) fn strategy(hole: &Hole, tool: Bore, units: Units) -> Result<Strategy> {
    // A spur is the stock's concern. Z is measured to the edge that cuts the floor.
    let plunged = Bore { depth: hole.depth, spur: 0.0, ..tool };
    if (plunged.rim() - hole.diameter).abs() <= SAME_SIZE {
        return Ok(Strategy::Plunge(plunged.deepest()));
    }
    let (cutter, across) = (units.both(tool.cutter), units.both(hole.diameter));
    let error = match tool.bit {
        Bit::Flat if tool.cutter < hole.diameter => return Ok(Strategy::Mill),
        Bit::Ball if !tool.through && plunged.rim() < hole.diameter => return Ok(Strategy::Bowl),
        _ if plunged.rim() > hole.diameter => Error::new(format!(
            "a tool of {cutter} is larger than the hole of {across}"
        ))
        .with_hint("only a ball-nose bit, cutting a blind dimple, may be larger than its hole"),
        _ => Error::new(format!(
            "a {} of {cutter} cannot cut a hole of {across}: only a flat end mill can widen its \
             own hole, or a ball-nose bit a blind one",
            tool.bit_name()
        ))
        .with_hint("use a flat bit, or one of the hole's own size"),
    };
    Err(error.about(Key::Tool).with_fix(tool_for(hole, tool).unwrap_or_default()))
}

/// A tool that is sold, and that cuts this hole.
fn tool_for(hole: &Hole, tool: Bore) -> Option<Vec<Change>> {
    let smaller = sold::end_mill(hole.diameter, Units::of_size(tool.cutter));
    let change = |size| Key::Tool.to(size);
    Some(match (tool.bit, sold::drill(hole.diameter)) {
        (Bit::Flat, _) => vec![change(smaller?)],
        (Bit::Ball, _) if !tool.through => vec![change(smaller?)],
        (Bit::Twist | Bit::Ball, Some(drill)) => vec![change(drill)],
        (Bit::Twist | Bit::Ball, None) => vec![change(smaller?), Key::Bit.to("flat")],
    })
}

/// Equal steps down to `depth`, none more than `step`.
pub(super) fn levels(depth: f64, step: f64) -> impl Iterator<Item = f64> {
    let count = (depth / step - 1e-9).ceil().max(1.0);
    (1..=count as u64).map(move |level| -depth * level as f64 / count)
}

/// How many rings clear a hole at one level.
pub(super) fn rings(hole: &Hole, tool: f64) -> u64 {
    ((hole.diameter - tool) / 2.0 / (STEP_OVER * tool)).ceil().max(1.0) as u64
}

pub(super) fn approach(path: &mut Toolpath, at: Point) -> f64 {
    let height = APPROACH.min(path.machine.safe_height);
    path.travel(at);
    path.rapid_z(height);
    height
}

pub(super) fn plunge(path: &mut Toolpath, centre: Point, depth: f64) {
    let (machine, height) = (path.machine, approach(path, centre));
    let mut reached = None::<f64>;
    for z in levels(depth, machine.step_down) {
        if let Some(reached) = reached {
            // Out to clear the chips, and briskly back to just short of the bottom.
            path.rapid_z(height);
            path.cut_z((reached + 0.3).min(height), machine.feed.max(machine.plunge_feed));
        }
        path.cut_z(z, machine.plunge_feed);
        reached = Some(z);
    }
}

/// A helix down the middle, widened ring by ring at each level, with a level pass for the floor.
pub(super) fn mill(path: &mut Toolpath, hole: &Hole, tool: f64) {
    let (machine, centre, rings) = (path.machine, hole.centre, rings(hole, tool));
    let radius = |ring: u64| (hole.diameter - tool) / 2.0 * ring as f64 / rings as f64;
    approach(path, centre);
    path.cut_z(0.0, machine.plunge_feed);
    for z in levels(hole.depth, machine.step_down) {
        path.turn(centre, radius(1), z);
        (2..=rings).for_each(|ring| path.turn(centre, radius(ring), z));
    }
    path.turn(centre, radius(1), -hole.depth);
    path.cut_to(centre);
}
