//! Warns of a track that works, but is probably not what its owner meant.

use kurbo::{Affine, Point, Vec2};

use super::Track;
use crate::Error;
use crate::geometry::shapes;

/// In pitches: holes measured from a real board mirror each other no better than this.
const ROUGHLY: f64 = 0.35;

pub(in crate::games) fn doubts(track: &Track) -> Vec<Error> {
    [hooks(track), backward_safe_row(track), distant_home(track)].into_iter().flatten().collect()
}

fn distance_to(points: &[Point], from: Point) -> f64 {
    points.iter().map(|at| at.distance(from)).fold(f64::MAX, f64::min)
}

fn hooks(track: &Track) -> Option<Error> {
    let holes: Vec<Point> = track.holes().iter().map(|hole| hole.at).collect();
    let mirrors_about = |axis: Vec2| {
        let mirror = Affine::reflect(Point::ZERO, axis);
        holes.iter().all(|&at| distance_to(&holes, mirror * at) < ROUGHLY)
    };
    let axes = [Vec2::new(0.0, 1.0), track.safe[0].to_vec2()];
    (track.seats == 4 && !axes.into_iter().any(mirrors_about)).then(|| {
        Error::new(
            "these holes are not their own mirror image, and four arms that bend the same \
 way can read as a swastika",
        )
        .with_hint("look at the paint sheet; homes in the corners avoid it")
    })
}

fn backward_safe_row(track: &Track) -> Option<Error> {
    let (way, last) = (track.whole_way(), track.safe.len());
    let [from_first, from_last] = [0, last - 1].map(|hole| distance_to(&way, track.safe[hole]));
    (from_last < from_first - ROUGHLY).then(|| {
        Error::new(format!("Y{last} is nearer the track than Y1, so the safe row may be backward"))
            .with_hint("list `safe` in the order that a marble reaches it")
    })
}

fn distant_home(track: &Track) -> Option<Error> {
    let home = shapes::mean(&track.home);
    let entries = track.turns().map(|(colour, turn)| (colour, home.distance(turn * track.way[0])));
    let (nearest, distance) = entries.min_by(|a, b| a.1.total_cmp(&b.1))?;
    (home.distance(track.way[0]) > 2.0 * distance).then(|| {
        Error::new(format!(
            "yellow's home (YH1) lies by {nearest}'s entry, far from its own at hole 1"
        ))
        .with_hint("check the signs in `home`: the bottom player's y is negative")
    })
}
