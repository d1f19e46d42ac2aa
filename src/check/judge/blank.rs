//! Whether the blank is of the size and the shape that the user says.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Line, Point, Size};

use super::{Answer, Comparison, Diagnostic, Findings, Skip, scale};
use crate::Error;
use crate::check::expected::{Expected, StatedBlank};
use crate::design::{Blank, BlankShape, BlankSize};
use crate::fault::Fault;
use crate::geometry::shapes;
use crate::measure::measured::{MeasuredBoard, Scale, turned};
use crate::measure::read::flattened;
use crate::message::message;

/// Where the corners' radius is not given, this share of the edge must lie on the shape's own. An
/// octagon has half of its edge on a square's.
const LEAST_ON_SHAPE: f64 = 0.6;
const SAMPLES: usize = 400;

/// Whether the file draws the blank's edge, or stores what it is.
pub fn is_shown(comparison: &Comparison) -> bool {
    comparison.made().is_some() || !comparison.measured.outlines.is_empty()
}

/// What a board must be enlarged by, to have the pitch or the size that the user gives. With no edge
/// drawn, it is sized as our own board is.
pub fn factor_to_size(measured: &MeasuredBoard, expected: &Expected) -> Option<f64> {
    if let (None, Some(StatedBlank::Partial { size: Some(size), .. }), Some(edge)) =
        (expected.pitch, expected.blank, measured.outlines.last())
    {
        return Some(size.narrowest().mm / BlankEdge::new(edge, None).size.width);
    }
    Some(expected.likely_pitches(&measured.board).first()? / measured.pitch())
}

pub fn judge(comparison: &Comparison, findings: &mut Findings) -> Answer {
    let Comparison { measured, expected, .. } = *comparison;
    let stated =
        expected.blank.ok_or(Skip::inapplicable("nothing says what the blank should be"))?;
    if comparison.scale_error.is_too_great() || findings.has(Fault::UnlikelyUnit) {
        return Err(Skip::inapplicable("the scale is wrong"));
    }
    if comparison.made().is_none() && measured.is_a_panel() {
        return Err(Skip::unchecked("the file shows only one panel"));
    }
    // Our own edge is held to the blank that the file stores, so that blank stands for it here.
    let to_blank = Affine::scale(comparison.pitch) * comparison.pose.inverse();
    let edges: Vec<BlankEdge> = match comparison.made() {
        Some(made) => vec![BlankEdge::new(&made.blank.outline(), Some(made.blank))],
        None => measured.outlines.iter().map(|it| BlankEdge::new(&(to_blank * it), None)).collect(),
    };
    let Some((edge, inner)) = edges.split_last() else {
        if comparison.traced_edge.as_ref().is_some_and(|edge| edge.is_checked) {
            return Ok(());
        }
        return Err(Skip::unchecked(match measured.picture {
            Some(_) => "a picture cannot prove the blank's size",
            None => "the file shows no edge",
        }));
    };
    let Some(fault) = edge.fault(comparison, stated) else { return Ok(()) };
    if inner.iter().any(|edge| edge.fault(comparison, stated).is_none()) {
        let message = message!(
            "several lines go round the board, and an inner one is as it should be, but by the outermost ",
            fault.message
        );
        let hint = "take out any frame that is not to be cut, and check it again";
        return Err(Skip::Undecided(Error::new(message).with_hint(hint)));
    }
    if measured.scale == Scale::Guessed && fault.fault == Fault::WrongScale {
        return Err(scale::unit_in_doubt(fault.message));
    }
    findings.fault(fault);
    Ok(())
}

/// In millimetres from the board's centre.
struct BlankEdge {
    /// Evenly spread along it.
    points: Vec<Point>,
    /// Brings its middle to the origin, and its narrowest way across along x.
    upright: Affine,
    size: Size,
    stored: Option<Blank>,
}

impl BlankEdge {
    fn new(outline: &BezPath, stored: Option<Blank>) -> Self {
        let sides = flattened(outline);
        let corners: Vec<Point> = sides.iter().map(|side| side.p0).collect();
        let step = sides.iter().map(|side| side.length()).sum::<f64>() / SAMPLES as f64;
        let along = |side: &Line| {
            let (side, count) = (*side, (side.length() / step).ceil());
            (0..count as u32).map(move |at| side.p0.lerp(side.p1, f64::from(at) / count))
        };
        // A convex shape is narrowest square to one of its sides.
        let mut longest = sides.clone();
        longest.sort_by(|a, b| b.length().total_cmp(&a.length()));
        let laid_on = |side: &Line| {
            let turn = Affine::rotate(FRAC_PI_2 - (side.p1 - side.p0).atan2());
            (turn, shapes::bounds(corners.iter().map(|&at| turn * at)))
        };
        let ways = longest.iter().take(SAMPLES).map(laid_on);
        let (turn, bounds) =
            ways.min_by(|a, b| a.1.width().total_cmp(&b.1.width())).unwrap_or_default();
        let mut points: Vec<Point> = sides.iter().flat_map(along).collect();
        points.dedup_by(|next, kept| next.distance(*kept) < step / 2.0);
        Self {
            points,
            upright: turn.then_translate(-bounds.center().to_vec2()),
            size: bounds.size(),
            stored,
        }
    }

    fn fault(&self, comparison: &Comparison, stated: StatedBlank) -> Option<Diagnostic> {
        let is = match self.stored {
            Some(blank) => {
                format!("the file was made for a blank that is {}", comparison.described(blank))
            }
            None => {
                let [width, length] =
                    [self.size.width, self.size.height].map(|mm| comparison.stated(mm));
                format!("the edge measures {width} by {length}")
            }
        };
        match stated {
            StatedBlank::Whole(meant) => self.unlike_blank(comparison, &is, meant),
            StatedBlank::Partial { size, shape, corner } => size
                .and_then(|size| self.unlike_size(comparison, &is, size))
                .or_else(|| self.unlike_shape(comparison, &is, shape, corner)),
        }
    }

    /// `is` describes this edge, and opens the message.
    fn unlike_blank(&self, comparison: &Comparison, is: &str, meant: Blank) -> Option<Diagnostic> {
        let allowance = if self.stored.is_some() { 0.0 } else { comparison.kerf / 2.0 };
        let worst = |turn| {
            let turn = turned(comparison.board, turn);
            self.points
                .iter()
                .map(|&at| (meant.depth_inside(turn * at) + allowance).abs())
                .fold(0.0, f64::max)
        };
        let out = (0..comparison.board.seats.len()).map(worst).fold(f64::MAX, f64::min);
        let meant = comparison.described(meant);
        let by = comparison.length(out);
        let message =
            format!("{is}, and lies up to {by} from the edge of the board's, which is {meant}");
        (out > comparison.tolerance).then(|| Diagnostic::new(Fault::WrongOutline, message).by(out))
    }

    fn unlike_size(
        &self,
        comparison: &Comparison,
        is: &str,
        size: BlankSize,
    ) -> Option<Diagnostic> {
        let meant = size.blank(BlankShape::Square).bounds().size();
        let of_length = size.height.map_or(0.0, |_| (self.size.height - meant.max_side()).abs());
        let out = (self.size.width - meant.min_side()).abs().max(of_length) / 2.0;
        (out > comparison.tolerance).then(|| {
            let sides: Vec<String> = [size.width]
                .iter()
                .chain(&size.height)
                .map(|it| comparison.stated(it.mm))
                .collect();
            let message = format!("{is}, not {} across", sides.join(" by "));
            Diagnostic::new(Fault::WrongScale, message).by(out)
        })
    }

    fn unlike_shape(
        &self,
        comparison: &Comparison,
        is: &str,
        shape: Option<BlankShape>,
        corner: Option<f64>,
    ) -> Option<Diagnostic> {
        let tolerance = comparison.tolerance;
        let has_shape = |shape: BlankShape| {
            let sharp = match shape {
                BlankShape::Square => Blank::rectangle(self.size),
                BlankShape::Round | BlankShape::Hexagon | BlankShape::Octagon => {
                    Blank::regular(shape, self.size.width)
                }
            };
            let meant = sharp.with_corners(corner.unwrap_or(0.0));
            let depths = self.points.iter().map(|&at| meant.depth_inside(self.upright * at));
            let on_it = depths.clone().filter(|depth| depth.abs() <= tolerance).count();
            let least = if corner.is_some() { 1.0 } else { LEAST_ON_SHAPE };
            depths.clone().all(|depth| depth >= -tolerance)
                && on_it as f64 >= least * self.points.len() as f64
        };
        let is_wrong = match (shape, corner) {
            (Some(shape), None) if let Some(stored) = self.stored => stored.shape != shape,
            (Some(shape), _) => !has_shape(shape),
            (None, Some(_)) => !BlankShape::ALL.into_iter().any(has_shape),
            (None, None) => false,
        };
        let how = if shape.is_some() { "is not of the shape" } else { "lacks the corners" };
        is_wrong.then(|| Diagnostic::new(Fault::WrongOutline, format!("{is}, and {how} given")))
    }
}

impl Comparison<'_> {
    /// A size of the blank, in the units that the user gave it in.
    fn stated(&self, mm: f64) -> String {
        self.expected.blank_units.unwrap_or(self.units()).plain((mm * 100.0).round() / 100.0)
    }

    /// "16 in square".
    pub fn described(&self, blank: Blank) -> String {
        blank.described(|mm| self.stated(mm))
    }
}
