//! The shape a bit leaves in the stock, and how a marble sits in it.

use crate::geometry::EPSILON;

/// A twist drill's 118° point goes this many diameters beyond its shoulder.
const TWIST_POINT: f64 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Bit {
    Flat,
    Twist,
    Ball,
}

impl Bit {
    /// Whether a bit `cutter` wide leaves a bowl, on whose bottom this marble rests.
    pub fn cradles(self, marble: f64, cutter: f64) -> bool {
        self == Self::Ball && cutter >= marble - EPSILON
    }
}

/// One hole in section.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bore {
    pub bit: Bit,
    /// The bit's diameter.
    pub cutter: f64,
    /// To a flat floor, a twist drill's shoulder or the bottom of a ball's cut. For a through hole,
    /// the thickness of the stock.
    pub depth: f64,
    pub through: bool,
    pub spur: f64,
}

impl Bore {
    /// What to ask for in a shop. Forstner bits start at 6 mm.
    pub fn bit_name(&self) -> &'static str {
        match self.bit {
            Bit::Flat if self.cutter < 6.0 => "brad-point bit",
            Bit::Flat => "Forstner bit",
            Bit::Twist => "twist drill",
            Bit::Ball => "ball-nose bit",
        }
    }

    /// The width at the surface. Only a shallow ball-nose cut is narrower than its bit.
    pub fn rim(&self) -> f64 {
        if self.bit == Bit::Ball && !self.through && self.depth < self.cutter / 2.0 {
            2.0 * (self.depth * (self.cutter - self.depth)).sqrt()
        } else {
            self.cutter
        }
    }

    /// How far the very end of the bit goes below `depth`.
    pub fn overrun(&self) -> f64 {
        match self.bit {
            Bit::Flat => self.spur,
            Bit::Twist => TWIST_POINT * self.cutter,
            Bit::Ball if self.through => self.cutter / 2.0,
            Bit::Ball => 0.0,
        }
    }

    pub fn deepest(&self) -> f64 {
        self.depth + self.overrun()
    }

    /// The depth of a blind hole at `radius` from its axis. A spur's prick is left out.
    pub fn depth_at(&self, radius: f64) -> f64 {
        match self.bit {
            Bit::Flat => self.depth,
            Bit::Twist => self.depth + TWIST_POINT * (self.cutter - 2.0 * radius),
            Bit::Ball => self.depth - sink(self.cutter, 2.0 * radius),
        }
    }

    /// Whether a marble comes down on the rim of this blind hole before it meets the floor.
    pub fn seats(&self, marble: f64) -> bool {
        const SAMPLES: u32 = 32;
        // A ball-nose bit of nearly the marble's size leaves next to no gap beside the rim.
        let least_gap = if self.bit == Bit::Ball { -EPSILON } else { EPSILON };
        let rim = self.rim();
        (0..SAMPLES).all(|sample| {
            let across = rim * f64::from(sample) / f64::from(SAMPLES);
            self.depth_at(across / 2.0) - (sink(marble, rim) - sink(marble, across)) > least_gap
        })
    }
}

/// How far a ball sinks into a hole on whose rim it rests. Both are diameters.
pub(crate) fn sink(ball: f64, hole: f64) -> f64 {
    (ball - (ball * ball - hole * hole).max(0.0).sqrt()) / 2.0
}
