//! Swedish Checkers, the Lund family's relative of Pachisi.

mod board;
mod bot;
mod example;
mod game;
mod notation;
mod position;
mod routes;
mod rules;
#[cfg(test)]
mod tests;
mod wording;

pub(super) use board::board;
pub(crate) use game::SWEDISH;
pub(crate) use position::{NO_BONUS_CAPTURE, NO_PASSING_OWN};
