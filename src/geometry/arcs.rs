//! Finds the arcs again in an outline that was flattened to be cut up.

use std::f64::consts::FRAC_PI_2;

use kurbo::{BezPath, Point};

use super::trig::{Arc, angle_between, angle_of, tan};

/// How far an arc may stray from the points and the sides that it stands for, in millimetres.
const TOLERANCE: f64 = 0.006;
const FEWEST_SIDES: usize = 3;

/// A closed outline through `ring`, whose last point is not its first again.
pub(crate) fn through(ring: &[Point]) -> BezPath {
    let at = |index: usize| ring[index % ring.len()];
    let length = |&side: &usize| at(side).distance(at(side + 1));
    // The longest side is no part of an arc, so none is cut in two by starting there.
    let Some(start) = (0..ring.len()).max_by(|a, b| length(a).total_cmp(&length(b))) else {
        return BezPath::new();
    };
    let points: Vec<Point> = (start..=start + ring.len()).map(at).collect();
    let (mut path, mut rest) = (BezPath::new(), &points[..]);
    path.move_to(rest[0]);
    while rest.len() > 1 {
        let arcs = (FEWEST_SIDES..rest.len()).map_while(|end| Some((end, arc(&rest[..=end])?)));
        let longest = arcs.last();
        match longest {
            Some((_, arc)) => path.extend(arc.curves(TOLERANCE / 10.0)),
            None => path.line_to(rest[1]),
        }
        rest = &rest[longest.map_or(1, |(end, _)| end)..];
    }
    path.close_path();
    path
}

fn arc(points: &[Point]) -> Option<Arc> {
    let (from, middle, to) = (points[0], points[points.len() / 2], points[points.len() - 1]);
    let (first, second) = (middle - from, to - middle);
    let sweep = 2.0 * angle_between(first, second);
    if !(0.02..=FRAC_PI_2).contains(&sweep.abs()) {
        return None;
    }
    let centre = from.midpoint(to) + (to - from).turn_90() / (2.0 * tan(sweep / 2.0));
    let radius = centre.distance(from);
    let is_on = |at: Point| (centre.distance(at) - radius).abs() < TOLERANCE;
    let follows = points.windows(2).all(|side| is_on(side[1]) && is_on(side[0].midpoint(side[1])));
    follows.then(|| Arc { centre, radius, from: angle_of(from - centre), sweep })
}
