//! What a laser draws on the board: the lines, the painted regions' outlines and the arrows.

use kurbo::{Affine, BezPath, Line, ParamCurve, ParamCurveNearest, PathSeg, Point, Shape};

use crate::design::Design;
use crate::geometry::shapes;

/// Lines closer than this burn as one, in millimetres.
const SAME_LINE: f64 = 0.05;
/// An outline is tested this many times in each spacing of the holes.
const TESTS_A_SPACING: f64 = 20.0;

pub(super) fn all(design: &Design) -> Vec<BezPath> {
    let links = links(design).into_iter().map(|link| shapes::line(link.p0, link.p1));
    links.chain(outlines(design)).chain(arrows(design)).collect()
}

/// From centre to centre, with each straight run as one line.
fn links(design: &Design) -> Vec<Line> {
    let centre = |id: usize| Affine::scale(design.pitch) * design.board.holes[id].at;
    let links = design.board.links.iter();
    let lines: Vec<Line> =
        links.map(|link| Line::new(centre(link.ends[0]), centre(link.ends[1]))).collect();
    shapes::merge_collinear(&lines)
}

/// Open heads, whose tips lie on their lines.
pub(crate) fn arrows(design: &Design) -> Vec<BezPath> {
    let length = (0.5 * (design.spacing() - design.hole())).min(0.16 * design.spacing());
    let arrows = design.board.markings.arrows.iter().map(|arrow| {
        let (at, along) =
            (Affine::scale(design.pitch) * arrow.at, arrow.direction.normalize() * length);
        let (tail, across) = (at - along / 2.0, along.turn_90() * 0.6);
        shapes::polyline([tail + across, at + along / 2.0, tail - across])
    });
    arrows.collect()
}

/// Each region's edge, less what a later region covers or shares, and what is scored already.
pub(crate) fn outlines(design: &Design) -> Vec<BezPath> {
    let regions = design.board.markings.regions.iter();
    let regions: Vec<BezPath> =
        regions.map(|region| Affine::scale(design.pitch) * &region.outline).collect();
    let (links, step) = (links(design), design.spacing() / TESTS_A_SPACING);
    let mut outlines = Vec::new();
    for (index, region) in regions.iter().enumerate() {
        let near = region.control_box().inflate(SAME_LINE, SAME_LINE);
        let later: Vec<&BezPath> = regions[index + 1..]
            .iter()
            .filter(|other| other.control_box().overlaps(near))
            .collect();
        let mut kept = Vec::new();
        for side in region.segments() {
            let is_along = |link: &&Line| {
                let across = (link.p1 - link.p0).normalize().turn_90();
                let is_in_line = |t| across.dot(side.eval(t) - link.p0).abs() < SAME_LINE;
                side.as_line().is_some() && is_in_line(0.0) && is_in_line(1.0)
            };
            let along: Vec<&Line> = links.iter().filter(is_along).collect();
            let is_wanted = |at: Point| {
                design.blank.depth_inside(at) > 0.0
                    && !along.iter().any(|link| touches((**link).into(), at))
                    && !later.iter().any(|other| {
                        other.contains(at) || other.segments().any(|side| touches(side, at))
                    })
            };
            kept.extend(parts(side, step, is_wanted));
        }
        outlines.extend(joined(kept));
    }
    outlines
}

fn touches(side: PathSeg, at: Point) -> bool {
    side.nearest(at, 1e-4).distance_sq < SAME_LINE * SAME_LINE
}

/// The stretches of a side that are wanted. It is tested every `step` along its length.
fn parts(side: PathSeg, step: f64, is_wanted: impl Fn(Point) -> bool) -> Vec<PathSeg> {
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
fn joined(mut sides: Vec<PathSeg>) -> Vec<BezPath> {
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
