//! How well the pieces stand for reaching the holes that are still unused.

use super::PlayableBoard;
use crate::board::{Colour, HoleId};

/// The furthest that one roll goes.
const STRIDE: usize = 6;
/// In moves, for a hole that every piece has left behind.
const OUT_OF_REACH: f64 = 30.0;
/// In moves, for each step between a hole and the nearest piece that roams.
const A_STEP: f64 = 0.2;

pub(super) struct Outlook {
    neighbours: Vec<Vec<HoleId>>,
    /// By colour; empty where pieces roam.
    ways: [Vec<HoleId>; 6],
    /// By hole, then colour: how far along that way it lies, from 1; 0 if it is not on it.
    places: Vec<[usize; 6]>,
    pieces_each: usize,
    /// The holes on any way: those on the fewest first.
    targets: Vec<HoleId>,
}

/// A piece on its way, and how far it has to go.
struct Runner {
    colour: usize,
    at: usize,
    goal: usize,
}

impl Outlook {
    pub fn new(playable: &PlayableBoard) -> Self {
        let (rules, board) = (&playable.rules, &playable.board);
        let (mut ways, mut places) =
            (<[Vec<HoleId>; 6]>::default(), vec![[0; 6]; board.holes.len()]);
        for &seat in &board.seats {
            ways[seat as usize] = rules.way(seat).to_vec();
            for (index, &hole) in rules.way(seat).iter().enumerate() {
                places[hole][seat as usize] = index + 1;
            }
        }
        let sharers = |&hole: &HoleId| places[hole].iter().filter(|&&place| place > 0).count();
        let mut targets: Vec<HoleId> = (0..places.len()).filter(|hole| sharers(hole) > 0).collect();
        targets.sort_by_key(sharers);
        let (neighbours, pieces_each) = (rules.network().neighbours(), board.pieces_each());
        Self { neighbours, ways, places, pieces_each, targets }
    }

    pub fn longest_way(&self) -> usize {
        self.ways.iter().map(Vec::len).max().unwrap_or(0)
    }

    /// A guess at how many moves will find no new hole.
    pub fn detours(&self, pieces: &[(HoleId, Colour)], used: &[bool]) -> f64 {
        if self.targets.is_empty() { self.roaming(pieces, used) } else { self.racing(pieces, used) }
    }

    fn roaming(&self, pieces: &[(HoleId, Colour)], used: &[bool]) -> f64 {
        let mut steps = vec![usize::MAX; used.len()];
        let mut queue: Vec<HoleId> = pieces.iter().map(|&(hole, _)| hole).collect();
        queue.iter().for_each(|&hole| steps[hole] = 0);
        let (mut next, mut total) = (0, 0);
        while let Some(&hole) = queue.get(next) {
            next += 1;
            total += if used[hole] { 0 } else { steps[hole] };
            for &other in &self.neighbours[hole] {
                if steps[other] == usize::MAX {
                    steps[other] = steps[hole] + 1;
                    queue.push(other);
                }
            }
        }
        A_STEP * total as f64
    }

    /// Each hole is left to a piece that passes it anyway, or else to the nearest one behind it.
    fn racing(&self, pieces: &[(HoleId, Colour)], used: &[bool]) -> f64 {
        let (mut runners, mut out) = (Vec::new(), [0; 6]);
        for &(hole, colour) in pieces {
            let (colour, at) = (colour as usize, self.places[hole][colour as usize]);
            if at > 0 {
                out[colour] += 1;
                runners.push(Runner { colour, at, goal: at });
            }
        }
        let waiting = (0..6).filter(|&colour| out[colour] < self.pieces_each);
        runners.extend(waiting.map(|colour| Runner { colour, at: 0, goal: 0 }));
        let (mut lost, mut left) = (0.0, 0);
        for &hole in self.targets.iter().filter(|&&hole| !used[hole]) {
            let place = &self.places[hole];
            let behind = runners.iter_mut().filter(|runner| runner.at < place[runner.colour]);
            match behind.min_by_key(|runner| place[runner.colour].saturating_sub(runner.goal)) {
                Some(runner) => runner.goal = runner.goal.max(place[runner.colour]),
                None => lost += OUT_OF_REACH,
            }
            left += 1;
        }
        let (mut idle, mut needed, mut distance) = (0, 0, 0);
        for runner in runners.iter().filter(|runner| runner.goal > runner.at) {
            let (way, mut last) = (&self.ways[runner.colour], runner.at.max(1));
            idle += usize::from(runner.at == 0 && used[way[0]]);
            let mut own = 0;
            for place in (last + 1..=runner.goal).filter(|&place| !used[way[place - 1]]) {
                idle += (place - last - 1) / STRIDE;
                let sharers = self.places[way[place - 1]].iter().filter(|&&at| at > 0).count();
                own += usize::from(sharers == 1);
                last = place;
            }
            // Rolls short of the highest are needed to share out the holes and to pass the turn.
            needed += own + (runner.goal - runner.at - own).div_ceil(STRIDE - 1);
            distance += runner.goal - runner.at;
        }
        lost + idle.max(needed.saturating_sub(left)) as f64 + 0.002 * distance as f64
    }
}
