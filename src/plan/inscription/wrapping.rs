//! An inscription's words as centred lines, with their flourish. Lengths are in ems.

use kurbo::{Affine, BezPath, PathEl, Point, Rect, Shape as _, Size, Vec2};

use super::Inscription;
use super::rooms::Field;
use crate::drawing::Text;
use crate::font::{CAP_HEIGHT, OwnFont};
use crate::geometry::shapes;
use crate::geometry::trig::{rotation, unit_at};

const LEADING: f64 = 1.25;
/// Half the length of a diamond, and how far its centre stands from the words.
const DIAMOND: f64 = 0.2;
const DIAMOND_OFFSET: f64 = 0.75;
/// From the foot of the words to the rule under them, and that rule's greatest half-length.
const RULE_DROP: f64 = 0.4;
const RULE_REACH: f64 = 2.2;
/// A line that ends at a comma or the like counts as this much of its width.
const AT_A_PAUSE: f64 = 0.8;

pub(super) struct Wrapping {
    /// The first baseline is at zero.
    lines: Vec<Text>,
    /// Round the letters themselves.
    ink: Rect,
}

impl Wrapping {
    /// The text on one line, and on two and three if it has the words, as even as they can be.
    /// Text with line breaks of its own is broken only there.
    pub fn all(text: &str, font: Option<&OwnFont>) -> Vec<Self> {
        if text.contains('\n') {
            return vec![Self::new(text.lines().map(String::from), font)];
        }
        let words: Vec<&str> = text.split(' ').collect();
        let width =
            |word: &&str| Text::new(format!("{word} "), 1.0, Point::ZERO).in_font(font).width();
        let (widths, end): (Vec<f64>, _) = (words.iter().map(width).collect(), words.len());
        let cost = |cuts: &Vec<usize>| {
            let widest =
                cuts.windows(2).map(|cut| widths[cut[0]..cut[1]].iter().sum()).fold(0.0, f64::max);
            let is_pause = |cut: &&usize| words[**cut - 1].ends_with([',', '.', ':', ';', '!']);
            widest * AT_A_PAUSE.powi(cuts[1..].iter().filter(is_pause).count() as i32)
        };
        let in_two = (1..end).map(|cut| vec![0, cut, end]).collect();
        let in_three =
            (1..end).flat_map(|a| (a + 1..end).map(move |b| vec![0, a, b, end])).collect();
        [vec![vec![0, end]], in_two, in_three]
            .into_iter()
            .filter_map(|ways| ways.into_iter().min_by(|a, b| cost(a).total_cmp(&cost(b))))
            .map(|cuts| Self::new(cuts.windows(2).map(|cut| words[cut[0]..cut[1]].join(" ")), font))
            .collect()
    }

    fn new(lines: impl Iterator<Item = String>, font: Option<&OwnFont>) -> Self {
        let line = |(row, words): (u8, String)| {
            let line =
                Text::new(words, 1.0, (0.0, -LEADING * f64::from(row))).in_font(font).aligned(0.5);
            // A script's swash may reach well past its last letter's width.
            let aside = line.outline().bounding_box().center().x;
            line.clone().moved_to(line.at - Vec2::new(aside, 0.0))
        };
        let lines: Vec<Text> = (0..).zip(lines).map(line).collect();
        let ink = lines.iter().fold(Rect::new(0.0, 0.0, 0.0, CAP_HEIGHT), |ink, line| {
            ink.union(line.outline().bounding_box())
        });
        Self { lines, ink }
    }

    pub fn breaks(&self) -> i32 {
        self.lines.len() as i32 - 1
    }

    fn flourish(&self, has_a_rule: bool) -> Vec<[Point; 4]> {
        let diamond = |centre: Point| {
            let (along, up) = (Vec2::new(DIAMOND, 0.0), Vec2::new(0.0, 0.7 * DIAMOND));
            [centre + along, centre + up, centre - along, centre - up]
        };
        if has_a_rule {
            let y = self.ink.y0 - RULE_DROP;
            let reach = self.ink.x1.clamp(1.0, RULE_REACH);
            let taper = |side: f64| {
                [(1.7 * DIAMOND, 0.0), (0.55, 0.04), (reach, 0.0), (0.55, -0.04)]
                    .map(|(x, rise)| Point::new(side * x, y + rise))
            };
            return vec![taper(-1.0), diamond(Point::new(0.0, y)), taper(1.0)];
        }
        let (x, y) = (
            self.ink.x1 + DIAMOND_OFFSET,
            (0.8 * CAP_HEIGHT - LEADING * f64::from(self.breaks())) / 2.0,
        );
        vec![diamond(Point::new(-x, y)), diamond(Point::new(x, y))]
    }

    fn bounds(&self, has_a_rule: bool) -> Rect {
        self.ink.union(shapes::bounds(self.flourish(has_a_rule).into_iter().flatten()))
    }

    pub fn extent(&self, has_a_rule: bool) -> Size {
        self.bounds(has_a_rule).size()
    }

    /// At an em of `size` millimetres.
    pub fn set(&self, field: Field, size: f64) -> Inscription {
        let has_a_rule = field.has_a_rule();
        let centred =
            Affine::scale(size) * Affine::translate(-self.bounds(has_a_rule).center().to_vec2());
        let flourish: BezPath =
            self.flourish(has_a_rule).into_iter().flat_map(shapes::polygon).collect();
        let lines = self.lines.iter().filter(|line| !line.content.is_empty());
        match field {
            Field::Straight { centre, turn, .. } => {
                let place = Affine::translate(centre.to_vec2()) * rotation(turn) * centred;
                let placed = |line: &Text| {
                    let mut line = line.clone().turned(turn);
                    (line.at, line.size) = (place * line.at, size);
                    line
                };
                Inscription {
                    words: lines.map(placed).collect(),
                    size,
                    flourish: place * flourish,
                    ..Inscription::default()
                }
            }
            Field::Bent { angle, radius, .. } => {
                let bend = |path: BezPath| bent(&(centred * path), angle, radius);
                Inscription {
                    bent: lines.map(|line| bend(line.outline())).collect(),
                    size,
                    flourish: bend(flourish),
                    ..Inscription::default()
                }
            }
        }
    }
}

/// Round a circle, and upright from the near side. The outlines themselves are bent, so that joined
/// letters stay joined.
fn bent(path: &BezPath, angle: f64, radius: f64) -> BezPath {
    let outward = unit_at(angle).y.signum();
    let bend = |at: Point| {
        (unit_at(angle - outward * at.x / radius) * (radius + outward * at.y)).to_point()
    };
    let step = |step| match step {
        PathEl::MoveTo(to) => PathEl::MoveTo(bend(to)),
        PathEl::LineTo(to) => PathEl::LineTo(bend(to)),
        PathEl::QuadTo(a, to) => PathEl::QuadTo(bend(a), bend(to)),
        PathEl::CurveTo(a, b, to) => PathEl::CurveTo(bend(a), bend(b), bend(to)),
        PathEl::ClosePath => PathEl::ClosePath,
    };
    path.iter().map(step).collect()
}
