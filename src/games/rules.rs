//! What every game's rules look like from outside.

use super::{Dice, HouseRules};
use crate::board::{Colour, HoleId, Network};

/// What pays for a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Throw {
    /// The game has no die.
    Free,
    Die(u8),
    Bonus,
}

/// What the player to move needs before moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Due {
    Nothing,
    Roll,
    /// A bonus move of this many holes.
    Bonus(u8),
}

impl Due {
    pub fn throw(self, roll: impl FnOnce() -> u8) -> Throw {
        match self {
            Self::Nothing => Throw::Free,
            Self::Roll => Throw::Die(roll()),
            Self::Bonus(_) => Throw::Bonus,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Move {
    pub player: Colour,
    pub throw: Throw,
    /// The start, any landings that are named, and the end. Empty for a pass.
    pub path: Vec<HoleId>,
}

/// What a legal move brought about.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    pub captured: Option<Colour>,
    /// Why the bonus that the move earned cannot be used.
    pub bonus_lost: Option<String>,
    /// Where the piece stood that a third 6 has sent home.
    pub forfeited: Option<HoleId>,
}

/// A game's rules, bound to one board.
pub(crate) trait Rules: Send + Sync {
    fn network(&self) -> &Network;

    /// `players` are distinct colours of this game, in the order of their turns.
    fn start(&self, players: &[Colour], house: &HouseRules) -> Box<dyn Position>;

    /// The hole that the word `home` stands for, in a game that has the word.
    fn home(&self, player: Colour) -> Option<HoleId>;

    /// The holes that this player's pieces pass, in order. Empty in a game where they roam.
    fn way(&self, player: Colour) -> &[HoleId];

    /// Whose pieces start in this hole.
    fn starts_in(&self, hole: HoleId) -> Option<Colour>;
}

/// A game in progress, legal by construction.
pub(crate) trait Position: Send {
    fn turn(&self) -> Colour;
    /// Whose pieces that player moves: a partner's, once their own have finished.
    fn side(&self) -> Colour {
        self.turn()
    }
    fn partner_of(&self, _: Colour) -> Option<Colour> {
        None
    }
    fn due(&self) -> Due;
    /// Of a pair, the one who made the last move.
    fn winner(&self) -> Option<Colour>;
    fn pieces(&self) -> Vec<(HoleId, Colour)>;

    /// Gives `mover` the turn. Each colour in `pieces` gets those holes in place of its own.
    fn set_up(&mut self, mover: Colour, pieces: &[(HoleId, Colour)]);

    /// Every distinct move; a pass if there is no other.
    fn legal(&self, throw: Throw) -> Vec<Move>;

    /// The referee. It plays the move, or names the rule that it breaks and changes nothing.
    fn play(&mut self, played: &Move) -> Result<Outcome, String>;

    /// The bot's choice.
    fn suggest(&self, throw: Throw, dice: &mut Dice) -> Move;
    /// Why the player who has just moved moves again, as a clause.
    fn why_again(&self) -> Option<String> {
        None
    }
    /// Why nothing can move, as clauses. Empty if no rule of this game needs telling.
    fn why_stuck(&self, _: Throw) -> Vec<String> {
        Vec::new()
    }
    /// Why some moves that are open may not be chosen, as a clause.
    fn why_forced(&self, _: Throw) -> Option<String> {
        None
    }
    /// Where one jump leads from `at`, for the piece that began its move on `start`.
    fn hops(&self, _start: HoleId, _at: HoleId) -> Vec<HoleId> {
        Vec::new()
    }
}
