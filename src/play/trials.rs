//! Complete games between bots, every move through the referee.

use std::collections::BTreeSet;
use std::ops::Range;

use rayon::prelude::*;

use super::{Match, PlayableBoard};
use crate::board::{Colour, HoleId};
use crate::games::{Dice, Move, Outcome, Position};

/// After this many passes in a row by each player, nobody can move. A roll that is needed fails to
/// come so often once in 10¹⁵ times.
const PASSES_WHEN_STUCK: usize = 200;
pub(crate) const DEFAULT_GAMES: u64 = 100;
/// Unless a number of games is asked for, a run is cut down to about this many moves. A hundred
/// games on a built-in board take far fewer, and one game on the largest track may take more.
const DEFAULT_MOVES: u64 = 2_000_000;
/// The games whose length says how many more there is time for.
const PILOT_GAMES: u64 = 2;
pub(crate) const DEFAULT_SEED: u64 = 1;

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
    /// Games that were given up while pieces still moved, which is no fault in the board. Any
    /// others that did not finish were stuck, or broke a rule.
    pub capped: u64,
    /// In the finished games.
    pub moves: u64,
    /// In all the games.
    pub all_moves: u64,
    pub shortest: Option<u64>,
    pub longest: u64,
    /// By colour. Both of a pair win.
    pub wins: [u64; 6],
    /// The holes that a piece stood or landed in.
    pub used: BTreeSet<HoleId>,
}

impl Tally {
    fn and(self, other: Self) -> Self {
        Self {
            played: self.played + other.played,
            finished: self.finished + other.finished,
            capped: self.capped + other.capped,
            moves: self.moves + other.moves,
            all_moves: self.all_moves + other.all_moves,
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
        self.run_numbered(0..games, on_game)
    }

    /// [`DEFAULT_GAMES`], or the first few of them on a board whose games are very long.
    pub fn run_default(&self, on_game: &(dyn Fn() + Sync)) -> Tally {
        let pilot = self.run(PILOT_GAMES, on_game);
        let affordable = DEFAULT_MOVES * PILOT_GAMES / pilot.all_moves.max(1);
        pilot.and(self.run_numbered(PILOT_GAMES..affordable.min(DEFAULT_GAMES), on_game))
    }

    fn run_numbered(&self, numbers: Range<u64>, on_game: &(dyn Fn() + Sync)) -> Tally {
        let tallied = |number| {
            let tally = self.tally(number, self.most_moves());
            on_game();
            tally
        };
        numbers.into_par_iter().map(tallied).reduce(Tally::default, Tally::and)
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
            let ending =
                play_out(&mut *position, self.most_moves(), &mut dice, |played, outcome| {
                    captures += usize::from(outcome.captured.is_some());
                    moves.push(played);
                });
            let rank = (captures == 0, moves.len());
            if matches!(ending, Ending::Won(_))
                && best.as_ref().is_none_or(|(best, _)| rank < *best)
            {
                best = Some((rank, moves));
            }
        }
        best.map(|(_, moves)| Match::replayed(self.playable, self.seats, &moves))
    }

    /// When a game is given up. Captures lengthen a race with the square of the pieces.
    fn most_moves(&self) -> usize {
        let board = &self.playable.board;
        let players = self.seats.len();
        (20_000 * players).max((players * board.pieces_each()).pow(2) * board.holes.len())
    }

    fn tally(&self, number: u64, most_moves: usize) -> Tally {
        let mut dice = Dice::stream(self.seed, number << 3 | self.seats.len() as u64);
        let players = self.playable.opening_order(self.seats, &mut dice);
        let mut position = self.playable.rules.start(&players, &self.playable.house);
        let mut tally = Tally { played: 1, ..Tally::default() };
        let mut moves = 0;
        let mut used = vec![false; self.playable.board.holes.len()];
        let ending = play_out(&mut *position, most_moves, &mut dice, |played, _| {
            moves += 1;
            played.path.iter().for_each(|&hole| used[hole] = true);
        });
        tally.used = (0..used.len()).filter(|&hole| used[hole]).collect();
        tally.all_moves = moves;
        match ending {
            Ending::Won(winner) => {
                for winner in [winner].into_iter().chain(position.partner_of(winner)) {
                    tally.wins[winner as usize] = 1;
                }
                Tally { finished: 1, moves, shortest: Some(moves), longest: moves, ..tally }
            }
            Ending::Capped => Tally { capped: 1, ..tally },
            Ending::Failed => tally,
        }
    }
}

enum Ending {
    Won(Colour),
    /// It ran out of moves.
    Capped,
    /// Nobody can move, or the referee refused a bot's move.
    Failed,
}

fn play_out(
    position: &mut dyn Position,
    most_moves: usize,
    dice: &mut Dice,
    mut on_move: impl FnMut(Move, Outcome),
) -> Ending {
    let mut passes = 0;
    for _ in 0..most_moves {
        let throw = position.due().throw(|| dice.roll());
        let played = position.suggest(throw, dice);
        let Ok(outcome) = position.play(&played) else { return Ending::Failed };
        passes = if played.path.is_empty() { passes + 1 } else { 0 };
        on_move(played, outcome);
        if let Some(winner) = position.winner() {
            return Ending::Won(winner);
        } else if passes > PASSES_WHEN_STUCK * Colour::ALL.len() {
            return Ending::Failed;
        }
    }
    Ending::Capped
}
