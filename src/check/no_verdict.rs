//! Files that neither pass nor fail, and what to check instead.

use super::marks::{FEWEST_CIRCLES, Marks};
use crate::formats::Record;
use crate::input::quoted;
use crate::{Error, Result};

/// Our guide, rules and the like are sound files that hold no board.
pub(super) fn refuse_other_sheets(record: Option<&Record>) -> Result<()> {
    match record.filter(|record| !record.has_holes()) {
        Some(record) => Err(Error::new(format!(
            "this is the {} sheet, which holds no full-size board",
            quoted(&record.sheet)
        ))
        .with_hint("check the drill, paint, play or cut sheet")),
        None => Ok(()),
    }
}

/// No board was found. That is a verdict only if all of the drawing could be measured as one.
pub(super) fn refuse_the_unmeasured(marks: &Marks, pages: usize) -> Result<()> {
    if marks.images > 0 && marks.circles.len() < FEWEST_CIRCLES {
        return Err(Error::new(
            "the drawing has a photo or a scan placed in it, but no holes drawn as shapes",
        )
        .with_hint("check the picture itself, as JPEG, PNG, TIFF or WebP"));
    }
    if pages > 1 && !marks.circles.is_empty() {
        return Err(Error::new(format!(
            "none of the {pages} pages holds a whole board, and nothing says how they join"
        ))
        .with_hint("check the drawing in one piece, before it was tiled"));
    }
    Ok(())
}
