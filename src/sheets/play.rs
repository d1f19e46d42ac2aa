//! The finished paper board.

use kurbo::{Affine, Rect, Size, Vec2};

use super::Sheet;
use super::ornaments;
use super::sheet::{BOTTOM_RIGHT, TOP_LEFT};
use super::symbols::symbol;
use crate::board::Plaque;
use crate::board::{Colour, Role};
use crate::design::Palette;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Hole, Layer, Purpose, Style, Template, Text};
use crate::games::Wording;
use crate::rgb::Rgb;

/// A smaller circle has room for its name alone; the symbol stays in the colour's caption.
const SMALLEST_WITH_SYMBOL: f64 = 7.0;

pub(crate) fn draw(sheet: &Sheet) -> Template {
    let (mut drawing, wording) = (surface(sheet), sheet.design.wording());
    drawing.add(sheet.captions(true));
    for (hole, planned) in sheet.holes().zip(&sheet.board().holes) {
        drawing.add(hole_face(sheet, &hole, planned.owner));
    }
    add_words(sheet, &wording, &mut drawing);
    Template::new("Board", Purpose::Display, sheet.blank(), drawing)
}

/// The board with empty circles and no words.
pub(super) fn surface(sheet: &Sheet) -> Drawing {
    let weight = 0.014 * sheet.design.spacing();
    let middle =
        sheet.middle().unwrap_or(if sheet.mono { Rgb::WHITE } else { Palette::PAPER_MIDDLE });
    let mut drawing = Drawing::default();
    drawing.path(
        Affine::scale(sheet.design.pitch) * &sheet.board().markings.middle,
        Style::fill(middle).on(Layer::Paint),
    );
    drawing.add(ornaments::yards(sheet, weight));
    drawing.add(sheet.ground(None, weight));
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

/// The title and the reminders: on the board's plaques where it has them, and else on free ground.
fn add_words(sheet: &Sheet, wording: &Wording, drawing: &mut Drawing) {
    let title = |column: &mut Column| {
        column.title(&sheet.design.title, 3.7, 3);
        column.gap(0.3);
        column.paragraph(&wording.tagline);
    };
    let reminders = |column: &mut Column| {
        wording.in_brief.iter().for_each(|(lead, text)| column.led(lead, text))
    };
    // The centre first, then in reading order.
    let mut plaques: Vec<&Plaque> = sheet.board().markings.plaques.iter().collect();
    plaques.sort_by_key(|plaque| {
        let centre = plaque.circle.center;
        (plaque.owner.is_some(), (-10.0 * centre.y).round() as i64, centre.x as i64)
    });
    plaques.iter().for_each(|plaque| drawing.add(ornaments::rosette(sheet, plaque)));
    let mut plaques = plaques.into_iter();
    let most = Size::new(3.9, 2.7) * sheet.design.spacing();
    let mut next_room = |drawing: &Drawing, side| {
        plaques
            .next()
            .map(|plaque| ornaments::face(sheet, plaque))
            .or_else(|| sheet.free_ground(drawing, most, side))
    };
    if let Some(room) = next_room(drawing, TOP_LEFT) {
        drawing.add(centred(sheet, room, title));
    }
    let spare = sheet.board().markings.plaques.len().saturating_sub(1);
    if spare >= wording.in_brief.len() {
        for (lead, text) in &wording.in_brief {
            let Some(room) = next_room(drawing, BOTTOM_RIGHT) else { continue };
            drawing.add(centred(sheet, room, |column| {
                column.size *= 1.25;
                column.title(lead, 2.2, 1);
                column.paragraph(text);
            }));
        }
    } else if let Some(room) = next_room(drawing, BOTTOM_RIGHT) {
        drawing.add(centred(sheet, room, reminders));
    }
    plaques.for_each(|plaque| drawing.add(ornaments::emblem(sheet, plaque)));
}

/// Centred text that scales with the board.
fn centred(sheet: &Sheet, room: Rect, fill: impl Fn(&mut Column)) -> Drawing {
    let block =
        Column::fitted(room.width(), room.height(), 0.175 * sheet.design.spacing(), |column| {
            (column.align, column.ink) = (0.5, sheet.ink());
            fill(column);
        });
    let mut drawing = Drawing::default();
    drawing.add_at(&block.drawing, (room.x0, room.center().y + block.height / 2.0));
    drawing
}
