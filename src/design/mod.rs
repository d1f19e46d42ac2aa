//! From TOML and flags to one checked [`Design`].
//!
//! `settings` declares what can be asked for, `layers` stacks a built-in, a file and the flags,
//! `resolve` fills in what they leave out, `fit` judges the result, and `remedy` searches for a
//! change that would pass. A [`Recipe`] is the way in to all of them.

mod back;
mod blank;
mod board_file;
mod cutter;
mod dialect;
mod document;
mod fit;
mod layers;
mod lettering;
mod lid_box;
mod machine;
mod models;
mod palette;
mod panels;
mod print;
mod recipe;
mod remedy;
mod resolve;
mod resolved;
mod settings;
mod stock;
mod storage;
mod versions;

pub(crate) use back::{WoodLeft, gap};
pub(crate) use blank::{Blank, BlankShape, Outline};
pub(crate) use board_file::VERSION;
pub(crate) use cutter::{Cutter, CutterKind, HandBit, SAME_SIZE, standard_end_mill};
pub(crate) use dialect::{Comments, Dialect, Dwell, Mode};
pub(crate) use document::{Document, PieceKind};
pub(crate) use fit::{Finding, LEAST_WALL, SOUND_FLOOR, judge_measured};
pub(crate) use lettering::{FontFile, InscriptionPlace};
pub(crate) use lid_box::{BoxKind, LID_PLAY, LidBox};
pub(crate) use machine::{Beam, HAIRLINE, Inks, Laser, Machine, Method, Origin};
pub(crate) use models::{MODELS, Model, ModelKind, Router, dial_settings, routers_without};
pub use models::{MachineInfo, machines};
pub(crate) use palette::{Finish, Palette, Surface};
pub(crate) use panels::{Panels, Splitting};
pub(crate) use print::{Ink, Labels, Paper, Print};
pub use recipe::Recipe;
pub(crate) use recipe::{SIZES_LIKE_PAGES, warnings_or_refusal};
pub(crate) use remedy::Trial;
pub(crate) use resolved::{Design, Piece};
pub(crate) use settings::{
    BlankSize, FORMAT, Key, LayoutWord, NAMES, OwnTrack, PLACEHOLDER, SHEET, Settings, find_key,
};
pub use settings::{Input, Section, Setting};
pub(crate) use stock::{BACKER, Bit, Bore, Material, ORDINARY_SPUR, Stock, sink, standard_drill};
pub(crate) use storage::{STORAGE_CLEARANCE, Storage, StorageKind};
