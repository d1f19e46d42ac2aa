//! The settings of a board. Each is declared once, in `table`; text is read at the edge, by `value`.

mod acceleration;
mod back_type;
mod blank_types;
mod count_types;
mod declaration;
mod names;
mod print_types;
mod table;
mod track;
mod value;
mod value_types;

pub(crate) use declaration::Follows;
pub use declaration::{Section, Setting};
pub(crate) use names::{FORMAT, SHEET, canonical, find_key, tables};
pub(crate) use table::{Key, Settings};
pub(crate) use track::OwnTrack;
pub use value::Input;
pub(super) use value::Value;
pub(crate) use value::toml_string;
pub(crate) use value_types::{Depth, LayerColour, OrNone, PieceSize};
