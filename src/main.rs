//! The `boardwright` program: thin front ends over the library.

mod cli;
#[cfg(feature = "serve")]
mod web;

fn main() -> std::process::ExitCode {
    cli::run()
}
