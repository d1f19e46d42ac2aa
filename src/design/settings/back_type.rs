//! The type of the setting that names the other face.

use super::value::Choice;
use crate::design::{Design, templates};

/// The name of a built-in board, if the blank has a second face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Back(pub Option<&'static str>);

impl Choice for Back {
    const NOUN: &str = "back";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self(None), "none", "Plain"),
        (Self(Some("star")), "star", "Chinese checkers, for marbles"),
        (Self(Some("star-peg")), "star-peg", "Chinese checkers, for pegs"),
        (Self(Some("swedish")), "swedish", "Swedish Checkers, for marbles"),
        (Self(Some("swedish-peg")), "swedish-peg", "Swedish Checkers, for pegs"),
    ];
    /// Understood, so that the refusal can say why.
    const ALSO: &[(Self, &str)] =
        &[(Self(Some("star-jiffy")), "star-jiffy"), (Self(Some("swedish-jiffy")), "swedish-jiffy")];
}

impl Back {
    /// `None` for a paper board that has not been given one.
    pub fn of(design: &Design) -> Option<Self> {
        let Some(back) = &design.back else { return (!design.is_paper()).then_some(Self(None)) };
        Some(Self(Some(templates::find(&templates::nearest(back)).ok()?.name)))
    }
}
