//! What a tool's shape takes out of the stock along its moves.

use std::cell::Cell;
use std::f64::consts::TAU;

use kurbo::Point;

use super::motion::Move;
use crate::design::{Bit, Bore};
use crate::geometry::EPSILON;
use crate::{Error, Result, limits};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Tool {
    pub bit: Bit,
    pub diameter: f64,
}

impl Tool {
    /// How far above the tip the edge is, at `radius` from the axis.
    fn rise(self, radius: f64) -> f64 {
        let bore = self.bore(0.0);
        bore.depth_at(0.0) - bore.depth_at(radius)
    }

    fn bore(self, depth: f64) -> Bore {
        Bore { bit: self.bit, cutter: self.diameter, depth, through: false, spur: 0.0 }
    }

    /// How deep one move cuts at `point`. Exact for level moves and plunges. A ramp counts at its
    /// ends and where it passes nearest, so it is never taken to clear more than it does.
    fn depth_at(self, cut: &Move, point: Point) -> f64 {
        let depth = |share: f64| {
            let (place, tip) = cut.at(share);
            let radius = place.distance(point);
            (radius <= self.diameter / 2.0).then(|| tip - self.rise(radius))
        };
        cut.passes(point).into_iter().chain([0.0, 1.0]).filter_map(depth).fold(0.0, f64::max)
    }

    /// The most that one move deepens the cut at `point`.
    pub fn greatest_bite(self, moves: &[Move], point: Point) -> f64 {
        let bite = |(reached, greatest): (f64, f64), cut| {
            let depth = self.depth_at(cut, point);
            (reached.max(depth), greatest.max(depth - reached))
        };
        moves.iter().fold((0.0, 0.0), bite).1
    }

    /// How far from the axis it cuts the face, with its tip this deep.
    pub fn reach(self, depth: f64) -> f64 {
        let (radius, depth) = (self.diameter / 2.0, depth.max(0.0));
        match self.bit {
            Bit::Flat => radius,
            Bit::Twist => radius * (depth / self.rise(radius)).min(1.0),
            Bit::Ball => self.bore(depth).rim() / 2.0,
        }
    }
}

/// The work that is left for one program, in tests of a point against a move.
pub(super) struct Budget(Cell<usize>);

impl Budget {
    pub fn new() -> Self {
        Self(Cell::new(limits::SOUNDINGS))
    }

    pub fn spend(&self, tests: usize) -> Result<()> {
        let left = self.0.get().checked_sub(tests).ok_or_else(|| {
            Error::new("the program has too many passes to simulate")
                .with_hint("use a larger tool, or check the drawing that it was made from")
        })?;
        self.0.set(left);
        Ok(())
    }
}

/// The hollow that some moves leave.
pub(super) struct Sweep<'a> {
    tool: Tool,
    deepest_first: Vec<Move>,
    budget: &'a Budget,
}

impl<'a> Sweep<'a> {
    pub fn new(moves: &[Move], tool: Tool, budget: &'a Budget) -> Self {
        let mut deepest_first = moves.to_vec();
        deepest_first.sort_by(|a, b| b.deepest().total_cmp(&a.deepest()));
        Self { tool, deepest_first, budget }
    }

    pub fn deepest(&self) -> f64 {
        self.deepest_first.first().map_or(0.0, Move::deepest)
    }

    pub fn depth_at(&self, point: Point) -> Result<f64> {
        let mut depth = 0.0f64;
        for cut in &self.deepest_first {
            if cut.deepest() <= depth + EPSILON {
                break;
            }
            self.budget.spend(1)?;
            depth = depth.max(self.tool.depth_at(cut, point));
        }
        Ok(depth)
    }
}

/// The most that one peck, lap or turn of a helix goes below all before it.
pub(super) fn greatest_step(moves: &[Move]) -> f64 {
    let (mut reached, mut greatest, mut turned) = (0.0f64, 0.0f64, 0.0);
    for cut in moves {
        let helix = cut.turn.filter(|_| cut.depths[1] > cut.depths[0]);
        turned += helix.map_or(TAU, |turn| turn.sweep.abs());
        if turned > TAU - 0.01 {
            greatest = greatest.max(cut.deepest() - reached);
            (reached, turned) = (reached.max(cut.deepest()), 0.0);
        }
    }
    greatest
}
