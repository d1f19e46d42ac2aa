//! The parts of Chinese checkers, gathered.

use super::position::FULL_GOAL_WINS;
use super::{notation, rules, wording};
use crate::fault::Fault;
use crate::games::Game;

pub(crate) static STAR: Game = Game {
    key: "star",
    name: "Chinese Checkers",
    uses_die: false,
    house_rules: &[FULL_GOAL_WINS],
    notation: notation::NOTATION,
    wording: wording::wording,
    gloats: &[],
    bind: rules::bind,
    missing_line: Fault::MissingLine,
};
