//! What one of our own files says about itself.

use std::cell::OnceCell;
use std::rc::Rc;

use kurbo::{Affine, BezPath, Line};

use super::measured::turned;
use super::read::{LineCue, flattened};
use crate::design::{Design, Outline};
use crate::font::OwnFont;
use crate::formats::{PanelRecord, Record, dxf};
use crate::games::Layout;
use crate::plan::{Placement, SheetKind};
use crate::print::Subject;
use crate::rgb::Rgb;
use crate::{Error, Recipe, Result, limits};

/// What one of our own files says that it holds, in its stored record or in its stamp.
pub struct OwnFile {
    pub record: Record,
    pub sheet: Option<SheetKind>,
    /// `None` for a family's own track that only a stamp tells of.
    pub layout: Option<Layout>,
    /// The settings that it was made from. A stamp gives none.
    pub recipe: Option<Recipe>,
    pub design: Option<Rc<Design>>,
    /// The edge of a panel, on the blank.
    pub panel: Option<Outline>,
    /// Worked out on first use, since a template needs none of it.
    placed: OnceCell<Placed>,
}

#[derive(Default)]
struct Placed {
    placement: Placement,
    /// Why the inscription is left out of it, if it is.
    lettering_unknown: Option<&'static str>,
}

impl Placed {
    fn of(design: &Design, record: &Record) -> Self {
        let lettering_unknown = if design.inscription.is_empty() {
            None
        } else if record.boardwright < 2 {
            Some("a record of version 1 does not say where the lettering is")
        } else if design.require_font().is_err() {
            Some("the inscription's font is not here")
        } else if let Ok(placement) = Placement::of(design) {
            return Self { placement, lettering_unknown: None };
        } else {
            Some("this release finds no place for the lettering")
        };
        // The joints bear only on the lettering, for a panel stores its own edge. With neither of
        // those two, a placement cannot fail.
        let mut bare = design.clone();
        bare.inscription.clear();
        bare.machine.split = false;
        Self { placement: Placement::of(&bare).unwrap_or_default(), lettering_unknown }
    }
}

impl OwnFile {
    /// `font` is the one that the user supplies. The font that a file names is never opened on its
    /// word alone.
    pub fn from_record(record: Record, font: Option<OwnFont>) -> Result<Self> {
        let (recipe, mut design) = record.settings()?;
        if let Some(file) = &mut design.font {
            file.contents = font;
        }
        let is_under_the_top = record.is_a_layer() || record.is_a_base();
        if is_under_the_top {
            design.inscription.clear();
        }
        Ok(Self {
            sheet: if is_under_the_top { Some(SheetKind::Cut) } else { record.sheet.parse().ok() },
            layout: Some(design.layout.clone()),
            recipe: Some(recipe),
            design: Some(Rc::new(design)),
            panel: record.panel.as_ref().map(panel_outline).transpose()?,
            record,
            placed: OnceCell::new(),
        })
    }

    pub fn is_a_panel_without_holes(&self) -> bool {
        let (Some(design), Some(panel)) = (&self.design, &self.panel) else { return false };
        let scale = Affine::scale(design.pitch);
        design.board.holes.iter().all(|hole| panel.depth_inside(scale * hole.at) <= 0.0)
    }

    pub fn from_stamp(subject: &Subject) -> Self {
        Self {
            record: Record::from_stamp(subject),
            sheet: subject.sheet.parse().ok(),
            layout: subject.layout.clone(),
            recipe: None,
            design: None,
            panel: None,
            placed: OnceCell::new(),
        }
    }

    /// The dowels, the inscription and the scores of the stored design. Empty if none is stored.
    pub fn placement(&self) -> &Placement {
        &self.placed().placement
    }

    /// Why the inscription cannot be set again from the stored settings, if it cannot.
    pub fn why_lettering_is_unknown(&self) -> Option<&'static str> {
        self.inscribed_design().and_then(|_| self.placed().lettering_unknown)
    }

    fn placed(&self) -> &Placed {
        let place = |design: &Design| Placed::of(design, &self.record);
        self.placed.get_or_init(|| self.design.as_deref().map(place).unwrap_or_default())
    }

    fn inscribed_design(&self) -> Option<&Design> {
        self.design.as_deref().filter(|design| design.has_lettering())
    }

    /// Whether such a line could be part of an inscription that cannot be set again.
    pub fn may_be_lettering(&self, colour: Option<Rgb>, style: LineCue) -> bool {
        let (Some(design), Some(colour)) = (&self.design, colour) else { return false };
        let inks = design.machine.inks;
        let is_in = |ink: Rgb| dxf::colour_number(ink) == dxf::colour_number(colour);
        // A colour that the lettering shares says nothing.
        let is_shared = [inks.hole, inks.outline, inks.score].into_iter().any(is_in);
        self.sheet == Some(SheetKind::Cut)
            && is_in(inks.engrave)
            && (!is_shared || style.is_on_engrave_layer())
            && self.why_lettering_is_unknown().is_some()
    }

    /// The inscription as it would lie in the file, for each way that the board may be turned.
    /// `pose` is from the board to the file.
    pub fn letterings(&self, pose: Affine) -> Vec<Vec<Line>> {
        let Some(design) = self.inscribed_design() else { return Vec::new() };
        let outline = self.placement().inscription.outline();
        let seats = design.board.seats.len();
        // A panel's holes fix its rotation, so no other is tried.
        let turns = 0..if self.panel.is_some() { 1 } else { seats };
        let placed = |turn| pose * turned(&design.board, turn) * Affine::scale(1.0 / design.pitch);
        turns.map(|turn| flattened(&(placed(turn) * &outline))).collect()
    }
}

/// Bounds the work that a damaged panel edge can cause, in path elements.
const MOST_STEPS: usize = 5000;

/// The edge that the file stores, on the blank.
fn panel_outline(panel: &PanelRecord) -> Result<Outline> {
    let is_sound = |edge: &BezPath| {
        let bounds = edge.control_box();
        matches!(edge.elements(), [kurbo::PathEl::MoveTo(_), _, _, ..])
            && edge.elements().len() < MOST_STEPS
            && [bounds.x0, bounds.y0, bounds.x1, bounds.y1]
                .iter()
                .all(|at| at.abs() < limits::LENGTH_MM)
    };
    let edge = BezPath::from_svg(&panel.edge).ok().filter(is_sound).ok_or_else(|| {
        Error::new("the panel's edge stored in this file is damaged")
            .with_hint("make the file again")
    })?;
    Ok(Outline::of_panel(&edge))
}
