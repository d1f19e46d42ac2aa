//! Spreading a template over sheets of paper at 1:1.
//!
//! Each sheet gives up a strip along two edges to its rulers and label; the rest is its window
//! on the template. Neighbouring windows overlap, and a seam runs inside each overlap. A sheet is
//! trimmed along its left and top seams and laid over its neighbours. The strips lie on seam
//! sides, so they end up trimmed off or covered.

use kurbo::{Rect, Vec2};

use super::template::Artwork;
use super::{Drawing, Printer, Purpose, Template};
use crate::design::Paper;
use crate::geometry::EPSILON;
use crate::{Error, Result, limits};

/// How far a registration mark reaches from its seam.
pub(super) const MARK_REACH: f64 = 3.0;
/// A paper board on six A4 sheets has only 2 mm to spare with this overlap and these strips.
const DISPLAY_OVERLAP: f64 = 4.0;
/// Spare paper widens an overlap by up to this much, which gives its seam room to miss the holes.
const EXTRA_OVERLAP: f64 = 16.0;
/// Keeps strokes along a window's edge out of the margin.
const EDGE_INSET: f64 = 0.15;

/// Along the paper's short edge: a ruler and two lines of text.
pub(super) const BROAD: f64 = 14.4;
/// Along the long edge: a ruler alone.
pub(super) const NARROW: f64 = 6.7;
const GUTTER: f64 = 1.8;

/// How much of the page's width and height the strips take, with a gutter before the artwork.
/// A kept board has no paper to spare for a gutter beside the narrow strip.
pub(super) fn reserved(landscape: bool, purpose: Purpose) -> Vec2 {
    let narrow = NARROW + if purpose == Purpose::Display { 0.0 } else { GUTTER };
    if landscape { Vec2::new(BROAD + GUTTER, narrow) } else { Vec2::new(narrow, BROAD + GUTTER) }
}

/// How the windows fall along one axis, in ascending order.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub starts: Vec<f64>,
    pub window: f64,
    /// One fewer than the windows.
    pub seams: Vec<f64>,
}

impl Axis {
    fn new(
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
fn seam_merit(drawing: &Drawing, upright: bool) -> impl Fn(f64) -> f64 {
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

/// A place in the grid. Rows count upward, as y does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Cell {
    pub column: usize,
    pub row: usize,
}

/// The sheets that a template takes.
pub(crate) struct Grid {
    pub(super) landscape: bool,
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// The cells with artwork in them, in reading order.
    pub(super) cells: Vec<Cell>,
}

impl Grid {
    /// Whichever orientation takes fewer sheets. `None` for `full`, which is not tiled.
    pub fn plan(template: &Template, printer: &Printer) -> Option<Self> {
        if printer.paper == Paper::Full {
            return None;
        }
        let artwork = template.artwork();
        let [portrait, landscape] =
            [false, true].map(|landscape| Self::turned(template, &artwork, printer, landscape));
        let shows_blank = |grid: &Self| grid.covered().contains_rect(template.blank);
        let words: Vec<Rect> = template.drawing.texts().map(|text| text.bounds()).collect();
        let lettering_cut = |grid: &Self| {
            let is_cut = |words: &&Rect| !grid.kept_areas().any(|kept| kept.contains_rect(**words));
            words.iter().filter(is_cut).map(|words| words.area()).sum::<f64>() as u64
        };
        let rank = |grid: &Self| {
            (
                grid.cells.len(),
                !shows_blank(grid) && template.purpose != Purpose::Display,
                lettering_cut(grid),
            )
        };
        Some(if rank(&landscape) < rank(&portrait) { landscape } else { portrait })
    }

    /// [`plan`](Self::plan), but too many pages are an error.
    pub fn plan_within_limit(template: &Template, printer: &Printer) -> Result<Option<Self>> {
        match Self::plan(template, printer) {
            Some(grid) if grid.pages() > limits::PAGES => Err(Error::new(format!(
                "the {} would take {} pages of {} paper, over the limit of {}",
                template.caption.to_lowercase(),
                grid.pages(),
                printer.paper.name(),
                limits::PAGES
            ))
            .with_hint("use larger paper, a narrower margin or a smaller board")
            .about("paper")),
            grid => Ok(grid),
        }
    }

    fn turned(template: &Template, artwork: &Artwork, printer: &Printer, landscape: bool) -> Self {
        let room = printable(printer, landscape).size();
        let strips = reserved(landscape, template.purpose);
        let needed = artwork.bounds().inflate(0.6, 0.6);
        let widest = template.drawing.holes().map(|hole| hole.diameter).fold(0.0, f64::max);
        // An overlap wider than a hole leaves every hole whole on one sheet or the other.
        let (wanted, overlap, pad) = match template.purpose {
            Purpose::Display => (needed.inflate(3.0, 3.0), DISPLAY_OVERLAP, DISPLAY_OVERLAP / 2.0),
            _ => (template.blank.inflate(2.0, 2.0), (widest + 3.0).max(16.0), MARK_REACH),
        };

        let x = Axis::new(
            room.width - strips.x,
            (needed.x0, needed.x1),
            wanted.width(),
            overlap,
            pad,
            seam_merit(&template.drawing, true),
        );
        let y = Axis::new(
            room.height - strips.y,
            (needed.y0, needed.y1),
            wanted.height(),
            overlap,
            pad,
            seam_merit(&template.drawing, false),
        );
        let mut grid = Self { landscape, x, y, cells: Vec::new() };
        let all = (0..grid.y.count())
            .rev()
            .flat_map(|row| (0..grid.x.count()).map(move |column| Cell { column, row }));
        grid.cells = all.filter(|&cell| artwork.touches(grid.kept(cell))).collect();
        grid
    }

    pub fn pages(&self) -> usize {
        self.cells.len()
    }

    /// What each sheet shows once they are joined, in page order.
    pub fn kept_areas(&self) -> impl Iterator<Item = Rect> {
        self.cells.iter().map(|&cell| self.kept(cell))
    }

    pub(super) fn kept(&self, cell: Cell) -> Rect {
        spanning(self.x.kept(cell.column), self.y.kept(cell.row))
    }

    pub(super) fn window(&self, cell: Cell) -> Rect {
        spanning(self.x.span(cell.column), self.y.span(cell.row))
    }

    fn covered(&self) -> Rect {
        let last = Cell { column: self.x.count() - 1, row: self.y.count() - 1 };
        self.window(Cell { column: 0, row: 0 }).union(self.window(last))
    }

    /// The page number of the sheet so many cells right and up, if there is one.
    pub(super) fn neighbour(&self, cell: Cell, right: isize, up: isize) -> Option<usize> {
        let other = Cell {
            column: cell.column.checked_add_signed(right)?,
            row: cell.row.checked_add_signed(up)?,
        };
        Some(self.cells.iter().position(|&cell| cell == other)? + 1)
    }

    pub(super) fn strip_is_on_the_right(&self, cell: Cell) -> bool {
        cell.column == 0 && self.x.count() > 1
    }

    pub(super) fn strip_is_below(&self, cell: Cell) -> bool {
        cell.row + 1 == self.y.count()
    }
}

fn spanning((x0, x1): (f64, f64), (y0, y1): (f64, f64)) -> Rect {
    Rect::new(x0, y0, x1, y1)
}

pub(super) fn printable(printer: &Printer, landscape: bool) -> Rect {
    printer.printable(landscape).inflate(-EDGE_INSET, -EDGE_INSET)
}
