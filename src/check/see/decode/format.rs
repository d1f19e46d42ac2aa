//! Tells a picture's format from its first bytes.

use image::ImageFormat;

use crate::{Error, Result};

/// `None` if the file is no picture, and an error if it is one that cannot be read.
pub(in crate::check::see) fn format(bytes: &[u8]) -> Result<Option<ImageFormat>> {
    const SAVE: &str = "open it and save it as JPEG or PNG";
    const FROM_A_PHONE: &str = "save it as JPEG: on a Mac, open it in Preview and choose File, \
        Export; on Windows, open it in Photos and choose Save as; on an iPhone, choose Settings, \
        Camera, Formats, Most Compatible, and take it again";
    let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
    let is_branded = |brands: &[&str]| {
        has(0, b"\0") && has(4, b"ftyp") && brands.iter().any(|brand| has(8, brand.as_bytes()))
    };
    let (name, hint) = match image::guess_format(bytes) {
        Ok(format @ (ImageFormat::Jpeg | ImageFormat::Png | ImageFormat::Tiff)) => {
            return Ok(Some(format));
        }
        _ if has(0, b"RIFF") && has(8, b"WEBP") => return Ok(Some(ImageFormat::WebP)),
        _ if is_branded(&["avif", "avis"]) => ("AVIF", FROM_A_PHONE),
        _ if is_branded(&["hei", "hev", "mif1", "msf1"]) => ("HEIC", FROM_A_PHONE),
        Ok(ImageFormat::Gif) => ("GIF", SAVE),
        // A CSV may start with these letters too, but not with the zeros.
        _ if has(0, b"BM") && has(6, &[0; 4]) => ("BMP", SAVE),
        _ if has(0, b"\xFF\x0A") || has(0, b"\0\0\0\x0CJXL ") => ("JPEG XL", SAVE),
        _ if has(0, b"\0\0\0\x0CjP  ") => ("JPEG 2000", SAVE),
        _ => return Ok(None),
    };
    Err(Error::new(format!("the picture is {name}, and only JPEG, PNG, TIFF and WebP are read"))
        .with_hint(hint))
}
