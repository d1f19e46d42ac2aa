//! Random race boards of the kinds that families make: with arms, round a polygon, or round a circle.

use std::f64::consts::{PI, TAU};

use kurbo::{Affine, Point, Vec2};

use super::chance::Chance;

/// The bottom player's holes, in pitches.
#[derive(Clone, Debug, serde::Deserialize)]
pub struct HomeMade {
    pub seats: usize,
    pub way: Vec<(f64, f64)>,
    pub safe: Vec<(f64, f64)>,
    pub home: Vec<(f64, f64)>,
    #[serde(default)]
    pub centre: bool,
}

fn along(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = from.distance(to).round();
    (0..steps as u32).map(move |step| from.lerp(to, f64::from(step) / steps))
}

impl HomeMade {
    pub fn numbered(seed: u64) -> Self {
        let (chance, seats) = (&mut Chance::new(seed, "track"), 2 + seed as usize % 5);
        std::iter::repeat_with(|| Self::any(seats, chance)).find(Self::has_room).unwrap()
    }

    fn any(seats: usize, chance: &mut Chance) -> Self {
        let (next, half) = (Affine::rotate(-TAU / seats as f64), PI / seats as f64);
        // From the foot of the safe row to the next seat's, and how far along that the entry is.
        let (way, entry): (Vec<Point>, usize) = match chance.below(3) {
            0 => {
                let step = TAU / (seats * (chance.between(38.0, 56.0) as usize / seats)) as f64;
                let foot = Point::new(0.0, -0.5 / (step / 2.0).sin());
                let holes = 0..(2.0 * half / step).round() as u32;
                (holes.map(|hole| Affine::rotate(-step * f64::from(hole)) * foot).collect(), 1)
            }
            kind => {
                let has_arms = kind == 1 && seats > 2;
                let wide = if has_arms { 1 + chance.below(2) } else { 3 + chance.below(5) } as f64;
                let inner = if seats == 2 { 0.0 } else { wide / half.tan() };
                let out =
                    inner + if has_arms || seats == 2 { 4.0 + chance.below(3) as f64 } else { 0.0 };
                let corners = [(0.0, -out), (-wide, -out), (-wide, -inner)].map(Point::from);
                let back = [(wide, -out), (0.0, -out)].map(|corner| next * Point::from(corner));
                let corners = [&corners[..], &back].concat();
                let way = corners.windows(2).flat_map(|side| along(side[0], side[1]));
                (way.collect(), if has_arms { wide as usize } else { 1 })
            }
        };
        let marbles = 3 + chance.below(2);
        let safe = (1..=marbles + chance.below(2)).map(|hole| way[0] + (0.0, hole as f64));
        let spacing = chance.pick(&[1.0, 1.0, 1.2]);
        let shape: &[(f64, f64)] = match (chance.below(3), marbles) {
            (0, _) => &[(0.0, 0.0), (0.0, 1.0), (0.0, 2.0), (0.0, 3.0)][..marbles],
            (1, 3) => &[(-1.0, 0.0), (0.0, 0.0), (1.0, 0.0)],
            (_, 3) => &[(0.0, 0.0), (-0.5, 0.866), (0.5, 0.866)],
            _ => &[(-0.5, 0.0), (0.5, 0.0), (-0.5, 1.0), (0.5, 1.0)],
        };
        let out = chance.between(2.5, 8.5);
        let home = shape
            .iter()
            .map(|&(x, y)| Affine::rotate(-half) * Point::new(x * spacing, -out - y * spacing));
        let from_entry = way.iter().copied().chain(way.iter().map(|&at| next * at)).skip(entry);
        Self {
            seats,
            way: from_entry.take(way.len()).map(Into::into).collect(),
            safe: safe.map(Into::into).collect(),
            home: home.map(Into::into).collect(),
            centre: chance.one_in(3),
        }
    }

    /// Each hole, with its seat if it belongs to one.
    pub fn holes(&self) -> Vec<(Point, Option<usize>)> {
        let mut holes = Vec::from_iter(self.centre.then_some((Point::ZERO, None)));
        for seat in 0..self.seats {
            let turn = Affine::rotate(-TAU * seat as f64 / self.seats as f64);
            let share = self.way.iter().chain(&self.safe).chain(&self.home).enumerate();
            let is_own = |index: usize| index == 0 || index >= self.way.len();
            holes.extend(
                share.map(|(index, &at)| (turn * Point::from(at), is_own(index).then_some(seat))),
            );
        }
        holes
    }

    fn has_room(&self) -> bool {
        let holes: Vec<Point> = self.holes().into_iter().map(|hole| hole.0).collect();
        let within =
            |at: Point, reach: f64| holes.iter().filter(|other| other.distance(at) < reach).count();
        let own =
            |at: Point| self.home.iter().filter(|&&other| at.distance(other.into()) < 1.4).count();
        holes.iter().all(|&at| within(at, 0.99) == 1 && at.to_vec2().hypot() < 11.5)
            && self.home.iter().all(|&at| within(at.into(), 1.4) == own(at.into()))
            && self.safe.iter().all(|&at| Vec2::from(at).y < -0.9)
            && within(Point::ZERO, 1.3)
                <= usize::from(self.centre) + if self.centre { 0 } else { self.seats }
    }
}
