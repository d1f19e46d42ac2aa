//! The design on a 3D-printed face: grooves for its lines, and the colour of each region.

use geo::orient::{Direction, Orient};
use geo::{Area, BooleanOps, MultiLineString, MultiPolygon, Polygon, Simplify};
use kurbo::{Affine, BezPath, Point, Shape};

use crate::board::Colour;
use crate::design::{Design, Surface};
use crate::geometry::{areas, shapes};
use crate::rgb::Rgb;

/// Two lines of a standard nozzle wide, and three usual layers deep. In millimetres.
const WIDTH: f64 = 0.8;
pub(super) const DEPTH: f64 = 0.6;
/// The wall between a groove and a hole or the edge: one line of a nozzle.
const WALL: f64 = 0.4;
/// How far a groove's side may stray from its curve.
const FLATNESS: f64 = 0.02;
/// A smaller groove or island cannot be printed, in square millimetres.
const SMALLEST: f64 = 0.1;
/// Where a face is not painted.
const GROUND: Rgb = Rgb::WHITE;

/// What is drawn on one face, in millimetres on the blank.
pub(crate) struct Engraving {
    pub lines: Vec<BezPath>,
    /// Closed outlines, to fill.
    pub lettering: BezPath,
}

impl Engraving {
    /// The grooves in plan, clear of `edge` and of the rims. `placement` turns a back over.
    pub(super) fn grooves(
        &self,
        face: &Design,
        rim: f64,
        edge: &Polygon,
        placement: Affine,
    ) -> MultiPolygon {
        let lines =
            self.lines.iter().flat_map(|line| shapes::flattened(&(placement * line), FLATNESS));
        let lines = MultiLineString::from_iter(lines.map(areas::line_through));
        let letters = areas::filled(&(placement * &self.lettering), FLATNESS);
        let rims = face.board.holes.iter().map(|hole| {
            let centre = placement * Affine::scale(face.pitch) * hole.at;
            shapes::geo_polygon(&shapes::circle(centre, rim / 2.0 + WALL), FLATNESS)
        });
        let grooves = areas::grown(&lines, WIDTH / 2.0)
            .union(&letters)
            .difference(&geo::unary_union(&rims.collect::<Vec<_>>()))
            .intersection(&areas::grown(edge, -WALL));
        let is_printable = |ring: &&geo::LineString| {
            Polygon::new((*ring).clone(), Vec::new()).unsigned_area() > SMALLEST
        };
        let tidied = |groove: &Polygon| {
            let islands = groove.interiors().iter().filter(is_printable).cloned().collect();
            is_printable(&groove.exterior())
                .then(|| Polygon::new(groove.exterior().clone(), islands))
        };
        let grooves = MultiPolygon::from_iter(grooves.iter().filter_map(tidied));
        grooves.simplify(FLATNESS / 10.0).orient(Direction::Default)
    }
}

pub(super) fn ground(face: &Design) -> Rgb {
    face.palette.chosen(Surface::Middle).map_or(GROUND, |paint| paint.rgb)
}

/// A print's colours in the order of its filaments, from 1: the ground, each seat, and the lines.
pub(crate) fn filaments(design: &Design) -> Vec<(&'static str, Rgb)> {
    let faces = || [design].into_iter().chain(design.back.as_deref());
    let seats = Colour::ALL
        .into_iter()
        .filter(|it| !design.is_bare() && faces().any(|face| face.board.seats.contains(it)));
    let seats = seats.map(|seat| (seat.name(), design.palette.player(seat)));
    [("the ground", ground(design))]
        .into_iter()
        .chain(seats)
        .chain([("the lines", design.palette.ink())])
        .collect()
}

/// The colour of each place on a face, where a later region covers an earlier one.
pub(super) fn colouring(face: &Design) -> impl Fn(Point) -> Rgb {
    let ground = ground(face);
    move |at| {
        let at = Affine::scale(1.0 / face.pitch) * at;
        let region = face.board.markings.regions.iter().rev().find(|it| it.outline.contains(at));
        region
            .filter(|_| !face.is_bare())
            .map_or(ground, |region| face.palette.player(region.colour))
    }
}
