//! A scripted game that puts a piece in every hole, found by a beam search.

use std::collections::HashSet;

use super::outlook::Outlook;
use super::{Match, PlayableBoard};
use crate::board::{Colour, HoleId};
use crate::games::{Dice, Due, Move, Throw};

/// The beam's width times the square of the holes to visit, which is what a search costs.
const EFFORT: usize = 1_000_000;
/// How many moves are weighed for each place in the beam.
const SHORTLIST: usize = 8;

pub(crate) struct Tour {
    /// Each from the real start, with all seats. There is more than one only where a win cuts
    /// the first short, as it does with one piece each.
    pub games: Vec<Match>,
    /// Holes that no piece starts, lands or stops in.
    pub missed: Vec<HoleId>,
}

/// A game so far.
#[derive(Clone)]
struct Line {
    /// Places in the search's list of moves.
    moves: Vec<usize>,
    used: Vec<bool>,
    left: usize,
}

impl Line {
    fn visit(&mut self, holes: impl IntoIterator<Item = HoleId>) {
        for hole in holes {
            self.left -= usize::from(!std::mem::replace(&mut self.used[hole], true));
        }
    }
}

impl Tour {
    /// The same board and rules always give the same tour.
    pub fn of(playable: &PlayableBoard) -> Self {
        let (seats, holes) = (&playable.board.seats, playable.board.holes.len());
        let mut start = Line { moves: Vec::new(), used: vec![false; holes], left: holes };
        start.visit(Match::seated(playable, seats).pieces().into_iter().map(|(hole, _)| hole));
        let width = (EFFORT / start.left.max(1).pow(2)).clamp(6, 150);
        let mut games = Vec::new();
        while start.left > 0 {
            let moves = search(playable, &start, width);
            if moves.is_empty() {
                break;
            }
            start.visit(moves.iter().flat_map(|played| played.path.iter().copied()));
            games.push(Match::replayed(playable, seats, &moves));
        }
        Self { games, missed: (0..holes).filter(|&hole| !start.used[hole]).collect() }
    }
}

/// The shortest game found, of those that leave the fewest holes unused.
fn search(playable: &PlayableBoard, start: &Line, width: usize) -> Vec<Move> {
    let (outlook, mut dice) = (Outlook::new(playable), Dice::seeded(1));
    // Long enough for everyone to go right round without finding a new hole.
    let patience = 12 + playable.board.seats.len() * outlook.longest_way() / 4;
    let (mut known, mut beam, mut best) = (Vec::<Move>::new(), vec![start.clone()], start.clone());
    while best.left > 0
        && beam.first().is_some_and(|line| line.moves.len() < best.moves.len() + patience)
    {
        let (mut options, mut standing) = (Vec::new(), Vec::new());
        for (parent, line) in beam.iter().enumerate() {
            let (pieces, legal) = after(playable, line.moves.iter().map(|&index| &known[index]));
            standing.push(pieces);
            options.extend(legal.into_iter().map(|played| {
                let new = played.path.iter().filter(|&&hole| !line.used[hole]).count();
                // Ties are broken by lot, which keeps the beam varied.
                ((line.left - new, dice.below(1 << 30)), parent, played)
            }));
        }
        options.sort_by_key(|option| option.0);
        options.truncate((SHORTLIST * width).max(200));
        let (mut seen, mut weighed) = (HashSet::new(), Vec::new());
        for (_, parent, played) in options {
            let (mut line, pieces) = (beam[parent].clone(), moved(&standing[parent], &played));
            line.visit(played.path.iter().copied());
            let estimate = line.left as f64 + outlook.detours(&pieces, &line.used);
            // The highest roll may keep the turn, so it leads to a position of its own.
            let turn = (played.player, played.throw == Throw::Die(6));
            if seen.insert((pieces, line.used.clone(), turn.0 as usize, turn.1)) {
                weighed.push((estimate, line, played));
            }
        }
        weighed.sort_by(|a, b| a.0.total_cmp(&b.0));
        beam.clear();
        for (_, mut line, played) in weighed.into_iter().take(width) {
            line.moves.push(known.len());
            known.push(played);
            if line.left < best.left {
                best = line.clone();
            }
            beam.push(line);
        }
    }
    best.moves.iter().map(|&index| known[index].clone()).collect()
}

/// Where the pieces stand after these moves, and every move that any roll allows next.
fn after<'a>(
    playable: &PlayableBoard,
    moves: impl Iterator<Item = &'a Move>,
) -> (Vec<(HoleId, Colour)>, Vec<Move>) {
    let mut position = playable.rules.start(&playable.board.seats, &playable.house);
    for played in moves {
        position.play(played).expect("a move that was legal is legal again");
    }
    let throws = match position.due() {
        _ if position.winner().is_some() => Vec::new(),
        Due::Roll => (1..=6).map(Throw::Die).collect(),
        Due::Nothing => vec![Throw::Free],
        Due::Bonus(_) => vec![Throw::Bonus],
    };
    (position.pieces(), throws.into_iter().flat_map(|throw| position.legal(throw)).collect())
}

/// The pieces after a move, less any that it lands on.
fn moved(pieces: &[(HoleId, Colour)], played: &Move) -> Vec<(HoleId, Colour)> {
    let mut pieces = pieces.to_vec();
    if let [from, .., to] = played.path[..] {
        pieces.retain(|&(hole, _)| hole != from && hole != to);
        pieces.push((to, played.player));
    }
    pieces.sort();
    pieces
}
