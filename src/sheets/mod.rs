//! One file a sheet: a [`Board`] in, a true-scale template or a paged document out.
//! No sheet names a game.

mod board;
mod counters;
mod diagram;
mod document;
mod drill;
mod paint;
mod play;
mod rules;
mod symbols;
mod test_game;

pub(crate) use board::Board;

use crate::Result;
use crate::drawing::{Page, Template};
use crate::formats::Format::{self, Pdf, Svg};

/// How a sheet is drawn.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Template(fn(&Board) -> Result<Template>),
    Document(fn(&Board) -> Result<Vec<Page>>),
}

pub(crate) struct Sheet {
    pub name: &'static str,
    pub about: &'static str,
    /// Every format it comes in.
    pub formats: &'static [Format],
    /// The formats it gets when none is named.
    pub usual_formats: &'static [Format],
    /// Whether a wooden board, and a paper one, gets it when no sheet is named.
    pub usual: [bool; 2],
    pub needs_wood: bool,
    pub draw: Draw,
}

const PRINTED: Sheet = Sheet {
    name: "",
    about: "",
    formats: &[Pdf],
    usual_formats: &[Pdf],
    usual: [false, false],
    needs_wood: false,
    draw: Draw::Document(|_| Ok(Vec::new())),
};
const TRUE_SCALE: Sheet = Sheet { formats: &[Svg, Pdf], usual_formats: &[Svg, Pdf], ..PRINTED };

pub(crate) const PLAY: Sheet = Sheet {
    name: "play",
    about: "the finished paper board",
    usual: [false, true],
    draw: Draw::Template(|board| Ok(play::draw(board))),
    ..TRUE_SCALE
};

pub(crate) const SHEETS: &[&Sheet] = &[
    &Sheet {
        name: "drill",
        about: "1:1 template to tape on, punch and drill through",
        usual: [true, false],
        draw: Draw::Template(|board| Ok(drill::draw(board))),
        ..TRUE_SCALE
    },
    &Sheet {
        name: "paint",
        about: "1:1 map of the colours and the ink lines",
        usual: [true, false],
        draw: Draw::Template(|board| Ok(paint::draw(board))),
        ..TRUE_SCALE
    },
    &PLAY,
    &Sheet {
        name: "counters",
        about: "discs to cut out",
        usual: [false, true],
        draw: Draw::Document(counters::draw),
        ..PRINTED
    },
    &Sheet {
        name: "rules",
        about: "the rules on one page",
        usual: [true, true],
        draw: Draw::Document(|board| Ok(rules::draw(board))),
        ..PRINTED
    },
    &Sheet {
        name: "test-game",
        about: "a short game to follow by hand on the finished board",
        draw: Draw::Document(test_game::draw),
        ..PRINTED
    },
];
