//! Complete games between bots, every move through the referee.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::{Match, PlayableBoard};
use crate::board::{Colour, HoleId};
use crate::games::{Dice, Move, Outcome, Position};

/// A game still going after this many moves for each player is given up, and counts as unfinished.
const MOST_MOVES_EACH: usize = 20_000;
pub(crate) const USUAL_GAMES: u64 = 100;
pub(crate) const USUAL_SEED: u64 = 1;

/// A run of games with one set of players. Each game has its own dice, so threads change nothing.
pub(crate) struct Trials<'a> {
    pub playable: &'a PlayableBoard,
    pub seats: &'a [Colour],
    pub seed: u64,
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
    /// The holes that a piece stood or landed in.
    pub used: BTreeSet<HoleId>,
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
            used: &self.used | &other.used,
        }
    }
}

impl Trials<'_> {
    /// Uses every core. `on_game` is called as each game ends.
    pub fn run(&self, games: u64, on_game: &(dyn Fn() + Sync)) -> Tally {
        let tallied = |number| {
            let tally = self.tally(number, MOST_MOVES_EACH);
            on_game();
            tally
        };
        (0..games).into_par_iter().map(tallied).reduce(Tally::default, Tally::and)
    }

    /// A short, complete game to save, with a capture in it if the game has them.
    /// It is found by playing on from ever later moves of the best game so far.
    pub fn short_game(&self) -> Option<Match> {
        const TRIES: usize = 900;
        let mut dice = Dice::stream(self.seed, 0);
        let mut best: Option<((bool, usize), Vec<Move>)> = None;
        for attempt in 0..TRIES {
            let mut moves = best
                .as_ref()
                .map_or(Vec::new(), |(_, moves)| moves[..moves.len() * attempt / TRIES].to_vec());
            let mut position = self.playable.rules.start(self.seats, &self.playable.house);
            let opening = moves.iter().filter_map(|played| position.play(played).ok());
            let mut captures = opening.filter(|outcome| outcome.captured.is_some()).count();
            let winner = play_out(
                &mut *position,
                MOST_MOVES_EACH * self.seats.len(),
                &mut dice,
                |played, outcome| {
                    captures += usize::from(outcome.captured.is_some());
                    moves.push(played);
                },
            );
            let rank = (captures == 0, moves.len());
            if winner.is_some() && best.as_ref().is_none_or(|(best, _)| rank < *best) {
                best = Some((rank, moves));
            }
        }
        best.map(|(_, moves)| Match::replayed(self.playable, self.seats, &moves))
    }

    fn tally(&self, number: u64, most_moves_each: usize) -> Tally {
        let mut dice = Dice::stream(self.seed, number << 3 | self.seats.len() as u64);
        let players = self.playable.opening_order(self.seats, &mut dice);
        let mut position = self.playable.rules.start(&players, &self.playable.house);
        let (mut tally, mut moves) = (Tally { played: 1, ..Tally::default() }, 0);
        let mut used = vec![false; self.playable.board.holes.len()];
        let winner =
            play_out(&mut *position, most_moves_each * players.len(), &mut dice, |played, _| {
                moves += 1;
                played.path.iter().for_each(|&hole| used[hole] = true);
            });
        tally.used = (0..used.len()).filter(|&hole| used[hole]).collect();
        if let Some(winner) = winner {
            tally.wins[winner as usize] = 1;
            tally = Tally { finished: 1, moves, shortest: Some(moves), longest: moves, ..tally };
        }
        tally
    }
}

/// The winner, if there is one in time. A move that the referee refuses ends the game unwon.
fn play_out(
    position: &mut dyn Position,
    most_moves: usize,
    dice: &mut Dice,
    mut on_move: impl FnMut(Move, Outcome),
) -> Option<Colour> {
    for _ in 0..most_moves {
        let throw = position.due().throw(|| dice.roll());
        let played = position.suggest(throw, dice);
        let outcome = position.play(&played).ok()?;
        on_move(played, outcome);
        if position.winner().is_some() {
            break;
        }
    }
    position.winner()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Recipe;

    #[test]
    fn a_game_cut_short_is_not_counted_as_finished() {
        let playable = PlayableBoard::of(&Recipe::built_in("star").unwrap().design().unwrap());
        let trials = Trials { playable: &playable, seats: &playable.seats(2).unwrap(), seed: 1 };
        let tally = trials.tally(0, 10);
        assert_eq!((tally.played, tally.finished, tally.wins), (1, 0, [0; 6]));
    }
}
