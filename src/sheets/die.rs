//! A die to cut out, fold and glue.

use kurbo::{Point, Rect, Vec2};

use super::Sheet;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Style, Text};
use crate::geometry::shapes;
use crate::geometry::trig::angle_of;
use crate::rgb::Rgb;

/// Large enough for small fingers to fold.
const SIDE: f64 = 20.0;
const TAB: f64 = 6.0;
/// Column, row and pips. The row of four wraps round, so faces two apart end up opposite.
const FACES: [(f64, f64, u8); 6] =
    [(0.0, 0.0, 1), (1.0, 0.0, 2), (2.0, 0.0, 6), (3.0, 0.0, 5), (1.0, 1.0, 3), (1.0, -1.0, 4)];

/// The net and how to fold it, hanging down from the origin and running right.
pub(super) fn with_advice(sheet: &Sheet, width: f64) -> Drawing {
    let (net, mut drawing) = (net(sheet.light), Drawing::default());
    let size = net.bounds().size();
    let is_beside = width - size.width > 36.0;
    let mut words = Column::new(if is_beside { width - size.width - 6.0 } else { width }, 3.0);
    words.heading("A die, if you have none");
    words.paragraph(&format!(
        "Cut along the solid line and fold back along the dashed ones, to make a cube of {}.",
        sheet.units().tape(SIDE)
    ));
    words.paragraph("Glue the end tab inside the 1. Then glue the 3 and the 4 down on their tabs.");
    let words = words.into_block();
    drawing.add(words.drawing);
    let corner = if is_beside { (width - size.width, 0.0) } else { (0.0, -words.height - 2.0) };
    drawing.add_at(&net, Vec2::from(corner) - Vec2::new(net.bounds().x0, net.bounds().y1));
    drawing
}

fn net(light: bool) -> Drawing {
    let at = |x: f64, y: f64| Point::new(x * SIDE, y * SIDE);
    // Clockwise round the faces. Of each two edges that meet, one starts here with a tab.
    #[rustfmt::skip]
    let corners = [
        (0, 1, true), (1, 1, false), (1, 2, false), (2, 2, false), (2, 1, true), (3, 1, true),
        (4, 1, true), (4, 0, true), (3, 0, true), (2, 0, false), (2, -1, false), (1, -1, false),
        (1, 0, true), (0, 0, false),
    ].map(|(x, y, tab): (i8, i8, bool)| (at(x.into(), y.into()), tab));
    let (mut drawing, mut outline) = (Drawing::default(), Vec::new());
    let fold = Style::line(Rgb::BLACK, 0.15).dashed(&[1.2, 0.9]);
    for (index, &(from, has_tab)) in corners.iter().enumerate() {
        outline.push(from);
        if has_tab {
            let to = corners[(index + 1) % corners.len()].0;
            let along = (to - from).normalize() * TAB;
            let out = along.turn_90();
            outline.extend([from + along + out, to - along + out]);
            drawing.line(from, to, fold);
            let angle = if along.x == 0.0 { angle_of(along) } else { 0.0 };
            drawing.text(
                Text::new("glue", 2.6, from.midpoint(to) + out / 2.0).centred().turned(angle),
            );
        }
    }
    drawing.path(shapes::polygon(outline), Style::line(Rgb::BLACK, 0.3));
    (1..4).map(f64::from).for_each(|x| drawing.line(at(x, 0.0), at(x, 1.0), fold));
    [0.0, 1.0].into_iter().for_each(|y| drawing.line(at(1.0, y), at(2.0, y), fold));
    for (x, y, count) in FACES {
        let centre = Rect::from_points(at(x, y), at(x + 1.0, y + 1.0)).center();
        let pairs = [(1.0, 1.0), (1.0, -1.0), (1.0, 0.0)].into_iter().take(usize::from(count / 2));
        let pips = pairs.map(Vec2::from).flat_map(|pip| [pip, -pip]);
        for pip in pips.chain((count % 2 == 1).then_some(Vec2::ZERO)) {
            let pip = shapes::circle(centre + pip * 0.26 * SIDE, 0.085 * SIDE);
            drawing.path(
                pip,
                if light { Style::line(Rgb::BLACK, 0.25) } else { Style::fill(Rgb::BLACK) },
            );
        }
    }
    drawing
}
