//! Decodes a picture to 8-bit RGB, and keeps its EXIF block.

use std::io::Cursor;

use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbImage,
};
use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::check::picture_size::refuse_too_many_pixels;
use crate::{Error, Result};

pub(super) struct Decoded {
    pub pixels: RgbImage,
    pub exif: Option<Vec<u8>>,
}

pub(super) fn decode(bytes: &[u8], format: ImageFormat) -> Result<Decoded> {
    if format == ImageFormat::Jpeg {
        return jpeg(bytes);
    } else if format == ImageFormat::WebP && is_short_of_its_length(bytes) {
        return Err(damaged());
    }
    let reader = ImageReader::with_format(Cursor::new(bytes), format);
    let mut decoder = reader.into_decoder().map_err(unreadable)?;
    refuse_too_many_pixels(decoder.dimensions().into())?;
    let exif = decoder.exif_metadata().ok().flatten();
    let picture = DynamicImage::from_decoder(decoder).map_err(unreadable)?;
    // A TIFF is laid out as one EXIF block.
    let exif = if format == ImageFormat::Tiff { Some(bytes.to_vec()) } else { exif };
    Ok(Decoded { pixels: over_white(picture), exif })
}

/// `image` copies the file and paints what is missing grey, so its decoder is called directly.
fn jpeg(bytes: &[u8]) -> Result<Decoded> {
    let options = DecoderOptions::default()
        .set_strict_mode(true)
        .set_max_width(usize::MAX)
        .set_max_height(usize::MAX);
    let mut decoder = JpegDecoder::new_with_options(ZCursor::new(bytes), options);
    decoder.decode_headers().map_err(|_| damaged())?;
    let (width, height) = decoder.dimensions().ok_or_else(damaged)?;
    let (width, height) = (width as u32, height as u32);
    refuse_too_many_pixels([width, height])?;
    let is_grey = decoder.input_colorspace() == Some(ColorSpace::Luma);
    let colours = if is_grey { ColorSpace::Luma } else { ColorSpace::RGB };
    decoder.set_options(options.jpeg_set_out_colorspace(colours));
    let samples = decoder.decode().map_err(|_| damaged())?;
    let pixels = if is_grey {
        GrayImage::from_raw(width, height, samples).map(|grey| DynamicImage::from(grey).into_rgb8())
    } else {
        RgbImage::from_raw(width, height, samples)
    };
    Ok(Decoded { pixels: pixels.ok_or_else(damaged)?, exif: decoder.exif().cloned() })
}

/// A WebP states how many bytes follow its first eight.
fn is_short_of_its_length(bytes: &[u8]) -> bool {
    let stated = bytes.get(4..).and_then(<[u8]>::first_chunk).map(|&n| u32::from_le_bytes(n));
    stated.is_none_or(|stated| bytes.len() - 8 < stated as usize)
}

fn over_white(picture: DynamicImage) -> RgbImage {
    if !picture.color().has_alpha() {
        return picture.into_rgb8();
    }
    let clear = picture.into_rgba8();
    RgbImage::from_fn(clear.width(), clear.height(), |x, y| {
        let [red, green, blue, alpha] = clear.get_pixel(x, y).0;
        [red, green, blue].map(|level| on_white(level, alpha)).into()
    })
}

pub(super) fn on_white(level: u8, alpha: u8) -> u8 {
    255 - (u16::from(255 - level) * u16::from(alpha) / 255) as u8
}

fn unreadable(error: ImageError) -> Error {
    match error {
        ImageError::Unsupported(_) | ImageError::Limits(_) => {
            Error::new("the picture's colours or compression are of a kind that cannot be read")
                .with_hint("open it and save it as JPEG or PNG")
        }
        _ => damaged(),
    }
}

pub(super) fn damaged() -> Error {
    Error::new("the picture is cut short or damaged").with_hint(
        "copy it from the camera or the scanner again; if it looks whole, save it again as JPEG",
    )
}
