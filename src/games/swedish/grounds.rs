//! The ground of a printed board: under the track, round each home, and where ornaments go.

use std::f64::consts::TAU;

use geo::{
    Area, BooleanOps, Contains, Distance, Euclidean, MultiLineString, MultiPolygon, Polygon,
};
use kurbo::{BezPath, Circle, Line, Point};

use super::Track;
use super::captions::Lettering;
use crate::board::{Hole, Markings, Plaque, Yard};
use crate::geometry::areas::{self, grown};
use crate::geometry::shapes::{self, geo_coord};
use crate::geometry::trig::{angle_of, unit_at};

// Lengths here are shares of the distance between the closest holes.

/// How far the ground reaches beyond the centres. Any more takes the cross past six Letter sheets.
const EDGE: f64 = 0.48;
/// The track's ground closes over any gap that is less than twice this wide.
const CLOSING: f64 = 1.1;
/// Between a yard and whatever lies next to it.
const GUTTER: f64 = 0.07;
const SAFE_ROW_VERGE: f64 = 0.68;
const YARD_CORNER: f64 = 0.25;
/// How far each terrace reaches from the home's holes, the widest first.
const TERRACES: [f64; 3] = [3.3, 2.3, 1.3];
const PLAQUE_RADII: std::ops::Range<f64> = 1.15..2.1;
const PLAQUE_MARGIN: f64 = 0.22;

pub(super) fn lay_out(
    track: &Track,
    holes: &[Hole],
    lines: &[Line],
    lettering: Lettering,
    scale: f64,
) -> Markings {
    let outline = |polygon: &Polygon| areas::outline(polygon, 5e-4 * scale);
    let strands: MultiLineString =
        lines.iter().map(|line| areas::line_through([line.p0, line.p1])).collect();
    let lanes = grown(&grown(&strands, CLOSING * scale), (EDGE - CLOSING) * scale);
    let card = grown(&areas::hull(holes.iter().map(|hole| hole.at)), EDGE * scale);
    let clearance = |at: Point| {
        let from_holes = holes.iter().map(|hole| hole.at.distance(at) - EDGE * scale);
        let at = geo::Point(geo_coord(at));
        let from_words = lettering.boxes.iter().map(|words| Euclidean.distance(&at, words));
        from_holes
            .chain(from_words)
            .fold(Euclidean.distance(&at, &strands) - EDGE * scale, f64::min)
    };
    let fitted = |circle: Circle| {
        let radius = (circle.radius / scale - PLAQUE_MARGIN).min(PLAQUE_RADII.end);
        (radius >= PLAQUE_RADII.start).then(|| Circle::new(circle.center, radius * scale))
    };
    let mut markings =
        Markings { middle: largest(&lanes).map_or(BezPath::new(), outline), ..Markings::default() };
    let centre = fitted(Circle::new(Point::ZERO, clearance(Point::ZERO)));
    markings.plaques.extend(centre.map(|circle| Plaque { circle, owner: None }));

    // The words along a safe row keep to the track's ground.
    let safe_rows: MultiLineString =
        strands.iter().skip(track.seats * track.way.len()).cloned().collect();
    let open = card.difference(&lanes).difference(&grown(&safe_rows, SAFE_ROW_VERGE * scale));
    if let Some(yard) = yard(track, &open, scale) {
        let home = areas::line_through(track.home.iter().chain(&track.home[..1]).copied());
        let terrace =
            |reach: f64| largest(&grown(&home, reach * scale).intersection(&yard)).map(outline);
        let terraces: Vec<BezPath> =
            [outline(&yard)].into_iter().chain(TERRACES.into_iter().filter_map(terrace)).collect();
        let from_centre =
            |at: Point| centre.map_or(f64::MAX, |centre| at.to_vec2().hypot() - centre.radius);
        let plaque =
            areas::largest_circle(&yard, |at| clearance(at).min(from_centre(at))).and_then(fitted);
        for (colour, turn) in track.turns() {
            markings.yards.push(Yard {
                colour,
                terraces: terraces.iter().map(|terrace| turn * terrace).collect(),
            });
            markings.plaques.extend(plaque.map(|Circle { center, radius }| Plaque {
                circle: Circle::new(turn * center, radius),
                owner: Some(colour),
            }));
        }
    }
    Markings { captions: lettering.captions, ..markings }
}

/// The bottom player's: the open ground that holds their whole home, between two safe rows.
fn yard(track: &Track, open: &MultiPolygon, scale: f64) -> Option<Polygon> {
    let (wedge, first) = (TAU / track.seats as f64, angle_of(track.safe[0].to_vec2()));
    let home = angle_of(shapes::mean(&track.home).to_vec2());
    let from = first + wedge * ((home - first) / wedge).floor();
    let far = |step: u8| (unit_at(from + wedge * f64::from(step) / 4.0) * 400.0).to_point();
    let sector = areas::polygon_through((0..=4).map(far).chain([Point::ZERO]));
    let inner = grown(&sector, -GUTTER * scale).intersection(open);
    let rounded = grown(&grown(&inner, -(YARD_CORNER + GUTTER / 2.0) * scale), YARD_CORNER * scale);
    let holds_home = |part: &Polygon| {
        part.interiors().is_empty()
            && track.home.iter().all(|&at| {
                part.contains(&geo_coord(at)) && shapes::depth_inside(part, at) > 0.4 * scale
            })
    };
    rounded.into_iter().find(holds_home)
}

fn largest(parts: &MultiPolygon) -> Option<&Polygon> {
    parts.iter().max_by(|a, b| a.unsigned_area().total_cmp(&b.unsigned_area()))
}
