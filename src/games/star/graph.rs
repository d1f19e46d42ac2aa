//! Steps, jumps and points, worked out from a board's measured holes and lines.

use std::collections::VecDeque;

use crate::board::{Colour, HoleId, Network};
use crate::geometry::trig::angle_of;

/// One bit for each hole, of which a star has at most 121.
pub(super) type Holes = u128;

pub(super) fn bit(hole: HoleId) -> Holes {
    1 << hole
}

pub(super) fn each(mut holes: Holes) -> impl Iterator<Item = HoleId> {
    std::iter::from_fn(move || {
        let hole = (holes != 0).then(|| holes.trailing_zeros() as HoleId)?;
        holes &= holes - 1;
        Some(hole)
    })
}

pub(super) struct Graph {
    pub network: Network,
    pub steps: Vec<Holes>,
    /// From each hole: the hole jumped over, and the one landed in.
    pub jumps: Vec<Vec<(Holes, Holes)>>,
    /// The fewest steps between two holes.
    pub distance: Vec<Vec<u8>>,
    /// Clockwise from the top, as is `points`.
    tips: [HoleId; 6],
    points: [Holes; 6],
    /// By colour: its place in those.
    seats: [usize; 6],
}

impl Graph {
    pub fn new(network: Network) -> Result<Self, String> {
        let neighbours = network.neighbours();
        let at: Vec<_> = network.holes.iter().map(|hole| hole.at).collect();
        if at.len() > Holes::BITS as usize {
            return Err(format!("{} holes are too many for a star", at.len()));
        }
        let distance: Vec<Vec<u8>> =
            (0..at.len()).map(|hole| distances(&neighbours, hole)).collect();
        if distance.iter().flatten().any(|&steps| steps == u8::MAX) {
            return Err("the lines do not join all the holes".into());
        }
        let jumps_from = |from: HoleId| {
            let straight_on = |&over: &HoleId| {
                let heading = (at[over] - at[from]).normalize();
                let beyond = neighbours[over]
                    .iter()
                    .find(|&&to| heading.dot((at[to] - at[over]).normalize()) > 0.87)?;
                Some((bit(over), bit(*beyond)))
            };
            neighbours[from].iter().filter_map(straight_on).collect()
        };
        let tips = clockwise_tips(&network, &neighbours)?;
        // A point's rows are a quarter of the way from its tip to the opposite one.
        let rows = distance[tips[0]][tips[3]] / 4;
        let points = tips.map(|tip| {
            (0..at.len()).filter(|&hole| distance[tip][hole] < rows).map(bit).sum::<Holes>()
        });
        let each = u32::from(rows) * u32::from(rows + 1) / 2;
        if points.iter().any(|point| point.count_ones() != each) {
            return Err(format!("a point of the star does not hold {each} holes"));
        }
        let steps = neighbours
            .iter()
            .map(|near| near.iter().fold(0, |all, &hole| all | bit(hole)))
            .collect();
        let jumps = (0..at.len()).map(jumps_from).collect();
        let seat = |colour| tips.iter().position(|&tip| network.holes[tip].owner == Some(colour));
        let seats = Colour::ALL.map(|colour| seat(colour).unwrap_or(0));
        Ok(Self { network, steps, jumps, distance, tips, points, seats })
    }

    pub fn point(&self, player: Colour) -> Holes {
        self.points[self.seats[player as usize]]
    }

    pub fn goal(&self, player: Colour) -> Holes {
        self.points[(self.seats[player as usize] + 3) % 6]
    }

    /// The steps from each hole to the tip that lies so many seats clockwise from the player's.
    pub fn steps_to_tip(&self, player: Colour, seats: usize) -> &[u8] {
        &self.distance[self.tips[(self.seats[player as usize] + seats) % 6]]
    }

    /// Where one jump can land.
    pub fn one_jump(&self, from: HoleId, occupied: Holes) -> Holes {
        let open = self.jumps[from].iter().filter(|(over, _)| occupied & over != 0);
        open.fold(0, |all, (_, to)| all | to) & !occupied
    }

    /// Where one or more jumps can land. `occupied` leaves out the jumper.
    pub fn chains(&self, from: HoleId, occupied: Holes) -> Holes {
        let mut reached = 0;
        let mut frontier = bit(from);
        while frontier != 0 {
            frontier =
                each(frontier).fold(0, |all, hole| all | self.one_jump(hole, occupied)) & !reached;
            reached |= frontier;
        }
        reached
    }

    /// The shortest way to make a legal move, with every landing.
    pub fn route(&self, from: HoleId, to: HoleId, occupied: Holes) -> Vec<HoleId> {
        if self.steps[from] & bit(to) != 0 {
            return vec![from, to];
        }
        // Jumps are reversible, so waves spread from the end lead back to it.
        let mut waves = vec![bit(to)];
        let mut reached = bit(to);
        while reached & bit(from) == 0 && waves.last() != Some(&0) {
            let next = each(waves[waves.len() - 1])
                .fold(0, |all, hole| all | self.one_jump(hole, occupied))
                & !reached;
            reached |= next;
            waves.push(next);
        }
        let mut route = vec![from];
        for wave in waves.iter().rev().skip(1) {
            route.extend(each(self.one_jump(route[route.len() - 1], occupied) & wave).next());
        }
        route
    }
}

fn distances(neighbours: &[Vec<HoleId>], from: HoleId) -> Vec<u8> {
    let mut distance = vec![u8::MAX; neighbours.len()];
    distance[from] = 0;
    let mut queue = VecDeque::from([from]);
    while let Some(hole) = queue.pop_front() {
        for &next in &neighbours[hole] {
            if distance[next] == u8::MAX {
                distance[next] = distance[hole] + 1;
                queue.push_back(next);
            }
        }
    }
    distance
}

/// The six holes with only two neighbours, from `A1`.
fn clockwise_tips(network: &Network, neighbours: &[Vec<HoleId>]) -> Result<[HoleId; 6], String> {
    let at: Vec<_> = network.holes.iter().map(|hole| hole.at).collect();
    let mut tips: Vec<HoleId> = (0..at.len()).filter(|&hole| neighbours[hole].len() == 2).collect();
    let centre = tips.iter().map(|&tip| at[tip].to_vec2()).sum::<kurbo::Vec2>() / tips.len() as f64;
    tips.sort_by(|&a, &b| {
        angle_of(at[b].to_vec2() - centre).total_cmp(&angle_of(at[a].to_vec2() - centre))
    });
    let top = tips
        .iter()
        .position(|&tip| network.name(tip) == "A1")
        .ok_or("hole A1 is not a tip of the star")?;
    tips.rotate_left(top);
    tips.try_into()
        .map_err(|tips: Vec<HoleId>| format!("the star has {} tips, not six", tips.len()))
}
