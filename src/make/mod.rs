//! From a recipe to finished files, all in memory.

mod bed_fit;
mod catalogue;
mod file;
mod follow_up;
mod inscribing;
mod job;
mod joins;
mod kit;
mod machine_files;
mod machine_warnings;
mod next_step;
mod options;
mod page_budget;
mod preview;
mod printed_files;
mod selection;
mod solid_files;
mod tips;

pub use catalogue::SheetInfo;
pub(crate) use catalogue::SheetKind;
pub use file::File;
pub(crate) use job::{as_drawn, board_file};
pub(crate) use joins::{Joins, joins};
pub(crate) use kit::front_files;
pub use kit::{Kit, make};
pub use options::MakeOptions;
pub(crate) use preview::icons;
pub use preview::{Preview, preview};
