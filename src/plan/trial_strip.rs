//! A strip of trial holes, of the sizes and depths next to the design's own.

use kurbo::{Point, Rect, Vec2};

use crate::Result;
use crate::design::{Bit, Blank, Bore, CutterKind, Design, Material, Piece};
use crate::drawing::{Drawing, PlacedHole, Text};
use crate::geometry::{INCH, Units, decimal};
use crate::machining::{Mesh, Workpiece, trial_solid};

const LABEL: f64 = 2.9;

pub(crate) struct TrialStrip {
    pub blank: Rect,
    /// Each hole, and the bit that makes it.
    pub holes: Vec<(PlacedHole, Bore)>,
    pub labels: Drawing,
}

pub(super) fn workpiece(design: &Design, units: Units) -> Workpiece {
    let TrialStrip { blank, holes, labels } = trial_strip(design, units, usize::MAX);
    let smallest = holes[0].1;
    let holes = holes.into_iter().map(|(hole, _)| hole);
    let mut strip = Workpiece::new(design, Blank::rectangle(blank.size()), holes, &[]);
    strip.template.drawing.add(labels);
    // Holes of several sizes need a tool that cuts sideways.
    let cutter = match smallest.bit {
        Bit::Ball if !smallest.through => {
            design.cutter(CutterKind::Ball, design.hole_cutter().diameter.min(smallest.cutter))
        }
        Bit::Ball | Bit::Flat | Bit::Twist => design.end_mill_for(smallest.rim()),
    };
    strip.into_accessory(design, cutter)
}

/// For a 3D printer: the board's own hole at several clearances, each with its figure in millimetres.
pub(super) fn solid(design: &Design) -> Result<Mesh> {
    const CLEARANCES: [f64; 5] = [0.0, 0.1, 0.2, 0.3, 0.4];
    const FIGURES: f64 = 6.0;
    let hole = design.hole();
    let step = (hole + 4.0).max(2.0 * FIGURES);
    let strip = Rect::from_center_size(Point::ZERO, (5.0 * step + 2.0, hole + 6.0 + FIGURES));
    let place = |(index, clearance): (i32, f64)| {
        (Point::new(step * f64::from(index), FIGURES / 2.0), clearance)
    };
    let holes: Vec<(Point, f64)> = (-2..).zip(CLEARANCES).map(place).collect();
    let label = |&(at, clearance): &(Point, f64)| {
        Text::new(decimal(clearance, 1), FIGURES, (at.x, strip.y0 + 2.0))
            .bold()
            .aligned(0.5)
            .outline()
    };
    trial_solid(design, strip, &holes, &holes.iter().flat_map(label).collect())
}

pub(crate) fn has_one_depth(design: &Design) -> bool {
    design.stock.bore().through || design.stock.material() == Material::Laser
}

/// Neighbouring drills and depths, smallest first. The design's own is always among them, and
/// each of the others gives a board that can be made.
fn trials(design: &Design, units: Units) -> Vec<Bore> {
    let bore = design.stock.bore();
    let pegs = design.piece != Piece::Marble;
    let size_step = match Units::of_size(bore.cutter) {
        Units::Inches => INCH / if pegs { 64.0 } else { 16.0 },
        Units::Millimetres => {
            if pegs {
                0.2
            } else {
                1.0
            }
        }
    };
    let one_depth = has_one_depth(design);
    let depth_step = INCH / if pegs { 8.0 } else { 32.0 };
    let (sizes, depths): (&[f64], &[f64]) = if one_depth {
        (&[-2.0, -1.0, 0.0, 1.0, 2.0], &[0.0])
    } else if design.has_bowls() {
        (&[0.0], &[-2.0, -1.0, 0.0, 1.0, 2.0])
    } else if bore.bit == Bit::Ball && design.machine.tool.is_some() {
        // The tool cuts the dimple, whatever the hole.
        (&[0.0], &[-1.0, 0.0, 1.0])
    } else {
        (&[-1.0, 0.0, 1.0], &[-1.0, 0.0, 1.0])
    };
    let trial = |size: f64, depth: f64| {
        let exact = bore.depth + depth * depth_step;
        let is_kept = one_depth || (size, depth) == (0.0, 0.0);
        // The depth that is judged is the one that is printed, and so asked for.
        let depth = if is_kept { exact } else { units.rounded_fine(exact) };
        Bore { cutter: bore.cutter + size * size_step, depth, ..bore }
    };
    let is_possible = |trial: &Bore| {
        let piece = if pegs { Piece::Peg { shank: trial.cutter } } else { design.piece };
        let asked_for = Design { piece, stock: design.stock.with_bore(*trial), ..design.clone() };
        *trial == bore || (trial.cutter > 0.5 && trial.depth > 0.2 && asked_for.can_be_made())
    };
    sizes
        .iter()
        .flat_map(|&size| depths.iter().map(move |&depth| trial(size, depth)))
        .filter(is_possible)
        .collect()
}

pub(crate) fn trial_strip(design: &Design, units: Units, most_across: usize) -> TrialStrip {
    let trials = trials(design, units);
    let widest = trials.iter().map(Bore::rim).fold(design.piece_width, f64::max);
    let spacing = (widest + 4.0).max(if design.has_bowls() { 24.0 } else { 19.0 });
    let across = trials.len().min(most_across);
    let row_height = widest + 22.0;
    let size = (spacing * across as f64 + 6.0, row_height * trials.len().div_ceil(across) as f64);
    let blank = Rect::from_center_size(Point::ZERO, size);
    let mut strip = TrialStrip { blank, holes: Vec::new(), labels: Drawing::default() };
    for (index, bore) in trials.into_iter().enumerate() {
        let place = (index % across) as f64 + 0.5;
        let row = (index / across) as f64 + 0.5;
        let centre =
            Point::new(blank.x0 + 3.0 + spacing * place, blank.y1 - row_height * row + 4.5);
        let depth = if has_one_depth(design) {
            "through".into()
        } else {
            format!("{} deep", units.size(bore.depth))
        };
        let lines = if design.has_bowls() {
            [depth, format!("rim {}", units.size(bore.rim()))]
        } else {
            [Units::of_size(bore.cutter).show(bore.cutter), depth]
        };
        for (line, words) in lines.into_iter().enumerate() {
            let at = centre - Vec2::new(0.0, widest / 2.0 + 5.0 + 4.2 * line as f64);
            let text = Text::new(words, LABEL - 0.4 * line as f64, at).aligned(0.5);
            strip.labels.text(
                if bore == design.stock.bore() { text.bold() } else { text }.within(spacing - 1.5),
            );
        }
        strip.holes.push((
            PlacedHole {
                name: format!("T{}", index + 1),
                centre,
                diameter: bore.rim(),
                depth: bore.depth,
            },
            bore,
        ));
    }
    strip
}
