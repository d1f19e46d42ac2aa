//! Putting a drawing on paper: pages ready for a writer, with tiling, joins, rulers and the stamp.

mod edge_marks;
mod grid;
mod printer;
pub(crate) mod ruler;
mod seams;
mod stamp;
mod strips;
mod template;
mod tiling;

use kurbo::{Rect, Size};
use serde::{Deserialize, Serialize};

use crate::drawing::Drawing;
use crate::rgb::Rgb;

pub(crate) use grid::Grid;
pub(crate) use printer::{Printer, oriented};
pub(crate) use stamp::{Matrix, Stamp, Subject};
pub(crate) use template::{Purpose, Template};
pub(crate) use tiling::tile;

/// Coordinates are millimetres from the centre of the paper, as they should come out in print.
#[derive(Clone, Debug)]
pub(crate) struct Page {
    pub size: Size,
    /// Scales x and y about the centre, to undo a printer's error.
    pub correction: [f64; 2],
    /// How much of it is trimmed off on each side.
    pub bleed: f64,
    pub tile: Option<(Tile, Drawing)>,
    /// Drawn over the tile, and not clipped.
    pub drawing: Drawing,
}

/// Which part of a template a page shows. It is stored in the page, for `check`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Tile {
    /// Counted from 1.
    pub number: usize,
    pub of: usize,
    pub landscape: bool,
    /// The part shown, as left, bottom, right and top on the board.
    pub window_mm: [f64; 4],
    /// The part of that which stays in sight once the sheets are joined.
    pub kept_mm: [f64; 4],
    /// Where the board's centre falls, from the centre of the page.
    pub origin_mm: [f64; 2],
}

impl Tile {
    /// The clipping box, in page coordinates.
    pub fn window_on_page(&self) -> Rect {
        let [x0, y0, x1, y1] = self.window_mm;
        Rect::new(x0, y0, x1, y1) + kurbo::Vec2::new(self.origin_mm[0], self.origin_mm[1])
    }
}

impl Page {
    pub fn plain(size: Size, drawing: Drawing) -> Self {
        Self { size, correction: [1.0; 2], bleed: 0.0, tile: None, drawing }
    }

    /// Reading matter has no waste and no scale to prove, so its stamp is white and takes no ink.
    /// It only keeps a re-saved page's pictures from being taken for a board.
    pub fn with_unseen_stamp(&self, subject: &Subject) -> Self {
        let paper = Rect::from_center_size((0.0, 0.0), self.size);
        let stamp =
            Stamp::one_piece(subject, paper).near(paper.origin() + Matrix::Square.size().to_vec2());
        let mut drawing = Matrix::Square.draw(&stamp, Rgb::WHITE);
        drawing.add(self.drawing.clone());
        Self { tile: self.tile.clone(), drawing, ..*self }
    }
}
