//! The free ground that an inscription could go on.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use kurbo::{Affine, BezPath, Circle, Point, Rect, Size};

use super::EDGE_CLEARANCE;
use crate::board::Plaque;
use crate::design::{BlankShape, Design, InscriptionPlace, STORAGE_CLEARANCE};
use crate::drawing::{Drawing, FreeSpace, PlacedHole, Style, Text};
use crate::geometry::trig::{rotation, unit_at};
use crate::geometry::{EPSILON, shapes};
use crate::rgb::Rgb;

/// How far a paper board's border reaches in from the edge, in spacings of the holes.
pub(crate) const BORDER_WIDTH: f64 = 0.17;
/// The white face's share of a rosette's radius.
pub(crate) const ROSETTE_FACE: f64 = 0.8;
/// Between the lettering and anything else, as a share of the holes' spacing.
const AIR: f64 = 0.1;
/// A letter nearer a joint than this could chip, in millimetres.
const JOINT_CLEARANCE: f64 = 1.0;
/// The search looks at this many cells across the blank.
const CELLS: f64 = 320.0;
/// On paper, words among the holes need no further pages.
const FAVOUR_AMONG_HOLES: f64 = 2.0;
/// Words that are upright and centred are chosen over larger ones in a corner, or on a slant.
const FAVOUR_OF_A_CORNER: f64 = 0.7;
const FAVOUR_BETWEEN_SEATS: f64 = 0.35;
const FAVOUR_OF_A_SLANT: f64 = 0.2;
/// Words that ran further round a rim than this angle would stand on their heads.
const WIDEST_SWEEP: f64 = PI;
/// A rim's free depth is measured at this many angles.
const RAYS: usize = 720;

/// One of the places that a user can ask for.
pub(super) struct Room {
    ground: Ground,
    /// Sizes of type are multiplied by this before they are compared.
    pub favour: f64,
}

enum Ground {
    /// Free boxes, as they lie once the board is turned back by an angle.
    Boxes { boxes: Vec<Rect>, turn: f64, has_a_rule: bool },
    /// The rim of a round board, about one angle. For each step away from that angle, `reach` has
    /// how far out the board is taken up to there.
    Rim { angle: f64, outer: f64, reach: Vec<f64> },
}

/// Where the middle of the words goes, and the room that they have there.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Straight { centre: Point, turn: f64, has_a_rule: bool, room: Size },
    Bent { angle: f64, radius: f64, room: Size },
}

impl Field {
    pub fn has_a_rule(self) -> bool {
        matches!(self, Self::Straight { has_a_rule: true, .. })
    }

    /// The largest em for words of this extent in ems.
    pub fn largest(self, extent: Size) -> f64 {
        let (Self::Straight { room, .. } | Self::Bent { room, .. }) = self;
        (room.width / extent.width).min(room.height / extent.height)
    }
}

impl Ground {
    fn favour(&self, design: &Design) -> f64 {
        match *self {
            _ if design.has_early_lettering => 1.0,
            // Between two seats of a round board is no real corner, and looks less meant.
            Self::Boxes { .. } if design.blank.shape == BlankShape::Round => FAVOUR_BETWEEN_SEATS,
            Self::Boxes { has_a_rule: true, .. } if !design.is_paper() => FAVOUR_OF_A_CORNER,
            Self::Boxes { turn, .. } if turn != 0.0 => FAVOUR_OF_A_SLANT,
            Self::Rim { angle, .. } if angle.abs() != FRAC_PI_2 => FAVOUR_OF_A_SLANT,
            Self::Boxes { .. } | Self::Rim { .. } => 1.0,
        }
    }
}

impl Room {
    /// Whether words have a rule under them here, and not a diamond at each end.
    pub fn has_a_rule(&self) -> bool {
        matches!(self.ground, Ground::Boxes { has_a_rule: true, .. })
    }

    /// The largest em for words of this extent in ems, and where they then go.
    pub fn largest(&self, extent: Size) -> Option<(Field, f64)> {
        let first_best = |best: (Field, f64), next: (Field, f64)| {
            if next.1 > best.1 + EPSILON { next } else { best }
        };
        match self.ground {
            Ground::Boxes { ref boxes, turn, has_a_rule } => {
                let within = |room: &Rect| {
                    let field = Field::Straight {
                        centre: rotation(turn) * room.center(),
                        turn,
                        has_a_rule,
                        room: room.size(),
                    };
                    (field, field.largest(extent))
                };
                boxes.iter().map(within).reduce(first_best)
            }
            Ground::Rim { angle, outer, ref reach } => {
                let within = |(step, &inner): (usize, &f64)| {
                    let sweep = 2.0 * TAU * step as f64 / RAYS as f64;
                    let radius = f64::midpoint(inner.max(0.6 * outer), outer);
                    let room = Size::new(sweep * radius, 2.0 * (outer - radius));
                    let field = Field::Bent { angle, radius, room };
                    (field, field.largest(extent))
                };
                reach.iter().enumerate().map(within).reduce(first_best)
            }
        }
    }
}

/// The places that the design allows, the most usual first.
pub(super) fn on(design: &Design, joints: &[BezPath]) -> Vec<Room> {
    use InscriptionPlace::*;
    let survey = Survey::of(design, joints);
    let asked = design.inscription_at;
    let allows = |place| asked == Auto || asked == place;
    let mut grounds = Vec::new();
    if design.blank.shape == BlankShape::Round {
        let half_seat = PI / design.board.seats.len() as f64;
        let aside = |share: f64| (Rim, -FRAC_PI_2 - share * half_seat);
        let places = [(Bottom, -FRAC_PI_2), aside(1.0), aside(0.5), (Top, FRAC_PI_2)];
        let reach = survey.reach();
        let wanted = places.into_iter().filter(|&(place, _)| allows(place) || asked == Rim);
        grounds.extend(wanted.map(|(_, angle)| survey.rim(&reach, angle)));
        // Where the bottom of the rim is taken, words can still stand upright between two seats.
        if asked == Auto && !design.is_paper() && !design.has_early_lettering {
            grounds.push(in_a_corner(&survey.boxes(design.blank.bounds(), 0.0), false));
        }
    } else {
        let blank = design.blank.bounds();
        let boxes = survey.boxes(design.blank.bounds(), 0.0);
        let slant = match design.blank.shape {
            BlankShape::Hexagon => Some(-PI / 6.0),
            BlankShape::Octagon => Some(-PI / 4.0),
            BlankShape::Square | BlankShape::Round => None,
        };
        grounds.extend((allows(Bottom) || asked == Rim).then(|| along_a_side(&boxes, -1.0, 0.0)));
        grounds.extend(
            slant
                .filter(|_| allows(Rim))
                .map(|turn| along_a_side(&survey.boxes(blank, turn), -1.0, turn)),
        );
        grounds.extend(allows(Corner).then(|| in_a_corner(&boxes, design.is_paper())));
        grounds.extend((allows(Top) || asked == Rim).then(|| along_a_side(&boxes, 1.0, 0.0)));
    }
    let mut rooms: Vec<Room> =
        grounds.into_iter().map(|ground| Room { favour: ground.favour(design), ground }).collect();
    if design.is_paper() && asked == Auto {
        let on_a_rosette = Ground::Boxes {
            boxes: rosette(design).into_iter().collect(),
            turn: 0.0,
            has_a_rule: true,
        };
        let among_holes = in_a_corner(&survey.boxes(survey.taken.bounds(), 0.0), true);
        rooms.extend(
            [on_a_rosette, among_holes].map(|ground| Room { ground, favour: FAVOUR_AMONG_HOLES }),
        );
    }
    rooms
}

/// Centred, on the lower side for a `side` of -1.
fn along_a_side(boxes: &[Rect], side: f64, turn: f64) -> Ground {
    let centred = |room: &Rect| {
        let half = room.x1.min(-room.x0);
        (half > 0.0 && side * room.center().y > room.height() / 2.0).then_some(Rect {
            x0: -half,
            x1: half,
            ..*room
        })
    };
    Ground::Boxes { boxes: boxes.iter().filter_map(centred).collect(), turn, has_a_rule: false }
}

/// The bottom left one first. On paper, the title and the reminders take the others.
fn in_a_corner(boxes: &[Rect], is_paper: bool) -> Ground {
    let corners = [(-1e4, -1e4), (1e4, -1e4), (-1e4, 1e4), (1e4, 1e4)]
        .into_iter()
        .take(if is_paper { 1 } else { 4 });
    let within = |corner| {
        boxes.iter().map(move |room| room.intersect(Rect::from_points(Point::ZERO, corner)))
    };
    // A long, low box is an edge, and no corner.
    let squat = |room: Rect| {
        Rect::from_center_size(
            room.center(),
            (room.width().min(5.0 * room.height()), room.height()),
        )
    };
    let boxes = corners.flat_map(within).filter(|room| room.area() > 0.0).map(squat);
    Ground::Boxes { boxes: boxes.collect(), turn: 0.0, has_a_rule: true }
}

/// What lettering has to keep clear of.
struct Survey<'a> {
    design: &'a Design,
    taken: Drawing,
    air: f64,
    /// From the edge of the blank.
    inset: f64,
    gutter: Option<(crate::design::Blank, f64)>,
}

impl<'a> Survey<'a> {
    fn of(design: &'a Design, joints: &[BezPath]) -> Self {
        let mut taken = taken(design);
        let air = AIR * design.spacing();
        joints
            .iter()
            .for_each(|it| taken.path(it.clone(), Style::line(Rgb::BLACK, 2.0 * JOINT_CLEARANCE)));
        let border = if design.has_border() { BORDER_WIDTH * design.spacing() } else { 0.0 };
        let storage = design.storage.as_ref();
        let mut gutter = None;
        if let Some(storage) = &storage {
            let reach = storage.width / 2.0 + STORAGE_CLEARANCE;
            storage
                .wells()
                .iter()
                .for_each(|&well| taken.path(shapes::circle(well, reach), Style::fill(Rgb::BLACK)));
            gutter = storage.gutter().map(|middle| (middle, reach));
        }
        let inset = (design.stock.frame().unwrap_or(border) + air).max(EDGE_CLEARANCE);
        Self { design, taken, air, inset, gutter }
    }

    /// How far a place lies inside the line that lettering may come up to.
    fn depth_inside(&self, at: Point) -> f64 {
        let of_gutter =
            self.gutter.map_or(f64::MAX, |(middle, reach)| middle.depth_inside(at) - reach);
        of_gutter.min(self.design.blank.depth_inside(at) - self.inset)
    }

    /// The free boxes in `area`, with the board turned back by `turn`.
    fn boxes(&self, area: Rect, turn: f64) -> Vec<Rect> {
        let mut taken = Drawing::default();
        let to_board = rotation(turn);
        taken.add_placed(&self.taken, rotation(-turn));
        // A cell is judged by its centre, and its corners reach further.
        let slack = 0.71 * area.size().max_side() / CELLS;
        let is_usable = |at| self.depth_inside(to_board * at) > slack;
        FreeSpace::with_cells(CELLS, area, is_usable, &taken, self.air).free_boxes().collect()
    }

    /// How far out a round board is taken, at each angle.
    fn reach(&self) -> Vec<f64> {
        let outer = self.depth_inside(Point::ZERO);
        let area = self.design.blank.bounds();
        let space = FreeSpace::with_cells(2.0 * CELLS, area, |_| true, &self.taken, self.air);
        let step = area.width() / CELLS / 4.0;
        let along = |ray: usize| {
            let way = unit_at(TAU * ray as f64 / RAYS as f64);
            let radii = (0..(outer / step) as u32).map(|it| outer - f64::from(it) * step);
            let is_free = |&radius: &f64| {
                space.is_free(Rect::from_center_size((way * radius).to_point(), (EPSILON, EPSILON)))
            };
            radii.take_while(is_free).last().unwrap_or(outer)
        };
        (0..RAYS).map(along).collect()
    }

    fn rim(&self, reach: &[f64], angle: f64) -> Ground {
        let middle = RAYS + (angle.rem_euclid(TAU) / TAU * RAYS as f64).round() as usize;
        let widening = |most: &mut f64, step: usize| {
            *most = most.max(reach[(middle + step) % RAYS]).max(reach[(middle - step) % RAYS]);
            Some(*most)
        };
        let steps = 0..=(WIDEST_SWEEP / 2.0 / TAU * RAYS as f64) as usize;
        Ground::Rim {
            angle,
            outer: self.depth_inside(Point::ZERO),
            reach: steps.scan(0.0, widening).collect(),
        }
    }
}

/// The pieces in their holes, the lines, the paint and the captions.
fn taken(design: &Design) -> Drawing {
    let board = &design.board;
    let to_size = Affine::scale(design.pitch);
    let markings = &board.markings;
    let solid = Style::fill(Rgb::BLACK);
    let mut drawing = Drawing::default();
    for hole in &board.holes {
        let diameter = design.hole().max(design.piece_width);
        let centre = to_size * hole.at;
        drawing.hole(PlacedHole { name: String::new(), centre, diameter, depth: 0.0 }, solid);
    }
    for link in &board.links {
        let [from, to] = link.ends.map(|id| to_size * board.holes[id].at);
        drawing.line(from, to, Style::hairline());
    }
    for paint in markings
        .regions
        .iter()
        .map(|region| &region.outline)
        .chain(&markings.stars)
        .chain([&markings.middle])
    {
        drawing.path(to_size * paint, solid);
    }
    // Only paper keeps its captions, its yards and its rosettes.
    if design.is_paper() {
        for caption in &markings.captions {
            // The spaces leave room for the player's symbol.
            let padding = if caption.symbol.is_some() { "    " } else { "" };
            let text = Text::new(
                format!("{padding}{}{padding}", caption.text),
                caption.height * design.pitch,
                to_size * caption.at,
            );
            drawing.text(text.bold().centred().turned(caption.angle));
        }
        markings.yards.iter().for_each(|yard| drawing.path(to_size * &yard.terraces[0], solid));
        for plaque in &markings.plaques {
            let Circle { center, radius } = plaque.circle;
            drawing.path(to_size * shapes::circle(center, radius), solid);
        }
    }
    drawing
}

/// The face of the rosette at the bottom left. The one in the centre is the title's.
fn rosette(design: &Design) -> Option<Rect> {
    let plaques = design.board.markings.plaques.iter().filter(|plaque| plaque.owner.is_some());
    let toward = |face: &Rect| -face.center().x - face.center().y;
    plaques
        .map(|plaque| rosette_face(design.pitch, plaque))
        .max_by(|a, b| toward(a).total_cmp(&toward(b)))
}

/// The box on a rosette's face that words can fill. Over a centre hole, it is above that.
pub(crate) fn rosette_face(pitch: f64, plaque: &Plaque) -> Rect {
    let Circle { center, radius } = plaque.circle;
    let face = ROSETTE_FACE * radius;
    let room = match plaque.is_pierced {
        true => Rect::new(-0.62 * face, 0.41 * face, 0.62 * face, 0.76 * face),
        false => Rect::from_center_size(center, (1.6 * face, 1.1 * face)),
    };
    room.scale_from_origin(pitch)
}
