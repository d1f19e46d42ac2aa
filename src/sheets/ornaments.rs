//! What dresses the open ground of a paper board: tinted yards, and rosettes to carry words.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Affine, BezPath, Circle};

use super::Sheet;
use crate::board::symbol;
use crate::board::{Plaque, Region, Role};
use crate::drawing::{Drawing, Layer, Style};
use crate::geometry::trig::{rotation, unit_at};
use crate::plan::ROSETTE_FACE;
use crate::rgb::Rgb;

/// How far toward white each terrace of a yard is tinted, the outermost first.
const TINTS: [f64; 4] = [0.88, 0.8, 0.7, 0.58];
/// Any number of seats but five shares these evenly.
const PETALS: usize = 24;

/// `weight` is the width of an ink line.
pub(super) fn yards(sheet: &Sheet, weight: f64) -> Drawing {
    let mut drawing = Drawing::default();
    for yard in &sheet.board().markings.yards {
        // As outlines, the terraces' edges would run through the lettering.
        let terraces = if sheet.mono || sheet.light { &yard.terraces[..1] } else { &yard.terraces };
        for (terrace, tint) in terraces.iter().zip(TINTS) {
            let style = match sheet.mono {
                true => Style::line(Rgb::BLACK, 0.5 * weight).filled(Rgb::WHITE),
                false if sheet.light => {
                    Style::line(sheet.paint(yard.colour), 1.5 * weight).filled(Rgb::WHITE)
                }
                false => Style::fill(sheet.paint(yard.colour).mixed(Rgb::WHITE, tint)),
            };
            drawing.path(Affine::scale(sheet.design.pitch) * terrace, style.on(Layer::Paint));
        }
    }
    drawing
}

fn at_true_size(sheet: &Sheet, plaque: &Plaque) -> Circle {
    Circle::new(sheet.at(plaque.circle.center), plaque.circle.radius * sheet.design.pitch)
}

/// A ring of petals round a white face. In the centre, each petal has the nearest yard's colour.
pub(super) fn rosette(sheet: &Sheet, plaque: &Plaque) -> Drawing {
    let circle = at_true_size(sheet, plaque);
    let markings = &sheet.board().markings;
    let to_place = Affine::translate(circle.center.to_vec2()) * Affine::scale(circle.radius);
    let edge = Style::line(if sheet.mono { Rgb::BLACK } else { Rgb::WHITE }, 0.012 * circle.radius)
        .on(Layer::Paint);
    let step = TAU / PETALS as f64;
    let mut drawing = Drawing::default();
    for index in 0..PETALS {
        let angle = FRAC_PI_2 + step * (index as f64 + 0.5);
        let toward = |region: &&Region| {
            let home = region.outline.control_box().center().to_vec2();
            (1e3 * home.normalize().dot(unit_at(angle))) as i64
        };
        let homes = markings.regions.iter().filter(|region| region.role == Role::Home);
        let colour = plaque.owner.or(homes.max_by_key(toward).map(|region| region.colour));
        let paint = colour.map_or(Rgb::WHITE, |colour| sheet.paint(colour));
        let style = if sheet.light {
            Style::line(paint, 0.008 * circle.radius)
                .filled(paint.mixed(Rgb::WHITE, 0.8))
                .on(Layer::Paint)
        } else {
            edge.filled(paint)
        };
        drawing.path(to_place * rotation(angle) * petal(step), style);
    }
    // Scalloped, since a plain circle would be taken for a hole.
    let cusp = |index: usize| {
        (unit_at(FRAC_PI_2 + step * index as f64) * (ROSETTE_FACE + 0.07)).to_point()
    };
    let mut face = BezPath::new();
    face.move_to(cusp(0));
    for index in 0..PETALS {
        let dip = unit_at(FRAC_PI_2 + step * (index as f64 + 0.5)) * (ROSETTE_FACE - 0.07);
        face.quad_to(dip.to_point(), cusp(index + 1));
    }
    face.close_path();
    drawing.path(to_place * face, edge.filled(Rgb::WHITE));
    if plaque.is_pierced {
        drawing.add(sheet.centre_star());
    }
    drawing
}

/// Points along the x axis, and reaches to 1.
fn petal(angle: f64) -> BezPath {
    let side = |radius: f64, share: f64| (unit_at(angle * share) * radius).to_point();
    let mut petal = BezPath::new();
    petal.move_to(side(0.7, -0.5));
    petal.line_to(side(ROSETTE_FACE + 0.07, -0.5));
    petal.curve_to(side(1.04, -0.45), side(1.04, 0.45), side(ROSETTE_FACE + 0.07, 0.5));
    petal.line_to(side(0.7, 0.5));
    petal.close_path();
    petal
}

/// The owner's symbol, for a rosette that has no words.
pub(super) fn emblem(sheet: &Sheet, plaque: &Plaque) -> Drawing {
    let Circle { center, radius } = at_true_size(sheet, plaque);
    let mut drawing = Drawing::default();
    if let Some(owner) = plaque.owner {
        drawing.path(
            symbol(owner, center, 0.8 * radius, 0.0),
            Style::fill(sheet.mark_colour(owner)).on(Layer::Marks),
        );
    }
    drawing
}
