//! Chinese checkers, as the rest of the crate sees any game's rules.

use std::sync::Arc;

use super::bot;
use super::graph::{Graph, bit, each};
use super::position::Star;
use crate::board::{Colour, HoleId, Network};
use crate::games::{Dice, Due, HouseRules, Move, Outcome, Position, Rules, Throw};

pub(super) fn bind(network: Network) -> Result<Arc<dyn Rules>, String> {
    Ok(Arc::new(Arc::new(Graph::new(network)?)))
}

impl Rules for Arc<Graph> {
    fn network(&self) -> &Network {
        &self.network
    }

    fn start(&self, players: &[Colour], house: &HouseRules) -> Box<dyn Position> {
        Box::new(Star::new(self, players, house))
    }

    fn home(&self, _: Colour) -> Option<HoleId> {
        None
    }

    fn way(&self, _: Colour) -> &[HoleId] {
        &[]
    }

    fn starts_in(&self, hole: HoleId) -> Option<Colour> {
        Colour::ALL.into_iter().find(|&colour| self.points[colour as usize] & bit(hole) != 0)
    }
}

impl Position for Star {
    fn turn(&self) -> Colour {
        self.mover()
    }

    fn due(&self) -> Due {
        Due::Nothing
    }

    fn winner(&self) -> Option<Colour> {
        self.winner
    }

    fn pieces(&self) -> Vec<(HoleId, Colour)> {
        let placed =
            |&player: &Colour| each(self.marbles[player as usize]).map(move |hole| (hole, player));
        self.players.iter().flat_map(placed).collect()
    }

    fn legal(&self, _: Throw) -> Vec<Move> {
        let pairs = self.reach().flat_map(|(from, ends)| each(ends).map(move |to| (from, to)));
        let moves: Vec<Move> = pairs.map(|ends| self.moving(Some(ends))).collect();
        if moves.is_empty() { vec![self.moving(None)] } else { moves }
    }

    fn play(&mut self, played: &Move) -> Result<Outcome, String> {
        self.make_move(played)?;
        Ok(Outcome::default())
    }

    fn suggest(&self, _: Throw, dice: &mut Dice) -> Move {
        self.moving(bot::choose(self, dice))
    }
}
