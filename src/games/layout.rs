//! The boards that the games are played on.

use std::sync::{Arc, LazyLock};

use super::{Game, STAR, SWEDISH, Track, race, star};
use crate::board::Board;
use crate::{Error, Result};

pub(crate) static GAMES: [&Game; 2] = [&STAR, &SWEDISH];

/// The cross keeps the star's blank, though it would go on a smaller one.
const CROSS_PITCHES_ACROSS: f64 = 16.0;

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Star,
    Cross,
    Ring,
    /// Kept so that old files open and a half-built board can be finished. It is never offered.
    EarlyCross,
    /// A family's own track, and the board that it gives.
    Own(Arc<(Track, Arc<Board>)>),
}

impl Layout {
    /// Those that are known by name, the likeliest first. A layout's place here is its code in a
    /// printed stamp, so new ones go at the end.
    pub const NAMED: [Self; 4] = [Self::Star, Self::Cross, Self::Ring, Self::EarlyCross];

    /// Refuses a track that cannot work. One that is a named layout's gives that layout.
    pub fn own(track: Track) -> Result<Self> {
        let is_this = |layout: &Self| layout.track().is_some_and(|named| named.is_same(&track));
        if let Some(named) = Self::NAMED.into_iter().find(is_this) {
            return Ok(named);
        }
        race::check_track(&track)?;
        let board = Arc::new(race::board(&track));
        Ok(Self::Own(Arc::new((track, board))))
    }

    /// A game's first named layout.
    pub fn default_for(game: &Game) -> Self {
        Self::NAMED
            .into_iter()
            .find(|layout| layout.game() == game)
            .expect("each game has a layout")
    }

    pub fn game(&self) -> &'static Game {
        if *self == Self::Star { &STAR } else { &SWEDISH }
    }

    pub fn track(&self) -> Option<Track> {
        match self {
            Self::Star => None,
            Self::Cross => Some(Track::cross()),
            Self::Ring => Some(Track::ring()),
            Self::EarlyCross => Some(Track::early_cross()),
            Self::Own(own) => Some(own.0.clone()),
        }
    }

    /// Built once, since the search for a remedy asks thousands of times.
    pub fn board(&self) -> Arc<Board> {
        fn cross(track: &Track) -> Arc<Board> {
            Arc::new(Board { pitches_across: CROSS_PITCHES_ACROSS, ..race::board(track) })
        }
        static STAR: LazyLock<Arc<Board>> = LazyLock::new(|| Arc::new(star::board()));
        static CROSS: LazyLock<Arc<Board>> = LazyLock::new(|| cross(&Track::cross()));
        static EARLY_CROSS: LazyLock<Arc<Board>> = LazyLock::new(|| cross(&Track::early_cross()));
        static RING: LazyLock<Arc<Board>> = LazyLock::new(|| Arc::new(race::board(&Track::ring())));
        Arc::clone(match self {
            Self::Star => &STAR,
            Self::Cross => &CROSS,
            Self::Ring => &RING,
            Self::EarlyCross => &EARLY_CROSS,
            Self::Own(own) => &own.1,
        })
    }

    /// What looks wrong about a family's own track, though it works.
    pub fn warnings(&self) -> Vec<Error> {
        let Self::Own(own) = self else { return Vec::new() };
        race::track_warnings(&own.0)
    }

    /// The game's name, and the layout's where that is not the usual one.
    pub fn described(&self) -> String {
        let which = match self {
            Self::Star | Self::Cross | Self::EarlyCross => "",
            Self::Ring => " on the ring",
            Self::Own(_) => " on your own track",
        };
        format!("{}{which}", self.game().name)
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Own(own), Self::Own(other)) => own.0 == other.0,
            _ => std::mem::discriminant(self) == std::mem::discriminant(other),
        }
    }
}
