//! A player who likes to capture, to reach safety and to leave home, in that order.

use super::position::Swedish;
use super::routes::{HOME, Progress};
use crate::games::{Dice, Throw};

pub(super) fn choose(game: &Swedish, throw: Throw, dice: &mut Dice) -> Option<(usize, Progress)> {
    let lap = game.route().lap;
    game.options(throw).max_by_key(|&(marble, to)| {
        let from = game.marbles[game.seat][marble];
        (
            game.rival_at(to).is_some(),
            from <= lap && to > lap,
            from == HOME,
            from <= lap,
            dice.below(100),
        )
    })
}
