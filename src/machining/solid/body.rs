//! Puts a solid together from its edge, its two faces and its holes.

use geo::Simplify;
use geo::orient::{Direction, Orient};
use kurbo::Point;

use super::mesh::{Mesh, Ring};
use super::section::Section;
use super::{face, sizes};
use crate::design::{Design, Outline};
use crate::geometry::{areas, shapes};
use crate::{Error, Result};

/// Corners within this of a straight line would only make slivers. In millimetres.
const STRAIGHT: f64 = 0.001;

/// The part of the board inside `outline`, where it lies on the board, with its underside at Z0.
pub(crate) fn solid(design: &Design, outline: &Outline) -> Result<Mesh> {
    sizes::refuse_too_much_clearance(design)?;
    let edge =
        printed_edge(design, outline).polygon().orient(Direction::Default).simplify(STRAIGHT);
    let mut body = Body::new(edge, sizes::thickness(design));
    body.bore(design, Side::Top)?;
    if let Some(back) = &design.back {
        body.bore(back, Side::Underside)?;
    }
    body.closed().ok_or_else(|| {
        Error::new("the solid cannot be closed, because its edge touches itself or a hole")
            .with_hint("try another clearance, or another bed")
    })
}

/// Two panels each give up half the clearance, so that their keys go together.
pub(crate) fn printed_edge(design: &Design, outline: &Outline) -> Outline {
    match outline {
        Outline::Blank(_) => outline.clone(),
        Outline::Panel(_) => outline.grown(-design.machine.clearance / 2.0),
    }
}

#[derive(Clone, Copy)]
enum Side {
    Top,
    Underside,
}

/// A solid whose two flat faces are still open.
struct Body {
    mesh: Mesh,
    edge: geo::Polygon,
    thickness: f64,
    /// The rims of the holes in each face.
    top: Vec<Ring>,
    underside: Vec<Ring>,
}

impl Body {
    fn new(edge: geo::Polygon, thickness: f64) -> Self {
        Self { mesh: Mesh::default(), edge, thickness, top: Vec::new(), underside: Vec::new() }
    }

    /// Adds those of a board's holes that lie inside the edge.
    fn bore(&mut self, face: &Design, side: Side) -> Result<()> {
        let bore = sizes::bore(face);
        let section = Section::of(bore);
        for hole in &face.board.holes {
            let Point { x, y } = (hole.at.to_vec2() * face.pitch).to_point();
            let centre = match side {
                Side::Top => Point::new(x, y),
                // The blank is turned over left to right.
                Side::Underside => Point::new(-x, y),
            };
            let inside = shapes::depth_inside(&self.edge, centre);
            if inside.abs() <= bore.rim() / 2.0 {
                let message = format!("the edge of the solid runs through hole {}", hole.name);
                return Err(Error::new(message).with_hint("use less clearance, or another bed"));
            }
            if inside > 0.0 {
                self.add_hole(centre, &section, side, bore.through);
            }
        }
        Ok(())
    }

    fn add_hole(&mut self, centre: Point, section: &Section, side: Side, is_through: bool) {
        let mesh = &mut self.mesh;
        let first = mesh.triangles.len();
        let height = |depth| match side {
            Side::Top => self.thickness - depth,
            Side::Underside => depth,
        };
        let rings: Vec<Ring> = (section.levels.iter())
            .map(|&level| mesh.ring(section.circle(centre, level), height(level.depth)))
            .collect();
        rings.windows(2).for_each(|pair| mesh.band(&pair[0], &pair[1]));
        let (near, far) = match side {
            Side::Top => (&mut self.top, &mut self.underside),
            Side::Underside => {
                mesh.flip_from(first);
                (&mut self.underside, &mut self.top)
            }
        };
        near.extend(rings.first().cloned());
        far.extend(rings.last().filter(|_| is_through).cloned());
    }

    fn closed(self) -> Option<Mesh> {
        let Self { mut mesh, edge, thickness, top, underside } = self;
        let [lower, upper] = [0.0, thickness].map(|z| mesh.ring(areas::corners(&edge), z));
        mesh.band(&lower, &upper);
        mesh.triangles.extend(face::fill(&mesh, &upper, &top)?);
        let first = mesh.triangles.len();
        mesh.triangles.extend(face::fill(&mesh, &lower, &underside)?);
        mesh.flip_from(first);
        Some(mesh)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use std::f64::consts::PI;

    use super::*;
    use crate::Recipe;

    fn panel(corners: &[(f64, f64)]) -> Result<Mesh> {
        let mut recipe = Recipe::built_in("swedish")?;
        recipe.set("pitch", "20mm")?.set("piece", "12mm")?.set("hole", "8mm")?;
        recipe.set("thickness", "5mm")?.set("clearance", "0.4mm")?;
        let edge = areas::polygon_through(corners.iter().map(|&corner| corner.into()));
        solid(&recipe.design()?, &Outline::Panel(edge))
    }

    #[test]
    fn a_panel_has_its_own_holes_and_gives_up_half_the_clearance() {
        // A clockwise L round three holes at the end of the bottom arm.
        let corners = [(-30, -130), (-30, -90), (-10, -90), (-10, -110), (10, -110), (10, -130)];
        let mesh = panel(&corners.map(|(x, y)| (x.into(), y.into()))).unwrap();
        let sides = mesh.triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]);
        let sides: BTreeSet<_> = sides.collect();
        assert_eq!(sides.len(), 3 * mesh.triangles.len());
        assert!(sides.iter().all(|&(a, b)| sides.contains(&(b, a))));
        let vertices = mesh.vertices();
        let prism = |triangle: &[usize; 3]| {
            let [a, b, c] = triangle.map(|vertex| mesh.in_plan(vertex));
            (b - a).cross(c - a) / 2.0 * f64::from(vertices[triangle[0]][2])
        };
        let volume: f64 = mesh.triangles.iter().map(prism).sum();
        let area = 39.6 * 39.6 - 20.0 * 20.0 - 3.0 * PI * 4.2 * 4.2;
        assert!((volume / 5.0 - area).abs() < 0.6, "{volume}");
    }

    #[test]
    fn an_edge_through_a_hole_is_refused() {
        for right in [-22.0, -18.0] {
            let corners = [(-30.0, -130.0), (right, -130.0), (right, -110.0), (-30.0, -110.0)];
            assert!(panel(&corners).unwrap_err().message().to_string().ends_with("through hole 1"));
        }
    }
}
