//! Dimension lines, with slanted ticks as on a building plan.

use kurbo::{Point, Vec2};

use crate::drawing::{Drawing, Style, Text};

pub(super) const LETTERING: f64 = 2.9;

fn ticked_line(drawing: &mut Drawing, from: Point, to: Point) {
    drawing.line(from, to, Style::hairline());
    for end in [from, to] {
        drawing.line(
            end - Vec2::splat(0.6),
            end + Vec2::splat(0.6),
            Style::line(crate::rgb::Rgb::BLACK, 0.3),
        );
    }
}

/// A width from `left` to `right` at height `y`, with leaders from `from_y`.
pub(super) fn across(
    drawing: &mut Drawing,
    [left, right]: [f64; 2],
    from_y: f64,
    y: f64,
    label: &str,
) {
    let outward = (y - from_y).signum();
    for x in [left, right] {
        drawing.line((x, from_y + 0.6 * outward), (x, y + outward), Style::hairline());
    }
    ticked_line(drawing, Point::new(left, y), Point::new(right, y));
    drawing.text(
        Text::new(label, LETTERING, (f64::midpoint(left, right), y + 2.9 * outward)).centred(),
    );
}

/// Heights stacked down from `top` at `x`, with leaders from `from_x`. Labels never overlap.
pub(super) fn down(
    drawing: &mut Drawing,
    from_x: f64,
    x: f64,
    top: f64,
    heights: &[(f64, String)],
) {
    let outward = (x - from_x).signum();
    let (mut y, mut lowest_label) = (top, f64::INFINITY);
    drawing.line((from_x + 0.6 * outward, y), (x + outward, y), Style::hairline());
    for (height, label) in heights {
        ticked_line(drawing, Point::new(x, y), Point::new(x, y - height));
        lowest_label = (y - height / 2.0).min(lowest_label - 1.25 * LETTERING);
        y -= height;
        drawing.line((from_x + 0.6 * outward, y), (x + outward, y), Style::hairline());
        drawing.text(
            Text::new(label, LETTERING, (x + 2.0 * outward, lowest_label))
                .midline()
                .aligned(if outward < 0.0 { 1.0 } else { 0.0 }),
        );
    }
}
