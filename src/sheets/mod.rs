//! One file a sheet: a [`Board`] in, a true-scale template or a paged document out.
//! No sheet names a game.

mod board;
mod counters;
mod coupon;
mod cut;
mod diagram;
mod document;
mod drill;
mod guide;
mod jig;
mod paint;
mod part;
mod play;
mod rules;
mod symbols;
mod test_game;

pub(crate) use board::Board;
pub(crate) use diagram::{board_icon, counters_icon};
pub(crate) use guide::cross_section;
pub(crate) use part::Part;
pub(crate) use play::draw as paper_board;

use crate::Result;
use crate::drawing::{Page, Template};
use crate::formats::Format::{self, Csv, Dxf, Gcode, Pdf, Svg};

pub(crate) type DrawTemplate = fn(&Board) -> Result<Template>;
pub(crate) type DrawParts = fn(&Board) -> Result<Vec<Part>>;

/// How a sheet is drawn, which settles the formats it comes in.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Document(fn(&Board) -> Result<Vec<Page>>),
    Template(DrawTemplate),
    Parts(DrawParts),
    /// A template to print, or a part for a machine to cut.
    Either(DrawTemplate, DrawParts),
}

/// Which boards have a sheet, and which get it when no sheet is named.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Offer {
    Always,
    UsualForWood,
    UsualForPaper,
    OnRequest,
    OnRequestForWood,
}

pub(crate) struct Sheet {
    pub name: &'static str,
    pub about: &'static str,
    offer: Offer,
    pub draw: Draw,
}

pub(crate) const SHEETS: [&Sheet; 10] = [
    &Sheet {
        name: "drill",
        about: "1:1 template to tape on, punch and drill through",
        offer: Offer::UsualForWood,
        draw: Draw::Template(|board| Ok(drill::draw(board))),
    },
    &Sheet {
        name: "paint",
        about: "1:1 map of the colours and the ink lines",
        offer: Offer::UsualForWood,
        draw: Draw::Template(|board| Ok(paint::draw(board))),
    },
    &Sheet {
        name: "play",
        about: "the finished paper board",
        offer: Offer::UsualForPaper,
        draw: Draw::Template(|board| Ok(play::draw(board))),
    },
    &Sheet {
        name: "counters",
        about: "discs to cut out",
        offer: Offer::UsualForPaper,
        draw: Draw::Document(counters::draw),
    },
    &Sheet {
        name: "guide",
        about: "how to build this very board",
        offer: Offer::UsualForWood,
        draw: Draw::Document(|board| Ok(guide::draw(board))),
    },
    &Sheet {
        name: "rules",
        about: "the rules on one page",
        offer: Offer::Always,
        draw: Draw::Document(|board| Ok(rules::draw(board))),
    },
    &Sheet {
        name: "test-game",
        about: "a short game to follow by hand on the finished board",
        offer: Offer::OnRequest,
        draw: Draw::Document(test_game::draw),
    },
    &Sheet {
        name: "cut",
        about: "geometry alone, for a laser or CNC router",
        offer: Offer::OnRequestForWood,
        draw: Draw::Parts(|board| Ok(cut::parts(board))),
    },
    &Sheet {
        name: "jig",
        about: "the holes sized for a router's guide bushing",
        offer: Offer::OnRequestForWood,
        draw: Draw::Either(jig::draw, jig::parts),
    },
    &Sheet {
        name: "coupon",
        about: "a strip of trial holes, to try on scrap",
        offer: Offer::OnRequestForWood,
        draw: Draw::Either(|board| Ok(coupon::draw(board)), |board| Ok(coupon::parts(board))),
    },
];

impl Sheet {
    pub fn formats(&self) -> &'static [Format] {
        match self.draw {
            Draw::Document(_) => &[Pdf],
            Draw::Template(_) => &[Svg, Pdf],
            Draw::Parts(_) => &[Svg, Dxf, Gcode, Csv],
            Draw::Either(..) => &[Svg, Pdf, Dxf, Gcode],
        }
    }

    /// The formats it gets when none is named.
    pub fn usual_formats(&self) -> &'static [Format] {
        match self.draw {
            Draw::Parts(_) => &[Svg, Dxf],
            Draw::Either(..) => &[Pdf],
            _ => self.formats(),
        }
    }

    pub fn is_possible(&self, on_paper: bool) -> bool {
        !(on_paper && self.offer == Offer::OnRequestForWood)
    }

    pub fn is_usual(&self, on_paper: bool) -> bool {
        [Offer::Always, if on_paper { Offer::UsualForPaper } else { Offer::UsualForWood }]
            .contains(&self.offer)
    }
}
