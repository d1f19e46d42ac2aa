//! From TOML and flags to one checked [`Design`].
//!
//! A [`Recipe`] stacks layers of settings, `resolve` fills in what they leave out, `fit` judges
//! the result, and `remedy` searches for a change that would pass.

mod board_file;
mod bore;
mod fit;
mod machine;
mod material;
mod palette;
mod recipe;
mod remedy;
mod resolve;
mod settings;
mod starter;
mod templates;

pub(crate) use bore::{Bit, Bore, sink};
pub(crate) use fit::{Finding, LEAST_FLOOR, LEAST_WALL, judge_measured};
pub(crate) use machine::{Machine, Origin};
pub(crate) use material::Material;
pub(crate) use palette::{Paint, Palette, Surface};
pub use recipe::Recipe;

use crate::Error;
use crate::games::{Game, HouseRules};
use crate::geometry::Units;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Marble,
    Peg { shank: f64 },
    Counter,
}

impl Piece {
    pub fn noun(self) -> &'static str {
        match self {
            Self::Marble => "marble",
            Self::Peg { .. } => "peg",
            Self::Counter => "counter",
        }
    }
}

/// A board with every question answered, in millimetres.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Design {
    pub game: &'static Game,
    pub title: String,
    /// The side of the square blank.
    pub size: f64,
    pub pitch: f64,
    pub piece: Piece,
    /// Across a marble, a peg's head or a counter.
    pub piece_width: f64,
    pub material: Material,
    pub thickness: f64,
    /// On paper, a circle of no depth.
    pub bore: Bore,
    /// The side of the frame's square strip.
    pub frame: Option<f64>,
    pub palette: Palette,
    pub house_rules: HouseRules,
    pub machine: Machine,
    /// The system the design was given in, for messages about it.
    pub units: Units,
}

impl Design {
    pub fn is_paper(&self) -> bool {
        self.material == Material::Paper
    }

    /// A hole's width at the surface: the circle that is drawn.
    pub fn hole(&self) -> f64 {
        self.bore.rim()
    }

    /// The stock left under a drilled blind hole.
    pub fn floor(&self) -> Option<f64> {
        let drilled = !matches!(self.material, Material::Laser | Material::Paper);
        (drilled && !self.bore.through).then(|| self.thickness - self.bore.deepest())
    }

    /// Colours that cannot be told apart where they have to be.
    pub fn colour_warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::new();
        let middle = self.palette.chosen(Surface::Middle);
        if let Some(middle) = middle.filter(|middle| middle.rgb.blends_with(self.palette.ink())) {
            let message = format!("the ink lines will hardly show on a middle of {}", middle.name);
            warnings.push(
                Error::new(message)
                    .with_hint("set a contrasting `ink` under [colors]")
                    .about("colors.middle"),
            );
        }
        let Machine { outline_colour: outline, hole_colour: hole, score_colour: score, .. } =
            self.machine;
        if outline == hole || outline == score || hole == score {
            let warning =
                Error::new("two machine layers have one colour, so a laser may treat them alike");
            warnings.push(
                warning
                    .with_hint("give the outline, the holes and the score lines a colour each")
                    .about("hole-color"),
            );
        }
        warnings
    }

    /// One line that says what this board is.
    pub fn summary(&self, units: Units) -> String {
        let show = |mm| units.plain(mm);
        let (holes, hole) = (self.game.layout().spots.len(), show(self.hole()));
        let board = format!("{}, {} square", self.game.name, show(self.size));
        let pieces = format!(
            "{} apart, for {} {}s",
            show(self.pitch),
            show(self.piece_width),
            self.piece.noun()
        );
        if self.is_paper() {
            return format!("{board} on paper: {holes} circles of {hole}, {pieces}");
        }
        let depth = if self.bore.through {
            "through".into()
        } else {
            format!("{} deep", show(self.bore.depth))
        };
        let stock = format!("{} {}", show(self.thickness), self.material.noun());
        format!("{board} in {stock}: {holes} holes of {hole}, {depth}, {pieces}")
    }
}
