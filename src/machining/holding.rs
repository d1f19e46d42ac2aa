//! What keeps a part in place on a router: its tabs, the pins that it is turned over on, and the
//! clearing of any waste that would come loose.

use geo::Polygon;
use kurbo::{Affine, Circle, Point, Rect, Vec2};

use super::toolpath::{Step, Toolpath, levels};
use crate::design::{Design, Outline};
use crate::drawing::PlacedHole;
use crate::geometry::sides::{self, Side};
use crate::geometry::trig::atan2;
use crate::geometry::{INCH, areas};

const TAB_WIDTH: f64 = 8.0;
const TALLEST_TAB: f64 = 5.0;
/// A part gets eight tabs if they can stand this many of their spans apart, and else four.
const SPANS_APART: f64 = 4.0;
/// A tab moves this far along the edge, in millimetres, to avoid one radian of bending.
const BEND: f64 = 100.0;

/// Waste that hangs by a neck narrower than this breaks off, in millimetres.
const THINNEST_NECK: f64 = 3.0;

/// Waste between the outline's cut and a pin. One pin is as far out again, so that the stock goes
/// back on only one way round.
const PIN_CLEARANCE: f64 = 10.0;
/// How far a pin goes into the spoil board.
const PIN_FOOT: f64 = 6.0;

/// Measured from the nominal underside. Sheets run up to a fifth thin, which leaves over half of it.
pub(crate) fn tab_height(thickness: f64) -> f64 {
    (thickness / 2.0).min(TALLEST_TAB)
}

/// Two dowel holes in the waste, which meet the dowels again once a two-sided board is turned over.
/// None, unless the router cuts that board out.
pub(crate) fn pins(design: &Design) -> Vec<PlacedHole> {
    let Some(back) = design.back.as_ref().filter(|_| design.cuts_outline()) else {
        return Vec::new();
    };
    let mill = design.end_mill().diameter;
    let step = design.units.pick(INCH / 8.0, 2.0);
    // The next size of dowel up, so that the hole is milled and not plunged.
    let diameter = (mill.max(5.0) / step + 0.25).ceil() * step;
    let Rect { x1, y1, .. } = design.blank.bounds();
    let cut = mill.max(back.end_mill().diameter);
    let pin = |(name, x, y): (&str, f64, f64)| PlacedHole {
        name: name.into(),
        centre: Point::new(x, y),
        diameter,
        depth: design.stock.thickness() + PIN_FOOT,
    };
    let near = y1 + cut + PIN_CLEARANCE + diameter / 2.0;
    let on_the_axis = [("top", 0.0, near + PIN_CLEARANCE), ("bottom", 0.0, -near)].map(pin);
    let fits = |pins: &[PlacedHole]| {
        let needed = design.blank.bounds().size() + (2.0 * super::margin(design, pins)).to_size();
        design.machine.bed.is_none_or(|[width, depth]| {
            needed.min_side() <= width.min(depth) && needed.max_side() <= width.max(depth)
        })
    };
    if fits(&on_the_axis) {
        return on_the_axis.into();
    }
    // A pair across the top change places. They come down into any waste at the corners.
    let x = x1 - diameter / 2.0;
    let clear = cut + THINNEST_NECK + diameter / 2.0;
    let heights = (0..).map(|mm| y1 - diameter / 2.0 + f64::from(mm));
    let y = heights
        .take_while(|&y| y < near)
        .find(|&y| design.blank.depth_inside(Point::new(x, y)) <= -clear);
    [("left", -x), ("right", x)].map(|(name, x)| pin((name, x, y.unwrap_or(near)))).into()
}

/// The round sockets whose middles a tool of this diameter would cut free.
pub(crate) fn sockets_with_slugs(part: &Polygon, tool: f64) -> Vec<Circle> {
    let mut sockets: Vec<Circle> = Vec::new();
    for cleared in [tool, tool + THINNEST_NECK / 2.0] {
        for slug in areas::grown(part, cleared).iter().flat_map(Polygon::interiors) {
            let middle =
                areas::largest_circle(&Polygon::new(slug.clone(), Vec::new()), |_| f64::INFINITY);
            let is_new = |it: &Circle| {
                sockets.iter().all(|other| other.center.distance(it.center) > other.radius)
            };
            let socket =
                middle.filter(is_new).map(|it| Circle::new(it.center, it.radius + cleared));
            sockets.extend(socket);
        }
    }
    sockets
}

/// Round the outside of `outline`, moved by `shift`, to `depth`.
pub(super) fn cut_out(
    path: &mut Toolpath,
    outline: &Outline,
    shift: Vec2,
    thickness: f64,
    depth: f64,
) {
    let cutter = path.cutter;
    let way = Affine::translate(shift) * outline.grown(cutter.diameter / 2.0).path();
    let sides = sides::outlines(&way).concat();
    let span = TAB_WIDTH + cutter.diameter;
    let tabs = tab_places(&sides, span);
    let advice = format!("{} tabs hold the board. Saw them through afterwards", tabs.len());
    path.steps.push(Step::Remark("outline", advice));
    let stretches = split_at_tabs(&sides, &tabs, span);
    let tab_top = tab_height(thickness) - thickness;
    path.approach(sides[0].from);
    for z in levels(depth, cutter.step_down) {
        for &(side, is_tab) in &stretches {
            path.cut_z(if is_tab { z.max(tab_top) } else { z }, cutter.plunge_feed);
            path.follow(side);
        }
    }
}

/// How far along the loop each tab's middle is. They are evenly spread, so that every side is
/// held, and each moves off any corner or key, where it could not be sawn and sanded true.
fn tab_places(sides: &[Side], span: f64) -> Vec<f64> {
    let mut points = Vec::new();
    let mut length = 0.0;
    for side in sides {
        let marks = (length as usize..).map(|mm| mm as f64).skip_while(|&mm| mm < length);
        let on_it = marks.take_while(|&mm| mm < length + side.length());
        points.extend(on_it.map(|mm| side.at((mm - length) / side.length())));
        length += side.length();
    }
    let turn = |at: &[Point]| {
        let (from, to) = (at[1] - at[0], at[2] - at[1]);
        atan2(from.cross(to), from.dot(to)).abs()
    };
    let turns: Vec<f64> = points.windows(3).map(turn).collect();
    let count = if length >= 8.0 * SPANS_APART * span { 8 } else { 4 };
    let apart = length / f64::from(count);
    let half = (span / 2.0) as usize + 2;
    let place = |tab: u32| {
        let even = apart * (f64::from(tab) + 0.5);
        let leeway = ((apart - span) / 2.0 - 3.0).max(0.0);
        // In whole tenths of a millimetre, so that equal places tie alike on every machine.
        let cost = |&mm: &usize| {
            let bend: f64 = turns.iter().skip(mm.saturating_sub(half)).take(2 * half).sum();
            (10.0 * (BEND * bend + (mm as f64 - even).abs())).round() as u64
        };
        ((even - leeway) as usize..=(even + leeway) as usize).min_by_key(cost).unwrap_or(0) as f64
    };
    (0..count).map(place).collect()
}

/// The same loop in stretches, each with whether it lies over a tab.
fn split_at_tabs(sides: &[Side], tabs: &[f64], span: f64) -> Vec<(Side, bool)> {
    let ends: Vec<f64> = tabs.iter().flat_map(|tab| [tab - span / 2.0, tab + span / 2.0]).collect();
    let mut stretches = Vec::new();
    let mut start = 0.0;
    for side in sides {
        let shares = ends.iter().map(|end| (end - start) / side.length());
        let within = shares.filter(|share| 0.0 < *share && *share < 1.0);
        let cuts: Vec<f64> = [0.0].into_iter().chain(within).chain([1.0]).collect();
        for pair in cuts.windows(2) {
            let middle = start + side.length() * f64::midpoint(pair[0], pair[1]);
            let is_tab = tabs.iter().any(|tab| (tab - middle).abs() < span / 2.0);
            stretches.push((side.part(pair[0], pair[1]), is_tab));
        }
        start += side.length();
    }
    stretches
}
