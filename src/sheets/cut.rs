//! The board for a laser or a CNC router.

use super::{Part, Sheet};
use crate::design::Material;

/// A laser cannot cut a blind hole, so its board is a pierced top and a plain base.
pub(crate) fn parts(sheet: &Sheet) -> Vec<Part> {
    let top = Part::new(sheet, sheet.design.blank, sheet.holes(), &sheet.links());
    let base =
        Part { is_base: true, ..Part::new(sheet, sheet.design.blank, std::iter::empty(), &[]) };
    if sheet.design.stock.material() == Material::Laser && sheet.outline {
        vec![top, base]
    } else {
        vec![top]
    }
}
