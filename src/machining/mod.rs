//! What a machine does to the stock, in no file's syntax.

mod bowl;
mod cuts;
mod engraving;
mod kerf;
mod laser;
mod order;
mod profile;
mod router;
mod solid;
mod strokes;
mod toolpath;
mod workpiece;

pub(crate) use engraving::engrave;
pub(crate) use kerf::with_kerf;
pub(crate) use laser::{Burning, burn};
pub(crate) use router::{Routing, Setup, route};
pub(crate) use solid::{Mesh, printed_edge, solid};
pub(crate) use toolpath::{Step, Toolpath};
pub(crate) use workpiece::{HAIRLINE, Operation, Operations, Panel, Tool, Work, Workpiece};
