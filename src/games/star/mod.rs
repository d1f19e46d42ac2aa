//! Chinese checkers.

mod board;
mod bot;
mod game;
mod graph;
mod notation;
mod position;
mod rules;
#[cfg(test)]
mod tests;
mod wording;

pub(super) use board::board;
pub(crate) use game::STAR;
pub(crate) use position::FULL_GOAL_WINS;
