//! The places on a board where an inscription could go.

use kurbo::{Affine, BezPath, Circle, Point, Rect, Size, Vec2};

use super::setting::Ground;
use crate::design::{BlankShape, Design};
use crate::drawing::{Drawing, FreeGround, Hole, Shape, Style, Text};
use crate::geometry::shapes;
use crate::geometry::trig::hypot;
use crate::rgb::Rgb;
use crate::sheets::{border, ornaments};

/// Between the lettering and anything else, as a share of the holes' spacing.
const AIR: f64 = 0.1;
/// The titles, reminders and notes take the other three corners.
const BOTTOM_LEFT: Vec2 = Vec2::new(-1.0, -1.0);
/// The largest panel, as shares of the blank's width.
const PANEL: Size = Size::new(0.3, 0.17);
/// A straight line of lettering keeps to this share of the blank's width.
const LONGEST_LINE: f64 = 0.8;

/// A round board's rim is taken whenever the words can be read there.
const FAVOUR_OF_A_RING: f64 = 100.0;
/// Words that are centred on an edge of wood look better than larger ones off to a side.
const FAVOUR_OF_AN_EDGE: f64 = 1.3;
/// On paper, words among the holes need no further pages.
const FAVOUR_AMONG_HOLES: f64 = 2.0;

pub(super) struct Room {
    pub ground: Ground,
    /// Sizes of type are multiplied by this before they are compared.
    pub favour: f64,
}

pub(super) fn find(design: &Design) -> Vec<Room> {
    let (taken, air) = (taken(design), AIR * design.spacing());
    let has_border = design.is_paper() && !design.blank.is_plain_square();
    let border = if has_border { border::WIDTH * design.spacing() } else { 0.0 };
    let inset = design.stock.frame().unwrap_or(border) + air;
    let panel = |area: Rect| {
        // Words in a panel stand further from the edge than those that follow it.
        let is_usable = |at| design.blank.depth_inside(at) > inset + 3.0 * air;
        let ground = FreeGround::new(area, is_usable, &taken, 2.0 * air);
        ground.roomiest(PANEL * design.blank.width(), BOTTOM_LEFT).map(Ground::Panel)
    };
    let mut rooms = vec![(panel(design.blank.bounds()), 1.0)];
    rooms.push(match design.blank.shape {
        BlankShape::Round => (Some(ring(design, &taken, inset, air)), FAVOUR_OF_A_RING),
        BlankShape::Square | BlankShape::Hexagon | BlankShape::Octagon => {
            let favour = if design.is_paper() { 1.0 } else { FAVOUR_OF_AN_EDGE };
            (near_edge(design, taken.bounds().y0 - air, inset), favour)
        }
    });
    if design.is_paper() {
        rooms.push((panel(taken.bounds()), FAVOUR_AMONG_HOLES));
        rooms.push((rosette(design), FAVOUR_AMONG_HOLES));
    }
    rooms
        .into_iter()
        .filter_map(|(ground, favour)| Some(Room { ground: ground?, favour }))
        .collect()
}

/// The pieces in their holes, the lines, the paint and the captions.
fn taken(design: &Design) -> Drawing {
    let (board, to_size) = (&design.board, Affine::scale(design.pitch));
    let (markings, solid) = (&board.markings, Style::fill(Rgb::BLACK));
    let mut drawing = Drawing::default();
    for hole in &board.holes {
        let diameter = design.hole().max(design.piece_width);
        let centre = to_size * hole.at;
        drawing.hole(Hole { name: String::new(), centre, diameter, depth: 0.0 }, solid);
    }
    for link in &board.links {
        let [from, to] = link.ends.map(|id| to_size * board.holes[id].at);
        drawing.line(from, to, Style::hairline());
    }
    for paint in markings.regions.iter().map(|region| &region.outline).chain([&markings.middle]) {
        drawing.path(to_size * paint, solid);
    }
    for caption in &markings.captions {
        let size = caption.height * design.pitch;
        // The spaces leave room for the player's symbol.
        let padding = if caption.symbol.is_some() { "    " } else { "" };
        let text = format!("{padding}{}{padding}", caption.text);
        drawing.text(
            Text::new(text, size, to_size * caption.at).bold().centred().turned(caption.angle),
        );
    }
    if design.is_paper() {
        markings.yards.iter().for_each(|yard| drawing.path(to_size * &yard.terraces[0], solid));
        for plaque in &markings.plaques {
            let Circle { center, radius } = plaque.circle;
            drawing.path(to_size * shapes::circle(center, radius), solid);
        }
    }
    drawing
}

/// The rim of a round board, outside everything else.
fn ring(design: &Design, taken: &Drawing, inset: f64, air: f64) -> Ground {
    let furthest = |path: &BezPath| {
        let corners = shapes::geo_polygon(path, 0.05);
        corners.exterior().coords().map(|at| hypot(at.x, at.y)).fold(0.0, f64::max)
    };
    let reaches = taken.items.iter().map(|item| match &item.shape {
        Shape::Hole(hole) => hole.centre.to_vec2().hypot() + hole.diameter / 2.0,
        Shape::Path(path) => furthest(path),
        Shape::Text(text) => furthest(&text.frame()),
    });
    let inner = reaches.fold(0.0, f64::max) + air;
    Ground::Ring { inner, outer: design.blank.width() / 2.0 - inset }
}

/// The strip along the near edge, below `top`.
fn near_edge(design: &Design, top: f64, inset: f64) -> Option<Ground> {
    const STEPS: u32 = 50;
    let (bounds, blank) = (design.blank.bounds(), design.blank);
    let bottom = bounds.y0 + inset;
    let half = (1..=STEPS)
        .rev()
        .map(|step| LONGEST_LINE * bounds.x1 * f64::from(step) / f64::from(STEPS))
        .find(|&x| blank.depth_inside(Point::new(x, bottom)) > 0.99 * inset)?;
    (top > bottom).then(|| Ground::Strip(Rect::new(-half, bottom, half, top)))
}

/// The face of a player's rosette. The one in the centre is the title's.
fn rosette(design: &Design) -> Option<Ground> {
    let plaques = design.board.markings.plaques.iter().filter(|plaque| plaque.owner.is_some());
    let toward = |face: &Rect| face.center().to_vec2().dot(BOTTOM_LEFT);
    let faces = plaques.map(|plaque| ornaments::face_at(design.pitch, plaque));
    faces.max_by(|a, b| toward(a).total_cmp(&toward(b))).map(Ground::Panel)
}
