//! The games. Each folder builds one game's boards, and has its rules, notation, bot and words.

mod dice;
mod game;
mod house_rules;
mod layout;
mod notation;
mod rules;
mod star;
mod swedish;
mod wording;

pub use dice::Dice;
pub(crate) use game::Game;
pub(crate) use house_rules::{HouseRule, HouseRules};
pub(crate) use layout::{GAMES, Layout};
pub(crate) use notation::Notation;
pub(crate) use rules::{Due, Move, Outcome, Position, Rules, Throw};
pub(crate) use star::{FULL_GOAL_WINS, STAR};
pub(crate) use swedish::{NO_BONUS_CAPTURE, NO_PASSING_OWN, SWEDISH, Track};
pub(crate) use wording::{Example, Wording};
