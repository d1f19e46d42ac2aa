//! Swedish Checkers, the Lund family's relative of Pachisi.

mod bot;
mod layout;
mod routes;
mod rules;
#[cfg(test)]
mod tests;
mod wording;

use std::sync::{LazyLock, OnceLock};

use super::Colour::{Blue, Green, Red, Yellow};
use super::{Game, HouseRule};

const NO_PASSING_OWN: HouseRule =
    HouseRule { name: "no-passing-own", wording: "You may not pass your own pieces." };
const NO_BONUS_CAPTURE: HouseRule =
    HouseRule { name: "no-bonus-capture", wording: "A bonus move may not land on an opponent." };

pub(super) static GAME: Game = Game {
    key: "swedish",
    name: "Swedish Checkers",
    colours: &[Yellow, Blue, Green, Red],
    pieces_each: layout::MARBLES,
    uses_die: true,
    house_rules: &[NO_PASSING_OWN, NO_BONUS_CAPTURE],
    wording: wording::WORDING,
    bind: rules::bind,
    missing_line: "broken-track",
    seats: &[&[Yellow, Green], &[Yellow, Blue, Green], &[Yellow, Blue, Green, Red]],
    layout: LazyLock::new(layout::layout),
    paint_clearance: OnceLock::new(),
};
