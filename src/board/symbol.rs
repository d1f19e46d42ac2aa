//! A shape for each colour, for players who cannot tell the colours apart.
//! No two look alike when turned, since a counter can lie any way round.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Affine, BezPath, Point, Rect};

use crate::board::Colour;
use crate::geometry::shapes;
use crate::geometry::trig::{rotation, unit_at};

pub(crate) fn symbol_name(colour: Colour) -> &'static str {
    ["heart", "triangle", "star", "cross", "square", "moon"][colour as usize]
}

/// About `size` across.
pub(crate) fn symbol(colour: Colour, centre: Point, size: f64, angle: f64) -> BezPath {
    let unit = match colour {
        Colour::Red => heart(),
        Colour::Orange => Affine::translate((0.0, -0.06)) * spokes(3, |_| 0.6),
        Colour::Yellow => {
            Affine::translate((0.0, -0.02)) * spokes(10, |n| if n % 2 == 0 { 0.58 } else { 0.25 })
        }
        Colour::Green => cross(),
        Colour::Blue => shapes::rounded_rectangle(Rect::new(-0.4, -0.4, 0.4, 0.4), 0.05),
        Colour::Violet => moon(),
    };
    Affine::translate(centre.to_vec2()) * rotation(angle) * Affine::scale(size) * unit
}

fn spokes(count: u32, length: impl Fn(u32) -> f64) -> BezPath {
    let tip =
        |n| (unit_at(FRAC_PI_2 + TAU * f64::from(n) / f64::from(count)) * length(n)).to_point();
    shapes::polygon((0..count).map(tip))
}

fn cross() -> BezPath {
    let arm = [(0.16, 0.16), (0.16, 0.48), (-0.16, 0.48)].map(Point::from);
    shapes::polygon(
        (0..4).flat_map(|n| arm.map(|corner| rotation(FRAC_PI_2 * f64::from(n)) * corner)),
    )
}

fn heart() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((0.0, -0.48));
    path.curve_to((-0.2, -0.27), (-0.5, -0.08), (-0.5, 0.16));
    path.curve_to((-0.5, 0.48), (-0.1, 0.53), (0.0, 0.23));
    path.curve_to((0.1, 0.53), (0.5, 0.48), (0.5, 0.16));
    path.curve_to((0.5, -0.08), (0.2, -0.27), (0.0, -0.48));
    path.close_path();
    path
}

fn moon() -> BezPath {
    let mut path = BezPath::new();
    path.move_to((0.33, 0.43));
    path.curve_to((-0.02, 0.62), (-0.44, 0.38), (-0.44, 0.0));
    path.curve_to((-0.44, -0.38), (-0.02, -0.62), (0.33, -0.43));
    path.curve_to((-0.18, -0.35), (-0.18, 0.35), (0.33, 0.43));
    path.close_path();
    path
}
