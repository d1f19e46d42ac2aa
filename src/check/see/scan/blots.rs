//! Patches of joined ink that are about the size of a stamp.

use geo::{ConvexHull, MultiPoint};
use kurbo::Point;

use super::glass::Glass;

/// Enough to keep a stamp's solid edges whole. Finer scans are sampled down to about this.
const SAMPLES_PER_MM: f64 = 5.8;
/// In square millimetres: from a stamp's solid edges alone, to most of a stamp.
const INK: std::ops::Range<f64> = 8.0..180.0;

/// The convex outline of each patch darker than `level`, in millimetres on the glass.
pub(super) fn outlines(glass: &Glass, level: f64) -> Vec<Vec<Point>> {
    let stride = glass.pixels_per_mm.map(|it| ((it / SAMPLES_PER_MM) as usize).max(1));
    let width = glass.pixels.width() as usize / stride[0];
    let height = glass.pixels.height() as usize / stride[1];
    let mut is_ink = Vec::with_capacity(width * height);
    for y in 0..height {
        let is_dark = |x| glass.pixel((x * stride[0]) as i64, (y * stride[1]) as i64) < level;
        is_ink.extend((0..width).map(is_dark));
    }
    let mm = |index: usize, axis: usize| {
        ((index * stride[axis]) as f64 + 0.5) / glass.pixels_per_mm[axis]
    };
    let sample_area = (mm(1, 0) - mm(0, 0)) * (mm(1, 1) - mm(0, 1));
    let mut outlines = Vec::new();
    for start in 0..is_ink.len() {
        if !is_ink[start] {
            continue;
        }
        let patch = take_patch(&mut is_ink, width, start, (INK.end / sample_area) as usize + 1);
        if INK.contains(&(patch.len() as f64 * sample_area)) {
            let points: MultiPoint =
                patch.iter().map(|at| (mm(at % width, 0), mm(at / width, 1))).collect();
            let hull = points.convex_hull();
            outlines.push(hull.exterior().coords().map(|at| Point::new(at.x, at.y)).collect());
        }
    }
    outlines
}

/// Clears all the ink that is joined to `start`, and lists up to `most` of it.
fn take_patch(is_ink: &mut [bool], width: usize, start: usize, most: usize) -> Vec<usize> {
    let (mut patch, mut waiting) = (Vec::new(), std::collections::VecDeque::from([start]));
    is_ink[start] = false;
    while let Some(at) = waiting.pop_front() {
        if patch.len() < most {
            patch.push(at);
        }
        let (left, right) = (usize::from(at % width > 0), usize::from(at % width + 1 < width));
        for next in [at - left, at + right, at.wrapping_sub(width), at + width] {
            if is_ink.get_mut(next).is_some_and(std::mem::take) {
                waiting.push_back(next);
            }
        }
    }
    patch
}
