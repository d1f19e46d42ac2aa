//! Trigonometry that gives the same bits on every system. Angles are radians, counter-clockwise.
//!
//! The standard functions are the system's own, and differ in the last bit. That can round a figure
//! the other way or break a tie differently, and then two machines make two different files.
//! `clippy.toml` keeps them out of everything that makes a file.

use std::f64::consts::TAU;

use kurbo::{Affine, PathEl, Point, Vec2};
pub(crate) use libm::{acos, asin, atan, atan2, cos, hypot, sin, sincos, tan};

/// The unit vector at `angle` from the x axis.
pub(crate) fn unit_at(angle: f64) -> Vec2 {
    let (y, x) = sincos(angle);
    Vec2::new(x, y)
}

/// The angle from the x axis to `vector`.
pub(crate) fn angle_of(vector: Vec2) -> f64 {
    atan2(vector.y, vector.x)
}

/// The angle from one direction to another, the short way round.
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f64 {
    atan2(from.cross(to), from.dot(to))
}

/// A turn about the origin.
pub(crate) fn rotation(angle: f64) -> Affine {
    let (sin, cos) = sincos(angle);
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

/// Part of a circle.
#[derive(Clone, Copy)]
pub(crate) struct Arc {
    pub centre: Point,
    pub radius: f64,
    pub from: f64,
    pub sweep: f64,
}

impl Arc {
    pub fn start(self) -> Point {
        self.centre + unit_at(self.from) * self.radius
    }

    /// The Béziers that lead on from the start, straying no more than `tolerance`.
    ///
    /// The method is that of kurbo's `Arc::append_iter` (the Kurbo Authors, Apache-2.0 or MIT).
    /// That function calls the system's trigonometry whenever `std` is on, as `usvg` has it, so
    /// its files would differ from one system to the next.
    pub fn curves(self, tolerance: f64) -> impl Iterator<Item = PathEl> {
        // The error falls with the sixth power of the count. A quarter turn may be one curve.
        let to_a_turn = libm::pow(1.1163 * self.radius / tolerance, 1.0 / 6.0).max(3.999_999);
        let count = (to_a_turn * self.sweep.abs() / TAU).ceil();
        let step = self.sweep / count;
        let arm = 4.0 / 3.0 * tan(step / 4.0);
        let spoke = move |index: u32| unit_at(self.from + step * f64::from(index)) * self.radius;
        (0..count as u32).map(move |index| {
            let (first, last) = (spoke(index), spoke(index + 1));
            PathEl::CurveTo(
                self.centre + first + first.turn_90() * arm,
                self.centre + last - last.turn_90() * arm,
                self.centre + last,
            )
        })
    }
}
