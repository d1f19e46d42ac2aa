//! The rules in force, as one text.

use kurbo::{Affine, Point, Shape};

use super::Sheet;
use super::diagram::{Diagram, piece};
use super::document::Document;
use crate::board::symbol_name;
use crate::drawing::Drawing;
use crate::drawing::flow::Column;
use crate::games::{Example, Wording};
use crate::print::Page;

pub(crate) fn draw(sheet: &Sheet) -> Vec<Page> {
    let wording = &sheet.design.wording();
    let tagline = Some(&wording.tagline).filter(|it| !it.is_empty());
    let subtitle = tagline.map_or(String::new(), |words| format!("{words}."));
    Document::new(sheet, "How to play").single(&subtitle, |column| {
        let mut words = column.part(0.47);
        let mut picture = column.part(0.48);
        match &wording.example {
            Some(Example { pieces, moves, caption }) => {
                let (opening, rest) = wording.sections.split_at(2);
                sections(&mut words, opening);
                key(sheet, &mut words);
                let diagram =
                    Diagram { pieces: pieces.clone(), moves: moves.clone(), names: false };
                picture.figure(&diagram.draw(sheet, picture.width));
                picture.aside(caption);
                column.beside(vec![words, picture]);
                sections(column, rest);
            }
            None => {
                picture.figure(&Diagram::default().draw(sheet, 0.8 * picture.width));
                words.gap(2.0);
                key(sheet, &mut words);
                column.beside(vec![words, picture]);
                column.gap(0.6);
            }
        }
        own_words(wording, column);
        column.gap(0.5);
        column.aside(wording.credit);
    })
}

pub(super) fn sections(column: &mut Column, sections: &[(&str, Vec<String>)]) {
    for (heading, points) in sections {
        column.heading(heading);
        match points.as_slice() {
            [only] => column.paragraph(only),
            _ => points.iter().for_each(|point| column.item("•", "", point)),
        }
    }
}

pub(super) fn own_words(wording: &Wording, column: &mut Column) {
    if !wording.own_words.is_empty() && !wording.sections.is_empty() {
        column.heading("In our family");
    }
    column.prose(&wording.own_words);
}

/// Each colour's piece, and what a star means.
fn key(sheet: &Sheet, column: &mut Column) {
    let design = sheet.design;
    let pieces = format!("{}s", design.piece.noun());
    let half = |colours: &[_]| {
        let mut half = column.part(0.5);
        for &colour in colours {
            let remark = if design.has_symbols() || design.is_bare() {
                symbol_name(colour)
            } else {
                &pieces
            };
            half.keyed(&piece(sheet, colour, Point::ZERO, 1.1), colour.title(), remark);
        }
        half
    };
    let (left, right) = design.board.seats.split_at(design.board.seats.len() / 2);
    column.beside(vec![half(left), half(right)]);
    let is_played =
        design.game.race.is_some_and(|rules| rules.plays_centre_of(&design.board.holes));
    if let Some(star) =
        design.board.markings.stars.last().filter(|_| is_played && design.rules_text.is_empty())
    {
        let bounds = (Affine::scale(design.pitch) * star).bounding_box();
        let mut key = Drawing::default();
        let to_unit =
            Affine::scale(1.2 / bounds.width()) * Affine::translate(-bounds.center().to_vec2());
        key.add_placed(&sheet.centre_star(), to_unit);
        column.keyed(&key, "Starred", "the shortcut and the centre");
    }
}
