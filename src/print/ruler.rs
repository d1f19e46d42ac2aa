//! The printed ruler that proves the scale.

use kurbo::{BezPath, Point};

use crate::drawing::{Drawing, SMALLEST_TYPE, Style, Text};
use crate::geometry::{INCH, decimal, shapes};
use crate::rgb::Rgb;

/// One bar carries both scales, so a reading means the same in either unit.
pub(crate) const USUAL: f64 = 6.0 * INCH;
/// For paper too narrow for the usual one.
pub(crate) const SHORT: f64 = 4.0 * INCH;
/// Half the ruler's breadth.
pub(crate) const REACH: f64 = 3.1;
const NUMERAL: f64 = SMALLEST_TYPE;
/// The baselines of the numerals. The ticks between stop short of them.
const ABOVE: f64 = 1.5;
const BELOW: f64 = -3.05;
const ARROW: f64 = 2.6;

/// Runs right from the origin, with inches above the line and millimetres below. Each end has a
/// solid arrow, so that a ruler which has lost an end in the margin is seen not to be whole.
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
        tick(x, 0.0, [0.7, 1.1, 1.9, REACH][eighth.trailing_zeros().min(3) as usize]);
        if eighth % 8 == 0 {
            drawing
                .text(Text::new((eighth / 8).to_string(), NUMERAL, (x - 0.6, ABOVE)).aligned(1.0));
        }
    }
    for mm in 1..=length as u32 {
        // The last few centimetres give way to the label of the whole length.
        let is_numbered = mm % 10 == 0 && f64::from(mm) < length - 12.0;
        let reach = if is_numbered {
            REACH
        } else if mm % 5 == 0 {
            1.1
        } else {
            0.7
        };
        tick(f64::from(mm), 0.0, -reach);
        if is_numbered {
            drawing.text(
                Text::new(mm.to_string(), NUMERAL, (f64::from(mm) - 0.5, BELOW)).aligned(1.0),
            );
        }
    }
    drawing.line((0.0, 0.0), (length, 0.0), Style::hairline());
    drawing.path(ticks, Style::hairline());
    for (tip, back) in [(0.0, ARROW), (length, length - ARROW)] {
        let arrow = shapes::polygon([(tip, 0.0), (back, 1.15), (back, -1.15)].map(Point::from));
        drawing.path(arrow, Style::fill(Rgb::BLACK));
    }
    let total = |text: String, y| Text::new(text, NUMERAL, (length - 0.6, y)).bold().aligned(1.0);
    drawing.text(total(format!("{} in", eighths / 8), ABOVE));
    drawing.text(total(format!("{} mm", decimal(length, 1)), BELOW));
    drawing
}
