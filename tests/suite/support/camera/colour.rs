//! Colours in linear light, where shading and blur are sums.

use std::ops::{Add, Mul};
use std::sync::LazyLock;

pub const GAMMA: f64 = 2.2;

#[derive(Clone, Copy, Default)]
pub struct Colour(pub f64, pub f64, pub f64);

impl Colour {
    pub const WHITE: Self = Self(1.0, 1.0, 1.0);

    pub fn of([red, green, blue]: [u8; 3]) -> Self {
        static LINEAR: LazyLock<[f64; 256]> =
            LazyLock::new(|| std::array::from_fn(|level| (level as f64 / 255.0).powf(GAMMA)));
        let linear = &*LINEAR;
        Self(linear[red as usize], linear[green as usize], linear[blue as usize])
    }

    /// A player's paint or marbles.
    pub fn named(name: &str) -> Option<Self> {
        Some(Self::of(match name {
            "red" => [190, 45, 40],
            "orange" => [225, 125, 40],
            "yellow" => [230, 195, 55],
            "green" => [55, 135, 75],
            "blue" => [50, 95, 170],
            "violet" => [120, 70, 150],
            _ => return None,
        }))
    }

    pub fn towards(self, other: Self, share: f64) -> Self {
        self * (1.0 - share) + other * share
    }

    pub fn tinted(self, tint: Self) -> Self {
        Self(self.0 * tint.0, self.1 * tint.1, self.2 * tint.2)
    }

    pub fn brightness(self) -> f64 {
        0.3 * self.0 + 0.6 * self.1 + 0.1 * self.2
    }
}

impl Add for Colour {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1, self.2 + other.2)
    }
}

impl Mul<f64> for Colour {
    type Output = Self;

    fn mul(self, gain: f64) -> Self {
        Self(self.0 * gain, self.1 * gain, self.2 * gain)
    }
}
