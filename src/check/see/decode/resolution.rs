//! The resolution that a file states, and whether a scanner could have written it.

use std::io::Cursor;

use image::ImageFormat;

/// Scanners offer multiples of this, in dots per inch, and 240.
const STEP: f64 = 50.0;

/// Dots per inch, from a JPEG's JFIF header or a PNG's pHYs chunk.
pub(super) fn in_header(bytes: &[u8], format: ImageFormat) -> Option<[f64; 2]> {
    match format {
        ImageFormat::Jpeg => jfif(bytes),
        ImageFormat::Png => {
            let stated =
                png::Decoder::new(Cursor::new(bytes)).read_info().ok()?.info().pixel_dims?;
            (stated.unit == png::Unit::Meter)
                .then(|| [stated.xppu, stated.yppu].map(|dots| from_whole_dots(dots, 0.0254)))
        }
        _ => None,
    }
}

fn jfif(bytes: &[u8]) -> Option<[f64; 2]> {
    let &[_, _, unit, x0, x1, y0, y1] = bytes.get(6..)?.strip_prefix(b"JFIF\0")?.first_chunk()?;
    let dots = [[x0, x1], [y0, y1]].map(|pair| u32::from(u16::from_be_bytes(pair)));
    match unit {
        1 => Some(dots.map(f64::from)),
        2 => Some(dots.map(|dots| from_whole_dots(dots, 2.54))),
        _ => None,
    }
}

/// 300 dpi is stored as 118 dots to the centimetre, which is 0.1% short, so the rounding is undone.
fn from_whole_dots(dots: u32, units_in_an_inch: f64) -> f64 {
    let stated = f64::from(dots) * units_in_an_inch;
    let setting = nearest_setting(stated);
    if (stated - setting).abs() < units_in_an_inch { setting } else { stated }
}

fn nearest_setting(dpi: f64) -> f64 {
    if (dpi - 240.0).abs() < 5.0 { 240.0 } else { (dpi / STEP).round() * STEP }
}

/// Programs write 72 or 96 when they know nothing, and twice or so for a screenshot.
pub(super) fn could_be_a_scanners(dpi: f64) -> bool {
    (99.0..=9600.0).contains(&dpi) && ![144.0, 192.0].contains(&dpi.round())
}

/// Every image in a PDF has a resolution, but a photo fitted to a page has an odd one.
pub(super) fn is_a_scanners_setting(dpi: f64) -> bool {
    // A page's size is often rounded to whole points.
    (dpi / nearest_setting(dpi) - 1.0).abs() < 0.003
}
