//! Swedish Checkers, the Lund family's relative of Pachisi.

mod board;
mod bot;
mod captions;
mod doubts;
mod example;
mod game;
mod grounds;
mod notation;
mod paint;
mod position;
mod refusals;
mod routes;
mod rules;
#[cfg(test)]
mod tests;
mod track;
mod wording;

pub(super) use board::board;
pub(super) use doubts::doubts;
pub(crate) use game::SWEDISH;
pub(crate) use position::{NO_BONUS_CAPTURE, NO_PASSING_OWN};
pub(super) use refusals::check as check_track;
pub(crate) use track::Track;
