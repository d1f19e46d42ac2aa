//! The board as a closed surface of triangles, for a 3D printer or CAM.

use std::f64::consts::TAU;

use geo::orient::{Direction, Orient};
use geo::{BooleanOps, Simplify};
use kurbo::{Affine, BezPath, Point, Rect};

use super::grooves::{self, Engraving};
use super::mesh::{Mesh, Ring, fill};
use crate::design::{Bit, Blank, Bore, Design, Key, Outline, WoodLeft};
use crate::geometry::trig::{acos, sincos, unit_at};
use crate::geometry::{EPSILON, areas, shapes};
use crate::message::{Message, message};
use crate::rgb::Rgb;
use crate::{Error, Result};

/// Corners within this of a straight line would only make slivers. In millimetres.
const STRAIGHT: f64 = 0.001;

/// One line from a standard nozzle, in millimetres.
const THINNEST: f64 = 0.4;
/// No printer is further out than this, in millimetres. More is a slip of the unit.
const MOST_CLEARANCE: f64 = 1.0;

/// How far a chord may stray from its arc, in millimetres. A bowl curves two ways, so its
/// triangles stray by twice this, which is still under 0.02 mm.
const SAG: f64 = 0.009;
/// A lower wall than this, above a bowl, would make triangles with no area. In millimetres.
const LOWEST_WALL: f64 = 0.001;

/// The part of the board inside `outline`, where it lies on the board, with its underside at Z0.
/// `artwork` is the front's and then any back's, or none for a plain solid.
pub(crate) fn solid(design: &Design, outline: &Outline, artwork: &[Engraving]) -> Result<Mesh> {
    refuse_too_much_clearance(design)?;
    let edge =
        printed_edge(design, outline).polygon().orient(Direction::Default).simplify(STRAIGHT);
    let mut body = Body::new(edge, design.stock.whole_thickness());
    let faces =
        [Some((design, Facing::Top)), design.back.as_deref().map(|back| (back, Facing::Underside))];
    for (index, (face, side)) in faces.into_iter().flatten().enumerate() {
        body.bore(face, side, artwork.get(index).is_some())?;
        body.drawn.extend(artwork.get(index).map(|_| (face, side)));
        let depth = grooves::DEPTH.min(body.thickness / 8.0);
        if let Some(artwork) = artwork.get(index) {
            let area =
                artwork.grooves(face, printed_bore(face).rim(), &body.edge, side.placement());
            body.recesses.push(Recess { side, area, depth, colour: Some(face.palette.ink()) });
        }
        if let Some(storage) = face.storage.as_ref() {
            let rims = storage.rims().into_iter().map(|rim| shapes::geo_polygon(&rim, SAG));
            let area = rims
                .fold(geo::MultiPolygon::empty(), |all, rim| all.xor(&rim))
                .intersection(&body.edge)
                .orient(Direction::Default);
            let colour = artwork.get(index).map(|_| grooves::ground(face));
            body.recesses.push(Recess { side, area, depth: storage.depth, colour });
        }
    }
    let filaments = grooves::filaments(design).into_iter().map(|(_, colour)| colour).collect();
    body.closed().map(|mesh| Mesh { filaments, ..mesh }).ok_or_else(|| {
        Error::new("the solid cannot be closed, because its edge touches itself or a hole")
            .with_hint("try another clearance, or another bed")
    })
}

/// A strip with a row of the board's holes, each eased by another clearance, and `labels` as grooves.
pub(crate) fn trial_solid(
    design: &Design,
    strip: Rect,
    holes: &[(Point, f64)],
    labels: &BezPath,
) -> Result<Mesh> {
    /// Under a blind hole, in millimetres.
    const FLOOR: f64 = 1.2;
    let bore = printed_bore(design);
    let thickness = if bore.through { bore.depth } else { bore.deepest() + FLOOR };
    let mut body = Body::new(Outline::Blank(Blank::rectangle(strip.size())).polygon(), thickness);
    for &(centre, clearance) in holes {
        let mut eased = design.clone();
        eased.machine.clearance = clearance;
        body.add_hole(centre, &Profile::of(printed_bore(&eased)), Facing::Top, bore.through);
    }
    let area = areas::filled(labels, SAG).simplify(STRAIGHT).orient(Direction::Default);
    let depth = grooves::DEPTH.min(thickness / 2.0);
    body.recesses.push(Recess { side: Facing::Top, area, depth, colour: None });
    body.closed().ok_or_else(|| Error::new("the trial strip's solid cannot be closed"))
}

/// Two panels each give up half the clearance, so that their keys go together.
pub(crate) fn printed_edge(design: &Design, outline: &Outline) -> Outline {
    match outline {
        Outline::Blank(_) => outline.clone(),
        Outline::Panel(_) => outline.grown(-design.machine.clearance / 2.0),
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Facing {
    Top,
    Underside,
}

impl Facing {
    /// From the face's own plan to the solid's. The blank is turned over left to right.
    fn placement(self) -> Affine {
        match self {
            Self::Top => Affine::IDENTITY,
            Self::Underside => Affine::FLIP_X,
        }
    }
}

/// Grooves or storage, with upright walls and a flat floor.
struct Recess {
    side: Facing,
    area: geo::MultiPolygon,
    depth: f64,
    colour: Option<Rgb>,
}

/// A solid whose two flat faces are still open.
struct Body<'a> {
    /// Of each face that has a design on it.
    drawn: Vec<(&'a Design, Facing)>,
    recesses: Vec<Recess>,
    mesh: Mesh,
    edge: geo::Polygon,
    thickness: f64,
    /// The rims of the holes in each face.
    top: Vec<Ring>,
    underside: Vec<Ring>,
}

impl Body<'_> {
    fn new(edge: geo::Polygon, thickness: f64) -> Self {
        Self {
            mesh: Mesh::default(),
            drawn: Vec::new(),
            recesses: Vec::new(),
            edge,
            thickness,
            top: Vec::new(),
            underside: Vec::new(),
        }
    }

    /// Adds those of a board's holes that lie inside the edge.
    fn bore(&mut self, face: &Design, side: Facing, is_coloured: bool) -> Result<()> {
        let bore = printed_bore(face);
        let section = Profile::of(bore);
        let colour = grooves::colouring(face);
        for hole in &face.board.holes {
            let on_its_face = Affine::scale(face.pitch) * hole.at;
            let centre = side.placement() * on_its_face;
            let inside = shapes::depth_inside(&self.edge, centre);
            if inside.abs() <= bore.rim() / 2.0 {
                let message = format!("the edge of the solid runs through hole {}", hole.name);
                return Err(Error::new(message).with_hint("use less clearance, or another bed"));
            }
            if inside > 0.0 {
                self.add_hole(centre, &section, side, bore.through);
                self.mesh.paint(|_| is_coloured.then(|| colour(on_its_face)));
            }
        }
        Ok(())
    }

    fn add_hole(&mut self, centre: Point, section: &Profile, side: Facing, is_through: bool) {
        let mesh = &mut self.mesh;
        let first = mesh.triangles.len();
        let height = |depth| match side {
            Facing::Top => self.thickness - depth,
            Facing::Underside => depth,
        };
        let rings: Vec<Ring> = (section.levels.iter())
            .map(|&level| mesh.ring(section.circle(centre, level), height(level.depth)))
            .collect();
        rings.windows(2).for_each(|pair| mesh.band(&pair[0], &pair[1]));
        let (near, far) = match side {
            Facing::Top => (&mut self.top, &mut self.underside),
            Facing::Underside => {
                mesh.flip_from(first);
                (&mut self.underside, &mut self.top)
            }
        };
        near.extend(rings.first().cloned());
        far.extend(rings.last().filter(|_| is_through).cloned());
    }

    fn closed(self) -> Option<Mesh> {
        let Self { mut mesh, drawn, recesses, edge, thickness, top, underside } = self;
        let [lower, upper] = [0.0, thickness].map(|z| mesh.ring(areas::corners(&edge), z));
        mesh.band(&lower, &upper);
        mesh.paint(|_| None);
        for (side, rim, mut gaps, face_z, inward) in [
            (Facing::Top, upper, top, thickness, -1.0),
            (Facing::Underside, lower, underside, 0.0, 1.0),
        ] {
            let first = mesh.triangles.len();
            let drawn = drawn.iter().find(|it| it.1 == side);
            for Recess { area, depth, colour, .. } in recesses.iter().filter(|it| it.side == side) {
                let mut floors = Vec::new();
                for ring in
                    area.iter().flat_map(|it| std::iter::once(it.exterior()).chain(it.interiors()))
                {
                    let corners = || ring.points().skip(1).map(|at| Point::new(at.x(), at.y()));
                    let [lip, floor] =
                        [face_z, face_z + inward * depth].map(|z| mesh.ring(corners(), z));
                    mesh.band(&lip, &floor);
                    gaps.push(lip);
                    floors.push(floor);
                }
                mesh.triangles.extend(fill(&mesh, floors)?);
                mesh.paint(|_| *colour);
            }
            // With the gaps reversed, the face lies to the left of every side.
            gaps.iter_mut().for_each(|gap| gap.reverse());
            mesh.triangles.extend(fill(&mesh, [vec![rim], gaps].concat())?);
            let colour = drawn.map(|(face, ..)| grooves::colouring(face));
            mesh.paint(|at| colour.as_ref().map(|colour| colour(side.placement() * at)));
            if side == Facing::Underside {
                mesh.flip_from(first);
            }
        }
        Some(mesh)
    }
}

/// As deep as the design's hole, and wider at the rim by the clearance. It has no spur's prick.
fn printed_bore(face: &Design) -> Bore {
    let bore = face.stock.bore();
    let rim = bore.rim() + face.machine.clearance;
    let is_dimple = bore.bit == Bit::Ball && !bore.through && bore.depth < rim / 2.0;
    let cutter = if is_dimple { rim * rim / (4.0 * bore.depth) + bore.depth } else { rim };
    Bore { cutter, spur: 0.0, ..bore }
}

/// The rules of fit have judged the design without its clearance.
fn refuse_too_much_clearance(design: &Design) -> Result<()> {
    let clearance = design.machine.clearance;
    let show = |mm| design.units.both(mm);
    let refuse = |why: String, hint: Message| {
        let message = format!("a clearance of {} {why}", show(clearance));
        Err(Error::new(message).with_hint(hint).about(Key::Clearance))
    };
    if clearance > MOST_CLEARANCE + EPSILON {
        let hint = message!(
            "printed holes usually need 0.1 to 0.4 mm; for a larger hole, set ",
            Key::Hole
        );
        return refuse(format!("is over the limit of {MOST_CLEARANCE} mm"), hint);
    }
    let widened =
        |face: &Design| Design { stock: face.stock.with_bore(printed_bore(face)), ..face.clone() };
    let (front, back) = (widened(design), design.back.as_deref().map(widened));
    let faces = || std::iter::once(&front).chain(&back);
    let walls = faces().map(|face| face.spacing().min(2.0 * face.edge_distance()) - face.hole());
    let floors = faces().filter_map(|face| face.stock.floor());
    let between = back.as_ref().and_then(|back| WoodLeft::between(&front, back));
    if walls.chain(floors).chain(between.map(|left| left.mm)).any(|left| left < THINNEST) {
        let why = format!("leaves under {THINNEST} mm beside or below a hole, too thin to print");
        return refuse(why, "use less clearance, or smaller holes".into());
    }
    Ok(())
}

#[derive(Clone, Copy)]
struct Level {
    pub radius: f64,
    pub depth: f64,
}

struct Profile {
    /// From the rim down. A blind hole ends on its axis, with a radius of zero.
    pub levels: Vec<Level>,
    sides: u32,
}

impl Profile {
    pub fn of(bore: Bore) -> Self {
        let radius = bore.rim() / 2.0;
        let mut levels = vec![Level { radius, depth: 0.0 }];
        let shoulder = Level { radius, depth: bore.depth };
        match bore.bit {
            _ if bore.through => levels.push(shoulder),
            Bit::Flat | Bit::Twist => {
                levels.extend([shoulder, Level { radius: 0.0, depth: bore.depth_at(0.0) }]);
            }
            Bit::Ball => levels.extend(under_a_ball(bore)),
        }
        // A multiple of four gives the hole its full width along both axes.
        Self { levels, sides: chords(radius, TAU).next_multiple_of(4) }
    }

    /// Counter-clockwise. A level on the axis is one point.
    pub fn circle(&self, centre: Point, level: Level) -> impl Iterator<Item = Point> {
        let sides = if level.radius > 0.0 { self.sides } else { 1 };
        let angle = move |side| TAU * f64::from(side) / f64::from(sides);
        (0..sides).map(move |side| centre + unit_at(angle(side)) * level.radius)
    }
}

/// The levels below the rim.
fn under_a_ball(bore: Bore) -> impl Iterator<Item = Level> {
    let ball = bore.cutter / 2.0;
    let sweep = acos((1.0 - bore.depth / ball).max(0.0));
    let steps = chords(ball, sweep);
    let has_wall = bore.depth - ball > LOWEST_WALL;
    (0..steps + u32::from(has_wall)).rev().map(move |step| {
        let (sin, cos) = sincos(sweep * f64::from(step) / f64::from(steps));
        Level { radius: ball * sin, depth: bore.depth - ball * (1.0 - cos) }
    })
}

/// How many equal chords follow an arc of `sweep` radians.
pub(super) fn chords(radius: f64, sweep: f64) -> u32 {
    let widest = 2.0 * acos((1.0 - SAG / radius).max(0.0));
    (sweep / widest).ceil().max(1.0) as u32
}
