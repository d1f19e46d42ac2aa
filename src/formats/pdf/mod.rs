//! PDF: vector pages exactly the paper's size, with embedded fonts.

mod content;
mod document;
mod fingerprint;
mod fonts;
mod paths;

pub(crate) use content::POINTS_PER_MM;
pub(crate) use document::{RECORD_KEY, write};
