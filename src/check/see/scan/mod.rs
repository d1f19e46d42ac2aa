//! A flatbed scan of one of our sheets.
//!
//! ```text
//! pixels -> symbol -> page -> rim -> placing -> scale -> verdict
//! ```
//!
//! The stamp says what the page should show. The holes give the map from the board to the pixels,
//! and the scan's resolution turns that into the printer's scale.

mod blots;
mod glass;
mod page;
mod placing;
mod rim;
mod scale;
mod symbol;
mod verdict;

use self::glass::Glass;
use self::page::Page;
use super::photo::Photo;
use crate::Result;
use crate::check::{CheckOptions, Report};

/// `None` unless the picture is a scan that shows one of our stamps.
pub(in crate::check) fn check(photo: &Photo, options: &CheckOptions) -> Result<Option<Report>> {
    let Some(glass) = Glass::of(photo) else { return Ok(None) };
    // Several stamps are several sheets, which no one flat map describes.
    let Ok([symbol]) = <[_; 1]>::try_from(symbol::find(&glass)?) else { return Ok(None) };
    let page = Page::of(symbol.stamp.clone(), options)?;
    let Some(placing) = placing::place(&glass, &page, &symbol)? else { return Ok(None) };
    verdict::report(&glass, &page, &placing, options).map(Some)
}
