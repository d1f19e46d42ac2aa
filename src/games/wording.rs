//! The shape of what a game has to say on its sheets.

use super::Colour;

/// `{piece}` in any text stands for the board's word: marble, peg or counter.
pub(crate) struct Wording {
    /// Under the title.
    pub tagline: &'static str,
    /// Reminders printed on the board itself: a bold lead and a sentence.
    pub in_brief: &'static [(&'static str, &'static str)],
    /// The rules page: headings, each with its points.
    pub sections: &'static [(&'static str, &'static [&'static str])],
    pub example: Example,
    /// The small print under the rules.
    pub credit: &'static str,
    /// What gets painted, as in "Paint the six triangles".
    pub painted_parts: &'static str,
    /// How to rule the ink lines.
    pub inking: &'static str,
    /// Things for the winner to say, where the rules allow it.
    pub gloats: &'static [&'static str],
}

/// The diagram on the rules page.
pub(crate) struct Example {
    /// Each colour's holes, separated by spaces.
    pub pieces: &'static [(Colour, &'static str)],
    /// Moves to draw as arrows: the holes passed, separated by spaces.
    pub moves: &'static [&'static str],
    pub caption: &'static str,
}
