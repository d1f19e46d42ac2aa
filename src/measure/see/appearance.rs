//! The colours in and round a hole, which tell a piece from a hole, and a hand from bare board.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Circle, Point, Rect, Vec2};

use super::camera::Camera;
use super::raster::{Rectified, colour_at, halved};
use crate::geometry::fitting::median;
use crate::geometry::shapes;
use crate::measure::read::flattened;
use crate::rgb_image::RgbImage;

const SECTORS: usize = 8;
/// Two shades nearer than this are one. A marble and bare wood are 0.3 to 0.8 apart.
const SAME_SHADE: f64 = 0.24;
/// A shade that this share of the holes show is a hole's own. One player's pieces are 8% of a star.
const COMMON: f64 = 0.14;
/// A sensor gives up at about this level.
const BURNT_OUT: f64 = 249.0;

/// Red, green and blue, from 0 to 255.
#[derive(Clone, Copy, Debug)]
pub struct Tone([f64; 3]);

impl Tone {
    fn median(colours: impl Iterator<Item = Self> + Clone) -> Self {
        Self(
            [0, 1, 2].map(|channel| median(colours.clone().map(|it| it.0[channel])).unwrap_or(0.0)),
        )
    }

    fn light(self) -> f64 {
        self.0.iter().sum::<f64>() / 3.0 + 10.0
    }

    /// Each channel's share of the light is `within` so much of the other's.
    fn has_the_hue_of(self, other: Self, within: f64) -> bool {
        (0..3).all(|at| {
            (self.0[at] / self.light() - other.0[at] / other.light()).abs() < 3.0 * within
        })
    }

    /// Whether it could be of the same stuff, in other light. A grey has only its lightness to go by.
    fn could_be(self, other: Self, within: f64) -> bool {
        let is_grey = other.has_the_hue_of(Self([other.light() - 10.0; 3]), 0.02);
        self.has_the_hue_of(other, within) && (!is_grey || self.is_like(other))
    }

    /// Within what grain and uneven light do to one surface, over a pitch or so.
    pub fn is_like(self, other: Self) -> bool {
        self.has_the_hue_of(other, 0.02) && (self.light() / other.light()).ln().abs() < 0.14
    }

    pub fn is_burnt_out(self) -> bool {
        self.0.iter().all(|&channel| channel >= BURNT_OUT)
    }

    /// Two measures of hue, and one of lightness that counts for little, since shadows change it.
    fn shade(self) -> [f64; 3] {
        let [red, green, blue] = self.0;
        let light = red.max(green).max(blue) + 40.0;
        [(red - green) / light, (f64::midpoint(red, green) - blue) / light, 0.22 * light.ln()]
    }
}

pub struct Appearance {
    pub inside: Tone,
    /// Of the board, just outside the rim.
    pub ground: Tone,
    /// Of each sector of the inside, clear of any symbol in the middle.
    shades: [[f64; 3]; SECTORS],
}

impl Appearance {
    pub fn at(rectified: &Rectified, hole: Circle, spacing: f64) -> Self {
        let round = |radius: f64, turns: f64| {
            let place = hole.center + Vec2::from_angle(TAU * turns) * radius;
            Tone(colour_at(&rectified.picture, rectified.to_pixels * place).map(f64::from))
        };
        let sectors: [Tone; SECTORS] = std::array::from_fn(|sector| {
            Tone::median((0..9).map(|spot| {
                let turns = (sector as f64 + f64::from(spot / 3) / 3.0) / SECTORS as f64;
                round(hole.radius * (0.52 + 0.12 * f64::from(spot % 3)), turns)
            }))
        });
        let outside = f64::midpoint(hole.radius, 0.5 * spacing)
            .min(1.45 * hole.radius)
            .max(1.12 * hole.radius);
        Self {
            inside: Tone::median(sectors.into_iter()),
            ground: Tone::median((0..29).map(|spot| round(outside, f64::from(spot) / 29.0))),
            shades: sectors.map(Tone::shade),
        }
    }

    /// Of something as large as a marble or a die, where the holes lie one apart.
    pub fn of_a_piece(rectified: &Rectified, at: Point) -> Self {
        let [inside, outside] = [0.2, 0.4].map(|it| Self::at(rectified, Circle::new(at, it), 1.4));
        Self { ground: outside.ground, ..inside }
    }

    /// Whether its inside looks like the board round it.
    pub fn is_plain(&self) -> bool {
        self.inside.is_like(self.ground)
    }

    fn darkness(&self) -> f64 {
        (self.ground.light() / self.inside.light()).ln()
    }

    /// Whether it has the wood's own hue, and is darker. A piece is paler, or of another colour.
    pub fn is_a_knot(&self) -> bool {
        self.darkness() > 0.0 && self.inside.could_be(self.ground, 0.08)
    }

    /// Whether it is the wood that many of these holes lie in, seen between patches of paint.
    pub fn is_bare_among(&self, holes: &[&Self]) -> bool {
        4 * holes.iter().filter(|it| self.inside.could_be(it.ground, 0.02)).count() >= holes.len()
    }

    /// Against the wood round each.
    pub fn is_as_dark_as(&self, holes: &[&Self]) -> bool {
        median(holes.iter().map(|it| it.darkness()))
            .is_some_and(|it| (it - self.darkness()).abs() < 0.2)
    }

    /// The inside's, and then the ground's.
    pub fn levels(&self) -> [f64; 6] {
        std::array::from_fn(|at| if at < 3 { self.inside.0[at] } else { self.ground.0[at - 3] })
    }

    /// Whether its inside could be this colour, in more or less light.
    pub fn has_the_hue_of(&self, other: Tone) -> bool {
        self.inside.has_the_hue_of(other, 0.06)
    }

    pub fn is_white_inside(&self) -> bool {
        self.inside.0.iter().all(|&level| level > 110.0) && self.has_the_hue_of(Tone([200.0; 3]))
    }

    /// Whether nearly all of it is of a shade that few of the holes show anywhere. The table, seen
    /// through some of the holes, shows at least in part through many.
    pub fn is_odd_among(&self, holes: &[&Self]) -> bool {
        let is_same = |a: &[f64; 3], b: &[f64; 3]| apart(a, b) < SAME_SHADE;
        let is_common = |shade: &&[f64; 3]| {
            let sharing =
                holes.iter().filter(|hole| hole.shades.iter().any(|it| is_same(it, shade)));
            sharing.count() as f64 >= COMMON * holes.len() as f64
        };
        self.shades.iter().filter(is_common).count() <= 2
    }
}

fn apart(a: &[f64; 3], b: &[f64; 3]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a - b).powi(2)).sum::<f64>().sqrt()
}

/// The middles of patches as large as a piece, whose shade is unlike the board's on every side: dice
/// have no rim to be found by. The holes lie one apart, and the plainest patch comes first.
pub fn patches(rectified: &Rectified) -> Vec<Point> {
    /// A white die on pale wood differs by a little more.
    const LEAST: f64 = 0.11;
    /// One of these may fall on a pip.
    const WITHIN: [f64; 2] = [0.1, 0.21];
    const AROUND: f64 = 0.52;
    let coarse = halved(&halved(&halved(&rectified.picture)));
    let shrink = Affine::scale(1.0 / 8.0);
    let to_pixels = shrink * rectified.to_pixels;
    let shade = |at: Point| {
        let [red, yellow, light] = Tone(colour_at(&coarse, to_pixels * at).map(f64::from)).shade();
        // No shadow is so small as a patch, so lightness counts for more here.
        [red, yellow, 2.0 * light]
    };
    let ways: [Vec2; SECTORS] =
        std::array::from_fn(|way| Vec2::from_angle(TAU * way as f64 / SECTORS as f64));
    let plainness = |at: Point| {
        let step = |&way: &Vec2| {
            let outside = shade(at + way * AROUND);
            let [inner, outer] = WITHIN.map(|out| apart(&shade(at + way * out), &outside));
            inner.max(outer)
        };
        ways.iter().map(step).fold(f64::MAX, f64::min)
    };
    let to_board = to_pixels.inverse();
    let places = coarse.places().map(|(x, y)| to_board * Point::new(x.into(), y.into()));
    let mut found: Vec<(Point, f64)> =
        places.map(|at| (at, plainness(at))).filter(|it| it.1 > LEAST).collect();
    found.sort_by(|a, b| b.1.total_cmp(&a.1));
    let mut middles = Vec::new();
    while let Some(&(best, _)) = found.first() {
        let patch: Vec<Point> =
            found.extract_if(.., |it| it.0.distance(best) < AROUND).map(|it| it.0).collect();
        middles.push(shapes::mean(&patch));
    }
    middles
}

/// The share of an outline on the board along which the picture changes from one colour to another.
pub fn share_of_edge(picture: &RgbImage, camera: &Camera, outline: &BezPath) -> f64 {
    /// In pitches: how often it is tested, and how far to either side. The lens is known less well
    /// beyond the holes.
    const STEP: f64 = 0.25;
    const ASIDE: f64 = 0.25;
    let frame = Rect::new(0.0, 0.0, picture.width().into(), picture.height().into());
    let tone = |at: Point, across: Vec2| {
        let pixels = [0.8, 1.0, 1.2].map(|share| camera.pixel(at + across * share * ASIDE));
        let tones = pixels.into_iter().map(|pixel| Tone(colour_at(picture, pixel).map(f64::from)));
        pixels.iter().all(|&pixel| frame.contains(pixel)).then(|| Tone::median(tones))
    };
    let mut places = 0;
    let mut in_frame = 0;
    let mut changing = 0;
    for side in flattened(&(Affine::scale(0.05) * outline))
        .into_iter()
        .map(|side| Affine::scale(20.0) * side)
    {
        let count = (side.length() / STEP).ceil();
        let across = (side.p1 - side.p0).normalize().turn_90();
        for at in
            (0..count as u32).map(|step| side.p0.lerp(side.p1, (f64::from(step) + 0.5) / count))
        {
            let sides = tone(at, across).zip(tone(at, -across));
            places += 1;
            in_frame += u32::from(sides.is_some());
            changing += u32::from(sides.is_some_and(|(inside, outside)| !inside.is_like(outside)));
        }
    }
    // An edge that is mostly out of the frame says too little.
    f64::from(changing) / f64::from(in_frame.max(2 * places / 3))
}

/// How far a round thing stands out from what is round it, on all but a few sides, in levels.
pub fn contrast(picture: &RgbImage, round: Circle) -> f64 {
    let step = |sector: usize| {
        let way = Vec2::from_angle(TAU * sector as f64 / SECTORS as f64) * round.radius;
        let [inside, outside] = [0.4, 1.6].map(|out| colour_at(picture, round.center + way * out));
        apart(&inside.map(f64::from), &outside.map(f64::from))
    };
    let mut steps: [f64; SECTORS] = std::array::from_fn(step);
    steps.sort_by(f64::total_cmp);
    steps[SECTORS / 4]
}
