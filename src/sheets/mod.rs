//! One file a sheet: a plan in, a true-scale template or a paged document out.
//! No sheet asks which game it is.

mod card;
mod counters;
mod coupon;
pub(crate) mod diagram;
mod document;
mod drill;
pub(crate) mod guide;
mod jig;
mod ornaments;
mod paint;
pub(crate) mod play;
mod rules;
mod sheet;
mod test_game;

use crate::Result;
use crate::plan::{Face, Plan, SheetKind};
use crate::print::{Page, Template};

pub(crate) use sheet::Sheet;

/// A sheet that is printed at true size. `None` for any other.
pub(crate) fn template(kind: SheetKind, sheet: &Sheet) -> Result<Option<Template>> {
    use SheetKind::*;
    Ok(Some(match kind {
        Drill => drill::draw(sheet),
        Paint => paint::draw(sheet),
        Play => play::draw(sheet),
        Jig => jig::draw(sheet)?,
        Coupon => coupon::draw(sheet),
        Counters | Guide | Rules | Card | TestGame | Cut | Engrave | Solid | Box | Pieces => {
            return Ok(None);
        }
    }))
}

/// The pages of a sheet that is read or cut up. Any other has none.
pub(crate) fn document(kind: SheetKind, plan: &Plan, face: &Face) -> Result<Vec<Page>> {
    use SheetKind::*;
    match kind {
        Counters => counters::draw(&Sheet::of(face)),
        Guide => Ok(guide::draw(plan, None)),
        Card => card::draw(&Sheet::of(face)),
        Rules => Ok(rules::draw(&Sheet::of(face))),
        TestGame => test_game::draw(&Sheet::of(face)),
        Drill | Paint | Play | Jig | Coupon | Cut | Engrave | Solid | Box | Pieces => {
            Ok(Vec::new())
        }
    }
}
