//! Lengths and plane shapes. A bare `f64` is millimetres unless it says otherwise; y points up.

pub(crate) mod areas;
pub(crate) mod fitting;
mod homography;
mod length;
pub(crate) mod shapes;
pub(crate) mod sides;
pub(crate) mod taut_path;
pub(crate) mod trig;
mod units;

pub(crate) use homography::Homography;
pub(crate) use length::{Length, ambiguous};
pub(crate) use units::{EPSILON, INCH, Units, decimal, push_decimal};
