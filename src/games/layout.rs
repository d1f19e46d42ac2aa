//! What a game hands to the sheets: holes, lines, regions and labels, all in pitches.

use kurbo::{BezPath, Point, Rect, Vec2};

use super::{Colour, Network};
use crate::geometry::shapes;

/// The blank is this many pitches across, unless the user sets both.
pub(crate) const PITCHES_ACROSS: f64 = 16.0;

/// How far paint reaches beyond the hole centres: half a row of the star.
pub(crate) const PAINT_REACH: f64 = 0.433_012_701_892_219_3;

pub(crate) struct Layout {
    pub spots: Vec<Spot>,
    pub links: Vec<Link>,
    /// In painting order.
    pub regions: Vec<Region>,
    /// The shared ground, under the regions.
    pub middle: BezPath,
    /// Ground that a printed board tints in a player's colour, round their home.
    pub yards: Vec<(Colour, BezPath)>,
    pub arrows: Vec<Arrow>,
    pub captions: Vec<Caption>,
    /// Empty ground for notes: top left, top right, bottom left, bottom right.
    pub panels: [Rect; 4],
    /// Two long distances, across and down, that prove a joined template.
    pub spans: [[&'static str; 2]; 2],
    /// The second step of the lattice the holes lie on. The first is one pitch to the right.
    pub lattice_step: Vec2,
    /// How many turns bring the holes back onto themselves.
    pub symmetry: usize,
}

/// Where a hole goes.
pub(crate) struct Spot {
    pub name: String,
    pub at: Point,
    pub owner: Option<Colour>,
    pub role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Shared,
    Home,
    Entry,
    Safe,
    Finish,
}

/// An ink line between two spots.
pub(crate) struct Link {
    pub ends: [usize; 2],
    /// `Shared` for the lattice or track; otherwise the part of a player's route it serves.
    pub role: Role,
}

pub(crate) struct Region {
    pub colour: Colour,
    pub role: Role,
    /// What people call it: "triangle", "safe row".
    pub noun: &'static str,
    pub outline: BezPath,
}

pub(crate) struct Arrow {
    pub at: Point,
    pub direction: Vec2,
}

/// Words beside a region, centred on `at` and turned to face its player.
pub(crate) struct Caption {
    pub text: String,
    pub at: Point,
    pub angle: f64,
    pub height: f64,
    /// Set on the caption that carries a player's symbol.
    pub symbol: Option<Colour>,
}

impl Layout {
    pub fn find(&self, name: &str) -> Option<usize> {
        self.spots.iter().position(|spot| spot.name.eq_ignore_ascii_case(name))
    }

    /// The board as designed, for the rules to play on.
    pub fn network(&self) -> Network {
        Network {
            names: self.spots.iter().map(|spot| spot.name.clone()).collect(),
            centres: self.spots.iter().map(|spot| spot.at).collect(),
            links: self.links.iter().map(|link| link.ends).collect(),
        }
    }

    /// The box round the hole centres.
    pub fn centres_box(&self) -> Rect {
        shapes::bounds(self.spots.iter().map(|spot| spot.at))
    }

    /// The furthest any centre lies from a centre line.
    pub fn reach(&self) -> f64 {
        let bounds = self.centres_box();
        bounds.x1.max(bounds.y1)
    }

    /// The least distance from any centre to the outline of any painted region.
    pub fn paint_clearance(&self) -> f64 {
        let outlines = self.regions.iter().map(|region| shapes::geo_polygon(&region.outline, 1e-4));
        let clearance = |outline: geo::Polygon| {
            let distances =
                self.spots.iter().map(|spot| shapes::depth_inside(&outline, spot.at).abs());
            distances.fold(f64::INFINITY, f64::min)
        };
        outlines.map(clearance).fold(f64::INFINITY, f64::min)
    }
}

/// The four panels, from the one at the top right.
pub(super) fn mirrored_panels(top_right: Rect) -> [Rect; 4] {
    let Rect { x0, y0, x1, y1 } = top_right;
    [(-1.0, 1.0), (1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
        .map(|(x, y)| Rect::new(x0 * x, y0 * y, x1 * x, y1 * y).abs())
}
