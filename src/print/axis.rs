//! Where the sheets and their seams fall along one axis of a template.

use kurbo::{Rect, Shape as _};

use crate::drawing::{Drawing, Layer, Shape};
use crate::geometry::EPSILON;

/// Spare paper widens an overlap by up to this much, which gives its seam room to miss the holes.
const EXTRA_OVERLAP: f64 = 16.0;
/// On a kept board, the least that a sheet's window reaches past its seam: room for a mark.
const SEAM_PAD: f64 = 1.85;
/// A sheet narrower than this would be hard to lay straight.
const NARROWEST_SHEET: f64 = 30.0;

/// How the windows fall along one axis, in ascending order.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub starts: Vec<f64>,
    pub window: f64,
    /// One fewer than the windows.
    pub seams: Vec<f64>,
}

impl Axis {
    /// Sheets that overlap evenly, and show as much of a blank `wanted` wide as they can.
    pub fn overlapping(
        window: f64,
        needed: (f64, f64),
        wanted: f64,
        least_overlap: f64,
        pad: f64,
        merit: impl Fn(f64) -> f64,
    ) -> Self {
        let least_overlap = least_overlap.min(0.45 * window);
        let count = ((needed.1 - needed.0 - least_overlap) / (window - least_overlap) - EPSILON)
            .ceil()
            .max(1.0);
        let spare = (count * window - wanted.max(needed.1 - needed.0)) / (count - 1.0).max(1.0);
        let overlap = spare.clamp(least_overlap, least_overlap + EXTRA_OVERLAP);
        let covered = count * window - (count - 1.0) * overlap;
        // Centred on the blank, as nearly as the artwork allows.
        let first = (-covered / 2.0).min(needed.0).max(needed.1 - covered);
        let starts: Vec<f64> =
            (0..count as usize).map(|index| first + index as f64 * (window - overlap)).collect();
        let seam = |start: &f64| clearest(start + pad, start + overlap - pad, &merit);
        Self { seams: starts[1..].iter().map(seam).collect(), starts, window }
    }

    /// The fewest sheets, with the seams where `damage` adds up to least.
    pub fn least_damaging(window: f64, needed: (f64, f64), damage: impl Fn(f64) -> f64) -> Self {
        const SAMPLES: u32 = 40;
        let (start, end, most) =
            (needed.0 + SEAM_PAD, needed.1 - SEAM_PAD, window - 2.0 * SEAM_PAD);
        let count = ((end - start) / most - EPSILON).ceil().max(1.0);
        let least = NARROWEST_SHEET.min((end - start) / count / 2.0);
        // For each place that the latest seam could have: the least damage, and the seams up to it.
        let mut best: Vec<(f64, Vec<f64>)> = vec![(0.0, vec![start])];
        for seam in (1..count as usize).map(|seam| seam as f64) {
            let low = (end - (count - seam) * most).max(start + seam * least);
            let high = (start + seam * most).min(end - (count - seam) * least);
            let even = start + (end - start) * seam / count;
            let reach = |at: f64| {
                let follows = |(_, seams): &&(f64, Vec<f64>)| {
                    (least - EPSILON..=most + EPSILON).contains(&(at - seams[seams.len() - 1]))
                };
                let (before, seams) =
                    best.iter().filter(follows).min_by(|a, b| a.0.total_cmp(&b.0))?;
                Some((before + damage(at) + 0.05 * (at - even).abs(), [&seams[..], &[at]].concat()))
            };
            let places = (0..=SAMPLES)
                .map(|sample| low + (high - low) * f64::from(sample) / f64::from(SAMPLES));
            best = places.chain([even]).filter_map(reach).collect();
        }
        let mut edges =
            best.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(vec![start], |best| best.1);
        edges.push(end);
        let starts =
            edges.windows(2).map(|kept| f64::midpoint(kept[0], kept[1]) - window / 2.0).collect();
        Self { starts, window, seams: edges[1..edges.len() - 1].to_vec() }
    }

    pub fn count(&self) -> usize {
        self.starts.len()
    }

    pub fn span(&self, index: usize) -> (f64, f64) {
        (self.starts[index], self.starts[index] + self.window)
    }

    /// What stays in sight of a window once the sheets are joined.
    pub fn kept(&self, index: usize) -> (f64, f64) {
        let (start, end) = self.span(index);
        (
            index.checked_sub(1).map_or(start, |before| self.seams[before]),
            *self.seams.get(index).unwrap_or(&end),
        )
    }
}

/// How good a place is for a seam. Missing the holes' centres comes first, then the lettering.
pub(super) fn seam_merit(drawing: &Drawing, upright: bool) -> impl Fn(f64) -> f64 {
    /// Further than this from a centre, a cut leaves the punch mark alone.
    const AMPLE: f64 = 4.0;
    let centres: Vec<f64> =
        drawing.holes().map(|hole| if upright { hole.centre.x } else { hole.centre.y }).collect();
    let across =
        |Rect { x0, y0, x1, y1 }: Rect| if upright { (x0..x1, y1 - y0) } else { (y0..y1, x1 - x0) };
    let words: Vec<_> =
        drawing.texts().map(|text| across(text.bounds().inflate(0.5, 0.5))).collect();
    move |at| {
        let clearance = centres.iter().map(|centre| (centre - at).abs()).fold(25.0, f64::min);
        let cut: f64 =
            words.iter().filter(|(span, _)| span.contains(&at)).map(|(_, length)| length).sum();
        clearance.min(AMPLE) + 0.05 * clearance - (0.05 * cut).min(1.5)
    }
}

/// The place from `low` to `high` with the most clearance; of equals, the nearest the middle.
pub(super) fn clearest(low: f64, high: f64, clearance: impl Fn(f64) -> f64) -> f64 {
    const SAMPLES: u32 = 48;
    let middle = f64::midpoint(low, high);
    let places =
        (0..=SAMPLES).map(|sample| low + (high - low) * f64::from(sample) / f64::from(SAMPLES));
    let scored = places.map(|at| (clearance(at) - 0.005 * (at - middle).abs(), at));
    scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(middle, |(_, at)| at)
}

/// How much a seam would spoil a kept board: millimetres of circle, lettering and outlined paint.
pub(super) fn seam_damage(drawing: &Drawing, upright: bool) -> impl Fn(f64) -> f64 {
    // Each thing's extent across the seam, its length along it, its weight, and whether it is round.
    let mut things: Vec<(f64, f64, f64, f64, bool)> = Vec::new();
    for item in &drawing.items {
        let (bounds, weight, is_round) = match &item.shape {
            Shape::Hole(hole) => (hole.bounds().inflate(0.5, 0.5), 10.0, true),
            Shape::Text(text) => (text.bounds(), 1.0, false),
            Shape::Path(path)
                if item.style.layer == Layer::Paint && item.style.stroke.is_some() =>
            {
                (path.bounding_box(), 0.7, false)
            }
            Shape::Path(_) => continue,
        };
        let Rect { x0, y0, x1, y1 } = bounds;
        let (low, high, length) = if upright { (x0, x1, y1 - y0) } else { (y0, y1, x1 - x0) };
        things.push((low, high, length, weight, is_round));
    }
    move |at| {
        let cut = things.iter().filter(|(low, high, ..)| *low < at && at < *high);
        cut.map(|&(low, high, length, weight, is_round)| {
            weight * if is_round { 2.0 * ((at - low) * (high - at)).sqrt() } else { length }
        })
        .sum()
    }
}
