//! True-scale drill templates, colour maps and paper boards for Chinese checkers and Swedish
//! Checkers.
//!
//! ```text
//! make:  TOML + flags -> Design -> Board -> sheet -> Drawing -> tiling -> format -> bytes
//! ```
//!
//! The library touches no file, clock or terminal.

#![warn(missing_docs)]

mod check;
mod design;
mod drawing;
mod error;
mod formats;
mod games;
mod geometry;
mod input;
pub mod limits;
mod make;
mod play;
mod sheets;

pub use check::{CheckOptions, Games, Problem, Report, Run, check_board, check_file};
pub use design::Recipe;
pub use error::{Change, Error, Result};
pub use games::{Colour, Dice};
pub use make::{File, Kit, MakeOptions, Preview, SheetInfo, make, preview};
pub use play::{Choice, Match, Space};
