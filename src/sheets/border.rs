//! The edge of a paper board that is not a plain square: a line to cut along, and a rule inside it.

use super::Sheet;
use crate::drawing::{Drawing, Layer, Style};
use crate::plan::BORDER_WIDTH;
use crate::print::{Grid, Template};

/// Each line's distance inside the edge in spacings, and its width in ink lines.
const RULES: [(f64, f64); 3] = [(0.0, 0.5), (0.1, 3.0), (BORDER_WIDTH, 0.8)];

pub(super) fn draw(sheet: &Sheet) -> Drawing {
    let (blank, mut drawing) = (sheet.design.blank, Drawing::default());
    for (inset, weight) in RULES.into_iter().filter(|_| !blank.is_plain_square()) {
        let style = Style::line(sheet.ink(), weight * sheet.line_weight()).on(Layer::Outline);
        drawing.path(blank.grown(-inset * sheet.design.spacing()).outline(), style);
    }
    drawing
}

/// Asks for the border on paper if it takes no more sheets.
pub(super) fn where_it_is_free(sheet: &Sheet, bare: Template) -> Template {
    if bare.edge.is_plain_square() {
        return bare;
    }
    let bordered = Template { needs_edge: true, ..bare.clone() };
    let pages = |template| Grid::plan(template, sheet.printer).map_or(1, |grid| grid.pages());
    if pages(&bordered) <= pages(&bare) { bordered } else { bare }
}
