//! Comparing what was drawn with the board that was recognised.

mod comparison;
mod guides;
mod holes;
mod lines;
mod regions;
mod scale;
mod survey;

pub(super) use comparison::Intent;
pub(super) use survey::{Survey, missing_pages, survey};
