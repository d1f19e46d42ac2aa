//! A hole as a stack of circles, close enough together to stand for its true surface.

use std::f64::consts::TAU;

use kurbo::Point;

use crate::design::{Bit, Bore};
use crate::geometry::trig::{acos, sincos, unit_at};

/// How far a chord may stray from its arc, in millimetres. A bowl curves two ways, so its
/// triangles stray by twice this, which is still under 0.02 mm.
const SAG: f64 = 0.009;
/// A lower wall than this, above a bowl, would make triangles with no area. In millimetres.
const LOWEST_WALL: f64 = 0.001;

#[derive(Clone, Copy)]
pub(super) struct Level {
    pub radius: f64,
    pub depth: f64,
}

pub(super) struct Section {
    /// From the rim down. A blind hole ends on its axis, with a radius of zero.
    pub levels: Vec<Level>,
    sides: u32,
}

impl Section {
    pub fn of(bore: Bore) -> Self {
        let radius = bore.rim() / 2.0;
        let mut levels = vec![Level { radius, depth: 0.0 }];
        let shoulder = Level { radius, depth: bore.depth };
        match bore.bit {
            _ if bore.through => levels.push(shoulder),
            Bit::Flat | Bit::Twist => {
                levels.extend([shoulder, Level { radius: 0.0, depth: bore.depth_at(0.0) }]);
            }
            Bit::Ball => levels.extend(under_a_ball(bore)),
        }
        // A multiple of four gives the hole its full width along both axes.
        Self { levels, sides: chords(radius, TAU).next_multiple_of(4) }
    }

    /// Counter-clockwise. A level on the axis is one point.
    pub fn circle(&self, centre: Point, level: Level) -> impl Iterator<Item = Point> {
        let sides = if level.radius > 0.0 { self.sides } else { 1 };
        let angle = move |side| TAU * f64::from(side) / f64::from(sides);
        (0..sides).map(move |side| centre + unit_at(angle(side)) * level.radius)
    }
}

/// The levels below the rim.
fn under_a_ball(bore: Bore) -> impl Iterator<Item = Level> {
    let ball = bore.cutter / 2.0;
    let sweep = acos((1.0 - bore.depth / ball).max(0.0));
    let (steps, has_wall) = (chords(ball, sweep), bore.depth - ball > LOWEST_WALL);
    (0..steps + u32::from(has_wall)).rev().map(move |step| {
        let (sin, cos) = sincos(sweep * f64::from(step) / f64::from(steps));
        Level { radius: ball * sin, depth: bore.depth - ball * (1.0 - cos) }
    })
}

/// How many equal chords follow an arc of `sweep` radians.
fn chords(radius: f64, sweep: f64) -> u32 {
    let widest = 2.0 * acos((1.0 - SAG / radius).max(0.0));
    (sweep / widest).ceil().max(1.0) as u32
}
