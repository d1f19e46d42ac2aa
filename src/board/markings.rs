//! What is painted and lettered round the holes.

use kurbo::{BezPath, Circle, Point, Vec2};

use super::{Colour, Role};

/// How far paint reaches beyond the hole centres, in pitches: half a row of the star.
pub(crate) const PAINT_REACH: f64 = 0.433_012_701_892_219_3;

#[derive(Debug, Default)]
pub(crate) struct Markings {
    /// In painting order.
    pub regions: Vec<Region>,
    /// The shared ground, under the regions.
    pub middle: BezPath,
    pub yards: Vec<Yard>,
    pub plaques: Vec<Plaque>,
    pub arrows: Vec<Arrow>,
    pub captions: Vec<Caption>,
}

#[derive(Debug)]
pub(crate) struct Region {
    pub colour: Colour,
    pub role: Role,
    /// What people call it: "triangle", "safe row".
    pub noun: &'static str,
    pub outline: BezPath,
}

/// Ground round a home, which a printed board tints in the player's colour.
#[derive(Debug)]
pub(crate) struct Yard {
    pub colour: Colour,
    /// The whole yard, then ever smaller parts of it that close in on the home.
    pub terraces: Vec<BezPath>,
}

/// Room on a printed board for an ornament, with words or a symbol in it.
#[derive(Debug)]
pub(crate) struct Plaque {
    pub circle: Circle,
    /// `None` for one in the centre.
    pub owner: Option<Colour>,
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
