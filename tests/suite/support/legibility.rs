//! Finds lettering that is too small, or that touches a hole, a ruler or other lettering.

use geo::{Distance, Euclidean, Intersects, Polygon};
use kurbo::{ParamCurve, Point, Shape};

use super::pdf::{Page, Text};

const SIX_POINTS: f64 = 6.0 * 25.4 / 72.0;

fn frame(text: &Text) -> Polygon {
    Polygon::new(text.corners.map(|at| (at.x, at.y)).to_vec().into(), Vec::new())
}

/// One sentence for each fault. `is_true_scale` says that the page's circles are holes.
pub fn faults(page: &Page, is_true_scale: bool) -> Vec<String> {
    let is_shown = |text: &&Text| {
        text.clip.is_none_or(|clip| text.corners.iter().all(|&at| clip.contains(at)))
    };
    let texts: Vec<&Text> = page.texts.iter().filter(is_shown).collect();
    let holes = if is_true_scale { page.circles() } else { Vec::new() };
    // A ruler's ticks are the short lines outside the artwork.
    let ticks: Vec<geo::Line> = page
        .paths
        .iter()
        .filter(|path| path.clip.is_none() && path.outline.perimeter(0.1) < 4.0)
        .flat_map(|path| path.outline.segments())
        .map(|tick| geo::Line::new((tick.start().x, tick.start().y), (tick.end().x, tick.end().y)))
        .collect();
    let mut faults = Vec::new();
    for (index, text) in texts.iter().enumerate() {
        let (words, own) = (&text.words, frame(text));
        if text.size < SIX_POINTS {
            faults.push(format!("`{words}` is under 6 pt"));
        }
        for other in texts[..index].iter().filter(|other| own.intersects(&frame(other))) {
            faults.push(format!("`{words}` touches `{}`", other.words));
        }
        for (hole, _) in holes.iter().filter(|_| text.in_artwork || words.starts_with("edge")) {
            let is_inside = |at: &Point| at.distance(hole.center) < hole.radius;
            let is_its_name = words.len() <= 4 && text.corners.iter().all(is_inside);
            if !is_its_name
                && Euclidean.distance(&own, &geo::Point::new(hole.center.x, hole.center.y))
                    < hole.radius
            {
                faults.push(format!("`{words}` touches a hole"));
            }
        }
        if is_true_scale && ticks.iter().any(|tick| own.intersects(tick)) {
            faults.push(format!("`{words}` touches a ruler"));
        }
    }
    faults
}
