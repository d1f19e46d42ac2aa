//! The rules of fit for a two-sided board, beyond those of its front.

use super::fit::{self, Dimension, Finding, LEAST_FLOOR, SOUND_FLOOR};
use super::wood_left::WoodLeft;
use super::{Bit, Bore, Design, Key, Material};
use crate::fault::Fault;
use crate::geometry::EPSILON;
use crate::message::{Message, message};

/// A Forstner bit's centre spur is often this long, in millimetres.
const USUAL_SPUR: f64 = 1.5;

/// Empty for a board of one face.
pub(super) fn judge(front: &Design) -> Vec<Finding> {
    let Some(back) = front.back.as_deref() else { return Vec::new() };
    if let Some(why) = why_one_sided(front, back) {
        return vec![finding(Fault::NoSecondFace, true, why)];
    }
    let of_front = fit::judge(front);
    let of_back = fit::judge(back)
        .into_iter()
        .filter(|found| of_front.iter().all(|said| said.message != found.message))
        .map(|found| Finding { message: message!("on the back, ", found.message), ..found });
    of_wood_left(front, back)
        .or_else(|| of_unknown_spurs(front, back))
        .into_iter()
        .chain(of_back)
        .collect()
}

impl Design {
    /// How many rules of fit it breaks, on both faces.
    pub fn finding_count(&self) -> usize {
        fit::judge(self).len() + judge(self).len()
    }

    /// Whether no rule about a second face refuses it.
    pub fn back_can_be_made(&self) -> bool {
        judge(self).iter().all(|finding| !finding.refuses)
    }
}

fn finding(kind: Fault, refuses: bool, message: impl Into<Message>) -> Finding {
    Finding { kind, message: message.into(), refuses, cures: &[Dimension::Thickness] }
}

fn why_one_sided(front: &Design, back: &Design) -> Option<&'static str> {
    if front.is_paper() {
        Some("a paper board has no back: make each game by itself, and glue them to one card")
    } else if back.is_paper() {
        Some("the back is drilled in the same stock as the front, so it cannot be a paper board")
    } else if front.stock.material() == Material::Laser {
        Some("the back of a laser-cut board is its plain base; two faces need drilled stock")
    } else if front.stock.bore().through || back.stock.bore().through {
        Some("holes that go right through break through the other face; a back needs blind holes")
    } else {
        front.stock.frame().map(|_| "a frame would stand on the back, where the other board goes")
    }
}

/// The wood between two holes is the floor of both, and has a floor's limits.
fn of_wood_left(front: &Design, back: &Design) -> Option<Finding> {
    let left = WoodLeft::between(front, back).filter(|left| left.mm < SOUND_FLOOR - EPSILON)?;
    let show = |mm| front.units.both(mm);
    let holes = format!(
        "in {} {}, hole {} of the front and hole {} of the back",
        show(front.stock.thickness()),
        front.stock.material().noun(),
        left.front_hole,
        left.back_hole
    );
    let leave =
        |least| format!("{holes} leave {} between them, under {}", show(left.mm), show(least));
    Some(if left.mm <= EPSILON {
        let [above, below] = [front, back].map(|face| show(face.stock.bore().deepest()));
        let message =
            format!("{holes} break through into each other: they go {above} and {below} deep");
        finding(Fault::NoFloor, true, message)
    } else if left.mm < LEAST_FLOOR - EPSILON {
        finding(Fault::NoFloor, true, leave(LEAST_FLOOR))
    } else {
        finding(Fault::ThinFloor, false, leave(SOUND_FLOOR))
    })
}

/// Said before the stock is bought, since a spur that nobody has measured still takes its wood.
fn of_unknown_spurs(front: &Design, back: &Design) -> Option<Finding> {
    let with_spur = |face: &Design| {
        let bore = face.stock.bore();
        let is_unknown = bore.bit == Bit::Flat && bore.spur == 0.0 && face.machine.tool.is_none();
        let spur = if is_unknown { USUAL_SPUR } else { bore.spur };
        Design { stock: face.stock.with_bore(Bore { spur, ..bore }), ..face.clone() }
    };
    WoodLeft::between(&with_spur(front), &with_spur(back)).filter(|left| left.mm < LEAST_FLOOR)?;
    let message = message!(
        "a bit's centre spur, which is often ",
        front.units.pick("1/16 in", "1.5 mm"),
        " long, could break through between the two faces' holes; give ",
        Key::Spur,
        " once you have measured yours"
    );
    Some(finding(Fault::ThinFloor, false, message))
}
