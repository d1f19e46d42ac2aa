//! The round knob that locks one panel into the next, as on a jigsaw piece.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Circle, Point, Vec2};

use crate::geometry::belt::Pulley;
use crate::geometry::trig::{angle_of, atan};

/// Half the neck, and the least radius of its fillets, in radii of the head.
const NECK: f64 = 0.72;
const FILLET: f64 = 0.35;
/// A smaller head breaks off, in millimetres of radius.
const SMALLEST_HEAD: f64 = 2.5;
/// The radii to try, in spacings of the holes.
const HEADS: [f64; 3] = [0.34, 0.24, 0.15];

#[derive(Clone, Copy, Debug)]
pub(super) struct Key {
    /// The middle of its foot, on a straight run of the joint.
    pub foot: Point,
    pub along: Vec2,
    /// 1 if it stands to the left of the run, and -1 if to the right.
    pub side: f64,
    pub size: KeySize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct KeySize {
    head: f64,
    fillet: f64,
}

impl KeySize {
    /// Largest first. The cutter can pass through each socket's neck, and follow each fillet.
    pub fn all(spacing: f64, cutter: f64) -> Vec<Self> {
        let least = SMALLEST_HEAD.max(0.6 * cutter / NECK);
        let mut heads = HEADS.map(|share| least.max(share * spacing)).to_vec();
        heads.dedup();
        let sized = |head: f64| Self { head, fillet: (FILLET * head).max(0.6 * cutter) };
        heads.into_iter().map(sized).collect()
    }

    /// Along the run, from the middle of the foot to either end of it.
    pub fn half_foot(self) -> f64 {
        NECK * self.head + self.fillet
    }

    /// From the fillets' centres out to the head's.
    fn rise(self) -> f64 {
        ((self.head + self.fillet).powi(2) - self.half_foot().powi(2)).sqrt()
    }
}

impl Key {
    fn at(&self, along: f64, out: f64) -> Point {
        self.foot + self.along * along + self.along.turn_90() * self.side * out
    }

    pub fn head(&self) -> Circle {
        Circle::new(self.at(0.0, self.size.fillet + self.size.rise()), self.size.head)
    }

    pub fn foot_ends(&self) -> [Point; 2] {
        [-1.0, 1.0].map(|end| self.at(end * self.size.half_foot(), 0.0))
    }

    /// Round one fillet, back round the head, and round the other fillet.
    pub fn points(&self) -> Vec<Point> {
        let (KeySize { head, fillet }, side) = (self.size, self.side);
        let pulley = |end: f64| Pulley {
            centre: self.at(end * self.size.half_foot(), fillet),
            radius: side * fillet,
        };
        let turn = side * (FRAC_PI_2 + atan(self.size.rise() / self.size.half_foot()));
        let (ahead, knob) =
            (angle_of(self.along), Pulley { centre: self.head().center, radius: -side * head });
        let rising = pulley(-1.0).wrap(ahead, ahead + turn);
        let over = knob.wrap(ahead + turn, ahead - turn);
        rising.chain(over).chain(pulley(1.0).wrap(ahead - turn, ahead)).collect()
    }
}
