//! The edge in a drawing whose blank is unknown: any outline round the board must miss the holes.

use geo::{Area, ConvexHull};
use kurbo::{BezPath, Shape};

use super::comparison::Comparison;
use super::edge::Edge;
use crate::check::marks::Marks;
use crate::fault::Fault;
use crate::geometry::shapes;

/// An outline round fewer of the holes than this is part of the design, as the star's triangles are.
const LEAST_HELD: f64 = 0.8;
/// So is one through more of their centres than this, as a round track is.
const MOST_THREADED: f64 = 0.125;
/// A blank fills this much of its convex hull. A line round the star itself does not.
const LEAST_FULLNESS: f64 = 0.95;
const MOST_OUTLINES: usize = 32;

pub(super) fn judge(comparison: &Comparison, marks: &Marks) -> Edge {
    let least_width = comparison.board.reach() * comparison.pitch;
    let solid = marks.paths.iter().filter(|drawn| !drawn.paint.dashed);
    let rims = marks.circles.iter().filter(|circle| {
        circle.diameter() > least_width && circle.paint.stroke.is_some() && !circle.paint.dashed
    });
    let mut outlines: Vec<(BezPath, Vec<f64>)> = solid
        .map(|drawn| &drawn.path)
        .filter(|path| path.control_box().size().min_side() > least_width && is_closed(path))
        .cloned()
        .chain(rims.map(|circle| circle.outline()))
        .take(MOST_OUTLINES)
        .filter_map(|path| depths(comparison, &path).map(|depths| (path, depths)))
        .collect();
    outlines.sort_by(|a, b| a.0.area().abs().total_cmp(&b.0.area().abs()));
    let radius = if comparison.intent.centres_only { 0.0 } else { comparison.diameter / 2.0 };
    let over = |depth: f64| radius - depth;
    let is_cut = |depth: f64| over(depth) > comparison.tolerance;
    let cutting = outlines.iter().rfind(|(_, depths)| depths.iter().any(|&depth| is_cut(depth)));
    let Some((outline, depths)) = cutting.or(outlines.last()) else { return Edge::default() };
    let mut edge = Edge { outline: Some(outline.clone()), is_checked: true, ..Edge::default() };
    let cut: Vec<usize> = (0..depths.len()).filter(|&id| is_cut(depths[id])).collect();
    if let Some(worst) = cut.iter().map(|&id| over(depths[id])).reduce(f64::max) {
        let message = format!(
            "the outline cuts into {}, by up to {}",
            comparison.listed(&cut),
            comparison.length(worst)
        );
        let problem = comparison.problem(Fault::OverTheEdge, &cut, message).by(worst);
        // A line from centre to centre, inside a wider edge, is likelier an ornament.
        let is_ornament = outlines.last().is_some_and(|(widest, _)| widest != outline)
            && cut.iter().all(|&id| depths[id].abs() < comparison.tolerance);
        (if is_ornament { &mut edge.warnings } else { &mut edge.problems }).push(problem);
    }
    edge
}

fn is_closed(path: &BezPath) -> bool {
    let (first, last) = (path.segments().next(), path.segments().last());
    first.zip(last).is_some_and(|(first, last)| {
        first.to_cubic().p0.distance(last.to_cubic().p3) < 0.01 * path.control_box().width()
    })
}

/// How far inside each hole's centre lies, if this could be the edge of a blank.
fn depths(comparison: &Comparison, path: &BezPath) -> Option<Vec<f64>> {
    let polygon = shapes::geo_polygon(path, 1e-4 * path.control_box().width());
    let depths: Vec<f64> = (0..comparison.board.holes.len())
        .map(|id| shapes::depth_inside(&polygon, comparison.place(id)))
        .collect();
    let share = |wanted: &dyn Fn(f64) -> bool| {
        depths.iter().filter(|&&depth| wanted(depth)).count() as f64 / depths.len() as f64
    };
    let could_be = share(&|depth| depth > -comparison.tolerance) >= LEAST_HELD
        && share(&|depth| depth.abs() < comparison.tolerance) <= MOST_THREADED
        && polygon.unsigned_area() >= LEAST_FULLNESS * polygon.convex_hull().unsigned_area();
    could_be.then_some(depths)
}
