//! Reading what people type and save: encodings, spellings and near misses.

mod decode;
mod names;

pub(crate) use decode::{decode, decode_unlimited};
pub(crate) use names::{choose, counted, fold, quoted, spoken_list, switch, unknown};
