//! How hard a laser burns, and the groove that a V bit leaves.

use crate::geometry::trig::tan;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Beam {
    /// Of full power.
    pub percent: u32,
    /// Millimetres a minute.
    pub speed: f64,
    pub passes: u32,
}

impl Beam {
    /// In proportion to the energy that each millimetre gets.
    pub fn dose(self) -> f64 {
        f64::from(self.percent * self.passes) / self.speed
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Laser {
    pub cut: Beam,
    pub score: Beam,
    /// The S value that the controller takes for full power.
    pub full_power: u32,
}

impl Laser {
    /// A starting point for a 10 W diode and 3 mm plywood.
    pub const USUAL: Self = Self {
        cut: Beam { percent: 80, speed: 300.0, passes: 2 },
        score: Beam { percent: 20, speed: 1500.0, passes: 1 },
        full_power: 1000,
    };

    /// The S value for this beam.
    pub fn power(&self, beam: Beam) -> f64 {
        f64::from(self.full_power * beam.percent) / 100.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Groove {
    pub depth: f64,
    /// Between the bit's two edges, in degrees.
    pub angle: u32,
}

impl Groove {
    pub const USUAL: Self = Self { depth: 0.5, angle: 60 };

    /// At the face.
    pub fn width(self) -> f64 {
        2.0 * self.depth * tan((f64::from(self.angle) / 2.0).to_radians())
    }
}
