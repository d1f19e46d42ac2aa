//! Lengths and plane shapes. A bare `f64` is millimetres unless it says otherwise; y points up.

pub(crate) mod fitting;
mod length;
pub(crate) mod shapes;
mod units;

pub(crate) use length::Length;
pub(crate) use units::{Units, decimal};

pub(crate) const INCH: f64 = 25.4;

/// Lengths closer than this are equal. It absorbs rounding and nothing physical.
pub(crate) const EPSILON: f64 = 1e-6;
