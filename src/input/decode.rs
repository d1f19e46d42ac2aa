//! Bytes to text.

use std::borrow::Cow;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};

use super::wrapping::refuse_wrapped;
use crate::{Error, Result, limits};

/// UTF-8 or UTF-16 as text, and whether any bytes had to be replaced.
pub(crate) fn decode(bytes: &[u8]) -> (Cow<'_, str>, bool) {
    // A byte-order mark overrides this. UTF-16 without one has always been accepted.
    let unmarked = match bytes {
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        _ => UTF_8,
    };
    let (text, _, is_damaged) = unmarked.decode(bytes);
    (text, is_damaged)
}

/// Reads a board file or a move file. Every line ends in `\n` afterwards.
pub(crate) fn read_text_file(bytes: &[u8]) -> Result<String> {
    refuse_wrapped(bytes)?;
    if bytes.len() > limits::TEXT_BYTES {
        let limit = limits::TEXT_BYTES >> 20;
        return Err(Error::new(format!("the file is over the limit of {limit} MB")).with_hint(
            "board files and move files are short plain text; is this the right file?",
        ));
    }
    let (text, is_damaged) = decode(bytes);
    if is_damaged || text.contains('\0') {
        return Err(Error::new("the file is not UTF-8 or UTF-16 text").with_hint(
            "if this is the right file, save it again as plain text, encoded as UTF-8",
        ));
    }
    Ok(text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n"))
}
