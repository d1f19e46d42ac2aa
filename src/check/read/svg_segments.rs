//! How many lines and curves an SVG attribute will turn into, without making them.

use std::f64::consts::TAU;

use kurbo::{Arc, Point, SvgArc, Vec2};
use svgtypes::{Length, PathParser, PathSegment, PointsParser};

use super::collector::over_limit;
use crate::{Result, limits};

/// An estimate, which stops just past the limit.
pub(super) fn count(attribute: &str, value: &str) -> Result<usize> {
    match attribute {
        "d" => in_path(value),
        "points" => Ok(PointsParser::from(value).take(limits::SEGMENTS + 1).count()),
        "r" | "rx" | "ry" => {
            value.parse().map_or(Ok(0), |radius: Length| in_arc(radius.number, TAU))
        }
        _ => Ok(0),
    }
}

/// `usvg` keeps within 0.1 units of an arc, which takes curves by the sixth root of its radius.
fn in_arc(radius: f64, sweep: f64) -> Result<usize> {
    if radius.is_nan() || radius > limits::SVG_RADIUS as f64 {
        return Err(over_limit(limits::SVG_RADIUS, "units in one radius"));
    }
    Ok(((12.0 * radius).powf(1.0 / 6.0).max(4.0) * sweep.abs() / TAU).ceil() as usize)
}

fn in_path(data: &str) -> Result<usize> {
    use PathSegment::*;
    let (mut count, mut start, mut pen) = (0, Point::ZERO, Point::ZERO);
    for segment in
        PathParser::from(data).map_while(|segment| segment.ok()).take(limits::SEGMENTS + 1)
    {
        let origin = if segment.is_abs() { Point::ZERO } else { pen };
        let to = match segment {
            MoveTo { x, y, .. }
            | LineTo { x, y, .. }
            | CurveTo { x, y, .. }
            | SmoothCurveTo { x, y, .. }
            | Quadratic { x, y, .. }
            | SmoothQuadratic { x, y, .. }
            | EllipticalArc { x, y, .. } => origin + Vec2::new(x, y),
            HorizontalLineTo { x, .. } => Point::new(origin.x + x, pen.y),
            VerticalLineTo { y, .. } => Point::new(pen.x, origin.y + y),
            ClosePath { .. } => start,
        };
        let mut arc = None;
        match segment {
            MoveTo { .. } => start = to,
            EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, .. } => {
                let (radii, x_rotation) = (Vec2::new(rx, ry), x_axis_rotation.to_radians());
                arc = Arc::from_svg_arc(&SvgArc {
                    from: pen,
                    to,
                    radii,
                    x_rotation,
                    large_arc,
                    sweep,
                });
            }
            _ => {}
        }
        count += arc.map_or(Ok(1), |arc| in_arc(arc.radii.x.max(arc.radii.y), arc.sweep_angle))?;
        pen = to;
    }
    Ok(count)
}
