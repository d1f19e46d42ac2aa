//! Holes, and the ink lines between them.

use kurbo::Point;

use super::Colour;

/// A hole's place in its board's list.
pub(crate) type HoleId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Hole {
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

/// The two holes that lie closest together, and how far apart they are.
pub(crate) fn closest_pair(holes: &[Hole]) -> ([HoleId; 2], f64) {
    let pairs = (0..holes.len()).flat_map(|b| (0..b).map(move |a| [a, b]));
    let measured = pairs.map(|[a, b]| ([a, b], holes[a].at.distance(holes[b].at)));
    // Of pairs that only rounding tells apart, the first is taken.
    measured
        .reduce(|best, pair| if pair.1 < best.1 - 1e-9 { pair } else { best })
        .unwrap_or_default()
}

/// An ink line between two holes.
#[derive(Debug)]
pub(crate) struct Link {
    pub ends: [HoleId; 2],
    /// `Shared` for the lattice or track; otherwise the part of a player's route it serves.
    pub role: Role,
}

/// Holes and the lines between them, as designed or as measured: all that the rules know of a board.
#[derive(Clone, Debug)]
pub(crate) struct Network {
    /// Their centres may be in any unit, seen from above.
    pub holes: Vec<Hole>,
    pub links: Vec<[HoleId; 2]>,
}

impl Network {
    pub fn name(&self, hole: HoleId) -> &str {
        &self.holes[hole].name
    }

    pub fn find(&self, name: &str) -> Option<HoleId> {
        self.holes.iter().position(|hole| hole.name.eq_ignore_ascii_case(name))
    }

    /// One player's holes of one kind, in order.
    pub fn owned_by(&self, player: Colour, role: Role) -> impl Iterator<Item = HoleId> {
        (0..self.holes.len())
            .filter(move |&id| (self.holes[id].owner, self.holes[id].role) == (Some(player), role))
    }

    pub fn neighbours(&self) -> Vec<Vec<HoleId>> {
        let mut neighbours = vec![Vec::new(); self.holes.len()];
        for &[a, b] in &self.links {
            neighbours[a].push(b);
            neighbours[b].push(a);
        }
        neighbours
    }
}
