//! A pinhole camera with one term of radial distortion.

use kurbo::{Point, Rect, Size, Vec2};

use super::chance::Chance;

const MOST_TILT_DEGREES: f64 = 30.0;

/// A line of sight.
#[derive(Clone, Copy)]
pub struct Ray {
    /// Where it meets the plane of the board's face.
    pub at: Point,
    /// How far it moves sideways for each millimetre that it goes down.
    pub lean: Vec2,
}

impl Ray {
    pub fn at_depth(self, depth: f64) -> Point {
        self.at + self.lean * depth
    }
}

pub struct Lens {
    pub frame: Size,
    /// In pixels.
    focal_length: f64,
    /// The share by which a corner of the frame is displaced.
    distortion: f64,
    /// Rightwards, downwards and forwards.
    axes: [[f64; 3]; 3],
    target: Point,
    distance: f64,
}

impl Lens {
    /// From a random side, and near enough that `subject` almost fills the frame.
    pub fn framing(subject: &[Point], megapixels: f64, chance: &mut Chance) -> Self {
        let short = (megapixels * 0.75e6).sqrt().round();
        let long = (short * 4.0 / 3.0).round();
        let frame = if chance.one_in(3) { Size::new(short, long) } else { Size::new(long, short) };
        let tilt = chance.between(0.0, MOST_TILT_DEGREES).to_radians();
        let (side, roll) = (chance.direction() * tilt.sin(), chance.direction());
        let forwards = [side.x, side.y, -tilt.cos()];
        let down = cross(forwards, [roll.x, roll.y, 0.0]);
        let down = down.map(|part| part / dot(down, down).sqrt());
        let mut lens = Self {
            frame,
            // A phone's main camera, from 25 to 40 mm in the terms of 35 mm film.
            focal_length: long * chance.between(0.72, 1.15),
            distortion: chance.between(-0.02, 0.03),
            axes: [cross(down, forwards), down, forwards],
            target: (chance.direction() * chance.between(0.0, 15.0)).to_point(),
            distance: 200.0,
        };
        let border = short * chance.between(0.015, 0.08);
        let inside: Rect = frame.to_rect().inflate(-border, -border);
        while !subject.iter().all(|&point| inside.contains(lens.pixel(point))) {
            lens.distance *= 1.01;
        }
        lens
    }

    /// Moves sideways until `point` is on the nearest edge of the frame.
    pub fn cut_off_at(&mut self, point: Point) {
        let step = point.to_vec2().normalize();
        while self.frame.to_rect().contains(self.pixel(point)) {
            self.target -= step;
        }
    }

    pub fn pixels_per_mm(&self) -> f64 {
        self.focal_length / self.distance
    }

    /// The top left pixel reaches from 0 to 1.
    pub fn pixel(&self, point: Point) -> Point {
        let eye = self.eye();
        let sight = [point.x - eye[0], point.y - eye[1], -eye[2]];
        let [right, down, ahead] = self.axes.map(|axis| dot(axis, sight));
        let ideal = Vec2::new(right, down) * self.focal_length / ahead;
        let bent = (0..20).fold(ideal, |bent, _| ideal / self.stretch(bent));
        (self.frame.to_vec2() / 2.0 + bent).to_point()
    }

    pub fn ray(&self, pixel: Point) -> Ray {
        let bent = pixel.to_vec2() - self.frame.to_vec2() / 2.0;
        let ideal = bent * (self.stretch(bent) / self.focal_length);
        let [right, down, ahead] = &self.axes;
        let part = |axis: usize| right[axis] * ideal.x + down[axis] * ideal.y + ahead[axis];
        let (lean, eye) = (Vec2::new(part(0), part(1)) / -part(2), self.eye());
        Ray { at: Point::new(eye[0], eye[1]) + lean * eye[2], lean }
    }

    fn stretch(&self, from_centre: Vec2) -> f64 {
        let reach = 4.0 * from_centre.hypot2() / self.frame.to_vec2().hypot2();
        // Far outside the frame the model would fold back on itself.
        1.0 + self.distortion * reach.min(2.0)
    }

    fn eye(&self) -> [f64; 3] {
        let [x, y, z] = self.axes[2];
        [self.target.x - x * self.distance, self.target.y - y * self.distance, -z * self.distance]
    }
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}
