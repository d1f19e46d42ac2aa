//! The shape of what a game has to say on its sheets.

use crate::board::{Colour, HoleId};

pub(crate) struct Wording {
    /// Under the title.
    pub tagline: String,
    /// Reminders printed on the board itself: a bold lead and a sentence.
    pub in_brief: Vec<(&'static str, String)>,
    /// The rules page: headings, each with its points.
    pub sections: Vec<(&'static str, Vec<String>)>,
    pub example: Example,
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

/// The diagram on the rules page.
pub(crate) struct Example {
    pub pieces: Vec<(HoleId, Colour)>,
    /// Moves to draw as arrows, each as the holes that it turns at.
    pub moves: Vec<Vec<HoleId>>,
    pub caption: String,
}
