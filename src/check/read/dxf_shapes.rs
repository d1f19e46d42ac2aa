//! The lines and curves that DXF entities stand for.

use std::f64::consts::TAU;

use kurbo::{Affine, Arc, BezPath, Point, Shape, Vec2};

use super::collector::check_segments;
use super::dxf_entity::Entity;
use super::dxf_spline::Spline;
use crate::Result;
use crate::geometry::shapes;

/// Empty for anything that is not a line or a curve. `group` is an entity and its vertices.
pub(super) fn outline(group: &[Entity]) -> Result<BezPath> {
    let entity = group[0];
    let round = |to_place: Affine, start: f64, end: f64| {
        let sweep = TAU - (start - end).rem_euclid(TAU) % (TAU - 1e-6);
        to_place * unit_arc(start.rem_euclid(TAU), sweep)
    };
    let centred = || Ok(Affine::translate(entity.point(10)?.to_vec2()));
    Ok(match entity.kind() {
        "LINE" => shapes::line(entity.point(10)?, entity.point(11)?),
        "CIRCLE" => round(centred()? * Affine::scale(entity.number_or(40, 0.0)?), 0.0, 0.0),
        "ARC" => round(
            centred()? * Affine::scale(entity.number_or(40, 0.0)?),
            entity.number_or(50, 0.0)?.to_radians(),
            entity.number_or(51, 0.0)?.to_radians(),
        ),
        "ELLIPSE" => {
            let major = entity.point(11)?.to_vec2();
            let minor =
                major.turn_90() * entity.number_or(40, 1.0)? * entity.number_or(230, 1.0)?.signum();
            round(
                centred()? * Affine::new([major.x, major.y, minor.x, minor.y, 0.0, 0.0]),
                entity.number_or(41, 0.0)?,
                entity.number_or(42, 0.0)?,
            )
        }
        "LWPOLYLINE" => polyline(
            entity.0.chunk_by(|_, next| next.0 != 10).skip(1).map(Entity),
            entity.flag(70)?,
        )?,
        "POLYLINE" => polyline(group[1..].iter().copied(), entity.flag(70)?)?,
        _ => BezPath::new(),
    })
}

pub(super) fn spline(entity: Entity) -> Result<Spline> {
    let controls = entity.points(10)?;
    check_segments(controls.len())?;
    Ok(Spline {
        degree: entity.number_or(71, 3.0)? as usize,
        knots: entity.numbers(40)?,
        weights: entity.numbers(41)?,
        controls,
        through: entity.points(11)?,
        closed: entity.flag(70)?,
    })
}

fn unit_arc(start: f64, sweep: f64) -> BezPath {
    Arc::new(Point::ZERO, Vec2::splat(1.0), start, sweep, 0.0).path_elements(3e-4).collect()
}

/// A vertex's bulge is the tangent of a quarter of the angle that the next side turns through.
fn polyline<'a>(vertices: impl Iterator<Item = Entity<'a>>, closed: bool) -> Result<BezPath> {
    let mut vertices = vertices
        .map(|vertex| Ok((vertex.point(10)?, vertex.number_or(42, 0.0)?)))
        .collect::<Result<Vec<_>>>()?;
    vertices.extend(vertices.first().copied().filter(|_| closed));
    let mut path = shapes::polyline(vertices.first().map(|vertex| vertex.0));
    for side in vertices.windows(2) {
        let ((from, bulge), (to, _)) = (side[0], side[1]);
        if bulge.abs() < 1e-6 || from == to {
            path.line_to(to);
        } else {
            let centre = from.midpoint(to) + (to - from).turn_90() * (1.0 / bulge - bulge) / 4.0;
            let arc = Affine::translate(centre.to_vec2())
                * Affine::scale(centre.distance(from))
                * unit_arc((from - centre).atan2(), 4.0 * bulge.atan());
            path.extend(arc.iter().skip(1));
        }
        // Curves multiply, so a polyline is stopped before it is whole.
        check_segments(path.elements().len())?;
    }
    Ok(path)
}
