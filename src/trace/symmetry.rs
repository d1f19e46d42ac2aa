//! Finds the turns that take a picture's holes onto themselves, with no knowledge of the board.
//!
//! Three neighbouring holes are taken for any other three, and the guess grows outward as a
//! homography. One that fits most holes and comes full circle in a few steps is a turn by one
//! seat. What it leaves in place, a point and a line, are the board's centre and its horizon.

use std::f64::consts::TAU;

use kurbo::{Affine, Point};
use rayon::prelude::*;

use crate::board::Colour;
use crate::geometry::{Homography, fitting, shapes};
use crate::measure::growth::{Progress, grow};
use crate::measure::recognise::pattern::Centres;

/// In spacings: how near its expected place a hole must be.
const ON_PLACE: f64 = 0.3;
/// More than a track can have, so that a board for eight is not taken for one of four.
const MOST_SEATS: usize = 10;
const SEEDS: usize = 10;
/// The least of any real board: a track of 16, and two seats of two marbles.
const FEWEST_HOLES: usize = 24;
/// A turn that fits this share of another's holes is as good.
const AS_GOOD: f64 = 0.9;

pub struct Symmetry {
    pub seats: usize,
    /// How many holes it fits, as a share of the most that any turn does.
    pub share: f64,
    /// From the picture to the board's plane, with its centre at the origin and its closest holes
    /// about one apart. Two seats cannot show a stretch, so that is left in.
    pub straighten: Homography,
    /// The holes that the turn takes onto others, in that plane.
    pub places: Vec<Point>,
}

impl Symmetry {
    pub fn is_worth_reading(&self) -> bool {
        self.share >= 0.55 && self.seats <= Colour::ALL.len()
    }

    /// Whether it turns other holes than `other` does, as on a board with two tracks.
    pub fn is_apart_from(&self, other: &Self) -> bool {
        let to_other = other.straighten * self.straighten.inverse();
        let is_shared =
            |at: &&Point| other.places.iter().any(|it| it.distance(to_other * **at) < ON_PLACE);
        4 * self.places.iter().filter(is_shared).count() < self.places.len().min(other.places.len())
    }
}

/// Each likely number of seats, the most first. The points have y up.
pub fn find(points: &[Point]) -> Vec<Symmetry> {
    let Some(spacing) = Centres::new(points.to_vec()).step() else { return Vec::new() };
    let to_steps = Affine::scale(1.0 / spacing);
    let centres = Centres::new(points.iter().map(|&at| to_steps * at).collect());
    let mut best: [Option<(Homography, Vec<Point>)>; MOST_SEATS + 1] = Default::default();
    let turns_from = |seed: [Point; 3]| -> Vec<_> {
        let outward: Vec<Point> = [seed[0]].into_iter().chain(centres.around(seed[0])).collect();
        let turns = guesses(seed, &centres).filter_map(|guess| grown(&outward, guess, &centres));
        turns.filter_map(|(turn, fitted)| Some((seats_of(turn)?, turn, fitted))).collect()
    };
    let turns: Vec<_> = seeds(&centres).into_par_iter().flat_map_iter(turns_from).collect();
    for (seats, turn, fitted) in turns {
        if best[seats].as_ref().map_or(FEWEST_HOLES, |best| best.1.len() + 1) <= fitted.len() {
            best[seats] = Some((turn, fitted));
        }
    }
    if best[3..].iter().all(Option::is_none) {
        (3..=Colour::ALL.len()).for_each(|seats| best[seats] = about_the_middle(seats, &centres));
    }
    let most = best.iter().flatten().map(|(_, fitted)| fitted.len()).max().unwrap_or(0);
    // Six seats are also three, and two. Fewer are believed only if they fit many more holes.
    let fitted = best.each_ref().map(|found| found.as_ref().map_or(0, |it| it.1.len()));
    for seats in 2..best.len() {
        let mut multiples = (2 * seats..best.len()).step_by(seats);
        if multiples.any(|more| fitted[more] as f64 >= AS_GOOD * fitted[seats] as f64) {
            best[seats] = None;
        }
    }
    let symmetry = |(seats, found): (usize, Option<(Homography, Vec<Point>)>)| {
        let (turn, fitted) = found?;
        let share = fitted.len() as f64 / most as f64;
        let flat = straightening(turn, seats)?;
        let step = Centres::new(fitted.iter().map(|&at| flat * at).collect()).step()?;
        let flat = Homography::from(Affine::scale(1.0 / step)) * flat;
        let places = fitted.iter().map(|&at| flat * at).collect();
        Some(Symmetry { seats, share, straighten: flat * Homography::from(to_steps), places })
    };
    best.into_iter().enumerate().rev().filter_map(symmetry).collect()
}

/// On a board that was drilled by eye, three holes are too far out to start a guess from. So all are
/// turned about their middle at once, which serves for a picture from above with little else in it.
fn about_the_middle(seats: usize, centres: &Centres) -> Option<(Homography, Vec<Point>)> {
    /// In spacings, pass by pass.
    const REACHES: [f64; 6] = [0.9, 0.9, 0.7, 0.6, 0.5, 0.4];
    const LEAST_FITTED: f64 = 0.62;
    let all = centres.all();
    let mut turn = Affine::rotate_about(TAU / seats as f64, shapes::mean(all));
    let mut pairs = Vec::new();
    for reach in REACHES {
        let pair =
            |&at: &Point| Some((at, centres.nearest(turn * at).filter(|it| it.1 < reach)?.0));
        pairs = all.iter().filter_map(pair).collect();
        turn = fitting::affine(&pairs)?;
    }
    let fits = pairs.len() >= FEWEST_HOLES && pairs.len() as f64 > LEAST_FITTED * all.len() as f64;
    (fits && seats_of(turn.into()) == Some(seats))
        .then(|| (turn.into(), pairs.into_iter().map(|(at, _)| at).collect()))
}

/// Small triangles of holes, well apart. Holes in a line would not fix a guess.
fn seeds(centres: &Centres) -> Vec<[Point; 3]> {
    let triangle = |&own: &Point| {
        let mut near = centres.around(own).take(9);
        let next = near.next().filter(|next| (0.7..1.3).contains(&next.distance(own)))?;
        let is_aside =
            |at: &Point| (next - own).normalize().cross((*at - own).normalize()).abs() > 0.6;
        Some([own, next, near.find(is_aside).filter(|at| at.distance(own) > 0.7)?])
    };
    let mut all: Vec<[Point; 3]> = centres.all().iter().filter_map(triangle).collect();
    // The centres come with the clearest first, and keep that order among triangles of one size.
    all.sort_by_key(|[own, _, aside]| (own.distance(*aside) / 1.6) as u32);
    let mut seeds: Vec<[Point; 3]> = Vec::new();
    for seed in all {
        if seeds.len() < SEEDS && seeds.iter().all(|other| other[0].distance(seed[0]) > 2.5) {
            seeds.push(seed);
        }
    }
    seeds
}

/// From steps away from the seed's first hole to wherever a turn might take them.
fn guesses(seed: [Point; 3], centres: &Centres) -> impl Iterator<Item = Affine> {
    let [own, next, aside] = seed.map(|at| (at - seed[0]).to_point());
    let starts = centres.all().iter().flat_map(|&start| {
        let near = centres.around(start).take(6).take_while(move |at| at.distance(start) < 1.7);
        near.map(move |second| (start, second))
    });
    starts.filter_map(move |(start, second)| {
        let expected = fitting::similarity(&[(own, start), (next, second)])? * aside;
        let (third, _) =
            centres.nearest(expected).filter(|it| it.1 < 0.45 * aside.distance(own))?;
        let guess = fitting::affine(&[(own, start), (next, second), (aside, third)])?;
        let (most, least) = fitting::stretches(guess);
        (guess.determinant() > 0.0 && least > 0.55 * most).then_some(guess)
    })
}

/// The turn that a guess grows into, and the holes that it fits.
fn grown(outward: &[Point], guess: Affine, centres: &Centres) -> Option<(Homography, Vec<Point>)> {
    /// Each refit brings a few more of the outermost holes within reach.
    const FULL_PASSES: usize = 3;
    /// Beyond this many holes there may be only clutter round the board, which fits nothing.
    const SURELY_ON_THE_BOARD: usize = 60;
    let find = |predicted: Point| {
        let (centre, away) = centres.nearest(predicted)?;
        (away < ON_PLACE).then_some((centre, ()))
    };
    let is_plausible = |it: Progress| 2 * it.matched >= it.tried.min(SURELY_ON_THE_BOARD);
    let grown = grow(outward, guess, FULL_PASSES, find, is_plausible)?;
    Some((grown.homography, grown.matches.into_iter().map(|(place, ())| place).collect()))
}

fn unit_sized(turn: Homography) -> Homography {
    let size = turn.determinant().cbrt();
    Homography::from_fn(|row, column| turn.0[row][column] / size)
}

/// A turn has the same trace from any point of view. A stretch or a slide may have it too, but
/// does not come full circle.
fn seats_of(turn: Homography) -> Option<usize> {
    let turn = unit_sized(turn);
    let cosine = ((0..3).map(|at| turn.0[at][at]).sum::<f64>() - 1.0) / 2.0;
    let misfit = |seats: usize| (cosine - (TAU / seats as f64).cos()).abs();
    (2..=MOST_SEATS)
        .min_by(|&a, &b| misfit(a).total_cmp(&misfit(b)))
        .filter(|&it| misfit(it) < 0.03)
}

fn straightening(turn: Homography, seats: usize) -> Option<Homography> {
    let powers = |of: Homography| {
        std::iter::successors(Some(Affine::IDENTITY.into()), move |&power| Some(of * power))
            .take(seats)
    };
    // Over a full circle everything cancels but the product of the centre and the horizon.
    let sum = Homography::from_fn(|row, column| {
        powers(unit_sized(turn)).map(|it: Homography| it.0[row][column]).sum()
    });
    let centre = sum * Point::ZERO;
    let [x, y, one] = sum.0[2];
    let depth = x * centre.x + y * centre.y + one;
    let level = Homography([
        [1.0, 0.0, -centre.x],
        [0.0, 1.0, -centre.y],
        [x / depth, y / depth, one / depth],
    ]);
    // The measure of length that the turn leaves unchanged.
    let (mut xx, mut xy, mut yy) = (0.0, 0.0, 0.0);
    for power in powers((level * turn * level.inverse()).linear().into()) {
        let [a, b, c, d, ..] = power.linear().as_coeffs();
        (xx, xy, yy) = (xx + a * a + b * b, xy + a * c + b * d, yy + c * c + d * d);
    }
    let true_shape =
        Affine::new([xx.sqrt(), 0.0, xy / xx.sqrt(), (yy - xy * xy / xx).sqrt(), 0.0, 0.0]);
    let (most, least) = fitting::stretches(true_shape);
    (centre.is_finite() && least > 0.5 * most).then(|| Homography::from(true_shape) * level)
}
