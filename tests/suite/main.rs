//! The tests that treat Boardwright as a user does. One binary, so that it links once.

mod support;

mod bad_input;
mod check_faults;
mod check_foreign;
mod check_unreadable;
mod exactness;
mod fit;
mod games;
mod gcode;
mod machine_files;
mod outside_tools;
mod printing;
mod resizing;
mod samples;
mod server;
mod sheets;
mod terminal;
mod workshop;
