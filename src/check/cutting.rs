//! What a program does to the stock, or what a list of holes asks for. In millimetres.

use kurbo::Point;

use crate::design::Origin;
use crate::fault::Fault;

#[derive(Clone, Debug, Default)]
pub(super) struct Cutting {
    pub pockets: Vec<Pocket>,
    pub edge: Option<Edge>,
    pub mishaps: Vec<Mishap>,
    /// Where a program's header puts X0 Y0.
    pub origin: Option<Origin>,
    /// Whether the header says that the board lies turned a quarter.
    pub turned: bool,
    /// A laser also scores, and nothing says how deep it burns.
    pub is_laser: bool,
}

/// One round hole.
#[derive(Clone, Debug)]
pub(super) struct Pocket {
    pub centre: Point,
    /// Across, at the surface.
    pub rim: f64,
    /// Of the file, from 1.
    pub line: usize,
    pub inside: Inside,
}

#[derive(Clone, Debug)]
pub(super) enum Inside {
    Listed {
        name: String,
        depth: Option<f64>,
    },
    Cut(Floor),
    /// By a laser, to no known depth.
    Burnt,
}

#[derive(Clone, Debug)]
pub(super) struct Floor {
    /// The furthest that the tool's tip goes below the face.
    pub deepest: f64,
    /// The most that one pass goes below those before it.
    pub greatest_step: f64,
    /// Spread from the middle to the wall.
    pub soundings: Vec<Sounding>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Sounding {
    pub radius: f64,
    pub depth: f64,
}

/// The cut round the blank.
#[derive(Clone, Debug)]
pub(super) struct Edge {
    /// The finished edge, with its curves flattened.
    pub corners: Vec<Point>,
    pub deepest: f64,
    pub greatest_step: f64,
    /// The length that is cut less deep, as the tabs are.
    pub held: f64,
    /// The depth over the highest tab.
    pub shallowest: f64,
    pub line: usize,
}

/// Something that a program must not do, whatever the board.
#[derive(Clone, Debug)]
pub(super) struct Mishap {
    pub fault: Fault,
    pub what: &'static str,
    pub at: Option<Point>,
    pub line: usize,
}
