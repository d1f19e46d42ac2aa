//! A stamp as a Data Matrix: drawing one, and reading one from whatever can tell ink from paper.

use std::f64::consts::FRAC_PI_2;

use datamatrix::{DataMatrix, DataMatrixBuilder, EncodationType, SymbolSize};
use kurbo::{Affine, BezPath, Point, Rect, Size};

use super::Stamp;
use crate::Result;
use crate::drawing::{Drawing, Style};
use crate::geometry::shapes;
use crate::geometry::trig::rotation;
use crate::rgb::Rgb;

/// The side of one cell: four dots of a scan at 200 dpi.
const MODULE: f64 = 0.5;
/// The bare paper that a reader needs round the symbol.
pub(super) const QUIET: f64 = 2.0 * MODULE;

/// The shapes that a stamp comes in. A symbol's own coordinates count cells from its solid corner,
/// at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matrix {
    Square,
    /// For a strip with no room beside its ruler.
    Flat,
}

impl Matrix {
    pub const ALL: [Self; 2] = [Self::Square, Self::Flat];

    fn symbol(self) -> (SymbolSize, [usize; 2]) {
        match self {
            Self::Square => (SymbolSize::Square22, [22, 22]),
            Self::Flat => (SymbolSize::Rect8x80, [80, 8]),
        }
    }

    pub fn cells(self) -> Size {
        let (_, [columns, rows]) = self.symbol();
        Size::new(columns as f64, rows as f64)
    }

    pub fn size(self) -> Size {
        self.cells() * MODULE
    }

    /// The outline of the solid left and bottom edges, by which a reader finds the symbol.
    pub fn finder(self) -> [Point; 6] {
        let Size { width, height } = self.cells();
        [(0.0, 0.0), (width, 0.0), (width, 1.0), (1.0, 1.0), (1.0, height), (0.0, height)]
            .map(Point::from)
    }

    /// From the symbol's cells to the board.
    pub fn on_board(self, stamp: &Stamp) -> Affine {
        Affine::translate(stamp.centre.to_vec2())
            * rotation(if stamp.turned { FRAC_PI_2 } else { 0.0 })
            * Affine::scale(MODULE)
            * Affine::translate(self.cells().to_vec2() / -2.0)
    }

    /// In board coordinates.
    pub(super) fn draw(self, stamp: &Stamp, ink: Rgb) -> Drawing {
        let (size, [columns, _]) = self.symbol();
        let encoder = DataMatrixBuilder::new()
            .with_symbol_list(size)
            .with_encodation_types(EncodationType::Base256);
        let bitmap = encoder.encode(&stamp.to_bytes()).expect("a stamp fits its symbol").bitmap();
        let mut runs = BezPath::new();
        for (row, cells) in bitmap.bits().chunks(columns).rev().enumerate().skip(1) {
            let (mut x, y) = (1.0, row as f64);
            for run in cells[1..].chunk_by(|a, b| a == b) {
                let end = x + run.len() as f64;
                if run[0] {
                    runs.extend(shapes::rectangle(Rect::new(x, y, end, y + 1.0)));
                }
                x = end;
            }
        }
        // One path, so that no renderer shows a seam between the cells.
        runs.extend(shapes::polygon(self.finder()));
        let mut drawing = Drawing::default();
        drawing.path(self.on_board(stamp) * runs, Style::fill(ink));
        drawing
    }

    /// `is_inked` is asked about the centre of each cell. `None` if that shows no stamp of ours.
    pub fn read(self, is_inked: impl Fn(Point) -> bool) -> Result<Option<Stamp>> {
        let (_, [columns, rows]) = self.symbol();
        let centres = (0..rows).rev().flat_map(|row| {
            (0..columns).map(move |column| Point::new(column as f64 + 0.5, row as f64 + 0.5))
        });
        let cells: Vec<bool> = centres.map(is_inked).collect();
        DataMatrix::decode(&cells, columns).map_or(Ok(None), |bytes| Stamp::from_bytes(&bytes))
    }
}
