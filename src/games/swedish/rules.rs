//! Swedish Checkers, as the rest of the crate sees any game's rules.

use std::sync::Arc;

use super::bot;
use super::position::Swedish;
use super::routes::Routes;
use crate::board::{Colour, HoleId, Network, Role};
use crate::games::{Dice, Due, HouseRules, Move, Outcome, Position, Rules, Throw};

pub(super) fn bind(network: Network) -> Result<Arc<dyn Rules>, String> {
    Ok(Arc::new(Arc::new(Routes::new(network)?)))
}

impl Rules for Arc<Routes> {
    fn network(&self) -> &Network {
        &self.network
    }

    fn start(&self, players: &[Colour], house: &HouseRules) -> Box<dyn Position> {
        Box::new(Swedish::new(self, players, house))
    }

    fn home(&self, player: Colour) -> Option<HoleId> {
        self.of(player).home.first().copied()
    }

    fn way(&self, player: Colour) -> &[HoleId] {
        &self.of(player).holes
    }

    fn starts_in(&self, hole: HoleId) -> Option<Colour> {
        let hole = &self.network.holes[hole];
        hole.owner.filter(|_| hole.role == Role::Home)
    }
}

impl Position for Swedish {
    fn turn(&self) -> Colour {
        self.mover()
    }

    fn due(&self) -> Due {
        self.awaits()
    }

    fn winner(&self) -> Option<Colour> {
        self.winner
    }

    fn pieces(&self) -> Vec<(HoleId, Colour)> {
        self.placed()
    }

    fn legal(&self, throw: Throw) -> Vec<Move> {
        let moves: Vec<Move> =
            self.options(throw).map(|option| self.moving(throw, Some(option))).collect();
        if moves.is_empty() { vec![self.moving(throw, None)] } else { moves }
    }

    fn play(&mut self, played: &Move) -> Result<Outcome, String> {
        self.make_move(played)
    }

    fn suggest(&self, throw: Throw, dice: &mut Dice) -> Move {
        self.moving(throw, bot::choose(self, throw, dice))
    }
}
