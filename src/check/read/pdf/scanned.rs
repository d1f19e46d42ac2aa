//! Tells a scanned PDF from a drawn one, and finds how the scan lies on its page.

use kurbo::{Affine, Rect, Vec2};
use lopdf::{Document, Stream};

use super::embedded::{self, Embedded};
use super::load::load;
use super::objects::damaged;
use super::page::{Frame, page_ids, read_page};
use super::painter::{Placed, Shared};
use crate::check::read::marks::FEWEST_CIRCLES;
use crate::formats::pdf::RECORD_KEY;
use crate::{Error, Result};

/// An image with fewer pixels than this is a logo.
const FEWEST_PIXELS: u64 = 40_000;
/// So are images that cover less of their page than this.
const LEAST_COVER: f64 = 0.1;
/// A scanning app's badge may lie on a scan, and cover this much of it.
const BADGE_COVER: f64 = 0.05;
/// More lines than this are a drawing, which may mark its holes with crosses.
const MOST_LINES: usize = 80;
const UNIT_SQUARE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);

pub struct ScannedPage {
    pub image: Embedded,
    /// Its transparency.
    pub mask: Option<Embedded>,
    /// The image's top edge from left to right, on the page as shown, in millimetres with y down.
    pub across: Vec2,
    /// Its left edge from top to bottom, likewise.
    pub down: Vec2,
    pub fills_the_page: bool,
}

/// An image is a stream, and no stream's dictionary is compressed, so its type shows in the bytes.
pub(in crate::check::read) fn names_an_image(bytes: &[u8]) -> bool {
    bytes.windows(7).any(|word| word.starts_with(b"/Image") && !word[6].is_ascii_alphanumeric())
}

pub(in crate::check::read) fn scanned_page(bytes: &[u8]) -> Result<Option<ScannedPage>> {
    let document = load(bytes)?;
    let mut streams = document.objects.values().filter_map(|object| object.as_stream().ok());
    if !streams.any(|stream| is_large(&document, stream)) {
        return Ok(None);
    }
    let mut shared = Shared::new(&document);
    let mut scans = Vec::new();
    for id in page_ids(&document)? {
        let page = document.get_dictionary(id).map_err(|_| damaged("a page is missing from it"))?;
        if page.has(RECORD_KEY.as_ref()) {
            return Ok(None);
        }
        let (read, frame) = read_page(&mut shared, id, page)?;
        if read.marks.circles.len() >= FEWEST_CIRCLES || read.marks.strokes.len() > MOST_LINES {
            return Ok(None);
        }
        let covered: f64 = frame.images.iter().map(area).sum();
        if covered >= LEAST_COVER * frame.paper.area() {
            scans.push(frame);
        }
        if scans.len() > 1 {
            return Err(Error::new("the PDF holds more than one scanned page")
                .with_hint("save each page as a file of its own, and check them one at a time"));
        }
    }
    scans.first().map_or(Ok(None), |frame| scan_on(&document, frame))
}

fn scan_on(document: &Document, frame: &Frame) -> Result<Option<ScannedPage>> {
    let largest = frame.images.iter().max_by(|a, b| area(a).total_cmp(&area(b)));
    let Some(placed @ &(stream, to_mm)) = largest.filter(|(stream, _)| is_large(document, stream))
    else {
        return Ok(None);
    };
    // One layer or strip alone could lack holes that the page shows.
    if frame.images.iter().map(area).sum::<f64>() > (1.0 + BADGE_COVER) * area(placed) {
        return Err(Error::new("the PDF's page is built from several images")
            .with_hint(embedded::SAVE_AS_A_PICTURE));
    }
    let turn = Affine::rotate(frame.quarter_turns as f64 * std::f64::consts::FRAC_PI_2);
    // An image's first row is at the top of its unit square.
    let [a, b, c, d, ..] = (turn * Affine::FLIP_Y * to_mm * Affine::FLIP_Y).as_coeffs();
    let shown = to_mm.transform_rect_bbox(UNIT_SQUARE).intersect(frame.paper);
    Ok(Some(ScannedPage {
        image: embedded::unpack(document, stream)?,
        mask: embedded::mask(document, stream)?,
        across: Vec2::new(a, b),
        down: Vec2::new(c, d),
        fills_the_page: shown.area() > 0.95 * frame.paper.area(),
    }))
}

fn area((_, to_mm): &Placed) -> f64 {
    to_mm.determinant().abs()
}

fn is_large(document: &Document, stream: &Stream) -> bool {
    embedded::size(document, stream)
        .is_some_and(|[width, height]| u64::from(width) * u64::from(height) >= FEWEST_PIXELS)
}
