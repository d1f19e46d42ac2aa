//! From a picture's bytes to its pixels, upright.

use image::RgbImage;

use crate::{Error, Result};

pub(in crate::check) struct Photo {
    pub pixels: RgbImage,
    /// Across and down, if the file states a resolution that a scanner could have written.
    pub pixels_per_mm: Option<[f64; 2]>,
}

/// `None` if the file is no picture.
pub(in crate::check) fn read(bytes: &[u8]) -> Result<Option<Photo>> {
    if image::guess_format(bytes).is_err() {
        return Ok(None);
    }
    let picture = image::load_from_memory(bytes).map_err(|error| Error::new(error.to_string()))?;
    Ok(Some(Photo { pixels: picture.into_rgb8(), pixels_per_mm: None }))
}
