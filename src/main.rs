//! The `boardwright` program: thin front ends over the library.

mod cli;

fn main() -> std::process::ExitCode {
    cli::run()
}
