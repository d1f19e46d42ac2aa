//! The picture formats, and what each says of itself.

mod embedded;
mod format;
mod pixels;
mod resolution;
mod stored;
mod tags;

pub(super) use format::format;
pub(super) use stored::{Stored, from_file, from_pdf};
