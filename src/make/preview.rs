//! Pictures of a design, for a screen.

use kurbo::Rect;
use serde::Serialize;

use super::{files, pages};
use crate::design::Outline;
use crate::drawing::{Drawing, Shape, Style, Text};
use crate::formats::svg;
use crate::geometry::shapes;
use crate::input::spoken_list;
use crate::plan::{MakeOptions, SheetKind};
use crate::print::{Grid, Template};
use crate::rgb::Rgb;
use crate::sheets::{Sheet, diagram, guide};
use crate::{Error, Message, Recipe, Result, sheets};

/// For what is shown only on the screen.
const MARKER: Rgb = Rgb(0xB0, 0x1E, 0x78);

/// One true-scale sheet and what goes with it. Every picture is an SVG.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Preview {
    /// The board in one line.
    pub summary: String,
    /// The sheet's name.
    pub sheet: &'static str,
    /// The sheet, exactly as [`make`](crate::make()) writes it.
    pub picture: String,
    /// The board as it will look when it is made, on the same canvas.
    pub finished: String,
    /// Where the pages meet, to lay over `picture`.
    pub page_breaks: String,
    /// How many pages its PDF has, with those of any back.
    pub pages: usize,
    /// Whether the blank has a second face.
    pub has_back: bool,
    /// How many panels it is made as. It is 1 for a board in one piece.
    pub panels: usize,
    /// Nearby settings that would save paper, a sentence each.
    #[serde(skip)]
    pub tips: Vec<Message>,
    /// The paper's name.
    pub paper: String,
    /// The longer side of the picture, in pitches.
    pub pitches_across: f64,
    /// The piece in its hole. A paper board has none.
    pub cross_section: Option<String>,
    /// What will work, but not well.
    #[serde(skip)]
    pub warnings: Vec<Error>,
    /// The board as drawn, which `pages` may have resized.
    #[serde(skip)]
    pub recipe: Recipe,
}

/// Draws the first sheet that `options` names, or else the board's main one.
pub fn preview(recipe: &Recipe, options: &MakeOptions) -> Result<Preview> {
    let drawn = draw_preview(
        recipe,
        options,
        PreviewRequest { is_back: false, sheet: true, finished: true },
    )?;
    Ok(Preview { tips: paper_tips(recipe, options)?, ..drawn })
}

/// A preview's tips. Each nearby size has to be laid out, so they take longer than all the rest.
pub(crate) fn paper_tips(recipe: &Recipe, options: &MakeOptions) -> Result<Vec<Message>> {
    Ok(pages::tips(&super::planned_for_viewing(recipe)?, sheet_to_show(recipe, options)?))
}

fn sheet_to_show(recipe: &Recipe, options: &MakeOptions) -> Result<SheetKind> {
    let main = if recipe.design()?.is_paper() { SheetKind::Play } else { SheetKind::Drill };
    Ok(options.sheets.first().copied().unwrap_or(main))
}

/// Which face to show, and which of its pictures. Writing one takes much of a preview's time.
#[derive(Clone, Copy)]
pub(crate) struct PreviewRequest {
    pub is_back: bool,
    pub sheet: bool,
    pub finished: bool,
}

/// Without its tips.
pub(crate) fn draw_preview(
    recipe: &Recipe,
    options: &MakeOptions,
    view: PreviewRequest,
) -> Result<Preview> {
    let kind = sheet_to_show(recipe, options)?;
    let plan = super::planned_for_viewing(recipe)?;
    let face = plan.back.as_ref().filter(|_| view.is_back).unwrap_or(&plan.front);
    let design = &face.design;
    let sheet = Sheet::of(face);
    let drawn = kind.is_template().then(|| sheets::template(kind, &sheet));
    let Some(template) = drawn.transpose()?.flatten() else {
        let templates = SheetKind::ALL.iter().filter(|kind| kind.is_template());
        let names: Vec<&str> = templates.map(|kind| kind.name()).collect();
        return Err(Error::new(format!("the `{}` sheet has no preview", kind.name()))
            .with_hint(format!("the choices are {}", spoken_list(&names, "or"))));
    };
    let grid = Grid::plan_within_limit(&template, &face.printer)?;
    let pages_of = |face, template: &Template, grid: Option<&Grid>| match grid {
        Some(grid) if template.loose_notes.is_empty() => Ok(grid.pages()),
        _ => files::tiled_pages(face, kind, template).map(|pages| pages.len()),
    };
    let mut pages = pages_of(face, &template, grid.as_ref())?;
    for other in plan.faces().filter(|other| other.is_back != face.is_back) {
        let Some(template) = sheets::template(kind, &Sheet::of(other))? else { continue };
        pages += pages_of(
            other,
            &template,
            Grid::plan_within_limit(&template, &other.printer)?.as_ref(),
        )?;
    }
    let panels = face.split().map_or(&[][..], |split| &split.top.pieces);
    let finished = || {
        let mut drawing = diagram::finished(&sheet);
        for panel in panels {
            drawing.path(
                Outline::Panel(panel.clone()).path(),
                Style::line(MARKER, design.blank.width() / 400.0),
            );
        }
        svg::write(&drawing, template.blank, "The finished board", None)
    };
    let section = (!design.is_paper()).then(|| guide::cross_section(&sheet));
    Ok(Preview {
        summary: plan.summary(grid.as_ref().filter(|_| kind == SheetKind::Play && !face.is_back)),
        sheet: kind.name(),
        picture: if view.sheet { files::whole_svg(face, kind, &template) } else { String::new() },
        finished: view.finished.then(finished).unwrap_or_default(),
        page_breaks: svg::write(
            &page_breaks(grid.as_ref(), template.blank),
            template.blank,
            "Page breaks",
            None,
        ),
        pages,
        has_back: plan.back.is_some(),
        panels: panels.len().max(1),
        tips: Vec::new(),
        paper: face.printer.paper.name().into(),
        pitches_across: design.blank.bounds().size().max_side() / design.pitch,
        cross_section: section.as_ref().map(|section| cropped(section, "Cross-section")),
        recipe: plan.front.recipe.with_method(design.method),
        warnings: plan.warnings.clone(),
    })
}

/// The board in small, as an SVG without words.
pub(crate) fn board_icon(sheet: &Sheet) -> String {
    cropped(&diagram::board_icon(sheet), sheet.design.game.name)
}

/// Its pieces in small, as an SVG without words.
pub(crate) fn piece_icon(sheet: &Sheet) -> String {
    let piece = match sheet.design.is_paper() {
        true => diagram::counters_icon(sheet),
        false => without_dimensions(guide::cross_section(sheet)),
    };
    cropped(&piece, sheet.design.piece.noun())
}

fn cropped(drawing: &Drawing, title: &str) -> String {
    svg::write(drawing, drawing.bounds().inflate(1.0, 1.0), title, None)
}

fn without_dimensions(mut section: Drawing) -> Drawing {
    section.items.retain(|item| item.style.fill.is_some() && !matches!(item.shape, Shape::Text(_)));
    section
}

fn page_breaks(grid: Option<&Grid>, blank: Rect) -> Drawing {
    let mut drawing = Drawing::default();
    let unit = blank.width() / 400.0;
    for (number, kept) in (1..).zip(grid.into_iter().flat_map(Grid::kept_areas)) {
        let shown = kept.intersect(blank.inflate(-unit, -unit));
        let radius = (6.0 * unit).min(shown.size().min_side() / 5.0);
        let badge = (shown.x0 + 1.5 * radius, shown.y1 - 1.5 * radius);
        drawing.path(shapes::rectangle(shown), Style::line(MARKER, 0.7 * unit));
        drawing.path(shapes::circle(badge, radius), Style::fill(MARKER));
        drawing.text(
            Text::new(format!("{number}"), 1.3 * radius, badge)
                .bold()
                .centred()
                .coloured(Rgb::WHITE)
                .within(1.6 * radius),
        );
    }
    drawing
}
