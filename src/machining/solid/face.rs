//! Fills a flat face with triangles, between its edge and its holes. `spade` does the work.

use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation};

use super::mesh::{Mesh, Ring};

/// Facing up, and with no corners but those of the rings. `None` if two rings touch or cross.
pub(super) fn fill(mesh: &Mesh, edge: &Ring, holes: &[Ring]) -> Option<Vec<[usize; 3]>> {
    let mut net = ConstrainedDelaunayTriangulation::<Point2<f64>>::new();
    let (mut in_mesh, mut sides) = (Vec::new(), Vec::new());
    // With the holes reversed, the face lies to the left of every side.
    let reversed = holes.iter().map(|hole| hole.iter().rev().copied().collect());
    for ring in std::iter::once(edge.clone()).chain(reversed) {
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
    let (mut is_taken, mut triangles) = (vec![false; net.num_all_faces()], Vec::new());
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
