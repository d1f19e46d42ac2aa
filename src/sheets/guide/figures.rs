//! The frame from below, and a piece in its hole, with dimension lines as on a building plan.

use kurbo::{Affine, BezPath, Point, Rect, Shape as _, Vec2};

use super::blank;
use crate::design::{BACKER, Bit, BlankShape, Design, Material, Method, Piece, sink};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Style, Text};
use crate::geometry::shapes;
use crate::geometry::trig::sin;
use crate::machining::peg_profile;
use crate::rgb::Rgb;
use crate::sheets::Sheet;

const STOCK: Rgb = Rgb(0xF3, 0xE3, 0xC6);
const FRAME: Rgb = Rgb(0xD9, 0xB9, 0x88);
const PIECE: Rgb = Rgb(0xD5, 0xE5, 0xF5);

/// The shortest golf tee that is commonly sold, in millimetres.
const TEE_LENGTH: f64 = 54.0;

pub(super) const LETTERING: f64 = 2.9;

pub(super) fn solid(sheet: &Sheet, colour: Rgb) -> Style {
    let grey = colour.0.midpoint(colour.2);
    Style::line(Rgb::BLACK, 0.25).filled(if sheet.mono { Rgb(grey, grey, grey) } else { colour })
}

/// Whether two figures side by side would leave no room for their lettering.
pub(super) fn is_narrow(column: &Column) -> bool {
    column.width < 160.0
}

/// The figure, drawn smaller until it fits. Its lettering keeps its size.
pub(super) fn within(width: f64, draw: impl Fn(f64) -> Drawing) -> Drawing {
    let mut figures = (12..=20).rev().map(|twentieths| draw(f64::from(twentieths) / 20.0));
    figures.find(|figure| figure.bounds().width() + 1.0 <= width).unwrap_or_else(|| draw(0.6))
}

pub(super) fn frame_from_below(sheet: &Sheet, frame: f64, zoom: f64) -> Drawing {
    let across = 46.0 * zoom;
    let design = sheet.design;
    let units = sheet.units();
    let sharp = design.blank.with_corners(0.0);
    let scale = across / sharp.bounds().size().max_side();
    let to_figure = Affine::scale(scale);
    let edge = sharp.bounds().scale_from_origin(scale);
    let mut drawing = Drawing::default();
    drawing.path(to_figure * sharp.outline(), solid(sheet, STOCK));
    for strip in blank::frame_outlines(&sharp, frame) {
        drawing.path(to_figure * strip, solid(sheet, FRAME));
    }
    for hole in sheet.holes().filter(|_| design.stock.bore().through) {
        // From below, left and right change places.
        let centre = Point::new(-hole.centre.x * scale, hole.centre.y * scale);
        drawing.path(
            shapes::circle(centre, hole.diameter * scale / 2.0),
            Style::line(Rgb::BLACK, 0.1).filled(Rgb::WHITE),
        );
    }
    let reach = blank::frame_reach(&sharp, frame);
    let [width, height] = [reach.x, reach.y].map(|half| units.tape(2.0 * half));
    let Point { x, y } = to_figure * reach;
    // A mitred frame is measured across its flats, which end below its top.
    let from = if sharp.shape == BlankShape::Square { edge.y1 } else { y };
    dimension_across(&mut drawing, [-x, x], from, edge.y1 + 3.0, &width);
    dimension_down(&mut drawing, edge.x1, edge.x1 + 3.0, y, &[(2.0 * y, height)]);
    drawing.text(Text::new("The frame, from below", LETTERING, (0.0, edge.y0 - 4.0)).centred());
    drawing
}

pub(crate) fn cross_section(sheet: &Sheet) -> Drawing {
    section(sheet, 1.0)
}

/// Enlarged, with the board's edge and frame drawn in close beside the hole.
pub(super) fn section(sheet: &Sheet, zoom: f64) -> Drawing {
    let design = sheet.design;
    let units = sheet.units();
    let bore = sheet.design.stock.bore();
    let (base, base_name) = match design.stock.material() {
        Material::Laser => (design.stock.thickness(), "base"),
        Material::Drilled(_) if design.has_backer() => (BACKER, "backer"),
        Material::Drilled(_) | Material::Paper => (0.0, ""),
    };
    let layers = design.stock.layers();
    let upper = f64::from(layers) * design.stock.thickness();
    let thick = upper + base;
    let frame = design.stock.frame().unwrap_or(0.0);
    let scale = zoom
        * match design.takes_tees() {
            true => TEE_LENGTH / (TEE_LENGTH - bore.depth + thick + frame).max(thick + frame),
            false => (26.0 / design.piece_width).min(32.0 / (thick + frame)),
        };
    let radius = bore.rim() * scale / 2.0;
    let underside = -thick * scale;
    let right = radius.max(design.piece_width * scale / 2.0) + 4.0;
    let left = -right - (frame * scale).min(20.0);

    let mut drawing = Drawing::default();
    let slab =
        |x0: f64, x1: f64, top: f64, bottom: f64| shapes::rectangle(Rect::new(x0, bottom, x1, top));
    if base > 0.0 {
        drawing.path(slab(left, right, -upper * scale, underside), solid(sheet, STOCK));
    }
    if design.stock.floor().is_none() {
        let sheet_thickness = design.stock.thickness() * scale;
        for top in (0..layers).map(|layer| -f64::from(layer) * sheet_thickness) {
            for (x0, x1) in [(left, -radius), (radius, right)] {
                drawing.path(slab(x0, x1, top, top - sheet_thickness), solid(sheet, STOCK));
            }
        }
    } else {
        let outside = [
            (radius, 0.0),
            (right, 0.0),
            (right, -upper * scale),
            (left, -upper * scale),
            (left, 0.0),
            (-radius, 0.0),
        ]
        .map(Point::from);
        drawing.path(
            shapes::polygon(outside.into_iter().chain(hole_floor(sheet, scale))),
            solid(sheet, STOCK),
        );
    }
    let sheet_size = units.size(design.stock.thickness());
    let stock = if layers > 1 {
        format!("{layers} × {sheet_size}")
    } else {
        format!("stock {sheet_size}")
    };
    let mut on_the_left = vec![(upper * scale, stock)];
    on_the_left.extend((base > 0.0).then(|| (base * scale, base_name.into())));
    if frame > 0.0 {
        drawing.path(slab(left, -right, underside, underside - frame * scale), solid(sheet, FRAME));
        on_the_left.push((frame * scale, format!("frame {}", units.size(frame))));
    }
    let (piece, widest_at, top) = piece_outline(sheet, scale);
    let lowest = piece.bounding_box().y0;
    drawing.path(piece, solid(sheet, PIECE));

    let half = design.piece_width * scale / 2.0;
    dimension_across(
        &mut drawing,
        [-half, half],
        widest_at,
        top + 2.5,
        &format!("{} {}", design.piece.noun(), units.size(design.piece_width)),
    );

    dimension_across(
        &mut drawing,
        [-radius, radius],
        underside,
        underside.min(lowest) - 3.5,
        &format!("{} {}", design.hole_noun(), units.size(bore.rim())),
    );
    dimension_down(&mut drawing, left, left - 3.0, 0.0, &on_the_left);
    let depths: Vec<_> = depths(sheet)
        .into_iter()
        .map(|(name, mm)| {
            (
                mm * scale,
                format!(
                    "{name} {}",
                    if name == "floor" || name == "point" {
                        units.fine(mm)
                    } else {
                        units.size(mm)
                    }
                ),
            )
        })
        .collect();
    dimension_down(&mut drawing, right, right + 3.0, 0.0, &depths);
    drawing
}

/// From the face down, each with its name.
fn depths(sheet: &Sheet) -> Vec<(&'static str, f64)> {
    let design = sheet.design;
    let bore = sheet.design.stock.bore();
    let mut depths = vec![(if bore.through { "through" } else { "depth" }, bore.depth)];
    if design.stock.floor().is_some() {
        depths.extend(
            (bore.overrun() > 0.0)
                .then(|| (if bore.bit == Bit::Twist { "point" } else { "spur" }, bore.overrun())),
        );
        let backer = if design.has_backer() { BACKER } else { 0.0 };
        depths.push(("floor", design.stock.thickness() + backer - bore.deepest()));
    }
    depths
}

/// From left to right.
pub(super) fn hole_floor(sheet: &Sheet, scale: f64) -> impl Iterator<Item = Point> {
    const STEPS: i32 = 24;
    let bore = sheet.design.stock.bore();
    (-STEPS..=STEPS).map(move |step| {
        let x = bore.rim() / 2.0
            * sin(f64::from(step) / f64::from(STEPS) * std::f64::consts::FRAC_PI_2);
        let spur = if bore.bit == Bit::Flat {
            bore.spur * (1.0 - f64::from(step.abs()) / 2.0).max(0.0)
        } else {
            0.0
        };
        Point::new(x * scale, -(bore.depth_at(x.abs()) + spur) * scale)
    })
}

/// How far below the face a marble reaches.
fn marble_sink(design: &Design) -> f64 {
    if design.has_bowls() {
        design.stock.bore().depth
    } else {
        sink(design.piece_width, design.hole())
    }
}

/// The piece, the height at which it is widest, and its top.
fn piece_outline(sheet: &Sheet, scale: f64) -> (BezPath, f64, f64) {
    let design = sheet.design;
    let half = sheet.design.piece_width * scale / 2.0;
    let Piece::Peg { shank } = design.piece else {
        let centre = half - marble_sink(design) * scale;
        return (shapes::circle((0.0, centre), half), centre, centre + half);
    };
    let depth = design.stock.bore().depth;
    if design.prints_pegs() || design.takes_dowels() {
        let top = (design.peg_length() - depth) * scale;
        let sawn = vec![(shank / 2.0, 0.0), (shank / 2.0, design.peg_length())];
        let profile = if design.prints_pegs() { peg_profile(design) } else { sawn };
        let right: Vec<Point> = profile
            .iter()
            .map(|(radius, down)| Point::new(radius * scale, top - down * scale))
            .collect();
        let left = right.iter().rev().map(|&at| Affine::FLIP_X * at);
        return (shapes::polygon(right.iter().copied().chain(left)), top, top);
    }
    // Any other peg is drawn long enough to take hold of.
    let length = if design.takes_tees() {
        TEE_LENGTH.max(depth + design.piece_width)
    } else {
        depth + 2.0 * design.piece_width
    };
    let stem = 0.94 * shank * scale / 2.0;
    let tip = -depth * scale;
    let top = tip + length * scale;
    let taper = tip + (3.0 * stem).min(-0.5 * tip);
    let neck = top - 2.4 * half;
    let lip = 0.2 * half;
    let mut tee = shapes::polyline(
        [(-stem, neck), (-stem, taper), (0.0, tip), (stem, taper), (stem, neck)].map(Point::from),
    );
    tee.quad_to((stem, top - 4.0 * lip), (half, top - lip));
    tee.line_to((half, top));
    tee.quad_to((0.0, top - 2.0 * lip), (-half, top));
    tee.line_to((-half, top - lip));
    tee.quad_to((-stem, top - 4.0 * lip), (-stem, neck));
    tee.close_path();
    (tee, top, top)
}

pub(super) fn section_caption(sheet: &Sheet) -> String {
    let design = sheet.design;
    let units = sheet.units();
    if let Piece::Peg { shank } = design.piece {
        let gap = units.tape(design.pitch - design.piece_width);
        let length = match design.takes_tees() {
            true => format!(
                "The tee is drawn {} long, as the shortest are. ",
                units.pick("2 1/8 in", "54 mm")
            ),
            false => String::new(),
        };
        let vary = if design.prints_pegs() {
            "Each head carries its seat’s symbol."
        } else {
            "They vary, so measure yours first."
        };
        return format!(
            "{length}The {} shank stands in the hole, and neighbouring heads are {gap} apart. {vary}",
            units.size(shank)
        );
    }
    let sunk = marble_sink(design);
    if design.has_bowls() {
        let rim = match design.method {
            Method::Hand => format!("The {} leaves a rim", design.bit_with_size(units)),
            _ => "Its rim is".into(),
        };
        return format!(
            "The marble rests on the bottom of its bowl, {} below the face. {rim} {} across.",
            units.size(sunk),
            units.size(design.hole())
        );
    }
    let (under, room) = match design.stock.bore().through {
        true if design.has_backer() => ("backer", design.stock.thickness() - sunk),
        true if design.is_boxed => ("box", 0.0),
        true => ("table", design.stock.thickness() + design.stock.frame().unwrap_or(0.0) - sunk),
        false => ("bottom", design.stock.bore().depth_at(0.0) - sunk),
    };
    let clear = if room > 0.05 {
        format!(", and clears the {under} by {}", units.fine(room))
    } else {
        String::new()
    };
    format!("The marble rests on the rim, sinks {} below the face{clear}.", units.fine(sunk))
}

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
fn dimension_across(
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
pub(super) fn dimension_down(
    drawing: &mut Drawing,
    from_x: f64,
    x: f64,
    top: f64,
    heights: &[(f64, String)],
) {
    let outward = (x - from_x).signum();
    let mut y = top;
    let mut lowest_label = f64::INFINITY;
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
