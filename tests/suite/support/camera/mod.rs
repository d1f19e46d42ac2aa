//! A seeded camera. It photographs paper and wooden boards on a table, and knows where each hole is.
//!
//! Lengths are millimetres on the board's face, from its centre, with y up.

mod chance;
mod colour;
mod film;
mod lens;
mod light;
mod paper;
mod props;
mod scene;
mod wood;
mod world;

pub use scene::{Board, Flaw, Scene, Spoiler, Subject};
pub use world::Photo;
