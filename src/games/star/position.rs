//! A game of Chinese checkers in progress, and the rules that move it on.

use std::sync::Arc;

use super::graph::{Graph, Holes, bit, each};
use crate::board::{Colour, HoleId};
use crate::games::{HouseRule, HouseRules, Move, Throw};

pub(crate) const FULL_GOAL_WINS: HouseRule = HouseRule {
    name: "full-goal-wins",
    wording: "A full goal wins if at least one piece in it is yours, whoever filled it.",
};

#[derive(Clone)]
pub(super) struct Star {
    pub graph: Arc<Graph>,
    pub players: Vec<Colour>,
    /// By colour.
    pub marbles: [Holes; 6],
    seat: usize,
    pub winner: Option<Colour>,
    full_goal_wins: bool,
}

impl Star {
    pub fn new(graph: &Arc<Graph>, players: &[Colour], house: &HouseRules) -> Self {
        let marbles = Colour::ALL.map(|colour| {
            if players.contains(&colour) { graph.points[colour as usize] } else { 0 }
        });
        let full_goal_wins = house.has(&FULL_GOAL_WINS);
        Self {
            graph: Arc::clone(graph),
            players: players.to_vec(),
            marbles,
            seat: 0,
            winner: None,
            full_goal_wins,
        }
    }

    pub fn mover(&self) -> Colour {
        self.players[self.seat]
    }

    pub fn occupied(&self) -> Holes {
        self.marbles.iter().fold(0, |all, own| all | own)
    }

    /// Each marble of the player to move, with everywhere it can end.
    pub fn reach(&self) -> impl Iterator<Item = (HoleId, Holes)> {
        let occupied = self.occupied();
        each(self.marbles[self.mover() as usize]).map(move |from| {
            let others = occupied & !bit(from);
            (
                from,
                (self.graph.steps[from] & !others | self.graph.chains(from, others)) & !bit(from),
            )
        })
    }

    pub fn moving(&self, ends: Option<(HoleId, HoleId)>) -> Move {
        let route = |(from, to)| self.graph.route(from, to, self.occupied() & !bit(from));
        Move { player: self.mover(), throw: Throw::Free, path: ends.map_or(Vec::new(), route) }
    }

    /// Plays the move, or names the rule that it breaks and changes nothing.
    pub fn make_move(&mut self, played: &Move) -> Result<(), String> {
        self.judge(played)?;
        if let [from, .., to] = played.path[..] {
            self.marbles[played.player as usize] ^= bit(from) | bit(to);
        }
        // Under the house rule one player's move can win for another; the mover is asked first.
        let mut from_the_mover =
            self.players.iter().cycle().skip(self.seat).take(self.players.len());
        self.winner = from_the_mover.find(|&&player| self.has_won(player)).copied();
        self.seat = (self.seat + 1) % self.players.len();
        Ok(())
    }

    fn owner(&self, hole: HoleId) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.marbles[colour as usize] & bit(hole) != 0)
    }

    fn judge(&self, played: &Move) -> Result<(), String> {
        let (turn, name) = (self.mover(), |hole: HoleId| self.graph.network.name(hole));
        if played.player != turn {
            return Err(format!("it is {turn}'s turn, not {}'s", played.player));
        }
        let [from, .., to] = played.path[..] else {
            let can_move = self.reach().any(|(_, ends)| ends != 0);
            return if can_move {
                Err(format!("{turn} can move, and a player passes only when no move exists"))
            } else {
                Ok(())
            };
        };
        match self.owner(from) {
            None => return Err(format!("{} is empty, so there is nothing to move", name(from))),
            Some(owner) if owner != turn => {
                return Err(format!(
                    "it is {turn}'s turn, and the piece on {} is {owner}'s",
                    name(from)
                ));
            }
            Some(_) if from == to => return Err("ending where it began is no move".into()),
            Some(_) => {}
        }
        let others = self.occupied() & !bit(from);
        for (index, leg) in played.path.windows(2).enumerate() {
            let (start, end) = (name(leg[0]), name(leg[1]));
            let is_step = self.graph.steps[leg[0]] & bit(leg[1]) != 0;
            if others & bit(leg[1]) != 0 {
                return Err(format!("{end} is taken, and a piece lands only in an empty hole"));
            } else if is_step && played.path.len() > 2 {
                let place = if index == 0 { "ends the turn" } else { "cannot follow a jump" };
                return Err(format!(
                    "{start}-{end} is a step, which {place}: a turn is one step or a chain of \
                     jumps, never both"
                ));
            } else if !is_step && self.graph.chains(leg[0], others) & bit(leg[1]) == 0 {
                return Err(format!(
                    "no step or chain of jumps leads from {start} to {end}: a jump goes along a \
                     line, over one neighbouring piece, into the empty hole just beyond"
                ));
            }
        }
        Ok(())
    }

    fn has_won(&self, player: Colour) -> bool {
        let (own, goal) = (self.marbles[player as usize], self.graph.goal(player));
        own == goal || (self.full_goal_wins && own & goal != 0 && self.occupied() & goal == goal)
    }
}
