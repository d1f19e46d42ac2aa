//! A name, a date or a line on free ground: where it could go, and how it is set there. It follows
//! from the design alone, so it has the same place and size on every sheet.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, BezPath, Circle, Point, Rect, Shape as _, Size, Vec2};

use crate::board::Plaque;
use crate::design::{BlankShape, Design, Key};
use crate::drawing::{Drawing, FreeSpace, Layer, PlacedHole, Shape, Style, Text};
use crate::font::{CAP_HEIGHT, Weight};
use crate::geometry::shapes;
use crate::geometry::trig::{hypot, unit_at};
use crate::input::quoted;
use crate::rgb::Rgb;
use crate::{Error, Result};

/// The smallest em, in millimetres, that reads from a seat on paper, and that a pen can trace.
const SMALLEST_PRINTED: f64 = 3.0;
const SMALLEST_TRACED: f64 = 4.0;
/// The largest em, as a share of the blank's width.
const LARGEST: f64 = 1.0 / 32.0;
/// Another line must make the letters larger by more than it takes from this share.
const WORTH_OF_A_BREAK: f64 = 0.85;

/// How far a paper board's border reaches in from the edge, in spacings of the holes.
pub(crate) const BORDER_WIDTH: f64 = 0.17;
/// The white face's share of a rosette's radius.
pub(crate) const ROSETTE_FACE: f64 = 0.8;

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

// These lengths are in ems.
const LEADING: f64 = 1.25;
/// Half the length of a diamond, and how far its centre stands from the words.
const DIAMOND: f64 = 0.2;
const DIAMOND_OFFSET: f64 = 0.75;
/// From the foot of the words to the rule under them, and that rule's greatest half-length.
const RULE_DROP: f64 = 0.4;
const RULE_REACH: f64 = 2.2;

/// Words that ran further round a rim than this angle would stand on their heads.
const WIDEST_SWEEP: f64 = PI;
/// A line that ends at a comma or the like counts as this much of its width.
const AT_A_PAUSE: f64 = 0.8;

/// Empty for a design without one.
#[derive(Default)]
pub(crate) struct Inscription {
    words: Vec<Text>,
    flourish: BezPath,
}

impl Inscription {
    /// Refuses words that have no room to be read in.
    pub fn of(design: &Design) -> Result<Self> {
        let text = &design.inscription;
        if text.is_empty() {
            return Ok(Self::default());
        }
        let rooms = rooms_on(design);
        let (words, flourish) =
            best(design, &rooms, text).ok_or_else(|| refusal(design, &rooms))?;
        Ok(Self { words, flourish })
    }

    pub fn drawn(&self, ink: Rgb) -> Drawing {
        let mut drawing = Drawing::default();
        self.words.iter().for_each(|words| drawing.text(words.clone().coloured(ink)));
        if !self.words.is_empty() {
            drawing.path(self.flourish.clone(), Style::fill(ink).on(Layer::Marks));
        }
        drawing
    }

    pub fn boxes(&self) -> Vec<Rect> {
        self.words.iter().map(Text::bounds).collect()
    }

    /// Every letter as closed outlines, for a machine.
    pub fn outline(&self) -> BezPath {
        self.words.iter().flat_map(Text::outline).chain(self.flourish.iter()).collect()
    }
}

fn smallest(design: &Design) -> f64 {
    if design.is_paper() { SMALLEST_PRINTED } else { SMALLEST_TRACED }
}

fn best(design: &Design, rooms: &[Room], text: &str) -> Option<(Vec<Text>, BezPath)> {
    let largest = (LARGEST * design.blank.width()).max(smallest(design));
    let wrappings = wrappings(text);
    let tries = rooms.iter().flat_map(|room| wrappings.iter().map(move |block| (room, block)));
    let (_, room, block, size) = tries
        .map(|(room, block)| {
            let size = block.size_in(room.area).min(largest);
            (size * room.favour * WORTH_OF_A_BREAK.powi(block.breaks()), room, block, size)
        })
        .filter(|&(.., size)| size >= smallest(design))
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(block.set(room.area, size))
}

fn refusal(design: &Design, rooms: &[Room]) -> Error {
    let characters: Vec<char> = design.inscription.chars().collect();
    let start = |count: usize| characters[..count].iter().collect::<String>().trim_end().to_owned();
    let fitting =
        (1..characters.len()).rev().map(start).find(|text| best(design, rooms, text).is_some());
    let hint = match fitting {
        Some(text) => {
            format!(
                "this board has room for {} characters: {}",
                text.chars().count(),
                quoted(&text)
            )
        }
        None => "this board has no free ground for one; leave it out".into(),
    };
    Error::new(format!(
        "the inscription's {} characters do not fit on free ground in type of {} mm, the smallest \
         that is easy to read",
        characters.len(),
        smallest(design)
    ))
    .with_hint(hint)
    .about(Key::Inscription)
}

struct Room {
    pub area: Field,
    /// Sizes of type are multiplied by this before they are compared.
    pub favour: f64,
}

fn rooms_on(design: &Design) -> Vec<Room> {
    let (taken, air) = (taken(design), AIR * design.spacing());
    let has_border = design.is_paper() && !design.blank.is_plain_square();
    let border = if has_border { BORDER_WIDTH * design.spacing() } else { 0.0 };
    let inset = design.stock.frame().unwrap_or(border) + air;
    let panel = |area: Rect| {
        // Words in a panel stand further from the edge than those that follow it.
        let is_usable = |at| design.blank.depth_inside(at) > inset + 3.0 * air;
        let free = FreeSpace::new(area, is_usable, &taken, 2.0 * air);
        free.roomiest(PANEL * design.blank.width(), BOTTOM_LEFT).map(Field::Panel)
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
    rooms.into_iter().filter_map(|(area, favour)| Some(Room { area: area?, favour })).collect()
}

/// The pieces in their holes, the lines, the paint and the captions.
fn taken(design: &Design) -> Drawing {
    let (board, to_size) = (&design.board, Affine::scale(design.pitch));
    let (markings, solid) = (&board.markings, Style::fill(Rgb::BLACK));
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
fn ring(design: &Design, taken: &Drawing, inset: f64, air: f64) -> Field {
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
    Field::Ring { inner, outer: design.blank.width() / 2.0 - inset }
}

/// The strip along the near edge, below `top`.
fn near_edge(design: &Design, top: f64, inset: f64) -> Option<Field> {
    const STEPS: u32 = 50;
    let (bounds, blank) = (design.blank.bounds(), design.blank);
    let bottom = bounds.y0 + inset;
    let half = (1..=STEPS)
        .rev()
        .map(|step| LONGEST_LINE * bounds.x1 * f64::from(step) / f64::from(STEPS))
        .find(|&x| blank.depth_inside(Point::new(x, bottom)) > 0.99 * inset)?;
    (top > bottom).then(|| Field::Strip(Rect::new(-half, bottom, half, top)))
}

/// The face of a player's rosette. The one in the centre is the title's.
fn rosette(design: &Design) -> Option<Field> {
    let plaques = design.board.markings.plaques.iter().filter(|plaque| plaque.owner.is_some());
    let toward = |face: &Rect| face.center().to_vec2().dot(BOTTOM_LEFT);
    let faces = plaques.map(|plaque| rosette_face(design.pitch, plaque));
    faces.max_by(|a, b| toward(a).total_cmp(&toward(b))).map(Field::Panel)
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

#[derive(Clone, Copy)]
enum Field {
    /// A box, where the words have a rule under them.
    Panel(Rect),
    /// A long, low box, where they have a diamond at each end.
    Strip(Rect),
    /// A strip that is bent round the near side of a rim, between two radii.
    Ring { inner: f64, outer: f64 },
}

/// Centred lines, with the first baseline at zero.
struct Wrapping {
    lines: Vec<String>,
    /// Round the letters themselves, in ems.
    ink: Rect,
}

/// The text on one line, and on two and three if it has the words, as even as they can be.
fn wrappings(text: &str) -> Vec<Wrapping> {
    let words: Vec<&str> = text.split(' ').collect();
    let widths: Vec<f64> =
        words.iter().map(|word| Weight::Regular.width(&format!("{word} "))).collect();
    let end = words.len();
    let cost = |cuts: &Vec<usize>| {
        let widest =
            cuts.windows(2).map(|cut| widths[cut[0]..cut[1]].iter().sum()).fold(0.0, f64::max);
        let is_pause = |cut: &&usize| words[**cut - 1].ends_with([',', '.', ':', ';', '!']);
        widest * AT_A_PAUSE.powi(cuts[1..].iter().filter(is_pause).count() as i32)
    };
    let in_two = (1..end).map(|cut| vec![0, cut, end]).collect();
    let in_three = (1..end).flat_map(|a| (a + 1..end).map(move |b| vec![0, a, b, end])).collect();
    [vec![vec![0, end]], in_two, in_three]
        .into_iter()
        .filter_map(|ways| ways.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))))
        .map(|cuts| {
            Wrapping::new(cuts.windows(2).map(|cut| words[cut[0]..cut[1]].join(" ")).collect())
        })
        .collect()
}

impl Wrapping {
    fn new(lines: Vec<String>) -> Self {
        let mut block = Self { lines, ink: Rect::new(0.0, 0.0, 0.0, CAP_HEIGHT) };
        let ink =
            block.texts().fold(block.ink, |ink, line| ink.union(line.outline().bounding_box()));
        let half = ink.x1.max(-ink.x0);
        block.ink = Rect { x0: -half, x1: half, ..ink };
        block
    }

    pub fn breaks(&self) -> i32 {
        self.lines.len() as i32 - 1
    }

    fn texts(&self) -> impl Iterator<Item = Text> {
        let line = |(row, line): (u8, &String)| {
            Text::new(line, 1.0, (0.0, -LEADING * f64::from(row))).aligned(0.5)
        };
        (0..).zip(&self.lines).map(line)
    }

    fn flourish(&self, area: Field) -> Vec<[Point; 4]> {
        let diamond = |centre: Point| {
            let (along, up) = (Vec2::new(DIAMOND, 0.0), Vec2::new(0.0, 0.7 * DIAMOND));
            [centre + along, centre + up, centre - along, centre - up]
        };
        match area {
            Field::Panel(_) => {
                let (y, reach) = (self.ink.y0 - RULE_DROP, self.ink.x1.clamp(1.0, RULE_REACH));
                let taper = |side: f64| {
                    [(1.7 * DIAMOND, 0.0), (0.55, 0.04), (reach, 0.0), (0.55, -0.04)]
                        .map(|(x, rise)| Point::new(side * x, y + rise))
                };
                vec![taper(-1.0), diamond(Point::new(0.0, y)), taper(1.0)]
            }
            Field::Strip(_) | Field::Ring { .. } => {
                let y = (0.8 * CAP_HEIGHT - LEADING * f64::from(self.breaks())) / 2.0;
                let x = self.ink.x1 + DIAMOND_OFFSET;
                vec![diamond(Point::new(-x, y)), diamond(Point::new(x, y))]
            }
        }
    }

    fn bounds(&self, area: Field) -> Rect {
        self.ink.union(shapes::bounds(self.flourish(area).into_iter().flatten()))
    }

    /// The largest em at which it fits.
    pub fn size_in(&self, area: Field) -> f64 {
        let (width, height) = match area {
            Field::Panel(room) | Field::Strip(room) => (room.width(), room.height()),
            Field::Ring { inner, outer } => (WIDEST_SWEEP * inner, outer - inner),
        };
        let bounds = self.bounds(area);
        (width / bounds.width()).min(height / bounds.height())
    }

    /// The words and their flourish, in the middle of the area.
    pub fn set(&self, area: Field, size: f64) -> (Vec<Text>, BezPath) {
        let centred =
            Affine::scale(size) * Affine::translate(-self.bounds(area).center().to_vec2());
        let flourish = |place: &dyn Fn(Point) -> Point| {
            let parts = self.flourish(area).into_iter();
            parts.flat_map(|part| shapes::polygon(part.map(|at| place(centred * at)))).collect()
        };
        let lines = self.texts().map(|mut line| {
            (line.at, line.size) = (centred * line.at, size);
            line
        });
        match area {
            Field::Panel(room) | Field::Strip(room) => {
                let place = |at: Point| at + room.center().to_vec2();
                (
                    lines.map(|line| line.clone().moved_to(place(line.at))).collect(),
                    flourish(&place),
                )
            }
            Field::Ring { inner, outer } => {
                let radius = f64::midpoint(inner, outer);
                let letters = lines.flat_map(|line| bent(&line, radius)).collect();
                (letters, flourish(&|at| round(at, radius).0))
            }
        }
    }
}

/// Where a point of a strip goes when the strip's middle is bent to `radius`, and how it turns.
fn round(at: Point, radius: f64) -> (Point, f64) {
    let turn = at.x / radius;
    ((unit_at(turn - FRAC_PI_2) * (radius - at.y)).to_point(), turn)
}

/// Each letter by itself, with its head toward the centre.
fn bent(line: &Text, radius: f64) -> Vec<Text> {
    let (mut pen, mut letters) = (-line.width() / 2.0, Vec::new());
    for glyph in line.weight.glyphs(&line.content) {
        let middle = Point::new(pen + line.size * glyph.advance / 2.0, line.at.y);
        let (at, turn) = round(middle, radius);
        if glyph.character != ' ' {
            letters.push(Text::new(glyph.character, line.size, at).aligned(0.5).turned(turn));
        }
        pen += line.size * (glyph.advance + glyph.kerning);
    }
    letters
}
