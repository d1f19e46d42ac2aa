//! Pictures of the board: small ones with pieces and moves on them, and the finished thing.

use kurbo::{Affine, Point, Vec2};

use super::{Sheet, ornaments, play};
use crate::board::symbol;
use crate::board::{Colour, HoleId};
use crate::design::{Design, Method, Piece, Stock};
use crate::drawing::{Drawing, Layer, SMALLEST_TYPE, Style, Text};
use crate::geometry::shapes;
use crate::rgb::Rgb;

/// Drawn with the closest holes this far apart whatever the board's size, then scaled.
pub(super) const PITCH: f64 = 10.0;

#[derive(Default)]
pub(super) struct Diagram {
    pub pieces: Vec<(HoleId, Colour)>,
    /// Each move as the holes it turns at.
    pub moves: Vec<Vec<HoleId>>,
    /// Whether to name the empty holes.
    pub names: bool,
}

impl Diagram {
    /// The empty board at [`PITCH`]. Faded paint and ink let pieces and names stand out.
    pub fn ground(sheet: &Sheet, circle: f64, fade: Option<f64>) -> Drawing {
        let mut design = reduced(sheet, circle);
        if let Some(fade) = fade {
            design.palette = design.palette.faded(fade);
        }
        play::surface(&Sheet { design: &design, ..*sheet }).as_picture()
    }

    pub fn draw(&self, sheet: &Sheet, width: f64) -> Drawing {
        let circle = PITCH * if self.names { 0.86 } else { 0.42 };
        let fade = if self.names { Some(0.3) } else { (!self.pieces.is_empty()).then_some(0.55) };
        let design = reduced(sheet, circle);
        let small = Sheet { design: &design, ..*sheet };
        let mut picture = Self::ground(sheet, circle, fade);
        let scale_of = |picture: &Drawing| {
            width / picture.bounds().width().max(picture.bounds().height() / 1.2)
        };
        if self.names {
            let least = SMALLEST_TYPE / scale_of(&picture);
            for hole in small.holes() {
                let name = Text::new(hole.name, 0.36 * PITCH, hole.centre).centred();
                let mut name = name.within(0.76 * PITCH);
                name.size = name.size.max(least);
                // On a very large track, a name that would run into the next is left out.
                if name.width().max(1.2 * name.size) < 0.95 * PITCH {
                    picture.text(name);
                }
            }
        }
        if fade.is_none() {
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
            picture.add(piece(sheet, colour, small.centre_of(hole), 0.84 * PITCH));
        }
        let mut scaled = Drawing::default();
        scaled.add_placed(&picture, Affine::scale(scale_of(&picture)));
        scaled
    }
}

fn reduced(sheet: &Sheet, circle: f64) -> Design {
    Design {
        pitch: PITCH / sheet.board().closest,
        stock: Stock::Paper { circle },
        ..sheet.design.clone()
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

/// One of this board's pieces, seen from above.
pub(super) fn piece(sheet: &Sheet, colour: Colour, centre: Point, across: f64) -> Drawing {
    if sheet.design.has_symbols() {
        return disc(sheet, colour, centre, across);
    }
    let paint = sheet.paint(colour);
    let mut piece = Drawing::default();
    let edge = Style::line(Rgb::BLACK, (0.03 * across).min(0.25));
    piece.path(shapes::circle(centre, across / 2.0), edge.filled(paint));
    if sheet.mono {
        piece.path(
            Text::new(colour.initial(), 0.7 * across, centre).bold().centred().outline(),
            Style::fill(Rgb::BLACK),
        );
    } else if sheet.design.piece == Piece::Marble {
        for (radius, shine) in [(0.27, 0.2), (0.17, 0.45), (0.08, 0.9)] {
            let at = centre + Vec2::new(-0.13, 0.14) * across;
            piece.path(
                shapes::circle(at, radius * across),
                Style::fill(paint.mixed(Rgb::WHITE, shine)),
            );
        }
    } else {
        let cup = Style::line(paint.mixed(Rgb::BLACK, 0.35), 0.03 * across);
        piece
            .path(shapes::circle(centre, 0.32 * across), cup.filled(paint.mixed(Rgb::WHITE, 0.25)));
    }
    piece
}

/// A counter, with its symbol.
pub(super) fn disc(sheet: &Sheet, colour: Colour, centre: Point, across: f64) -> Drawing {
    let paint = sheet.paint(colour);
    let mut disc = Drawing::default();
    if sheet.light {
        // A ring and the symbol carry the colour, over a pale wash.
        let edge = Style::line(Rgb::BLACK, (0.03 * across).min(0.2));
        disc.path(shapes::circle(centre, across / 2.0), edge.filled(paint.mixed(Rgb::WHITE, 0.95)));
        disc.path(shapes::circle(centre, 0.43 * across), Style::line(paint, 0.03 * across));
        let mark = Style::line(paint.mixed(Rgb::BLACK, 0.4), 0.01 * across).filled(paint);
        disc.path(symbol(colour, centre, 0.35 * across, 0.0), mark);
        return disc;
    }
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

const WOOD: Rgb = Rgb(0xE6, 0xC9, 0x9A);
const END_GRAIN: Rgb = Rgb(0x9A, 0x72, 0x42);
const SHADOW: Rgb = Rgb(0x3E, 0x2A, 0x16);

/// The board as it will look when it is made.
pub(crate) fn finished(sheet: &Sheet) -> Drawing {
    let design = sheet.design;
    let (face, edge) = if design.is_paper() || design.method == Method::Printer {
        (Rgb::WHITE, Rgb::GREY)
    } else {
        (WOOD, END_GRAIN)
    };
    let mut drawing = Drawing::default();
    let rim = design.blank.width() / 250.0;
    let style = Style::line(edge, rim).filled(face).on(Layer::Paint);
    drawing.path(design.blank.grown(-rim / 2.0).outline(), style);
    if design.is_paper() {
        drawing.add(play::draw(sheet).drawing);
        return drawing;
    }
    // How it is printed does not change how the wood is painted.
    let sheet = Sheet { mono: false, light: false, ..*sheet };
    let mut ground = sheet.ground(sheet.middle(), sheet.line_weight());
    for item in
        ground.items.iter_mut().filter(|it| design.is_bare() && it.style.layer == Layer::Paint)
    {
        item.style.fill = Some(face);
    }
    drawing.add(ground);
    drawing.add(sheet.inscription.drawn(SHADOW));
    if let Some(storage) = design.storage.as_ref() {
        // The gutter's inner side runs the other way, and so is left unfilled.
        let is_inner = |index: usize| storage.gutter().is_some() && index == 1;
        let rims = storage.rims().into_iter().enumerate();
        let rims = rims
            .flat_map(|(index, rim)| if is_inner(index) { rim.reverse_subpaths() } else { rim });
        drawing.path(
            rims.collect(),
            Style::line(END_GRAIN, rim).filled(WOOD.mixed(END_GRAIN, 0.4)).on(Layer::Marks),
        );
    }
    for hole in sheet.holes() {
        let radius = hole.diameter / 2.0;
        let floor = shapes::circle(hole.centre + Vec2::new(0.1, -0.14) * radius, 0.78 * radius);
        drawing.path(floor, Style::fill(END_GRAIN.mixed(SHADOW, 0.35)).on(Layer::Marks));
        drawing.hole(hole, Style::fill(SHADOW));
    }
    drawing
}
