//! A move is the player, the roll and the holes: `yellow 3 1-4`.

use crate::board::Colour;
use crate::games::notation::letters_in_name;
use crate::games::{Notation, Throw};

pub(super) const NOTATION: Notation = Notation {
    examples: "yellow 6 home-1, yellow 3 1-4 or yellow 2 pass",
    parts: "a roll, a hole to leave and a hole to reach",
    read_throw,
    is_hole: |word| word == "home" || matches!(letters_in_name(word), Some(0..=2)),
};

fn read_throw(player: Option<Colour>, words: &mut &[&str]) -> Result<Throw, &'static str> {
    player.ok_or("it does not start with a colour")?;
    match words.split_off_first() {
        Some(&"bonus") => Ok(Throw::Bonus),
        Some(roll) if roll.bytes().all(|byte| byte.is_ascii_digit()) => {
            Ok(Throw::Die(roll.parse().unwrap_or(u8::MAX)))
        }
        _ => Err("the roll, or the word bonus, must follow the colour"),
    }
}
