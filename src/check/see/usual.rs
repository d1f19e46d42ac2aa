//! Which of the circles round a board's places is the hole: paint, a countersink and a floor are round too.

use kurbo::{Circle, Point};

use super::rim::{self, Rim};
use super::straight::Straight;
use crate::geometry::fitting::median;

const SAMPLES: usize = 24;
/// In spacings. Each search reaches halfway to the next.
const RADII: [f64; 8] = [0.11, 0.16, 0.21, 0.26, 0.31, 0.36, 0.41, 0.46];
/// Less than this share of a rim, at most places, is no hole.
const LEAST_COVER: f64 = 0.66;

/// The middle one, measure by measure, of the rims that nearly every place has.
pub(super) fn usual_rim(straight: &Straight, places: &[Point], spacing: f64) -> Option<Rim> {
    let sampled = places.iter().step_by(places.len().div_ceil(SAMPLES));
    let at = |radius: f64, contrast: f64| -> Vec<Option<Rim>> {
        let measured = |at: &Point| rim::measure(straight, Circle::new(*at, radius), contrast);
        sampled.clone().map(measured).collect()
    };
    let tried = RADII.map(|radius| at(radius * spacing, 0.0));
    let first = middle(tried.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?)?;
    middle(&at(first.circle.radius, first.contrast)).filter(|rim| rim.cover >= LEAST_COVER)
}

/// How whole and clear the rims are, at the place that a quarter of them are worse than.
fn merit(rims: &[Option<Rim>]) -> f64 {
    let merit = |rim: &Option<Rim>| rim.map_or(0.0, |it| it.contrast.sqrt() * it.cover.powi(4));
    let mut merits: Vec<f64> = rims.iter().map(merit).collect();
    merits.sort_by(f64::total_cmp);
    merits[merits.len() / 4]
}

fn middle(rims: &[Option<Rim>]) -> Option<Rim> {
    let middle = |of: fn(&Rim) -> f64| median(rims.iter().flatten().map(of));
    Some(Rim {
        circle: Circle::new(Point::ZERO, middle(|rim| rim.circle.radius)?),
        cover: middle(|rim| rim.cover)?,
        contrast: middle(|rim| rim.contrast)?,
        blur: middle(|rim| rim.blur)?,
        doubt: middle(|rim| rim.doubt)?,
    })
}
