//! The shortest path that passes each of some circles on a given side: tangents and arcs by turns.

use kurbo::{Line, Point};

use super::trig::{angle_of, asin, sin, unit_at};

/// In radians. The points that stand for an arc then stray by 0.03% of its radius.
const ARC_STEP: f64 = 0.05;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Obstacle {
    pub centre: Point,
    /// Positive if the path keeps it on the left, and so turns left round it.
    pub radius: f64,
}

impl Obstacle {
    /// Where a path with this heading touches it.
    pub fn touched(&self, heading: f64) -> Point {
        self.centre - unit_at(heading).turn_90() * self.radius
    }

    /// The path's way round it, from one heading to another.
    pub fn wrap(self, from: f64, to: f64) -> impl Iterator<Item = Point> {
        let steps = ((to - from).abs() / ARC_STEP).ceil().max(1.0);
        let heading = move |step| from + (to - from) * f64::from(step) / steps;
        (0..=steps as u32).map(move |step| self.touched(heading(step)))
    }
}

/// A path that makes headway in y all along.
pub(crate) struct TautPath {
    pub obstacles: Vec<Obstacle>,
    /// Of each straight run, from one obstacle to the next.
    headings: Vec<f64>,
}

impl TautPath {
    /// Obstacles that it has no need to touch are left out. `None` if two leave it no way between.
    pub fn round(mut obstacles: Vec<Obstacle>) -> Option<Self> {
        loop {
            let headings: Vec<f64> = obstacles
                .windows(2)
                .map(|pair| heading(pair[0], pair[1]))
                .collect::<Option<_>>()?;
            let is_slack =
                |&at: &usize| (headings[at] - headings[at - 1]) * obstacles[at].radius < -1e-9;
            match (1..headings.len()).find(is_slack) {
                Some(slack) => drop(obstacles.remove(slack)),
                None => return Some(Self { obstacles, headings }),
            }
        }
    }

    pub fn runs(&self) -> Vec<Line> {
        let run = |(pair, &heading): (&[Obstacle], &f64)| {
            Line::new(pair[0].touched(heading), pair[1].touched(heading))
        };
        self.obstacles.windows(2).zip(&self.headings).map(run).collect()
    }

    /// From end to end. `detour` gives any points to visit along a run, by the run's number.
    pub fn points(&self, detour: impl Fn(usize) -> Vec<Point>) -> Vec<Point> {
        let mut points = Vec::new();
        for (run, &heading) in self.headings.iter().enumerate() {
            points.extend(self.obstacles[run].wrap(self.headings[run.saturating_sub(1)], heading));
            points.extend(detour(run));
        }
        points.extend(self.runs().last().map(|run| run.p1));
        points.dedup_by(|a, b| a.distance(*b) < 1e-6);
        points
    }
}

fn heading(from: Obstacle, to: Obstacle) -> Option<f64> {
    let between = to.centre - from.centre;
    let sine = (to.radius - from.radius) / between.hypot();
    let heading = angle_of(between) - asin(sine);
    (sine.abs() <= 1.0 && sin(heading) > 0.0).then_some(heading)
}
