//! The least wood between a hole in one face and a hole in the other, in millimetres.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Line, ParamCurveNearest, Point};

use super::{Bit, Bore, Design};
use crate::geometry::EPSILON;
use crate::geometry::trig::sin;

/// Chords to a ball-nose cut's curve. They stray from it by under 0.0001 of its radius.
const CHORDS: u32 = 64;

/// The thinnest place between the two faces' holes.
#[derive(Clone, Debug)]
pub(crate) struct WoodLeft {
    /// Zero where the holes meet.
    pub mm: f64,
    pub front_hole: String,
    pub back_hole: String,
}

impl WoodLeft {
    /// For blind holes, with the blank turned over left to right.
    pub fn between(front: &Design, back: &Design) -> Option<Self> {
        // Each face's holes are alike and narrow downward, so the nearest axes leave the least.
        let pairs = front.board.holes.iter().flat_map(|above| {
            back.board.holes.iter().map(move |below| {
                let mirrored = Point::new(-below.at.x * back.pitch, below.at.y * back.pitch);
                (above, below, mirrored.distance((above.at.to_vec2() * front.pitch).to_point()))
            })
        });
        let (above, below, apart) =
            pairs.reduce(|best, pair| if pair.2 < best.2 - EPSILON { pair } else { best })?;
        Some(Self {
            mm: gap(front.stock.bore(), back.stock.bore(), apart, front.stock.thickness()),
            front_hole: above.name.clone(),
            back_hole: below.name.clone(),
        })
    }
}

/// Between two holes in opposite faces, whose axes are `apart`. The nearest points of two round
/// cavities lie in the plane through both axes.
fn gap(front: Bore, back: Bore, apart: f64, thickness: f64) -> f64 {
    let reach = |from: Bore, to: Bore| {
        let wall = half_section(to);
        let to_wall = |corner: Point| {
            let at = Point::new(apart - corner.x, thickness - corner.y);
            if at.x.abs() <= to.rim() / 2.0 && at.y <= to.depth_at(at.x.abs()) {
                return 0.0;
            }
            let sides = wall.windows(2).map(|ends| Line::new(ends[0], ends[1]));
            sides.map(|side| side.nearest(at, EPSILON).distance_sq).fold(f64::MAX, f64::min).sqrt()
        };
        half_section(from).into_iter().map(to_wall).fold(f64::MAX, f64::min)
    };
    reach(front, back).min(reach(back, front))
}

/// From the deepest point out to the rim, as radius and depth. A spur is a line along the axis.
fn half_section(bore: Bore) -> Vec<Point> {
    let rim = bore.rim() / 2.0;
    let chords = match bore.bit {
        Bit::Ball => CHORDS,
        Bit::Flat | Bit::Twist => 1,
    };
    let radii = (0..=chords).map(|n| rim * sin(FRAC_PI_2 * f64::from(n) / f64::from(chords)));
    let mut section = vec![Point::new(0.0, bore.deepest())];
    section.extend(radii.map(|radius| Point::new(radius, bore.depth_at(radius))));
    section.push(Point::new(rim, 0.0));
    section.dedup();
    section
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_gap_is_the_least_distance_between_the_sections() {
        let flat = Bore { bit: Bit::Flat, cutter: 10.0, depth: 6.0, through: false, spur: 0.0 };
        let (twist, ball) = (Bore { bit: Bit::Twist, ..flat }, Bore { bit: Bit::Ball, ..flat });
        let spurred = Bore { spur: 2.0, ..flat };
        for (front, back, apart, thickness, expected) in [
            (flat, flat, 9.0, 16.0, 4.0),
            (flat, flat, 13.0, 16.0, 5.0),
            (flat, flat, 11.0, 8.0, 1.0),
            (flat, flat, 9.0, 8.0, 0.0),
            (spurred, spurred, 0.0, 17.0, 1.0),
            (spurred, spurred, 0.0, 15.0, 0.0),
            (spurred, spurred, 4.0, 17.0, 3.0),
            (twist, flat, 2.0, 16.0, 1.0),
            // Two parallel flanks of slope 0.6, which are 0.6 * 5 - 2 apart along the axis.
            (twist, twist, 5.0, 16.0, 1.0 / 1.36_f64.sqrt()),
            // Spheres of radius 5, whose centres are 5 across and 12 down from each other.
            (ball, ball, 5.0, 14.0, 3.0),
        ] {
            let found = gap(front, back, apart, thickness);
            assert!((found - expected).abs() < 0.001, "{front:?} at {apart}: {found}");
        }
    }
}
