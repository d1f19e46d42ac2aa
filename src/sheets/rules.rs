//! The rules, on one page.

use kurbo::Point;

use super::Board;
use super::diagram::{Diagram, disc};
use super::document::Document;
use super::symbols::symbol_name;
use crate::drawing::Page;
use crate::drawing::flow::Column;
use crate::games::Example;

pub(super) fn draw(board: &Board) -> Vec<Page> {
    let (design, wording) = (board.design, &board.design.game.wording);
    Document::new(board, "How to play").single(&format!("{}.", wording.tagline), |column| {
        let (opening, rest) = wording.sections.split_at(2);
        let (mut words, mut picture) = (column.part(0.47), column.part(0.48));
        sections(board, &mut words, opening);
        key(board, &mut words);
        picture.figure(&diagram(&wording.example).draw(board, picture.width));
        picture.aside(&board.worded(wording.example.caption));
        column.beside(vec![words, picture]);
        sections(board, column, rest);
        if design.house_rules.iter().next().is_some() {
            column.heading("House rules, which come first");
            for rule in design.house_rules.iter() {
                column.item("•", "", rule.wording);
            }
        }
        column.gap(0.5);
        column.aside(wording.credit);
    })
}

fn sections(board: &Board, column: &mut Column, sections: &[(&str, &[&str])]) {
    for &(heading, points) in sections {
        column.heading(heading);
        match points {
            [only] => column.paragraph(&board.worded(only)),
            _ => points.iter().for_each(|point| column.item("•", "", &board.worded(point))),
        }
    }
}

/// Each colour with its symbol.
fn key(board: &Board, column: &mut Column) {
    let colours = board.design.game.colours;
    let half = |colours: &[_]| {
        let mut half = column.part(0.5);
        for &colour in colours {
            half.keyed(&disc(board, colour, Point::ZERO, 1.1), colour.title(), symbol_name(colour));
        }
        half
    };
    let (left, right) = colours.split_at(colours.len() / 2);
    column.beside(vec![half(left), half(right)]);
}

fn diagram(example: &Example) -> Diagram<'static> {
    let placed =
        |&(colour, holes): &(_, &'static str)| holes.split(' ').map(move |hole| (hole, colour));
    Diagram {
        pieces: example.pieces.iter().flat_map(placed).collect(),
        moves: example.moves.iter().map(|holes| holes.split(' ').collect()).collect(),
        names: false,
    }
}
