//! The largest paper board that goes on so many pages.

use crate::design::{Design, Key, Paper, SIZES_LIKE_PAGES};
use crate::geometry::{INCH, Length, shapes};
use crate::message::{Message, message};
use crate::print::{Grid, Printer, Template};
use crate::sheets::{Sheet, play};
use crate::{Error, Recipe, Result, limits};

/// Sizes are tried in eighths of an inch, whichever unit is printed.
const STEP: f64 = INCH / 8.0;
/// How many steps past a size that is too large one that fits is still looked for.
const LOOK_AHEAD: usize = 8;
/// The artwork covers more than this share of the box round the holes.
const LEAST_COVERAGE: f64 = 0.35;

/// The recipe, resized if it asks for a number of pages.
pub(super) fn apply(recipe: &Recipe, printer: &Printer) -> Result<Recipe> {
    let Some(pages) = recipe.design()?.print.pages else { return Ok(recipe.clone()) };
    let refuse = |message: Message, hint: Message| {
        Err(Error::new(message).with_hint(hint).about(Key::Pages))
    };
    if !recipe.design()?.is_paper() {
        return refuse(
            message!(Key::Pages, " sizes paper boards only"),
            message!("choose a paper board, or give ", Key::Size),
        );
    }
    if printer.paper == Paper::Full {
        return refuse(
            message!(
                Key::Paper.to("full"),
                " is one page of any size, so ",
                Key::Pages,
                " cannot size the board"
            ),
            message!("name a paper, or give ", Key::Size),
        );
    }
    if let Some(rival) = SIZES_LIKE_PAGES.into_iter().find(|&key| recipe.overrides().has(key)) {
        if !recipe.overrides().has(Key::Pages) {
            return Ok(recipe.without_pages(rival));
        }
        return refuse(
            message!(Key::Pages, " and ", rival, " both set the size of the board"),
            "leave one of them out".into(),
        );
    }
    let Design { board, blank, .. } = recipe.design()?;
    let share = shapes::bounds(board.holes.iter().map(|hole| hole.at)).inflate(0.5, 0.5).area()
        / blank.shape.pitches_across(&board).powi(2);
    let largest = (pages as f64 * printer.printable(false).area() / (LEAST_COVERAGE * share))
        .sqrt()
        .min(limits::LENGTH_MM);
    let sizes: Vec<u32> = ((limits::SMALLEST_BOARD_MM / STEP).ceil() as u32
        ..=(largest / STEP).round() as u32)
        .collect();
    let resized = |steps: u32| recipe.resized(Length::inches(f64::from(steps) / 8.0));
    // The pages that a size takes with its shape shown, and whether it would be shown.
    let tried = |steps: u32| {
        let design = resized(steps).design().ok()?;
        let board = play::draw(&Sheet::new(&design, printer));
        let is_plain = design.blank.is_plain_square();
        let shows_its_shape = is_plain || board.needs_edge;
        let grid = Grid::plan(&Template { needs_edge: !is_plain, ..board }, printer)?;
        Some((grid.pages(), shows_its_shape))
    };
    // A size that cannot be designed is too small for its corners.
    let pages_at = |steps: u32| tried(steps).map_or(0, |(taken, _)| taken);
    let mut end = sizes.partition_point(|&steps| pages_at(steps) <= pages);
    // Empty corner sheets are left out, so a slightly larger board can take a page or two fewer.
    for (index, &steps) in sizes.iter().enumerate().skip(end + 1) {
        match (index <= end + LOOK_AHEAD).then(|| pages_at(steps)) {
            Some(taken) if taken <= pages => end = index + 1,
            Some(taken) if taken <= pages + 1 + pages / 20 => {}
            _ => break,
        }
    }
    let fits = |&&steps: &&u32| tried(steps).is_some_and(|(taken, shows)| shows && taken <= pages);
    match sizes[..end].iter().rfind(fits) {
        Some(&steps) => Ok(resized(steps)),
        None => refuse(
            format!("no board goes on {pages} of these pages").into(),
            "use larger paper".into(),
        ),
    }
}

/// Where `pages` set the size, a fix has to be a number of pages too.
pub(super) fn advise_in_pages(error: Error, recipe: &Recipe, printer: &Printer) -> Error {
    let sized_by_pages = !SIZES_LIKE_PAGES.iter().any(|&key| recipe.overrides().has(key));
    let pages = recipe.design().ok().and_then(|design| design.print.pages);
    let Some(pages) = pages.filter(|_| sized_by_pages) else { return error };
    let is_clean = |&more: &usize| {
        let mut longer = recipe.clone();
        let resized = longer
            .set("pages", &more.to_string())
            .and_then(|longer| apply(longer, printer)?.checked());
        resized.is_ok_and(|(_, warnings)| warnings.is_empty())
    };
    let enough = (pages + 1..pages + 20).find(is_clean);
    error.about(Key::Pages).with_fix(enough.map(|pages| Key::Pages.to(pages)).into_iter().collect())
}
