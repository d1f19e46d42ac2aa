//! Pegs for a 3D printer. Each stands on its head and narrows upward, so it needs no support.

use std::f64::consts::TAU;

use geo::orient::{Direction, Orient};
use kurbo::{Affine, Point, Vec2};

use super::grooves;
use super::mesh::{Mesh, fill};
use super::solid::chords;
use crate::board::{Colour, symbol};
use crate::design::{Design, Piece};
use crate::geometry::trig::unit_at;
use crate::geometry::{areas, shapes};
use crate::{Error, Result};

/// A printed shank is at least this much narrower than its hole, or it would not go in. A clearance
/// widens only the hole, so one peg serves for every trial. In millimetres, as are the next three.
const LEAST_PLAY: f64 = 0.2;
/// The upright edge of the head.
const BRIM: f64 = 2.5;
const CHAMFER: f64 = 0.4;
const GAP: f64 = 4.0;
/// As a share of the head's width.
const SYMBOL: f64 = 0.62;

/// From the top of the head to the tip, as radius and distance.
pub(crate) fn peg_profile(design: &Design) -> Vec<(f64, f64)> {
    let given = if let Piece::Peg { shank } = design.piece { shank } else { design.hole() };
    let shank = given.min(design.hole() - LEAST_PLAY).max(given / 2.0) / 2.0;
    let (head, length) = (design.piece_width / 2.0, design.peg_length());
    let depth = design.stock.bore().depth;
    let chamfer = CHAMFER.min(shank / 2.0).min(depth / 2.0);
    vec![
        (head, 0.0),
        (head, BRIM),
        (shank, length - depth),
        (shank, length - chamfer),
        (shank - chamfer, length),
    ]
}

/// In rows, as near to a square as they come.
pub(crate) fn plate_of_pegs(design: &Design, colour: Colour, count: usize) -> Result<Mesh> {
    let peg = peg(design, colour)
        .ok_or_else(|| Error::new("the pegs are too small to carry a symbol"))?;
    let columns = (count as f64).sqrt().ceil() as usize;
    let mut plate = Mesh::default();
    for index in 0..count {
        let place = Vec2::new((index % columns) as f64, (index / columns) as f64);
        plate.add(peg.clone(), place * (design.piece_width + GAP));
    }
    Ok(plate)
}

fn peg(design: &Design, colour: Colour) -> Option<Mesh> {
    let mut mesh = Mesh::default();
    let sides = chords(design.piece_width / 2.0, TAU).next_multiple_of(4);
    let circle = |radius: f64| {
        (0..sides).map(move |side| {
            (unit_at(TAU * f64::from(side) / f64::from(sides)) * radius).to_point()
        })
    };
    let mut rings: Vec<_> =
        peg_profile(design).into_iter().map(|(radius, z)| mesh.ring(circle(radius), z)).collect();
    rings.push(mesh.ring([Point::ZERO], design.peg_length()));
    rings.windows(2).for_each(|pair| mesh.band(&pair[0], &pair[1]));
    // The head's face is built as if it were on top, and then turned inside out. It is seen from below.
    let first = mesh.triangles.len();
    let mark = Affine::FLIP_X * symbol(colour, Point::ZERO, SYMBOL * design.piece_width, 0.0);
    let mark = areas::corners(&shapes::geo_polygon(&mark, 0.02).orient(Direction::Default));
    let [mut lip, roof] = [0.0, grooves::DEPTH].map(|z| mesh.ring(mark.iter().copied(), z));
    mesh.band(&lip, &roof);
    lip.reverse();
    mesh.triangles
        .extend([fill(&mesh, vec![roof])?, fill(&mesh, vec![rings[0].clone(), lip])?].concat());
    mesh.flip_from(first);
    mesh.paint(|_| None);
    Some(mesh)
}
