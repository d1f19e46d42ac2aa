//! The board as a closed surface of triangles, for a 3D printer or CAM.

mod body;
mod face;
mod mesh;
mod section;
mod sizes;

pub(crate) use body::{printed_edge, solid};
pub(crate) use mesh::Mesh;
