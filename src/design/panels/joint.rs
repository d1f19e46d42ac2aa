//! One joint, which runs up a piece between its holes, and the two pieces that it leaves.

use std::ops::RangeInclusive;

use geo::{BooleanOps, Polygon};
use kurbo::{Circle, Line, ParamCurveNearest, Point, Rect};

use super::key::{Key, KeySize};
use crate::geometry::belt::{Belt, Pulley};
use crate::geometry::{areas, shapes};

/// The least stock between a key and the edge of the piece, in millimetres.
const LEAST_RIM: f64 = 3.0;

/// A piece to cut in two, and all that a joint must keep clear of.
pub(super) struct Ground<'a> {
    pub piece: &'a Polygon,
    pub bounds: Rect,
    pub holes: Vec<Point>,
    /// The heads of the keys on the joints made so far.
    pub heads: Vec<Circle>,
    /// From a hole's centre: how near the joint may come, and how near a key may.
    pub berth: f64,
    pub key_berth: f64,
    pub key_sizes: &'a [KeySize],
}

pub(super) struct Joint {
    pub points: Vec<Point>,
    pub heads: Vec<Circle>,
}

impl Ground<'_> {
    /// The holes that a straight joint at `x` would have to bend round.
    pub fn holes_in_the_way(&self, x: f64) -> impl Iterator<Item = &Point> {
        self.holes.iter().filter(move |hole| (hole.x - x).abs() < self.berth - 1e-6)
    }

    /// A joint near `x`, wholly within `window`, with a key toward each end if there is room.
    pub fn joint(&self, x: f64, window: &RangeInclusive<f64>) -> Option<Joint> {
        let belt = self.belt(x)?;
        let (runs, keys) = (belt.runs(), self.keys(&belt, window));
        let on_run = |run| keys.iter().filter(move |(on, _)| *on == run);
        let points = belt.points(|run| on_run(run).flat_map(|(_, key)| key.points()).collect());
        let clears = |at: Point, by: f64| {
            runs.iter().all(|run| run.nearest(at, 1e-6).distance_sq.sqrt() > by - 1e-5)
        };
        let is_sound = points.iter().all(|point| window.contains(&point.x))
            && self.holes.iter().all(|&hole| clears(hole, self.berth))
            && self.heads.iter().all(|head| clears(head.center, 2.0 * head.radius + LEAST_RIM));
        is_sound.then(|| Joint { points, heads: keys.iter().map(|(_, key)| key.head()).collect() })
    }

    fn belt(&self, x: f64) -> Option<Belt> {
        let round = |&centre: &Point| Pulley { centre, radius: self.berth.copysign(x - centre.x) };
        let end = |y| Pulley { centre: Point::new(x, y), radius: 0.0 };
        let ends = [end(self.bounds.y0 - 1.0), end(self.bounds.y1 + 1.0)];
        let mut pulleys: Vec<Pulley> = self.holes_in_the_way(x).map(round).chain(ends).collect();
        pulleys.sort_by(|a, b| a.centre.y.total_cmp(&b.centre.y));
        Belt::round(pulleys)
    }

    /// The largest key that has room in each half of the joint, with the number of its run.
    fn keys(&self, belt: &Belt, window: &RangeInclusive<f64>) -> Vec<(usize, Key)> {
        let (runs, middle) = (belt.runs(), self.bounds.center().y);
        let in_half = |half: f64| {
            // Well apart, the two hold the panels in line.
            let ideal = middle + half * 0.35 * self.bounds.height();
            self.key_sizes.iter().find_map(|&size| {
                let places = runs.iter().enumerate();
                let mut keys: Vec<(usize, Key)> = places
                    .flat_map(|(number, &run)| keys_along(run, size).map(move |key| (number, key)))
                    .filter(|(_, key)| half * (key.foot.y - middle) > 1.5 * size.half_foot())
                    .collect();
                let off = |(_, key): &(usize, Key)| (key.foot.y - ideal).abs();
                keys.sort_by(|a, b| off(a).total_cmp(&off(b)));
                keys.into_iter().find(|(_, key)| self.has_room(key, belt, window))
            })
        };
        [-1.0, 1.0].into_iter().filter_map(in_half).collect()
    }

    fn has_room(&self, key: &Key, belt: &Belt, window: &RangeInclusive<f64>) -> bool {
        let Circle { center, radius } = key.head();
        let gap = |at: Point| center.distance(at) - radius;
        let inside = |at: Point| shapes::depth_inside(self.piece, at);
        [center.x - radius, center.x + radius].iter().all(|x| window.contains(x))
            && self.holes.iter().all(|&hole| gap(hole) >= self.key_berth)
            && belt.pulleys.iter().all(|it| gap(it.centre) >= it.radius.abs() + LEAST_RIM)
            && inside(center) >= radius + LEAST_RIM.max(radius)
            && key.foot_ends().into_iter().all(|end| inside(end) >= LEAST_RIM)
    }

    /// Left and right. `None` if the joint would cut off a crumb as well.
    pub fn cut(&self, joint: &Joint) -> Option<[Polygon; 2]> {
        let far = self.bounds.inflate(1.0, 1.0);
        let back = [Point::new(far.x0, far.y1), Point::new(far.x0, far.y0)];
        let left = areas::polygon_through(joint.points.iter().copied().chain(back));
        let sides = [self.piece.intersection(&left).0, self.piece.difference(&left).0];
        let [left, right] = sides.map(|side| <[Polygon; 1]>::try_from(side).ok());
        Some([left?, right?].map(|[only]| only))
    }
}

fn keys_along(run: Line, size: KeySize) -> impl Iterator<Item = Key> {
    let (along, reach) = ((run.p1 - run.p0).normalize(), size.half_foot());
    let feet = (4..).map(move |quarters| f64::from(quarters) * reach / 4.0);
    feet.take_while(move |distance| distance + reach < run.length()).flat_map(move |distance| {
        [1.0, -1.0].map(|side| Key { foot: run.p0 + along * distance, along, side, size })
    })
}
