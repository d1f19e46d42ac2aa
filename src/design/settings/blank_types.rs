//! The types of the settings that describe the blank.

use kurbo::Size;

use super::value::{Choice, Input, Value};
use crate::Result;
use crate::design::{Blank, BlankShape};
use crate::geometry::Length;

impl Choice for BlankShape {
    const NOUN: &str = "shape";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::Square, "square", "Square"),
        (Self::Round, "round", "Round"),
        (Self::Hexagon, "hexagon", "Hexagon"),
        (Self::Octagon, "octagon", "Octagon"),
    ];
    const ALSO: &[(Self, &str)] = &[
        (Self::Square, "rectangle"),
        (Self::Round, "circle"),
        (Self::Hexagon, "hex"),
        (Self::Hexagon, "hexagonal"),
        (Self::Octagon, "octagonal"),
    ];
}

/// One length, or a rectangle's two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BlankSize {
    pub width: Length,
    pub height: Option<Length>,
}

impl BlankSize {
    pub fn blank(self, shape: BlankShape) -> Blank {
        match self.height.filter(|_| shape == BlankShape::Square) {
            Some(height) => Blank::rectangle(Size::new(self.width.mm, height.mm)),
            None => Blank::regular(shape, self.width.mm),
        }
    }

    pub fn narrowest(self) -> Length {
        self.height.filter(|height| height.mm < self.width.mm).unwrap_or(self.width)
    }

    /// With this narrowest width. A rectangle's other side is in proportion, rounded up to `step`.
    pub fn resized(self, narrowest: Length, step: f64) -> Self {
        let scale = narrowest.mm / self.narrowest().mm;
        let side = |side: Length| Length {
            mm: (side.mm * scale / step - 1e-6).ceil() * step,
            ..narrowest
        };
        Self { width: side(self.width), height: self.height.map(side) }
    }
}

impl From<Length> for BlankSize {
    fn from(width: Length) -> Self {
        Self { width, height: None }
    }
}

impl Value for BlankSize {
    fn parse(text: &str) -> Result<Self> {
        if text.contains(['x', 'X', '×', '*']) || text.contains(" by ") {
            Length::pair(text).map(|[width, height]| Self { width, height: Some(height) })
        } else {
            Length::positive(text).map(Self::from)
        }
    }

    fn spelled(&self) -> String {
        self.height.map_or(self.width.spelled(), |height| [self.width, height].spelled())
    }

    fn input() -> Input {
        Input::Length
    }
}
