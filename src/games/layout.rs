//! The boards that the games are played on: those that have names, and a family's own.

use std::sync::{Arc, OnceLock};

use super::{GAMES, Game, STAR, SWEDISH, Track, WAHOO, race, star};
use crate::board::Board;
use crate::{Error, Result};

/// The Swedish cross keeps the star's blank, though it would go on a smaller one.
const CROSS_PITCHES_ACROSS: f64 = 16.0;

/// A layout that is built in.
#[derive(Debug)]
pub(crate) struct Named {
    game: &'static Game,
    /// Its `layout` in a board file. Two games may use one word.
    pub word: &'static str,
    /// Its name in a list. One that has none is never offered.
    pub label: Option<&'static str>,
    /// As in "on the ring".
    noun: &'static str,
    holes: Holes,
    /// Built once, since the search for a remedy asks thousands of times.
    board: OnceLock<Arc<Board>>,
}

#[derive(Debug)]
enum Holes {
    /// With this many rows in each point.
    Star(u8),
    /// With the blank's width in pitches, if that is not the least.
    Track(fn() -> Track, Option<f64>),
}

const fn named(
    game: &'static Game,
    [word, noun]: [&'static str; 2],
    label: Option<&'static str>,
    holes: Holes,
) -> Named {
    Named { game, word, label, noun, holes, board: OnceLock::new() }
}

/// A game's first is its default. A layout's place here is its code in a printed stamp, so new
/// ones go at the end.
static NAMED: [Named; 7] = [
    named(&STAR, ["full", "full star"], Some("Full star"), Holes::Star(4)),
    named(
        &SWEDISH,
        ["cross", "cross"],
        Some("Cross, for 4"),
        Holes::Track(Track::cross, Some(CROSS_PITCHES_ACROSS)),
    ),
    named(&SWEDISH, ["ring", "ring"], Some("Ring, for 6"), Holes::Track(Track::ring, None)),
    named(
        &SWEDISH,
        ["early-cross", "early cross"],
        None,
        Holes::Track(Track::early_cross, Some(CROSS_PITCHES_ACROSS)),
    ),
    named(&WAHOO, ["cross", "cross"], Some("Cross, for 4"), Holes::Track(Track::wide_cross, None)),
    named(
        &WAHOO,
        ["six-arm", "six-arm board"],
        Some("Six arms, for 6"),
        Holes::Track(Track::six_arm, None),
    ),
    named(&STAR, ["small", "small star"], Some("Small star"), Holes::Star(3)),
];

/// A track that can be played on, with the board that it gives under each game's rules.
#[derive(Debug)]
pub(crate) struct SoundTrack {
    pub track: Track,
    boards: [OnceLock<Arc<Board>>; GAMES.len()],
}

impl SoundTrack {
    /// Refuses a track that cannot work.
    pub fn new(track: Track) -> Result<Arc<Self>> {
        race::check_track(&track)?;
        Ok(Self::trusted(track))
    }

    /// For a track that is known to be sound, or is only to be spelled out.
    pub fn trusted(track: Track) -> Arc<Self> {
        Arc::new(Self { track, boards: Default::default() })
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Named(&'static Named),
    /// A family's own track, for a race game.
    Own(&'static Game, Arc<SoundTrack>),
}

impl Layout {
    /// Kept so that old files open and a half-built board can be finished.
    pub const EARLY_CROSS: Self = Self::Named(&NAMED[3]);

    /// Those that are built in, in the order of their codes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NAMED.iter().map(Self::Named)
    }

    /// A game's built-in layouts, with its default first.
    pub fn of(game: &Game) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |layout| layout.game() == game)
    }

    pub fn default_for(game: &Game) -> Self {
        Self::of(game).next().expect("each game has a layout")
    }

    /// `None` unless the game is a race. A track that is a named layout's gives that layout.
    pub fn own(game: &'static Game, own: &Arc<SoundTrack>) -> Option<Self> {
        let is_this = |layout: &Self| layout.track().is_some_and(|it| it.is_same(&own.track));
        game.race?;
        Self::of(game).find(is_this).or(Some(Self::Own(game, Arc::clone(own))))
    }

    /// `None` for a family's own track.
    pub fn named(&self) -> Option<&'static Named> {
        if let Self::Named(named) = self { Some(named) } else { None }
    }

    pub fn game(&self) -> &'static Game {
        match self {
            Self::Named(named) => named.game,
            Self::Own(game, _) => game,
        }
    }

    pub fn track(&self) -> Option<Track> {
        match self {
            Self::Named(Named { holes: Holes::Star(_), .. }) => None,
            Self::Named(Named { holes: Holes::Track(track, _), .. }) => Some(track()),
            Self::Own(_, own) => Some(own.track.clone()),
        }
    }

    pub fn sound_track(&self) -> Option<Arc<SoundTrack>> {
        self.track().map(SoundTrack::trusted)
    }

    pub fn board(&self) -> Arc<Board> {
        let (game, cell) = match self {
            Self::Named(named) => (named.game, &named.board),
            Self::Own(game, own) => {
                (*game, &own.boards[GAMES.iter().position(|it| it == game).unwrap_or(0)])
            }
        };
        let build = || match self {
            Self::Named(Named { holes: Holes::Star(rows), .. }) => star::board(*rows),
            Self::Named(Named { holes: Holes::Track(track, across), .. }) => {
                let board = race::board(&track(), game);
                Board { pitches_across: across.unwrap_or(board.pitches_across), ..board }
            }
            Self::Own(_, own) => race::board(&own.track, game),
        };
        Arc::clone(cell.get_or_init(|| Arc::new(build())))
    }

    /// What looks wrong about a family's own track, though it works.
    pub fn warnings(&self) -> Vec<Error> {
        let Self::Own(game, own) = self else { return Vec::new() };
        race::track_warnings(&own.track, game)
    }

    /// The game's name, and the layout's where that is not the usual one.
    pub fn described(&self) -> String {
        let is_usual = [Self::default_for(self.game()), Self::EARLY_CROSS].contains(self);
        if is_usual { self.game().name.into() } else { self.described_in_full() }
    }

    pub fn described_in_full(&self) -> String {
        let which = self.named().map_or("your own track".into(), |it| format!("the {}", it.noun));
        format!("{} on {which}", self.game().name)
    }
}

impl PartialEq for Layout {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Named(own), Self::Named(other)) => std::ptr::eq(*own, *other),
            _ => {
                self.named().is_none() == other.named().is_none()
                    && self.game() == other.game()
                    && self.track() == other.track()
            }
        }
    }
}
