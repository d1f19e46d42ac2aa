//! A small picture of the board, with pieces and moves on it.

use kurbo::{Affine, Point};

use super::symbols::symbol;
use super::{Sheet, ornaments, play};
use crate::board::{Colour, HoleId};
use crate::design::{Design, Stock};
use crate::drawing::{Drawing, Style};
use crate::geometry::shapes;
use crate::rgb::Rgb;

/// Drawn with the closest holes this far apart whatever the board's size, then scaled.
const PITCH: f64 = 10.0;

#[derive(Default)]
pub(super) struct Diagram {
    pub pieces: Vec<(HoleId, Colour)>,
    /// Each move as the holes it turns at.
    pub moves: Vec<Vec<HoleId>>,
    /// Whether to name the empty holes.
    pub names: bool,
}

impl Diagram {
    pub fn draw(&self, sheet: &Sheet, width: f64) -> Drawing {
        let circle = PITCH * if self.names { 0.76 } else { 0.42 };

        let mut design = Design {
            pitch: PITCH / sheet.board().closest,
            stock: Stock::Paper { circle },
            ..sheet.design.clone()
        };
        // Pale paint and ink let pieces and names stand out.
        if self.names || !self.pieces.is_empty() {
            design.palette = design.palette.faded(if self.names { 0.3 } else { 0.55 });
        }
        let small = Sheet { design: &design, ..*sheet };
        let mut picture = play::surface(&small).as_picture();
        if self.names {
            for hole in small.holes() {
                let name = crate::drawing::Text::new(hole.name, 0.33 * PITCH, hole.centre);
                picture.text(name.centred().within(0.66 * PITCH));
            }
        }
        if self.pieces.is_empty() && !self.names {
            for plaque in &small.board().markings.plaques {
                picture.add(ornaments::rosette(&small, plaque).as_picture());
                picture.add(ornaments::emblem(&small, plaque).as_picture());
            }
        }
        for holes in &self.moves {
            picture
                .add(arrow(&holes.iter().map(|&hole| small.centre_of(hole)).collect::<Vec<_>>()));
        }
        for &(hole, colour) in &self.pieces {
            picture.add(disc(sheet, colour, small.centre_of(hole), 0.84 * PITCH));
        }
        let mut scaled = Drawing::default();
        scaled.add_placed(
            &picture,
            Affine::scale(width / picture.bounds().width().max(picture.bounds().height() / 1.2)),
        );
        scaled
    }
}

pub(crate) fn board_icon(sheet: &Sheet) -> Drawing {
    Diagram::default().draw(sheet, 100.0)
}

/// Three counters, leaning on one another.
pub(crate) fn counters_icon(sheet: &Sheet) -> Drawing {
    let mut drawing = Drawing::default();
    for (colour, centre) in
        [(Colour::Blue, (-7.0, 0.0)), (Colour::Yellow, (7.0, 0.0)), (Colour::Red, (0.0, 7.0))]
    {
        drawing.add(disc(sheet, colour, centre.into(), 12.0));
    }
    drawing
}

/// A piece seen from above, with its symbol.
pub(super) fn disc(sheet: &Sheet, colour: Colour, centre: Point, across: f64) -> Drawing {
    let paint = sheet.paint(colour);
    let mut disc = Drawing::default();
    disc.path(
        shapes::circle(centre, across / 2.0),
        Style::line(Rgb::BLACK, (0.03 * across).min(0.25)).filled(paint),
    );
    let ink = if paint.is_light() { Rgb(0x22, 0x22, 0x22) } else { Rgb::WHITE };
    disc.path(
        symbol(colour, centre, 0.52 * across, 0.0),
        Style::fill(if sheet.mono { Rgb::BLACK } else { ink }),
    );
    disc
}

fn arrow(points: &[Point]) -> Drawing {
    let mut drawing = Drawing::default();
    let [.., before, last] = *points else { return drawing };
    let direction = (last - before).normalize();
    let shaft = points[..points.len() - 1].iter().copied().chain([last - direction * 0.3 * PITCH]);
    drawing.path(shapes::polyline(shaft), Style::line(Rgb::BLACK, 0.11 * PITCH));
    drawing.path(
        shapes::arrowhead(last - direction * 0.22 * PITCH, direction, 0.56 * PITCH),
        Style::fill(Rgb::BLACK),
    );
    for &turn in &points[1..points.len() - 1] {
        drawing.path(shapes::circle(turn, 0.13 * PITCH), Style::fill(Rgb::BLACK));
    }
    drawing
}
