//! What a picture can say of a board's true size.

use kurbo::{Affine, Point};

use super::camera::Sight;
use super::photo::Photo;
use crate::board::Board;
use crate::check::Problem;
use crate::fault::Fault;
use crate::geometry::fitting::{self, median};
use crate::geometry::{Units, decimal};

/// In pitches: with no perspective allowed for, a scan's usual hole is no further out than this
/// beyond its own error.
const FLAT: f64 = 0.003;

/// From the board to millimetres, if the picture is a scan: flat, and of a stated resolution.
/// `usual_error` is in pitches.
pub(super) fn scanned(photo: &Photo, sights: &[Sight], usual_error: f64) -> Option<Affine> {
    let [across, down] = photo.pixels_per_mm?;
    let in_mm =
        |sight: &Sight| (sight.place, Point::new(sight.pixel.x / across, -sight.pixel.y / down));
    let pairs: Vec<_> = sights.iter().map(in_mm).collect();
    let pose = fitting::affine(&pairs)?;
    let error = median(pairs.iter().map(|&(place, at)| place.distance(pose.inverse() * at)))?;
    (error < usual_error + FLAT).then_some(pose)
}

/// A scan's stretch, and its size against the pitch that was meant. `tolerance` is in pitches.
pub(super) fn fault(
    pose: Affine,
    meant: Option<f64>,
    board: &Board,
    tolerance: f64,
) -> Option<Problem> {
    let ((most, least), pitch) = (fitting::stretches(pose), pose.determinant().abs().sqrt());
    let percent = |length: f64, of: f64| decimal(100.0 * length / of, 1);
    let meant = meant.unwrap_or(pitch);
    let [stretch, size] =
        [(most - least) / 2.0, (pitch - meant).abs()].map(|mm| mm * board.reach());
    if stretch > tolerance * pitch {
        let message = format!(
            "the board is stretched: it is {}% as long one way as the other",
            percent(most, least)
        );
        return Some(Problem::new(Fault::Stretched, message).by(stretch));
    }
    let message = format!("the board is at {}% of its size", percent(pitch, meant));
    (size > tolerance * pitch).then(|| Problem::new(Fault::WrongScale, message).by(size))
}

/// The two distances, across and down, that prove what a photo cannot.
pub(super) fn by_hand(board: &Board, pitch: Option<f64>) -> String {
    let span = |[from, to]: [usize; 2]| {
        let (from, to) = (&board.holes[from], &board.holes[to]);
        let pitches = from.at.distance(to.at);
        let length = match pitch {
            Some(pitch) => {
                let (units, mm) = (Units::of_size(pitch), pitches * pitch);
                format!("{} ({})", units.tape(mm), units.other().tape(mm))
            }
            None => format!("{} pitches", decimal(pitches, 2)),
        };
        format!("hole {} to hole {} must be {length}", from.name, to.name)
    };
    format!(
        "A photo cannot prove scale or stretch, so measure by hand, from centre to centre: {}, and {}.",
        span(board.spans[0]),
        span(board.spans[1])
    )
}
