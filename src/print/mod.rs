//! Putting a drawing on paper: tiling, joins, rulers and the stamp.

mod axis;
mod edge_marks;
mod grid;
mod joins;
mod matrix;
mod page;
mod page_rulers;
mod printer;
pub(crate) mod ruler;
mod stamp;
mod strips;
mod template;
mod tiling;

pub(crate) use grid::Grid;
pub(crate) use matrix::Matrix;
pub(crate) use page::{Page, Tile};
pub(crate) use printer::{Printer, oriented};
pub(crate) use stamp::{Stamp, Subject};
pub(crate) use template::{Purpose, Template};
pub(crate) use tiling::tile;
