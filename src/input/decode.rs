//! Bytes to text, however the editor saved them.

use crate::{Error, Result, limits};

/// Reads a board file or a move file. Every line ends in `\n` afterwards.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    if bytes.len() > limits::TEXT_BYTES {
        let limit = limits::TEXT_BYTES >> 20;
        return Err(Error::new(format!("the file is over the limit of {limit} MB")).with_hint(
            "board files and move files are short plain text; is this the right file?",
        ));
    }
    Ok(decode_unlimited(bytes)?.replace("\r\n", "\n").replace('\r', "\n"))
}

/// Reads UTF-8 or UTF-16, with or without a byte-order mark.
pub(crate) fn decode_unlimited(bytes: &[u8]) -> Result<String> {
    let text = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => utf16(bytes, u16::from_le_bytes),
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => utf16(bytes, u16::from_be_bytes),
        _ => std::str::from_utf8(bytes).ok().map(str::to_owned),
    };
    match text {
        Some(text) if !text.contains('\0') => Ok(text.trim_start_matches('\u{FEFF}').to_owned()),
        _ => Err(Error::new("the file is not UTF-8 or UTF-16 text")
            .with_hint("save it again as plain text, with the encoding set to UTF-8")),
    }
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Option<String> {
    let (pairs, rest) = bytes.as_chunks::<2>();
    let text = char::decode_utf16(pairs.iter().map(|&pair| unit(pair)));
    rest.is_empty().then(|| text.map(|c| c.ok()).collect())?
}
