//! Spreading a template over sheets of paper at 1:1.
//!
//! Each sheet gives up a strip along one or two edges to its rulers and label; the rest is its window
//! on the template. Neighbouring windows overlap, and a seam runs inside each overlap. A sheet is
//! trimmed along its left and top seams and laid over its neighbours. The strips lie on seam
//! sides, so they end up trimmed off or covered.

use kurbo::{Rect, Size, Vec2};

use super::axis::{Axis, seam_damage, seam_merit};
use super::template::Artwork;
use super::{Printer, Purpose, Template};
use crate::design::Key;
use crate::design::Paper;
use crate::{Error, Result, limits};

/// How far a registration mark reaches from its seam.
pub(super) const MARK_REACH: f64 = 3.0;
/// Keeps strokes along a window's edge out of the margin.
const EDGE_INSET: f64 = 0.15;

/// The paper that each sheet gives up to its label and rulers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Strips {
    /// The breadth of the strip with a ruler and two lines of text, and of the gutter beside it.
    pub label: f64,
    gutter: f64,
    /// Whether that strip runs up the page.
    pub label_is_upright: bool,
    /// The breadth of the strip across it, which has a ruler alone. Zero if there is none.
    pub second: f64,
}

impl Strips {
    const BROAD: Self = Self { label: 14.4, gutter: 1.8, label_is_upright: false, second: 0.0 };
    /// The star on six Letter sheets has less than a millimetre to spare with this.
    const SLIM: Self = Self { label: 11.8, gutter: 1.0, ..Self::BROAD };

    /// The ways to lay them out, the best first. A kept board makes do with one ruler.
    fn options(purpose: Purpose, landscape: bool) -> Vec<Self> {
        let along = |strips: Self, short_edge: bool| Self {
            label_is_upright: short_edge == landscape,
            ..strips
        };
        match purpose {
            Purpose::Display => [Self::BROAD, Self::SLIM]
                .into_iter()
                .flat_map(|strips| [along(strips, true), along(strips, false)])
                .collect(),
            Purpose::Workshop | Purpose::Machine => {
                vec![along(Self { second: 6.7, ..Self::BROAD }, true)]
            }
        }
    }

    /// What they take of the page's width and height, with their gutters.
    pub fn reserved(&self) -> Vec2 {
        let (label, second) = (
            self.label + self.gutter,
            if self.second > 0.0 { self.second + self.gutter } else { 0.0 },
        );
        if self.label_is_upright { Vec2::new(label, second) } else { Vec2::new(second, label) }
    }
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
    pub(super) strips: Strips,
    pub(super) x: Axis,
    pub(super) y: Axis,
    /// The cells with artwork in them, in reading order.
    pub(super) cells: Vec<Cell>,
}

impl Grid {
    /// Whichever way takes fewest sheets, and then spoils least. `None` for `full`, which is not tiled.
    pub fn plan(template: &Template, printer: &Printer) -> Option<Self> {
        if printer.paper == Paper::Full {
            return None;
        }
        let artwork = template.artwork();
        let damage = [true, false].map(|upright| seam_damage(&template.drawing, upright));
        let ways = [false, true].into_iter().flat_map(|landscape| {
            Strips::options(template.purpose, landscape)
                .into_iter()
                .map(move |strips| (landscape, strips))
        });
        let grids = ways.map(|(landscape, strips)| {
            let room = printable(printer, landscape).size() - strips.reserved().to_size();
            let needed = artwork.bounds().inflate(0.6, 0.6);
            let [x, y] = match template.purpose {
                Purpose::Display => [
                    Axis::least_damaging(room.width, (needed.x0, needed.x1), &damage[0]),
                    Axis::least_damaging(room.height, (needed.y0, needed.y1), &damage[1]),
                ],
                Purpose::Workshop | Purpose::Machine => workshop_axes(template, room, needed),
            };
            Self { landscape, strips, x, y, cells: Vec::new() }.with_cells(&artwork)
        });
        let words: Vec<Rect> = template.drawing.texts().map(|text| text.bounds()).collect();
        grids.min_by_key(|grid| {
            if template.purpose == Purpose::Display {
                let seams = [&grid.x, &grid.y].into_iter().zip(&damage);
                let damage: f64 =
                    seams.flat_map(|(axis, damage)| axis.seams.iter().map(|&at| damage(at))).sum();
                // A slim strip is harder to read, so it has to spare the board something.
                return (grid.pages(), false, (damage - 4.0 * grid.strips.label) as i64);
            }
            let is_cut = |words: &&Rect| !grid.kept_areas().any(|kept| kept.contains_rect(**words));
            let lettering_cut: f64 = words.iter().filter(is_cut).map(|words| words.area()).sum();
            (grid.pages(), !grid.covered().contains_rect(template.blank), lettering_cut as i64)
        })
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
            .about(Key::Paper)),
            grid => Ok(grid),
        }
    }

    fn with_cells(mut self, artwork: &Artwork) -> Self {
        let columns = self.x.count();
        let all = (0..self.y.count())
            .rev()
            .flat_map(|row| (0..columns).map(move |column| Cell { column, row }));
        self.cells = all.filter(|&cell| artwork.touches(self.kept(cell))).collect();
        self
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

fn workshop_axes(template: &Template, room: Size, needed: Rect) -> [Axis; 2] {
    let widest = template.drawing.holes().map(|hole| hole.diameter).fold(0.0, f64::max);
    // An overlap wider than a hole leaves every hole whole on one sheet or the other.
    let (wanted, overlap) = (template.blank.inflate(2.0, 2.0), (widest + 3.0).max(16.0));
    let merit = |upright| seam_merit(&template.drawing, upright);
    [
        Axis::overlapping(
            room.width,
            (needed.x0, needed.x1),
            wanted.width(),
            overlap,
            MARK_REACH,
            merit(true),
        ),
        Axis::overlapping(
            room.height,
            (needed.y0, needed.y1),
            wanted.height(),
            overlap,
            MARK_REACH,
            merit(false),
        ),
    ]
}

fn spanning((x0, x1): (f64, f64), (y0, y1): (f64, f64)) -> Rect {
    Rect::new(x0, y0, x1, y1)
}

pub(super) fn printable(printer: &Printer, landscape: bool) -> Rect {
    printer.printable(landscape).inflate(-EDGE_INSET, -EDGE_INSET)
}
