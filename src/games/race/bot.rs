//! The race games' bot.

use super::routes::{CENTRE, HOME};
use super::rules::{Race, Step};
use crate::games::{Dice, Throw};

/// It spares its partner. Then it likes to capture, to reach safety, to leave home and to cut across, in that order.
pub(super) fn choice(game: &Race, throw: Throw, dice: &mut Dice) -> Option<Step> {
    let lap = game.route().lap;
    game.options(throw).max_by_key(|&(marble, to)| {
        let from = game.own()[marble];
        (
            !game.is_partner_at(to),
            game.rival_at(to).is_some(),
            from <= lap && to > lap && to != CENTRE,
            from == HOME,
            // The centre saves the most early in the lap, and its last shortcut is the best way out.
            match (from, to) {
                (CENTRE, _) => 2 + to,
                (_, CENTRE) if 2 * from < lap => 2,
                (_, CENTRE) => 0,
                _ => 1,
            },
            from <= lap,
            dice.below(100),
        )
    })
}
