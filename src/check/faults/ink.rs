//! Every stroked line and curve of a drawing, as short straight pieces.

use kurbo::{BezPath, Line, ParamCurveNearest, PathEl, Point, Rect, Shape};

use crate::check::marks::{Marks, Stroke};
use crate::check::read::{EVERYWHERE, straight};

/// How far a piece may stray from its curve, in millimetres.
const FLATNESS: f64 = 0.005;
/// A drawing with more is artwork, and the rest of it goes unread.
const MOST_PIECES: usize = 200_000;

/// Circles narrower than `least_circle` are left out, for they are holes.
pub(super) fn pieces(marks: &Marks, least_circle: f64) -> Vec<Stroke> {
    let large = marks.circles.iter().filter(|circle| circle.diameter() > least_circle);
    let rims = large.map(|circle| (circle.outline(), circle.paint, EVERYWHERE));
    let curves = marks.paths.iter().flat_map(|drawn| {
        let bends = drawn.path.segments().filter(|segment| straight(*segment).is_none());
        bends.map(|bend| (bend.to_path(FLATNESS), drawn.paint, drawn.view))
    });
    let bent = rims.chain(curves).filter_map(|(path, paint, view)| {
        let (colour, dashed) = (paint.stroke?, paint.dashed);
        let piece = move |line| Stroke { line, view, loose: false, dashed, colour, under: None };
        Some(flattened(&path).into_iter().map(piece))
    });
    marks.strokes.iter().copied().chain(bent.flatten()).take(MOST_PIECES).collect()
}

pub(super) fn flattened(path: &BezPath) -> Vec<Line> {
    let mut flat: Vec<PathEl> = Vec::new();
    // Finer than a hundred-thousandth of a huge curve would only cost time.
    let flatness = FLATNESS.max(1e-5 * path.control_box().size().max_side());
    kurbo::flatten(path, flatness, |step| flat.push(step));
    kurbo::segments(flat).filter_map(|segment| segment.as_line()).collect()
}

pub(super) fn distance(line: Line, to: Point) -> f64 {
    line.nearest(to, 1e-9).distance_sq.sqrt()
}

/// The parts of the drawing that reach paper. Tiles may leave out the rim of the blank.
pub(super) struct Printed(Vec<Rect>);

impl Printed {
    pub fn of(marks: &Marks) -> Self {
        let mut views: Vec<Rect> = marks.strokes.iter().map(|stroke| stroke.view).collect();
        views.dedup();
        views.truncate(4 * crate::limits::PAGES);
        Self(views)
    }

    pub fn contains(&self, at: Point) -> bool {
        self.0.iter().any(|view| shows(*view, at))
    }
}

/// A line on the very edge of its view still shows.
pub(super) fn shows(view: Rect, at: Point) -> bool {
    view.inflate(0.02, 0.02).contains(at)
}
