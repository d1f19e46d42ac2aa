//! Decodes the image of a scanned PDF.

use image::{ImageFormat, RgbImage, imageops};

use super::pixels::{self, Decoded, damaged, on_white};
use crate::Result;
use crate::check::read::{Coding, Embedded};

pub(super) fn decode(image: Embedded, mask: Option<Embedded>) -> Result<Decoded> {
    let mut decoded = opaque(image)?;
    if let Some(mask) = mask {
        let (mask, (width, height)) = (opaque(mask)?.pixels, decoded.pixels.dimensions());
        let scaled =
            |at: u32, of: u32, to: u32| (u64::from(at) * u64::from(to) / u64::from(of)) as u32;
        for (x, y, pixel) in decoded.pixels.enumerate_pixels_mut() {
            let alpha = mask[(scaled(x, width, mask.width()), scaled(y, height, mask.height()))][0];
            pixel.0 = pixel.0.map(|level| on_white(level, alpha));
        }
    }
    Ok(decoded)
}

fn opaque(mut image: Embedded) -> Result<Decoded> {
    let samples = if image.palette.is_some() { 1 } else { image.channels };
    let row_bytes = (image.size[0] as usize * samples * image.bits).div_ceil(8);
    match image.coding {
        Coding::Jpeg => {
            let mut decoded = pixels::decode(&image.data, ImageFormat::Jpeg)?;
            // A CMYK JPEG is stored inverted, which its decoder has undone already.
            if image.is_inverted != (image.channels == 4) {
                imageops::invert(&mut decoded.pixels);
            }
            return Ok(decoded);
        }
        Coding::Fax { black_is_one } => {
            image.data = fax_rows(&image.data, image.size).ok_or_else(damaged)?;
            image.is_inverted ^= black_is_one;
        }
        Coding::FilteredRows => {
            let pixel_bytes = (samples * image.bits).div_ceil(8);
            image.data.truncate((row_bytes + 1) * image.size[1] as usize);
            image.data = lopdf::filters::png::decode_frame(&image.data, pixel_bytes, row_bytes)
                .map_err(|_| damaged())?;
        }
        Coding::Rows => {}
    }
    Ok(Decoded { pixels: coloured(&image, row_bytes).ok_or_else(damaged)?, exif: None })
}

/// One bit to a pixel, with 1 for white.
fn fax_rows(data: &[u8], [width, height]: [u32; 2]) -> Option<Vec<u8>> {
    let (width, mut rows, mut count) = (u16::try_from(width).ok()?, Vec::new(), 0);
    let bytes = data.iter().chain(&[0; 4]).copied().map(Ok::<u8, std::convert::Infallible>);
    let mut decoder = fax::decoder::Group4Decoder::new(bytes, width).ok()?;
    while count < height && decoder.advance().ok()? != fax::decoder::DecodeStatus::End {
        let mut row = vec![0; usize::from(width).div_ceil(8)];
        for (x, colour) in fax::decoder::pels(decoder.transition(), width).enumerate() {
            row[x / 8] |= u8::from(colour == fax::Color::White) << (7 - x % 8);
        }
        rows.extend(row);
        count += 1;
    }
    Some(rows)
}

fn coloured(image: &Embedded, row_bytes: usize) -> Option<RgbImage> {
    let [width, height] = image.size;
    let rows = image.data.get(..row_bytes * height as usize)?;
    // Of 16 bits, the first 8 are kept.
    let kept = image.bits.min(8);
    let most = u8::MAX >> (8 - kept);
    let mut pixels = Vec::with_capacity(3 * width as usize * height as usize);
    for row in rows.chunks_exact(row_bytes) {
        let sample = |index: usize| {
            let bit = index * image.bits;
            let value = (row[bit / 8] >> (8 - kept - bit % 8)) & most;
            if image.is_inverted { most - value } else { value }
        };
        for x in 0..width as usize {
            let level = |channel: usize| match &image.palette {
                Some(table) => {
                    table.get(usize::from(sample(x)) * image.channels + channel).copied()
                }
                None => Some(sample(x * image.channels + channel) * (u8::MAX / most)),
            };
            pixels.extend(match image.channels {
                1 => [level(0)?; 3],
                3 => [level(0)?, level(1)?, level(2)?],
                _ => {
                    let light = 255 - level(3)?;
                    [level(0)?, level(1)?, level(2)?].map(|ink| 255 - on_white(ink, light))
                }
            });
        }
    }
    RgbImage::from_raw(width, height, pixels)
}
