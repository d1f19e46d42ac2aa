//! The games, and everything that the rest of the crate knows about one.
//!
//! Each folder builds one game's boards, and has its rules, notation, bot and words.

mod dice;
mod house_rules;
mod layout;
mod race;
mod rules;
mod star;

use std::sync::Arc;

use crate::board::{Board, Caption, Colour, HoleId, Network};
use crate::fault::Fault;

pub use dice::Dice;
pub(crate) use house_rules::{HOUSE_RULES, HouseRule, HouseRules};
pub(crate) use layout::{Layout, SeatColours, SoundTrack};
pub(crate) use race::{REACH, SWEDISH, Tool, Track, WAHOO};
pub(crate) use rules::{Due, Move, Outcome, Position, Rules, Throw};
pub(crate) use star::STAR;

pub(crate) const GAMES: [&Game; 3] = [&STAR, &SWEDISH, &WAHOO];

/// A board file from `templates/`.
#[derive(Debug)]
pub(crate) struct BuiltIn {
    pub name: &'static str,
    pub text: &'static str,
}

/// A game's boards for marbles, for pegs and on paper.
macro_rules! built_ins {
    ($game:literal) => {
        $crate::games::built_ins!($game: "", "-peg", "-jiffy")
    };
    ($game:literal: $($ending:literal),*) => {
        [$($crate::games::BuiltIn {
            name: concat!($game, $ending),
            text: include_str!(concat!("../../../templates/", $game, $ending, ".toml")),
        }),*]
    };
}
use built_ins;

/// Binds a game's rules to a board, or says why the game cannot be played on it.
type Bind = fn(Network) -> std::result::Result<Arc<dyn Rules>, String>;

pub(crate) struct Game {
    /// Its name in board files and JSON.
    pub key: &'static str,
    pub name: &'static str,
    /// For marbles, for pegs and on paper.
    pub built_ins: [BuiltIn; 3],
    /// Set for a game that is played on a track, with a die.
    pub race: Option<race::RaceRules>,
    pub notation: Notation,
    /// What the sheets say, with this board's numbers. The text names the pieces by the word given.
    pub wording: fn(&Board, &HouseRules, &str) -> Wording,
    /// Things for the winner to say, where the rules allow it.
    pub gloats: &'static [&'static str],
    pub bind: Bind,
    /// What a missing ink line is in a report.
    pub missing_line: Fault,
}

impl Game {
    pub fn uses_die(&self) -> bool {
        self.race.is_some()
    }
}

impl PartialEq for Game {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl std::fmt::Debug for Game {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.key)
    }
}

/// Takes what pays for a move from the front of its words, or says what is missing.
type ReadThrow = fn(Option<Colour>, &mut &[&str]) -> std::result::Result<Throw, &'static str>;

/// The parts of a written move that differ from game to game.
pub(crate) struct Notation {
    /// A few moves, for an error to show.
    pub examples: &'static str,
    /// What a move is made of, for an error to name.
    pub parts: &'static str,
    pub read_throw: ReadThrow,
    /// Whether a word in lower case has the form of a hole's name.
    pub is_hole: fn(&str) -> bool,
}

/// How many letters stand before the number in a name such as `yh2`.
fn letters_in_name(word: &str) -> Option<usize> {
    let number = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_number = (1..=4).contains(&number.len()) && number.bytes().all(|b| b.is_ascii_digit());
    is_number.then_some(word.len() - number.len())
}

/// What a game has to say on its sheets.
pub(crate) struct Wording {
    /// Under the title.
    pub tagline: String,
    /// Reminders printed on the board itself: a bold lead and a sentence.
    pub in_brief: Vec<(&'static str, String)>,
    /// The rules page: headings, each with its points.
    pub sections: Vec<(&'static str, Vec<String>)>,
    pub example: Option<Example>,
    /// The family's own words, after any of ours. A blank line parts their paragraphs.
    pub own_words: String,
    pub captions: Captions,
    /// The small print under the rules.
    pub credit: &'static str,
    /// What gets painted, as in "Paint the six triangles".
    pub painted_parts: &'static str,
    /// How to rule the ink lines.
    pub inking: &'static str,
    /// What the game needs besides a board and pieces: each thing's name, and what to ask for.
    pub equipment: &'static [(&'static str, &'static str)],
    /// Whether the counters come with a die to cut and fold.
    pub needs_die: bool,
    /// How to read the moves of the test game.
    pub test_game_advice: &'static str,
}

/// What becomes of the words beside a board's regions.
pub(crate) enum Captions {
    AsPlaced,
    /// With these words for the rolls that bring a piece out.
    Entering(String),
    /// Only the seats' colours are named.
    Colours,
}

impl Wording {
    /// For a board that is played by a family's own text: how to make it, and none of our rules.
    pub fn without_rules(self) -> Self {
        Self {
            tagline: String::new(),
            in_brief: Vec::new(),
            sections: Vec::new(),
            example: None,
            captions: Captions::Colours,
            credit: "",
            painted_parts: "coloured areas",
            inking: "Rule the lines, and add any arrows and outlines.",
            equipment: &[],
            needs_die: false,
            test_game_advice: "The moves only lead from hole to hole, and are not by your rules.",
            ..self
        }
    }

    pub fn caption(&self, placed: &Caption) -> Option<String> {
        match &self.captions {
            Captions::Colours => placed.symbol.map(|colour| colour.name().to_uppercase()),
            Captions::Entering(rolls) if placed.text == race::LONGEST_ENTERING => {
                Some(rolls.clone())
            }
            Captions::AsPlaced | Captions::Entering(_) => Some(placed.text.clone()),
        }
    }
}

/// The diagram on the rules page.
pub(crate) struct Example {
    pub pieces: Vec<(HoleId, Colour)>,
    /// Moves to draw as arrows, each as the holes that it turns at.
    pub moves: Vec<Vec<HoleId>>,
    pub caption: String,
}
