//! A closed surface of triangles, and the ways to build one from loops.

use kurbo::{Affine, Point, Size, Vec2};
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use crate::geometry::shapes;
use crate::rgb::Rgb;

/// Files give a corner to the nearest 0.0001 mm.
const STEPS_IN_A_MILLIMETRE: f64 = 1e4;

/// In millimetres, with z up.
#[derive(Clone, Debug, Default)]
pub(crate) struct Mesh {
    pub(super) vertices: Vec<(Point, f64)>,
    /// Each runs counter-clockwise, seen from outside the solid.
    pub triangles: Vec<[usize; 3]>,
    /// One for each triangle. `None` where no design is drawn.
    pub colours: Vec<Option<Rgb>>,
    /// The colours in the order of the printer's filaments. The first is the body's.
    pub filaments: Vec<Rgb>,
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

    /// How much of the bed it takes.
    pub fn footprint(&self) -> Size {
        shapes::bounds(self.vertices.iter().map(|&(at, _)| at)).size()
    }

    /// Takes in another body, moved by `shift`.
    pub fn add(&mut self, other: Self, shift: Vec2) {
        let first = self.vertices.len();
        self.vertices.extend(other.vertices.into_iter().map(|(at, z)| (at + shift, z)));
        self.triangles
            .extend(other.triangles.into_iter().map(|it| it.map(|vertex| first + vertex)));
        self.colours.extend(other.colours);
        self.filaments = other.filaments;
    }

    /// Colours the triangles added since the last call, each by where its middle is.
    pub(super) fn paint(&mut self, colour: impl Fn(Point) -> Option<Rgb>) {
        for index in self.colours.len()..self.triangles.len() {
            let middle = shapes::mean(&self.triangles[index].map(|vertex| self.in_plan(vertex)));
            self.colours.push(colour(middle));
        }
    }

    fn in_plan(&self, vertex: usize) -> Point {
        self.vertices[vertex].0
    }

    pub(super) fn ring(&mut self, points: impl IntoIterator<Item = Point>, z: f64) -> Ring {
        self.uneven_ring(points.into_iter().map(|at| (at, z)))
    }

    /// A loop whose corners each have their own height.
    pub(super) fn uneven_ring(&mut self, corners: impl IntoIterator<Item = (Point, f64)>) -> Ring {
        let first = self.vertices.len();
        self.vertices.extend(corners);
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

/// All that lies to the left of the rings, facing up, and with no corners but theirs. `None` if two
/// rings touch or cross.
pub(super) fn fill(mesh: &Mesh, rings: Vec<Ring>) -> Option<Vec<[usize; 3]>> {
    let mut net = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let mut in_mesh = Vec::new();
    let mut sides = Vec::new();
    for ring in rings {
        let insert = |&vertex: &usize| {
            let at = mesh.in_plan(vertex);
            net.insert(Point2::new(at.x, at.y)).ok()
        };
        let corners: Vec<_> = ring.iter().map(insert).collect::<Option<_>>()?;
        sides.extend(corners.iter().copied().zip(corners.iter().copied().cycle().skip(1)));
        in_mesh.extend(ring);
    }
    if net.num_vertices() != in_mesh.len() {
        return None;
    }
    for &(from, to) in &sides {
        if net.try_add_constraint(from, to).len() != 1 {
            return None;
        }
    }
    let to_the_left = |&(from, to)| net.get_edge_from_neighbors(from, to)?.face().as_inner();
    let mut waiting: Vec<_> = sides.iter().map(to_the_left).collect::<Option<_>>()?;
    let mut is_taken = vec![false; net.num_all_faces()];
    let mut triangles = Vec::new();
    while let Some(triangle) = waiting.pop() {
        if std::mem::replace(&mut is_taken[triangle.fix().index()], true) {
            continue;
        }
        triangles.push(triangle.vertices().map(|corner| in_mesh[corner.fix().index()]));
        for side in triangle.adjacent_edges().iter().filter(|side| !side.is_constraint_edge()) {
            waiting.push(side.rev().face().as_inner()?);
        }
    }
    Some(triangles)
}
