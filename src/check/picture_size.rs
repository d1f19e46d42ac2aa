//! The limits on a photo or a scan, which are applied before any pixel is decoded.

use crate::{Error, Result, limits};

const MAKE_IT_SMALLER: &str = "save it as a JPEG of about 12 megapixels, or scan at 300 dpi";

pub(super) fn refuse_too_many_bytes(bytes: &[u8]) -> Result<()> {
    if bytes.len() <= limits::PICTURE_BYTES {
        return Ok(());
    }
    let limit = limits::PICTURE_BYTES >> 20;
    Err(Error::new(format!("the picture is over the limit of {limit} MB"))
        .with_hint(MAKE_IT_SMALLER))
}

pub(super) fn refuse_too_many_pixels([width, height]: [u32; 2]) -> Result<()> {
    if u64::from(width) * u64::from(height) <= limits::PICTURE_PIXELS {
        return Ok(());
    }
    let limit = limits::PICTURE_PIXELS / 1_000_000;
    Err(Error::new(format!(
        "the picture is {width} × {height} pixels, over the limit of {limit} megapixels"
    ))
    .with_hint(MAKE_IT_SMALLER))
}
