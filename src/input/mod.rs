//! Reading what people type and save: encodings, spellings and near misses.

mod decode;
mod names;
mod wrapping;

pub(crate) use decode::{decode, read_text_file};
pub(crate) use names::{choose, counted, fold, in_words, quoted, spoken_list, switch, unknown};
pub(crate) use wrapping::{gunzipped, refuse_wrapped};
