//! Plain data in millimetres, y up, and the ways of putting it on pages.

mod axis;
mod edge_marks;
pub(crate) mod flow;
mod free_ground;
mod grid;
mod item;
mod joins;
mod matrix;
mod page;
mod page_rulers;
mod printer;
pub(crate) mod ruler;
mod stamp;
mod strips;
mod style;
mod template;
mod text;
mod tiling;

pub(crate) use free_ground::FreeGround;
pub(crate) use grid::Grid;
pub(crate) use item::{Drawing, Hole, Item, Shape};
pub(crate) use matrix::Matrix;
pub(crate) use page::{Page, Tile};
pub(crate) use printer::{Printer, oriented};
pub(crate) use stamp::{Stamp, Subject};
pub(crate) use style::{Layer, Style};
pub(crate) use template::{Purpose, Template};
pub(crate) use text::{SMALLEST_TYPE, Text};
pub(crate) use tiling::tile;
