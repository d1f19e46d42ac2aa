//! The colour map: where each paint goes, and the ink lines.

use kurbo::{Point, Rect};

use super::Board;
use crate::design::Surface;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Purpose, Rgb, Style, Template};
use crate::games::Colour;
use crate::geometry::shapes;

pub(super) fn draw(board: &Board) -> Template {
    let design = board.design;
    let mut drawing = board.ground(board.middle(), (0.014 * design.pitch).clamp(0.15, 0.6));
    for hole in board.holes() {
        drawing.hole(hole, Style::line(Rgb::BLACK, 0.22).filled(Rgb::WHITE));
    }
    drawing.add(board.edges(design.size / 2.0 - (board.layout().reach() + 0.55) * design.pitch));
    drawing.add(board.captions(false));
    drawing.add(board.note(0, |column| {
        column.title(&design.title, 1.7, 2);
        legend(board, column);
    }));
    drawing.add(board.note(1, |column| advice(board, column)));
    Template::new("Colour map", Purpose::Workshop, board.blank(), drawing)
}

fn legend(board: &Board, column: &mut Column) {
    let (palette, mut key) = (&board.design.palette, Vec::new());
    let given = |surface| palette.chosen(surface).map(|paint| paint.name.as_str());
    for colour in
        Colour::ALL.into_iter().filter(|colour| board.design.game.colours.contains(colour))
    {
        let paint =
            given(Surface::Player(colour)).map_or(String::new(), |name| format!("in {name}"));
        key.push((board.paint(colour), colour.title(), paint));
    }
    let middle = given(Surface::Middle).map_or("bare".into(), |name| format!("in {name}"));
    key.push((board.middle().unwrap_or(Rgb::WHITE), "Middle", middle));
    key.push((
        board.ink(),
        "Lines",
        given(Surface::Ink).map_or("ink".into(), |name| format!("{name} ink")),
    ));
    let half = |entries: &[(Rgb, &str, String)]| {
        let mut half = column.part(0.49);
        for (rgb, name, remark) in entries {
            let mut swatch = Drawing::default();
            let square = Rect::from_center_size(Point::ZERO, (1.0, 1.0));
            swatch.path(shapes::rectangle(square), Style::line(Rgb::BLACK, 0.04).filled(*rgb));
            half.keyed(&swatch, name, remark);
        }
        half
    };
    let (left, right) = key.split_at(key.len() / 2);
    column.beside(vec![half(left), half(right)]);
}

fn advice(board: &Board, column: &mut Column) {
    let wording = &board.design.game.wording;
    column.heading("Paint, then ink");
    column.led(
        "Trace",
        &format!("the {} onto the board through carbon paper.", wording.painted_parts),
    );
    column.led("Use flat paint.", "India ink takes on flat paint, and runs on enamel.");
    column.led("Ink when dry.", wording.inking);
}
