//! What a machine does to the stock, in no file's syntax.

mod carving;
mod grooves;
mod holding;
mod holes;
mod laser;
mod mesh;
mod operations;
mod peg;
mod program;
mod router;
mod solid;
mod strokes;
mod toolpath;
mod tray;
mod workpiece;

pub(crate) use grooves::{Engraving, filaments};
pub(crate) use holding::{pins, sockets_with_slugs, tab_height};
pub(crate) use laser::{Burning, with_kerf};
pub(crate) use mesh::Mesh;
pub(crate) use operations::{Operation, Operations, Stage, Tool, Work};
pub(crate) use peg::{peg_profile, plate_of_pegs};
pub(crate) use program::{Moves, Program};
pub(crate) use solid::{printed_edge, solid, trial_solid};
pub(crate) use toolpath::{Step, Toolpath};
pub(crate) use tray::tray;
pub(crate) use workpiece::{CLAMP_ROOM, Panel, Ply, Workpiece, margin};
