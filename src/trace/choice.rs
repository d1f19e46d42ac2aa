//! Chooses among the readings of a picture, and holds the best against the picture itself.

use super::orbits;
use super::reading::Interpretation;
use super::sources::{Original, Straightened};
use super::symmetry::{self, Symmetry};
use crate::board::Colour;
use crate::games::SoundTrack;
use crate::geometry::Homography;
use crate::measure::see::Spot;
use crate::message::{Message, message};
use crate::{Error, Result};

/// Shares of a board's holes. With more hidden, or more left over, it is not the board in the picture.
const MOST_HIDDEN: f64 = 0.2;
const MOST_UNPLACED: f64 = 0.12;
/// With under this share hidden or left over, a reading is beyond doubt.
const SURE: f64 = 0.04;
/// Two seats are also half of four or six, and the other seats' holes are then left over.
const MOST_UNPLACED_OF_TWO: usize = 3;
/// Pieces may wait on every entry. What covers more holes at every seat is print, and hides none.
const MOST_ALWAYS_COVERED: usize = 1;
/// For each seat. With more bends, uneven steps and spare holes, no maker meant that track.
const MOST_COST: f64 = 6.0;

pub const DRAW_IT: &str = "open the picture in the designer, and finish the track there";
const TAKE_ANOTHER: &str = "photograph the whole board from above, with the pieces off, in even \
                            light and at full size; or draw the track in the designer";

/// A reading, and the map from its plane to the picture.
type Placed = (Interpretation, Homography);

impl Interpretation {
    fn is_good(&self) -> bool {
        self.hidden.len() as f64 <= MOST_HIDDEN * self.seen as f64
            && self.unplaced.len() as f64 <= MOST_UNPLACED * self.seen as f64
            && self.always_covered <= MOST_ALWAYS_COVERED
            && (!self.has_homes() || SoundTrack::new(self.track.clone()).is_ok())
            && self.cost <= MOST_COST * self.track.seats as f64
            && (self.track.seats > 2 || self.unplaced.len() <= MOST_UNPLACED_OF_TWO)
    }

    fn is_sure(&self) -> bool {
        ((self.hidden.len() + self.unplaced.len()) as f64) < SURE * self.seen as f64
    }

    fn is_all_seen(&self) -> bool {
        self.is_sure() && self.hidden.is_empty() && self.has_homes()
    }

    fn has_homes(&self) -> bool {
        self.track.home.len() > 1
    }
}

/// Lettering and arrows look like pieces, and repeat at every seat as holes do. So a whole board
/// whose every hole is seen goes before one that needs holes under such things.
fn read(original: &Original, view: &Straightened) -> Option<Placed> {
    let Straightened { seats, ref spots, to_picture } = *view;
    let sample = |at| original.swatch(to_picture, at);
    let centre = orbits::centre(spots);
    let is_kept = |&id: &usize| spots[id].tone.is_some() || Some(id) == centre;
    let in_sight: Vec<Spot> = (0..spots.len()).filter(is_kept).map(|id| spots[id]).collect();
    let whole = (in_sight.len() < spots.len())
        .then(|| Interpretation::of(&in_sight, seats, &sample))
        .flatten()
        .filter(|it| it.is_all_seen() && it.track.home.len() == it.track.safe.len());
    Some((whole.or_else(|| Interpretation::of(spots, seats, &sample))?, to_picture))
}

/// Why there is no board, and what the owner could finish one from.
pub struct Refusal {
    pub error: Error,
    /// The view that shows most holes.
    pub view: Option<Straightened>,
}

/// Of all the sizes of hole and numbers of seats, the reading that explains most.
pub fn best_reading(original: &Original) -> std::result::Result<Placed, Refusal> {
    let mut best = None::<Placed>;
    let mut views = Vec::new();
    let mut tried = Vec::new();
    let mut found = None;
    for points in original.holes_by_size() {
        let symmetries = symmetry::find(&points);
        let likely = symmetries.iter().filter(|it| it.is_worth_reading());
        for view in likely.flat_map(|it| original.views(it, &points)) {
            let is_better =
                |new: &Placed| best.as_ref().is_none_or(|best| new.0.merit() > best.0.merit());
            best = read(original, &view).filter(is_better).or(best);
            views.push(view);
            if best.as_ref().is_some_and(|best| best.0.is_sure()) {
                break;
            }
        }
        tried.extend(symmetries.into_iter().map(|symmetry| (symmetry, points.clone())));
        found = best.take_if(|best| best.0.is_good() && best.0.has_homes());
        if found.is_some() {
            break;
        }
    }
    if found.as_ref().is_none_or(|found| !found.0.is_sure()) {
        // With no rims to vouch for the holes, only a reading that leaves no doubt will do.
        let likely = tried.iter().filter(|(it, _)| it.is_worth_reading());
        let cells: Vec<_> =
            likely.filter_map(|(it, points)| original.view_of_cells(it, points)).collect();
        let sure = cells.iter().filter_map(|it| read(original, it)).filter(|it| it.0.is_all_seen());
        found = sure.chain(found).max_by(|a, b| a.0.merit().total_cmp(&b.0.merit()));
        views.extend(cells.into_iter().take(usize::from(views.is_empty())));
    }
    let symmetries: Vec<&Symmetry> = tried.iter().map(|(symmetry, _)| symmetry).collect();
    let outcome = match found {
        Some(found) => held_against(original, found),
        None => Err(why_not(original, best.map(|(reading, _)| reading), &symmetries)),
    };
    let clear =
        |view: &Straightened| view.seats * view.spots.iter().filter(|it| it.is_clear).count();
    outcome.map_err(|error| Refusal { error, view: views.into_iter().max_by_key(clear) })
}

/// Symmetry spreads one mistake to every seat, so each hole must be seen, or be under something.
fn held_against(original: &Original, (reading, to_picture): Placed) -> Result<Placed> {
    if reading.hidden.iter().any(|&at| !original.shows(to_picture * at)) {
        let hint = "step back, so that the whole board shows";
        return Err(unreadable("the track runs off the picture", hint));
    }
    if original.is_photo() && reading.has_a_short_home() {
        let why = "the homes show fewer holes than the safe rows, and may have more";
        let hint = "take any pieces out of the homes; or finish the track in the designer";
        return Err(unreadable(why, hint));
    }
    let is_invented = |orbit: &Vec<_>| {
        let bare = original.are_bare(to_picture, &reading.places(), orbit);
        2 * bare.into_iter().filter(|&is_bare| is_bare).count() >= orbit.len()
    };
    if original.is_photo() && reading.unseen_orbits().any(|orbit| is_invented(&orbit)) {
        let why = format!(
            "the nearest track, of {} seats, needs holes where the board is bare",
            reading.track.seats
        );
        return Err(unreadable(why, DRAW_IT));
    }
    Ok((reading, to_picture))
}

/// What was found, and what stopped it.
fn why_not(original: &Original, best: Option<Interpretation>, found: &[&Symmetry]) -> Error {
    let mut pairs = found.iter().flat_map(|a| found.iter().map(move |b| (a, b)));
    let is_two_tracks = |(a, b): &(&&Symmetry, &&Symmetry)| {
        a.seats > b.seats && b.seats > 2 && a.share.min(b.share) > 0.3 && a.is_apart_from(b)
    };
    if let Some((more, fewer)) = pairs.find(is_two_tracks) {
        let why = format!("there are two tracks, for {} seats and for {}", more.seats, fewer.seats);
        return unreadable(
            why,
            "cover one of them; or open the picture in the designer, and draw it there",
        );
    }
    let seats = found.iter().filter(|it| it.share > 0.8).map(|it| it.seats).max();
    if let Some(seats) = seats.filter(|&seats| seats > Colour::ALL.len()) {
        let why = format!("the board has {seats} seats, and a track can have six at most");
        return unreadable(why, "in the designer, draw one like it for fewer");
    }
    // Once the seats are told, the picture is good enough, and another would fare no better.
    let hint = if original.is_photo() && seats.is_none() { TAKE_ANOTHER } else { DRAW_IT };
    match (best, seats) {
        (Some(best), _) if best.is_good() => {
            let why = format!(
                "there is a track for {} seats, but no holes were seen for the marbles to start from",
                best.track.seats
            );
            unreadable(
                why,
                "if the homes hold pieces, take them off; or draw the track in the designer",
            )
        }
        (Some(best), _) if best.always_covered > MOST_ALWAYS_COVERED => unreadable(
            "the nearest track runs over marks or pieces that show no hole at any seat",
            hint,
        ),
        (Some(best), _) if best.is_sure() => {
            unreadable("the holes are clear, but the way through them is not", hint)
        }
        (Some(Interpretation { seen, hidden, unplaced, .. }), _) => {
            let why = format!(
                "the nearest track has {seen} of the holes in the picture, but leaves {} over and needs {} that cannot be seen",
                unplaced.len(),
                hidden.len()
            );
            unreadable(why, hint)
        }
        (None, Some(seats)) => {
            let why = format!(
                "the holes look the same from {seats} seats, but do not make one track with a safe row and a home for each"
            );
            unreadable(why, hint)
        }
        (None, None) => {
            unreadable("no holes were found that look the same from two to six seats", hint)
        }
    }
}

pub fn unreadable(why: impl Into<Message>, hint: &str) -> Error {
    Error::new(message!("no board could be traced: ", why)).with_hint(hint.to_owned())
}
