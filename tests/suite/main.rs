//! The tests that treat Boardwright as a user does. One binary, so that it links once.

mod support;

mod bad_input;
mod exactness;
mod fit;
mod outside_tools;
mod printing;
mod resizing;
mod samples;
mod sheets;
