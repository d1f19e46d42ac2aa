//! What is painted and lettered round the holes.

use kurbo::{BezPath, Point, Vec2};

use super::{Colour, Role};

/// How far paint reaches beyond the hole centres, in pitches: half a row of the star.
pub(crate) const PAINT_REACH: f64 = 0.433_012_701_892_219_3;

#[derive(Debug, Default)]
pub(crate) struct Markings {
    /// In painting order.
    pub regions: Vec<Region>,
    /// The shared ground, under the regions.
    pub middle: BezPath,
    /// Ground that a printed board tints in a player's colour, round their home.
    pub yards: Vec<(Colour, BezPath)>,
    pub arrows: Vec<Arrow>,
    pub captions: Vec<Caption>,
    /// Empty ground for notes: top left, top right, bottom left, bottom right.
    pub panels: [kurbo::Rect; 4],
    /// The second step of the lattice the holes lie on. The first is one pitch to the right.
    pub lattice_step: Vec2,
}

#[derive(Debug)]
pub(crate) struct Region {
    pub colour: Colour,
    pub role: Role,
    /// What people call it: "triangle", "safe row".
    pub noun: &'static str,
    pub outline: BezPath,
}

#[derive(Debug)]
pub(crate) struct Arrow {
    pub at: Point,
    pub direction: Vec2,
}

/// Words beside a region, centred on `at` and turned to face its player.
#[derive(Debug)]
pub(crate) struct Caption {
    pub text: String,
    pub at: Point,
    pub angle: f64,
    pub height: f64,
    /// Set on the caption that carries a player's symbol.
    pub symbol: Option<Colour>,
}
