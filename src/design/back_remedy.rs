//! Finds changes that make both faces of a board pass. Every suggestion has been tried.

use super::fit::Finding;
use super::layers::Layers;
use super::settings::{Key, Value, find_key};
use super::{Design, Material, Piece, back_fit, sold, templates};
use crate::Change;
use crate::fault::Fault;
use crate::geometry::{EPSILON, INCH, Length};

/// How many steps of size to look through.
const REACH: u32 = 160;

/// Changes that clear a finding about the back. Empty if none were found.
pub(super) fn for_finding(layers: &Layers, finding: &Finding) -> Vec<Change> {
    Trial { layers, changes: Vec::new() }.mended(finding.kind).unwrap_or_default()
}

/// A fix for the front, with whatever more the back needs. Empty if the back cannot be suited.
pub(super) fn completed(layers: &Layers, changes: Vec<Change>) -> Vec<Change> {
    let trial = Trial { layers, changes };
    let is_refused = |design: Design| back_fit::judge(&design).iter().any(|found| found.refuses);
    if trial.changes.is_empty() || !trial.design().is_some_and(is_refused) {
        return trial.changes;
    }
    trial.mended(Fault::NoFloor).unwrap_or_default()
}

/// Whether the design that these changes give is one that `passes` accepts.
pub(super) fn gives(layers: &Layers, changes: &[Change], passes: &dyn Fn(&Design) -> bool) -> bool {
    Trial { layers, changes: changes.to_vec() }.design().is_some_and(|design| passes(&design))
}

#[derive(Clone)]
struct Trial<'a> {
    layers: &'a Layers,
    changes: Vec<Change>,
}

impl Trial<'_> {
    fn changed(&self) -> Option<Layers> {
        let mut layers = self.layers.clone();
        for change in &self.changes {
            layers.flags.set(find_key(change.setting.name).ok()?, &change.value).ok()?;
        }
        Some(layers)
    }

    fn design(&self) -> Option<Design> {
        self.changed()?.design().ok()
    }

    fn with(&self, key: Key, value: impl ToString) -> Self {
        let mut trial = self.clone();
        trial.changes.retain(|change| change.setting != key.into());
        trial.changes.push(key.to(value));
        trial
    }

    /// Nothing is refused, no floor is thin, and the back is clear of `fault`.
    fn passes(&self, fault: Fault) -> bool {
        let is_harmless =
            |found: &Finding| !found.refuses && ![fault, Fault::ThinFloor].contains(&found.kind);
        self.design().is_some_and(|design| {
            self.layers.design().is_ok_and(|before| design.keeps_to_bed(&before))
                && design.can_be_made()
                && back_fit::judge(&design).iter().all(is_harmless)
        })
    }

    fn mended(&self, fault: Fault) -> Option<Vec<Change>> {
        if self.design()?.is_paper() {
            let plain = self.with(Key::Back, "none");
            return plain.passes(fault).then_some(plain.changes);
        }
        let blind = self.drilled_blind()?;
        let options = [blind.clone(), blind.with_the_same_pieces()?];
        options.into_iter().chain(blind.larger()?).find_map(|trial| trial.thick_enough(fault))
    }

    /// In stock that is sold thick, with blind holes and no frame.
    fn drilled_blind(&self) -> Option<Self> {
        let (mut trial, design) = (self.clone(), self.design()?);
        if [Material::Laser, Material::HARDBOARD].contains(&design.stock.material()) {
            let stock = if design.piece == Piece::Marble { "plywood" } else { "wood" };
            trial = trial.with(Key::Material, stock);
        }
        if trial.design()?.stock.bore().through {
            // A flag cannot take `through` away, so it gives the depth that ample stock would have.
            let mut usual = trial.changed()?.without(&[Key::Depth]);
            (usual.flags.depth, usual.flags.thickness) = (None, Some(Length::inches(2.0)));
            let usual = usual.design().ok()?;
            trial = trial.with(Key::Depth, usual.length(usual.stock.bore().depth));
        }
        if trial.design()?.stock.frame().is_some() {
            trial = trial.with(Key::Frame, "none");
        }
        Some(trial)
    }

    fn with_the_same_pieces(&self) -> Option<Self> {
        let front = self.design()?;
        let game = front.back.as_ref()?.game;
        Some(self.with(Key::Back, templates::nearest(&Design { game, ..front })))
    }

    fn larger(&self) -> Option<impl Iterator<Item = Self>> {
        let design = self.design()?;
        let (size, units) = (design.size(), design.units);
        let step = units.pick(INCH / 2.0, 10.0);
        Some(steps_above(design.blank.width(), step).map(move |mm| {
            self.with(Key::Size, size.resized(Length { mm, units }, step).spelled())
        }))
    }

    /// These changes, with the least thickness sold that passes if the present one does not.
    fn thick_enough(&self, fault: Fault) -> Option<Vec<Change>> {
        if self.passes(fault) {
            return Some(self.changes.clone());
        }
        let (design, given) = (self.design()?, self.changed()?.merged().thickness);
        let units = given.map_or(design.units, |length| length.units);
        let mut thicker = sold::thicknesses(units);
        thicker.retain(|&mm| mm > design.stock.thickness() + EPSILON);
        let at = |&mm: &f64| self.with(Key::Thickness, Length { mm, units });
        // If the thickest fails, thickness is not what is wrong.
        thicker.last().filter(|mm| at(mm).passes(fault))?;
        thicker.iter().map(at).find(|trial| trial.passes(fault)).map(|trial| trial.changes)
    }
}

fn steps_above(mm: f64, step: f64) -> impl Iterator<Item = f64> {
    let below = (mm / step + EPSILON).floor();
    (1..=REACH).map(move |count| (below + f64::from(count)) * step)
}
