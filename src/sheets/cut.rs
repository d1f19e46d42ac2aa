//! The board for a laser or a CNC router.

use super::part::HAIRLINE;
use super::{Inscription, Maker, Part, Sheet, panels, scores};
use crate::Result;
use crate::design::Material;
use crate::drawing::{Layer, Style};

/// A laser cannot cut a blind hole, so its board is a pierced top and a plain base.
pub(crate) fn parts(sheet: &Sheet) -> Result<Vec<Part>> {
    let design = sheet.design;
    let mut top = Part::new(sheet, design.blank, sheet.holes(), &scores::all(design));
    let lettering = Inscription::of(design).unwrap_or_default().outline();
    if sheet.outline && !lettering.is_empty() {
        let style = Style::line(design.machine.engrave_colour, HAIRLINE).on(Layer::Engrave);
        top.template.drawing.path(lettering, style);
    }
    let base = Part { is_base: true, ..Part::new(sheet, design.blank, std::iter::empty(), &[]) };
    Ok(match panels::for_cutting(design)? {
        Some(split) => {
            let bases = split.base.iter().flat_map(|panels| panels::cut_up(&base, panels));
            panels::cut_up(&top, &split.top).into_iter().chain(bases).collect()
        }
        None if design.stock.material() == Material::Laser && sheet.outline => vec![top, base],
        None => vec![top],
    })
}

/// Whether the board comes from a laser with its design drawn on it.
pub(super) fn is_scored(sheet: &Sheet) -> bool {
    sheet.maker == Maker::Laser && sheet.outline
}
