//! A box for a 3D printer: a tray whose lip holds the board, on a ledge that needs no support.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Point, Vec2};

use super::mesh::Mesh;
use super::solid::chords;
use crate::design::{Blank, BlankShape, LidBox};
use crate::geometry::trig::{angle_of, cos, unit_at};

/// Half the width of the dip for a finger, at the left and the right. In millimetres, as are the rest.
const DIP_REACH: f64 = 16.0;
/// How far it goes below the lid. No piece gets through so little.
const DIP: f64 = 3.0;
/// The lip keeps this much height in the dip, and the ledge has this much upright edge.
const LEAST_STEP: f64 = 0.4;
/// The longest straight side of a loop, so that the dip is smooth.
const SIDE: f64 = 2.0;
/// The ledge's underside falls this much for each millimetre that it reaches in.
const CORBEL: f64 = 1.2;

/// With its floor on Z0.
pub(crate) fn tray(tray: &LidBox, lip: f64) -> Mesh {
    let ledge = (tray.outside.width() - tray.inside.width()) / 2.0;
    let seat = tray.height();
    let [outer, wall, inner] = loops(tray.outside, [0.0, tray.wall, ledge]);
    let top = |at: &Point| {
        let share = (at.y.abs() / DIP_REACH).min(1.0);
        seat + lip - (lip + DIP - LEAST_STEP) * (1.0 + cos(PI * share)) / 2.0
    };
    let tops: Vec<f64> = outer.iter().map(top).collect();
    let mut mesh = Mesh::default();
    let mut ring = |points: &[Point], height: &dyn Fn(f64) -> f64| {
        mesh.uneven_ring(points.iter().zip(&tops).map(|(&at, &top)| (at, height(top))))
    };
    let rest = |top: f64| seat.min(top - LEAST_STEP);
    let rings = [
        ring(&outer, &|_| 0.0),
        ring(&outer, &|top| top),
        ring(&wall, &|top| top),
        ring(&wall, &rest),
        ring(&inner, &rest),
        ring(&inner, &|top| rest(top) - LEAST_STEP),
        ring(&wall, &|top| rest(top) - LEAST_STEP - CORBEL * (ledge - tray.wall)),
        ring(&wall, &|_| tray.floor),
        ring(&[Point::ZERO], &|_| tray.floor),
    ];
    let middle = ring(&[Point::ZERO], &|_| 0.0);
    mesh.band(&rings[0], &middle);
    mesh.flip_from(0);
    rings.windows(2).for_each(|pair| mesh.band(&pair[0], &pair[1]));
    mesh.paint(|_| None);
    mesh
}

/// The outline, moved in by each distance. The loops match, corner for corner.
fn loops(blank: Blank, insets: [f64; 3]) -> [Vec<Point>; 3] {
    insets.map(|inset| {
        if blank.shape == BlankShape::Round {
            let count = chords(blank.width() / 2.0, TAU)
                .max((PI * blank.width() / SIDE) as u32)
                .next_multiple_of(4);
            let at = |step| {
                unit_at(TAU * f64::from(step) / f64::from(count)) * (blank.width() / 2.0 - inset)
            };
            return (0..count).map(|step| at(step).to_point()).collect();
        }
        let radius = if blank.corner > 0.0 { (blank.corner - inset).max(LEAST_STEP) } else { 0.0 };
        let sharp = blank.with_corners(0.0);
        let (whole, centres) = (sharp.corners(), sharp.grown(-inset - radius).corners());
        let sweep = TAU / centres.len() as f64;
        let arc = if radius > 0.0 { chords(blank.corner, sweep) } else { 0 };
        let mut points = Vec::new();
        for (this, next) in (0..centres.len()).map(|it| (it, (it + 1) % centres.len())) {
            let along: Vec2 = whole[next] - whole[this];
            let facing = angle_of(along) - FRAC_PI_2;
            let round = |step| {
                centres[this] + unit_at(facing - sweep * f64::from(step) / f64::from(arc)) * radius
            };
            points.extend((1..=arc).rev().map(round));
            let steps = ((along.hypot() - 2.0 * blank.corner) / SIDE).ceil().max(1.0) as u32;
            let straight =
                |step| centres[this].lerp(centres[next], f64::from(step) / f64::from(steps));
            points.extend((0..steps).map(|step| straight(step) + unit_at(facing) * radius));
        }
        points
    })
}
