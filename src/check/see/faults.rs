//! The faults of a board that was seen clearly, in words that point into the picture.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Point, Vec2};

use super::camera::Camera;
use super::rim::Rim;
use super::slip::Slip;
use crate::board::Board;
use crate::check::Problem;
use crate::fault::Fault;
use crate::geometry::{decimal, shapes};
use crate::input::spoken_list;

/// Clockwise in the picture, from its right.
const WAYS: [&str; 8] =
    ["right", "bottom right", "bottom", "bottom left", "left", "top left", "top", "top right"];

pub(super) struct Wording<'a> {
    pub board: &'a Board,
    pub camera: Camera,
    /// In millimetres, if it is known.
    pub pitch: Option<f64>,
}

impl Wording<'_> {
    pub fn missing(&self, id: usize) -> Problem {
        let hole = &self.board.holes[id];
        let message = format!("hole {} is missing, {}", hole.name, self.whereabouts(hole.at));
        self.problem(Fault::MissingHole, &[(id, hole.at)], message, None)
    }

    pub fn moved(&self, id: usize, error: Vec2) -> Problem {
        let hole = &self.board.holes[id];
        let message = format!(
            "hole {}, {}, is out by {}, toward the picture's {}",
            hole.name,
            self.whereabouts(hole.at),
            self.length(error.hypot()),
            self.way(hole.at, error)
        );
        self.problem(Fault::MovedHole, &[(id, hole.at + error)], message, Some(error.hypot()))
    }

    pub fn extra(&self, rim: &Rim) -> Problem {
        let at = rim.circle.center;
        let distances = self.board.holes.iter().map(|hole| hole.at.distance(at)).enumerate();
        let (id, away) = distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        let name = &self.board.holes[id].name;
        let message = format!("there is an extra hole near hole {name}, {}", self.whereabouts(at));
        self.problem(Fault::ExtraHole, &[(id, at)], message, Some(away))
    }

    pub fn slipped(&self, slip: &Slip) -> Problem {
        let ids = (0..self.board.holes.len()).filter(|&id| slip.is_loose[id]);
        let holes: Vec<(usize, Point)> = ids.map(|id| (id, self.board.holes[id].at)).collect();
        let middle = shapes::mean(&holes.iter().map(|(_, at)| *at).collect::<Vec<_>>());
        let numbers = slip.pages.iter().flatten().map(usize::to_string).collect::<Vec<_>>();
        let place = self.whereabouts(middle);
        let (subject, it) = match (slip.sheets, spoken_list(&numbers, "and")) {
            (1, _) if numbers.is_empty() => (format!("the sheet {place} is"), "it"),
            (_, _) if numbers.is_empty() => (format!("the sheets {place} are"), "them"),
            (1, number) => (format!("sheet {number}, {place}, is"), "it"),
            (_, numbers) => (format!("sheets {numbers}, {place}, are"), "them"),
        };
        let shift = slip.camera.slip(middle);
        let turn = (slip.camera.slip(middle + Vec2::new(1.0, 0.0)) - shift).y;
        let mut cures = Vec::new();
        if shift.hypot() > slip.distance / 3.0 {
            let (length, way) = (self.length(shift.hypot()), self.way(middle, -shift));
            cures.push(format!("move {it} {length} toward the picture's {way}"));
        }
        let is_turned = shift.hypot() < 0.75 * slip.distance;
        if is_turned {
            let way = if turn > 0.0 { "clockwise" } else { "anticlockwise" };
            cures.push(format!("turn {it} {}° {way}", decimal(turn.abs().to_degrees(), 2)));
        }
        let message = format!("{subject} taped out of line: {}", cures.join(", and "));
        let distance = if is_turned { slip.distance } else { shift.hypot() };
        self.problem(Fault::SlippedSheet, &holes, message, Some(distance))
    }

    pub fn length(&self, pitches: f64) -> String {
        match self.pitch {
            Some(pitch) => format!("{} mm", decimal(pitches * pitch, 2)),
            None => format!("{}% of the pitch", decimal(100.0 * pitches, 1)),
        }
    }

    fn problem(
        &self,
        fault: Fault,
        holes: &[(usize, Point)],
        message: String,
        pitches: Option<f64>,
    ) -> Problem {
        let pixel =
            |(_, at): &(usize, Point)| <(f64, f64)>::from(self.camera.pixel(*at).round()).into();
        let problem = Problem {
            holes: holes.iter().map(|(id, _)| self.board.holes[*id].name.clone()).collect(),
            at: holes.iter().map(|(_, at)| *at).collect(),
            pixels: Some(holes.iter().map(pixel).collect()),
            ..Problem::new(fault, message)
        };
        pitches
            .zip(self.pitch)
            .into_iter()
            .fold(problem, |problem, (out, pitch)| problem.by(out * pitch))
    }

    /// Which way a step on the board goes in the picture.
    fn way(&self, from: Point, step: Vec2) -> &'static str {
        let seen = self.camera.pixel(from + step) - self.camera.pixel(from);
        WAYS[((seen.atan2() / FRAC_PI_4).round() as i32).rem_euclid(8) as usize]
    }

    fn whereabouts(&self, at: Point) -> String {
        if at.to_vec2().hypot() < 0.3 * self.board.reach() {
            return "near the middle".into();
        }
        format!("at the {}", self.way(Point::ZERO, at.to_vec2()))
    }
}
