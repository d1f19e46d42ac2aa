//! Playing: a game with its history, move files, and test games between bots.

mod game_in_play;
mod notation;
mod outlook;
mod playable;
mod referee;
mod tour;
mod trials;

pub use game_in_play::{Choice, Hole, Match};
pub(crate) use notation::write_path;
pub(crate) use playable::{PlayableBoard, check_player_count};
pub(crate) use referee::referee;
pub(crate) use tour::Tour;
pub(crate) use trials::{Tally, Trials, USUAL_GAMES, USUAL_SEED};
