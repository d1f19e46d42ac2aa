//! What a board is made of.

use crate::geometry::INCH;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Material {
    Drilled(Timber),
    /// A pierced top sheet, glued to a plain base.
    Laser,
    Paper,
}

/// Stock that takes a drill.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Timber {
    Hardboard,
    Mdf,
    Plywood,
    Wood,
}

impl Material {
    pub const HARDBOARD: Self = Self::Drilled(Timber::Hardboard);
    pub const MDF: Self = Self::Drilled(Timber::Mdf);
    pub const PLYWOOD: Self = Self::Drilled(Timber::Plywood);
    pub const WOOD: Self = Self::Drilled(Timber::Wood);

    /// The stock as a shop would call it.
    pub fn noun(self) -> &'static str {
        match self {
            Self::HARDBOARD => "hardboard",
            Self::MDF => "MDF",
            Self::PLYWOOD => "plywood",
            Self::WOOD => "wood",
            Self::Laser => "laser-cut top sheet",
            Self::Paper => "paper",
        }
    }

    pub fn usual_thickness(self) -> f64 {
        INCH * match self {
            Self::HARDBOARD => 3.0 / 16.0,
            Self::MDF => 1.0 / 2.0,
            Self::PLYWOOD => 1.0 / 4.0,
            Self::WOOD => 3.0 / 4.0,
            Self::Laser => 1.0 / 8.0,
            Self::Paper => 0.0,
        }
    }

    /// The side of the square strip nailed underneath.
    pub fn usual_frame(self) -> Option<f64> {
        (self == Self::HARDBOARD).then_some(INCH / 2.0)
    }
}
