//! The track editor's requests: tracing a picture, and judging a track as it is drawn.

use kurbo::Point;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Query, Reply, wording};
use crate::design::{Key, OwnTrack, Settings};
use crate::formats::svg::Backdrop;
use crate::games::{GAMES, Layout, SoundTrack, Track, WAHOO};
use crate::geometry::Length;
use crate::trace::{Sketch, trace_or_sketch};
use crate::{Error, Result, TraceOptions};

/// A track that may be half drawn.
#[derive(Deserialize, Serialize)]
struct TrackDraft {
    seats: usize,
    way: Vec<(f64, f64)>,
    safe: Vec<(f64, f64)>,
    home: Vec<(f64, f64)>,
    centre: bool,
    shortcuts: Vec<(f64, f64)>,
}

impl TrackDraft {
    fn of(track: &Track) -> Self {
        let pairs = |holes: &[Point]| holes.iter().map(|&at| at.into()).collect();
        let Track { seats, centre, .. } = *track;
        let [way, safe, home, shortcuts] =
            [&track.way, &track.safe, &track.home, &track.shortcuts].map(|it| pairs(it));
        Self { seats, way, safe, home, centre, shortcuts }
    }

    fn track(&self) -> Result<Track> {
        let Self { seats, centre, .. } = *self;
        if !(2..=6).contains(&seats) {
            return Err(
                Error::new(format!("a track cannot have {seats} seats")).with_hint("choose 2 to 6")
            );
        }
        let points = |holes: &[(f64, f64)]| holes.iter().map(|&at| at.into()).collect();
        let [way, safe, home, shortcuts] =
            [&self.way, &self.safe, &self.home, &self.shortcuts].map(|it| points(it));
        Ok(Track { seats, way, safe, home, centre, shortcuts, colours: None })
    }
}

fn on_its_holes(error: &Error) -> Value {
    let mut problem = wording::problem(error);
    problem["places"] = error.places().iter().map(|at| json!([at.x, at.y])).collect();
    problem
}

/// The design's own track, and the built-in ones to start from.
pub(super) fn starts(query: &Query, _: &[u8]) -> Result<Reply> {
    let own =
        query.order().and_then(|(recipe, _)| recipe.design()).ok().and_then(|it| it.layout.track());
    let start = |layout: Layout| {
        layout.named()?.label?;
        Some(
            json!({ "label": layout.described_in_full(), "game": layout.game().key, "track": TrackDraft::of(&layout.track()?) }),
        )
    };
    let built_in: Vec<Value> = GAMES.into_iter().flat_map(Layout::of).filter_map(start).collect();
    Ok(Reply::json(&json!({ "own": own.as_ref().map(TrackDraft::of), "builtIn": built_in })))
}

/// Where the holes are clear and their roles are not, the track is empty and they are all loose.
pub(super) fn trace(query: &Query, body: &[u8]) -> Result<Reply> {
    let name = query.get("name").unwrap_or_default();
    let photo = |it: Backdrop| json!({ "address": it.address, "area": [it.area.x0, it.area.y0, it.area.x1, it.area.y1] });
    Ok(Reply::json(&match trace_or_sketch(name, body, &TraceOptions::default())? {
        Ok(traced) => json!({
            "game": traced.layout.game().key,
            "layout": traced.layout.named().map(|named| named.word),
            "track": traced.layout.track().as_ref().map(TrackDraft::of),
            "photo": traced.backdrop.map(photo),
            "notes": traced.notes.iter().map(|note| note.spelled(wording::spelling)).collect::<Vec<_>>(),
            "unplaced": traced.unplaced.as_ref().map(on_its_holes),
        }),
        Err(Sketch { error, seats, holes, backdrop }) => json!({
            "game": WAHOO.key,
            "track": TrackDraft::of(&Track { seats, ..Track::default() }),
            "photo": backdrop.map(photo),
            "notes": [
                format!("The holes are ringed, but {}.", error.message().spelled(wording::spelling)),
                "Touch one player’s holes in order, with the Way, Safe row and Home tools. Start at the entry.",
            ],
            "unplaced": on_its_holes(&error.at_places(holes)),
        }),
    }))
}

/// Names a draft's holes, and says what is wrong with it. A sound one also comes back as its
/// setting, with the two holes to measure between, and the pitch that the `measured` length gives.
pub(super) fn judge(query: &Query, body: &[u8]) -> Result<Reply> {
    let draft: TrackDraft = serde_json::from_slice(body)
        .map_err(|error| Error::new(format!("the request is malformed: {error}")))?;
    let track = draft.track()?;
    let mut given = Settings::default();
    given.set(Key::Game, query.get("game").unwrap_or_default())?;
    // It goes through its setting's own text, so that it meets every limit that a board file does.
    let spelled = OwnTrack(SoundTrack::trusted(track.clone())).text();
    let is_drawn = [&track.way, &track.safe, &track.home].iter().all(|holes| !holes.is_empty());
    let judged = if is_drawn {
        given.set(Key::Track, &spelled)
    } else {
        SoundTrack::new(track.clone()).map(drop)
    };
    let layout = given.track.zip(given.game).and_then(|(own, game)| Layout::own(game, &own.0));
    let mut answer = json!({
        "holes": track.holes().iter().map(|hole| json!({ "name": hole.name, "owner": hole.owner })).collect::<Vec<_>>(),
        "error": judged.as_ref().err().map(on_its_holes),
        "warnings": layout.iter().flat_map(Layout::warnings).map(|it| on_its_holes(&it)).collect::<Vec<_>>(),
    });
    if let Some(board) = layout.map(|layout| layout.board()) {
        let [from, to] = board.spans[0].map(|end| &board.holes[end]);
        let measured =
            query.get("measured").filter(|text| !text.trim().is_empty()).map(Length::positive);
        let pitch = |span: Length| Length {
            mm: span.units.rounded_fine(1e2 * span.mm / from.at.distance(to.at)) / 1e2,
            ..span
        };
        answer["setting"] = spelled.into();
        answer["span"] = json!([from.name, to.name]);
        answer["turnIn"] = track.turn_in().into();
        match measured.transpose() {
            Ok(span) => answer["pitch"] = json!(span.map(|span| pitch(span).to_string())),
            Err(error) => answer["measuredError"] = wording::problem(&error),
        }
    }
    Ok(Reply::json(&answer))
}
