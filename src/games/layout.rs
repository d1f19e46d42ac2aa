//! The boards that the games are played on.

use std::sync::{Arc, LazyLock};

use super::{Game, STAR, SWEDISH, star, swedish};
use crate::board::Board;

pub(crate) static GAMES: [&Game; 2] = [&STAR, &SWEDISH];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    Star,
    Cross,
}

impl Layout {
    pub fn usual(game: &Game) -> Self {
        if *game == STAR { Self::Star } else { Self::Cross }
    }

    pub fn board(self) -> Arc<Board> {
        static STAR: LazyLock<Arc<Board>> = LazyLock::new(|| Arc::new(star::board()));
        static CROSS: LazyLock<Arc<Board>> = LazyLock::new(|| Arc::new(swedish::board()));
        Arc::clone(match self {
            Self::Star => &STAR,
            Self::Cross => &CROSS,
        })
    }
}
