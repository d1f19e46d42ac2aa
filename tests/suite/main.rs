//! The tests that treat Boardwright as a user does. One binary, so that it links once.

mod support;

mod architecture;
mod as_typed;
mod bad_input;
mod blanks;
mod check_drawings;
mod check_faults;
mod check_files;
mod check_foreign;
mod check_machine;
mod check_markup;
mod check_unreadable;
mod exactness;
mod fit;
mod fuzzed;
mod games;
mod gcode;
mod limits;
mod machine_files;
mod outside_tools;
mod printing;
mod properties;
mod readme;
mod resaved;
mod resizing;
mod samples;
mod server;
mod settings;
mod sheets;
mod stored_formats;
mod swedish_layouts;
mod terminal;
mod tracks;
mod two_sided;
mod workshop;
