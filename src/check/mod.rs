//! Proving a board by reading its file back and playing on what is drawn there.
//!
//! ```text
//! bytes -> read -> marks -> join -> recognise -> faults -> measured network -> playing -> Report
//! ```
//!
//! Only a file's bytes pass from `make` to here. Stored settings say what size was meant and where
//! a tile belongs, never where a hole is.

#![allow(clippy::disallowed_methods, reason = "a measurement does not hang on its last bit")]

mod boards;
mod copies;
mod cutting;
mod faults;
mod inspect;
mod join;
mod marks;
mod no_verdict;
mod of_back;
mod of_board;
mod of_file;
mod off_page;
mod options;
mod panel;
mod pattern;
mod picture;
mod picture_size;
mod piece_fit;
mod playing;
mod policy;
mod read;
mod recognise;
mod report;
mod resaved;
mod see;
mod stamps;
mod stand_ins;
mod summary;
mod surveys;
mod tolerance;
mod unit;
mod verdict;

pub use of_board::check_board;
pub use of_file::check_file;
pub use options::CheckOptions;
pub use report::{Checked, Games, Problem, Report, Run, Source};

/// The settings stored in one of our files, of any format that has room for them.
pub(crate) fn stored_record(name: &str, bytes: &[u8]) -> Option<crate::formats::Record> {
    crate::formats::three_mf::stored_record(bytes).or_else(|| read::read(name, bytes).ok()?.record)
}
