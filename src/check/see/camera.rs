//! Where each place on a flat board falls in the picture: a perspective, and three terms for the lens.

use kurbo::{Affine, Point, Size, Vec2};

use crate::geometry::fitting::{self, least_squares, median};

/// The step for taking a slope.
const NUDGE: f64 = 1e-6;
/// How firmly each lens term is held to nothing, which matters when the board is small in the frame.
/// A phone corrects its own lens, and what is left bends one way near the middle and another at the edge.
const LENS_PULLS: [f64; 3] = [0.05, 0.1, 0.1];
const TERMS: usize = 14;
/// In pitches: a hole this far out counts half at first, and at the end if the rest are exact.
const FIRST_SLACK: f64 = 0.03;
const LEAST_SLACK: f64 = 0.004;
const PASSES: usize = 6;

/// A hole's place on the board, and where it was seen in the picture.
#[derive(Clone, Copy)]
pub struct Sight {
    pub place: Point,
    pub pixel: Point,
    /// Whether it is among the holes that may have moved together.
    pub is_loose: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct Camera {
    /// Eight for the perspective and three for the lens; then the loose holes' shift, and their turn.
    terms: [f64; TERMS],
    middle: Point,
    half_diagonal: f64,
}

impl Camera {
    pub fn through(sights: &[Sight], picture: Size) -> Option<Self> {
        let half = picture.to_vec2() / 2.0;
        let from_middle =
            |it: &Sight| (it.place, ((it.pixel - half).to_vec2() / half.hypot()).to_point());
        let pairs: Vec<_> = sights.iter().map(from_middle).collect();
        let mut terms = [0.0; TERMS];
        terms[..6].copy_from_slice(&fitting::affine(&pairs)?.as_coeffs());
        let flat = Self { terms, middle: half.to_point(), half_diagonal: half.hypot() };
        // An affine map leaves a tilted board's holes far out, so all count alike at first.
        flat.improved(sights, f64::INFINITY)?.improved(sights, f64::INFINITY)?.refitted(sights)
    }

    /// Holes that are far out count for little, so that they do not drag the rest.
    pub fn refitted(mut self, sights: &[Sight]) -> Option<Self> {
        let mut slack = FIRST_SLACK;
        for _ in 0..PASSES {
            self = self.improved(sights, slack)?;
            let usual = median(sights.iter().map(|sight| self.error(sight).hypot()))?;
            slack = (2.5 * usual).max(LEAST_SLACK).max(slack / 2.0);
        }
        Some(self)
    }

    pub fn pixel(&self, place: Point) -> Point {
        let [a, b, c, d, e, f, g, h, lens @ .., _, _, _] = self.terms;
        let Point { x, y } = place;
        let ideal = Vec2::new(a * x + c * y + e, b * x + d * y + f) / (1.0 + g * x + h * y);
        let bend = lens.iter().rev().fold(0.0, |sum, term| (sum + term) * ideal.hypot2());
        self.middle + ideal * (1.0 + bend) * self.half_diagonal
    }

    /// From small steps on the board, at this place, to steps in the picture.
    pub fn near(&self, place: Point) -> Affine {
        let slope = |way: Vec2| (self.pixel(place + way * NUDGE) - self.pixel(place)) / NUDGE;
        let (x, y) = (slope(Vec2::new(1.0, 0.0)), slope(Vec2::new(0.0, 1.0)));
        Affine::new([x.x, x.y, y.x, y.y, 0.0, 0.0])
    }

    /// The fewest pixels that a pitch spans here, in any direction.
    pub fn pixels_a_pitch(&self, place: Point) -> f64 {
        fitting::stretches(self.near(place)).1
    }

    /// How far the loose holes have moved at the board's centre, and how far they have turned.
    pub fn loose_motion(&self) -> (Vec2, f64) {
        let [.., x, y, turn] = self.terms;
        (Vec2::new(x, y), turn)
    }

    /// How far the loose holes have moved, at this place.
    pub fn slip(&self, place: Point) -> Vec2 {
        let (shift, turn) = self.loose_motion();
        shift + place.to_vec2().turn_90() * turn
    }

    /// From where a hole should be, slip and all, to where it is, in pitches.
    pub fn error(&self, sight: &Sight) -> Vec2 {
        (self.near(sight.place).inverse() * (sight.pixel - self.expected(sight)).to_point())
            .to_vec2()
    }

    fn expected(&self, sight: &Sight) -> Point {
        self.pixel(sight.place + if sight.is_loose { self.slip(sight.place) } else { Vec2::ZERO })
    }

    /// One step of Gauss and Newton. A hole that is `slack` out counts half.
    fn improved(mut self, sights: &[Sight], slack: f64) -> Option<Self> {
        let nudged: [Self; TERMS] = std::array::from_fn(|term| {
            let mut nudged = self;
            nudged.terms[term] += NUDGE;
            nudged
        });
        let rows = sights.iter().flat_map(|sight| {
            let (to_board, now) = (self.near(sight.place).inverse(), self.expected(sight));
            let error = self.error(sight);
            let weight = (1.0 + (error.hypot() / slack).powi(2)).sqrt().recip();
            let slopes = nudged
                .map(|it| to_board * ((it.expected(sight) - now) * weight / NUDGE).to_point());
            [(slopes.map(|it| it.x), weight * error.x), (slopes.map(|it| it.y), weight * error.y)]
        });
        // The light pull on the slip only keeps it defined when no hole is loose.
        let pulls = (8..).zip(LENS_PULLS.into_iter().chain([0.01; 3])).map(|(term, pull)| {
            (
                std::array::from_fn(|at| if at == term { pull } else { 0.0 }),
                -pull * self.terms[term],
            )
        });
        let steps: [f64; TERMS] = least_squares(rows.chain(pulls))?;
        self.terms.iter_mut().zip(steps).for_each(|(term, step)| *term += step);
        Some(self)
    }
}
