//! Chinese checkers.

mod bot;
mod graph;
mod layout;
mod rules;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::{LazyLock, OnceLock};

use super::Colour::{Blue, Green, Orange, Red, Yellow};
use super::{Colour, Game, HouseRule};

const FULL_GOAL_WINS: HouseRule = HouseRule {
    name: "full-goal-wins",
    wording: "A full goal wins if at least one piece in it is yours, whoever filled it.",
};

pub(super) static GAME: Game = Game {
    key: "star",
    name: "Chinese Checkers",
    colours: &Colour::ALL,
    pieces_each: 10,
    uses_die: false,
    house_rules: &[FULL_GOAL_WINS],
    wording: wording::WORDING,
    bind: rules::bind,
    missing_line: "missing-line",
    seats: &[
        &[Red, Green],
        &[Red, Yellow, Blue],
        &[Red, Orange, Green, Blue],
        &[Red, Orange, Yellow, Green, Blue],
        &Colour::ALL,
    ],
    layout: LazyLock::new(layout::layout),
    paint_clearance: OnceLock::new(),
};
