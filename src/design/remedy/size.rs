//! What to try when a board is too large for a machine, or too small for what goes on it.

use super::Test;
use crate::design::settings::Value;
use crate::design::{Design, Key, Piece, Trial};
use crate::geometry::{EPSILON, INCH, Length};
use crate::message::Change;

/// Beads will do on a miniature, down to this size.
const SMALLEST_BEAD_MM: f64 = 6.0;
/// How many larger sizes are tried, each by an inch or by 20 mm.
const LARGER_SIZES: usize = 30;

impl Trial {
    /// The largest board, with pieces to suit, that `fits` accepts.
    pub fn smaller(&self, fits: Test) -> Option<Self> {
        let design = self.design()?;
        let found = self.largest_up_to(design.blank.width(), fits)?.suiting_the_back(&design);
        found.filter(|trial| trial.gives(fits))
    }

    /// The nearest larger board of a round size that `has_room` accepts, and that the bed takes.
    pub fn larger(&self, has_room: Test) -> Option<Self> {
        let before = self.design()?;
        let test = |design: &Design| {
            design.keeps_to_bed(&before)
                && has_room(design)
                && design.can_be_made()
                && design.back_can_be_made()
        };
        let sizes = larger(&before, before.units.pick(INCH, 20.0)).take(LARGER_SIZES);
        self.first(sizes, |trial| trial.gives(&test))
    }

    /// The largest board of a round size that `fits` accepts, and whose front can be made.
    pub(super) fn largest_up_to(&self, width: f64, fits: Test) -> Option<Self> {
        let design = self.design()?;
        let units = design.units;
        let length = |key: Key, mm| key.to(Length { mm, units });
        let (size_step, piece_step) = units.pick((INCH / 4.0, INCH / 16.0), (5.0, 1.0));
        let passes = |design: &Design| fits(design) && design.can_be_made();
        for steps in (1..=(width / size_step) as u32).rev() {
            let size = f64::from(steps) * size_step;
            let blank = design.blank.scaled(size / design.blank.width());
            let pitch = blank.pitch_for(&design.board);
            if !fits(&Design { blank, pitch, ..design.clone() }) {
                continue;
            }
            let share = if design.piece == Piece::Marble { 0.7 } else { 0.9 };
            let piece = (share * pitch * design.board.closest / piece_step).floor() * piece_step;
            if design.piece == Piece::Marble && piece < SMALLEST_BEAD_MM.min(design.piece_width) {
                break;
            }
            let mut changes = vec![resized(&design, Length { mm: size, units }, size_step)];
            changes.extend((piece < design.piece_width).then(|| length(Key::Piece, piece)));
            let hole = (0.8 * piece.min(design.piece_width) / piece_step).floor() * piece_step;
            let frame = Key::Frame.to("none");
            let shank_step = units.pick(INCH / 64.0, 0.5);
            let shank = (0.4 * pitch * design.board.closest / shank_step).floor() * shank_step;
            let pitch_step = units.pick(INCH / 64.0, 0.1);
            let round_pitch = (pitch / pitch_step + EPSILON).floor() * pitch_step;
            let extras = [
                vec![],
                if design.piece == Piece::Marble {
                    vec![]
                } else {
                    vec![length(Key::Shank, shank)]
                },
                vec![length(Key::Frame, units.pick(INCH / 4.0, 6.0))],
                vec![frame.clone()],
                vec![length(Key::Pitch, round_pitch), length(Key::Hole, hole), frame],
            ];
            let tries = extras.map(|extra| [changes.clone(), extra].concat());
            if let Some(found) = self.first(tries, |trial| trial.gives(&passes)) {
                return Some(found);
            }
        }
        None
    }
}

/// Each size above the present one that is a whole number of steps.
pub(super) fn larger(design: &Design, step: f64) -> impl Iterator<Item = [Change; 1]> {
    let next = (design.blank.width() / step + EPSILON) as u32 + 1;
    (next..).map(move |steps| {
        [resized(design, Length { mm: f64::from(steps) * step, units: design.units }, step)]
    })
}

/// A rectangle keeps its proportions.
pub(super) fn resized(design: &Design, narrowest: Length, step: f64) -> Change {
    Key::Size.to(design.size().resized(narrowest, step).spelled())
}
