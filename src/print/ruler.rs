//! The printed ruler that proves the scale, and its places on a template in one piece.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Point, Rect};

use crate::design::{Blank, BlankShape};
use crate::drawing::{Drawing, FreeSpace, SMALLEST_TYPE, Style, Text};
use crate::geometry::trig::rotation;
use crate::geometry::{INCH, decimal, shapes};
use crate::rgb::Rgb;

/// One bar carries both scales, so a reading means the same in either unit.
pub(crate) const LONG: f64 = 6.0 * INCH;
/// For paper too narrow for the long one.
pub(crate) const SHORT: f64 = 4.0 * INCH;
/// Half the ruler's breadth.
pub(crate) const REACH: f64 = 3.1;
const NUMERAL: f64 = SMALLEST_TYPE;
/// The baselines of the numerals. The ticks between stop short of them.
const ABOVE: f64 = 1.5;
const BELOW: f64 = -3.05;
const ARROW: f64 = 2.6;

/// Runs right from the origin, with inches above the line and millimetres below. Each end has a
/// solid arrow, so that a ruler which has lost an end in the margin is seen not to be whole.
pub(crate) fn ruler(length: f64) -> Drawing {
    let mut drawing = Drawing::default();
    let mut ticks = BezPath::new();
    let mut tick = |x: f64, from: f64, to: f64| {
        ticks.move_to((x, from));
        ticks.line_to((x, to));
    };
    tick(0.0, -REACH, REACH);
    tick(length, -REACH, REACH);
    let eighths = (length / INCH * 8.0).round() as u32;
    for eighth in 1..eighths {
        let x = f64::from(eighth) * INCH / 8.0;
        tick(x, 0.0, [0.7, 1.1, 1.9, REACH][eighth.trailing_zeros().min(3) as usize]);
        if eighth % 8 == 0 {
            drawing
                .text(Text::new((eighth / 8).to_string(), NUMERAL, (x - 0.6, ABOVE)).aligned(1.0));
        }
    }
    for mm in 1..=length as u32 {
        // The last few centimetres give way to the label of the whole length.
        let is_numbered = mm % 10 == 0 && f64::from(mm) < length - 12.0;
        let reach = if is_numbered {
            REACH
        } else if mm % 5 == 0 {
            1.1
        } else {
            0.7
        };
        tick(f64::from(mm), 0.0, -reach);
        if is_numbered {
            drawing.text(
                Text::new(mm.to_string(), NUMERAL, (f64::from(mm) - 0.5, BELOW)).aligned(1.0),
            );
        }
    }
    drawing.line((0.0, 0.0), (length, 0.0), Style::hairline());
    drawing.path(ticks, Style::hairline());
    for (tip, back) in [(0.0, ARROW), (length, length - ARROW)] {
        let arrow = shapes::polygon([(tip, 0.0), (back, 1.15), (back, -1.15)].map(Point::from));
        drawing.path(arrow, Style::fill(Rgb::BLACK));
    }
    let total = |text: String, y| Text::new(text, NUMERAL, (length - 0.6, y)).bold().aligned(1.0);
    drawing.text(total(format!("{} in", eighths / 8), ABOVE));
    drawing.text(total(format!("{} mm", decimal(length, 1)), BELOW));
    drawing
}

/// The least distance from the edge of the page.
const INSET: f64 = 4.0;
/// The least distance from a corner, along the edge.
const FROM_CORNER: f64 = 14.0;
/// How far a ruler keeps from anything drawn.
const AIR: f64 = 0.3;
const LENGTHS: [f64; 2] = [LONG, SHORT];

/// The rulers of a template that is printed in one piece.
/// `is_busy` says whether an area has artwork in it.
pub(super) fn add_to_whole_page(
    drawing: &mut Drawing,
    edge: &Blank,
    page: Rect,
    is_busy: impl Fn(Rect) -> bool,
) {
    if edge.shape == BlankShape::Square && edge.corner <= FROM_CORNER {
        along_the_edges(drawing, page, is_busy);
    } else {
        in_free_space(drawing, edge, page);
    }
}

fn reminder() -> Text {
    Text::new("Print at 100%", 2.6, (0.0, 0.0)).bold().aligned(1.0).midline()
}

/// Along two edges, where the border has room.
fn along_the_edges(drawing: &mut Drawing, page: Rect, is_busy: impl Fn(Rect) -> bool) {
    let inset = |room: f64| (0.016 * room).clamp(INSET, 6.35);
    for (edge, room, turn) in [(page.y1, page.width(), 0.0), (page.x1, page.height(), FRAC_PI_2)] {
        let Some(length) = LENGTHS.into_iter().find(|length| length + 2.0 * FROM_CORNER < room)
        else {
            continue;
        };
        // Along the top, or a quarter turn on: up the left side.
        let start = (-room / 2.0 + FROM_CORNER, edge - inset(room));
        let placement = rotation(turn) * Affine::translate(start);
        let scale = ruler(length);
        let taken = placement.transform_rect_bbox(scale.bounds());
        if !is_busy(taken) && drawing.texts().all(|text| !text.bounds().overlaps(taken)) {
            drawing.add_placed(&scale, placement);
        }
    }
    let reminder =
        reminder().moved_to((page.x1 - FROM_CORNER, page.y1 - inset(page.width())).into());
    if page.width() > LONG + 50.0 && !is_busy(reminder.bounds()) && drawing.has_room_for(&reminder)
    {
        drawing.text(reminder);
    }
}

/// Where the outline would cut across a ruler at the page's edge. They go in the waste corners, or
/// failing that on the board, or failing that across a centre line.
fn in_free_space(drawing: &mut Drawing, edge: &Blank, page: Rect) {
    let area = page.inflate(-INSET, -INSET);
    let mut solid = drawing.clone();
    solid.items.retain(|item| item.style.stroke.is_none_or(|stroke| stroke.dashes.is_empty()));
    let mut spaces = [
        FreeSpace::new(area, |at| edge.depth_inside(at) < 0.0, drawing, AIR),
        FreeSpace::new(area, |_| true, drawing, AIR),
        FreeSpace::new(area, |_| true, &solid, AIR),
    ];
    let rulers = |turn: f64| {
        LENGTHS.map(|length| {
            let mut turned = Drawing::default();
            turned.add_placed(&ruler(length), rotation(turn));
            turned
        })
    };
    let mut words = Drawing::default();
    words.text(reminder());
    for choices in [&rulers(0.0)[..], &rulers(FRAC_PI_2), &[words]] {
        let found = spaces.iter().find_map(|space| {
            choices.iter().find_map(|it| Some((it, space.room_for(it.bounds().size())?)))
        });
        if let Some((chosen, room)) = found {
            spaces.iter_mut().for_each(|space| space.take(room));
            drawing.add_at(chosen, room.center() - chosen.bounds().center());
        }
    }
}
