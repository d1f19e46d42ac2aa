//! The edge of the blank on our own sheets: where it should be, once, and closed.

use kurbo::{Affine, BezPath, Line, Point, Shape};

use super::comparison::{Comparison, mm};
use super::ink::{self, Printed};
use crate::check::marks::{Marks, Stroke};
use crate::check::report::Problem;
use crate::design::Outline;
use crate::fault::Fault;
use crate::formats::dxf;
use crate::geometry::decimal;
use crate::make::SheetKind;
use crate::rgb::Rgb;

/// The edge is looked for this often along its length, in millimetres.
const STEP: f64 = 0.5;
/// With less of the edge than this on paper, too little was seen to vouch for it.
const LEAST_SEEN: f64 = 0.4;
/// Two pieces may overlap by this share of the edge where they meet.
const MOST_DOUBLED: f64 = 0.01;
const MOST_PIECES: usize = 5000;

#[derive(Default)]
pub(super) struct Edge {
    /// As drawn, or where it should be if it is not.
    pub outline: Option<BezPath>,
    pub is_checked: bool,
    /// The turns of the board, in seats, that put the edge where it is drawn.
    pub turns: Vec<usize>,
    /// Which of the drawing's pieces are the edge.
    pub pieces: Vec<usize>,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
}

/// The blank that this sheet should show, as drawn for any kerf.
pub(super) fn intended(comparison: &Comparison) -> Option<Outline> {
    let (policy, design) = (comparison.intent.policy, comparison.intent.design?);
    let record = policy.record()?;
    let is_drawn = match policy.sheet()? {
        SheetKind::Drill | SheetKind::Paint => true,
        SheetKind::Cut => record.outline,
        _ => false,
    };
    is_drawn.then(|| comparison.outline(design).grown(record.kerf_mm / 2.0))
}

/// The edge as it would lie with the board turned one way, and how the ink follows it.
struct Tracing {
    to_drawing: Affine,
    pieces: Vec<usize>,
    /// Each place on paper, and how many pieces run over it.
    places: Vec<(Point, usize)>,
    share_seen: f64,
}

impl Tracing {
    fn share(&self, wanted: impl Fn(usize) -> bool) -> f64 {
        let count = self.places.iter().filter(|(_, times)| wanted(*times)).count();
        count as f64 / self.places.len().max(1) as f64
    }
}

pub(super) fn judge(
    comparison: &Comparison,
    blank: &Outline,
    marks: &Marks,
    ink: &[Stroke],
) -> Edge {
    // A machine cuts whatever is in the file, on the page or off it.
    let printed =
        (comparison.intent.policy.sheet() != Some(SheetKind::Cut)).then(|| Printed::of(marks));
    let mut tracings: Vec<Tracing> = (0..comparison.board.seats.len())
        .map(|turn| trace(comparison, blank, turn, ink, printed.as_ref()))
        .collect();
    let drawn = |turn: usize| tracings[turn].share(|times| times > 0);
    let turns: Vec<usize> = (0..tracings.len()).filter(|&turn| drawn(turn) > 0.5).collect();
    let likely = turns.first().copied().unwrap_or(comparison.square_turns()[0]);
    let mut best = tracings.swap_remove(likely);
    if printed.is_some() {
        blot_out(&mut best.places, marks, comparison.pose * Point::ZERO);
    }
    let expected = best.to_drawing * blank.path();
    let mut edge = Edge { is_checked: best.share_seen >= LEAST_SEEN, ..Edge::default() };
    let gaps: Vec<Point> =
        best.places.iter().filter(|(_, times)| *times == 0).map(|(at, _)| *at).collect();
    if turns.is_empty() && !gaps.is_empty() {
        let found = likeliest_outline(marks, &expected);
        edge.problems.push(misplaced(found.as_ref(), &expected, comparison.tolerance));
        return Edge { outline: found.or(Some(expected)), ..edge };
    }
    if let Some(&middle) = gaps.get(gaps.len() / 2) {
        let length = STEP * gaps.len() as f64;
        let message = format!("the outline is open: about {} of it is not drawn", mm(length));
        edge.problems
            .push(Problem { at: vec![middle], ..Problem::new(Fault::WrongOutline, message) });
    }
    if printed.is_none() && best.share(|times| times > 1) > MOST_DOUBLED {
        let message = "the outline is drawn twice, so it would be cut twice";
        edge.problems.push(Problem::new(Fault::WrongOutline, message));
    }
    Edge { outline: Some(expected), turns, pieces: best.pieces, ..edge }
}

fn trace(
    comparison: &Comparison,
    blank: &Outline,
    turn: usize,
    ink: &[Stroke],
    printed: Option<&Printed>,
) -> Tracing {
    let (to_drawing, tolerance) = (comparison.blank_to_drawing(turn), comparison.tolerance);
    let to_blank = to_drawing.inverse();
    // A joint may run along a scored line, or across one so near its end as to leave a speck.
    let on_a_panel = comparison.intent.design.filter(|_| comparison.intent.panel.is_some());
    let drawn_in =
        on_a_panel.iter().flat_map(|it| [it.machine.score_colour, it.machine.engrave_colour]);
    let uncut: Vec<usize> = drawn_in.map(dxf::colour_number).collect();
    let is_on_edge = |piece: &Stroke| {
        let Line { p0, p1 } = piece.line;
        let near = |at: Point| blank.depth_inside(to_blank * at).abs() <= tolerance;
        !piece.dashed
            && piece.under.is_none()
            && [p0, p0.midpoint(p1), p1].into_iter().all(near)
            && !uncut.contains(&dxf::colour_number(piece.colour))
    };
    let pieces: Vec<usize> =
        (0..ink.len()).filter(|&index| is_on_edge(&ink[index])).take(MOST_PIECES).collect();
    let all: Vec<Point> = ink::flattened(&blank.path())
        .into_iter()
        .flat_map(|side| {
            let count = (side.length() / STEP).ceil();
            (0..count as u32)
                .map(move |step| side.p0.lerp(side.p1, (f64::from(step) + 0.5) / count))
        })
        .map(|at| to_drawing * at)
        .collect();
    let times = |at: Point| {
        let near = pieces.iter().map(|&index| &ink[index]).filter(|piece| {
            ink::distance(piece.line, at) <= 1.01 * tolerance
                && (printed.is_none() || ink::shows(piece.view, at))
        });
        // Where two pieces meet, both are near a place and only one is beside it.
        let is_beside = |Stroke { line, .. }: &&Stroke| {
            (0.0..(line.p1 - line.p0).hypot2()).contains(&(line.p1 - line.p0).dot(at - line.p0))
        };
        near.clone().filter(is_beside).count().max(near.take(1).count())
    };
    let on_paper = all.iter().filter(|&&at| printed.is_none_or(|printed| printed.contains(at)));
    let places: Vec<_> = on_paper.map(|&at| (at, times(at))).collect();
    Tracing { to_drawing, share_seen: places.len() as f64 / all.len() as f64, places, pieces }
}

/// A white patch hides the edge on paper. One under the whole board is only a background.
fn blot_out(places: &mut [(Point, usize)], marks: &Marks, centre: Point) {
    let white = marks.areas.iter().filter(|area| area.fill == Rgb::WHITE);
    for patch in white.map(|area| &area.outline).take(MOST_PIECES) {
        let bounds = patch.control_box();
        let is_under =
            |at: Point| bounds.contains(at) && !bounds.contains(centre) && patch.contains(at);
        places.iter_mut().filter(|(at, _)| is_under(*at)).for_each(|(_, times)| *times = 0);
    }
}

/// The drawn shape most like the edge in size.
fn likeliest_outline(marks: &Marks, expected: &BezPath) -> Option<BezPath> {
    let width = |path: &BezPath| path.control_box().size().max_side();
    let paths = marks.paths.iter().filter(|drawn| drawn.paint.fill.is_none());
    let rims = marks.circles.iter().map(|circle| circle.outline());
    let unlikeness = |path: &BezPath| (width(path) / width(expected)).ln().abs();
    let shapes = paths.map(|drawn| drawn.path.clone()).chain(rims);
    shapes
        .filter(|path| unlikeness(path) < 0.5 && path.area().abs() > 0.3 * expected.area().abs())
        .min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
}

fn misplaced(found: Option<&BezPath>, expected: &BezPath, tolerance: f64) -> Problem {
    let Some(found) = found else {
        return Problem::new(Fault::WrongOutline, "the outline of the board is missing");
    };
    let off_centre = found.bounding_box().center().distance(expected.bounding_box().center());
    let scale = (found.area() / expected.area()).abs().sqrt();
    let out = (scale - 1.0).abs() * expected.bounding_box().width() / 2.0;
    let (how, by) = if out > tolerance {
        (format!("is {}% of its size", decimal(100.0 * scale, 1)), Some(out))
    } else if off_centre > tolerance {
        (format!("is {} off centre", mm(off_centre)), Some(off_centre))
    } else {
        ("is turned, or of the wrong shape".into(), None)
    };
    let problem = Problem::new(Fault::WrongOutline, format!("the outline {how}"));
    by.into_iter().fold(problem, Problem::by)
}
