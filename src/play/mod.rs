//! Playing: a game with its history, move files, and test games between bots.

mod game_in_play;
mod notation;
mod referee;
mod trials;

use std::sync::Arc;

pub use game_in_play::{Choice, Match, Space};
pub(crate) use notation::write_path;
pub(crate) use referee::referee;
pub(crate) use trials::{Tally, Trials, USUAL_GAMES, USUAL_SEED};

use crate::design::Design;
use crate::games::{Game, HouseRules, Rules};

/// A game, a board to play it on, and the house rules in force.
#[derive(Clone)]
pub(crate) struct Venue {
    pub game: &'static Game,
    pub rules: Arc<dyn Rules>,
    pub house: HouseRules,
}

impl Venue {
    /// The board as designed. `check` builds its own from what it measured.
    pub fn of(design: &Design) -> Self {
        let game = design.game;
        let rules =
            (game.bind)(game.layout().network()).expect("a game can be played on its own layout");
        Self { game, rules, house: design.house_rules.clone() }
    }
}
