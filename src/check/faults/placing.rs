//! How a board lies on its blank. Its holes look the same from every seat, so they cannot say.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Affine, Vec2};

use super::comparison::Comparison;
use crate::design::{Design, Outline};

impl Comparison<'_> {
    /// The pitch that the blank's millimetres are measured against.
    pub fn true_pitch(&self) -> f64 {
        self.intent.policy.record().map_or(self.pitch, |record| record.pitch_mm)
    }

    /// The edge of what this file should make, on the blank.
    pub fn outline(&self, design: &Design) -> Outline {
        self.intent.panel.cloned().unwrap_or(Outline::Blank(design.blank))
    }

    pub fn turned(&self, seats: usize) -> Affine {
        Affine::rotate(TAU * seats as f64 / self.board.seats.len() as f64)
    }

    /// From millimetres on the blank, with the board turned by so many seats.
    pub fn blank_to_drawing(&self, turn: usize) -> Affine {
        self.pose * self.turned(turn) * Affine::scale(1.0 / self.true_pitch())
    }

    /// The turns that leave the blank square to the page, or all of them if none does.
    pub fn square_turns(&self) -> Vec<usize> {
        let all = 0..self.board.seats.len();
        let is_square = |&turn: &usize| {
            let [cos, sin, ..] = self.blank_to_drawing(turn).as_coeffs();
            let quarters = Vec2::new(cos, sin).atan2() / FRAC_PI_2;
            (quarters - quarters.round()).abs() < 0.01
        };
        let square: Vec<usize> = all.clone().filter(is_square).collect();
        if square.is_empty() { all.collect() } else { square }
    }
}
