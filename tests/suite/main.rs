//! The tests that treat Boardwright as a user does. One binary, so that it links once.

#![allow(clippy::disallowed_methods, reason = "the tests do their own trigonometry")]

mod support;

mod architecture;
mod as_typed;
mod bad_input;
mod blanks;
mod bowls;
mod check_drawings;
mod check_faults;
mod check_files;
mod check_foreign;
mod check_machine;
mod check_markup;
mod check_unreadable;
mod engraving;
mod exactness;
mod fit;
mod fuzzed;
mod games;
mod gcode;
mod hints;
mod inscription;
mod laser;
mod limits;
mod machine_files;
mod machine_safety;
mod milled_bowls;
mod outside_tools;
mod panels;
mod photos;
mod printing;
mod properties;
mod readme;
mod resaved;
mod resizing;
mod samples;
mod scans;
mod server;
mod settings;
mod shaped_sheets;
mod sheets;
mod solids;
mod stored_formats;
mod swedish_layouts;
mod terminal;
mod tracks;
mod two_sided;
mod workshop;
