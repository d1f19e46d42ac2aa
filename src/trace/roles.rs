//! Works out which holes are the way, the safe row and the home.
//!
//! The way leads from some hole to its counterpart at the next seat. The safe row leads off it, and
//! the home is a cluster of the rest. Every such reading is given a cost, for its bends, its uneven
//! steps and the holes that it leaves over, and the cheapest is taken.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Point, Shape, Vec2};

use super::orbits::{Orbit, turn};
use crate::geometry::fitting::median;
use crate::geometry::shapes;
use crate::geometry::trig::angle_between;

/// In spacings: the longest step, which passes over a hole that no seat shows.
const LONGEST_STEP: f64 = 2.3;
/// In spacings: no two holes of a way are this near, unless they follow each other or flank a corner.
const CROWDED: f64 = 1.1;
// A hole that is plainly there, and is left over, costs 1.
const A_CORNER: f64 = 0.25;
const A_CORNER_IN_A_SAFE_ROW: f64 = 0.5;
const A_SAFE_HOLE_OUTSIDE: f64 = 0.15;
const LEADING_OUTWARD: f64 = 0.3;
const A_HOME_HOLE: f64 = 0.15;
/// Most safe rows have a hole for each marble, and most homes have no more than four.
const A_SPARE_SAFE_HOLE: f64 = 0.3;
/// A safe row is painted all along or not at all, and so is a home.
const A_CHANGE_OF_PAINT: f64 = 0.5;
/// An entry, a safe row and a home, and a few that marbles colour by chance.
const MOST_PAINTED: usize = 14;
const MOST_COST: f64 = 12.0;
/// Steps of the search. A real board takes a few thousand, and a lattice would take for ever.
const EFFORT: i64 = 400_000;

/// One hole: its orbit, and where that one of them lies.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub orbit: usize,
    pub at: Point,
}

#[derive(Clone, Default)]
pub struct Roles {
    /// Clockwise, and ending with the hole where the marbles turn in.
    pub way: Vec<Node>,
    pub safe: Vec<Node>,
    /// Empty if nothing is left that could be one.
    pub home: Vec<Node>,
    pub cost: f64,
}

struct RoleSearch<'a> {
    orbits: &'a [Orbit],
    seats: usize,
    evidence: Vec<f64>,
    /// By orbit: each hole within a step, as its orbit and its seat, the cheapest step first.
    near: Vec<Vec<(usize, usize)>>,
    /// Whether so few holes are painted that the way can have none but its entry.
    has_a_plain_way: bool,
    is_used: Vec<bool>,
    effort: i64,
    /// On the cost of a way and its safe row, before what they leave over.
    limit: f64,
    /// In spacings: the way's usual step.
    stride: f64,
    best: (f64, Option<Roles>),
}

pub fn assign(orbits: &[Orbit], seats: usize) -> Option<Roles> {
    let place = |&(orbit, seat): &(usize, usize)| turn(seat, seats) * orbits[orbit].at;
    let all = || (0..orbits.len()).flat_map(|orbit| (0..seats).map(move |seat| (orbit, seat)));
    let near = |own: &Orbit| {
        let away = |other: &(usize, usize)| place(other).distance(own.at);
        let mut near: Vec<_> =
            all().filter(|other| (0.55..LONGEST_STEP).contains(&away(other))).collect();
        near.sort_by(|a, b| step_cost(away(a)).total_cmp(&step_cost(away(b))));
        // No step passes by a hole that is plainly there.
        let is_in_the_way = |to: &(usize, usize), by: &(usize, usize)| {
            let middle = own.at.midpoint(place(to));
            let is_plain = orbits[by.0].evidence(seats) > 0.5;
            is_plain && place(by).distance(middle) < 0.4 * away(to)
        };
        near.iter().copied().filter(|to| !near.iter().any(|by| is_in_the_way(to, by))).collect()
    };
    let mut search = RoleSearch {
        orbits,
        seats,
        evidence: orbits.iter().map(|orbit| orbit.evidence(seats)).collect(),
        near: orbits.iter().map(near).collect(),
        has_a_plain_way: orbits.iter().filter(|it| it.is_painted).count() <= MOST_PAINTED,
        is_used: vec![false; orbits.len()],
        effort: EFFORT,
        limit: 0.0,
        stride: stride(orbits, seats),
        best: (MOST_COST, None),
    };
    // A tight limit at first keeps the search from wandering before it has a reading to beat.
    for limit in [1.5, 2.5, 4.0, 6.0, 12.0] {
        search.limit = limit;
        for first in 0..orbits.len() {
            search.walk(&mut vec![(first, 0)], 0.0);
        }
        if search.best.0 < limit {
            break;
        }
    }
    search.best.1
}

/// The plain holes may lie further apart than the painted ones.
fn stride(orbits: &[Orbit], seats: usize) -> f64 {
    let plain = || orbits.iter().filter(|it| !it.is_painted && it.evidence(seats) > 0.7);
    let nearest = |own: &Orbit| {
        let all = plain().flat_map(|it| (0..seats).map(|seat| turn(seat, seats) * it.at));
        all.map(|at| at.distance(own.at)).filter(|&away| away > 0.55).fold(f64::MAX, f64::min)
    };
    median(plain().map(nearest)).filter(|it| (1.15..1.6).contains(it)).unwrap_or(1.0)
}

fn step_cost(length: f64) -> f64 {
    2.0 * ((length - 1.0).abs() - 0.2).max(0.0)
}

/// In right angles. A round track's bends, and a drill's wander, count for nothing.
fn bend(from: Vec2, to: Vec2) -> f64 {
    (angle_between(from, to).abs() - 0.25).max(0.0) / (FRAC_PI_2 - 0.25)
}

type Path = Vec<(usize, usize)>;

impl RoleSearch<'_> {
    fn node(&self, (orbit, seat): (usize, usize)) -> Node {
        Node { orbit, at: turn(seat, self.seats) * self.orbits[orbit].at }
    }

    fn steps_from(&self, (orbit, seat): (usize, usize)) -> Path {
        self.near[orbit].iter().map(|&(next, by)| (next, (seat + by) % self.seats)).collect()
    }

    /// Of going on from `path` to `next`.
    fn cost(
        &self,
        path: &[(usize, usize)],
        next: (usize, usize),
        a_corner: f64,
        stride: f64,
    ) -> f64 {
        let at = |back: usize| Some(self.node(path[path.len().checked_sub(back)?]).at);
        let (from, to) = (at(1).unwrap_or_default(), self.node(next).at);
        let corner = at(2).map_or(0.0, |before| bend(from - before, to - from));
        step_cost(from.distance(to) / stride)
            + a_corner * corner
            + (-self.evidence[next.0]).max(0.0)
    }

    /// Each loop is walked once, from its lowest orbit.
    fn walk(&mut self, way: &mut Path, cost: f64) {
        let (first, last) = (way[0].0, way[way.len() - 1]);
        self.effort -= 1;
        self.is_used[last.0] = true;
        for next in self.steps_from(last) {
            let is_painted = |it: &(usize, usize)| self.orbits[it.0].is_painted;
            let is_second = next.0 != first && is_painted(&next) && way.iter().any(is_painted);
            let paint = if is_second && self.has_a_plain_way { A_CHANGE_OF_PAINT } else { 0.0 };
            let cost = cost + paint + self.cost(way, next, A_CORNER, self.stride);
            if cost >= self.best.0.min(self.limit) || self.effort < 0 {
                continue;
            } else if next == (first, 1) && way.len() > 1 {
                let [before, at, after] =
                    [last, next, (way[1].0, way[1].1 + 1)].map(|it| self.node(it).at);
                self.turn_in(way, cost + A_CORNER * bend(at - before, after - at));
            } else if next.0 > first && !self.is_used[next.0] {
                way.push(next);
                self.walk(way, cost);
                way.pop();
            }
        }
        self.is_used[last.0] = false;
    }

    fn turn_in(&mut self, way: &Path, cost: f64) {
        let turned = |by: usize| way.iter().map(move |&(orbit, seat)| (orbit, seat + by));
        let places: Vec<Point> =
            (0..self.seats).flat_map(turned).map(|it| self.node(it).at).collect();
        // A way that runs beside itself is one of many through a field of holes.
        let is_crowded = |hole: usize| {
            let mut others = (3..places.len() - 2).map(|by| places[(hole + by) % places.len()]);
            others.any(|other| other.distance(places[hole]) < CROWDED)
        };
        if (0..way.len()).any(is_crowded) {
            return;
        }
        let whole = shapes::polygon(places);
        // Two seats have the same holes whichever way round they are walked.
        for end in (0..way.len()).filter(|_| whole.area() < 0.0) {
            let way: Path = turned(0).chain(turned(1)).skip(end + 1).take(way.len()).collect();
            self.lead_off(&way, &whole, &mut way[way.len() - 1..].to_vec(), cost);
        }
    }

    /// `safe` starts with the hole of the way that it leads from.
    fn lead_off(&mut self, way: &Path, whole: &kurbo::BezPath, safe: &mut Path, cost: f64) {
        for next in self.steps_from(safe[safe.len() - 1]) {
            if self.is_used[next.0] || self.effort < 0 {
                continue;
            }
            let outside =
                if whole.contains(self.node(next).at) { 0.0 } else { A_SAFE_HOLE_OUTSIDE };
            // A hole that one seat alone shows may be a knot, and a fifth an ornament, unless it is
            // just in line.
            let is_in_doubt = self.orbits[next.0].members.len() == 1 || safe.len() > 4;
            let astray = match safe[..] {
                [.., before, last] if is_in_doubt => {
                    self.node(before).at.lerp(self.node(last).at, 2.0).distance(self.node(next).at)
                }
                _ => 0.0,
            };
            let paint = if safe.len() > 1 { self.change_of_paint(safe[1].0, next.0) } else { 0.0 };
            let cost = cost
                + outside
                + paint
                + 1.5 * astray
                + self.cost(safe, next, A_CORNER_IN_A_SAFE_ROW, 1.0);
            if cost < self.best.0.min(self.limit) {
                (self.is_used[next.0], self.effort) = (true, self.effort - 5);
                safe.push(next);
                self.weigh(way, safe, cost);
                self.lead_off(way, whole, safe, cost);
                safe.pop();
                self.is_used[next.0] = false;
            }
        }
    }

    fn change_of_paint(&self, from: usize, to: usize) -> f64 {
        let is_lost = self.orbits[from].is_painted && !self.orbits[to].is_painted;
        if is_lost { A_CHANGE_OF_PAINT } else { 0.0 }
    }

    fn weigh(&mut self, way: &Path, safe: &Path, cost: f64) {
        let is_left = |&orbit: &usize| !self.is_used[orbit] && self.evidence[orbit] > 0.0;
        let left: Vec<usize> = (0..self.orbits.len()).filter(is_left).collect();
        let worth =
            |home: &Path| home.iter().map(|it| self.evidence[it.0] - A_HOME_HOLE).sum::<f64>();
        let homes = left.iter().map(|&first| self.cluster(first, &left, safe.len() - 1));
        let home = homes.max_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or_default();
        let out = |at: usize| self.node(safe[at]).at.to_vec2().hypot();
        let outward = if out(safe.len() - 1) > out(0) { LEADING_OUTWARD } else { 0.0 };
        let spare =
            if home.len() > 1 { (safe.len() - 1).saturating_sub(home.len().max(4)) } else { 0 };
        let spare = A_SPARE_SAFE_HOLE * spare as f64;
        let cost = cost + outward + spare + left.iter().map(|&it| self.evidence[it]).sum::<f64>()
            - worth(&home);
        if cost < self.best.0 {
            let nodes = |path: &[(usize, usize)]| path.iter().map(|&it| self.node(it)).collect();
            self.best = (
                cost,
                Some(Roles { way: nodes(way), safe: nodes(&safe[1..]), home: nodes(&home), cost }),
            );
        }
    }

    /// Up to `most` of these orbits that lie together, the surest and nearest first.
    fn cluster(&self, first: usize, among: &[usize], most: usize) -> Path {
        let mut home = vec![(first, 0)];
        while home.len() < most {
            let steps = home
                .iter()
                .flat_map(|&from| self.steps_from(from).into_iter().map(move |to| (from, to)));
            let is_new =
                |orbit: usize| among.contains(&orbit) && home.iter().all(|it| it.0 != orbit);
            let merit = |(from, to): &((usize, usize), (usize, usize))| {
                self.evidence[to.0]
                    - A_HOME_HOLE
                    - self.change_of_paint(first, to.0)
                    - 0.25 * self.cost(&[*from], *to, 0.0, 1.0)
            };
            let steps = steps.filter(|step| is_new(step.1.0) && merit(step) > 0.0);
            let Some((_, next)) = steps.max_by(|a, b| merit(a).total_cmp(&merit(b))) else { break };
            home.push(next);
        }
        home
    }
}
