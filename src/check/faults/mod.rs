//! Comparing what was drawn with the board that was recognised.

mod arrows;
mod comparison;
mod depths;
mod edge;
mod engraving;
mod foreign_edge;
mod guides;
mod holes;
mod ink;
mod layers;
mod lines;
mod machining;
mod markup;
mod placing;
mod regions;
mod scale;
mod sizes;
mod slip;
mod survey;

pub(super) use comparison::Intent;
pub(super) use machining::mishaps;
pub(super) use survey::{Survey, missing_pages, survey};
