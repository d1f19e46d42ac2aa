//! A strip of trial holes, to try the real marbles or tees on scrap.

use kurbo::{Point, Rect, Vec2};

use super::{Part, Sheet, drill};
use crate::design::Paper;
use crate::design::{Bit, Blank, Bore, Design, Material, Piece};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Hole, Layer, Style, Text};
use crate::geometry::{INCH, Units, shapes};
use crate::print::{Purpose, Template};
use crate::rgb::Rgb;

const LABEL: f64 = 2.9;

struct Strip {
    blank: Rect,
    /// Each hole, and the bit that makes it.
    holes: Vec<(Hole, Bore)>,
    labels: Drawing,
}

pub(crate) fn draw(sheet: &Sheet) -> Template {
    // On small paper the holes go in rows, so that the strip needs no joining.
    let is_narrow =
        sheet.printer.paper != Paper::Full && sheet.printer.page_size(false).width < 160.0;
    let (most_across, words_width) = if is_narrow { (3, 90.0) } else { (usize::MAX, 120.0) };
    let Strip { blank, holes, labels: mut drawing } = strip(sheet, most_across);
    drawing.path(shapes::rectangle(blank), Style::line(Rgb::BLACK, 0.35).on(Layer::Outline));
    holes.into_iter().for_each(|(hole, _)| drawing.add(drill::punch_mark(hole)));
    let design = sheet.design;
    let mut words = Column::new(blank.width().max(words_width), 3.4);
    words.title("Trial strip", 1.7, 1);
    words.paragraph(&sheet.worded(&format!(
        "Tape this to a scrap of the same {} {}, and make each {} as marked. The one in bold \
         is this design’s. Try your own {{piece}}s in each: they should sit firmly and lift out \
         easily.",
        sheet.units().as_sold(design.stock.thickness()),
        design.stock.material().noun(),
        design.hole_noun()
    )));
    words.paragraph(&how_to_choose(sheet));
    let (width, block) = (words.width, words.into_block());
    drawing.add_at(&block.drawing, (-width / 2.0, blank.y1 + 8.0 + block.height));
    // The strip's own edges are artwork here, so that none is left off the paper.
    let bridges = vec![kurbo::Line::new((blank.x0, blank.y0), (blank.x1, blank.y0))];
    // A page the size of the blank has to hold the words too.
    let words = drawing.bounds();
    let page = Rect::from_center_size(Point::ZERO, (words.width() + 24.0, 2.0 * words.y1 + 24.0));
    let blank = if sheet.printer.paper == Paper::Full { page } else { blank };
    Template { bridges, ..Template::new("Trial strip", Purpose::Workshop, blank, drawing) }
}

pub(crate) fn parts(sheet: &Sheet) -> Vec<Part> {
    let Strip { blank, holes, labels } = strip(sheet, usize::MAX);
    let smallest = holes[0].1;
    let mut part = Part::new(
        sheet,
        Blank::rectangle(blank.size()),
        holes.into_iter().map(|(hole, _)| hole),
        &[],
    );
    part.template.drawing.add(labels);
    vec![Part { bore: smallest, ..part }]
}

fn how_to_choose(sheet: &Sheet) -> String {
    let design = sheet.design;
    if design.has_bowls() {
        return format!(
            "Cut them all with the {}, and move only the depth stop. If another bowl is better, \
             make the board again with its depth as --depth.",
            design.bit_as_sold(sheet.units())
        );
    }
    let size = match design.piece {
        Piece::Peg { .. } => "both --hole and --shank",
        Piece::Marble | Piece::Counter => "--hole",
    };
    let depth = if has_one_depth(design) { "" } else { ", and its depth as --depth" };
    format!("If another hole is better, make the board again with its size as {size}{depth}.")
}

fn has_one_depth(design: &Design) -> bool {
    design.stock.bore().through || design.stock.material() == Material::Laser
}

/// Neighbouring drills and depths, smallest first. The design's own is always among them, and
/// each of the others gives a board that can be made.
fn trials(sheet: &Sheet) -> Vec<Bore> {
    let (design, bore) = (sheet.design, sheet.design.stock.bore());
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
        let depth = if is_kept { exact } else { sheet.units().rounded_fine(exact) };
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

fn strip(sheet: &Sheet, most_across: usize) -> Strip {
    let (trials, units) = (trials(sheet), sheet.units());
    let widest = trials.iter().map(Bore::rim).fold(sheet.design.piece_width, f64::max);
    let spacing = (widest + 4.0).max(if sheet.design.has_bowls() { 24.0 } else { 19.0 });
    let (across, row_height) = (trials.len().min(most_across), widest + 22.0);
    let size = (spacing * across as f64 + 6.0, row_height * trials.len().div_ceil(across) as f64);
    let blank = Rect::from_center_size(Point::ZERO, size);
    let mut strip = Strip { blank, holes: Vec::new(), labels: Drawing::default() };
    for (index, bore) in trials.into_iter().enumerate() {
        let (place, row) = ((index % across) as f64 + 0.5, (index / across) as f64 + 0.5);
        let centre =
            Point::new(blank.x0 + 3.0 + spacing * place, blank.y1 - row_height * row + 4.5);
        let depth = if has_one_depth(sheet.design) {
            "through".into()
        } else {
            format!("{} deep", units.size(bore.depth))
        };
        let lines = if sheet.design.has_bowls() {
            [depth, format!("rim {}", units.size(bore.rim()))]
        } else {
            [Units::of_size(bore.cutter).show(bore.cutter), depth]
        };
        for (line, words) in lines.into_iter().enumerate() {
            let at = centre - Vec2::new(0.0, widest / 2.0 + 5.0 + 4.2 * line as f64);
            let text = Text::new(words, LABEL - 0.4 * line as f64, at).aligned(0.5);
            strip.labels.text(
                if bore == sheet.design.stock.bore() { text.bold() } else { text }
                    .within(spacing - 1.5),
            );
        }
        strip.holes.push((
            Hole {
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
