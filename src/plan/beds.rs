//! Several boards of one blank on a machine's bed.

use kurbo::{Point, Size, Vec2};

use super::Face;
use super::panels::SKIRT;
use crate::design::{Blank, BlankShape, Method};
use crate::geometry::{EPSILON, shapes};

/// Between two parts, in millimetres. A router's tabs need a web of waste to hold on to.
pub(super) const LASER_GAP: f64 = 2.0;
const ROUTER_WEB: f64 = 12.0;
const PRINTER_GAP: f64 = 5.0;

/// As many blanks as go on one bed.
pub(crate) struct BedLayout {
    /// Their centres, from the top left. The whole block is centred on the origin.
    pub centres: Vec<Point>,
    /// By a quarter.
    pub is_turned: bool,
}

impl BedLayout {
    /// `None` without a bed.
    pub fn of(face: &Face) -> Option<Self> {
        let design = &face.design;
        let [width, depth] = face.design.machine.bed?;
        let (gap, margin) = match design.method {
            Method::Printer => (PRINTER_GAP, SKIRT.to_vec2() / 2.0),
            Method::Router => (2.0 * design.end_mill().diameter + ROUTER_WEB, face.margin),
            Method::Laser | Method::Hand | Method::Paper => {
                (design.machine.kerf + LASER_GAP, face.margin)
            }
        };
        let room = Size::new(width, depth) - (2.0 * margin).to_size();
        let mut ways = Vec::new();
        for (is_turned, blank) in [(false, design.blank), (true, design.blank.turned_a_quarter())] {
            let size = blank.bounds().size();
            ways.push(Self { centres: rows(size, gap, room, false), is_turned });
            // Round boards nest either way, and hexagons along their flats.
            let nests = |is_along_flats| {
                blank.shape == BlankShape::Round
                    || (blank.shape == BlankShape::Hexagon && is_along_flats)
            };
            ways.extend(
                nests(!is_turned).then(|| Self { centres: rows(size, gap, room, true), is_turned }),
            );
            let across = |size: Size| Size::new(size.height, size.width);
            let columns = rows(across(size), gap, across(room), true)
                .into_iter()
                .map(|at| Point::new(-at.y, -at.x));
            ways.extend(nests(is_turned).then(|| Self { centres: columns.collect(), is_turned }));
        }
        ways.into_iter()
            .rev()
            .max_by_key(|way| way.centres.len())
            .filter(|way| !way.centres.is_empty())
    }

    /// The first `count` places, centred on the origin, and the rectangle round their blanks.
    pub fn block(&self, blank: Blank, count: usize) -> (Vec<Vec2>, Blank) {
        let centres = &self.centres[..count];
        let blank = if self.is_turned { blank.turned_a_quarter() } else { blank };
        let bounds = shapes::bounds(centres.iter().copied());
        (
            centres.iter().map(|&at| at - bounds.center()).collect(),
            Blank::rectangle(bounds.size() + blank.bounds().size()),
        )
    }
}

/// In nested rows, every other one is moved along by half a step.
fn rows(size: Size, gap: f64, room: Size, is_nested: bool) -> Vec<Point> {
    let along = size.width + gap;
    let down = if is_nested { along * 0.75_f64.sqrt() } else { size.height + gap };
    let steps = |start: f64, step: f64, most: f64| {
        (0..)
            .map(move |it| start + step * f64::from(it))
            .take_while(move |&it| it <= most + EPSILON)
    };
    let row = |(index, y): (usize, f64)| {
        let start = if is_nested && index % 2 == 1 { along / 2.0 } else { 0.0 };
        steps(start, along, room.width - size.width).map(move |x| Point::new(x, -y))
    };
    steps(0.0, down, room.height - size.height).enumerate().flat_map(row).collect()
}
