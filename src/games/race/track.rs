//! A race board as its owner would describe it: one player's share, and how many seats.

use std::f64::consts::TAU;

use kurbo::{Affine, Point, Vec2};

use crate::board::Colour::{self, Blue, Green, Orange, Red, Violet, Yellow};
use crate::board::{Hole, HoleId, Link, Role};
use crate::geometry::shapes;
use crate::geometry::trig::{angle_between, rotation, sin, unit_at};

/// In pitches: holes closer than this were meant to be one.
pub(super) const SAME_PLACE: f64 = 0.1;
/// A safe row may start beside the entry. A hole at the end of the lap then leads to it, if that is
/// no more than this many times as far away.
const NEARLY_AS_NEAR: f64 = 1.25;

/// The bottom player's holes, in pitches. The other seats are the same, turned about the centre.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Track {
    /// From 2 to 6.
    pub seats: usize,
    /// From the entry, as the marbles travel, to the hole before the next player's entry.
    pub way: Vec<Point>,
    /// In the order that they are reached.
    pub safe: Vec<Point>,
    /// One hole for each marble.
    pub home: Vec<Point>,
    /// Whether there is a hole at the centre.
    pub centre: bool,
    /// The holes of `way` that lead to it.
    pub shortcuts: Vec<Point>,
    /// Clockwise from the bottom. `None` for the usual ones.
    pub colours: Option<Vec<Colour>>,
}

fn on_grid(points: impl IntoIterator<Item = (i32, i32)>) -> Vec<Point> {
    points.into_iter().map(|(x, y)| Point::new(x.into(), y.into())).collect()
}

/// Takes the bottom seat so many seats clockwise.
fn turn(seat: usize, seats: usize) -> Affine {
    let Vec2 { x, y } = unit_at(-TAU * seat as f64 / seats as f64);
    // Rounded, so that a quarter turn is exact.
    let [cos, sin] = [x, y].map(|value| (value * 1e14).round() / 1e14);
    Affine::new([cos, sin, -sin, cos, 0.0, 0.0])
}

impl Track {
    /// Each home fills a corner, so that the holes are their own mirror image.
    pub fn cross() -> Self {
        let up_the_arm = (-6..=-1).map(|y| (-1, y));
        let out_the_next = (2..=6).map(|x| (-x, -1));
        Self {
            seats: 4,
            way: on_grid(up_the_arm.chain(out_the_next).chain([(-6, 0)])),
            safe: on_grid((-5..=-1).map(|y| (0, y))),
            home: on_grid([(-5, -6), (-6, -6), (-6, -5)]),
            ..Self::default()
        }
    }

    /// The cross of format version 1, whose homes bend each arm into a hook.
    pub fn early_cross() -> Self {
        Self { home: on_grid([(-3, -6), (-4, -6), (-5, -6)]), ..Self::cross() }
    }

    /// 48 holes on a circle, one pitch apart, with a home in the middle of each wedge.
    pub fn ring() -> Self {
        let step = TAU / 48.0;
        let radius = 0.5 / sin(TAU / 96.0);
        let clockwise = |angle: f64, x: f64, out: f64| rotation(-angle) * Point::new(x, -out);
        // A triangle of holes one pitch apart, with its tip toward the centre.
        let home = [(0.5, 6.0), (-0.5, 6.0), (0.0, 6.0 - 0.75f64.sqrt())];
        Self {
            seats: 6,
            way: (1..=8).map(|hole| clockwise(step * f64::from(hole), 0.0, radius)).collect(),
            safe: (1..=5).map(|hole| Point::new(0.0, f64::from(hole) - radius)).collect(),
            home: home.map(|(x, out)| clockwise(TAU / 12.0, x, out)).into(),
            ..Self::default()
        }
    }

    /// Wahoo's cross, with each home along a diagonal.
    pub fn wide_cross() -> Self {
        Self::wide_arms(4, 2.0, on_grid((4..=7).map(|out| (-out, -out))))
    }

    /// Six of the same arms round a hexagon, with a home in each notch.
    pub fn six_arm() -> Self {
        let notch = unit_at(-TAU / 3.0);
        let home = (0..4).map(|hole| (notch * (6.5 + f64::from(hole))).to_point());
        Self::wide_arms(6, 12f64.sqrt(), home.collect())
    }

    /// Arms five holes wide and six long, that start `inner` from the centre.
    fn wide_arms(seats: usize, inner: f64, home: Vec<Point>) -> Self {
        let at = |x: i32, out: i32| Point::new(x.into(), -inner - f64::from(out));
        let next = turn(1, seats);
        let up_the_arm = (0..=5).rev().map(|out| at(-2, out));
        let round_the_next = (1..=5).map(|out| at(2, out)).chain([1, 0, -1].map(|x| at(x, 5)));
        Self {
            seats,
            way: up_the_arm.chain(round_the_next.map(|hole| next * hole)).collect(),
            safe: (1..=4).rev().map(|out| at(0, out)).collect(),
            home,
            centre: true,
            shortcuts: vec![at(-2, 0)],
            colours: None,
        }
    }

    /// With every hole moved.
    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        let [way, safe, home, shortcuts] = [&self.way, &self.safe, &self.home, &self.shortcuts]
            .map(|holes| holes.iter().map(|&at| to(at)).collect());
        Self { way, safe, home, shortcuts, ..self.clone() }
    }

    /// Whether both are played alike. The order of a home's holes gives only their names.
    pub fn is_same(&self, other: &Self) -> bool {
        self.seats == other.seats
            && shapes::are_same_in_order(&self.way, &other.way)
            && shapes::are_same_in_order(&self.safe, &other.safe)
            && shapes::are_same(&self.home, &other.home)
            && self.centre == other.centre
            && shapes::are_same(&self.shortcuts, &other.shortcuts)
    }

    /// Clockwise from the bottom.
    pub fn colours(&self) -> &[Colour] {
        match (&self.colours, self.seats) {
            (Some(colours), _) => colours,
            (None, 2) => &[Yellow, Green],
            (None, 3) => &[Yellow, Red, Blue],
            (None, 4) => &[Yellow, Red, Green, Blue],
            (None, 5) => &[Yellow, Orange, Red, Green, Blue],
            (None, _) => &[Yellow, Orange, Red, Green, Violet, Blue],
        }
    }

    /// A way that has hardly turned about the centre, as one half drawn, counts as clockwise.
    pub fn is_clockwise(&self) -> bool {
        let steps = self.way.windows(2).map(|it| angle_between(it[0].to_vec2(), it[1].to_vec2()));
        steps.sum::<f64>() < 0.25 * TAU / self.seats as f64
    }

    /// The seat, counted clockwise, whose entry a marble comes to after so many shares of the way.
    /// The same sum gives the shares to a seat.
    pub fn seat_after(&self, shares: usize) -> usize {
        let shares = shares % self.seats;
        if self.is_clockwise() { shares } else { (self.seats - shares) % self.seats }
    }

    /// Takes the bottom seat so many seats clockwise.
    pub fn turn(&self, seat: usize) -> Affine {
        turn(seat, self.seats)
    }

    /// Each seat's colour, and the turn that takes the bottom seat there.
    pub(super) fn turns(&self) -> impl Iterator<Item = (Colour, Affine)> {
        self.colours().iter().enumerate().map(|(seat, &colour)| (colour, turn(seat, self.seats)))
    }

    /// The holes that everyone shares, in order from the bottom player's entry.
    pub fn whole_way(&self) -> Vec<Point> {
        let turns = (0..self.seats).map(|shares| self.turn(self.seat_after(shares)));
        turns.flat_map(|turn| self.way.iter().map(move |&at| turn * at)).collect()
    }

    /// The safe holes that the marbles have to fill.
    pub(super) fn finish(&self) -> &[Point] {
        &self.safe[self.safe.len().saturating_sub(self.home.len())..]
    }

    /// A marble that would turn in before this hole has hardly left its entry.
    pub(super) fn earliest_turn_in(&self) -> HoleId {
        self.way.len() / 2
    }

    /// The track hole nearest the bottom player's first safe hole. On a grid several are as near:
    /// then the one in line with the safe row is taken, or else the last.
    pub fn turn_in(&self) -> HoleId {
        let way = self.whole_way();
        let first = self.safe[0];
        let heading = self.safe.get(1).map_or(-first.to_vec2(), |&second| second - first);
        let nearest_from = |start: HoleId| {
            way[start..].iter().map(|at| at.distance(first)).fold(f64::MAX, f64::min)
        };
        let late = self.earliest_turn_in();
        let start = if nearest_from(late) < NEARLY_AS_NEAR * nearest_from(0) { late } else { 0 };
        let least = nearest_from(start);
        let rank = |&hole: &HoleId| {
            ((first - way[hole]).normalize().dot(heading.normalize()) > 0.95, hole)
        };
        let nearest = (start..way.len()).filter(|&hole| way[hole].distance(first) < least + 1e-3);
        nearest.max_by_key(rank).unwrap_or(0)
    }

    /// The track in order, then each seat's safe row and home, then any centre.
    pub fn holes(&self) -> Vec<Hole> {
        let on_track = |(index, at): (usize, Point)| {
            let owner = index
                .is_multiple_of(self.way.len())
                .then(|| self.colours()[self.seat_after(index / self.way.len())]);
            let role = if owner.is_some() { Role::Entry } else { Role::Shared };
            let is_shortcut = self.leads_to_centre(self.way[index % self.way.len()]);
            Hole { name: (index + 1).to_string(), at, owner, role, is_shortcut }
        };
        let mut holes: Vec<Hole> = self.whole_way().into_iter().enumerate().map(on_track).collect();
        for (colour, turn) in self.turns() {
            let initial = colour.initial();
            let owner = Some(colour);
            for (number, &at) in (1..).zip(&self.safe) {
                let role = if number + self.home.len() > self.safe.len() {
                    Role::Finish
                } else {
                    Role::Safe
                };
                holes.push(Hole {
                    name: format!("{initial}{number}"),
                    at: turn * at,
                    owner,
                    role,
                    is_shortcut: false,
                });
            }
            for (number, &at) in (1..).zip(&self.home) {
                holes.push(Hole {
                    name: format!("{initial}H{number}"),
                    at: turn * at,
                    owner,
                    role: Role::Home,
                    is_shortcut: false,
                });
            }
        }
        let at = Point::ZERO;
        let role = Role::Centre;
        let centre = Hole { name: "C".into(), at, owner: None, role, is_shortcut: false };
        holes.extend(self.centre.then_some(centre));
        holes
    }

    pub(super) fn leads_to_centre(&self, way_hole: Point) -> bool {
        self.shortcuts.iter().any(|shortcut| shortcut.distance(way_hole) < SAME_PLACE)
    }

    /// Each link runs in the direction of travel. None leads from a home: it would draw a hook.
    pub fn links(&self) -> Vec<Link> {
        let length = self.seats * self.way.len();
        let link = |from, to, role| Link { ends: [from, to], role };
        let mut links: Vec<Link> =
            (0..length).map(|n| link(n, (n + 1) % length, Role::Shared)).collect();
        // A track that is being drawn may have no safe row yet.
        let Some(turn_in) = self.safe.first().map(|_| self.turn_in()) else { return links };
        for seat in 0..self.seats {
            let safe = length + seat * (self.safe.len() + self.home.len());
            let from = (turn_in + self.seat_after(seat) * self.way.len()) % length;
            links.push(link(from, safe, Role::Safe));
            links.extend((1..self.safe.len()).map(|n| link(safe + n - 1, safe + n, Role::Safe)));
        }
        links
    }
}
