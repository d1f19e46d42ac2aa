//! The finished paper board.

use kurbo::{Affine, Point, Vec2};

use super::Board;
use super::symbols::symbol;
use crate::design::Palette;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Hole, Layer, Purpose, Rgb, Style, Template, Text};
use crate::games::{Colour, Role};

/// A smaller circle has room for its name alone; the symbol stays in the colour's caption.
const SMALLEST_WITH_SYMBOL: f64 = 7.0;

pub(crate) fn draw(board: &Board) -> Template {
    let mut drawing = surface(board);
    drawing.add(board.captions(true));
    for (hole, spot) in board.holes().zip(&board.layout().spots) {
        drawing.add(hole_face(board, &hole, spot.owner));
    }
    drawing.add(panel(board, 0, |column| {
        column.title(&board.design.title, 3.7, 3);
        column.gap(0.3);
        column.paragraph(board.design.game.wording.tagline);
    }));
    drawing.add(panel(board, 3, |column| {
        for (lead, text) in board.design.game.wording.in_brief {
            column.led(lead, text);
        }
    }));
    Template::new("Board", Purpose::Display, board.blank(), drawing)
}

/// The board with empty circles and no words.
pub(super) fn surface(board: &Board) -> Drawing {
    let weight = 0.014 * board.design.pitch;
    let middle =
        board.middle().unwrap_or(if board.mono { Rgb::WHITE } else { Palette::PAPER_MIDDLE });
    let mut drawing = Drawing::default();
    for (colour, yard) in &board.layout().yards {
        let style = match board.mono {
            true => Style::line(Rgb::BLACK, 0.5 * weight),
            false => Style::fill(board.paint(*colour).mixed(Rgb::WHITE, 0.8)),
        };
        drawing.path(Affine::scale(board.design.pitch) * yard, style.on(Layer::Paint));
    }
    drawing.add(board.ground(Some(middle), weight));
    for (hole, spot) in board.holes().zip(&board.layout().spots) {
        // A safe row's first holes are paler than its finish.
        let wash = if spot.role == Role::Finish { 0.62 } else { 0.86 };
        let fill =
            spot.owner.map_or(Rgb::WHITE, |owner| board.paint(owner).mixed(Rgb::WHITE, wash));
        drawing.hole(hole, Style::line(board.ink(), 1.2 * weight).filled(fill));
    }
    drawing
}

/// The owner's symbol, and the hole's name in small.
fn hole_face(board: &Board, hole: &Hole, owner: Option<Colour>) -> Drawing {
    let (mut face, across) = (Drawing::default(), hole.diameter);
    let ink = if board.mono { Rgb::BLACK } else { Rgb::GREY };
    let name = |most: f64, at| {
        Text::new(&hole.name, (0.14 * across).max(2.2).min(most * across), at)
            .centred()
            .coloured(ink)
    };
    match owner.filter(|_| across >= SMALLEST_WITH_SYMBOL) {
        Some(owner) => {
            let mark =
                symbol(owner, hole.centre + Vec2::new(0.0, 0.09 * across), 0.38 * across, 0.0);
            face.path(mark, Style::fill(board.mark_colour(owner)).on(Layer::Marks));
            face.text(name(0.2, hole.centre - Vec2::new(0.0, 0.27 * across)));
        }
        None => face.text(name(0.36, hole.centre)),
    }
    face
}

/// Centred text that scales with the board.
fn panel(board: &Board, index: usize, fill: impl Fn(&mut Column)) -> Drawing {
    let room = board.panel(index);
    let block = Column::fitted(room.width(), room.height(), 0.175 * board.design.pitch, |column| {
        (column.align, column.ink) = (0.5, board.ink());
        fill(column);
    });
    let mut drawing = Drawing::default();
    drawing.add_at(
        &block.drawing,
        Point::new(room.x0, room.center().y + block.height / 2.0).to_vec2(),
    );
    drawing
}
