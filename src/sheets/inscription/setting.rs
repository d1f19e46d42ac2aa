//! Breaking an inscription into lines, and setting them straight or round a rim.

use std::f64::consts::{FRAC_PI_2, PI};

use kurbo::{Affine, BezPath, Point, Rect, Shape, Vec2};

use crate::drawing::Text;
use crate::font::{CAP_HEIGHT, Weight};
use crate::geometry::shapes;
use crate::geometry::trig::unit_at;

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

#[derive(Clone, Copy)]
pub(super) enum Ground {
    /// A box, where the words have a rule under them.
    Panel(Rect),
    /// A long, low box, where they have a diamond at each end.
    Strip(Rect),
    /// A strip that is bent round the near side of a rim, between two radii.
    Ring { inner: f64, outer: f64 },
}

/// Centred lines, with the first baseline at zero.
pub(super) struct Block {
    lines: Vec<String>,
    /// Round the letters themselves, in ems.
    ink: Rect,
}

/// The text on one line, and on two and three if it has the words, as even as they can be.
pub(super) fn wrappings(text: &str) -> Vec<Block> {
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
            Block::new(cuts.windows(2).map(|cut| words[cut[0]..cut[1]].join(" ")).collect())
        })
        .collect()
}

impl Block {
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

    fn flourish(&self, ground: Ground) -> Vec<[Point; 4]> {
        let diamond = |centre: Point| {
            let (along, up) = (Vec2::new(DIAMOND, 0.0), Vec2::new(0.0, 0.7 * DIAMOND));
            [centre + along, centre + up, centre - along, centre - up]
        };
        match ground {
            Ground::Panel(_) => {
                let (y, reach) = (self.ink.y0 - RULE_DROP, self.ink.x1.clamp(1.0, RULE_REACH));
                let taper = |side: f64| {
                    [(1.7 * DIAMOND, 0.0), (0.55, 0.04), (reach, 0.0), (0.55, -0.04)]
                        .map(|(x, rise)| Point::new(side * x, y + rise))
                };
                vec![taper(-1.0), diamond(Point::new(0.0, y)), taper(1.0)]
            }
            Ground::Strip(_) | Ground::Ring { .. } => {
                let y = (0.8 * CAP_HEIGHT - LEADING * f64::from(self.breaks())) / 2.0;
                let x = self.ink.x1 + DIAMOND_OFFSET;
                vec![diamond(Point::new(-x, y)), diamond(Point::new(x, y))]
            }
        }
    }

    fn bounds(&self, ground: Ground) -> Rect {
        self.ink.union(shapes::bounds(self.flourish(ground).into_iter().flatten()))
    }

    /// The largest em at which it fits.
    pub fn size_in(&self, ground: Ground) -> f64 {
        let (width, height) = match ground {
            Ground::Panel(room) | Ground::Strip(room) => (room.width(), room.height()),
            Ground::Ring { inner, outer } => (WIDEST_SWEEP * inner, outer - inner),
        };
        let bounds = self.bounds(ground);
        (width / bounds.width()).min(height / bounds.height())
    }

    /// The words and their flourish, in the middle of the ground.
    pub fn set(&self, ground: Ground, size: f64) -> (Vec<Text>, BezPath) {
        let centred =
            Affine::scale(size) * Affine::translate(-self.bounds(ground).center().to_vec2());
        let flourish = |place: &dyn Fn(Point) -> Point| {
            let parts = self.flourish(ground).into_iter();
            parts.flat_map(|part| shapes::polygon(part.map(|at| place(centred * at)))).collect()
        };
        let lines = self.texts().map(|mut line| {
            (line.at, line.size) = (centred * line.at, size);
            line
        });
        match ground {
            Ground::Panel(room) | Ground::Strip(room) => {
                let place = |at: Point| at + room.center().to_vec2();
                (
                    lines.map(|line| line.clone().moved_to(place(line.at))).collect(),
                    flourish(&place),
                )
            }
            Ground::Ring { inner, outer } => {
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
