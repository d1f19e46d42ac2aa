//! One move of the tool: a line or a helix, in millimetres. Z0 is the stock's top face.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Point, Vec2};

/// How far a chord may stray from its arc.
const FLATNESS: f64 = 0.002;
const MOST_CHORDS: f64 = 2000.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) enum Spindle {
    #[default]
    Off,
    Clockwise,
    Reversed,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub centre: Point,
    /// In radians, counter-clockwise.
    pub sweep: f64,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub from: Point,
    pub to: Point,
    /// Of the tip below the face, at the start and at the end.
    pub depths: [f64; 2],
    pub turn: Option<Turn>,
    pub rapid: bool,
    pub spindle: Spindle,
    /// The S and F in force.
    pub power: f64,
    pub feed: f64,
    pub line: usize,
}

impl Move {
    pub fn deepest(&self) -> f64 {
        self.depths[0].max(self.depths[1])
    }

    pub fn is_sideways(&self) -> bool {
        self.from != self.to || self.turn.is_some()
    }

    /// The place and the depth, this share of the way along.
    pub fn at(&self, share: f64) -> (Point, f64) {
        let place = match self.turn {
            Some(Turn { centre, sweep }) if 0.0 < share && share < 1.0 => {
                let arm = self.from - centre;
                centre + Vec2::from_angle(arm.atan2() + sweep * share) * arm.length()
            }
            _ => self.from.lerp(self.to, share),
        };
        (place, self.depths[0] + (self.depths[1] - self.depths[0]) * share)
    }

    /// The share of the way at which an arc's arm points at `angle`, if it ever does.
    fn share_at(&self, turn: Turn, angle: f64) -> Option<f64> {
        let turned = (angle - (self.from - turn.centre).atan2()) * turn.sweep.signum();
        Some(turned.rem_euclid(TAU) / turn.sweep.abs()).filter(|&share| share <= 1.0)
    }

    /// The share of the way at which the tool is nearest `point`, unless that is at an end.
    pub fn passes(&self, point: Point) -> Option<f64> {
        let along = self.to - self.from;
        match self.turn {
            Some(turn) => self.share_at(turn, (point - turn.centre).atan2()),
            None => Some(along.dot(point - self.from) / along.length_squared())
                .filter(|share| (0.0..=1.0).contains(share)),
        }
    }

    /// The ends, and where an arc reaches furthest along each axis.
    pub fn extremes(&self) -> impl Iterator<Item = (Point, f64)> {
        let quarter = |count: u8| self.share_at(self.turn?, FRAC_PI_2 * f64::from(count));
        (0..4).filter_map(quarter).chain([0.0, 1.0]).map(|share| self.at(share))
    }

    /// The place and the depth where an arc is furthest from `point`, unless that is at an end.
    pub fn furthest_from(&self, point: Point) -> Option<(Point, f64)> {
        let turn = self.turn?;
        Some(self.at(self.share_at(turn, (turn.centre - point).atan2())?))
    }

    /// The ends of the chords that stand for it.
    pub fn chords(&self) -> impl Iterator<Item = Point> {
        let count = self.turn.map_or(1.0, |turn| {
            let angle = (8.0 * FLATNESS / self.from.distance(turn.centre)).sqrt();
            (turn.sweep.abs() / angle).ceil().clamp(1.0, MOST_CHORDS)
        });
        (1..=count as u32).map(move |chord| self.at(f64::from(chord) / count).0)
    }
}
