//! Complete games between bots, every move through the referee.

use rayon::prelude::*;

use super::{Match, Venue};
use crate::games::{Colour, Dice, Move, Outcome};

/// A game still going after this many moves for each player is given up, and counts as unfinished.
const MOST_MOVES_EACH: usize = 5000;
pub(crate) const USUAL_GAMES: u64 = 100;
pub(crate) const USUAL_SEED: u64 = 1;

/// A run of games with one set of players. Each game has its own dice, so threads change nothing.
pub(crate) struct Trials<'a> {
    pub venue: &'a Venue,
    pub seats: &'a [Colour],
    pub seed: u64,
    pub games: u64,
}

/// Sums, least and most only, so the order in which games are added does not matter.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Tally {
    pub played: u64,
    pub finished: u64,
    /// In the finished games.
    pub moves: u64,
    pub shortest: Option<u64>,
    pub longest: u64,
    /// By colour.
    pub wins: [u64; 6],
    /// A bit for each hole that a piece stood or landed in.
    pub used: u128,
    /// The rank and number of the game to show: short, but with a capture if any had one.
    sample: Option<((bool, u64), u64)>,
}

impl Tally {
    fn and(self, other: Self) -> Self {
        Self {
            played: self.played + other.played,
            finished: self.finished + other.finished,
            moves: self.moves + other.moves,
            shortest: self.shortest.into_iter().chain(other.shortest).min(),
            longest: self.longest.max(other.longest),
            wins: std::array::from_fn(|colour| self.wins[colour] + other.wins[colour]),
            used: self.used | other.used,
            sample: self.sample.into_iter().chain(other.sample).min(),
        }
    }
}

impl Trials<'_> {
    /// Uses every core. `on_game` is called as each game ends.
    pub fn run(&self, on_game: &(dyn Fn() + Sync)) -> Tally {
        let tallied = |number| {
            let tally = self.tally(number, MOST_MOVES_EACH);
            on_game();
            tally
        };
        (0..self.games).into_par_iter().map(tallied).reduce(Tally::default, Tally::and)
    }

    /// The game to print or save, out of those that `tally` counted.
    pub fn sample(&self, tally: &Tally) -> Option<Match> {
        let (_, number) = tally.sample?;
        let mut moves = Vec::new();
        let players = self.play(number, MOST_MOVES_EACH, |played, _| moves.push(played.clone())).0;
        Some(Match::replayed(self.venue, &players, &moves))
    }

    fn tally(&self, number: u64, most_moves_each: usize) -> Tally {
        let mut tally = Tally { played: 1, ..Tally::default() };
        let (mut moves, mut captures) = (0, false);
        let (_, winner) = self.play(number, most_moves_each, |played, outcome| {
            moves += 1;
            captures |= outcome.captured.is_some();
            tally.used = played.path.iter().fold(tally.used, |used, hole| used | 1 << hole);
        });
        if let Some(winner) = winner {
            tally.wins[winner as usize] = 1;
            let sample = Some(((!captures, moves), number));
            tally = Tally {
                finished: 1,
                moves,
                shortest: Some(moves),
                longest: moves,
                sample,
                ..tally
            };
        }
        tally
    }

    /// The players in turn order, and the winner. A move that the referee refuses ends the game.
    fn play(
        &self,
        number: u64,
        most_moves_each: usize,
        mut on_move: impl FnMut(&Move, Outcome),
    ) -> (Vec<Colour>, Option<Colour>) {
        let mut dice = Dice::stream(self.seed, number << 3 | self.seats.len() as u64);
        let players = self.venue.game.opening_order(self.seats, &mut dice);
        let mut position = self.venue.rules.start(&players, &self.venue.house);
        for _ in 0..most_moves_each * players.len() {
            let throw = position.due().throw(|| dice.roll());
            let played = position.suggest(throw, &mut dice);
            let Ok(outcome) = position.play(&played) else { break };
            on_move(&played, outcome);
            if position.winner().is_some() {
                break;
            }
        }
        (players, position.winner())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Recipe;

    #[test]
    fn a_game_cut_short_is_not_counted_as_finished() {
        let venue = Venue::of(&Recipe::built_in("star").unwrap().design().unwrap());
        let trials =
            Trials { venue: &venue, seats: venue.game.seats(2).unwrap(), seed: 1, games: 1 };
        let tally = trials.tally(0, 10);
        assert_eq!((tally.played, tally.finished, tally.wins, tally.sample), (1, 0, [0; 6], None));
    }
}
