//! The command line.

mod args;
mod files;
mod make;
mod messages;

use std::process::ExitCode;

use args::{Cli, Command};
use clap::Parser;

/// Bad usage, an unreadable file, or a design that is refused.
const REFUSED: u8 = 2;

pub fn run() -> ExitCode {
    let outcome = match Cli::parse().command {
        Command::List => make::list(),
        Command::Make(args) => make::make(&args),
        Command::New(board) => make::new(&board),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            messages::fail(&error);
            ExitCode::from(REFUSED)
        }
    }
}
