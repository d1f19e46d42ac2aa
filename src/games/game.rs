//! Everything the rest of the crate knows about one game.

use std::sync::Arc;

use super::{HouseRule, Notation, Rules, Wording};
use crate::Result;
use crate::board::{Board, Network};
use crate::fault::Fault;
use crate::input::choose;

/// Binds a game's rules to a board, or says why the game cannot be played on it.
type Bind = fn(Network) -> std::result::Result<Arc<dyn Rules>, String>;

pub(crate) struct Game {
    /// Its name in board files and JSON.
    pub key: &'static str,
    pub name: &'static str,
    pub uses_die: bool,
    pub house_rules: &'static [HouseRule],
    pub notation: Notation,
    /// What the sheets say, with this board's numbers. The text names the pieces by the word given.
    pub wording: fn(&Board, &str) -> Wording,
    /// Things for the winner to say, where the rules allow it.
    pub gloats: &'static [&'static str],
    pub bind: Bind,
    /// What a missing ink line is in a report.
    pub missing_line: Fault,
}

impl Game {
    pub fn house_rule(&self, name: &str) -> Result<&'static HouseRule> {
        let rules: Vec<&'static HouseRule> = self.house_rules.iter().collect();
        choose(&format!("{} house rule", self.name), name, &rules, |rule| rule.name)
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
