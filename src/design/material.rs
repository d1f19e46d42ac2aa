//! What a board is made of.

use crate::geometry::INCH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Material {
    Wallboard,
    Plywood,
    Wood,
    /// A pierced top sheet, glued to a plain base.
    Laser,
    Paper,
}

impl Material {
    pub const ALL: [Self; 5] =
        [Self::Wallboard, Self::Plywood, Self::Wood, Self::Laser, Self::Paper];

    pub fn name(self) -> &'static str {
        ["wallboard", "plywood", "wood", "laser", "paper"][self as usize]
    }

    /// The stock as a shop would call it.
    pub fn noun(self) -> &'static str {
        if self == Self::Laser { "laser-cut top sheet" } else { self.name() }
    }

    pub fn usual_thickness(self) -> f64 {
        INCH * match self {
            Self::Wallboard => 3.0 / 16.0,
            Self::Plywood => 1.0 / 4.0,
            Self::Wood => 3.0 / 4.0,
            Self::Laser => 1.0 / 8.0,
            Self::Paper => 0.0,
        }
    }

    /// The side of the square strip nailed underneath.
    pub fn usual_frame(self) -> Option<f64> {
        (self == Self::Wallboard).then_some(INCH / 2.0)
    }
}
