//! A piece of stock for a machine to cut, and the operations that turn it into a part.

use kurbo::{BezPath, Rect, Size};

use crate::design::{Beam, Blank, Bore, Cutter, Design, Groove, Method, Outline};
use crate::drawing::{Drawing, Layer, PlacedHole, Style};
use crate::geometry::shapes::QUARTER_TURN;
use crate::print::{Purpose, Template};

/// Thin enough for a laser driver to take as a cut rather than an engraving (0.003 in).
pub(crate) const HAIRLINE: f64 = 0.075;

/// Which of a split board's panels a part is.
#[derive(Clone)]
pub(crate) struct Panel {
    /// From 1.
    pub number: usize,
    pub of: usize,
    /// Where it lies on the blank.
    pub edge: BezPath,
}

/// What an operation does to the stock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Work {
    /// Scoring or engraving the lines and the lettering.
    Lines,
    Holes,
    /// Cutting the part out.
    Outline,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Tool {
    /// The design's own bit, in a drill or in a router that is held by hand.
    Bit,
    /// In a CNC router.
    Cutter(Cutter),
    VBit(Groove),
    Beam(Beam),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Operation {
    pub work: Work,
    pub tool: Tool,
}

/// In running order.
#[derive(Clone, Debug)]
pub(crate) struct Operations(pub Vec<Operation>);

impl Operations {
    /// What `method` does to the board itself.
    pub fn for_board(design: &Design, method: Method) -> Self {
        Self::new(design, method, design.stock.bore(), &[design.hole()], design.print.outline)
    }

    /// For holes of these `widths`, which were designed for `bore`. Paper and a 3D print need none.
    pub fn new(
        design: &Design,
        method: Method,
        bore: Bore,
        widths: &[f64],
        has_lines: bool,
    ) -> Self {
        let (machine, has_outline) = (&design.machine, design.print.outline);
        let (lines, holes, outline) = match method {
            Method::Paper | Method::Printer => (None, None, None),
            Method::Hand => (None, Some(Tool::Bit), None),
            Method::Router => {
                let cutter = Some(Tool::Cutter(Cutter::new(machine, bore, widths.iter().copied())));
                (Some(Tool::VBit(machine.groove)), cutter, cutter.filter(|_| machine.cut_outline))
            }
            Method::Laser => {
                let cut = Some(Tool::Beam(machine.laser.cut));
                (Some(Tool::Beam(machine.laser.score)), cut, cut)
            }
        };
        // The outline comes last, since the part may shift once it is loose.
        let all = [
            (Work::Lines, lines.filter(|_| has_lines)),
            (Work::Holes, holes),
            (Work::Outline, outline.filter(|_| has_outline)),
        ];
        Self(
            all.into_iter()
                .filter_map(|(work, tool)| Some(Operation { work, tool: tool? }))
                .collect(),
        )
    }

    pub fn tool_for(&self, work: Work) -> Option<Tool> {
        self.0.iter().find(|operation| operation.work == work).map(|operation| operation.tool)
    }

    pub fn has(&self, work: Work) -> bool {
        self.tool_for(work).is_some()
    }

    /// What a CNC router makes the holes with.
    pub fn cutter(&self) -> Option<Cutter> {
        if let Tool::Cutter(cutter) = self.tool_for(Work::Holes)? { Some(cutter) } else { None }
    }
}

/// Holes and edges are at their finished size; kerf is allowed for later.
#[derive(Clone)]
pub(crate) struct Workpiece {
    /// Whether this is the plain sheet that a pierced top is glued to.
    pub is_base: bool,
    pub panel: Option<Panel>,
    pub outline: Outline,
    pub template: Template,
    pub operations: Operations,
    pub stock: &'static str,
    pub thickness: f64,
}

impl Workpiece {
    /// Geometry alone, in the design's own stock and with the board's operations.
    pub fn new(
        design: &Design,
        blank: Blank,
        holes: impl Iterator<Item = PlacedHole>,
        scores: &[BezPath],
    ) -> Self {
        let machine = &design.machine;
        let mut drawing = Drawing::default();
        holes.for_each(|hole| drawing.hole(hole, Style::line(machine.hole_colour, HAIRLINE)));
        if design.print.outline {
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
            operations: Operations::for_board(design, design.cutting_method()),
            stock: design.stock.material().noun(),
            thickness: design.stock.thickness(),
        }
    }

    /// With the operations for its own holes, which are not the board's.
    pub fn bored_with(self, design: &Design, bore: Bore) -> Self {
        let widths: Vec<f64> = self.template.drawing.holes().map(|hole| hole.diameter).collect();
        let method = design.cutting_method();
        // A laser scores any labels, and a router leaves them out.
        Self {
            operations: Operations::new(design, method, bore, &widths, method == Method::Laser),
            ..self
        }
    }

    pub fn holes_alone(&self) -> Size {
        let holes = self.template.drawing.holes().map(PlacedHole::bounds);
        holes.reduce(|a, b| a.union(b)).unwrap_or(Rect::ZERO).size()
    }

    /// The blank and a cut of this width round it; without an outline, the holes alone.
    pub fn work_area(&self, cut: f64) -> Size {
        if self.template.drawing.items.iter().all(|item| item.style.layer != Layer::Outline) {
            return self.holes_alone();
        }
        self.outline.grown(cut / 2.0).bounds().size()
    }

    pub fn turn_a_quarter(&mut self) {
        self.template.drawing.items.iter_mut().for_each(|item| *item = item.placed(QUARTER_TURN));
        self.outline = self.outline.turned_a_quarter();
        self.template.blank = self.outline.bounds();
    }
}
