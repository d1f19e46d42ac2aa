//! A recognised board laid over the drawing: what each kind of fault is measured against.

use kurbo::{Affine, Point};

use crate::board::{Board, HoleId};
use crate::check::policy::Policy;
use crate::check::report::Problem;
use crate::design::{Bore, Design, Outline};
use crate::fault::Fault;
use crate::games::Layout;
use crate::geometry::{INCH, decimal};
use crate::input::spoken_list;

/// What a drawing is meant to be, where that is known.
#[derive(Clone, Copy, Default)]
pub(in crate::check) struct Intent<'a> {
    pub policy: Policy<'a>,
    /// The design that our own file stores.
    pub design: Option<&'a Design>,
    /// The edge that a panel stores, on the blank.
    pub panel: Option<&'a Outline>,
    /// A hole in section, for files that give depths.
    pub bore: Option<Bore>,
    pub pitch: Option<f64>,
    /// As drawn, so less any kerf.
    pub hole: Option<f64>,
    pub tolerance: Option<f64>,
    /// Whether the drawing was made in inches, so that messages should give them.
    pub in_inches: bool,
    /// Whether its marks show only where the holes are.
    pub centres_only: bool,
}

pub(super) struct Comparison<'a> {
    pub layout: &'a Layout,
    pub board: &'a Board,
    pub intent: Intent<'a>,
    pub pose: Affine,
    pub pitch: f64,
    pub diameter: f64,
    pub tolerance: f64,
}

impl Comparison<'_> {
    /// Where a hole belongs.
    pub fn place(&self, id: HoleId) -> Point {
        self.pose * self.board.holes[id].at
    }

    pub fn name(&self, id: HoleId) -> &str {
        &self.board.holes[id].name
    }

    /// The nearest hole's place, and how far off it is.
    pub fn nearest(&self, point: Point) -> (HoleId, f64) {
        let distances =
            (0..self.board.holes.len()).map(|id| (id, self.place(id).distance_squared(point)));
        let (id, squared) = distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        (id, squared.sqrt())
    }

    /// A problem about these holes, ringed where they belong.
    pub fn problem(&self, fault: Fault, ids: &[HoleId], message: String) -> Problem {
        let holes = ids.iter().map(|&id| self.name(id).to_owned()).collect();
        Problem {
            holes,
            at: ids.iter().map(|&id| self.place(id)).collect(),
            ..Problem::new(fault, message)
        }
    }

    /// A length in the drawing's own units.
    pub fn length(&self, length: f64) -> String {
        if self.intent.in_inches {
            let places = if length.abs() < 0.01 * INCH { 4 } else { 3 };
            format!("{} in ({})", decimal(length / INCH, places), mm(length))
        } else {
            mm(length)
        }
    }

    pub fn listed(&self, ids: &[HoleId]) -> String {
        spoken_list(&ids.iter().map(|&id| self.name(id)).collect::<Vec<_>>(), "and")
    }
}

pub(super) fn mm(length: f64) -> String {
    format!("{} mm", decimal(length, if length.abs() < 0.1 { 3 } else { 2 }))
}
