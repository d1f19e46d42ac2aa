//! A player who likes to capture, to reach safety and to leave home, in that order.

use super::layout::TRACK;
use super::rules::{HOME, Progress, Swedish};
use crate::games::{Dice, Throw};

pub(super) fn choose(game: &Swedish, throw: Throw, dice: &mut Dice) -> Option<(usize, Progress)> {
    game.options(throw).max_by_key(|&(marble, to)| {
        let from = game.marbles[game.seat][marble];
        (
            game.rival_at(to).is_some(),
            from <= TRACK && to > TRACK,
            from == HOME,
            from <= TRACK,
            dice.below(100),
        )
    })
}
