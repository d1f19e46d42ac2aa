//! The built-in boards: the files in `templates/`, compiled in.

use super::{Design, Piece};
use crate::Result;
use crate::input::choose;

#[derive(Debug)]
pub(super) struct Template {
    pub name: &'static str,
    pub text: &'static str,
}

macro_rules! templates {
    ($($name:literal),*) => {
        [$(&Template { name: $name, text: include_str!(concat!("../../templates/", $name, ".toml")) }),*]
    };
}

pub(super) const ALL: [&Template; 6] =
    templates!["star", "star-peg", "star-jiffy", "swedish", "swedish-peg", "swedish-jiffy"];

pub(super) fn find(name: &str) -> Result<&'static Template> {
    choose("board", name, &ALL, |template| template.name)
}

/// The name of the built-in of the same game, for the same kind of piece.
pub(super) fn nearest(design: &Design) -> String {
    let suffix = match design.piece {
        Piece::Marble => "",
        Piece::Peg { .. } => "-peg",
        Piece::Counter => "-jiffy",
    };
    format!("{}{suffix}", design.game.key)
}
