//! The boards that the games are played on: those that have names, and a family's own.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{GAMES, Game, STAR, SWEDISH, Track, WAHOO, race, star};
use crate::board::{Board, Colour};
use crate::geometry::shapes;
use crate::input::counted;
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

/// The seats' colours, clockwise from the bottom, with the boards that have been built in them.
#[derive(Debug, Default)]
pub(crate) struct SeatColours {
    pub colours: Vec<Colour>,
    boards: Mutex<Vec<(Layout, Arc<Board>)>>,
}

impl SeatColours {
    pub fn new(colours: Vec<Colour>) -> Arc<Self> {
        Arc::new(Self { colours, ..Self::default() })
    }
}

impl PartialEq for SeatColours {
    fn eq(&self, other: &Self) -> bool {
        self.colours == other.colours
    }
}

/// Two are equal if they are played alike, whatever their seats' colours.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    kind: Kind,
    /// `None` for the usual ones.
    colours: Option<Arc<SeatColours>>,
}

#[derive(Clone, Debug)]
enum Kind {
    Named(&'static Named),
    /// A family's own track, for a race game.
    Own(&'static Game, Arc<SoundTrack>),
}

impl Layout {
    /// Kept so that old files open and a half-built board can be finished.
    pub const EARLY_CROSS: Self = Self::new(Kind::Named(&NAMED[3]));

    const fn new(kind: Kind) -> Self {
        Self { kind, colours: None }
    }

    /// Those that are built in, in the order of their codes.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        NAMED.iter().map(Kind::Named).map(Self::new)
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
        let is_this = |it: Track| {
            it.is_same(&own.track) && shapes::are_same_in_order(&it.home, &own.track.home)
        };
        game.race?;
        let named = Self::of(game).find(|layout| layout.track().is_some_and(is_this));
        named.or(Some(Self::new(Kind::Own(game, Arc::clone(own)))))
    }

    /// Refuses more or fewer colours than there are seats.
    pub fn in_colours(self, given: &Arc<SeatColours>) -> Result<Self> {
        let plain = Self::new(self.kind);
        let usual = plain.colours();
        if given.colours.len() != usual.len() {
            let names: Vec<&str> = usual.iter().map(|colour| colour.name()).collect();
            let listed = counted(given.colours.len(), "colour");
            let message =
                format!("the list has {listed}, and this board has {} seats", usual.len());
            return Err(Error::new(message).with_hint(format!(
                "name one for each seat, clockwise from the bottom, as in {}",
                names.join(",")
            )));
        }
        Ok(Self { colours: (given.colours != usual).then(|| Arc::clone(given)), ..plain })
    }

    /// Clockwise from the bottom.
    pub fn colours(&self) -> Vec<Colour> {
        let of_star = || [&Colour::ALL[3..], &Colour::ALL[..3]].concat();
        match &self.colours {
            Some(given) => given.colours.clone(),
            None => self.track().map_or_else(of_star, |track| track.colours().to_vec()),
        }
    }

    /// The seats' colours, unless they are the usual ones.
    pub fn own_colours(&self) -> Option<Arc<SeatColours>> {
        self.colours.clone()
    }

    /// `None` for a family's own track.
    pub fn named(&self) -> Option<&'static Named> {
        if let Kind::Named(named) = self.kind { Some(named) } else { None }
    }

    pub fn game(&self) -> &'static Game {
        match self.kind {
            Kind::Named(named) => named.game,
            Kind::Own(game, _) => game,
        }
    }

    pub fn track(&self) -> Option<Track> {
        let track = match &self.kind {
            Kind::Named(Named { holes: Holes::Star(_), .. }) => return None,
            Kind::Named(Named { holes: Holes::Track(track, _), .. }) => track(),
            Kind::Own(_, own) => own.track.clone(),
        };
        Some(Track { colours: self.colours.as_ref().map(|it| it.colours.clone()), ..track })
    }

    pub fn sound_track(&self) -> Option<Arc<SoundTrack>> {
        Self::new(self.kind.clone()).track().map(SoundTrack::trusted)
    }

    pub fn board(&self) -> Arc<Board> {
        if let Some(given) = &self.colours {
            let plain = Self::new(self.kind.clone());
            let mut boards = given.boards.lock().unwrap_or_else(PoisonError::into_inner);
            let is_this = |it: &Self| *it == plain && it.track() == plain.track();
            if let Some((_, board)) = boards.iter().find(|(layout, _)| is_this(layout)) {
                return Arc::clone(board);
            }
            let board = Arc::new(self.build());
            boards.push((plain, Arc::clone(&board)));
            return board;
        }
        let cell = match &self.kind {
            Kind::Named(named) => &named.board,
            Kind::Own(game, own) => {
                &own.boards[GAMES.iter().position(|it| it == game).unwrap_or(0)]
            }
        };
        Arc::clone(cell.get_or_init(|| Arc::new(self.build())))
    }

    fn build(&self) -> Board {
        let of_track = || race::board(&self.track().unwrap_or_default(), self.game());
        match self.named().map(|named| &named.holes) {
            Some(Holes::Star(rows)) => {
                let mut from_the_top = self.colours();
                from_the_top.rotate_left(3);
                star::board(*rows, &from_the_top)
            }
            Some(&Holes::Track(_, Some(pitches_across))) => Board { pitches_across, ..of_track() },
            Some(Holes::Track(_, None)) | None => of_track(),
        }
    }

    /// Whether a game's moves mean the same on both.
    pub fn is_same_to_play_on(&self, other: &Self) -> bool {
        self == other && self.colours() == other.colours()
    }

    /// Whether one template drills both, whatever each hole is for.
    pub fn has_holes_of(&self, other: &Self) -> bool {
        let [own, other] = [self, other]
            .map(|layout| layout.board().holes.iter().map(|hole| hole.at).collect::<Vec<_>>());
        shapes::are_same(&own, &other)
    }

    /// What looks wrong about a family's own track, though it works.
    pub fn warnings(&self) -> Vec<Error> {
        let own = self.track().filter(|_| self.named().is_none());
        own.map_or(Vec::new(), |track| track.warnings(self.game()))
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
        if let Some((own, other)) = self.named().zip(other.named()) {
            return std::ptr::eq(own, other);
        }
        self.game() == other.game()
            && self.track().zip(other.track()).is_some_and(|(own, other)| own.is_same(&other))
    }
}
