//! What a machine does to the stock, in no file's syntax.

pub(crate) mod bed;
mod bowl;
mod cuts;
mod kerf;
mod order;
mod profile;
mod router;
mod toolpath;

pub(crate) use kerf::with_kerf;
pub(crate) use router::{Routing, Setup, route};
pub(crate) use toolpath::Step;
