//! Race games on a track: Swedish Checkers, which is the Lund family's relative of Pachisi, and
//! Wahoo. They share their boards and their referee, and are two values of [`RaceRules`].

mod board;
mod bot;
mod captions;
mod editing;
mod refusals;
mod routes;
mod rules;
mod track;
mod validation;
mod wording;

use crate::board::{Colour, Hole};
use crate::fault::Fault;
use crate::games::{Game, Notation, Throw, Wording, built_ins, letters_in_name};
use crate::input::spoken_list;

pub(super) use board::board;
pub(super) use captions::LONGEST_ENTERING;
pub(crate) use editing::{REACH, Tool};
pub(crate) use track::Track;
pub(super) use validation::check_track;

/// All that a game or a house rule can choose. The referee, the bots and the wording read only this.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct RaceRules {
    /// Whichever way the board's marbles travel.
    pub turns_clockwise: bool,
    /// The rolls that bring a marble out.
    pub entering: &'static [u8],
    /// The rolls that earn another.
    pub rolling_again: &'static [u8],
    /// How many rolls a turn has to bring a marble out, when none is in play.
    pub tries: u8,
    pub punishes_third_six: bool,
    pub must_enter: bool,
    pub must_capture: bool,
    pub may_pass_own: bool,
    /// Where one's own may be passed at all.
    pub may_pass_in_safe_row: bool,
    /// Five for a capture, and ten for the first to the end of a safe row.
    pub has_bonuses: bool,
    pub bonus_may_capture: bool,
    /// Whether a centre hole is played, where the board has one.
    pub plays_centre: bool,
    pub partners: bool,
    pub may_gloat: bool,
}

impl RaceRules {
    /// Whether a marble can reach the centre of a board with these holes.
    pub fn plays_centre_of(self, holes: &[Hole]) -> bool {
        self.plays_centre && holes.iter().any(|hole| hole.is_shortcut)
    }
}

const WAHOO_RULES: RaceRules = RaceRules {
    turns_clockwise: true,
    entering: &[1, 6],
    rolling_again: &[6],
    tries: 1,
    punishes_third_six: false,
    must_enter: false,
    must_capture: false,
    may_pass_own: false,
    may_pass_in_safe_row: true,
    has_bonuses: false,
    bonus_may_capture: false,
    plays_centre: true,
    partners: false,
    may_gloat: false,
};

const SWEDISH_RULES: RaceRules = RaceRules {
    turns_clockwise: false,
    may_pass_own: true,
    has_bonuses: true,
    bonus_may_capture: true,
    plays_centre: false,
    may_gloat: true,
    ..WAHOO_RULES
};

/// "a 1 or a 6".
fn any_of(rolls: &[u8]) -> String {
    spoken_list(&rolls.iter().map(|roll| format!("a {roll}")).collect::<Vec<_>>(), "or")
}

pub(crate) static SWEDISH: Game = Game {
    key: "swedish",
    name: "Swedish Checkers",
    built_ins: built_ins!("swedish"),
    race: Some(SWEDISH_RULES),
    notation: NOTATION,
    wording: |board, house, piece| Wording {
        credit: "Swedish Checkers is the Lund family’s game, as described on the Butter Rum \
                 Cartoon blog. The layout, and some fine points on which that account is silent, \
                 are this edition’s.",
        ..wording::of(board, house.on_race(SWEDISH_RULES), piece)
    },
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
    notation: NOTATION,
    wording: |board, house, piece| Wording {
        credit: "Wahoo is a folk game, and every family’s rules differ a little. The reading of \
                 the fine points is this edition’s.",
        ..wording::of(board, house.on_race(WAHOO_RULES), piece)
    },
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
