//! Race games on a track. The one so far is Swedish Checkers, the Lund family's relative of Pachisi.

mod board;
mod captions;
mod routes;
mod rules;
#[cfg(test)]
mod tests;
mod track;
mod validation;
mod wording;

use crate::board::Colour;
use crate::fault::Fault;
use crate::games::{Game, Notation, Throw, letters_in_name};

pub(super) use board::board;
pub(crate) use rules::{NO_BONUS_CAPTURE, NO_PASSING_OWN};
pub(crate) use track::Track;
pub(super) use validation::{check_track, track_warnings};
use wording::wording;

pub(crate) static SWEDISH: Game = Game {
    key: "swedish",
    name: "Swedish Checkers",
    uses_die: true,
    house_rules: &[NO_PASSING_OWN, NO_BONUS_CAPTURE],
    notation: NOTATION,
    wording,
    gloats: &[
        "All safely in, and I wasn’t even hurrying.",
        "Some would call it luck. They would be the ones still on the track.",
        "Do stay and finish your lap. I hear the scenery is lovely.",
        "The rules say I may gloat, and I have always respected the rules.",
    ],
    bind: rules::bind,
    missing_line: Fault::BrokenTrack,
};

/// A move is the player, the roll and the holes: `yellow 3 1-4`.
const NOTATION: Notation = Notation {
    examples: "yellow 6 home-1, yellow 3 1-4 or yellow 2 pass",
    parts: "a roll, a hole to leave and a hole to reach",
    read_throw,
    is_hole: |word| word == "home" || matches!(letters_in_name(word), Some(0..=2)),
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
