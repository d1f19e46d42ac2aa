//! Playing: a game with its history, move files, and test games between bots.

mod game;
mod heading;
mod move_file;
mod tour;
mod trials;

use std::sync::Arc;

use crate::board::{Board, Colour};
use crate::design::Design;
use crate::games::{Dice, Game, HouseRules, Layout, Rules};
use crate::input::{counted, spoken_list};
use crate::message::Term;
use crate::{Error, Result};

pub use game::{HoleState, LegalMove, Match};
pub(crate) use heading::{named_board, write_board};
pub(crate) use move_file::{referee, write_path};
pub(crate) use tour::Tour;
pub(crate) use trials::{DEFAULT_GAMES, DEFAULT_SEED, Tally, Trials};

/// A board with a game's rules bound to it, and who may sit at it.
#[derive(Clone)]
pub(crate) struct PlayableBoard {
    pub game: &'static Game,
    pub layout: Layout,
    pub board: Arc<Board>,
    pub rules: Arc<dyn Rules>,
    pub house: HouseRules,
    /// Whether its sheets have words of the family's own, which no referee can read.
    pub has_own_words: bool,
    /// Whether a move file has put other house rules in place of those that the board has.
    pub is_overruled: bool,
}

impl PlayableBoard {
    /// The board as designed. `check` builds its own from what it measured.
    pub fn of(design: &Design) -> Self {
        let game = design.game;
        let board = Arc::clone(&design.board);
        let rules = (game.bind)(board.network()).expect("a game can be played on its own board");
        Self {
            game,
            layout: design.layout.clone(),
            board,
            rules,
            house: design.house_rules.clone(),
            is_overruled: false,
            has_own_words: !design.rules_note.is_empty() || !design.rules_text.is_empty(),
        }
    }

    /// In a sentence or two. `None` where there are no rules but the game's usual ones.
    pub fn whose_rules(&self) -> Option<String> {
        let names: Vec<&str> = self.house.iter().map(|rule| rule.name).collect();
        let with = match names.len() {
            0 if !self.has_own_words && !self.is_overruled => return None,
            0 => String::new(),
            1 => format!(", with the house rule {}", names[0]),
            _ => format!(", with the house rules {}", spoken_list(&names, "and")),
        };
        let own =
            if self.has_own_words { " Your own words are printed, but not refereed." } else { "" };
        let overruled = if self.is_overruled {
            " The move file’s house rules replace the board’s."
        } else {
            ""
        };
        Some(format!("Played by Boardwright’s rules for {}{with}.{overruled}{own}", self.game.name))
    }

    /// The usual colours for so many players, in turn order.
    pub fn seats(&self, players: usize) -> Result<Vec<Colour>> {
        check_player_count(self.game, &self.board, players)?;
        Ok(self.board.seating(players))
    }

    /// Any distinct colours, the starter first, put in the order that the rules give.
    pub fn in_turn_order(&self, players: &[Colour]) -> Result<Vec<Colour>> {
        for (index, player) in players.iter().enumerate() {
            if !self.board.seats.contains(player) {
                let names: Vec<&str> = self.board.seats.iter().map(|seat| seat.name()).collect();
                let message = format!("this {} board has no {player} player", self.game.name);
                return Err(Error::new(message)
                    .with_hint(format!("its colours are {}", spoken_list(&names, "and"))));
            } else if players[..index].contains(player) {
                return Err(Error::new(format!("{player} is named twice"))
                    .with_hint("name each player once"));
            }
        }
        check_player_count(self.game, &self.board, players.len())?;
        Ok(self.board.in_turn_order(players))
    }

    /// `seats` from the starter on: the winner of the opening roll, in a game with a die.
    pub fn opening_order(&self, seats: &[Colour], dice: &mut Dice) -> Vec<Colour> {
        let starter = if self.game.uses_die() { dice.opener(seats).0 } else { seats[0] };
        let mut order = seats.to_vec();
        order.rotate_left(seats.iter().position(|&seat| seat == starter).unwrap_or(0));
        order
    }
}

pub(crate) fn check_player_count(game: &Game, board: &Board, players: usize) -> Result<()> {
    let most = board.seats.len();
    if (2..=most).contains(&players) {
        return Ok(());
    }
    Err(Error::new(format!("this {} board is not for {}", game.name, counted(players, "player")))
        .with_hint(if most == 2 { "it takes 2".into() } else { format!("it takes 2 to {most}") })
        .about(Term::new("players", "Players")))
}
