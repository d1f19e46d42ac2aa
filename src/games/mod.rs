//! The games. Each folder has one game's layout, rules, bot and words.

mod colour;
mod dice;
mod house_rules;
mod layout;
mod rules;
mod star;
mod swedish;
mod wording;

use std::sync::{Arc, LazyLock, OnceLock};

pub use colour::Colour;
pub use dice::Dice;
pub(crate) use house_rules::{HouseRule, HouseRules};
pub(crate) use layout::{Caption, Layout, PITCHES_ACROSS, Region, Role};
pub(crate) use rules::{Due, HoleId, Move, Network, Outcome, Position, Rules, Throw};
pub(crate) use wording::{Example, Wording};

use crate::input::{choose, counted, spoken_list};
use crate::{Error, Result};

pub(crate) static GAMES: [&Game; 2] = [&star::GAME, &swedish::GAME];

/// Binds a game's rules to a board, or says why the game cannot be played on it.
type Bind = fn(Network) -> std::result::Result<Arc<dyn Rules>, String>;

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
    pub bind: Bind,
    /// What a missing ink line is called in a report.
    pub missing_line: &'static str,
    /// Who plays, from two players upward.
    seats: &'static [&'static [Colour]],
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

    pub fn player_counts(&self) -> std::ops::RangeInclusive<usize> {
        2..=self.colours.len()
    }

    /// The usual colours for so many players, in turn order.
    pub fn seats(&self, players: usize) -> Result<&'static [Colour]> {
        self.seats.iter().copied().find(|seats| seats.len() == players).ok_or_else(|| {
            Error::new(format!("{} is not for {}", self.name, counted(players, "player")))
                .with_hint(format!("it takes 2 to {}", self.colours.len()))
                .about("players")
        })
    }

    /// Any distinct colours, the starter first, put in the order that the rules give.
    pub fn in_turn_order(&self, players: &[Colour]) -> Result<Vec<Colour>> {
        for (index, player) in players.iter().enumerate() {
            if !self.colours.contains(player) {
                let names: Vec<&str> = self.colours.iter().map(|colour| colour.name()).collect();
                return Err(Error::new(format!("{} has no {player} player", self.name))
                    .with_hint(format!("its colours are {}", spoken_list(&names, "and"))));
            } else if players[..index].contains(player) {
                return Err(Error::new(format!("{player} is named twice"))
                    .with_hint("name each player once"));
            }
        }
        self.seats(players.len())?;
        let round = self.colours.iter().cycle().skip_while(|&&colour| colour != players[0]);
        Ok(round.filter(|colour| players.contains(colour)).take(players.len()).copied().collect())
    }

    /// `seats` from the starter on: the winner of the opening roll, in a game with a die.
    pub fn opening_order(&self, seats: &[Colour], dice: &mut Dice) -> Vec<Colour> {
        let starter = if self.uses_die { dice.opener(seats) } else { seats[0] };
        seats
            .iter()
            .cycle()
            .skip_while(|&&seat| seat != starter)
            .take(seats.len())
            .copied()
            .collect()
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
