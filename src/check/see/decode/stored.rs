//! A picture as its file stores it, before it is turned upright.

use image::metadata::Orientation;
use image::{ImageFormat, RgbImage};
use kurbo::Vec2;

use super::resolution::{self, could_be_a_scanners, is_a_scanners_setting};
use super::tags::Tags;
use super::{embedded, pixels};
use crate::check::read::ScannedPage;
use crate::{Error, Result};

const MM_PER_INCH: f64 = 25.4;

pub(in crate::check::see) struct Stored {
    pub pixels: RgbImage,
    pub orientation: Orientation,
    /// Along a stored row and down a stored column, if a scanner could have written it.
    pub pixels_per_mm: Option<[f64; 2]>,
}

pub(in crate::check::see) fn from_file(bytes: &[u8], format: ImageFormat) -> Result<Stored> {
    let decoded = pixels::decode(bytes, format)?;
    let tags = Tags::read(decoded.exif);
    if format == ImageFormat::Tiff && tags.show_a_second_page() {
        return Err(Error::new("the TIFF holds more than one page")
            .with_hint("save each page as a file of its own, and check them one at a time"));
    }
    let mut stated = resolution::in_header(bytes, format).into_iter().chain(tags.dots_per_inch());
    let pixels_per_mm = stated.find_map(|dpi| believed(dpi, &tags));
    Ok(Stored { pixels: decoded.pixels, orientation: tags.orientation(), pixels_per_mm })
}

/// A PDF viewer ignores the orientation and the resolution inside a JPEG, and so does this.
pub(in crate::check::see) fn from_pdf(page: ScannedPage) -> Result<Stored> {
    let decoded = embedded::decode(page.image, page.mask)?;
    let (width, height) = decoded.pixels.dimensions();
    let dpi = [(width, page.across), (height, page.down)]
        .map(|(pixels, edge)| f64::from(pixels) / edge.hypot() * MM_PER_INCH);
    let is_true_size = page.fills_the_page && dpi.into_iter().all(is_a_scanners_setting);
    Ok(Stored {
        pixels: decoded.pixels,
        orientation: nearest_orientation(page.across, page.down),
        pixels_per_mm: believed(dpi, &Tags::read(decoded.exif)).filter(|_| is_true_size),
    })
}

fn believed(dpi: [f64; 2], tags: &Tags) -> Option<[f64; 2]> {
    (!tags.are_a_cameras() && dpi.into_iter().all(could_be_a_scanners))
        .then(|| dpi.map(|dpi| dpi / MM_PER_INCH))
}

fn nearest_orientation(across: Vec2, down: Vec2) -> Orientation {
    if across.x.abs() >= across.y.abs() {
        match (across.x > 0.0, down.y > 0.0) {
            (true, true) => Orientation::NoTransforms,
            (false, true) => Orientation::FlipHorizontal,
            (true, false) => Orientation::FlipVertical,
            (false, false) => Orientation::Rotate180,
        }
    } else {
        match (across.y > 0.0, down.x > 0.0) {
            (true, false) => Orientation::Rotate90,
            (false, true) => Orientation::Rotate270,
            (true, true) => Orientation::Rotate90FlipH,
            (false, false) => Orientation::Rotate270FlipH,
        }
    }
}
