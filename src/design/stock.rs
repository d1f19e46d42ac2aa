//! The stock and the holes in it, in a form that cannot describe paper with a frame.

use super::material::Timber;
use super::{Bit, Bore, Material};

/// A `frame` is the side of the square strip under the edges.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stock {
    Paper {
        circle: f64,
    },
    /// `thickness` is the pierced top's, and so the depth of its holes.
    Laser {
        thickness: f64,
        hole: f64,
        frame: Option<f64>,
    },
    Drilled {
        timber: Timber,
        thickness: f64,
        bore: Bore,
        frame: Option<f64>,
    },
}

impl Stock {
    pub fn material(&self) -> Material {
        match *self {
            Self::Paper { .. } => Material::Paper,
            Self::Laser { .. } => Material::Laser,
            Self::Drilled { timber, .. } => Material::Drilled(timber),
        }
    }

    pub fn thickness(&self) -> f64 {
        match *self {
            Self::Paper { .. } => 0.0,
            Self::Laser { thickness, .. } | Self::Drilled { thickness, .. } => thickness,
        }
    }

    pub fn frame(&self) -> Option<f64> {
        match *self {
            Self::Paper { .. } => None,
            Self::Laser { frame, .. } | Self::Drilled { frame, .. } => frame,
        }
    }

    /// One hole in section. On paper it has no depth.
    pub fn bore(&self) -> Bore {
        let plain =
            |cutter, depth| Bore { bit: Bit::Flat, cutter, depth, through: false, spur: 0.0 };
        match *self {
            Self::Paper { circle } => plain(circle, 0.0),
            Self::Laser { thickness, hole, .. } => plain(hole, thickness),
            Self::Drilled { bore, .. } => bore,
        }
    }

    /// What is left under a drilled blind hole.
    pub fn floor(&self) -> Option<f64> {
        match *self {
            Self::Drilled { thickness, bore, .. } => {
                (!bore.through).then(|| thickness - bore.deepest())
            }
            Self::Paper { .. } | Self::Laser { .. } => None,
        }
    }

    /// Whether a plain sheet is glued underneath, to close holes that no frame lifts off the table.
    pub fn has_backer(&self) -> bool {
        match *self {
            Self::Drilled { bore, frame, .. } => bore.through && frame.is_none(),
            Self::Paper { .. } | Self::Laser { .. } => false,
        }
    }

    /// The same stock, with these holes.
    pub fn with_bore(self, bore: Bore) -> Self {
        match self {
            Self::Drilled { timber, thickness, frame, .. } => {
                Self::Drilled { timber, thickness, bore, frame }
            }
            Self::Paper { .. } | Self::Laser { .. } => self.with_cutter(bore.cutter),
        }
    }

    /// The same stock, with holes made by a cutter of this width.
    pub fn with_cutter(mut self, width: f64) -> Self {
        match &mut self {
            Self::Paper { circle: cutter }
            | Self::Laser { hole: cutter, .. }
            | Self::Drilled { bore: Bore { cutter, .. }, .. } => *cutter = width,
        }
        self
    }
}
