//! What a picture's EXIF or TIFF tags say. Tags that cannot be read say nothing.

use exif::{Exif, In, Reader, Tag, Value};
use image::metadata::Orientation;

pub(super) struct Tags(Option<Exif>);

impl Tags {
    pub fn read(block: Option<Vec<u8>>) -> Self {
        Self(block.and_then(|mut block| {
            if block.starts_with(b"Exif\0\0") {
                block.drain(..6);
            }
            let read = Reader::new().continue_on_error(true).read_raw(block);
            read.or_else(|error| error.distill_partial_result(drop)).ok()
        }))
    }

    fn value(&self, tag: Tag, image: In) -> Option<&Value> {
        Some(&self.0.as_ref()?.get_field(tag, image)?.value)
    }

    fn number(&self, tag: Tag, image: In) -> Option<u32> {
        self.value(tag, image)?.get_uint(0)
    }

    pub fn orientation(&self) -> Orientation {
        self.number(Tag::Orientation, In::PRIMARY)
            .and_then(|number| Orientation::from_exif(number.try_into().ok()?))
            .unwrap_or(Orientation::NoTransforms)
    }

    pub fn are_a_cameras(&self) -> bool {
        [Tag::ExposureTime, Tag::FNumber, Tag::FocalLength, Tag::FocalLengthIn35mmFilm]
            .into_iter()
            .any(|tag| self.value(tag, In::PRIMARY).is_some())
    }

    pub fn dots_per_inch(&self) -> Option<[f64; 2]> {
        let units_in_an_inch = match self.number(Tag::ResolutionUnit, In::PRIMARY) {
            None | Some(2) => 1.0,
            Some(3) => 2.54,
            Some(_) => return None,
        };
        let along = |tag| match self.value(tag, In::PRIMARY)? {
            Value::Rational(values) => Some(values.first()?.to_f64() * units_in_an_inch),
            _ => None,
        };
        Some([along(Tag::XResolution)?, along(Tag::YResolution)?])
    }

    /// A TIFF's second image is a page, unless it is small enough to be a thumbnail.
    pub fn show_a_second_page(&self) -> bool {
        let widths = [In(0), In(1)].map(|image| self.number(Tag::ImageWidth, image));
        matches!(widths, [Some(first), Some(second)] if second > first / 2)
    }
}
