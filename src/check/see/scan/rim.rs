//! Measures one printed circle.
//!
//! Its inside is pale on every sheet, whatever is painted round it. So it is the inner edge of the
//! line that is measured.

use std::f64::consts::TAU;

use kurbo::{Affine, Circle, Point, Vec2};

use super::glass::Glass;
use crate::geometry::fitting::{self, median};

const RAYS: u32 = 72;
/// The share of the rays that must end on the circle. Joins and marks cross the rest.
const LEAST_SHARE: f64 = 0.7;
/// In millimetres: how far from the circle a ray may end, and still be on it.
const ON_RIM: f64 = 0.12;
/// In millimetres: how far either side of its place the line is looked for.
const BAND: f64 = 0.9;
/// In shares of the paper's brightness: a fainter edge is noise.
const FAINTEST: f64 = 0.05;

/// Lengths are millimetres on the board.
pub(super) struct Gauge<'a> {
    pub glass: &'a Glass<'a>,
    /// From the board to the pixels, as well as is known so far.
    pub pose: Affine,
    pub radius: f64,
}

impl Gauge<'_> {
    /// The centre of the circle that lies within `reach` of `place`.
    pub fn find(&self, place: Point, reach: f64) -> Option<Point> {
        self.measure(place).or_else(|| self.measure(self.likeliest(place, reach)?))
    }

    fn band(&self) -> f64 {
        BAND.min(0.4 * self.radius)
    }

    fn measure(&self, near: Point) -> Option<Point> {
        let (first, _) = self.fit(near)?;
        let (circle, share) = self.fit(first.center)?;
        let is_of_a_size = (circle.radius - self.radius).abs() < self.band();
        (share >= LEAST_SHARE && is_of_a_size).then_some(circle.center)
    }

    /// The circle on which most rays from `centre` end, and the share that do.
    fn fit(&self, centre: Point) -> Option<(Circle, f64)> {
        let ends: Vec<Point> = directions(RAYS).filter_map(|way| self.edge(centre, way)).collect();
        let off = |circle: Circle, at: &Point| (at.distance(circle.center) - circle.radius).abs();
        let mut circle = fitting::circle(&ends)?;
        for _ in 0..5 {
            let allowed = 2.5 * median(ends.iter().map(|at| off(circle, at)))? + 0.01;
            let near: Vec<_> =
                ends.iter().copied().filter(|at| off(circle, at) < allowed).collect();
            circle = fitting::circle(&near)?;
        }
        let on_rim = ends.iter().filter(|at| off(circle, at) < ON_RIM).count();
        Some((circle, on_rim as f64 / f64::from(RAYS)))
    }

    /// Where a ray darkens fastest.
    fn edge(&self, centre: Point, way: Vec2) -> Option<Point> {
        /// In steps: the length over which darkening is taken.
        const SPAN: usize = 4;
        let step = (self.glass.pixel_mm() / 3.0).max(0.04);
        let half = (self.band() / step) as usize + SPAN / 2;
        let at = |index: f64| centre + way * (self.radius + (index - half as f64) * step);
        let levels: Vec<f64> = (0..=2 * half)
            .map(|index| self.glass.brightness(self.pose * at(index as f64)))
            .collect();
        let falls: Vec<f64> = levels.windows(SPAN + 1).map(|it| it[0] - it[SPAN]).collect();
        let (peak, &most) = falls.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1))?;
        if most <= FAINTEST * self.glass.paper {
            return None;
        }
        let weight = |index: usize| falls[index] - most / 2.0;
        let is_steep = |index: &usize| weight(*index) > 0.0;
        let after = (peak..falls.len()).take_while(is_steep);
        let steep = (0..peak).rev().take_while(is_steep).chain(after);
        let (sum, moment) = steep.fold((0.0, 0.0), |(sum, moment), index| {
            (sum + weight(index), moment + weight(index) * index as f64)
        });
        Some(at(moment / sum + SPAN as f64 / 2.0))
    }

    /// The centre about which a ring is most plainly darker than its inside.
    fn likeliest(&self, place: Point, reach: f64) -> Option<Point> {
        const STEP: f64 = 0.2;
        let (ways, inside) = (directions(16).collect::<Vec<_>>(), self.radius - self.band());
        let level = |at: Point| {
            let at = self.pose * at;
            self.glass.pixel(at.x as i64, at.y as i64)
        };
        // The cap keeps a few strong edges from outweighing a faint whole ring.
        let cap = 0.15 * self.glass.paper;
        let merit = |centre: Point| -> f64 {
            let fall =
                |&way: &Vec2| level(centre + way * inside) - level(centre + way * self.radius);
            ways.iter().map(|way| fall(way).clamp(0.0, cap)).sum()
        };
        let steps = (reach / STEP) as i32;
        let offsets = (-steps..=steps)
            .flat_map(|x| (-steps..=steps).map(move |y| Vec2::new(x.into(), y.into()) * STEP));
        let centres = offsets.filter(|offset| offset.hypot() <= reach).map(|offset| place + offset);
        centres.map(|at| (merit(at), at)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
    }
}

/// Evenly round, and off the axes, where the crosshairs lie.
fn directions(count: u32) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::from_angle(TAU * (f64::from(index) + 0.5) / f64::from(count)))
}
