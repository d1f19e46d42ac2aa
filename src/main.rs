//! The `boardwright` program: thin front ends over the library.

mod cli;
#[cfg(feature = "serve")]
mod web;

/// Asking the system for memory a page at a time would take a tenth of a `make`.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> std::process::ExitCode {
    cli::run()
}
