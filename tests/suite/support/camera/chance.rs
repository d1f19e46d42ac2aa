//! Seeded choices, and smooth noise for textures.

use std::f64::consts::TAU;

use kurbo::Vec2;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub struct Chance(Pcg64Mcg);

impl Chance {
    /// Each `part` of a scene has its own stream, so that a flaw changes nothing else in it.
    pub fn new(seed: u64, part: &str) -> Self {
        let mixed = part.bytes().fold(seed, |sum, byte| sum.wrapping_mul(257) ^ u64::from(byte));
        Self(Pcg64Mcg::seed_from_u64(mixed))
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.0.random::<f64>()
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.random_range(0..count)
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, TAU))
    }
}

/// From -1 to 1, and unrelated from one cell to the next.
pub fn speckle(x: i64, y: i64) -> f64 {
    let mut bits = (x as u64).wrapping_mul(0x9E37_79B9_7F4A_7C15)
        ^ (y as u64).wrapping_mul(0xC2B2_AE3D_27D4_EB4F);
    bits = (bits ^ (bits >> 31)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    f64::from((bits >> 32) as i32) / f64::from(i32::MAX)
}

/// From -1 to 1, with features one unit across.
pub fn cloud(x: f64, y: f64) -> f64 {
    // Past this offset everything is positive, so a cast rounds down.
    let (x, y) = (x + 1e6, y + 1e6);
    let (column, row) = (x as i64, y as i64);
    let (across, down) = (ease(x - column as f64), ease(y - row as f64));
    let along = |row| speckle(column, row) * (1.0 - across) + speckle(column + 1, row) * across;
    along(row) * (1.0 - down) + along(row + 1) * down
}

/// Rises smoothly from 0 at 0 to 1 at 1.
pub fn ease(share: f64) -> f64 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}
