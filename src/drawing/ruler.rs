//! The printed ruler that proves the scale.

use kurbo::BezPath;

use super::{Drawing, SMALLEST_TYPE, Style, Text};
use crate::geometry::{INCH, decimal};

/// One bar carries both scales, so a reading means the same in either unit.
pub(crate) const USUAL: f64 = 6.0 * INCH;
/// For paper too narrow for the usual one.
pub(crate) const SHORT: f64 = 4.0 * INCH;
/// Half the ruler's breadth.
pub(crate) const REACH: f64 = 3.0;
const NUMERAL: f64 = SMALLEST_TYPE;

/// Runs right from the origin, with inches above the line and millimetres below.
pub(crate) fn ruler(length: f64) -> Drawing {
    let mut drawing = Drawing::default();
    let mut ticks = BezPath::new();
    let mut tick = |x: f64, from: f64, to: f64| {
        ticks.move_to((x, from));
        ticks.line_to((x, to));
    };
    tick(0.0, -REACH, REACH);
    tick(length, -REACH, REACH);
    let eighths = (length / INCH * 8.0).round() as u32;
    for eighth in 1..eighths {
        let x = f64::from(eighth) * INCH / 8.0;
        tick(x, 0.0, [0.8, 1.3, 1.9, REACH][eighth.trailing_zeros().min(3) as usize]);
        if eighth % 8 == 0 {
            drawing
                .text(Text::new((eighth / 8).to_string(), NUMERAL, (x - 0.5, 1.35)).aligned(1.0));
        }
    }
    for mm in 1..=length as u32 {
        // The last few centimetres give way to the label of the whole length.
        let numbered = mm % 10 == 0 && f64::from(mm) < length - 11.0;
        let reach = if numbered {
            REACH
        } else if mm % 5 == 0 && f64::from(mm) < length - 11.0 {
            1.5
        } else {
            0.8
        };
        tick(f64::from(mm), 0.0, -if mm % 5 == 0 { f64::max(reach, 1.1) } else { reach });
        if numbered {
            drawing
                .text(Text::new(mm.to_string(), NUMERAL, (f64::from(mm) - 0.4, -2.9)).aligned(1.0));
        }
    }
    drawing.line((0.0, 0.0), (length, 0.0), Style::hairline());
    drawing.path(ticks, Style::hairline());
    let total = |text: String, y| Text::new(text, NUMERAL, (length - 0.5, y)).bold().aligned(1.0);
    drawing.text(total(format!("{} in", eighths / 8), 1.35));
    drawing.text(total(format!("{} mm", decimal(length, 1)), -2.9));
    drawing
}
