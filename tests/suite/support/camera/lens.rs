//! A pinhole camera with radial distortion.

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
    /// Of the whole sensor, in pixels.
    half_diagonal: f64,
    /// In pixels.
    focal_length: f64,
    /// The share by which a corner of the frame is displaced.
    distortion: f64,
    /// A second term, as is left when a phone corrects its own lens.
    wave: f64,
    /// The pixel on the lens's axis.
    axis: Point,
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
            half_diagonal: frame.to_vec2().hypot() / 2.0,
            // A phone's main camera, from 25 to 40 mm in the terms of 35 mm film.
            focal_length: long * chance.between(0.72, 1.15),
            distortion: chance.between(-0.02, 0.03),
            wave: 0.0,
            axis: frame.to_rect().center(),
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

    /// A little off its axis, and with a bend that changes across the frame.
    pub fn decentre(&mut self, chance: &mut Chance) {
        self.axis += chance.direction() * chance.between(0.0, 0.01) * self.frame.min_side();
        self.wave = chance.between(-0.02, 0.02);
    }

    /// Steps back from off to one side, and crops the picture to `subject` again. The axis is then
    /// far from the picture's middle.
    pub fn crop_to(&mut self, subject: &[Point], chance: &mut Chance) {
        self.distance *= chance.between(1.1, 1.35);
        self.target += chance.direction() * chance.between(20.0, 70.0);
        let dot = |&at: &Point| Rect::from_origin_size(self.pixel(at), Size::ZERO);
        let shown = subject.iter().map(dot).reduce(|a, b| a.union(b)).unwrap();
        let [left, top, right, bottom] =
            [(); 4].map(|()| chance.between(0.01, 0.15) * shown.width());
        let kept =
            Rect::new(shown.x0 - left, shown.y0 - top, shown.x1 + right, shown.y1 + bottom).round();
        (self.frame, self.axis) = (kept.size(), self.axis - kept.origin().to_vec2());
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
        self.axis + bent
    }

    pub fn ray(&self, pixel: Point) -> Ray {
        let bent = pixel - self.axis;
        let ideal = bent * (self.stretch(bent) / self.focal_length);
        let [right, down, ahead] = &self.axes;
        let part = |axis: usize| right[axis] * ideal.x + down[axis] * ideal.y + ahead[axis];
        let (lean, eye) = (Vec2::new(part(0), part(1)) / -part(2), self.eye());
        Ray { at: Point::new(eye[0], eye[1]) + lean * eye[2], lean }
    }

    fn stretch(&self, from_centre: Vec2) -> f64 {
        let reach = from_centre.hypot2() / (self.half_diagonal * self.half_diagonal);
        // Far outside the frame the model would fold back on itself.
        let reach = reach.min(2.0);
        1.0 + self.distortion * reach + self.wave * reach * (1.0 - reach)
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
