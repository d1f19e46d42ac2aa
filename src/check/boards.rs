//! Several boards on one sheet: finding them all, and giving each its own marks.

use kurbo::{Point, Shape};

use super::marks::Marks;
use super::recognise::{Recognition, Search, recognise};
use crate::{Error, Result};

/// More than fit on a sheet of plywood at any playable size.
const MOST_BOARDS: usize = 64;
/// In pitches: a circle this near a board's hole is no part of another board.
const OWN_GROUND: f64 = 0.6;

/// `first` and every other board, from left to right.
pub(super) fn all(first: Recognition, marks: &Marks, search: &Search) -> Result<Vec<Recognition>> {
    let (mut boards, mut rest, mut next) = (Vec::new(), marks.circles.clone(), Some(first));
    while let Some(board) = next {
        if boards.len() == MOST_BOARDS {
            return Err(Error::new(format!(
                "the drawing is over the limit of {MOST_BOARDS} boards"
            ))
            .with_hint("check a part of it at a time"));
        }
        rest.retain(|circle| board.nearest(circle.centre()).1 > OWN_GROUND);
        boards.push(board);
        next = recognise(&rest, search);
    }
    // To the millimetre, so that boards in one column go from the top down.
    boards.sort_by_key(|board| {
        let middle = board.pose.translation();
        [middle.x, -middle.y].map(|mm| mm.round() as i64)
    });
    Ok(boards)
}

/// The marks that lie nearer to one board than to any other.
pub(super) fn share(marks: &Marks, boards: &[Recognition], own: usize) -> Marks {
    let is_own = |point: Point| {
        let away = |board: &Recognition| board.nearest(point).1 * board.pitch();
        let own = away(&boards[own]);
        boards.iter().all(|board| own <= away(board))
    };
    let mut share = marks.clone();
    share.circles.retain(|circle| is_own(circle.centre()));
    share.strokes.retain(|stroke| is_own(stroke.line.midpoint()));
    share.areas.retain(|area| is_own(area.outline.bounding_box().center()));
    share
}

/// What to put before a message about one board of several.
pub(super) fn label(index: usize, count: usize) -> String {
    format!("board {} of {count}, from the left", index + 1)
}
