//! Colour, line and layer.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Rgb(pub u8, pub u8, pub u8);

impl Rgb {
    pub const BLACK: Self = Self(0, 0, 0);
    pub const WHITE: Self = Self(255, 255, 255);
    /// For secondary text: a contrast of 6:1 on white.
    pub const GREY: Self = Self(0x62, 0x62, 0x66);
    /// For rules between table rows.
    pub const PALE: Self = Self(0xCF, 0xCF, 0xD2);

    pub fn hex(self) -> String {
        format!("#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }

    /// This colour moved `share` of the way to `other`.
    pub fn mixed(self, other: Self, share: f64) -> Self {
        let mix =
            |a: u8, b: u8| (f64::from(a) + (f64::from(b) - f64::from(a)) * share).round() as u8;
        Self(mix(self.0, other.0), mix(self.1, other.1), mix(self.2, other.2))
    }

    /// Whether dark marks read better on this colour than white ones.
    pub fn is_light(self) -> bool {
        self.brightness() > 170.0
    }

    /// Whether a thin line of one would be lost on the other.
    pub fn blends_with(self, other: Self) -> bool {
        (self.brightness() - other.brightness()).abs() < 35.0
    }

    /// From 0 to 255.
    fn brightness(self) -> f64 {
        0.299 * f64::from(self.0) + 0.587 * f64::from(self.1) + 0.114 * f64::from(self.2)
    }
}

/// What an item is for. Layers are painted in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Layer {
    Paint,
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
        ["paint", "score", "guides", "holes", "outline", "marks", "notes"][self as usize]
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
