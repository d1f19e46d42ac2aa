//! The games. Each folder has one game's layout, rules, bot and words.

mod colour;
mod house_rules;
mod layout;
mod star;
mod swedish;
mod wording;

use std::sync::{LazyLock, OnceLock};

pub use colour::Colour;
pub(crate) use house_rules::{HouseRule, HouseRules};
pub(crate) use layout::{Caption, Layout, PITCHES_ACROSS, Role};
pub(crate) use wording::{Example, Wording};

use crate::Result;
use crate::input::choose;

pub(crate) static GAMES: [&Game; 2] = [&star::GAME, &swedish::GAME];

/// Everything the rest of the crate knows about one game.
pub(crate) struct Game {
    /// Its name in board files and JSON.
    pub key: &'static str,
    pub name: &'static str,
    /// In the order that turns pass.
    pub colours: &'static [Colour],
    pub pieces_each: usize,
    pub uses_die: bool,
    pub house_rules: &'static [HouseRule],
    pub wording: Wording,
    layout: LazyLock<Layout>,
    paint_clearance: OnceLock<f64>,
}

impl Game {
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// In pitches. Kept, because the search for a remedy asks thousands of times.
    pub fn paint_clearance(&self) -> f64 {
        *self.paint_clearance.get_or_init(|| self.layout().paint_clearance())
    }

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
