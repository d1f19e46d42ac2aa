//! Bytes in, marks out. No reader opens another file or the network.

mod circles;
mod collector;
mod cover;
mod csv;
mod cut_marks;
mod dxf;
mod dxf_entity;
mod dxf_shapes;
mod dxf_spline;
mod file;
mod gcode;
mod long_lines;
mod pdf;
mod reading;
mod svg;
mod svg_limits;
mod svg_segments;

pub(super) use circles::straight;
pub(super) use collector::EVERYWHERE;
pub(super) use file::{may_hold_a_scan, read, scanned_page};
pub(super) use pdf::{Coding, Embedded, ScannedPage};
pub(super) use reading::{ReadPage, Reading};
