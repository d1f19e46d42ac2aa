//! A DXF spline, which is a rational B-spline, as cubic curves.

use kurbo::{BezPath, Point, Vec2};

use crate::geometry::shapes;

/// The highest that AutoCAD writes. The work grows with its square.
const HIGHEST_DEGREE: usize = 11;
/// Fewer points than this say too little about the curve between them.
const FEWEST_FIT_POINTS: usize = 8;
/// Curves for each span that no one cubic matches. A circle is then true to 0.01% of its radius.
const PIECES: usize = 3;

pub(super) struct Spline {
    pub degree: usize,
    pub knots: Vec<f64>,
    /// Empty if all are 1.
    pub weights: Vec<f64>,
    pub controls: Vec<Point>,
    /// Points on the curve, which some programs give in place of the controls.
    pub through: Vec<Point>,
    pub closed: bool,
}

impl Spline {
    /// `None` if its numbers describe no curve.
    pub fn path(&self) -> Option<BezPath> {
        if !self.is_well_formed() {
            let back = self.through.first().filter(|_| self.closed);
            return (self.through.len() >= FEWEST_FIT_POINTS)
                .then(|| shapes::polyline(self.through.iter().chain(back).copied()));
        }
        let is_cubic = self.degree <= 3 && self.weights.windows(2).all(|pair| pair[0] == pair[1]);
        let pieces = if is_cubic { 1 } else { PIECES };
        let mut path = BezPath::new();
        let spans = (self.degree..self.controls.len())
            .filter(|&span| self.knots[span] < self.knots[span + 1]);
        for (span, piece) in spans.flat_map(|span| (0..pieces).map(move |piece| (span, piece))) {
            let [a, b, c, d] = [0.0, 1.0, 2.0, 3.0]
                .map(|third| self.at(span, (piece as f64 + third / 3.0) / pieces as f64));
            if path.elements().is_empty() {
                path.move_to(a.to_point());
            }
            // The cubic that passes through all four.
            let handle = |a: Vec2, b: Vec2, c: Vec2, d: Vec2| {
                ((18.0 * b - 5.0 * a - 9.0 * c + 2.0 * d) / 6.0).to_point()
            };
            path.curve_to(handle(a, b, c, d), handle(d, c, b, a), d.to_point());
        }
        Some(path)
    }

    fn is_well_formed(&self) -> bool {
        (1..=HIGHEST_DEGREE).contains(&self.degree)
            && self.controls.len() > self.degree
            && self.knots.len() == self.controls.len() + self.degree + 1
            && self.knots.is_sorted()
            && [0, self.controls.len()].contains(&self.weights.len())
            && self.weights.iter().all(|&weight| weight > 0.0)
    }

    /// The point a share of the way along one span, by de Boor's algorithm.
    fn at(&self, span: usize, share: f64) -> Vec2 {
        let (knots, first) = (&self.knots, span - self.degree);
        let along = knots[span] + share * (knots[span + 1] - knots[span]);
        let weighted = |index: usize| {
            let weight = self.weights.get(index).copied().unwrap_or(1.0);
            (self.controls[index].to_vec2() * weight, weight)
        };
        let mut points: Vec<(Vec2, f64)> = (first..=span).map(weighted).collect();
        for round in 1..=self.degree {
            for index in (round..=self.degree).rev() {
                let (from, to) = (knots[first + index], knots[span + 1 + index - round]);
                let (mix, before, own) =
                    ((along - from) / (to - from), points[index - 1], points[index]);
                points[index] = (before.0.lerp(own.0, mix), before.1 + mix * (own.1 - before.1));
            }
        }
        points[self.degree].0 / points[self.degree].1
    }
}
