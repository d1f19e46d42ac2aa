//! A path as PDF text. `printpdf` would make an object of every number, which takes five times as long.

use kurbo::{Affine, BezPath, PathEl, Point, QuadBez};
use printpdf::Op;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Paint {
    Stroke,
    Fill,
    FillAndStroke,
    Clip,
}

pub(super) fn painted(path: &BezPath, to_points: Affine, paint: Paint) -> Op {
    let (mut text, mut pen) = (String::with_capacity(48 * path.elements().len()), Point::ZERO);
    for step in path.iter() {
        let (points, operator): (&[Point], _) = match step {
            PathEl::MoveTo(to) => (&[to], "m\n"),
            PathEl::LineTo(to) => (&[to], "l\n"),
            PathEl::QuadTo(control, to) => {
                let cubic = QuadBez::new(pen, control, to).raise();
                (&[cubic.p1, cubic.p2, to], "c\n")
            }
            PathEl::CurveTo(first, second, to) => (&[first, second, to], "c\n"),
            PathEl::ClosePath => (&[], "h\n"),
        };
        for Point { x, y } in points.iter().map(|&point| to_points * point) {
            push_number(&mut text, x);
            push_number(&mut text, y);
        }
        text += operator;
        pen = step.end_point().unwrap_or(pen);
    }
    text += match paint {
        Paint::Stroke => "S",
        Paint::Fill => "f",
        Paint::FillAndStroke => "b",
        Paint::Clip => "W\nn",
    };
    Op::Unknown { key: text, value: Vec::new() }
}

/// To a thousandth of a point, with no zeros at its end, and then a space.
fn push_number(text: &mut String, points: f64) {
    let thousandths = (points * 1000.0).round() as i64;
    text.extend((thousandths < 0).then_some('-'));
    let (whole, mut rest) = (thousandths.unsigned_abs() / 1000, thousandths.unsigned_abs() % 1000);
    *text += itoa::Buffer::new().format(whole);
    text.extend((rest > 0).then_some('.'));
    while rest > 0 {
        text.push(char::from(b'0' + (rest / 100) as u8));
        rest = rest % 100 * 10;
    }
    text.push(' ');
}
