//! `--pages`: the largest paper board that goes on so many pages.

use crate::design::{Design, Key, Paper};
use crate::drawing::Grid;
use crate::drawing::Printer;
use crate::geometry::{INCH, Length, shapes};
use crate::sheets::{Sheet, play};
use crate::{Change, Error, Recipe, Result, limits};

/// Sizes are tried in eighths of an inch, whichever unit is printed.
const STEP: f64 = INCH / 8.0;
/// The artwork covers more than this share of the box round the holes.
const LEAST_COVERAGE: f64 = 0.35;

/// Each of these sets the size too.
const RIVALS: [Key; 4] = [Key::Size, Key::Pitch, Key::Piece, Key::Hole];

/// The recipe, resized if it asks for a number of pages.
pub(super) fn apply(recipe: &Recipe, printer: &Printer) -> Result<Recipe> {
    let Some(pages) = recipe.design()?.print.pages else { return Ok(recipe.clone()) };
    let refuse =
        |message: String, hint: &str| Err(Error::new(message).with_hint(hint).about("pages"));
    if !recipe.design()?.is_paper() {
        return refuse(
            "`pages` sizes paper boards only".into(),
            "use a jiffy board, or give a `size`",
        );
    }
    if printer.paper == Paper::Full {
        return refuse(
            "`full` paper is one page of any size, so `pages` cannot size the board".into(),
            "name a paper, or give a `size`",
        );
    }
    if let Some(rival) = RIVALS.into_iter().find(|&key| recipe.overrides().has(key)) {
        if !recipe.overrides().has(Key::Pages) {
            return Ok(recipe.without_pages(rival));
        }
        return refuse(
            format!("`pages` and `{}` both set the size of the board", rival.name()),
            "leave one of them out",
        );
    }
    let Design { board, blank, .. } = recipe.design()?;
    let share = shapes::bounds(board.holes.iter().map(|hole| hole.at)).inflate(0.5, 0.5).area()
        / blank.shape.pitches_across(&board).powi(2);
    let largest = (pages as f64 * printer.printable(false).area() / (LEAST_COVERAGE * share))
        .sqrt()
        .min(limits::LENGTH_MM);
    // Empty corner sheets are left out, so a larger board can take fewer pages: try every size.
    for steps in
        ((limits::SMALLEST_BOARD_MM / STEP).ceil() as u32..=(largest / STEP).round() as u32).rev()
    {
        let resized = recipe.resized(Length::inches(f64::from(steps) / 8.0));
        let design = resized.design()?;
        let sheet = Sheet::new(&design, printer);
        let board = play::draw(&sheet);
        let shows_its_shape = board.needs_edge || design.blank.is_plain_square();
        if shows_its_shape && Grid::plan(&board, printer).is_some_and(|grid| grid.pages() <= pages)
        {
            return Ok(resized);
        }
    }
    refuse(format!("no board goes on {pages} of these pages"), "use larger paper")
}

/// Where `pages` set the size, a fix has to be a number of pages too.
pub(super) fn advise_in_pages(error: Error, recipe: &Recipe, printer: &Printer) -> Error {
    let sized_by_pages = !RIVALS.iter().any(|&key| recipe.overrides().has(key));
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
    error
        .about("pages")
        .with_fix(enough.map(|pages| Change::new("pages", pages)).into_iter().collect())
}
