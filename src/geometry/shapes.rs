//! Building outlines, clipping them, and handing them to `geo`.

use kurbo::{
    Affine, BezPath, Circle, Line, ParamCurve, ParamCurveNearest, PathEl, PathSeg, Point, Rect,
    Shape, Vec2,
};

use super::trig::{Arc, angle_between, angle_of, tan};

/// How far a Bézier may stray from a true arc, as a share of the radius.
const ARC_TOLERANCE: f64 = 3e-4;

/// Counter-clockwise, and exact.
pub(crate) const QUARTER_TURN: Affine = Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]);

pub(crate) fn polyline(points: impl IntoIterator<Item = Point>) -> BezPath {
    let step =
        |(index, point)| if index == 0 { PathEl::MoveTo(point) } else { PathEl::LineTo(point) };
    points.into_iter().enumerate().map(step).collect()
}

pub(crate) fn polygon(points: impl IntoIterator<Item = Point>) -> BezPath {
    let mut path = polyline(points);
    path.close_path();
    path
}

pub(crate) fn line(from: impl Into<Point>, to: impl Into<Point>) -> BezPath {
    polyline([from.into(), to.into()])
}

pub(crate) fn rectangle(rect: Rect) -> BezPath {
    rect.to_path(0.0)
}

pub(crate) fn circle(centre: impl Into<Point>, radius: f64) -> BezPath {
    Circle::new(centre, radius).to_path(radius * ARC_TOLERANCE)
}

/// A polygon with each corner rounded to its own radius; zero leaves it sharp.
pub(crate) fn rounded(corners: &[(Point, f64)]) -> BezPath {
    let mut path = BezPath::new();
    for (index, &(corner, radius)) in corners.iter().enumerate() {
        let before = corners[(index + corners.len() - 1) % corners.len()].0;
        let after = corners[(index + 1) % corners.len()].0;
        let inward = (corner - before).normalize();
        let outward = (after - corner).normalize();
        let turn = angle_between(inward, outward);
        let start = corner - inward * radius * tan(turn.abs() / 2.0);
        path.push(if index == 0 { PathEl::MoveTo(start) } else { PathEl::LineTo(start) });
        if radius > 0.0 {
            let centre = start + inward.turn_90() * radius * turn.signum();
            let arc = Arc { centre, radius, from: angle_of(start - centre), sweep: turn };
            path.extend(arc.curves(radius * ARC_TOLERANCE));
        }
    }
    path.close_path();
    path
}

pub(crate) fn rounded_rectangle(rect: Rect, radius: f64) -> BezPath {
    let Rect { x0, y0, x1, y1 } = rect.abs();
    rounded(&[(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|corner| (corner.into(), radius)))
}

/// A solid arrowhead centred on `at`.
pub(crate) fn arrowhead(at: Point, direction: Vec2, length: f64) -> BezPath {
    let along = direction.normalize() * length;
    let across = along.turn_90() * 0.45;
    polygon([
        at + along * 0.5,
        at - along * 0.5 + across,
        at - along * 0.28,
        at - along * 0.5 - across,
    ])
}

/// The smallest upright box round `points`.
pub(crate) fn bounds(points: impl IntoIterator<Item = Point>) -> Rect {
    let boxes = points.into_iter().map(|point| Rect::from_points(point, point));
    boxes.reduce(|a, b| a.union(b)).unwrap_or_default()
}

/// Whether two or more points lie in line, to within 0.002 of their unit.
pub(crate) fn is_straight(points: &[Point]) -> bool {
    let heading = (points[points.len() - 1] - points[0]).normalize();
    points.iter().all(|&at| heading.cross(at - points[0]).abs() < 2e-3)
}

pub(crate) fn mean(points: &[Point]) -> Point {
    (points.iter().map(|point| point.to_vec2()).sum::<Vec2>() / points.len() as f64).to_point()
}

/// One closed outline, with its curves flattened to within `tolerance`.
pub(crate) fn geo_polygon(outline: &BezPath, tolerance: f64) -> geo::Polygon {
    let mut ring = Vec::new();
    kurbo::flatten(outline, tolerance, |step| ring.extend(step.end_point().map(geo_coord)));
    geo::Polygon::new(ring.into(), Vec::new())
}

/// Each subpath as points within `tolerance` of it. A closed one ends where it starts.
pub(crate) fn flattened(path: &BezPath, tolerance: f64) -> Vec<Vec<Point>> {
    let mut lines: Vec<Vec<Point>> = Vec::new();
    kurbo::flatten(path, tolerance, |step| match (step, lines.last_mut()) {
        (PathEl::MoveTo(to), _) => lines.push(vec![to]),
        (PathEl::LineTo(to), Some(line)) => line.push(to),
        (PathEl::ClosePath, Some(line)) => line.push(line[0]),
        _ => {}
    });
    lines
}

/// A path as straight lines.
pub(crate) fn sides(path: &BezPath, tolerance: f64) -> Vec<Line> {
    let mut flat: Vec<PathEl> = Vec::new();
    kurbo::flatten(path, tolerance, |step| flat.push(step));
    kurbo::segments(flat).filter_map(|segment| segment.as_line()).collect()
}

/// Even steps of at most `step` along a side, from its start, and without its end.
pub(crate) fn steps_along(side: Line, step: f64) -> impl Iterator<Item = Point> {
    let count = (side.length() / step).ceil();
    (0..count as u32).map(move |index| side.p0.lerp(side.p1, f64::from(index) / count))
}

/// Takes `first`, and whatever of `loose` is joined to it by a chain of neighbours.
pub(crate) fn joined_to<T: Copy>(
    first: T,
    loose: &mut Vec<T>,
    are_neighbours: impl Fn(T, T) -> bool,
) -> Vec<T> {
    let mut joined = vec![first];
    let mut next = 0;
    while let Some(&own) = joined.get(next) {
        joined.extend(loose.extract_if(.., |other| are_neighbours(own, *other)));
        next += 1;
    }
    joined
}

pub(crate) fn geo_coord(point: Point) -> geo::Coord {
    geo::coord! { x: point.x, y: point.y }
}

pub(crate) fn geo_rect(rect: Rect) -> geo::Rect {
    geo::Rect::new((rect.x0, rect.y0), (rect.x1, rect.y1))
}

/// How far inside `polygon` a point lies; negative outside.
pub(crate) fn depth_inside(polygon: &geo::Polygon, point: Point) -> f64 {
    let sides = polygon.exterior().lines().map(|it| Line::new(it.start.x_y(), it.end.x_y()));
    let nearest = sides.map(|side| side.nearest(point, 0.0).distance_sq).fold(f64::MAX, f64::min);
    if super::areas::holds(polygon, point) { nearest.sqrt() } else { -nearest.sqrt() }
}

/// Joins segments that run straight on from one another, so that each run is drawn once.
pub(crate) fn merge_collinear(segments: &[Line]) -> Vec<Line> {
    let touches = |a: Point, b: Point| a.distance_squared(b) < 1e-12;
    let mut rest = segments.to_vec();
    let mut runs = Vec::new();
    while let Some(mut run) = rest.pop() {
        let direction = (run.p1 - run.p0).normalize();
        let joins = |run: Line, next: &Line| {
            let parallel = direction.cross((next.p1 - next.p0).normalize()).abs() < 1e-9;
            parallel
                && [run.p0, run.p1]
                    .iter()
                    .any(|&end| touches(end, next.p0) || touches(end, next.p1))
        };
        while let Some(index) = rest.iter().position(|next| joins(run, next)) {
            let next = rest.swap_remove(index);
            let mut ends = [run.p0, run.p1, next.p0, next.p1];
            ends.sort_by(|a, b| direction.dot(*a - *b).total_cmp(&0.0));
            run = Line::new(ends[0], ends[3]);
        }
        runs.push(run);
    }
    runs
}

/// The stretches of a side that are wanted. It is tested every `step` along its length.
pub(crate) fn clipped(side: PathSeg, step: f64, is_wanted: impl Fn(Point) -> bool) -> Vec<PathSeg> {
    const HALVINGS: u32 = 16;
    let tests = (side.perimeter(0.01) / step).ceil().max(1.0);
    let is_wanted = |t: f64| is_wanted(side.eval(t));
    let mut is_on = is_wanted(0.0);
    let mut ends = if is_on { vec![0.0] } else { Vec::new() };
    for test in 1..=tests as u32 {
        let (mut before, mut after) = (f64::from(test - 1) / tests, f64::from(test) / tests);
        if is_wanted(after) != is_on {
            for _ in 0..HALVINGS {
                let middle = f64::midpoint(before, after);
                *(if is_wanted(middle) == is_on { &mut before } else { &mut after }) = middle;
            }
            ends.push(after);
            is_on = !is_on;
        }
    }
    ends.push(1.0);
    let parts = ends.chunks_exact(2).map(|ends| side.subsegment(ends[0]..ends[1]));
    parts.filter(|part| part.start().distance(part.end()) > 1e-3).collect()
}

/// Sides that run on from one another, as one path each.
pub(crate) fn joined(mut sides: Vec<PathSeg>) -> Vec<BezPath> {
    let meet = |a: &PathSeg, b: &PathSeg| a.end().distance(b.start()) < 0.01;
    let gap = sides.windows(2).position(|pair| !meet(&pair[0], &pair[1]));
    sides.rotate_left(gap.map_or(0, |gap| gap + 1));
    let path = |run: &[PathSeg]| {
        let mut path = BezPath::new();
        path.move_to(run[0].start());
        path.extend(run.iter().map(PathSeg::as_path_el));
        path
    };
    sides.chunk_by(meet).map(path).collect()
}

/// To the decimals that a board file is written with.
fn is_same_place(a: Point, b: Point) -> bool {
    a.distance(b) < 1e-4
}

pub fn are_same_in_order(a: &[Point], b: &[Point]) -> bool {
    a.len() == b.len() && a.iter().zip(b).all(|(&a, &b)| is_same_place(a, b))
}

/// In any order. Neither may hold a place twice.
pub fn are_same(a: &[Point], b: &[Point]) -> bool {
    a.len() == b.len() && a.iter().all(|&a| b.iter().any(|&b| is_same_place(a, b)))
}
