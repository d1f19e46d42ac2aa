//! Counts straight lines, and those that are long enough to be taken for a board's own.

use kurbo::{BezPath, PathEl, Rect};

use super::circles::straight;

/// Of the drawing's longer side. Boards are about 16 pitches across, so this is a sixth of one.
const LONG_SHARE: f64 = 0.01;

/// One page's lines so far.
#[derive(Default)]
pub(super) struct Tally {
    pub straight: usize,
    /// The box round what the page has shown. Its scale and its pitch are not known yet.
    extent: Option<Rect>,
}

impl Tally {
    pub fn grow(&mut self, bounds: Rect, view: Rect) {
        if bounds.overlaps(view) {
            let shown = bounds.intersect(view);
            self.extent = Some(self.extent.map_or(shown, |extent| extent.union(shown)));
        }
    }

    /// Adds a stroked path, and gives the number of its long lines that may show through `view`.
    pub fn add(&mut self, path: &BezPath, view: Rect) -> usize {
        let (Some(extent), Some(PathEl::MoveTo(_))) = (self.extent, path.elements().first()) else {
            return 0;
        };
        let (least, mut long) = (LONG_SHARE * extent.size().max_side(), 0);
        for line in path.segments().filter_map(straight) {
            let shows = Rect::from_points(line.p0, line.p1).overlaps(view);
            self.straight += 1;
            long += usize::from(shows && line.length() > least);
        }
        long
    }
}
