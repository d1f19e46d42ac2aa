//! Everything that the settings decide, worked out once: each face's design, its method, its
//! operations and its files. Sheets, programs, the checker and the designer only read it.

mod advice;
mod beds;
mod catalogue;
mod finger_box;
mod inscription;
mod outputs;
mod panels;
mod placement;
mod scores;
mod trial_strip;
mod unused;
mod workpieces;

use kurbo::Vec2;

use crate::design::{Design, Finding, Method, Piece, warnings_or_refusal};
use crate::formats::Format;
use crate::machining::{Operations, Program, margin};
use crate::message::Message;
use crate::print::Printer;
use crate::{Error, ErrorKind, Recipe, Result};

pub(crate) use beds::BedLayout;
pub(crate) use catalogue::SheetKind;
pub use catalogue::{MakeOptions, SheetInfo};
pub(crate) use finger_box::{Nest, box_parts};
pub(crate) use inscription::{BORDER_WIDTH, Inscription, ROSETTE_FACE, rosette_face};
pub(crate) use outputs::{Contents, Output, box_outputs, split_off_panel};
pub(crate) use panels::Split;
pub(crate) use placement::Placement;
pub(crate) use scores::Scores;
pub(crate) use trial_strip::{TrialStrip, has_one_depth, trial_strip};
pub(crate) use workpieces::{
    artwork, engraved, holes, jig_bore, jig_hole_width, jig_holes, storage,
};

/// A design at the size that it is drawn at, whether or not it can be made.
pub(crate) struct Draft {
    pub recipe: Recipe,
    pub design: Design,
    /// Each broken rule of fit on either face, and an error with its fix. Refusals come first.
    pub findings: Vec<(Finding, Error)>,
    pub is_sized_by_pages: bool,
}

/// A design that can be made, and how.
pub(crate) struct Plan {
    pub front: Face,
    pub back: Option<Face>,
    pub is_sized_by_pages: bool,
    /// What will work, but not well.
    pub warnings: Vec<Error>,
    /// Other settings that would save much time.
    pub tips: Vec<Message>,
    /// What to do with the files.
    pub next_step: Message,
}

/// One face of the blank.
pub(crate) struct Face {
    /// As drawn: a number of pages has become a size.
    pub recipe: Recipe,
    pub design: Design,
    pub placement: Placement,
    pub printer: Printer,
    /// The method that the settings alone give. The templates speak of it, so that they are the same
    /// whichever other files are asked for.
    pub template_method: Method,
    pub is_back: bool,
    /// What the design's method does to this face.
    pub operations: Operations,
    /// Its files, in the order that they are listed.
    pub outputs: Vec<Output>,
    /// A router's or a laser's programs, in running order, if they or the guide are asked for.
    pub job: Vec<Output>,
    /// How far its programs go beyond the blank.
    margin: Vec2,
}

impl Plan {
    pub fn new(draft: Draft, options: &MakeOptions) -> Result<Self> {
        let Draft { recipe, design, findings, is_sized_by_pages } = draft;
        design.require_font()?;
        let of_fit = warnings_or_refusal(&design, findings)?;
        let placement = Placement::of(&design)
            .map_err(|error| advice::with_more_room(error, &recipe, !is_sized_by_pages))?;
        let of_words = advice::of_inscription(&design)?;
        let front = Face::new(recipe, design, placement, options, None)?;
        let back =
            front.recipe.back()?.zip(front.design.back.as_deref()).map(|(recipe, design)| {
                Face::new(recipe, design.clone(), Placement::of(design)?, options, Some(&front))
            });
        let back = back.transpose().map_err(|error| error.prefixed("the back"))?;
        let of_colours = front.design.colour_warnings();
        let of_machine = advice::of_machine(&front);
        let mut warnings = [
            front.recipe.warnings(),
            of_fit,
            of_words,
            Vec::from_iter(inscription::too_shallow(&front.design, &front.placement.inscription)),
            Vec::from_iter(advice::unfilled_name(&front.design)),
            of_colours,
            front.printer.warnings(),
            of_machine,
            unused::warnings(&front, options),
        ]
        .concat();
        for warning in back.iter().flat_map(advice::of_machine) {
            if !warnings.contains(&warning) {
                warnings.push(warning.prefixed("the back"));
            }
        }
        let next_step = advice::next_step(&front, back.as_ref(), options);
        let tips = advice::quicker_bit(&front).into_iter().collect();
        Ok(Self { front, back, is_sized_by_pages, warnings, tips, next_step })
    }

    /// The front, and then any back.
    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        std::iter::once(&self.front).chain(&self.back)
    }
}

impl Face {
    /// `front` is the other face, if this is the back.
    fn new(
        recipe: Recipe,
        design: Design,
        placement: Placement,
        options: &MakeOptions,
        front: Option<&Self>,
    ) -> Result<Self> {
        // The front's guide, solid and box cover both faces, as does its trial strip if their holes are alike.
        let is_covered = |sheet, front| {
            let has_no_pegs_of_its_own =
                design.shares_pieces_with(front) || design.piece == Piece::Marble;
            matches!(sheet, SheetKind::Guide | SheetKind::Solid | SheetKind::Box)
                || (sheet == SheetKind::Pieces && has_no_pegs_of_its_own)
                || (sheet == SheetKind::Coupon && design.shares_pieces_with(front))
        };
        let mut sheets = options
            .select(&design, front.is_some())
            .map_err(|it| it.of_kind(ErrorKind::NoSuchFile))?;
        let needs_the_job = |(sheet, formats): &(SheetKind, Vec<Format>)| {
            *sheet == SheetKind::Guide || (sheet.is_the_job() && formats.contains(&Format::Gcode))
        };
        let has_job = matches!(design.method, Method::Router | Method::Laser)
            && sheets.iter().any(needs_the_job);
        sheets.retain(|&(sheet, _)| front.is_none_or(|front| !is_covered(sheet, &front.design)));
        // A set has a card for each of its games.
        if front.is_some_and(|front| front.has(SheetKind::Card))
            && sheets.iter().all(|it| it.0 != SheetKind::Card)
        {
            sheets.push((SheetKind::Card, vec![Format::Pdf]));
        }
        let mut face = Self {
            printer: Printer::new(&design.print)?,
            operations: Operations::for_board(&design, design.method),
            is_back: front.is_some(),
            outputs: Vec::new(),
            job: Vec::new(),
            margin: front.map_or_else(|| margin(&design, &placement.dowels), |front| front.margin),
            template_method: recipe.design()?.method,
            placement,
            recipe,
            design,
        };
        if has_job {
            face.job = outputs::job(&face)?;
        }
        Ok(Self { outputs: outputs::list(&face, &sheets)?, ..face })
    }

    /// The panels that the method makes it as. `None` if it stays in one piece.
    pub fn split(&self) -> Option<&Split> {
        self.placement.split.as_ref()
    }

    /// The programs of its job, in running order.
    pub fn programs(&self) -> impl Iterator<Item = &Program> {
        self.job.iter().filter_map(Output::program)
    }

    /// How long its programs take, with every copy of each.
    pub fn minutes(&self) -> f64 {
        self.programs().map(|it| it.minutes() * f64::from(it.piece.ply.copies(&self.design))).sum()
    }

    /// Its file of this sheet, in this format.
    fn find(&self, sheet: SheetKind, format: Format) -> Option<&Output> {
        self.outputs.iter().find(|output| (output.sheet, output.format) == (sheet, format))
    }

    fn has(&self, sheet: SheetKind) -> bool {
        self.outputs.iter().any(|output| output.sheet == sheet)
    }
}
