//! What lines one sheet up with the next: trim lines and registration marks.

use kurbo::{Point, Rect, Vec2};

use super::axis::clearest;
use super::grid::{Cell, Grid, MARK_REACH};
use super::{Purpose, Template};
use crate::drawing::{Drawing, Item, Layer, Shape, Style};
use crate::geometry::shapes;
use crate::rgb::Rgb;

const TRIM_DASHES: &[f64] = &[2.5, 1.2];
const MEET_DOTS: &[f64] = &[0.3, 1.0];

/// The seams round one sheet, in board coordinates. `bounds` are those of the template's items.
pub(super) fn seams(grid: &Grid, cell: Cell, template: &Template, bounds: &[Rect]) -> Drawing {
    let (kept, window) = (grid.kept(cell), grid.window(cell));
    let display = template.purpose == Purpose::Display;
    let busy =
        |item: &&Item| !matches!(item.shape, Shape::Path(_)) || item.style.layer == Layer::Marks;
    let obstacles: Vec<Rect> = bounds
        .iter()
        .zip(&template.drawing.items)
        .filter(|(bounds, item)| busy(item) && bounds.overlaps(kept.inflate(10.0, 10.0)))
        .map(|(bounds, _)| *bounds)
        .collect();
    let mut drawing = Drawing::default();
    for (right, up) in [(-1, 0), (0, 1), (1, 0), (0, -1)] {
        let outward = Vec2::new(right as f64, up as f64);
        let upright = right != 0;
        let side = |rect: Rect| match (right, up) {
            (-1, _) => rect.x0,
            (1, _) => rect.x1,
            (_, 1) => rect.y1,
            _ => rect.y0,
        };
        let at = |along: f64| {
            if upright { Point::new(side(kept), along) } else { Point::new(along, side(kept)) }
        };
        let ends = |rect: Rect| if upright { (rect.y0, rect.y1) } else { (rect.x0, rect.x1) };
        let joined = grid.neighbour(cell, right, up).is_some();
        let has_strip = if upright {
            grid.strips.reserved().x > 0.0 && grid.strip_is_on_the_right(cell) == (right > 0)
        } else {
            grid.strips.reserved().y > 0.0 && grid.strip_is_below(cell) == (up < 0)
        };
        // A strip that no neighbour will cover has to be cut off a board that is kept.
        let trimmed = if joined { right < 0 || up > 0 } else { display && has_strip };
        if !joined && !trimmed {
            continue;
        }
        // On a kept board even the line stays in the waste.
        let shift = if display { outward * 0.15 } else { Vec2::ZERO };
        let style =
            Style::line(Rgb::BLACK, 0.2).dashed(if trimmed { TRIM_DASHES } else { MEET_DOTS });
        drawing.line(at(ends(window).0) + shift, at(ends(window).1) + shift, style);
        if joined {
            let (low, high) = ends(kept);
            let clear = 2.0 * MARK_REACH;
            let seam = Rect::from_points(at(low), at(high)).inflate(clear, clear);
            let near: Vec<&Rect> = obstacles.iter().filter(|rect| rect.overlaps(seam)).collect();
            for (from, to) in [(0.06, 0.26), (0.4, 0.6), (0.74, 0.94)] {
                let place = clearest(low + from * (high - low), low + to * (high - low), |along| {
                    let gap = |rect: &Rect| {
                        let here = at(along);
                        here.distance(Point::new(
                            here.x.clamp(rect.x0, rect.x1),
                            here.y.clamp(rect.y0, rect.y1),
                        ))
                    };
                    near.iter().copied().map(gap).fold(clear, f64::min)
                });
                drawing.add(registration_mark(at(place) + shift, outward, display));
            }
        }
    }
    drawing
}

/// A diamond that two sheets complete between them; on a kept board, only its half in the waste.
fn registration_mark(at: Point, outward: Vec2, waste_only: bool) -> Drawing {
    let mut mark = Drawing::default();
    if waste_only {
        let (out, along) = (outward * 1.7, outward.turn_90() * 1.7);
        mark.path(
            shapes::polygon([at, at + out + along, at + out - along]),
            Style::fill(Rgb::BLACK),
        );
    } else {
        let (out, along) = (outward * (MARK_REACH - 0.8), outward.turn_90() * (MARK_REACH - 0.8));
        let diamond = shapes::polygon([at + out, at + along, at - out, at - along]);
        // Solid, so that nobody takes it for a place to punch.
        mark.path(diamond, Style::fill(Rgb::BLACK));
    }
    mark
}
