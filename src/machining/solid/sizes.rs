//! The thickness of a solid and the size of its holes, with the clearance that printing needs.

use crate::design::{Bit, Bore, Design, Key, Stock, WoodLeft};
use crate::geometry::EPSILON;
use crate::message::{Message, message};
use crate::{Error, Result};

/// One line from the usual nozzle, in millimetres.
const THINNEST: f64 = 0.4;
/// No printer is further out than this, in millimetres. More is a slip of the unit.
const MOST_CLEARANCE: f64 = 1.0;

/// A laser board's pierced top and its base are one body.
pub(super) fn thickness(design: &Design) -> f64 {
    match design.stock {
        Stock::Laser { thickness, .. } => 2.0 * thickness,
        Stock::Paper { .. } | Stock::Drilled { .. } => design.stock.thickness(),
    }
}

/// As deep as the design's hole, and wider at the rim by the clearance. It has no spur's prick.
pub(super) fn bore(face: &Design) -> Bore {
    let bore = face.stock.bore();
    let rim = bore.rim() + face.machine.clearance;
    let is_dimple = bore.bit == Bit::Ball && !bore.through && bore.depth < rim / 2.0;
    let cutter = if is_dimple { rim * rim / (4.0 * bore.depth) + bore.depth } else { rim };
    Bore { cutter, spur: 0.0, ..bore }
}

/// The rules of fit have judged the design without its clearance.
pub(super) fn refuse_too_much_clearance(design: &Design) -> Result<()> {
    let (clearance, show) = (design.machine.clearance, |mm| design.units.both(mm));
    let refuse = |why: String, hint: Message| {
        let message = format!("a clearance of {} {why}", show(clearance));
        Err(Error::new(message).with_hint(hint).about(Key::Clearance))
    };
    if clearance > MOST_CLEARANCE + EPSILON {
        let hint = message!(
            "printed holes usually need 0.1 to 0.4 mm; for a larger hole, set ",
            Key::Hole
        );
        return refuse(format!("is over the limit of {MOST_CLEARANCE} mm"), hint);
    }
    let widened =
        |face: &Design| Design { stock: face.stock.with_bore(bore(face)), ..face.clone() };
    let (front, back) = (widened(design), design.back.as_deref().map(widened));
    let faces = || std::iter::once(&front).chain(&back);
    let walls = faces().map(|face| face.spacing().min(2.0 * face.edge_distance()) - face.hole());
    let floors = faces().filter_map(|face| face.stock.floor());
    let between = back.as_ref().and_then(|back| WoodLeft::between(&front, back));
    if walls.chain(floors).chain(between.map(|left| left.mm)).any(|left| left < THINNEST) {
        let why = format!("leaves under {THINNEST} mm beside or below a hole, too thin to print");
        return refuse(why, "use less clearance, or smaller holes".into());
    }
    Ok(())
}
