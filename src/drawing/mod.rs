//! Plain data in millimetres, y up, and text.

pub(crate) mod flow;
mod free_ground;
mod item;
mod style;
mod text;

pub(crate) use free_ground::FreeGround;
pub(crate) use item::{Drawing, Hole, Item, Shape};
pub(crate) use style::{Layer, Style};
pub(crate) use text::{SMALLEST_TYPE, Text};
