//! Cutting one piece into a row of narrower ones.

use geo::Polygon;
use kurbo::{Affine, Circle, Point, Rect};

use super::joint::{Ground, Joint};
use super::key::KeySize;
use crate::geometry::{areas, shapes};

/// Places tried for one joint, from the likeliest.
const MOST_TRIES: usize = 60;
/// In spacings of the holes: what a bend, and a cut through the inscription, are worth in distance.
const BEND: f64 = 0.15;
const THROUGH_WORDS: f64 = 3.0;

/// The order that a row's pieces come in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Way {
    Across,
    Down,
}

impl Way {
    pub fn other(self) -> Self {
        if self == Self::Across { Self::Down } else { Self::Across }
    }

    /// Turns the board so that this way is toward +x.
    pub fn turn(self) -> Affine {
        if self == Self::Across { Affine::IDENTITY } else { shapes::QUARTER_TURN }
    }

    pub fn extent(self, piece: &Polygon) -> f64 {
        self.turn().transform_rect_bbox(shapes::bounds(areas::corners(piece))).width()
    }
}

/// The joints made so far.
#[derive(Clone, Debug, Default)]
pub(super) struct Seams {
    /// How far along its way each lies.
    pub places: Vec<(Way, f64)>,
    pub heads: Vec<Circle>,
    /// How far they fall short of straight, even and well keyed, in spacings of the holes.
    pub cost: f64,
}

/// What joints have to keep clear of, in millimetres on the blank.
pub(super) struct Obstacles<'a> {
    pub holes: Vec<Point>,
    pub spacing: f64,
    pub berth: f64,
    pub key_berth: f64,
    pub key_sizes: Vec<KeySize>,
    pub words: &'a [Rect],
    /// Those of the other layer.
    pub seams: Seams,
}

impl Obstacles<'_> {
    /// One piece for each of `widths`, and none wider than its own.
    pub fn divide(
        &self,
        piece: &Polygon,
        way: Way,
        widths: &[f64],
        seams: &mut Seams,
    ) -> Option<Vec<Polygon>> {
        let (turn, back) = (way.turn(), way.turn().inverse());
        let moved = |by: Affine, head: &Circle| Circle::new(by * head.center, head.radius);
        let (mut rest, mut pieces) = (areas::placed(piece, turn), Vec::new());
        for first in 0..widths.len() - 1 {
            let bounds = shapes::bounds(areas::corners(&rest));
            let holes = self.holes.iter().map(|&hole| turn * hole);
            let ground = Ground {
                piece: &rest,
                bounds,
                holes: holes.filter(|&hole| areas::holds(&rest, hole)).collect(),
                heads: seams.heads.iter().map(|head| moved(turn, head)).collect(),
                berth: self.berth,
                key_berth: self.key_berth,
                key_sizes: &self.key_sizes,
            };
            let (x, joint, [left, right]) = self.best_joint(&ground, way, &widths[first..])?;
            let unevenness = (x - ideal(bounds, &widths[first..])).abs() / self.spacing;
            seams.cost +=
                unevenness + self.cost(&ground, way, x) + f64::from(joint.heads.len() < 2);
            seams.places.push((way, x));
            seams.heads.extend(joint.heads.iter().map(|head| moved(back, head)));
            pieces.push(areas::placed(&left, back));
            rest = right;
        }
        pieces.push(areas::placed(&rest, back));
        Some(pieces)
    }

    /// The likeliest joint with two keys, or failing that with one.
    fn best_joint(
        &self,
        ground: &Ground,
        way: Way,
        widths: &[f64],
    ) -> Option<(f64, Joint, [Polygon; 2])> {
        let (Rect { x0, x1, .. }, all) = (ground.bounds, widths.iter().sum::<f64>());
        let margin = self.spacing.min((x1 - x0) / 4.0);
        let window = (x1 - all + widths[0]).max(x0 + margin)..=(x0 + widths[0]).min(x1 - margin);
        let ideal = ideal(ground.bounds, widths);
        let is_clear = |x: f64| {
            let is_near = |&(other, at): &(Way, f64)| other == way && (x - at).abs() < self.spacing;
            window.contains(&x) && !self.seams.places.iter().any(is_near)
        };
        let mut places: Vec<(f64, f64)> = places(ground, ideal, self.spacing)
            .filter(|&x| is_clear(x))
            .map(|x| ((x - ideal).abs() / self.spacing + self.cost(ground, way, x), x))
            .collect();
        places.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut fallback = None;
        for (_, x) in places.into_iter().take(MOST_TRIES) {
            let keys_wanted = if fallback.is_some() { 2 } else { 1 };
            let joint = ground.joint(x, &window).filter(|joint| joint.heads.len() >= keys_wanted);
            match joint.and_then(|joint| Some((x, ground.cut(&joint)?, joint))) {
                Some((x, pieces, joint)) if joint.heads.len() == 2 => {
                    return Some((x, joint, pieces));
                }
                Some((x, pieces, joint)) => fallback = Some((x, joint, pieces)),
                None => {}
            }
        }
        fallback
    }

    fn cost(&self, ground: &Ground, way: Way, x: f64) -> f64 {
        let mut words = self.words.iter().map(|&words| way.turn().transform_rect_bbox(words));
        let line = Rect::new(x - self.berth, ground.bounds.y0, x + self.berth, ground.bounds.y1);
        let through_words = words.any(|words| words.overlaps(line));
        // A base is strongest with its joints across those of the top.
        let is_along_the_top = self.seams.places.iter().any(|(other, _)| *other == way);
        BEND * ground.holes_in_the_way(x).count() as f64
            + THROUGH_WORDS * f64::from(through_words)
            + f64::from(is_along_the_top)
    }
}

/// Each piece gets its share of the bed's spare room, which its keys will need.
fn ideal(bounds: Rect, widths: &[f64]) -> f64 {
    bounds.x0 + bounds.width() * widths[0] / widths.iter().sum::<f64>()
}

/// Midway between each two files of holes, and at even steps either side of `ideal`.
fn places(ground: &Ground, ideal: f64, spacing: f64) -> impl Iterator<Item = f64> {
    let mut files: Vec<f64> = ground.holes.iter().map(|hole| hole.x).collect();
    files.sort_by(f64::total_cmp);
    files.dedup_by(|a, b| (*a - *b).abs() < 1e-3);
    let between: Vec<f64> = files.windows(2).map(|pair| f64::midpoint(pair[0], pair[1])).collect();
    between.into_iter().chain((-24..=24).map(move |step| ideal + f64::from(step) * spacing / 6.0))
}
