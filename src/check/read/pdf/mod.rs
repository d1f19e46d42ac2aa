//! Reading PDF: the file's objects in `load`, its pages in `page`, their operators in `painter`.
//!
//! Two parsers share the work, because neither is bounded at both jobs. `lopdf` can limit what a
//! stream inflates to, which `hayro-syntax` cannot. `hayro-syntax` yields one operator at a time,
//! where `lopdf` holds all of a page's at some hundreds of bytes each.

mod census;
mod embedded;
mod load;
mod objects;
mod page;
mod painter;
mod scanned;

use super::Reading;
use crate::formats::Record;
use crate::formats::pdf::RECORD_KEY;
use crate::print::Tile;
use crate::{Result, limits};
use load::load;
use objects::{damaged, dictionary, entry};
use page::{page_ids, read_page};
use painter::Shared;

pub use embedded::{Coding, Embedded};
pub use scanned::ScannedPage;
pub(super) use scanned::{names_an_image, scanned_page};

pub(super) fn read(bytes: &[u8]) -> Result<Reading> {
    let document = load(bytes)?;
    let ids = page_ids(&document)?;
    let mut shared = Shared::new(&document);
    let mut reading = Reading::default();
    let mut first_settings = None;
    for id in ids {
        let page = document.get_dictionary(id).map_err(|_| damaged("a page is missing from it"))?;
        let stored = |key| {
            Some(String::from_utf8_lossy(
                entry(&document, dictionary(&document, page, RECORD_KEY)?, key)?.as_str().ok()?,
            ))
        };
        let (settings, tile) = (stored("Settings"), stored("Tile"));
        let (mut read, frame) = read_page(&mut shared, id, page)?;
        if let (Some(settings), Some(tile)) = (&settings, &tile) {
            // In a PDF merged from several sheets, the first template is the one checked.
            if *first_settings.get_or_insert(settings.clone()) != *settings {
                reading.notes =
                    vec!["The file holds more than one sheet; the first was checked.".into()];
                continue;
            }
            let tile = parse_tile(tile)?;
            let placement = frame.placement(&tile);
            // What the window does not clip is furniture, unless the window is the whole page.
            if tile.of > 1 || tile.origin_mm != [0.0; 2] {
                read.marks
                    .strokes
                    .iter_mut()
                    .for_each(|stroke| stroke.loose &= stroke.view != frame.paper);
            }
            read.tile = Some((tile, placement));
        }
        if let Some(settings) = settings.filter(|_| tile.is_some() || reading.record.is_none()) {
            reading.record = Some(Record::from_json(&settings)?);
        }
        reading.pages.push(read);
    }
    Ok(reading)
}

fn parse_tile(json: &str) -> Result<Tile> {
    let is_sound = |tile: &Tile| {
        let mut numbers = tile.window_mm.iter().chain(&tile.kept_mm).chain(&tile.origin_mm);
        (1..=tile.of).contains(&tile.number)
            && tile.of <= limits::PAGES
            && numbers.all(|mm| mm.abs() < 1e5)
            && tile.window_on_page().size().min_side() > 1.0
    };
    serde_json::from_str(json)
        .ok()
        .filter(is_sound)
        .ok_or_else(|| damaged("a page's note of where it belongs cannot be read"))
}
