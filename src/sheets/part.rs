//! A piece of stock for a machine to cut.

use kurbo::BezPath;

use super::Sheet;
use crate::design::{Blank, Bore, Outline};
use crate::drawing::{Drawing, Hole, Layer, Style};
use crate::print::{Purpose, Template};

/// Thin enough for a laser driver to take as a cut rather than an engraving (0.003 in).
pub(super) const HAIRLINE: f64 = 0.075;

/// Which of a split board's panels a part is.
pub(crate) struct Panel {
    /// From 1.
    pub number: usize,
    pub of: usize,
    /// Where it lies on the blank.
    pub edge: BezPath,
}

/// Holes and edges are at their finished size; kerf is allowed for later.
pub(crate) struct Part {
    /// Whether this is the plain sheet that a pierced top is glued to.
    pub is_base: bool,
    pub panel: Option<Panel>,
    pub outline: Outline,
    pub template: Template,
    /// The cutter that these holes are meant for, unless the user names another.
    pub bore: Bore,
    pub stock: &'static str,
    pub thickness: f64,
}

impl Part {
    /// Geometry alone, in the design's own stock.
    pub(super) fn new(
        sheet: &Sheet,
        blank: Blank,
        holes: impl Iterator<Item = Hole>,
        scores: &[BezPath],
    ) -> Self {
        let (design, machine) = (sheet.design, &sheet.design.machine);
        let mut drawing = Drawing::default();
        holes.for_each(|hole| drawing.hole(hole, Style::line(machine.hole_colour, HAIRLINE)));
        if sheet.outline {
            for score in scores {
                drawing.path(
                    score.clone(),
                    Style::line(machine.score_colour, HAIRLINE).on(Layer::Score),
                );
            }
            drawing.path(
                blank.outline(),
                Style::line(machine.outline_colour, HAIRLINE).on(Layer::Outline),
            );
        }
        let template = Template::new("Cutting file", Purpose::Machine, blank.bounds(), drawing);
        Self {
            is_base: false,
            panel: None,
            outline: Outline::Blank(blank),
            template,
            bore: design.stock.bore(),
            stock: design.stock.material().noun(),
            thickness: design.stock.thickness(),
        }
    }
}
