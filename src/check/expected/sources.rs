//! Merges the three sources into one `Expected`. A setting that the user gives comes first, then the
//! board that they name, then what the file stores.

use std::ops::RangeInclusive;
use std::rc::Rc;

use super::{Expected, Kerf, PieceTrial, StatedBlank};
use crate::check::options::CheckOptions;
use crate::design::{Bore, Design, Key, Machine, Material, Method, Outline, Section, Settings};
use crate::games::SeatColours;
use crate::machining::{Operations, Stage, Work};
use crate::measure::OwnFile;
use crate::plan::{Placement, SheetKind, jig_bore};
use crate::{Recipe, Result};

/// Holes whose diameters differ by less than this are of one size, in millimetres.
const SAME_HOLE: f64 = 0.01;

/// One face of the board that the user names, at the size that it is drawn at. The settings that
/// they give are already laid over it.
#[derive(Clone)]
pub struct NamedBoard {
    pub recipe: Recipe,
    pub design: Rc<Design>,
}

pub struct Sources<'a> {
    pub options: &'a CheckOptions,
    pub named: Option<NamedBoard>,
    pub own: Option<Rc<OwnFile>>,
}

impl Sources<'_> {
    pub fn merged(&self) -> Result<Expected> {
        let given = self.given();
        let named = self.named();
        let own = self.own.as_deref();
        let made = self.made();
        let stated_layout = match named {
            Some(named) => Some(named.layout.clone()),
            None => self.options.layouts()?.into_iter().next(),
        };
        let stated_pitch = named.map(|it| it.pitch).or(given.pitch.map(|it| it.mm));
        let stated_hole = named.map(Design::hole).or(given.hole.map(|it| it.mm));
        let stored_hole = own.map(|own| own.record.hole_mm);
        // The holes of a jig for a guide bushing are not the board's own size.
        let bushing =
            stored_hole.filter(|hole| made.is_some_and(|it| (it.hole() - hole).abs() > SAME_HOLE));
        let inscription =
            given.inscription.as_ref().map(|words| &words.0).or(named.map(|it| &it.inscription));
        let named_recipe = self.named.as_ref().map(|named| &named.recipe);
        let overcut = self.overcut();
        Ok(Expected {
            file: self.own.clone(),
            design: own
                .and_then(|own| own.design.clone())
                .or(self.named.as_ref().map(|named| Rc::clone(&named.design))),
            router_job: made.map(router_job).unwrap_or_default(),
            layout: stated_layout.or(own.and_then(|own| own.layout.clone())),
            seat_colours: given
                .seat_colours
                .clone()
                .or(named.map(|it| SeatColours::new(it.layout.colours()))),
            pitch: stated_pitch.or(own.map(|own| own.record.pitch_mm)),
            hole: bushing.or(stated_hole).or(stored_hole),
            board_hole: stated_hole.or(made.map(Design::hole)),
            bore: self.bore()?,
            least_overcut: *overcut.start(),
            most_overcut: *overcut.end(),
            blank: self.blank(),
            blank_units: given.size.map(|size| size.width.units).or(named.map(|it| it.units)),
            is_scaled_by_blank: given.size.is_some() && stated_pitch.is_none(),
            inscription: inscription.filter(|words| !words.is_empty()).cloned(),
            storage: given.storage.or(named.map(|it| it.storage_kind)),
            piece: self.piece(),
            tolerance: self.options.tolerance,
            model: self.options.model()?.or(made.and_then(|it| it.machine.model)),
            board_summary: self.named.as_ref().map(|NamedBoard { recipe, design }| {
                format!("{}: {}", recipe.name(), design.summary(design.units))
            }),
            stated_keys: given.keys().collect(),
            unproved_keys: self.unproved_keys(),
            kerf: self.kerf(),
            panels: self.panels(),
            is_of_the_other_face: made
                .zip(named)
                .is_some_and(|(made, named)| made.back.is_some() != named.back.is_some()),
            recipe: named_recipe.or(self.stored_recipe()).cloned(),
            overrides: given.clone(),
        })
    }

    fn given(&self) -> &Settings {
        &self.options.settings
    }

    fn named(&self) -> Option<&Design> {
        self.named.as_ref().map(|named| &*named.design)
    }

    fn made(&self) -> Option<&Design> {
        self.own.as_deref()?.design.as_deref()
    }

    fn stored_recipe(&self) -> Option<&Recipe> {
        self.own.as_deref()?.recipe.as_ref()
    }

    fn blank(&self) -> Option<StatedBlank> {
        if let Some(named) = self.named() {
            return Some(StatedBlank::Whole(named.blank));
        }
        let Settings { size, shape, corner, .. } = *self.given();
        let corner = corner.map(|corner| corner.0.mm);
        let is_stated = size.is_some() || shape.is_some() || corner.is_some();
        is_stated.then_some(StatedBlank::Partial { size, shape, corner })
    }

    fn bore(&self) -> Result<Option<Bore>> {
        let is_a_jig = self.own.as_ref().is_some_and(|own| own.sheet == Some(SheetKind::Jig));
        if let Some(made) = self.made().filter(|_| is_a_jig) {
            return Ok(Some(jig_bore(made)));
        }
        let Settings { material, thickness, depth, bit, hole, .. } = *self.given();
        let given = Settings { material, thickness, depth, bit, ..Settings::default() };
        let stock = match (self.named(), self.stored_recipe()) {
            (Some(named), _) => named.stock,
            (None, Some(stored)) => stored.under(&given).design()?.stock,
            (None, None) if depth.is_some() => {
                Recipe::built_in("star")?.under(&Settings { hole, ..given }).design()?.stock
            }
            (None, None) => return Ok(None),
        };
        // A router's Z is measured to the edge that cuts the floor, so a spur adds nothing.
        let bore = Bore { spur: 0.0, ..stock.bore() };
        Ok(match stock.material() {
            Material::Paper => None,
            // Each file is of one sheet.
            Material::Laser => Some(Bore { through: true, depth: stock.thickness(), ..bore }),
            Material::Drilled(_) => Some(bore),
        })
    }

    /// A program keeps to the overcut that it stores. Another's may have any, up to ours.
    fn overcut(&self) -> RangeInclusive<f64> {
        match self.made().zip(self.own.as_deref()) {
            Some((_, own)) if own.record.has_board_of_version_1() => 0.0..=0.0,
            Some((made, _)) => made.machine.overcut..=made.machine.overcut,
            None => 0.0..=self.named().map_or(Machine::default().overcut, |it| it.machine.overcut),
        }
    }

    /// Kerf belongs to the file and not to the board, so only the file's own counts where it has one.
    fn kerf(&self) -> Kerf {
        match (&self.own, self.named()) {
            (Some(own), _) => Kerf::Stored(own.record.kerf_mm),
            (None, Some(named)) => Kerf::Possible { kerf: named.machine.kerf, hole: named.hole() },
            (None, None) => Kerf::None,
        }
    }

    fn panels(&self) -> Vec<Outline> {
        let board = self.named().filter(|named| named.machine.split && self.own.is_none());
        let split = board.and_then(|board| Placement::of(board).ok()?.split);
        split.into_iter().flat_map(|split| split.top.pieces).map(Outline::Panel).collect()
    }

    fn piece(&self) -> Option<PieceTrial> {
        let Settings { piece, shank, material, thickness, depth, .. } = *self.given();
        let gives_stock = material.is_some() || thickness.is_some() || depth.is_some();
        let board = self.named().or(self.made());
        (piece.is_some() || shank.is_some()).then(|| PieceTrial {
            units: piece.map(|piece| piece.width.units),
            stock: board.filter(|_| !gives_stock).map(|board| board.stock),
            knows_stock: gives_stock || board.is_some(),
        })
    }

    /// Those that the file stores other values of. If it stores none, those that leave no mark that
    /// is measured.
    fn unproved_keys(&self) -> Vec<Key> {
        let Some(named) = &self.named else { return Vec::new() };
        let in_force = Settings::in_force(&named.design);
        let written = named.recipe.written();
        let keys = Key::ALL.iter().copied().filter(|&key| in_force.has(key));
        let Some((made, stored)) = self.made().zip(self.stored_recipe()) else {
            let is_unmeasured =
                |key: Key| key.setting().section == Section::Colours || key == Key::Kerf;
            return keys.filter(|&key| written.has(key) && is_unmeasured(key)).collect();
        };
        let made = Settings::in_force(made);
        let stored = stored.written();
        let differs = |&key: &Key| {
            // A machine's default only follows from the other settings.
            let is_machines = key == Key::Method || key.setting().section == Section::Machine;
            in_force.spelled(key) != made.spelled(key)
                && (!is_machines || written.has(key) || stored.has(key))
        };
        keys.filter(differs).collect()
    }
}

pub fn router_job(design: &Design) -> Vec<(Stage, Vec<Work>)> {
    let programs = Operations::for_board(design, Method::Router).programs();
    programs.into_iter().map(|(stage, _, works)| (stage, works)).collect()
}
