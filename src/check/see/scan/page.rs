//! What a stamped page should show.

use std::sync::Arc;

use kurbo::Point;

use crate::board::{Board, HoleId};
use crate::check::CheckOptions;
use crate::design::BlankShape;
use crate::games::Layout;
use crate::input::quoted;
use crate::print::Stamp;
use crate::{Error, Recipe, Result};

/// Lengths are millimetres on the board.
pub(super) struct Page {
    pub stamp: Stamp,
    pub layout: Layout,
    pub board: Arc<Board>,
    /// As the user states it, or else as stamped.
    pub meant_pitch: f64,
}

impl Page {
    pub fn of(stamp: Stamp, options: &CheckOptions) -> Result<Self> {
        let subject = &stamp.subject;
        if !subject.whole_board {
            return Err(Error::new(format!(
                "this is a scan of the {} sheet, which holds no full-size board",
                quoted(subject.sheet)
            ))
            .with_hint("scan a page of the drill, paint or play sheet"));
        }
        let design = |board| options.applied_to(board)?.design();
        let named = options.board.as_ref().map(design).transpose()?;
        let flags = options.applied_to(&Recipe::built_in("star")?)?;
        let flags = flags.overrides();
        let stated = flags.layout.clone().or(flags.track.clone().map(|track| track.0));
        let stated = stated.or(named.as_ref().map(|design| design.layout.clone()));
        let layout = stated.or(subject.layout.clone()).ok_or_else(|| {
            Error::new("this sheet shows a track of your own, which its stamp does not give")
                .with_hint("name the board file that it was made from, with --board")
        })?;
        if let Some(stamped) = subject.layout.as_ref().filter(|&stamped| *stamped != layout) {
            return Err(Error::new(format!(
                "this sheet is stamped as {}, not {}",
                stamped.described(),
                layout.described()
            ))
            .with_hint("name the board that it was made from, or none"));
        }
        let board = layout.board();
        let shape = flags.shape.or(named.as_ref().map(|design| design.blank.shape));
        let blank = flags.size.map(|size| size.blank(shape.unwrap_or(BlankShape::Square)));
        let meant_pitch = (flags.pitch.map(|pitch| pitch.mm))
            .or(blank.map(|blank| blank.pitch_for(&board)))
            .or(named.map(|design| design.pitch))
            .unwrap_or(subject.pitch_mm);
        Ok(Self { stamp, layout, board, meant_pitch })
    }

    pub fn pitch(&self) -> f64 {
        self.stamp.subject.pitch_mm
    }

    pub fn radius(&self) -> f64 {
        self.stamp.subject.hole_mm / 2.0
    }

    pub fn place(&self, hole: HoleId) -> Point {
        (self.board.holes[hole].at.to_vec2() * self.pitch()).to_point()
    }

    /// The holes that reach into the part of the page that is kept, from the stamp outward.
    pub fn holes(&self) -> Vec<HoleId> {
        let near = self.stamp.kept.inflate(self.radius(), self.radius());
        let mut holes: Vec<HoleId> =
            (0..self.board.holes.len()).filter(|&hole| near.contains(self.place(hole))).collect();
        let away = |&hole: &HoleId| self.place(hole).distance(self.stamp.centre);
        holes.sort_by(|a, b| away(a).total_cmp(&away(b)));
        holes
    }

    /// A hole on a join may be cut short, or left to the next sheet.
    pub fn must_show(&self, hole: HoleId) -> bool {
        self.stamp.kept.inflate(-self.radius(), -self.radius()).contains(self.place(hole))
    }

    /// As in "page 2 of 4 of the drill sheet".
    pub fn described(&self) -> String {
        let Stamp { number, of, subject, .. } = &self.stamp;
        format!("page {number} of {of} of the {} sheet", subject.sheet)
    }
}
