//! Reading what people type and save: encodings, spellings and near misses.

mod decode;
mod list;
mod names;

pub(crate) use decode::{decode, gunzipped, read_text_file, refuse_wrapped};
pub(crate) use list::names_in;
pub(crate) use names::{choose, counted, fold, in_words, quoted, spoken_list, switch, unknown};
