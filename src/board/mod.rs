//! A board as plain data that knows no game: holes, lines, paint and seats, all in pitches.

mod colour;
mod symbol;

use kurbo::{BezPath, Circle, Point, Vec2};

use crate::geometry::shapes;

pub use colour::Colour;
pub(crate) use symbol::{symbol, symbol_name};

#[derive(Debug)]
pub(crate) struct Board {
    pub holes: Vec<Hole>,
    pub links: Vec<Link>,
    pub markings: Markings,
    /// In the order that turns pass. Turning the board by one seat brings holes onto holes.
    pub seats: Vec<Colour>,
    /// Long distances that prove a joined template: across, down, and the two diagonals, which
    /// show a skew.
    pub spans: [[HoleId; 2]; 4],
    /// The width of the blank, unless the user sets both the size and the pitch.
    pub pitches_across: f64,
    /// The distance between the two closest holes.
    pub closest: f64,
    pub closest_pair: [HoleId; 2],
    /// The least distance from any centre to the outline of any painted region.
    pub paint_clearance: f64,
}

impl Board {
    /// The blank is the least whole number of pitches that keeps every centre a pitch inside it.
    pub fn new(
        holes: Vec<Hole>,
        links: Vec<Link>,
        markings: Markings,
        seats: Vec<Colour>,
        spans: [[HoleId; 2]; 4],
    ) -> Self {
        let (closest_pair, closest) = closest_pair(&holes);
        let clearance = |region: &Region| {
            let outline = shapes::geo_polygon(&region.outline, 1e-4);
            // No hole is wide enough to reach the paint from further off.
            let near = region.outline.control_box().inflate(closest, closest);
            let near = holes.iter().filter(|hole| near.contains(hole.at));
            let distances = near.map(|hole| shapes::depth_inside(&outline, hole.at).abs());
            distances.fold(f64::INFINITY, f64::min)
        };
        Self {
            pitches_across: (2.0 * (reach(&holes) + 1.0) - 1e-4).ceil(),
            // Rounded, so that holes typed with a few decimals are still one pitch apart.
            closest: (closest * 1e3).round() / 1e3,
            closest_pair,
            paint_clearance: markings.regions.iter().map(clearance).fold(f64::INFINITY, f64::min),
            holes,
            links,
            markings,
            seats,
            spans,
        }
    }

    pub fn find(&self, name: &str) -> Option<HoleId> {
        self.holes.iter().position(|hole| hole.name.eq_ignore_ascii_case(name))
    }

    /// The board as designed, for the rules to play on.
    pub fn network(&self) -> Network {
        Network {
            holes: self.holes.clone(),
            links: self.links.iter().map(|link| link.ends).collect(),
        }
    }

    /// The seats that so many players take, as evenly spread as they can be, in turn order.
    pub fn seating(&self, players: usize) -> Vec<Colour> {
        (0..players).map(|player| self.seats[player * self.seats.len() / players]).collect()
    }

    /// These players in the order of their turns, from the first one named.
    pub fn in_turn_order(&self, players: &[Colour]) -> Vec<Colour> {
        let starter = self.seats.iter().position(|seat| Some(seat) == players.first());
        let (after, from_starter) = self.seats.split_at(starter.unwrap_or(0));
        from_starter.iter().chain(after).copied().filter(|seat| players.contains(seat)).collect()
    }

    /// Whether a track's lines lead round the centre that way.
    pub fn runs_clockwise(&self) -> bool {
        let shared = self.links.iter().filter(|link| link.role == Role::Shared);
        let steps = shared.map(|link| link.ends.map(|end| self.holes[end].at.to_vec2()));
        steps.map(|[from, to]| from.cross(to)).sum::<f64>() < 0.0
    }

    pub fn pieces_each(&self) -> usize {
        self.holes.iter().filter(|hole| hole.role == Role::Home).count() / self.seats.len()
    }

    /// The furthest any centre lies from a centre line.
    pub fn reach(&self) -> f64 {
        reach(&self.holes)
    }
}

fn reach(holes: &[Hole]) -> f64 {
    holes.iter().map(|hole| hole.at.x.abs().max(hole.at.y.abs())).fold(0.0, f64::max)
}

/// A hole's place in its board's list.
pub(crate) type HoleId = usize;

#[derive(Clone, Debug)]
pub(crate) struct Hole {
    pub name: String,
    pub at: Point,
    pub owner: Option<Colour>,
    pub role: Role,
    /// Whether it is a hole of the track that leads to the centre.
    pub is_shortcut: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Role {
    Shared,
    Home,
    Entry,
    Safe,
    Finish,
    Centre,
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

/// How far paint reaches beyond the hole centres, in pitches: half a row of the star.
pub(crate) const PAINT_REACH: f64 = 0.433_012_701_892_219_3;

/// What is painted and lettered round the holes.
#[derive(Debug, Default)]
pub(crate) struct Markings {
    /// In painting order.
    pub regions: Vec<Region>,
    /// The shared ground, under the regions.
    pub middle: BezPath,
    /// Stars in ink, round the centre hole and the shortcuts.
    pub stars: Vec<BezPath>,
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
    /// Whether the centre hole lies in the middle of it.
    pub is_pierced: bool,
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
