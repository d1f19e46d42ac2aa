//! Where the blank's edge is off the paper: a line, and how far beyond it the edge lies.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Point, Rect, Vec2};

use super::grid::{Cell, Grid};
use super::{Drawing, FreeGround, Style, Text};
use crate::geometry::{INCH, Units, shapes};
use crate::rgb::Rgb;

/// How many round distances from the edge to try, before a mark is left out for want of room.
const DISTANCES: u32 = 12;

/// The marks for one sheet, in board coordinates. Each takes its place in `ground`.
pub(super) fn draw(
    grid: &Grid,
    cell: Cell,
    blank: Rect,
    ground: &mut FreeGround,
    units: Units,
) -> Drawing {
    let mut drawing = Drawing::default();
    let outermost = [
        cell.row + 1 == grid.y.count(),
        cell.column == 0,
        cell.row == 0,
        cell.column + 1 == grid.x.count(),
    ];
    for quarter in (0..4).filter(|&quarter| outermost[quarter]) {
        // Work as if this side were the top.
        let turn = Affine::rotate(FRAC_PI_2 * quarter as f64);
        let [kept, blank] =
            [grid.kept(cell), blank].map(|rect| turn.inverse().transform_rect_bbox(rect));
        if blank.y1 <= kept.y1 - 0.2 {
            continue;
        }
        let step = units.pick(INCH / 4.0, 5.0);
        let nearest = ((blank.y1 - kept.y1 + 3.0) / step).ceil();
        // One mark each side of the centre line, so that two of them square the sheet to the blank.
        for (low, high) in
            [(kept.x0.max(blank.x0), kept.x1.min(0.0)), (kept.x0.max(0.0), kept.x1.min(blank.x1))]
        {
            let at_distance = |(steps, ending): (u32, &str)| {
                let distance = (nearest + f64::from(steps)) * step;
                let mark = edge_mark(
                    &format!("edge of board: {}{ending}", units.show(distance)),
                    quarter == 2,
                );
                // From the middle of this half outward, two millimetres at a time.
                let shifts = (0..((high - low - mark.bounds().width()) / 2.0).max(0.0) as i32)
                    .map(|n| f64::from(if n % 2 == 0 { n } else { -1 - n }));
                let mut places = shifts.map(|shift| {
                    turn * Affine::translate((
                        f64::midpoint(low, high) + shift,
                        blank.y1 - distance,
                    ))
                });
                let place = places
                    .find(|place| ground.is_free(place.transform_rect_bbox(mark.bounds())))?;
                Some((mark, place))
            };
            let tries =
                (0..DISTANCES).flat_map(|steps| [(steps, " beyond this line"), (steps, " beyond")]);
            if let Some((mark, place)) = tries.into_iter().find_map(at_distance) {
                ground.take(place.transform_rect_bbox(mark.bounds()));
                drawing.add_placed(&mark, place);
            }
        }
    }
    drawing
}

/// A line through the origin with an arrow pointing up, and words under it.
fn edge_mark(words: &str, upside_down: bool) -> Drawing {
    let label = Text::new(words, 2.5, (0.0, -2.0)).centred();
    let half = label.width() / 2.0;
    let mut mark = Drawing::default();
    mark.line((-half, 0.0), (half, 0.0), Style::line(Rgb::BLACK, 0.25));
    for x in [-half + 1.0, 0.0, half - 1.0] {
        mark.path(
            shapes::arrowhead(Point::new(x, 1.3), Vec2::new(0.0, 1.0), 2.0),
            Style::fill(Rgb::BLACK),
        );
    }
    mark.text(if upside_down { label.turned(std::f64::consts::PI) } else { label });
    mark
}
