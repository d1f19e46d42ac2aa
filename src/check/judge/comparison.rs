//! A measured board laid over the expected one: what every rule looks at.

use std::f64::consts::{FRAC_PI_2, FRAC_PI_4};

use kurbo::{Affine, Point, Vec2};

use super::edge::TracedEdge;
use super::scale::ScaleError;
use super::{Diagnostic, Skip, edge};
use crate::board::{Board, HoleId};
use crate::check::expected::Expected;
use crate::check::options::Tolerance;
use crate::design::{Design, Outline};
use crate::fault::Fault;
use crate::formats::Record;
use crate::geometry::{INCH, Units, decimal};
use crate::input::spoken_list;
use crate::machining::Stage;
use crate::measure::OwnFile;
use crate::measure::measured::{MeasuredBoard, Pages, Scale, turned};
use crate::measure::read::{Cutting, FileUnit, Marks, Stroke, ink_pieces};
use crate::message::Message;
use crate::plan::{Placement, SheetKind};
use crate::rgb::Rgb;

/// In pitches: how far out anything in a file may be, and a hole that was drilled by hand.
const TOLERANCE: f64 = 0.01;
const BY_HAND: f64 = 0.04;

/// Clockwise in the picture, from its right.
const WAYS: [&str; 8] =
    ["right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right"];

pub struct Comparison<'a> {
    pub measured: &'a MeasuredBoard,
    pub pages: &'a Pages,
    pub expected: &'a Expected,
    pub board: &'a Board,
    /// From the board to the file. A fault of scale is reported once, so where there is one this
    /// takes it in, and all else is judged at the scale that the file has.
    pub pose: Affine,
    pub pitch: f64,
    pub diameter: f64,
    /// How much narrower than their finished size the holes are drawn.
    pub kerf: f64,
    /// For all but where the holes lie. The user cannot loosen it.
    pub tolerance: f64,
    /// For where the holes lie.
    pub place_tolerance: f64,
    pub scale_error: ScaleError,
    /// Every stroked line and curve of one of our drawings, as short straight pieces.
    pub pieces: Vec<Stroke>,
    /// The blank's edge, on one of our sheets that draws it.
    pub traced_edge: Option<TracedEdge>,
}

impl<'a> Comparison<'a> {
    pub fn new(measured: &'a MeasuredBoard, pages: &'a Pages, expected: &'a Expected) -> Self {
        let pitch = measured.pitch();
        let true_pitch = expected.pitch.unwrap_or(pitch);
        let is_by_hand = measured.picture.is_some() && measured.print().is_none();
        let default = Tolerance::Pitches(if is_by_hand { BY_HAND } else { TOLERANCE });
        let place_tolerance = expected.tolerance.unwrap_or(default).mm(true_pitch);
        let scale_error = ScaleError::of(measured, true_pitch, place_tolerance);
        let mut comparison = Self {
            pose: if scale_error.is_too_great() { measured.pose } else { measured.rigid },
            board: &measured.board,
            diameter: measured.diameter,
            kerf: expected.kerf(measured.diameter),
            tolerance: TOLERANCE * pitch,
            pieces: Vec::new(),
            traced_edge: None,
            measured,
            pages,
            expected,
            pitch,
            place_tolerance,
            scale_error,
        };
        if let (Ok(marks), true) = (comparison.ink(), comparison.is_ours()) {
            comparison.pieces = ink_pieces(marks, 3.0 * measured.diameter);
            comparison.traced_edge = edge::trace_edge(&comparison);
        }
        comparison
    }

    /// What is drawn besides the holes, if the file can show any of that.
    pub fn ink(&self) -> std::result::Result<&'a Marks, Skip> {
        let marks = &*self.measured.marks;
        if self.measured.picture.is_some() {
            Err(Skip::unchecked("only the holes' places are measured in a picture"))
        } else if self
            .cutting()
            .is_some_and(|it| it.programs.iter().any(|it| it.stage == Stage::Engrave))
        {
            Err(Skip::inapplicable("a job's lines and lettering are checked as its engraving"))
        } else if marks.cutting.as_ref().is_some_and(|cutting| !cutting.is_laser()) {
            Err(Skip::unchecked("the file draws nothing"))
        } else if self.pages.missing.is_some() {
            Err(Skip::unchecked("pages are missing"))
        } else {
            Ok(marks)
        }
    }

    pub fn cutting(&self) -> Option<&'a Cutting> {
        self.measured.marks.cutting.as_ref()
    }

    /// Whether Boardwright made the file, so that everything in it has a known purpose.
    pub fn is_ours(&self) -> bool {
        self.expected.file.is_some()
    }

    pub fn record(&self) -> Option<&'a Record> {
        self.expected.file.as_deref().map(|own| &own.record)
    }

    pub fn sheet(&self) -> Option<SheetKind> {
        self.expected.file.as_deref()?.sheet
    }

    /// The design that the file was made from, if it stores that.
    pub fn made(&self) -> Option<&'a Design> {
        self.expected.made()
    }

    /// What the stored design places on the board. `None` for another program's file.
    pub fn placed(&self) -> Option<&'a Placement> {
        self.expected.file.as_deref().map(OwnFile::placement)
    }

    /// If the file is one of our jigs, the board that it is for.
    pub fn board_of_jig(&self) -> Option<&'a Design> {
        self.made().filter(|_| self.sheet() == Some(SheetKind::Jig))
    }

    /// Of the stock that the file is for, if it stores that.
    pub fn stock_thickness(&self) -> Option<f64> {
        let of_jig = self.board_of_jig().map(|board| board.machine.jig_thickness);
        of_jig.or(self.made().map(|made| made.stock.thickness()))
    }

    pub fn panel(&self) -> Option<&'a Outline> {
        self.expected.file.as_deref()?.panel.as_ref()
    }

    /// Whether a shape of this colour hides what it lies on. Others lay see-through tints on top.
    pub fn is_hidden_by(&self, cover: Option<Rgb>) -> bool {
        cover.is_some_and(|cover| self.is_ours() || cover == Rgb::WHITE)
    }

    /// Where a hole belongs.
    pub fn place(&self, id: HoleId) -> Point {
        self.pose * self.board.holes[id].at
    }

    pub fn name(&self, id: HoleId) -> &str {
        &self.board.holes[id].name
    }

    pub fn listed(&self, ids: &[HoleId]) -> String {
        spoken_list(&ids.iter().map(|&id| self.name(id)).collect::<Vec<_>>(), "and")
    }

    /// The nearest hole's place, and how far off it is.
    pub fn nearest(&self, point: Point) -> (HoleId, f64) {
        let distances =
            (0..self.board.holes.len()).map(|id| (id, self.place(id).distance_squared(point)));
        let (id, squared) = distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        (id, squared.sqrt())
    }

    /// About these holes, ringed where they belong.
    pub fn diagnostic(
        &self,
        fault: Fault,
        ids: &[HoleId],
        message: impl Into<Message>,
    ) -> Diagnostic {
        Diagnostic {
            holes: ids.iter().map(|&id| self.name(id).to_owned()).collect(),
            at: ids.iter().map(|&id| self.place(id)).collect(),
            ..Diagnostic::new(fault, message)
        }
    }

    /// In the file's own units, or as a share of the pitch where nothing gives the scale.
    pub fn length(&self, length: f64) -> String {
        if self.measured.scale == Scale::Unknown {
            format!("{}% of the pitch", decimal(100.0 * length / self.pitch, 1))
        } else if self.units() == Units::Inches {
            let places = if length.abs() < 0.01 * INCH { 4 } else { 3 };
            format!("{} in ({})", decimal(length / INCH, places), mm(length))
        } else {
            mm(length)
        }
    }

    /// A picture has no unit, so it takes that of the template in it.
    pub fn units(&self) -> Units {
        if self.measured.picture.is_some() {
            return Units::of_size(self.expected.pitch.unwrap_or(self.pitch));
        }
        let is_in_inches = self.measured.marks.unit == FileUnit::Declared(INCH);
        if is_in_inches { Units::Inches } else { Units::Millimetres }
    }

    /// In a picture, which way a step from a place goes.
    pub fn way(&self, from: Point, step: Vec2) -> Option<&'static str> {
        let view = self.measured.picture.as_ref()?;
        let to_board = self.measured.pose.inverse();
        let seen = (view.pixel)(to_board * (from + step)) - (view.pixel)(to_board * from);
        Some(WAYS[((seen.atan2() / FRAC_PI_4).round() as i32).rem_euclid(8) as usize])
    }

    /// "at the top left", in a picture of a whole board.
    pub fn whereabouts(&self, at: Point) -> Option<String> {
        let centre = self.pose * Point::ZERO;
        let way = self.way(centre, at - centre).filter(|_| self.measured.elsewhere.is_empty())?;
        let is_central = at.distance(centre) < 0.3 * self.board.reach() * self.pitch;
        Some(if is_central { "near the middle".into() } else { format!("at the {way}") })
    }

    /// The same, to end a sentence with.
    pub fn located(&self, at: Point) -> String {
        self.whereabouts(at).map_or(String::new(), |place| format!(", {place}"))
    }

    /// The edge of what this file should make, on the blank.
    pub fn outline(&self, design: &Design) -> Outline {
        self.panel().cloned().unwrap_or(Outline::Blank(design.blank))
    }

    /// The pitch that the blank's millimetres are measured against.
    pub fn true_pitch(&self) -> f64 {
        self.record().map_or(self.pitch, |record| record.pitch_mm)
    }

    /// From millimetres on the blank, with the board turned by so many seats.
    pub fn blank_to_drawing(&self, turn: usize) -> Affine {
        self.pose * turned(self.board, turn) * Affine::scale(1.0 / self.true_pitch())
    }

    /// The turns that leave the blank square to the page, or all of them if none does.
    pub fn square_turns(&self) -> Vec<usize> {
        let all = 0..self.board.seats.len();
        let is_square = |&turn: &usize| {
            let [cos, sin, ..] = self.blank_to_drawing(turn).as_coeffs();
            let quarters = Vec2::new(cos, sin).atan2() / FRAC_PI_2;
            (quarters - quarters.round()).abs() < 0.01
        };
        let square: Vec<usize> = all.clone().filter(is_square).collect();
        if square.is_empty() { all.collect() } else { square }
    }

    /// The ways that the board may lie on its blank, in seats. Its holes look the same from every
    /// seat, so only the edge can say.
    pub fn turns(&self) -> Vec<usize> {
        let traced = self.traced_edge.as_ref().map(|edge| edge.turns.clone());
        traced.filter(|turns| !turns.is_empty()).unwrap_or_else(|| self.square_turns())
    }
}

pub fn mm(length: f64) -> String {
    format!("{} mm", decimal(length, if length.abs() < 0.1 { 3 } else { 2 }))
}
