//! A round-bottomed hole, milled in concentric passes by a smaller ball.

use std::f64::consts::FRAC_PI_2;

use super::cuts::{approach, levels};
use super::toolpath::Toolpath;
use crate::drawing::Hole;
use crate::geometry::EPSILON;
use crate::geometry::trig::{acos, atan2, sincos};

/// The height of the ridge between two passes, square to the surface, in millimetres.
const SCALLOP: f64 = 0.01;

/// One circle of the tool's axis, and how deep its tip ends there.
pub(super) struct Pass {
    radius: f64,
    depth: f64,
}

/// From the middle outward. At each, the ball just touches the hole's surface.
pub(super) fn passes(hole: &Hole, tool: f64) -> impl Iterator<Item = Pass> {
    let (rim, depth, ball) = (hole.diameter / 2.0, hole.depth, tool / 2.0);
    // A hole deeper than its radius is half a sphere under a straight wall.
    let (sphere, at_the_rim) = if depth < rim {
        ((rim * rim + depth * depth) / (2.0 * depth), 2.0 * atan2(depth, rim))
    } else {
        (rim, FRAC_PI_2)
    };
    // The ball's centre keeps this far from the sphere's.
    let offset = sphere - ball;
    // The ridge lies midway between two passes; the law of cosines gives the angle to either.
    let ridge = sphere - SCALLOP.min(ball);
    let cosine = (ridge * ridge + offset * offset - ball * ball) / (2.0 * ridge * offset);
    let count = (at_the_rim / (2.0 * acos(cosine.clamp(0.0, 1.0)))).ceil().max(1.0);
    (0..=count as u32).map(move |pass| {
        let (sin, cos) = sincos(at_the_rim * f64::from(pass) / count);
        Pass { radius: offset * sin, depth: depth - offset * (1.0 - cos) }
    })
}

/// Every level runs the same circles, so no spot loses more than one step-down at a time.
pub(super) fn mill(path: &mut Toolpath, hole: &Hole, tool: f64) {
    let machine = path.machine;
    approach(path, hole.centre);
    let mut reached = 0.0;
    for level in levels(hole.depth, machine.step_down) {
        path.cut_to(hole.centre);
        path.cut_z(level, machine.plunge_feed);
        for pass in passes(hole, tool).skip(1).take_while(|pass| pass.depth > reached + EPSILON) {
            let z = level.max(-pass.depth);
            // Up before out, or the ball would dig into the wall.
            if z > level {
                path.cut_z(z, machine.feed);
            }
            path.turn(hole.centre, pass.radius, z);
        }
        reached = -level;
    }
}
