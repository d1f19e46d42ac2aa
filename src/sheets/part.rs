//! A piece of stock for a machine to cut.

use kurbo::{Line, Rect};

use super::Board;
use crate::design::Bore;
use crate::drawing::{Drawing, Hole, Layer, Purpose, Style, Template};
use crate::geometry::shapes;

/// Thin enough for a laser driver to take as a cut rather than an engraving (0.003 in).
const HAIRLINE: f64 = 0.075;

/// Holes and edges are at their finished size; kerf is allowed for later.
pub(crate) struct Part {
    /// Added to the sheet's name for every part but the first: `-base`.
    pub suffix: &'static str,
    pub template: Template,
    /// The cutter that these holes are meant for, unless the user names another.
    pub bore: Bore,
    pub stock: &'static str,
    pub thickness: f64,
}

impl Part {
    /// Geometry alone, in the design's own stock.
    pub(super) fn new(
        board: &Board,
        blank: Rect,
        holes: impl Iterator<Item = Hole>,
        scores: &[Line],
    ) -> Self {
        let (design, machine) = (board.design, &board.design.machine);
        let mut drawing = Drawing::default();
        holes.for_each(|hole| drawing.hole(hole, Style::line(machine.hole_colour, HAIRLINE)));
        if board.outline {
            for line in shapes::merge_collinear(scores) {
                drawing.line(
                    line.p0,
                    line.p1,
                    Style::line(machine.score_colour, HAIRLINE).on(Layer::Score),
                );
            }
            drawing.path(
                shapes::rectangle(blank),
                Style::line(machine.outline_colour, HAIRLINE).on(Layer::Outline),
            );
        }
        let template = Template::new("Cutting file", Purpose::Machine, blank, drawing);
        Self {
            suffix: "",
            template,
            bore: design.bore,
            stock: design.material.noun(),
            thickness: design.thickness,
        }
    }
}
