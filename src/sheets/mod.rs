//! One file a sheet: a design in, a true-scale template or a paged document out.
//! No sheet asks which game it is.

mod border;
pub(crate) mod counters;
pub(crate) mod coupon;
pub(crate) mod cut;
pub(crate) mod diagram;
mod die;
mod document;
pub(crate) mod drill;
pub(crate) mod engrave;
pub(crate) mod finished;
mod footprint;
pub(crate) mod guide;
mod inscription;
pub(crate) mod jig;
mod move_picture;
mod notes;
mod ornaments;
pub(crate) mod paint;
pub(crate) mod panels;
mod part;
pub(crate) mod play;
pub(crate) mod rules;
pub(crate) mod scores;
mod sheet;
mod symbols;
pub(crate) mod test_game;

pub(crate) use inscription::Inscription;
pub(crate) use part::Part;
pub(crate) use sheet::{Maker, Sheet};
