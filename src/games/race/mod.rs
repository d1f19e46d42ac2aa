//! Race games on a track: Swedish Checkers, which is the Lund family's relative of Pachisi, and
//! Wahoo. They share their boards and their referee, and differ as their [`Variant`]s say.

mod board;
mod captions;
mod editing;
mod routes;
mod rules;
mod track;
mod validation;
mod wording;

use crate::board::Colour;
use crate::fault::Fault;
use crate::games::{Game, Notation, Throw, built_ins, letters_in_name};

pub(super) use board::board;
pub(crate) use editing::{REACH, Tool};
pub(crate) use rules::{NO_BONUS_CAPTURE, NO_PASSING_OWN, ONE_ROLLS_AGAIN};
pub(crate) use track::Track;
pub(super) use validation::check_track;

/// The ways in which one race game differs from another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Variant {
    /// Whichever way the board's marbles travel.
    turns_clockwise: bool,
    /// Five for a capture, and ten for the first to the end of a safe row.
    has_bonuses: bool,
    may_pass_own: bool,
    /// Whether a centre hole is played, where the board has one.
    plays_centre: bool,
}

const SWEDISH_RULES: Variant =
    Variant { turns_clockwise: false, has_bonuses: true, may_pass_own: true, plays_centre: false };
const WAHOO_RULES: Variant =
    Variant { turns_clockwise: true, has_bonuses: false, may_pass_own: false, plays_centre: true };

pub(crate) static SWEDISH: Game = Game {
    key: "swedish",
    name: "Swedish Checkers",
    built_ins: built_ins!("swedish"),
    race: Some(SWEDISH_RULES),
    house_rules: &[NO_PASSING_OWN, NO_BONUS_CAPTURE],
    notation: NOTATION,
    wording: wording::swedish,
    gloats: &[
        "All safely in, and I wasn’t even hurrying.",
        "Some would call it luck. They would be the ones still on the track.",
        "Do stay and finish your lap. I hear the scenery is lovely.",
        "The rules say I may gloat, and I have always respected the rules.",
    ],
    bind: |network| rules::bind(network, SWEDISH_RULES),
    missing_line: Fault::BrokenTrack,
};

pub(crate) static WAHOO: Game = Game {
    key: "wahoo",
    name: "Wahoo",
    built_ins: built_ins!("wahoo"),
    race: Some(WAHOO_RULES),
    house_rules: &[ONE_ROLLS_AGAIN],
    notation: NOTATION,
    wording: wording::wahoo,
    gloats: &[],
    bind: |network| rules::bind(network, WAHOO_RULES),
    missing_line: Fault::BrokenTrack,
};

/// A move is the player, the roll and the holes: `yellow 3 1-4`.
const NOTATION: Notation = Notation {
    examples: "yellow 6 home-1, yellow 3 1-4 or yellow 2 pass",
    parts: "a roll, a hole to leave and a hole to reach",
    read_throw,
    is_hole: |word| ["home", "c"].contains(&word) || matches!(letters_in_name(word), Some(0..=2)),
};

fn read_throw(player: Option<Colour>, words: &mut &[&str]) -> Result<Throw, &'static str> {
    player.ok_or("it does not start with a colour")?;
    match words.split_off_first() {
        Some(&"bonus") => Ok(Throw::Bonus),
        Some(roll) if roll.bytes().all(|byte| byte.is_ascii_digit()) => {
            Ok(Throw::Die(roll.parse().unwrap_or(u8::MAX)))
        }
        _ => Err("the roll, or the word bonus, must follow the colour"),
    }
}
