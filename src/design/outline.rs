//! The edge of a piece that a machine cuts out: a whole blank, or a panel of one.

use geo::orient::{Direction, Orient};
use geo::{Area, Polygon};
use kurbo::{Affine, BezPath, Point, Rect};

use super::Blank;
use crate::geometry::{arcs, areas, shapes};

/// Fine enough for a round blank's arcs to be found again, in millimetres.
const FLATNESS: f64 = 0.002;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
    Blank(Blank),
    Panel(Polygon),
}

impl Outline {
    pub fn of_panel(path: &BezPath) -> Self {
        Self::Panel(shapes::geo_polygon(path, FLATNESS))
    }

    /// Counter-clockwise, with true arcs.
    pub fn path(&self) -> BezPath {
        match self {
            Self::Blank(blank) => blank.outline(),
            Self::Panel(panel) => arcs::through(&areas::corners(&panel.orient(Direction::Default))),
        }
    }

    pub fn polygon(&self) -> Polygon {
        match self {
            Self::Blank(blank) => shapes::geo_polygon(&blank.outline(), FLATNESS),
            Self::Panel(panel) => panel.clone(),
        }
    }

    pub fn bounds(&self) -> Rect {
        match self {
            Self::Blank(blank) => blank.bounds(),
            Self::Panel(panel) => shapes::bounds(areas::corners(panel)),
        }
    }

    /// How far inside the edge a point lies; negative outside.
    pub fn depth_inside(&self, at: Point) -> f64 {
        match self {
            Self::Blank(blank) => blank.depth_inside(at),
            Self::Panel(panel) => shapes::depth_inside(panel, at),
        }
    }

    /// With the edge moved outward all round; a negative distance moves it in.
    pub fn grown(&self, distance: f64) -> Self {
        match self {
            Self::Blank(blank) => Self::Blank(blank.grown(distance)),
            Self::Panel(_) if distance == 0.0 => self.clone(),
            Self::Panel(panel) => {
                let pieces = areas::grown(panel, distance).into_iter();
                let largest = pieces.max_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()));
                Self::Panel(largest.unwrap_or_else(|| panel.clone()))
            }
        }
    }

    pub fn turned_a_quarter(&self) -> Self {
        match self {
            Self::Blank(blank) => Self::Blank(blank.turned_a_quarter()),
            Self::Panel(panel) => Self::Panel(areas::placed(panel, shapes::QUARTER_TURN)),
        }
    }

    /// Brings the middle of its bounds to the origin, which is where a part's file has it.
    pub fn centring(&self) -> Affine {
        Affine::translate(-self.bounds().center().to_vec2())
    }
}
