//! Measures one hole's rim, to a small part of a pixel.
//!
//! Rays go out from the middle, and a circle is fitted to the edges that they cross. A deep hole
//! also shows the foot of its wall, but only its rim goes all the way round.

use std::f64::consts::TAU;

use kurbo::{Affine, Circle, Point, Vec2};

use super::candidates::StructureTensor;
use super::raster::{Gradients, Pyramid, Rectified, View, colour_at, halved};
use crate::geometry::fitting::{least_squares, median, regularised};

const RAYS: u32 = 48;
/// Samples along a ray on each side of the circle, and the pixels from one to the next.
const SAMPLES: usize = 12;
const STEP: f64 = 0.6;
/// An edge lies midway between where it falls to this share of its peak.
const SHOULDER: f64 = 0.7;
/// In pixels: how far from the circle an edge still counts, pass by pass.
const REACHES: [f64; 2] = [3.5, 2.2];
const LAST_REACH: f64 = 1.6;
/// In pixels.
const WIDEST_LINE: f64 = 5.5;
/// The share of the way round that a hole's wall shows. A printed line goes all the way.
const CRESCENT: std::ops::Range<f64> = 0.15..0.65;
/// The regularisation weight that draws the radius toward the one expected, in rays.
const RADIUS_WEIGHT: f64 = 1.0;
/// In grey levels a pixel: noise, whatever the rims' contrast.
const FAINTEST: f64 = 0.5;
const FAINTEST_SHARE: f64 = 0.1;

/// Lengths are in pitches.
#[derive(Clone, Copy, Debug)]
pub struct Rim {
    pub circle: Circle,
    /// The share of the way round that has an edge.
    pub cover: f64,
    /// The edge's typical gradient, in grey levels a pixel.
    pub contrast: f64,
    /// How wide the edge is, where it is wider than most.
    pub blur: f64,
    /// The standard error of the centre.
    pub uncertainty: f64,
    /// The share by which it is longer than round, in the rectified picture, at twice the angle of its length.
    pub oval: Vec2,
}

impl Rim {
    /// How much edge there is, all the way round.
    pub fn strength(&self) -> f64 {
        self.cover * self.contrast
    }

    /// The stretch of the board that would make it round.
    pub fn rounding(&self) -> Affine {
        // The picture's y runs down.
        let along = Affine::rotate(-self.oval.atan2() / 2.0);
        let longer = 1.0 + self.oval.hypot();
        along * Affine::scale_non_uniform(1.0 / longer, longer) * along.inverse()
    }
}

#[derive(Clone, Copy)]
struct Crossing {
    at: Point,
    contrast: f64,
    width: f64,
    /// Whether the outer side is the lighter.
    lightens: bool,
}

/// The rim nearest to `start`. Edges far fainter than `typical_contrast` are passed over.
pub fn measure(rectified: &Rectified, start: Circle, typical_contrast: f64) -> Option<Rim> {
    let faintest = FAINTEST.max(FAINTEST_SHARE * typical_contrast);
    let expected = start.radius * rectified.scale;
    let looseness = rectified.grain.sqrt();
    let mut circle = Circle::new(rectified.to_pixels * start.center, expected);
    let rays_from = |circle: Circle| -> Vec<Vec<Crossing>> {
        let way = |ray: u32| Vec2::from_angle(TAU * f64::from(ray) / f64::from(RAYS));
        (0..RAYS).map(|ray| crossings(rectified, circle, way(ray), faintest)).collect()
    };
    for reach in REACHES {
        circle = Fit::settled(circle, &rays_from(circle), reach * looseness, expected)?.circle;
    }
    let rays = rays_from(circle);
    let on_edges = Fit::settled(circle, &rays, LAST_REACH * looseness, expected)?;
    // A printed line has two edges, and the circle may have settled on half of each.
    let lines: Vec<_> = rays.iter().map(|ray| dark_lines(ray, WIDEST_LINE * looseness)).collect();
    let on_a_line = Fit::settled(circle, &lines, REACHES[1] * looseness, expected)
        .filter(|fit| fit.cover() > 0.7 && fit.scatter() < 0.85 * on_edges.scatter());
    let fit = on_a_line.or_else(|| on_edges.outside_the_wall(&rays, looseness)).unwrap_or(on_edges);
    let scatter = fit.scatter().max(0.2 * rectified.grain);
    let cover = fit.cover();
    let Fit { circle, chosen } = fit;
    let rows = chosen.iter().map(|(crossing, _)| {
        let Vec2 { x, y } = (crossing.at - circle.center).normalize();
        ([x * x - y * y, 2.0 * x * y, x, y, 1.0], miss(circle, crossing) / circle.radius)
    });
    let oval = least_squares(rows).map_or(Vec2::ZERO, |[cos, sin, ..]| Vec2::new(cos, sin));
    let mut widths: Vec<f64> = chosen.iter().map(|(crossing, _)| crossing.width).collect();
    widths.sort_by(f64::total_cmp);
    Some(Rim {
        circle: Circle::new(
            rectified.to_pixels.inverse() * circle.center,
            circle.radius / rectified.scale,
        ),
        cover,
        oval,
        contrast: median(chosen.iter().map(|(crossing, _)| crossing.contrast))?,
        blur: widths[widths.len() * 2 / 3] / rectified.scale,
        // About three rays in a row share one error, and part of a circle fixes its centre poorly.
        uncertainty: scatter * (6.0 / chosen.len() as f64).sqrt() / cover / rectified.scale,
    })
}

/// A circle, and the edges that it was fitted to, each with its weight.
struct Fit {
    circle: Circle,
    chosen: Vec<(Crossing, f64)>,
}

impl Fit {
    fn settled(start: Circle, rays: &[Vec<Crossing>], reach: f64, expected: f64) -> Option<Self> {
        let mut circle = start;
        let mut chosen = Vec::new();
        for _ in 0..3 {
            chosen = rays.iter().filter_map(|ray| likeliest(ray, circle, reach)).collect();
            circle = refitted(circle, &chosen, expected)?;
        }
        Some(Self { circle, chosen })
    }

    /// A through hole shows the table, with its wall as a dark crescent on one side. A circle round
    /// the table is too small and off centre, so one round the crescent is taken if it is truer.
    fn outside_the_wall(&self, rays: &[Vec<Crossing>], looseness: f64) -> Option<Self> {
        let reach = LAST_REACH * looseness;
        let beyond_a_wall = |ray: &Vec<Crossing>| {
            let is_a_wall = |[foot, top]: &&[Crossing; 2]| {
                !foot.lightens && top.lightens && miss(self.circle, foot).abs() < 1.5 * reach
            };
            ray.array_windows().find(is_a_wall).map(|[_, top]| *top)
        };
        let walls = rays.iter().filter_map(beyond_a_wall).count();
        if !CRESCENT.contains(&(walls as f64 / f64::from(RAYS))) {
            return None;
        }
        let outer =
            |ray| beyond_a_wall(ray).or_else(|| Some(likeliest(ray, self.circle, reach)?.0));
        let edges: Vec<_> = rays.iter().filter_map(outer).map(|edge| (edge, 1.0)).collect();
        let start = refitted(self.circle, &edges, self.circle.radius)?;
        let is_truer = |fit: &Self| fit.cover() >= self.cover() && fit.scatter() < self.scatter();
        Self::settled(start, rays, reach, start.radius).filter(is_truer)
    }

    fn cover(&self) -> f64 {
        self.chosen.len() as f64 / f64::from(RAYS)
    }

    fn scatter(&self) -> f64 {
        let squares = self.chosen.iter().map(|(crossing, _)| miss(self.circle, crossing).powi(2));
        (squares.sum::<f64>() / self.chosen.len() as f64).sqrt()
    }
}

/// The middles of the dark lines that a ray crosses.
fn dark_lines(ray: &[Crossing], widest: f64) -> Vec<Crossing> {
    let line = |[inner, outer]: &[Crossing; 2]| {
        let is_even = (0.4..2.5).contains(&(inner.contrast / outer.contrast));
        (is_even && !inner.lightens && outer.lightens && inner.at.distance(outer.at) < widest)
            .then(|| Crossing { at: inner.at.midpoint(outer.at), ..*outer })
    };
    ray.array_windows().filter_map(line).collect()
}

fn miss(circle: Circle, crossing: &Crossing) -> f64 {
    crossing.at.distance(circle.center) - circle.radius
}

/// The edges along one ray that face the middle.
fn crossings(rectified: &Rectified, circle: Circle, way: Vec2, faintest: f64) -> Vec<Crossing> {
    let at = |sample: f64| circle.center + way * (circle.radius + (sample - SAMPLES as f64) * STEP);
    let rates: [(f64, f64); 2 * SAMPLES + 1] =
        std::array::from_fn(|sample| rectified.gradients.along(at(sample as f64), way));
    let rate = |sample: usize| rates[sample].0;
    // Where the rate first falls to a level, going one way from a peak; or else the dip beside it.
    let fall = |peak: usize, step: isize, level: f64| {
        let mut here = peak;
        while let Some(next) = here.checked_add_signed(step).filter(|&next| next < rates.len()) {
            if rate(next) < level {
                return here as f64
                    + step as f64 * (rate(here) - level) / (rate(here) - rate(next));
            }
            if rate(next) > 1.25 * rate(peak) {
                break;
            }
            here = next;
        }
        here as f64
    };
    let is_an_edge = |&sample: &usize| {
        let (along, across) = rates[sample];
        along > faintest
            && along > 1.4 * across
            && along > rate(sample - 1)
            && along >= rate(sample + 1)
    };
    let light =
        |sample: f64| colour_at(&rectified.picture, at(sample)).map(u32::from).iter().sum::<u32>();
    let crossing = |peak: usize| {
        let span = |share: f64| [-1, 1].map(|step| fall(peak, step, share * rate(peak)));
        let [inner, outer] = span(SHOULDER);
        let [from, to] = span(0.5);
        Crossing {
            at: at(f64::midpoint(inner, outer)),
            contrast: rate(peak),
            width: (to - from) * STEP,
            lightens: light(peak as f64 + 1.0) > light(peak as f64 - 1.0),
        }
    };
    (1..2 * SAMPLES).filter(is_an_edge).map(crossing).collect()
}

/// The edge on a ray that is nearest, clearest and outermost, and how much it counts.
fn likeliest(ray: &[Crossing], circle: Circle, reach: f64) -> Option<(Crossing, f64)> {
    let nearness = |it: &Crossing| 1.0 - (miss(circle, it) / reach).powi(2);
    let weighed = ray.iter().map(|it| (*it, nearness(it))).filter(|(_, weight)| *weight > 0.0);
    // A shadow's edge may be the clearer, but it lies inside the rim.
    let merit = |(crossing, weight): &(Crossing, f64)| {
        weight * crossing.contrast.powf(0.25) * (0.25 * miss(circle, crossing)).exp()
    };
    weighed.max_by(|a, b| merit(a).total_cmp(&merit(b)))
}

fn refitted(circle: Circle, chosen: &[(Crossing, f64)], expected: f64) -> Option<Circle> {
    if chosen.len() < RAYS as usize / 6 {
        return None;
    }
    let rows = chosen.iter().map(|(crossing, weight)| {
        let way = (crossing.at - circle.center).normalize() * *weight;
        ([way.x, way.y, *weight], weight * miss(circle, crossing))
    });
    let penalties = [[0.0, 0.0, RADIUS_WEIGHT]];
    let [x, y, more] = regularised(rows, penalties, [0.0, 0.0, circle.radius - expected])?;
    Some(Circle::new(circle.center + Vec2::new(x, y), circle.radius + more))
}

/// A rim that is oval by less than this share is round enough to fit a circle to.
pub const ROUND: f64 = 0.012;

/// A circle is fitted badly to an oval, so the picture is straightened until the rims at `places`
/// are round. Gives that picture, its typical rim, and the stretch that it took.
pub fn made_round(
    pyramid: &Pyramid,
    view: &View,
    places: &[Point],
) -> Option<(Rectified, Rim, Affine)> {
    let looked_at = |stretch| {
        let rectified = Rectified::of(pyramid, view, stretch);
        typical_rim(&rectified, places, view.spacing).map(|typical| (rectified, typical, stretch))
    };
    let mut seen = looked_at(Affine::IDENTITY)?;
    for _ in 0..3 {
        if seen.1.oval.hypot() >= ROUND {
            seen = looked_at(seen.1.rounding() * seen.2)?;
        }
    }
    Some(seen)
}

/// Where on the board there may be a rim of this radius, the likeliest first.
pub fn likely_centres(rectified: &Rectified, radius: f64) -> Vec<Point> {
    let to_board = rectified.to_pixels.inverse() * Affine::scale(2.0);
    let tensor = StructureTensor::of(&Gradients::of(&halved(&rectified.picture)));
    let mut rounds = tensor.rounds(radius * rectified.scale / 2.0);
    rounds.sort_by(|a, b| b.roundness.total_cmp(&a.roundness));
    rounds.iter().map(|round| to_board * round.centre).collect()
}

const PLACES_SAMPLED: usize = 24;
/// In spacings. Each search reaches halfway to the next.
const RADII: [f64; 8] = [0.11, 0.16, 0.21, 0.26, 0.31, 0.36, 0.41, 0.46];
/// Less than this share of a rim, at most places, is no hole.
const LEAST_TYPICAL_COVER: f64 = 0.66;

/// Which of the circles round a board's places is the hole, since paint, a countersink and a floor
/// are round too: the median, measure by measure, of the rims that nearly every place has.
fn typical_rim(rectified: &Rectified, places: &[Point], spacing: f64) -> Option<Rim> {
    let sampled = places.iter().step_by(places.len().div_ceil(PLACES_SAMPLED));
    let at = |radius: f64, contrast: f64| -> Vec<Option<Rim>> {
        let measured = |at: &Point| measure(rectified, Circle::new(*at, radius), contrast);
        sampled.clone().map(measured).collect()
    };
    let tried = RADII.map(|radius| at(radius * spacing, 0.0));
    let first = middle(tried.iter().max_by(|a, b| merit(a).total_cmp(&merit(b)))?)?;
    middle(&at(first.circle.radius, first.contrast))
        .filter(|rim| rim.cover >= LEAST_TYPICAL_COVER && rim.circle.radius < spacing / 2.0)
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
        oval: Vec2::new(middle(|rim| rim.oval.x)?, middle(|rim| rim.oval.y)?),
        uncertainty: middle(|rim| rim.uncertainty)?,
    })
}
