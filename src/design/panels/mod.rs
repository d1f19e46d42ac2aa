//! A board that is too large for a machine, as panels that each fit its bed.
//!
//! The blank is cut into strips, and each strip across. A strip as wide as the bed is long needs
//! more cuts across than a narrow one, so every mix of the two is tried.

mod divide;
mod joint;
mod key;
mod plan;

pub(crate) use plan::{Panels, Splitting};
