//! An image in a PDF: its data, and what its dictionary says of it.

use lopdf::{Dictionary, Document, Object, Stream, dictionary};

use super::objects::{damaged, entry};
use crate::check::picture_size::refuse_too_many_pixels;
use crate::input::quoted;
use crate::{Error, Result, limits};

pub(super) const SAVE_AS_A_PICTURE: &str =
    "scan to JPEG, PNG or TIFF, or export the page as one of those from a PDF viewer";

pub struct Embedded {
    pub size: [u32; 2],
    pub coding: Coding,
    pub data: Vec<u8>,
    /// In each sample.
    pub bits: usize,
    /// Of a colour: 1 for grey, 3 for RGB and 4 for CMYK.
    pub channels: usize,
    /// If there is one, each pixel is one sample, which picks a colour from it.
    pub palette: Option<Vec<u8>>,
    pub is_inverted: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Coding {
    Jpeg,
    /// CCITT Group 4.
    Fax {
        black_is_one: bool,
    },
    Rows,
    /// Each row starts with the number of a PNG filter.
    FilteredRows,
}

pub(super) fn size(document: &Document, image: &Stream) -> Option<[u32; 2]> {
    let side = |key| u32::try_from(entry(document, &image.dict, key)?.as_i64().ok()?).ok();
    Some([side("Width")?, side("Height")?]).filter(|size| !size.contains(&0))
}

pub(super) fn mask(document: &Document, image: &Stream) -> Result<Option<Embedded>> {
    if image.dict.has(b"Mask") {
        return Err(unsupported("a cut-out mask"));
    }
    let mask = entry(document, &image.dict, "SMask").and_then(|mask| mask.as_stream().ok());
    mask.map(|mask| unpack(document, mask)).transpose()
}

pub(super) fn unpack(document: &Document, image: &Stream) -> Result<Embedded> {
    let property = |key| entry(document, &image.dict, key);
    let size = size(document, image).ok_or_else(|| damaged("its image has no size"))?;
    refuse_too_many_pixels(size)?;
    let mut filters = list(document, property("Filter"));
    let parameters = list(document, property("DecodeParms")).pop();
    let parameters = parameters.and_then(|parameters| parameters.as_dict().ok());
    let last = filters.last().and_then(|filter| filter.as_name().ok());
    let coding = coding(document, last.unwrap_or_default(), parameters, size[0])?;
    let (channels, palette) = match property("ColorSpace") {
        Some(space) => colours(document, space)?,
        None => (1, None),
    };
    let bits = match property("BitsPerComponent").map_or(Ok(1), Object::as_i64) {
        Ok(bits @ (1 | 2 | 4 | 8 | 16)) => bits as usize,
        _ => return Err(damaged("its image has no depth of colour")),
    };
    let most_bytes = match coding {
        Coding::Jpeg | Coding::Fax { .. } => {
            filters.pop();
            limits::PICTURE_BYTES
        }
        Coding::Rows | Coding::FilteredRows => {
            // Some writers leave a little after the last row.
            ((size[0] as usize * channels * bits).div_ceil(8) + 1) * size[1] as usize + 4096
        }
    };
    let filters: Vec<Object> = filters.into_iter().cloned().collect();
    let data = Stream::new(dictionary! { "Filter" => filters }, image.content.clone())
        .get_plain_content_with_limit(most_bytes)
        .map_err(|_| damaged("its image cannot be unpacked"))?;
    let range = list(document, property("Decode"));
    let is_inverted = range.first().is_some_and(|low| low.as_float().is_ok_and(|low| low > 0.5));
    Ok(Embedded { size, coding, data, bits, channels, palette, is_inverted })
}

fn coding(
    document: &Document,
    filter: &[u8],
    parameters: Option<&Dictionary>,
    width: u32,
) -> Result<Coding> {
    let parameter = |key| entry(document, parameters?, key);
    let number = |key, usual| parameter(key).and_then(|value| value.as_i64().ok()).unwrap_or(usual);
    let is_set = |key| parameter(key).is_some_and(|value| value.as_bool().unwrap_or(false));
    match filter {
        b"DCTDecode" => Ok(Coding::Jpeg),
        b"CCITTFaxDecode"
            if number("K", 0) < 0
                && number("Columns", 1728) == i64::from(width)
                && !is_set("EncodedByteAlign") =>
        {
            Ok(Coding::Fax { black_is_one: is_set("BlackIs1") })
        }
        b"CCITTFaxDecode" => Err(unsupported("a fax compression other than plain Group 4")),
        b"JBIG2Decode" => Err(unsupported("JBIG2 compression")),
        b"JPXDecode" => Err(unsupported("JPEG 2000 compression")),
        b"" | b"FlateDecode" | b"LZWDecode" | b"ASCII85Decode" => match number("Predictor", 1) {
            1 => Ok(Coding::Rows),
            10..=15 => Ok(Coding::FilteredRows),
            _ => Err(unsupported("TIFF prediction")),
        },
        other => Err(unsupported(&quoted(&String::from_utf8_lossy(other)))),
    }
}

/// The channels of a colour, and the palette if there is one.
fn colours(document: &Document, space: &Object) -> Result<(usize, Option<Vec<u8>>)> {
    let unknown = || unsupported("an unusual colour space");
    match list(document, Some(space))[..] {
        [Object::Name(name), base, _, table] if name == b"Indexed" => {
            let table = match table {
                Object::Stream(stream) => stream.get_plain_content_with_limit(4096).ok(),
                other => other.as_str().ok().map(<[u8]>::to_vec),
            };
            Ok((channels(document, base).ok_or_else(unknown)?, Some(table.ok_or_else(unknown)?)))
        }
        _ => Ok((channels(document, space).ok_or_else(unknown)?, None)),
    }
}

fn channels(document: &Document, space: &Object) -> Option<usize> {
    let space = list(document, Some(space));
    match space.first()?.as_name().ok()? {
        b"DeviceGray" | b"CalGray" => Some(1),
        b"DeviceRGB" | b"CalRGB" => Some(3),
        b"DeviceCMYK" => Some(4),
        b"ICCBased" => {
            let count =
                entry(document, &space.get(1)?.as_stream().ok()?.dict, "N")?.as_i64().ok()?;
            [1, 3, 4].contains(&count).then_some(count as usize)
        }
        _ => None,
    }
}

/// PDF lets one value stand for a list of one.
fn list<'a>(document: &'a Document, value: Option<&'a Object>) -> Vec<&'a Object> {
    match value {
        Some(Object::Array(items)) => {
            items.iter().filter_map(|item| Some(document.dereference(item).ok()?.1)).collect()
        }
        other => other.into_iter().collect(),
    }
}

fn unsupported(what: &str) -> Error {
    Error::new(format!("the scan in the PDF uses {what}, which cannot be read"))
        .with_hint(SAVE_AS_A_PICTURE)
}
