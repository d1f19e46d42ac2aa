//! A checked design and a printer to suit it, and what every file made from them carries.

use super::{MakeOptions, SheetKind, follow_up, inscribing, page_budget};
use crate::design::{Design, SIZES_LIKE_PAGES, Stock};
use crate::drawing::Layer;
use crate::formats::{Format, Record};
use crate::games::Layout;
use crate::print::{Printer, Subject, Template};
use crate::sheets::{Maker, Sheet};
use crate::{Error, Recipe, Result};

pub(super) struct Job<'a> {
    pub recipe: Recipe,
    pub options: &'a MakeOptions,
    pub design: Design,
    pub printer: Printer,
    pub warnings: Vec<Error>,
    pub is_sized_by_pages: bool,
    pub is_back: bool,
}

impl<'a> Job<'a> {
    pub fn new(recipe: &Recipe, options: &'a MakeOptions) -> Result<Self> {
        Self::of(recipe, options).map_err(|error| {
            follow_up::settled(error, recipe, options, &|recipe, options| {
                Job::of(recipe, options).map(drop)
            })
        })
    }

    fn of(recipe: &Recipe, options: &'a MakeOptions) -> Result<Self> {
        let asked = recipe.under(&options.print);
        let printer = Printer::new(&asked.design()?.print)?;
        let recipe = page_budget::apply(&asked, &printer)?;
        let in_pages = |error| page_budget::advise_in_pages(error, &asked, &printer);
        let (design, of_fit) = recipe.checked().map_err(in_pages)?;
        let of_fit = of_fit.into_iter().map(in_pages).collect();
        let is_sized_by_pages = asked.design()?.print.pages.is_some();
        let of_words = inscribing::judge(&recipe, &design, !is_sized_by_pages)?;
        let warnings =
            [recipe.warnings(), of_fit, of_words, design.colour_warnings(), printer.warnings()]
                .concat();
        Ok(Self { recipe, options, design, printer, warnings, is_sized_by_pages, is_back: false })
    }

    pub fn sheet(&self) -> Sheet<'_> {
        let plain = Sheet::new(&self.design, &self.printer);
        Sheet { is_back: self.is_back, maker: self.machine().unwrap_or(plain.maker), ..plain }
    }

    /// The machine that the files asked for are meant for.
    fn machine(&self) -> Option<Maker> {
        let (MakeOptions { sheets, formats, .. }, machine) = (self.options, &self.design.machine);
        let is_named = sheets.iter().any(|it| matches!(it, SheetKind::Cut | SheetKind::Engrave));
        let is_implied = machine.split || formats.iter().any(|it| it.is_for_machines());
        // Whoever makes a jig on a machine still drills the board by hand.
        let is_cut = is_named || (is_implied && !sheets.contains(&SheetKind::Jig));
        let is_routed = formats.contains(&Format::Gcode) && machine.tool.is_some();
        match self.design.stock {
            Stock::Paper { .. } => None,
            _ if self.options.wants_a_solid() => Some(Maker::Printer),
            Stock::Laser { .. } => is_routed.then_some(Maker::Router),
            Stock::Drilled { .. } => is_cut.then_some(Maker::Router),
        }
    }

    pub fn file_name(&self, sheet: &str, format: Format) -> String {
        format!("{}-{sheet}.{}", self.recipe.name(), format.name())
    }

    pub fn title(&self, sheet: &str) -> String {
        let title =
            if self.design.title.is_empty() { self.design.game.name } else { &self.design.title };
        format!("{title}: {sheet}")
    }

    pub fn record(&self, sheet: &str, template: Option<&Template>) -> Record {
        let design = &self.design;
        let draws = |layer| {
            template.is_some_and(|template| {
                template.drawing.items.iter().any(|item| item.style.layer == layer)
            })
        };
        let painted =
            design.board.seats.iter().filter(|_| draws(Layer::Paint) && !design.print.mono);
        let first_hole = template.and_then(|template| template.drawing.holes().next());
        Record {
            boardwright: Record::VERSION,
            sheet: sheet.into(),
            board: self.recipe.to_bare_toml(),
            pitch_mm: design.pitch,
            hole_mm: first_hole.map_or(design.hole(), |hole| hole.diameter),
            whole_board: template.is_some_and(|template| {
                template.drawing.holes().count() == design.board.holes.len()
            }),
            painted: draws(Layer::Paint),
            lines: draws(Layer::Score),
            paints: painted
                .map(|&colour| (colour.name().into(), self.sheet().region_fill(colour).hex()))
                .collect(),
            kerf_mm: 0.0,
            paper: self.printer.paper.name().into(),
            margin_mm: self.printer.margins[0],
            units: self.printer.units.symbol().into(),
            mono: design.print.mono,
            outline: design.print.outline,
            correction: self.printer.correction,
            panel: None,
            from_ink: false,
        }
    }

    /// The part of a sheet's record that its pages carry in ink.
    pub fn subject(&self, kind: SheetKind, record: &Record) -> Subject {
        let Record { pitch_mm, hole_mm, whole_board, painted, lines, correction, .. } = *record;
        let layout =
            Some(self.design.layout.clone()).filter(|layout| Layout::NAMED.contains(layout));
        Subject {
            sheet: kind.name(),
            layout,
            pitch_mm,
            hole_mm,
            whole_board,
            painted,
            lines,
            correction,
        }
    }
}

/// The board at the size that it is drawn at, which a number of pages may set.
pub(crate) fn as_drawn(recipe: &Recipe, options: &MakeOptions) -> Result<Recipe> {
    Ok(Job::new(recipe, options)?.recipe)
}

/// The board as it was asked for, so that a number of pages stays one and is not turned into a size.
pub(crate) fn board_file(recipe: &Recipe, options: &MakeOptions) -> Result<String> {
    let Job { design, is_sized_by_pages, .. } = Job::new(recipe, options)?;
    let left_out: &[_] = if is_sized_by_pages { &SIZES_LIKE_PAGES } else { &[] };
    Ok(recipe.under(&options.print).to_toml_without(left_out, &design))
}
