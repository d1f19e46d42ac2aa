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
    /// From each hole: the neighbour jumped over, and the hole landed in.
    jumps: Vec<Vec<(Holes, Holes)>>,
    /// From each hole: the holes along each line, the nearest first.
    rays: Vec<Vec<Vec<Holes>>>,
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
        let straight_on = |&(from, over): &(HoleId, HoleId)| {
            let heading = (at[over] - at[from]).normalize();
            let is_ahead = |&&to: &&HoleId| heading.dot((at[to] - at[over]).normalize()) > 0.87;
            Some((over, *neighbours[over].iter().find(is_ahead)?))
        };
        let ray = |from: HoleId, next: HoleId| {
            let steps = std::iter::successors(Some((from, next)), straight_on).take(at.len());
            steps.map(|(_, hole)| bit(hole)).collect::<Vec<_>>()
        };
        let rays: Vec<Vec<_>> = (0..at.len())
            .map(|from| neighbours[from].iter().map(|&next| ray(from, next)).collect())
            .collect();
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
        let short = |ray: &Vec<Holes>| Some((ray[0], *ray.get(1)?));
        let jumps = rays.iter().map(|rays| rays.iter().filter_map(short).collect()).collect();
        let seat = |colour| tips.iter().position(|&tip| network.holes[tip].owner == Some(colour));
        let seats = Colour::ALL.map(|colour| seat(colour).unwrap_or(0));
        Ok(Self { network, steps, jumps, rays, distance, tips, points, seats })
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

    /// Every hole of the six points.
    pub fn all_points(&self) -> Holes {
        self.points.iter().sum()
    }
}

/// The board as one marble finds it.
pub(super) struct Jumper<'a> {
    pub graph: &'a Graph,
    /// The holes that the other marbles are in.
    pub others: Holes,
    pub is_long: bool,
}

impl Jumper<'_> {
    /// Where one jump can land.
    pub fn one_jump(&self, from: HoleId) -> Holes {
        let is_taken = |hole: &Holes| self.others & hole != 0;
        if !self.is_long {
            let open = self.graph.jumps[from].iter().filter(|(over, _)| is_taken(over));
            return open.fold(0, |all, (_, to)| all | to) & !self.others;
        }
        let landing = |ray: &Vec<Holes>| {
            let over = ray.iter().position(is_taken)?;
            let beyond = ray.get(over + 1..=2 * over + 1)?;
            (!beyond.iter().any(is_taken)).then(|| beyond[over])
        };
        self.graph.rays[from].iter().filter_map(landing).sum()
    }

    /// Where one or more jumps can land.
    pub fn chains(&self, from: HoleId) -> Holes {
        let mut reached = 0;
        let mut frontier = bit(from);
        while frontier != 0 {
            frontier = each(frontier).fold(0, |all, hole| all | self.one_jump(hole)) & !reached;
            reached |= frontier;
        }
        reached
    }

    /// The shortest way to make a legal move, with every landing.
    pub fn route(&self, from: HoleId, to: HoleId) -> Vec<HoleId> {
        if self.graph.steps[from] & bit(to) != 0 {
            return vec![from, to];
        }
        // Jumps are reversible, so waves spread from the end lead back to it.
        let mut waves = vec![bit(to)];
        let mut reached = bit(to);
        while reached & bit(from) == 0 && waves.last() != Some(&0) {
            let next = each(waves[waves.len() - 1]).fold(0, |all, hole| all | self.one_jump(hole))
                & !reached;
            reached |= next;
            waves.push(next);
        }
        let mut route = vec![from];
        for wave in waves.iter().rev().skip(1) {
            route.extend(each(self.one_jump(route[route.len() - 1]) & wave).next());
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
