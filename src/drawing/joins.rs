//! What lines a sheet up: trim lines, registration marks, and the way to an edge off the paper.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Point, Rect, Vec2};

use super::grid::{Cell, Grid, MARK_REACH, clearest};
use super::template::Artwork;
use super::{Drawing, Item, Layer, Purpose, Shape, Style, Template, Text};
use crate::geometry::{INCH, Units, shapes};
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
            grid.strip_is_on_the_right(cell) == (right > 0)
        } else {
            grid.strip_is_below(cell) == (up < 0)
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
            for (from, to) in [(0.06, 0.26), (0.4, 0.6), (0.74, 0.94)] {
                let place = clearest(low + from * (high - low), low + to * (high - low), |along| {
                    let gap = |rect: &Rect| {
                        let here = at(along);
                        here.distance(Point::new(
                            here.x.clamp(rect.x0, rect.x1),
                            here.y.clamp(rect.y0, rect.y1),
                        ))
                    };
                    obstacles.iter().map(gap).fold(2.0 * MARK_REACH, f64::min)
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

/// Where the blank's edge is beyond an outer sheet: a line, and how far off the edge is from it.
pub(super) fn edge_marks(
    grid: &Grid,
    cell: Cell,
    template: &Template,
    artwork: &Artwork,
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
            [grid.kept(cell), template.blank].map(|rect| turn.inverse().transform_rect_bbox(rect));
        if blank.y1 <= kept.y1 - 0.2 {
            continue;
        }
        let step = units.pick(INCH / 4.0, 5.0);
        let distance = ((blank.y1 - kept.y1 + 2.6) / step).ceil() * step;
        let mark = edge_mark(
            &format!("edge of board: {} beyond this line", units.show(distance)),
            quarter == 2,
        );
        let half = mark.bounds().width() / 2.0 + 3.0;
        let placed = |x: f64| turn * Affine::translate((x, blank.y1 - distance));
        // One mark each side of the centre line, so that two of them square the sheet to the blank.
        for (low, high) in
            [(kept.x0.max(blank.x0), kept.x1.min(0.0)), (kept.x0.max(0.0), kept.x1.min(blank.x1))]
        {
            if high - low > 2.0 * half {
                let is_clear = |x| !artwork.touches(placed(x).transform_rect_bbox(mark.bounds()));
                let x = clearest(low + half, high - half, |x| if is_clear(x) { 10.0 } else { 0.0 });
                drawing.add_placed(&mark, placed(x));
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
