//! Copying a board from a picture of it, with no knowledge of the board beforehand.
//!
//! ```text
//! bytes -> round things -> symmetry -> orbits -> roles -> choice -> paint -> snapping -> Track -> a board file
//! ```
#![allow(clippy::disallowed_methods, reason = "a measurement does not hang on its last bit")]

mod board_file;
mod choice;
mod orbits;
mod paint;
mod picture;
mod reading;
mod roles;
mod snapping;
mod sources;
mod symmetry;

use kurbo::{Affine, Point, Vec2};

use self::choice::Refusal;
use self::paint::Paint;
use self::reading::Interpretation;
use self::sources::{Original, Straightened};
use crate::board::Board;
use crate::design::{Key, Settings};
use crate::formats::svg::Backdrop;
use crate::games::{Game, Layout, SWEDISH, SeatColours, SoundTrack, Track, WAHOO};
use crate::geometry::trig::angle_between;
use crate::geometry::{Homography, decimal, fitting};
use crate::input::{choose, counted, spoken_list};
use crate::message::{Message, message};
use crate::{Error, Result};

const MOST_NAMED: usize = 8;
/// The title of a board whose game is not known.
pub(crate) const UNKNOWN_GAME: &str = "Race game";

/// What the user knows about a board that is to be traced.
#[derive(Clone, Debug, Default)]
pub struct TraceOptions {
    given: Settings,
}

impl TraceOptions {
    /// Sets the `game`, or the `pitch` as it was measured on the real board.
    pub fn set(&mut self, option: &str, value: &str) -> Result<&mut Self> {
        self.given.set(choose("option", option, &[Key::Game, Key::Pitch], Key::name)?, value)?;
        Ok(self)
    }
}

/// A board that was traced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Traced {
    /// Its board file.
    pub board_file: String,
    /// What was found, how well it fits, and what was guessed: a sentence each.
    pub notes: Vec<Message>,
    /// Holes that the board has no place for, and anything else to look at before it is made.
    pub warnings: Vec<Error>,
    /// An SVG of the numbered holes, over the straightened photo.
    pub picture: String,
    pub(crate) layout: Layout,
    /// The notes and doubts that hold whatever the board is made of, and at any size.
    pub(crate) findings: Vec<Message>,
    /// Many games are played on a track with four marbles a seat, and only a centre points to Wahoo.
    pub(crate) is_game_unknown: bool,
    /// The holes that it has no place for. These and the backdrop are in pitches.
    pub(crate) unplaced: Vec<Point>,
    pub(crate) backdrop: Option<Backdrop>,
}

/// Reads a photo, a scan or a drawing of a board. `name` is the file's name.
///
/// A picture that cannot be read with confidence is an error, with advice.
pub fn trace(name: &str, bytes: &[u8], options: &TraceOptions) -> Result<Traced> {
    trace_or_sketch(name, bytes, options)?.map_err(|sketch| sketch.error)
}

/// Holes that are clear, though their roles are not. All is in pitches, and the right way up.
pub(crate) struct Sketch {
    /// What stopped the tracing.
    pub error: Error,
    pub seats: usize,
    pub holes: Vec<Point>,
    pub backdrop: Option<Backdrop>,
}

pub(crate) fn trace_or_sketch(
    name: &str,
    bytes: &[u8],
    options: &TraceOptions,
) -> Result<std::result::Result<Traced, Sketch>> {
    let photo = crate::measure::see::open(bytes)?;
    let original = Original::of(name, bytes, photo.as_ref())?;
    let game = options.given.game;
    let mut traced = if let Some((layout, backdrop)) = original.star() {
        star(layout, backdrop, game)?
    } else {
        match choice::best_reading(&original) {
            Ok((reading, to_picture)) => race(&original, &reading, to_picture, game)?,
            Err(Refusal { error, view: None }) => return Err(error),
            Err(Refusal { error, view: Some(view) }) => {
                return Ok(Err(sketch(&original, &view, error)));
            }
        }
    };
    board_file::write(&mut traced, &options.given)?;
    Ok(Ok(traced))
}

fn sketch(original: &Original, view: &Straightened, error: Error) -> Sketch {
    let Straightened { seats, to_picture, .. } = *view;
    let to_plane = Affine::rotate(-tilt(&|at| to_picture * at));
    let orbits = orbits::gather(&orbits::flattened(&view.spots, seats), seats);
    let likely = orbits.iter().filter(|orbit| orbit.evidence(seats) > 0.3);
    let all = likely.flat_map(|it| (0..seats).map(move |seat| orbits::turn(seat, seats) * it.at));
    let centre = orbits::centre(&view.spots).map(|_| Point::ZERO);
    let holes: Vec<Point> = all.chain(centre).map(|at| to_plane.inverse() * at).collect();
    let backdrop =
        (!holes.is_empty()).then(|| original.backdrop(&|at| to_picture * (to_plane * at), &holes));
    Sketch { error, seats, holes, backdrop: backdrop.flatten() }
}

/// In radians, counter-clockwise: how far from upright a board lies in its picture.
fn tilt(to_picture: &dyn Fn(Point) -> Point) -> f64 {
    angle_between(Vec2::new(0.0, 1.0), to_picture(Point::new(0.0, 1.0)) - to_picture(Point::ZERO))
}

fn star(layout: Layout, backdrop: Option<Backdrop>, game: Option<&Game>) -> Result<Traced> {
    let board = layout.board();
    if let Some(game) = game.filter(|&game| game != layout.game()) {
        let message = format!("the picture shows a star, and {} is played on a track", game.name);
        return Err(Error::new(message).with_hint(message!("leave out ", Key::Game)));
    }
    let found = format!("Found {}, with {} holes.", layout.described_in_full(), board.holes.len());
    let picture = picture::draw(&board, &[], backdrop.as_ref());
    Ok(Traced {
        board_file: String::new(),
        notes: vec![(&found).into()],
        findings: vec![found.into()],
        is_game_unknown: false,
        warnings: Vec::new(),
        unplaced: Vec::new(),
        picture,
        layout,
        backdrop,
    })
}

fn race(
    original: &Original,
    reading: &Interpretation,
    to_picture: Homography,
    game: Option<&'static Game>,
) -> Result<Traced> {
    let sample = |at| original.swatch(to_picture, at);
    let paint = Paint::of(&reading.track, &sample);
    let (measured, is_entry_painted) =
        paint.as_ref().map_or((reading.track.clone(), false), |it| it.applied(&reading.track));
    let snapped = snapping::snapped(&measured, reading.scatter, original.is_photo());
    let lie = |track: &Track| {
        let to_plane = pose(track, &measured).unwrap_or_default();
        let tilts = (0..track.seats)
            .map(|seat| (seat, tilt(&|at| to_picture * (to_plane * track.turn(seat) * at)).abs()));
        tilts.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default()
    };
    let in_corners = snapping::in_the_corners(&snapped).filter(|it| lie(it).1 < lie(&snapped).1);
    let mut track = in_corners.unwrap_or(snapped);
    track.shortcuts = inner_corner(&track).filter(|_| track.centre).into_iter().collect();
    let likeliest = if track.centre || track.home.len() == 4 { &WAHOO } else { &SWEDISH };
    let sound = SoundTrack::new(track.clone()).map_err(|error| {
        let why = message!(
            "the holes that were found make no track that can be played: ",
            error.message()
        );
        choice::unreadable(why, choice::DRAW_IT)
    })?;
    let mut layout = Layout::own(game.unwrap_or(likeliest), &sound).ok_or_else(|| {
        Error::new("the picture shows a track, and not a star")
            .with_hint(message!("leave out ", Key::Game))
    })?;
    let to_plane = pose(&track, &measured).unwrap_or_default();
    let (bottom, _) = lie(&track);
    let to_plane = to_plane * track.turn(bottom);
    let (mut colours, misnamed) = paint.map(|paint| paint.names()).unwrap_or_default();
    if !colours.is_empty() {
        colours.rotate_left(bottom);
        layout = layout.in_colours(&SeatColours::new(colours))?;
    }
    let board = layout.board();
    let on_board =
        |places: &[Point]| places.iter().map(|&at| to_plane.inverse() * at).collect::<Vec<_>>();
    let unplaced = on_board(&reading.unplaced);
    let mut notes = findings(&track, &board, reading, &on_board(&reading.hidden), is_entry_painted);
    if !misnamed.is_empty() {
        let names: Vec<&str> = misnamed.iter().map(|colour| colour.name()).collect();
        notes.push(format!(
            "Guessed: a seat whose paint is none of our six colours is called {}; under [colors], it can have its own.",
            spoken_list(&names, "or")
        ).into());
    }
    if game.is_none() {
        let why = match track.centre {
            true => "a centre hole",
            false if likeliest == &WAHOO => "four marbles a seat",
            false => "no centre hole, and not four marbles a seat",
        };
        notes.push(message!(
            format!("Guessed: the game is {}, since the board has {why}; ", likeliest.name),
            Key::Game,
            " chooses another."
        ));
    }
    let left_over = (!unplaced.is_empty()).then(|| {
        let message = format!("the track has no place for {}, seen beside {}", counted(unplaced.len(), "hole"), named(&board, &unplaced));
        Error::new(message).with_hint("the picture crosses each; if it is more than a knot or a spare hole, add it in the designer").at_places(unplaced.clone())
    });
    let is_in_doubt = |at| !original.are_bare(to_picture, &reading.places(), &[at])[0];
    let of_centre = if reading.is_centre_covered {
        Some("what lies at the centre is unlike the holes, and a hole was put there")
    } else if !track.centre && is_in_doubt(Point::ZERO) {
        Some("the centre is not bare, but no hole could be seen there, and none was put there")
    } else {
        None
    };
    let of_centre = of_centre.map(|doubt| {
        Error::new(doubt)
            .with_hint("look at the real board, and set `centre` in the track to match")
    });
    let spare = track.safe.len().saturating_sub(track.home.len());
    let of_safe_row = (original.is_photo() && spare > 0).then(|| {
        let last = named(&board, &track.safe[track.safe.len() - spare..]);
        Error::new(format!("the safe row has more holes than the home, and ends with {last}"))
            .with_hint(
                "some games have that; but look for an ornament there, or a hidden hole at home",
            )
    });
    let places: Vec<Point> =
        board.holes.iter().map(|hole| hole.at).chain(unplaced.iter().copied()).collect();
    let backdrop = original.backdrop(&|at| to_picture * (to_plane * at), &places);
    let picture = picture::draw(&board, &unplaced, backdrop.as_ref());
    let doubts: Vec<Error> = of_centre.into_iter().chain(of_safe_row).collect();
    let as_a_note = |doubt: &Error| message!("Unsure: ", doubt.message(), ".");
    Ok(Traced {
        board_file: String::new(),
        findings: notes.iter().cloned().chain(doubts.iter().map(as_a_note)).collect(),
        notes,
        is_game_unknown: game.is_none() && likeliest == &WAHOO && !track.centre,
        warnings: left_over.into_iter().chain(doubts).collect(),
        unplaced,
        picture,
        layout,
        backdrop,
    })
}

/// From the snapped track to the plane that it was measured in.
fn pose(snapped: &Track, measured: &Track) -> Option<Affine> {
    let pairs = snapped.whole_way().into_iter().zip(measured.whole_way());
    fitting::affine(&pairs.collect::<Vec<_>>())
}

/// The one hole of the way that is plainly nearest the centre.
fn inner_corner(track: &Track) -> Option<Point> {
    let mut way = track.way.clone();
    way.sort_by(|a, b| a.to_vec2().hypot().total_cmp(&b.to_vec2().hypot()));
    (way[1].to_vec2().hypot() - way[0].to_vec2().hypot() > 0.1).then_some(way[0])
}

fn findings(
    track: &Track,
    board: &Board,
    reading: &Interpretation,
    hidden: &[Point],
    is_entry_painted: bool,
) -> Vec<Message> {
    let Track { seats, way, safe, home, centre, .. } = track;
    let centre = if *centre { " There is a centre hole." } else { "" };
    let mut notes = vec![
        format!(
            "Found {seats} seats and {} holes: a way of {}, and for each seat a safe row of {} and a home of {}.{centre}",
            board.holes.len(),
            seats * way.len(),
            safe.len(),
            home.len()
        ),
        format!(
            "The seats differ from one another by {}% of the pitch, and have been made alike.",
            decimal(100.0 * reading.scatter, 1)
        ),
    ];
    if !hidden.is_empty() {
        notes.push(format!(
            "Guessed: {} could not be seen, and followed from the others: {}.",
            counted(hidden.len(), "hole"),
            named(board, hidden)
        ));
    }
    let why = if is_entry_painted {
        "is painted like its safe row"
    } else if reading.is_entry_marked {
        "is marked unlike its neighbours"
    } else {
        "comes just past the safe row"
    };
    let way = if track.is_clockwise() { "clockwise" } else { "counter-clockwise" };
    notes.push(format!(
        "Guessed: the entry is hole 1, which {why}, and play runs {way} from there."
    ));
    if let Some(shortcut) = board.holes.iter().find(|hole| hole.is_shortcut) {
        notes.push(format!(
            "Guessed: the shortcuts are the inner corners, such as hole {}.",
            shortcut.name
        ));
    }
    if !reading.are_homes_alike {
        notes.push("Guessed: the homes are not alike for every seat, so the one nearest the centre was chosen for all.".into());
    }
    notes.into_iter().map(Message::from).collect()
}

/// The holes nearest to these places.
fn named(board: &Board, places: &[Point]) -> String {
    let nearest = |at: &Point| {
        board.holes.iter().min_by(|a, b| a.at.distance(*at).total_cmp(&b.at.distance(*at)))
    };
    let mut names: Vec<String> =
        places.iter().take(MOST_NAMED).filter_map(nearest).map(|hole| hole.name.clone()).collect();
    names
        .extend((places.len() > MOST_NAMED).then(|| format!("{} more", places.len() - MOST_NAMED)));
    spoken_list(&names, "and")
}
