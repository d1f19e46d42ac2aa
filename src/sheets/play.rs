//! The finished paper board.

use kurbo::{Affine, Point, Vec2};

use super::Sheet;
use super::symbols::symbol;
use crate::board::{Colour, Role};
use crate::design::Palette;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Hole, Layer, Purpose, Style, Template, Text};
use crate::rgb::Rgb;

/// A smaller circle has room for its name alone; the symbol stays in the colour's caption.
const SMALLEST_WITH_SYMBOL: f64 = 7.0;

pub(crate) fn draw(sheet: &Sheet) -> Template {
    let (mut drawing, wording) = (surface(sheet), sheet.design.wording());
    drawing.add(sheet.captions(true));
    for (hole, planned) in sheet.holes().zip(&sheet.board().holes) {
        drawing.add(hole_face(sheet, &hole, planned.owner));
    }
    drawing.add(panel(sheet, 0, |column| {
        column.title(&sheet.design.title, 3.7, 3);
        column.gap(0.3);
        column.paragraph(&wording.tagline);
    }));
    drawing.add(panel(sheet, 3, |column| {
        for (lead, text) in &wording.in_brief {
            column.led(lead, text);
        }
    }));
    Template::new("Board", Purpose::Display, sheet.blank(), drawing)
}

/// The board with empty circles and no words.
pub(super) fn surface(sheet: &Sheet) -> Drawing {
    let weight = 0.014 * sheet.design.pitch;
    let middle =
        sheet.middle().unwrap_or(if sheet.mono { Rgb::WHITE } else { Palette::PAPER_MIDDLE });
    let mut drawing = Drawing::default();
    for (colour, yard) in &sheet.board().markings.yards {
        let style = match sheet.mono {
            true => Style::line(Rgb::BLACK, 0.5 * weight),
            false => Style::fill(sheet.paint(*colour).mixed(Rgb::WHITE, 0.8)),
        };
        drawing.path(Affine::scale(sheet.design.pitch) * yard, style.on(Layer::Paint));
    }
    drawing.add(sheet.ground(Some(middle), weight));
    for (hole, planned) in sheet.holes().zip(&sheet.board().holes) {
        // A safe row's first holes are paler than its finish.
        let wash = if planned.role == Role::Finish { 0.62 } else { 0.86 };
        let fill =
            planned.owner.map_or(Rgb::WHITE, |owner| sheet.paint(owner).mixed(Rgb::WHITE, wash));
        drawing.hole(hole, Style::line(sheet.ink(), 1.2 * weight).filled(fill));
    }
    drawing
}

/// The owner's symbol, and the hole's name in small.
fn hole_face(sheet: &Sheet, hole: &Hole, owner: Option<Colour>) -> Drawing {
    let (mut face, across) = (Drawing::default(), hole.diameter);
    let ink = if sheet.mono { Rgb::BLACK } else { Rgb::GREY };
    let name = |most: f64, at| {
        Text::new(&hole.name, (0.14 * across).max(2.2).min(most * across), at)
            .centred()
            .coloured(ink)
    };
    match owner.filter(|_| across >= SMALLEST_WITH_SYMBOL) {
        Some(owner) => {
            let mark =
                symbol(owner, hole.centre + Vec2::new(0.0, 0.09 * across), 0.38 * across, 0.0);
            face.path(mark, Style::fill(sheet.mark_colour(owner)).on(Layer::Marks));
            face.text(name(0.2, hole.centre - Vec2::new(0.0, 0.27 * across)));
        }
        None => face.text(name(0.36, hole.centre)),
    }
    face
}

/// Centred text that scales with the board.
fn panel(sheet: &Sheet, index: usize, fill: impl Fn(&mut Column)) -> Drawing {
    let room = sheet.panel(index);
    let block = Column::fitted(room.width(), room.height(), 0.175 * sheet.design.pitch, |column| {
        (column.align, column.ink) = (0.5, sheet.ink());
        fill(column);
    });
    let mut drawing = Drawing::default();
    drawing.add_at(
        &block.drawing,
        Point::new(room.x0, room.center().y + block.height / 2.0).to_vec2(),
    );
    drawing
}
