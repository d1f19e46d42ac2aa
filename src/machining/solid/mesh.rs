//! Triangles that share their corners.

use kurbo::{Affine, Point};

use crate::geometry::shapes;

/// Files give a corner to the nearest 0.0001 mm.
const STEPS_IN_A_MILLIMETRE: f64 = 1e4;

/// In millimetres, with z up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    vertices: Vec<(Point, f64)>,
    /// Each runs counter-clockwise, seen from outside the solid.
    pub triangles: Vec<[usize; 3]>,
}

/// The vertices of a level loop, counter-clockwise from above.
pub(super) type Ring = Vec<usize>;

impl Mesh {
    /// In the single precision that mesh files have.
    pub fn vertices(&self) -> Vec<[f32; 3]> {
        let rounded =
            |mm: f64| ((mm * STEPS_IN_A_MILLIMETRE).round() / STEPS_IN_A_MILLIMETRE) as f32;
        self.vertices.iter().map(|&(at, z)| [at.x, at.y, z].map(rounded)).collect()
    }

    /// Turned about z, and moved to start at X0 Y0, since a printer's bed has no negative side.
    pub fn laid_on_a_bed(mut self, turn: Affine) -> Self {
        let corner = shapes::bounds(self.vertices.iter().map(|&(at, _)| turn * at)).origin();
        self.vertices.iter_mut().for_each(|(at, _)| *at = turn * *at - corner.to_vec2());
        self
    }

    pub(super) fn in_plan(&self, vertex: usize) -> Point {
        self.vertices[vertex].0
    }

    pub(super) fn ring(&mut self, points: impl IntoIterator<Item = Point>, z: f64) -> Ring {
        let first = self.vertices.len();
        self.vertices.extend(points.into_iter().map(|at| (at, z)));
        (first..self.vertices.len()).collect()
    }

    /// Joins two rings of one length, or a ring to a single point. An upright band faces away from
    /// its middle if `from` is the lower ring, and toward it if `from` is the upper.
    pub(super) fn band(&mut self, from: &[usize], to: &[usize]) {
        for this in 0..from.len() {
            let next = (this + 1) % from.len();
            if let [point] = *to {
                self.triangles.push([from[this], from[next], point]);
            } else {
                self.triangles.push([from[this], from[next], to[next]]);
                self.triangles.push([from[this], to[next], to[this]]);
            }
        }
    }

    /// Turns inside out every triangle from this one on.
    pub(super) fn flip_from(&mut self, first: usize) {
        self.triangles[first..].iter_mut().for_each(|triangle| triangle.reverse());
    }
}
