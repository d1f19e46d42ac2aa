//! What our own cutting files draw besides the lines: the regions' outlines and the inscription.

use std::borrow::Cow;

use kurbo::{Affine, BezPath, Line, Point};
use rstar::{PointDistance, RTree};

use super::comparison::Comparison;
use super::ink;
use crate::check::marks::{DrawnCircle, Marks, Stroke};
use crate::check::report::Problem;
use crate::design::Design;
use crate::fault::Fault;
use crate::formats::dxf;
use crate::make::SheetKind;
use crate::sheets::{Inscription, scores};

/// With less than this share of the outlines, a file has none: the first release scored none.
const LEAST_OUTLINED: f64 = 0.5;

/// Straight pieces, to ask what lies on them.
struct Tracks {
    pieces: RTree<rstar::primitives::Line<[f64; 2]>>,
    tolerance: f64,
}

impl Tracks {
    fn new(lines: impl Iterator<Item = Line>, tolerance: f64) -> Self {
        let piece = |Line { p0, p1 }| rstar::primitives::Line::new([p0.x, p0.y], [p1.x, p1.y]);
        let pieces = lines.filter(|line| line.length() > 1e-9).map(piece).collect();
        Self { pieces: RTree::bulk_load(pieces), tolerance }
    }

    fn holds(&self, at: Point) -> bool {
        let nearest = self.pieces.nearest_neighbor([at.x, at.y]);
        nearest.is_some_and(|piece| piece.distance_2(&[at.x, at.y]) < self.tolerance.powi(2))
    }

    fn holds_all(&self, line: Line) -> bool {
        [line.p0, line.midpoint(), line.p1].into_iter().all(|at| self.holds(at))
    }
}

fn design<'a>(comparison: &Comparison<'a>) -> Option<&'a Design> {
    let policy = comparison.intent.policy;
    let is_drawn_on = policy.sheet() == Some(SheetKind::Cut) && policy.promises_lines()?;
    comparison.intent.design.filter(|_| is_drawn_on)
}

fn placed(paths: &[BezPath], to_drawing: Affine) -> Vec<Line> {
    paths.iter().flat_map(|path| ink::flattened(&(to_drawing * path))).collect()
}

/// Whether a line lies wholly on the panel, if the file is of one.
fn is_on_panel(comparison: &Comparison, line: Line) -> bool {
    let line = comparison.blank_to_drawing(0).inverse() * line;
    let reach = line.length() / 2.0 + comparison.tolerance;
    comparison.intent.panel.is_none_or(|panel| panel.depth_inside(line.midpoint()) > reach)
}

/// Whether this is part of a panel's joint, or one of the board's lines that a joint cuts short.
pub(super) fn is_from_a_joint(comparison: &Comparison, line: Line) -> bool {
    let (Some(design), Some(panel)) = (design(comparison), comparison.intent.panel) else {
        return false;
    };
    let line = comparison.blank_to_drawing(0).inverse() * line;
    let is_on_edge = |at| panel.depth_inside(at).abs() < comparison.tolerance + design.machine.kerf;
    match [line.p0, line.midpoint(), line.p1].map(is_on_edge) {
        [true, true, true] => true,
        [false, _, false] => false,
        _ => Tracks::new(scores::links(design).into_iter(), comparison.tolerance).holds_all(line),
    }
}

/// The inscription as it would lie for each way that the board may be turned.
fn letterings(comparison: &Comparison, design: &Design) -> Vec<Vec<Line>> {
    let outline = [Inscription::of(design).unwrap_or_default().outline()];
    // A panel is found by its own holes, so only one way is open to it.
    let turns = 0..if comparison.intent.panel.is_some() { 1 } else { comparison.board.seats.len() };
    turns.map(|turn| placed(&outline, comparison.blank_to_drawing(turn))).collect()
}

/// The circles that are no O, nought or dot of the inscription.
pub(super) fn without_letters<'a>(
    comparison: &Comparison,
    marks: &'a Marks,
) -> Cow<'a, [DrawnCircle]> {
    let circles = &marks.circles;
    // A program has no letters, and its circles are matched to its pockets by their addresses.
    if marks.cutting.is_some() {
        return circles.into();
    }
    let letters = comparison.intent.design.map(|design| letterings(comparison, design));
    let letters = Tracks::new(letters.into_iter().flatten().flatten(), comparison.tolerance);
    // A letter is only nearly round, so its circle strays from it by a share of its width.
    let is_a_letter = |circle: &&DrawnCircle| {
        let slack = comparison.tolerance + 0.1 * circle.diameter();
        [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)].into_iter().all(|rim| {
            let at = circle.shape * Point::from(rim);
            letters.pieces.locate_within_distance([at.x, at.y], slack * slack).next().is_some()
        })
    };
    circles.iter().filter(|circle| !is_a_letter(circle)).cloned().collect()
}

/// The strokes that are no part of an outline, an arrow or the inscription.
pub(super) fn other_strokes(comparison: &Comparison, strokes: &[Stroke]) -> Vec<Stroke> {
    let Some(design) = design(comparison) else { return strokes.to_vec() };
    let scored = [scores::outlines(design), scores::arrows(design)].concat();
    let scored = placed(&scored, comparison.blank_to_drawing(0));
    let meant = letterings(comparison, design).into_iter().flatten().chain(scored);
    let meant = Tracks::new(meant, comparison.tolerance);
    strokes.iter().filter(|stroke| !meant.holds_all(stroke.line)).copied().collect()
}

pub(super) fn faults(
    comparison: &Comparison,
    ink: &[Stroke],
    circles: &[DrawnCircle],
) -> Vec<Problem> {
    let Some(design) = design(comparison) else { return Vec::new() };
    let drawn = Tracks::new(ink.iter().map(|piece| piece.line), comparison.tolerance);
    let lacking = |meant: &[Line]| -> Vec<Line> {
        // A round letter was read as a circle, and circles of about a hole's size leave no ink.
        let is_round = |line: &Line| {
            let is_near = |it: &DrawnCircle| it.centre().distance(line.p0) < 0.6 * it.diameter();
            circles.iter().filter(|it| it.diameter() <= 3.0 * comparison.diameter).any(is_near)
        };
        let is_lacking = |line: &&Line| !drawn.holds_all(**line) && !is_round(line);
        meant
            .iter()
            .filter(is_lacking)
            .filter(|line| is_on_panel(comparison, **line))
            .copied()
            .collect()
    };
    let length = |lines: &[Line]| lines.iter().map(|line| line.length()).sum::<f64>();
    let mut problems = Vec::new();
    let outlines = placed(&scores::outlines(design), comparison.blank_to_drawing(0));
    let gaps = lacking(&outlines);
    if !gaps.is_empty() && length(&gaps) < (1.0 - LEAST_OUTLINED) * length(&outlines) {
        let at = gaps[gaps.len() / 2].midpoint();
        let name = comparison.name(comparison.nearest(at).0);
        let message = format!("the outline of the region by hole {name} is not all scored");
        problems.push(Problem { at: vec![at], ..Problem::new(Fault::WrongRegion, message) });
    }
    if design.inscription.is_empty() {
        return problems;
    }
    problems.extend(on_holes(comparison, design, ink).or_else(|| {
        let is_whole = letterings(comparison, design).iter().any(|meant| lacking(meant).is_empty());
        let message = "the inscription is missing, changed or out of its place";
        (!is_whole).then(|| Problem::new(Fault::WrongInscription, message))
    }));
    problems
}

/// A drawing may be decorated by hand, but a program should burn nothing more than the design.
/// `edge` lists the pieces of `ink` that are the outline.
pub(super) fn stray_score(
    comparison: &Comparison,
    ink: &[Stroke],
    edge: &[usize],
) -> Option<Problem> {
    let design = comparison.intent.design?;
    let scored = scores::all(design);
    let turns = 0..comparison.board.seats.len();
    let lines = turns.flat_map(|turn| placed(&scored, comparison.blank_to_drawing(turn)));
    let letters = letterings(comparison, design).into_iter().flatten();
    let meant = Tracks::new(lines.chain(letters), comparison.tolerance);
    let others = (0..ink.len()).filter(|index| edge.binary_search(index).is_err());
    let at = others.map(|index| ink[index].line).find(|line| !meant.holds_all(*line))?.midpoint();
    let name = comparison.name(comparison.nearest(at).0);
    let message = format!("a line that is no part of the design is burnt near hole {name}");
    Some(Problem { at: vec![at], ..Problem::new(Fault::StrayCut, message) })
}

/// Ink of the inscription's colour that lies in a hole.
fn on_holes(comparison: &Comparison, design: &Design, ink: &[Stroke]) -> Option<Problem> {
    let colour = design.machine.engrave_colour;
    let colours = [colour, dxf::COLOURS[dxf::colour_number(colour) - 1]];
    let mut holes: Vec<usize> = ink
        .iter()
        .filter(|piece| colours.contains(&piece.colour))
        .map(|piece| comparison.nearest(piece.line.midpoint()))
        .filter(|(_, distance)| *distance < comparison.diameter / 2.0 - comparison.tolerance)
        .map(|(id, _)| id)
        .collect();
    holes.sort_unstable();
    holes.dedup();
    (!holes.is_empty()).then(|| {
        let message = format!("the inscription runs over {}", comparison.listed(&holes));
        comparison.problem(Fault::WrongInscription, &holes, message)
    })
}
