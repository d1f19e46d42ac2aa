//! A board as plain data that knows no game: holes, lines, paint and seats, all in pitches.

mod colour;
mod hole;
mod markings;

pub use colour::Colour;
pub(crate) use hole::{Hole, HoleId, Link, Network, Role, closest_pair};
pub(crate) use markings::{Arrow, Caption, Markings, PAINT_REACH, Plaque, Region, Yard};

use crate::geometry::shapes;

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
