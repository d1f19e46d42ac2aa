//! A router's or a laser's program. Its header says which tool and what was meant; its moves say what is cut.

mod burns;
mod cuts;
mod edge;
mod header;
mod motion;
mod program;
mod reader;
mod speeds;
mod sweep;
mod words;

pub(super) use reader::{is_gcode, read};
