//! Keeps those parts of a line or a curve that pass a test.

use kurbo::{BezPath, ParamCurve, PathSeg, Point, Shape};

/// The stretches of a side that are wanted. It is tested every `step` along its length.
pub(crate) fn parts(side: PathSeg, step: f64, is_wanted: impl Fn(Point) -> bool) -> Vec<PathSeg> {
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
