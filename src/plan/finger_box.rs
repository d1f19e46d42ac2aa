//! A laser's box: a floor and four sides with finger joints, a plate for the lid, and their places
//! on the sheets of stock.

use std::f64::consts::PI;

use kurbo::{Point, Rect, Size, Vec2};

use super::beds::LASER_GAP;
use crate::Result;
use crate::design::{Blank, Design, LID_PLAY, LidBox, Outline};
use crate::drawing::{Layer, Shape};
use crate::geometry::trig::{cos, sin};
use crate::geometry::{EPSILON, areas};
use crate::machining::{Operations, Program, Workpiece};

/// The dip for a finger in each end: half its width, and how far it goes below the plate. In millimetres.
const DIP: [f64; 2] = [13.0, 2.0];

/// One shape to cut, centred on the origin and at its finished size.
pub(crate) struct BoxPart {
    pub name: &'static str,
    pub count: usize,
    pub corners: Vec<Point>,
}

/// The floor, the plate, the front and back, and the two ends.
pub(crate) fn box_parts(finger_box: &LidBox) -> [BoxPart; 4] {
    let (t, height) = (finger_box.wall, finger_box.height());
    let Size { width, height: depth } = finger_box.outside.bounds().size();
    let [across, along] = [width, depth].map(|length| fingers(length, t, 4.0 * t));
    let upright = fingers(height, t, 2.0 * t);
    let reach = DIP[0].min(depth / 5.0);
    let dip = (0..=24).map(|step| PI * f64::from(step) / 24.0);
    let dip = dip.map(|angle| (-reach * cos(angle), -(t + DIP[1]) * sin(angle)));
    let part = |name, count, size: (f64, f64), sides: [Vec<(f64, f64)>; 4]| {
        let ends = Blank::rectangle(size.into()).corners();
        let side = |(index, steps): (usize, Vec<(f64, f64)>)| {
            let (from, to) = (ends[index], ends[(index + 1) % 4]);
            let way = (to - from).normalize();
            let place = move |(along, out)| from.midpoint(to) + way * along - way.turn_90() * out;
            [from].into_iter().chain(steps.into_iter().map(place))
        };
        BoxPart { name, count, corners: sides.into_iter().enumerate().flat_map(side).collect() }
    };
    let joint = |middles: &[(f64, f64)], out: f64| {
        middles
            .iter()
            .flat_map(|&(from, to)| [(from, 0.0), (from, out), (to, out), (to, 0.0)])
            .collect()
    };
    let [inner_width, inner_depth] = [width, depth].map(|length| length - 2.0 * t);
    let plate = (inner_width - 2.0 * LID_PLAY, inner_depth - 2.0 * LID_PLAY);
    [
        part(
            "Floor",
            1,
            (inner_width, inner_depth),
            [&across, &along, &across, &along].map(|it| joint(it, t)),
        ),
        part("Lid’s plate", 1, plate, Default::default()),
        part(
            "Front and back",
            2,
            (width, height),
            [joint(&across, -t), joint(&upright, -t), Vec::new(), joint(&upright, -t)],
        ),
        part(
            "Ends",
            2,
            (inner_depth, height),
            [joint(&along, -t), joint(&upright, t), dip.collect(), joint(&upright, t)],
        ),
    ]
}

/// Where each finger starts and ends, from the middle of a joint. Fingers and gaps are twice as wide
/// as the stock is thick, and keep `clear` of the joint's ends. A short joint has one.
fn fingers(length: f64, thickness: f64, clear: f64) -> Vec<(f64, f64)> {
    let width = (2.0 * thickness).min(length / 3.0);
    let count = (((length - 2.0 * clear + width) / (2.0 * width)) as u32).max(1);
    let start = |index: u32| (2.0 * f64::from(index) - f64::from(count) + 0.5) * width;
    (0..count).map(|index| (start(index), start(index) + width)).collect()
}

/// Parts that are cut from one sheet of stock.
#[derive(Clone)]
pub(crate) struct Nest {
    /// Round them all, and centred on the origin.
    pub size: Size,
    /// Each with its centre.
    pub parts: Vec<(Workpiece, Vec2)>,
    /// How many sheets are cut alike.
    pub copies: usize,
}

impl Nest {
    /// The sheets for so many boxes. `None` if a part is too large for the bed.
    pub fn all(design: &Design, finger_box: &LidBox, boxes: usize) -> Option<Vec<Self>> {
        let one: Vec<Workpiece> = box_parts(finger_box)
            .iter()
            .flat_map(|part| std::iter::repeat_n(workpiece(design, part), part.count))
            .collect();
        let gap = design.machine.kerf + LASER_GAP;
        let Size { width, height } = finger_box.outside.bounds().size();
        let unbounded = [2.0 * (width.max(height) + gap), f64::MAX];
        let room = Size::from(<(f64, f64)>::from(design.machine.bed.unwrap_or(unbounded)));
        let room = room - Size::new(design.machine.kerf, design.machine.kerf);
        let nested = |boxes: usize| nested(one.iter().cycle().take(boxes * one.len()), room, gap);
        // Whole boxes share a sheet, so that a few files serve for any number.
        let most = if design.machine.bed.is_some() { boxes } else { 1 };
        let sharing = (2..=most)
            .take_while(|&count| nested(count).is_some_and(|it| it.len() == 1))
            .last()
            .unwrap_or(1);
        let full =
            nested(sharing)?.into_iter().map(|nest| Self { copies: boxes / sharing, ..nest });
        Some(full.chain(nested(boxes % sharing)?).collect())
    }

    pub fn program(&self, design: &Design) -> Result<Program> {
        let blank = Blank::rectangle(self.size);
        let mut whole = Workpiece { outline: Outline::Blank(blank), ..self.parts[0].0.clone() };
        (whole.template.blank, whole.is_turned) = (blank.bounds(), false);
        let shift = whole.shift(design.machine.origin);
        let placed = |(part, place): &(Workpiece, Vec2)| Workpiece {
            place: Some(*place + shift),
            ..part.clone()
        };
        Program::burning(whole, &self.parts.iter().map(placed).collect::<Vec<_>>(), design)
    }
}

fn workpiece(design: &Design, part: &BoxPart) -> Workpiece {
    // A box is all outline, even where the board's files have only its holes.
    let mut design = design.clone();
    design.print.outline = true;
    let outline = Outline::Panel(areas::polygon_through(part.corners.iter().copied()));
    let mut piece = Workpiece::new(&design, design.blank, std::iter::empty(), &[]);
    for item in
        piece.template.drawing.items.iter_mut().filter(|it| it.style.layer == Layer::Outline)
    {
        item.shape = Shape::Path(outline.path());
    }
    piece.template.blank = outline.bounds();
    let operations = Operations::for_board(&design, design.method);
    Workpiece {
        outline,
        operations,
        stock: "box sheet",
        margin: Vec2::splat(design.machine.kerf / 2.0),
        ..piece
    }
}

/// The largest part first, each at the first corner with room for it, on the first sheet that has one.
fn nested<'a>(
    parts: impl Iterator<Item = &'a Workpiece>,
    room: Size,
    gap: f64,
) -> Option<Vec<Nest>> {
    let mut parts: Vec<&Workpiece> = parts.collect();
    parts.sort_by(|a, b| b.outline.bounds().area().total_cmp(&a.outline.bounds().area()));
    let mut sheets: Vec<Vec<(Workpiece, Rect)>> = Vec::new();
    for part in parts {
        let mut turned = part.clone();
        turned.turn_a_quarter();
        let place_on = |sheet: &[(Workpiece, Rect)]| {
            let beside =
                sheet.iter().flat_map(|(_, it)| [(it.x1 + gap, it.y0), (it.x0, it.y1 + gap)]);
            let mut corners: Vec<Point> = beside.chain([(0.0, 0.0)]).map(Point::from).collect();
            corners.sort_by(|a, b| a.y.total_cmp(&b.y).then(a.x.total_cmp(&b.x)));
            let ways = corners.into_iter().flat_map(|at| {
                [part, &turned]
                    .map(|it| (it, Rect::from_origin_size(at, it.outline.bounds().size())))
            });
            let is_free = |(_, area): &(&Workpiece, Rect)| {
                let near = area.inflate(gap / 2.0, gap / 2.0);
                area.x1 <= room.width + EPSILON
                    && area.y1 <= room.height + EPSILON
                    && sheet.iter().all(|(_, other)| !other.overlaps(near))
            };
            // The lowest place keeps the sheet short.
            ways.filter(is_free)
                .min_by(|a, b| a.1.y1.total_cmp(&b.1.y1))
                .map(|(it, area)| (it.clone(), area))
        };
        match sheets.iter().enumerate().find_map(|(index, sheet)| Some((index, place_on(sheet)?))) {
            Some((index, placed)) => sheets[index].push(placed),
            None => sheets.push(vec![place_on(&[])?]),
        }
    }
    let centred = |sheet: Vec<(Workpiece, Rect)>| {
        let all = sheet.iter().fold(Rect::ZERO, |all, (_, area)| all.union(*area));
        let parts = sheet.into_iter().map(|(part, area)| (part, area.center() - all.center()));
        Nest { size: all.size(), parts: parts.collect(), copies: 1 }
    };
    Some(sheets.into_iter().map(centred).collect())
}
