//! The parts of a written move that differ from game to game.

use super::Throw;
use crate::board::Colour;

/// Takes what pays for a move from the front of its words, or says what is missing.
type ReadThrow = fn(Option<Colour>, &mut &[&str]) -> Result<Throw, &'static str>;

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
pub(super) fn letters_in_name(word: &str) -> Option<usize> {
    let number = word.trim_start_matches(|c: char| c.is_ascii_alphabetic());
    let is_number = (1..=4).contains(&number.len()) && number.bytes().all(|b| b.is_ascii_digit());
    is_number.then_some(word.len() - number.len())
}
