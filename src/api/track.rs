//! The track editor's requests: tracing a picture, each edit, and what there is to draw.

use kurbo::Point;
use serde::Deserialize;
use serde_json::{Value, json};

use super::query::PHOTO;
use super::{Query, Reply, edit, request, wording};
use crate::board::{Hole, Role};
use crate::design::{Document, Key};
use crate::formats::svg::Backdrop;
use crate::games::{Layout, REACH, SoundTrack, Tool, Track, WAHOO};
use crate::geometry::{Length, Units};
use crate::input::counted;
use crate::print::Printer;
use crate::trace::{Sketch, UNKNOWN_GAME, trace_or_sketch};
use crate::{Error, Result, TraceOptions};

type Place = (f64, f64);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum TrackEdit {
    Touch {
        tool: Tool,
        at: Place,
        snap: Snap,
    },
    Move {
        from: Place,
        to: Place,
        snap: Snap,
    },
    Seats(usize),
    Centre(bool),
    /// On the real board, between the two holes that the scene names.
    Measured(String),
    /// Makes the track in the editor the design's, and its setting's text.
    Use,
}

/// What a hole is drawn to, as it is put down.
#[derive(Deserialize)]
pub(super) struct Snap {
    /// The holes that the photo shows, and that have no role yet.
    loose: Vec<Place>,
    line: bool,
}

impl Snap {
    fn place(&self, track: &Track, at: Point) -> Point {
        let loose =
            self.loose.iter().map(|&it| Point::from(it)).filter(|it| it.distance(at) < REACH);
        let nearest = loose.min_by(|a, b| a.distance(at).total_cmp(&b.distance(at)));
        nearest.unwrap_or_else(|| if self.line { track.snapped(at) } else { at })
    }
}

impl TrackEdit {
    /// Gives why it changed nothing, if a touch missed.
    pub fn apply(self, document: &mut Document) -> Result<Option<&'static str>> {
        let (game, track) = document.track();
        let edited = match self {
            Self::Touch { tool, at, snap } => {
                track.touched(tool, at.into(), &|it, at| snap.place(it, at))
            }
            Self::Move { from, to, snap } => {
                track.with_hole_moved(from.into(), to.into(), &|it, at| snap.place(it, at))
            }
            Self::Seats(seats @ 2..=6) => Ok(track.reseated(seats)),
            Self::Seats(seats) => {
                return Err(Error::new(format!("a track cannot have {seats} seats"))
                    .with_hint("choose 2 to 6"));
            }
            Self::Centre(centre) => Ok(track.with_centre(centre)),
            Self::Measured(typed) => {
                let span = Length::positive(&typed)?;
                let [from, to] =
                    span_of(&track).ok_or_else(|| Error::new("the track has to work first"))?;
                let mm = span.units.rounded_fine(1e2 * span.mm / from.at.distance(to.at)) / 1e2;
                document.draw_track(game, &track)?;
                document.remove(|key| [Key::Size, Key::Pages].contains(&key));
                document.set(&[(Key::Pitch, &Length { mm, ..span }.to_string())]);
                return Ok(None);
            }
            Self::Use => Ok(track),
        };
        match edited {
            Ok(track) => document.draw_track(game, &track).map(|()| None),
            Err(why) => Ok(Some(why)),
        }
    }
}

/// The two holes to measure between, if the track works.
fn span_of(track: &Track) -> Option<[Hole; 2]> {
    let board = Layout::own(&WAHOO, &SoundTrack::new(track.clone()).ok()?)?.board();
    let holes = track.holes();
    Some(board.spans[0].map(|end| holes[end].clone()))
}

fn pair(at: Point) -> [f64; 2] {
    [at.x, at.y]
}

/// The design takes the picture's board. Where the holes are clear and their roles are not, it takes
/// an empty track, and all the holes are loose.
pub(super) fn trace(query: &Query, body: &[u8]) -> Result<Reply> {
    let before = query.document()?;
    let mut document = before.clone();
    let name = query.get("file").unwrap_or_default();
    let (backdrop, loose, notes) = match trace_or_sketch(name, body, &TraceOptions::default())? {
        Ok(traced) => {
            document.start_from(&traced.layout);
            // A built-in track too is spelled out, since the photo goes with it.
            if let Some(track) = traced.layout.track() {
                document.draw_track(traced.layout.game(), &track)?;
            }
            let title = Some(UNKNOWN_GAME).filter(|_| traced.is_game_unknown);
            if before.get(Key::Title).is_none_or(|title| title == UNKNOWN_GAME) {
                document.put(Key::Title, title.unwrap_or_default());
            }
            let said = traced.findings.iter().map(|note| note.spelled(wording::spelling));
            (traced.backdrop, traced.unplaced, said.collect())
        }
        Err(Sketch { error, seats, holes, backdrop }) => {
            document.start_from(&Layout::default_for(&WAHOO));
            document.draw_track(&WAHOO, &Track { seats, ..Track::default() })?;
            let why = error.message().spelled(wording::spelling);
            (backdrop, holes, vec![format!("The holes are ringed, but {why}.")])
        }
    };
    let mut address = query.clone();
    address.put(PHOTO, "");
    let picture = |it: Backdrop| json!({ "address": it.address, "area": [it.area.x0, it.area.y0, it.area.x1, it.area.y1] });
    Ok(Reply::json(&json!({
        "edited": edit::answer(&mut address, &before, &document, &[Key::Layout]),
        "hasTrack": document.get(Key::Track).is_some(),
        "photo": { "picture": backdrop.map(picture), "loose": loose.into_iter().map(pair).collect::<Vec<_>>() },
        "notes": notes,
    })))
}

/// The body lists the photo's loose holes.
pub(super) fn scene(query: &Query, body: &[u8]) -> Result<Reply> {
    let document = query.document()?;
    let (game, track) = document.track();
    let holes = track.holes();
    let loose = request::<Vec<Place>>(body)?.into_iter().map(Point::from);
    let loose: Vec<Point> =
        loose.filter(|&at| holes.iter().all(|it| it.at.distance(at) > REACH)).collect();
    let sound = SoundTrack::new(track.clone());
    let mut warnings = sound.as_ref().map_or(Vec::new(), |_| track.warnings(game));
    if !loose.is_empty() {
        let message = format!(
            "the photo shows {}, ringed here, with no place in the track",
            counted(loose.len(), "hole")
        );
        warnings.push(Error::new(message).at_places(loose));
    }
    let span = span_of(&track);
    let hole = |hole: &Hole| {
        json!({
            "name": hole.name,
            "at": pair(hole.at),
            "owner": hole.owner,
            "isStarred": hole.is_shortcut || hole.role == Role::Centre,
            "isMeasured": span.iter().flatten().any(|end| end.name == hole.name),
        })
    };
    let share = track.way.iter().chain(&track.safe).chain(&track.home);
    let links = if track.way.is_empty() { Vec::new() } else { track.links() };
    let design =
        document.recipe().and_then(|recipe| recipe.design()).ok().filter(|it| it.game == game);
    let measure = span.as_ref().map(|[from, to]| {
        let lengths = design.as_ref().map(|design| {
            let of_page = Printer::new(&design.print).map_or(design.units, |printer| printer.units);
            let units: Units =
                if document.get(Key::Pitch).is_some() { design.units } else { of_page };
            [from.at.distance(to.at), 1.0].map(|pitches| units.tape(pitches * design.pitch))
        });
        json!({ "from": from.name, "to": to.name, "lengths": lengths })
    });
    Ok(Reply::json(&json!({
        "game": game.key,
        "isTheDesigns": game == document.game(),
        "seats": track.seats,
        "centre": track.centre,
        "holes": holes.iter().map(hole).collect::<Vec<_>>(),
        "lines": links.iter().map(|link| link.ends.map(|end| pair(holes[end].at))).collect::<Vec<_>>(),
        "share": share.copied().map(pair).collect::<Vec<_>>(),
        "measure": measure,
        "error": sound.as_ref().err().map(on_its_holes),
        "warnings": warnings.iter().map(on_its_holes).collect::<Vec<_>>(),
    })))
}

fn on_its_holes(error: &Error) -> Value {
    let mut problem = wording::problem(error);
    problem["places"] = error.places().iter().map(|&at| json!(pair(at))).collect();
    problem
}
