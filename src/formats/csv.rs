//! CSV: one row a hole. Every cell is a number or a hole's own name, so none needs quoting.

use kurbo::Vec2;

use crate::drawing::Drawing;
use crate::geometry::{INCH, Units, decimal};

/// `shift` moves the drawing's origin to the machine's.
pub(crate) fn write(drawing: &Drawing, shift: Vec2, units: Units) -> String {
    let unit = units.symbol();
    let mut text = format!("hole,x_{unit},y_{unit},diameter_{unit},depth_{unit}\n");
    for hole in drawing.circles() {
        let centre = hole.centre + shift;
        let cells = [centre.x, centre.y, hole.diameter, hole.depth]
            .map(|mm| units.pick(decimal(mm / INCH, 6), decimal(mm, 5)));
        text += &format!("{},{}\n", hole.name, cells.join(","));
    }
    text
}
