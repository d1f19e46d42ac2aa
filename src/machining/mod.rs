//! What a machine does to the stock, in no file's syntax.

mod laser;
mod router;
mod solid;
mod strokes;
mod toolpath;
mod workpiece;

pub(crate) use laser::{Burning, burn, with_kerf};
pub(crate) use router::{Routing, Setup, engrave, route};
pub(crate) use solid::{Mesh, printed_edge, solid};
pub(crate) use toolpath::{Step, Toolpath};
pub(crate) use workpiece::{HAIRLINE, Operation, Operations, Panel, Tool, Work, Workpiece};
