//! Measuring a photo or a scan of a printed sheet or a drilled board.
//!
//! ```text
//! photo -> rounds -> locate -> camera -> straight -> usual rim -> rims and looks -> sighting -> findings
//! ```
//!
//! A place in a picture is in pixels from its top left corner, so the first pixel's middle is at
//! (0.5, 0.5). A place on the board is in pitches from its centre, with y up.

mod camera;
mod decode;
mod doubts;
mod edges;
mod faults;
mod findings;
mod locate;
mod looks;
pub(super) mod overlay;
pub(super) mod photo;
#[cfg(test)]
mod photo_tests;
mod pyramid;
mod refusals;
mod rim;
mod rounds;
mod scale;
pub(super) mod scan;
mod sighting;
mod slip;
mod straight;
mod usual;

pub(super) use findings::check;
