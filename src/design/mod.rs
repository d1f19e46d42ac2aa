//! From TOML and flags to one checked [`Design`].
//!
//! `settings` declares what can be asked for, `layers` stacks a built-in, a file and the flags,
//! `resolve` fills in what they leave out, `fit` judges the result, and `remedy` searches for a
//! change that would pass. A [`Recipe`] is the way in to all of them.

mod back;
mod back_fit;
mod blank;
mod board_file;
mod bore;
mod boring;
mod cutter;
mod fit;
mod layers;
mod machine;
mod marking;
mod material;
mod outline;
mod palette;
mod panels;
mod paper;
mod print;
mod recipe;
mod remedy;
mod resolve;
mod resolved;
mod settings;
mod sizing;
pub(crate) mod sold;
mod starter;
mod stock;
mod templates;
mod wood_left;

pub(crate) use blank::{Blank, BlankShape};
pub(crate) use bore::{Bit, Bore, sink};
pub(crate) use cutter::Cutter;
pub(crate) use fit::{Finding, LEAST_FLOOR, LEAST_WALL, judge_measured};
pub(crate) use machine::{Machine, Method, Origin};
pub(crate) use marking::{Beam, Groove, Laser};
pub(crate) use material::Material;
pub(crate) use outline::Outline;
pub(crate) use palette::{Palette, Surface};
pub(crate) use panels::{Panels, Splitting};
pub(crate) use paper::Paper;
pub(crate) use print::{Ink, Print};
pub use recipe::Recipe;
pub(crate) use recipe::{SIZES_LIKE_PAGES, warnings_or_refusal};
pub(crate) use remedy::Trial;
pub(crate) use resolved::{Design, Piece};

pub(crate) use settings::{FORMAT, Key, SHEET, Settings, find_key};
pub use settings::{Input, Section, Setting};
pub(crate) use stock::Stock;
pub(crate) use wood_left::WoodLeft;
