//! On a bare board, each seat's symbol beside its home and its safe row, in place of paint.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Line, ParamCurveNearest, Point, Vec2};

use super::EDGE_CLEARANCE;
use crate::board::{Colour, Role, symbol};
use crate::design::{Design, Key};
use crate::geometry::shapes;
use crate::geometry::trig::angle_of;
use crate::{Error, Result};

/// The symbols to try, by their widths. In spacings of the holes, as are the next three.
const SIZES: [f64; 3] = [0.6, 0.45, 0.33];
const AIR: f64 = 0.1;
/// How far from the middle of its holes a symbol may lie, and the step of the search.
const REACH: f64 = 2.6;
const STEP: f64 = 0.1;
/// From a symbol's centre to its furthest point, as a share of its width.
const RADIUS: f64 = 0.6;

/// Empty for a painted board. Every seat's lies alike.
pub(super) fn on(design: &Design) -> Result<Vec<BezPath>> {
    if !design.is_bare() {
        return Ok(Vec::new());
    }
    let ground = Ground::of(design);
    let homes = ground.beside(&[Role::Home]).ok_or_else(|| {
        Error::new("there is no room beside the homes to engrave the seats' symbols")
            .with_fix(vec![Key::Finish.to("painted")])
            .about(Key::Finish)
    })?;
    Ok([homes, ground.beside(&[Role::Safe, Role::Finish]).unwrap_or_default()].concat())
}

struct Ground<'a> {
    design: &'a Design,
    centres: Vec<Point>,
    links: Vec<Line>,
    regions: Vec<geo::Polygon>,
}

impl<'a> Ground<'a> {
    fn of(design: &'a Design) -> Self {
        let (board, scale) = (&design.board, Affine::scale(design.pitch));
        let centres: Vec<Point> = board.holes.iter().map(|hole| scale * hole.at).collect();
        let links = board
            .links
            .iter()
            .map(|it| Line::new(centres[it.ends[0]], centres[it.ends[1]]))
            .collect();
        let outlines =
            board.markings.regions.iter().map(|it| &it.outline).chain(&board.markings.stars);
        let regions =
            outlines.map(|outline| shapes::geo_polygon(&(scale * outline), 0.1)).collect();
        Self { design, centres, links, regions }
    }

    fn is_free(&self, at: Point, radius: f64) -> bool {
        let design = self.design;
        let hole = design.hole().max(design.piece_width) / 2.0;
        self.centres.iter().all(|centre| centre.distance(at) > radius + hole)
            && design.blank.depth_inside(at) > radius + EDGE_CLEARANCE / 2.0
            && design.storage.as_ref().is_none_or(|storage| storage.distance(at) > radius)
            && self.links.iter().all(|link| link.nearest(at, 1e-3).distance_sq > radius * radius)
            && self.regions.iter().all(|region| shapes::depth_inside(region, at) < -radius)
    }

    /// As large and as near to each seat's holes of these roles as there is room for.
    fn beside(&self, roles: &[Role]) -> Option<Vec<BezPath>> {
        let (board, spacing) = (&self.design.board, self.design.spacing());
        let middle = |&seat: &Colour| {
            let own = board.holes.iter().zip(&self.centres);
            let own =
                own.filter(|(hole, _)| hole.owner == Some(seat) && roles.contains(&hole.role));
            let own: Vec<Point> = own.map(|(_, &at)| at).collect();
            (!own.is_empty()).then(|| shapes::mean(&own))
        };
        let middles: Vec<Point> = board.seats.iter().map(middle).collect::<Option<_>>()?;
        let place = |middle: Point, (out, aside): (i32, i32)| {
            let outward: Vec2 = middle.to_vec2().normalize();
            middle
                + (outward * f64::from(out) + outward.turn_90() * f64::from(aside)) * STEP * spacing
        };
        let most = (REACH / STEP) as i32;
        let mut steps: Vec<(i32, i32)> =
            (-most..=most).flat_map(|out| (-most..=most).map(move |aside| (out, aside))).collect();
        steps.retain(|(out, aside)| out * out + aside * aside <= most * most);
        steps.sort_by_key(|(out, aside)| out * out + aside * aside);
        SIZES.into_iter().find_map(|size| {
            let radius = (RADIUS * size + AIR) * spacing;
            let &step = steps
                .iter()
                .find(|&&step| middles.iter().all(|&it| self.is_free(place(it, step), radius)))?;
            // Upright for its own player.
            let mark = |(&seat, &middle): (&Colour, &Point)| {
                symbol(
                    seat,
                    place(middle, step),
                    size * spacing,
                    angle_of(middle.to_vec2()) + FRAC_PI_2,
                )
            };
            Some(board.seats.iter().zip(&middles).map(mark).collect())
        })
    }
}
