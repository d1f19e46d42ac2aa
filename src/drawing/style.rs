//! Fill, line and layer.

use crate::rgb::Rgb;

/// What an item is for. Layers are painted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Paint,
    /// The outlines of an inscription, for a machine.
    Engrave,
    /// Lines to ink or score.
    Score,
    /// Centre lines and the frame's footprint.
    Guides,
    Holes,
    /// The edge of the blank. After the holes, so that a laser frees the board last.
    Outline,
    /// Crosshairs, arrows and symbols.
    Marks,
    Notes,
}

impl Layer {
    pub fn name(self) -> &'static str {
        ["paint", "engrave", "score", "guides", "holes", "outline", "marks", "notes"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub colour: Rgb,
    pub width: f64,
    /// Alternate lengths of ink and gap; empty for a solid line.
    pub dashes: &'static [f64],
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Style {
    pub layer: Layer,
    pub fill: Option<Rgb>,
    pub stroke: Option<Stroke>,
}

impl Style {
    pub fn fill(colour: Rgb) -> Self {
        Self { layer: Layer::Notes, fill: Some(colour), stroke: None }
    }

    pub fn line(colour: Rgb, width: f64) -> Self {
        Self {
            layer: Layer::Notes,
            fill: None,
            stroke: Some(Stroke { colour, width, dashes: &[] }),
        }
    }

    /// A fine black line that any printer can hold.
    pub fn hairline() -> Self {
        Self::line(Rgb::BLACK, 0.15)
    }

    pub fn filled(self, colour: Rgb) -> Self {
        Self { fill: Some(colour), ..self }
    }

    pub fn dashed(self, dashes: &'static [f64]) -> Self {
        Self { stroke: self.stroke.map(|stroke| Stroke { dashes, ..stroke }), ..self }
    }

    pub fn on(self, layer: Layer) -> Self {
        Self { layer, ..self }
    }
}
