//! Measuring a photo or a scan of a printed sheet or a drilled board.
//!
//! ```text
//! pixels -> circle candidates -> locate -> camera -> rectified picture -> rims -> MeasuredBoard
//! ```
//!
//! A place in a picture is in pixels from its top left corner, so the first pixel's middle is at
//! (0.5, 0.5). A place on the board is in pitches from its centre, with y up.

mod appearance;
mod camera;
mod candidates;
mod decode;
mod locate;
mod photo;
#[cfg(test)]
mod photo_tests;
mod raster;
mod refusals;
mod rim;
mod scan;
mod sighting;
mod slip;

pub use photo::read as open;
pub use scan::find_stamp;

use kurbo::{Affine, Point};

use self::camera::{Camera, Sight};
use self::photo::Photo;
use self::rim::Rim;
use self::scan::Symbol;
use self::sighting::{Seen, Sighting};
use super::expected::{Expected, layouts_to_try};
use super::measured::{MeasuredBoard, Measurement, Scale, View, turned};
use super::read::MeasuredCircle;
use super::report::Source;
use crate::Result;
use crate::board::{Board, HoleId};
use crate::design::Blank;
use crate::games::Layout;
use crate::geometry::fitting::{self, median};
use crate::message::Message;

/// Circles wider than this share of the spacing are a paper board's, and not holes for marbles.
const WIDEST_HOLE: f64 = 0.59;
/// In pitches: with no perspective allowed for, a scan's usual hole is no further out than this
/// beyond its own error.
const FLAT: f64 = 0.003;

/// `stamp` is the one that the picture shows, if any. The candidates say only what to look for.
pub fn measure(
    photo: &Photo,
    stamp: Option<&Symbol>,
    candidates: &[Expected],
    keeps_backdrop: bool,
) -> Result<Measurement> {
    let layouts = layouts_to_try(candidates);
    let page = stamp.map(|stamp| scan::measure(photo, stamp, &layouts[0][0], keeps_backdrop));
    let board = match page.transpose()?.flatten() {
        Some(page) => (page, None),
        None => whole_board(photo, &layouts, candidates)?,
    };
    let (board, note) = board;
    Ok(Measurement { boards: vec![board], notes: Vec::from_iter(note), ..Measurement::default() })
}

fn whole_board(
    photo: &Photo,
    layouts: &[Vec<Layout>],
    candidates: &[Expected],
) -> Result<(MeasuredBoard, Option<Message>)> {
    let clear = |layouts: &Vec<Layout>| {
        let sighting = Sighting::of(photo, layouts)?;
        refusals::of_the_picture(&sighting, photo.size(), layouts).map(|()| sighting)
    };
    let sighting = clear(&layouts[0])
        .or_else(|error| layouts[1..].iter().find_map(|it| clear(it).ok()).ok_or(error))?;
    let (layout, radius) = (&sighting.layout, sighting.typical.circle.radius);
    let in_pitches = MeasuredBoard::new(
        Source::Photo,
        layout.clone(),
        Affine::IDENTITY,
        Scale::Unknown,
        2.0 * radius,
    );
    let expected = Expected::closest(candidates.to_vec(), Some(&in_pitches));
    let design =
        expected.printed_design(layout, 2.0 * radius > WIDEST_HOLE * sighting.board.closest)?;

    let sights: Vec<Sight> = sighting.holes().map(|(id, rim)| sighting.sight(id, rim)).collect();
    let camera =
        sighting.camera.refitted(&sights).ok_or_else(|| refusals::no_board(&layouts[0]))?;
    let scanned = scanned(photo, &sights, &camera);
    let (camera, slip) = slip::find(&sighting, camera, &sights, &design)
        .map_or((camera, None), |(camera, slip)| (camera, Some(slip)));
    let is_on_a_join = |id: HoleId| slip.as_ref().is_some_and(|slip| slip.is_on_a_join[id]);
    refusals::of_the_holes(&sighting, is_on_a_join)?;

    let by_size = (scanned.is_none() && expected.pitch.is_none())
        .then(|| by_size(photo, &camera, &sighting.board, &expected))
        .flatten();
    let (source, pose, scale) = match (scanned, expected.pitch.or(by_size.as_ref().map(|it| it.0)))
    {
        (Some(pose), _) => (Source::Scan, pose, Scale::Measured(0.0)),
        (None, Some(pitch)) => (Source::Photo, Affine::scale(pitch), Scale::Assumed),
        (None, None) => (Source::Photo, Affine::scale(design.pitch), Scale::Unknown),
    };
    let pitch = pose.determinant().abs().sqrt();
    let mut measured =
        MeasuredBoard::new(source, layout.clone(), pose, scale, 2.0 * radius * pitch);
    let circle = |place: Point, rim: &Rim| {
        let sight =
            Sight { place, pixel: sighting.camera.pixel(rim.circle.center), is_loose: false };
        let round = MeasuredCircle::round(
            pose * (place + camera.error(&sight)),
            2.0 * rim.circle.radius * pitch,
        );
        MeasuredCircle { uncertainty: rim.uncertainty * pitch, ..round }
    };
    for (id, seen) in sighting.places.iter().enumerate() {
        match seen {
            Seen::Hole(rim) => measured.holes[id] = Some(circle(sighting.board.holes[id].at, rim)),
            Seen::Bare if !is_on_a_join(id) => {}
            Seen::Bare | Seen::Odd | Seen::Unclear => measured.obscured.push(id),
        }
    }
    measured.extras = sighting.extras.iter().map(|rim| circle(rim.circle.center, rim)).collect();
    let backdrop = Some((sighting.rectified.picture, sighting.rectified.area));
    measured.view = Some(View {
        pixel: Box::new(move |place| camera.pixel(place)),
        backdrop,
        slip,
        print: None,
    });
    Ok((measured, by_size.map(|(_, note)| note)))
}

/// From the board to millimetres, if the picture is a scan: flat, and of a stated resolution.
fn scanned(photo: &Photo, sights: &[Sight], camera: &Camera) -> Option<Affine> {
    let [across, down] = photo.pixels_per_mm?;
    let in_mm =
        |sight: &Sight| (sight.place, Point::new(sight.pixel.x / across, -sight.pixel.y / down));
    let pairs: Vec<_> = sights.iter().map(in_mm).collect();
    let pose = fitting::affine(&pairs)?;
    let error = median(pairs.iter().map(|&(place, at)| place.distance(pose.inverse() * at)))?;
    let own_error = median(sights.iter().map(|sight| camera.error(sight).hypot()))?;
    (error < own_error + FLAT).then_some(pose)
}

/// The pitch that the user's size gives, and a note of how. That takes one of our own blanks: the
/// one whose shape the user gives, or else the one whose edge the photo shows.
fn by_size(
    photo: &Photo,
    camera: &Camera,
    board: &Board,
    expected: &Expected,
) -> Option<(f64, Message)> {
    /// The share of an edge that must be seen.
    const LEAST_SEEN: f64 = 0.8;
    let blanks = expected.blanks_of_given_size(board);
    let seen = |&(blank, pitch): &(Blank, f64)| {
        let edges = (0..board.seats.len())
            .map(|turn| turned(board, turn) * Affine::scale(1.0 / pitch) * blank.outline());
        (
            edges
                .map(|edge| appearance::share_of_edge(&photo.pixels, camera, &edge))
                .fold(0.0, f64::max),
            (blank, pitch),
        )
    };
    let (blank, pitch) = match blanks[..] {
        [only] => only,
        _ => {
            blanks
                .iter()
                .map(seen)
                .filter(|it| it.0 >= LEAST_SEEN)
                .max_by(|a, b| a.0.total_cmp(&b.0))?
                .1
        }
    };
    let units = expected.given.size?.width.units;
    let (ours, shown) = (blank.described(|mm| units.plain(mm)), units.both(pitch));
    let why = if blanks.len() > 1 {
        "The edge in the photo is that of"
    } else {
        "The size and shape are those of"
    };
    Some((pitch, format!("{why} our {ours} board, so the pitch is taken as {shown}.").into()))
}
