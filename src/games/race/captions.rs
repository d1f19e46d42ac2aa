//! Finds room for the words beside each home, entry and safe row. Words with no room are left out.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use geo::{Contains, Distance, Euclidean, Polygon};
use kurbo::{Affine, Line, Point, Rect, Vec2};

use super::Track;
use crate::board::{Caption, Colour, Hole, PAINT_REACH, Role};
use crate::font::{CAP_HEIGHT, Weight};
use crate::geometry::trig::{angle_of, cos, rotation, unit_at};
use crate::geometry::{areas, shapes};

/// Ems of the three sizes of lettering, as shares of the distance between the closest holes.
const LARGE: f64 = 0.27;
const MEDIUM: f64 = 0.2;
const SMALL: f64 = 0.17;
/// How close words may come to a bare hole's centre. A paper board's circles reach to a third.
const HOLE_ROOM: f64 = 0.4;
const STAR_ROOM: f64 = 0.66;
/// From the track's lines: beyond the edge of the track's ground if there is room, or else on it.
const LINE_ROOM: [f64; 2] = [0.6, 0.15];

/// Room is found for these words, so that the board is the same under any rules.
pub(crate) const LONGEST_ENTERING: &str = "on a 1 or 6";

/// Every seat's captions, and the box that each takes.
pub(super) struct Lettering {
    pub captions: Vec<Caption>,
    pub boxes: Vec<Polygon>,
}

/// A line of a caption: its words for a player, its size, and how far above the middle it stands.
type CaptionLine = (fn(Colour) -> String, f64, f64);

pub(super) fn place(track: &Track, holes: &[Hole], lines: &[Line], scale: f64) -> Lettering {
    let lettering = Lettering { captions: Vec::new(), boxes: Vec::new() };
    let ground = areas::grown(&areas::hull(holes.iter().map(|hole| hole.at)), 0.46 * scale);
    let mut placer = Placer { track, holes, lines, scale, ground, lettering };
    let home = shapes::mean(&track.home);

    let name: CaptionLine = (|colour| format!("{} HOME", colour.name().to_uppercase()), LARGE, 0.0);
    let inward = match track.home[..] {
        [first, .., last] if shapes::is_straight(&track.home) => {
            let across = (last - first).turn_90();
            angle_of(across * -across.dot(home.to_vec2()).signum())
        }
        _ => angle_of(-home.to_vec2()),
    };
    // Read from the home's side, so upright for its player.
    let beside_home = round_from(inward).map(|angle| (angle, upright(angle - FRAC_PI_2)));
    placer.try_each(&[name], true, &track.home, beside_home.collect());

    let start: [CaptionLine; 2] =
        [(|_| "START".into(), MEDIUM, 0.13), (|_| LONGEST_ENTERING.into(), SMALL, -0.14)];
    let toward_home = angle_of(home - track.way[0]);
    placer.try_each(
        &start,
        false,
        &track.way[..1],
        round_from(toward_home).map(|angle| (angle, 0.0)).collect(),
    );

    if let [first, .., last] = track.safe[..]
        && shapes::is_straight(&track.safe)
    {
        let along = angle_of(last - first);
        let sides =
            |first: f64| [first, -first].map(|side| (along + side * FRAC_PI_2, along)).to_vec();
        let row: CaptionLine =
            (|colour| format!("{} SAFE ROW", colour.name().to_uppercase()), SMALL, 0.0);
        placer.try_each(&[row], false, &track.safe, sides(1.0));
        placer.try_each(&[(|_| "FINISH".into(), SMALL, 0.0)], false, track.finish(), sides(-1.0));
    }
    placer.lettering
}

/// Directions ever further from `first`, to either side.
fn round_from(first: f64) -> impl Iterator<Item = f64> {
    (0..24).map(move |step: i32| {
        first + f64::from((step + 1) / 2 * (-1i32).pow(step as u32)) * TAU / 24.0
    })
}

/// The way along a line that reads from left to right.
fn upright(angle: f64) -> f64 {
    if cos(angle) < -1e-6 { angle + PI } else { angle }
}

struct Placer<'a> {
    track: &'a Track,
    holes: &'a [Hole],
    lines: &'a [Line],
    scale: f64,
    /// Words stay on this, so that they never make a paper board larger.
    ground: geo::MultiPolygon,
    lettering: Lettering,
}

impl Placer<'_> {
    /// Sets `words` just outside the paint round `beside`, in the first of `places` with room.
    /// A place is the direction to go, and the angle of the lettering.
    fn try_each(
        &mut self,
        words: &[CaptionLine],
        has_symbol: bool,
        beside: &[Point],
        places: Vec<(f64, f64)>,
    ) {
        let block = self.block(words, has_symbol);
        let middle = shapes::mean(beside);
        let gap = self.scale * if words[0].1 == SMALL { 0.045 } else { 0.2 };
        let placement = |(direction, angle): (f64, f64)| {
            let outward = unit_at(direction);
            let furthest = |points: &mut dyn Iterator<Item = Vec2>| {
                points.map(|offset| offset.dot(outward)).fold(0.0, f64::max)
            };
            let paint =
                furthest(&mut beside.iter().map(|&at| at - middle)) + PAINT_REACH * self.scale;
            let own =
                furthest(&mut corners(block, rotation(angle)).into_iter().map(Point::to_vec2));
            let centre = middle + outward * (paint + gap + own);
            (Affine::translate(centre.to_vec2()) * rotation(angle), angle)
        };
        let with_room = |room: &f64| {
            places
                .iter()
                .copied()
                .map(placement)
                .find(|&(to_place, _)| self.has_room(block, to_place, *room))
        };
        let found = if words[0].1 == SMALL { &LINE_ROOM[1..] } else { &LINE_ROOM }
            .iter()
            .find_map(with_room);
        let Some((to_place, angle)) = found else { return };
        for (seat, (colour, turn)) in self.track.turns().enumerate() {
            self.lettering.boxes.push(areas::polygon_through(corners(block, turn * to_place)));
            self.lettering.captions.extend(words.iter().map(|&(text, size, above)| Caption {
                text: text(colour),
                at: turn * to_place * Point::new(0.0, above * self.scale),
                angle: angle - TAU * seat as f64 / self.track.seats as f64,
                height: size * self.scale,
                symbol: has_symbol.then_some(colour),
            }));
        }
    }

    /// The box that holds these words for any of the players.
    fn block(&self, words: &[CaptionLine], has_symbol: bool) -> Rect {
        let line = |&(text, size, above): &CaptionLine| {
            let ems = self.track.colours().iter().map(|&colour| Weight::Bold.width(&text(colour)));
            let ems = ems.fold(0.0, f64::max) + if has_symbol { 1.3 } else { 0.0 };
            Rect::from_center_size((0.0, above), (ems * size, CAP_HEIGHT * size))
        };
        words.iter().map(line).fold(Rect::ZERO, |a, b| a.union(b)).scale_from_origin(self.scale)
    }

    fn has_room(&self, block: Rect, to_place: Affine, line_room: f64) -> bool {
        let turned =
            |(_, turn): (Colour, Affine)| areas::polygon_through(corners(block, turn * to_place));
        let copies: Vec<Polygon> = self.track.turns().map(turned).collect();
        let own = &copies[0];
        let margin = 0.04 * self.scale;
        let clears_hole = |hole: &Hole| {
            let room = match hole.owner {
                _ if hole.is_shortcut || hole.role == Role::Centre => STAR_ROOM,
                Some(_) => PAINT_REACH + 0.03,
                None => HOLE_ROOM,
            };
            Euclidean.distance(own, &geo::Point(shapes::geo_coord(hole.at))) >= room * self.scale
        };
        // The paint along a safe row is wider than its line.
        let painted = self.lines.iter().skip(self.track.seats * self.track.way.len());
        let clears = |line: &Line, room: f64| {
            Euclidean.distance(own, &areas::line_through([line.p0, line.p1])) >= room * self.scale
        };
        let homes = || {
            self.track
                .turns()
                .map(|(_, turn)| areas::hull(self.track.home.iter().map(move |&at| turn * at)))
        };
        self.ground.contains(own)
            && self.holes.iter().all(clears_hole)
            && self.lines.iter().all(|line| clears(line, line_room))
            && painted.into_iter().all(|line| clears(line, PAINT_REACH + 0.03))
            && homes()
                .all(|home| Euclidean.distance(own, home.exterior()) >= PAINT_REACH * self.scale)
            && copies[1..]
                .iter()
                .chain(&self.lettering.boxes)
                .all(|other| Euclidean.distance(own, other) > margin)
    }
}

fn corners(Rect { x0, y0, x1, y1 }: Rect, placement: Affine) -> [Point; 4] {
    [(x0, y0), (x1, y0), (x1, y1), (x0, y1)].map(|corner| placement * Point::from(corner))
}
