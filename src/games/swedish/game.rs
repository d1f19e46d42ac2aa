//! The parts of Swedish Checkers, gathered.

use super::position::{NO_BONUS_CAPTURE, NO_PASSING_OWN};
use super::{notation, rules, wording};
use crate::fault::Fault;
use crate::games::Game;

pub(crate) static SWEDISH: Game = Game {
    key: "swedish",
    name: "Swedish Checkers",
    uses_die: true,
    house_rules: &[NO_PASSING_OWN, NO_BONUS_CAPTURE],
    notation: notation::NOTATION,
    wording: wording::wording,
    gloats: &[
        "All safely in, and I wasn’t even hurrying.",
        "Some would call it luck. They would be the ones still on the track.",
        "Do stay and finish your lap. I hear the scenery is lovely.",
        "The rules say I may gloat, and I have always respected the rules.",
    ],
    bind: rules::bind,
    missing_line: Fault::BrokenTrack,
};
