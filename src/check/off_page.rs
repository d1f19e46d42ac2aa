//! Holes that are drawn, but where no printer will show them.

use std::collections::BTreeMap;

use super::marks::{DrawnCircle, Marks};
use super::recognise::{Recognition, SAME_SIZE, Search, recognise};
use super::report::Problem;
use crate::fault::Fault;
use crate::input::counted;

/// In pitches: how near its place a circle must be, to be that hole.
const ON_PLACE: f64 = 0.25;

/// Adds to `marks.circles` the unseen ones that a board lacks. Scraps beside the page stay out.
pub(super) fn restore(marks: &mut Marks, search: &Search) {
    if marks.unseen.is_empty() {
        return;
    }
    let with_unseen = || recognise(&[&marks.circles[..], &marks.unseen].concat(), search);
    let Some(found) = recognise(&marks.circles, search).or_else(with_unseen) else { return };
    let mut taken = vec![false; found.board.holes.len()];
    marks
        .circles
        .iter()
        .filter_map(|circle| hole_of(&found, circle))
        .for_each(|id| taken[id] = true);
    let is_lacking = |circle: &DrawnCircle| {
        hole_of(&found, circle).is_some_and(|id| !std::mem::replace(&mut taken[id], true))
    };
    marks.circles.extend(std::mem::take(&mut marks.unseen).into_iter().filter(is_lacking));
}

fn hole_of(found: &Recognition, circle: &DrawnCircle) -> Option<usize> {
    let is_wide_enough = circle.diameter() > (0.5 - SAME_SIZE) * found.diameter;
    let (id, away) = is_wide_enough.then(|| found.nearest(circle.centre()))?;
    (away < ON_PLACE).then_some(id)
}

/// One fault for all the holes whose centres are off the page.
pub(super) fn fault(marks: &Marks, found: &Recognition) -> Option<Problem> {
    let off = marks.circles.iter().filter(|circle| circle.off_page);
    let lost: BTreeMap<_, _> =
        off.filter_map(|circle| Some((hole_of(found, circle)?, circle.centre()))).collect();
    let message = format!(
        "the board has {} off the page, or clipped away, which will not print; fit the page to the drawing",
        counted(lost.len(), "circle")
    );
    (!lost.is_empty()).then(|| Problem {
        holes: lost.keys().map(|&id| found.board.holes[id].name.clone()).collect(),
        at: lost.into_values().collect(),
        ..Problem::new(Fault::OffThePage, message)
    })
}
