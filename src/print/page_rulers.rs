//! The rulers of a template that is printed in one piece.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Rect};

use super::ruler;
use crate::design::{Blank, BlankShape};
use crate::drawing::{Drawing, FreeGround, Text};
use crate::geometry::trig::rotation;

/// The least distance from the edge of the page.
const INSET: f64 = 4.0;
/// The least distance from a corner, along the edge.
const FROM_CORNER: f64 = 14.0;
/// How far a ruler keeps from anything drawn.
const AIR: f64 = 0.3;
const LENGTHS: [f64; 2] = [ruler::USUAL, ruler::SHORT];

/// `is_busy` says whether an area has artwork in it.
pub(super) fn add(drawing: &mut Drawing, edge: &Blank, page: Rect, is_busy: impl Fn(Rect) -> bool) {
    if edge.shape == BlankShape::Square && edge.corner <= FROM_CORNER {
        along_the_edges(drawing, page, is_busy);
    } else {
        on_free_ground(drawing, edge, page);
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
        let scale = ruler::ruler(length);
        let taken = placement.transform_rect_bbox(scale.bounds());
        if !is_busy(taken) && drawing.texts().all(|text| !text.bounds().overlaps(taken)) {
            drawing.add_placed(&scale, placement);
        }
    }
    let reminder =
        reminder().moved_to((page.x1 - FROM_CORNER, page.y1 - inset(page.width())).into());
    if page.width() > ruler::USUAL + 50.0
        && !is_busy(reminder.bounds())
        && drawing.has_room_for(&reminder)
    {
        drawing.text(reminder);
    }
}

/// Where the outline would cut across a ruler at the page's edge. They go in the waste corners, or
/// failing that on the board, or failing that across a centre line.
fn on_free_ground(drawing: &mut Drawing, edge: &Blank, page: Rect) {
    let area = page.inflate(-INSET, -INSET);
    let mut solid = drawing.clone();
    solid.items.retain(|item| item.style.stroke.is_none_or(|stroke| stroke.dashes.is_empty()));
    let mut grounds = [
        FreeGround::new(area, |at| edge.depth_inside(at) < 0.0, drawing, AIR),
        FreeGround::new(area, |_| true, drawing, AIR),
        FreeGround::new(area, |_| true, &solid, AIR),
    ];
    let rulers = |turn: f64| {
        LENGTHS.map(|length| {
            let mut turned = Drawing::default();
            turned.add_placed(&ruler::ruler(length), rotation(turn));
            turned
        })
    };
    let mut words = Drawing::default();
    words.text(reminder());
    for choices in [&rulers(0.0)[..], &rulers(FRAC_PI_2), &[words]] {
        let found = grounds.iter().find_map(|ground| {
            choices.iter().find_map(|it| Some((it, ground.room_for(it.bounds().size())?)))
        });
        if let Some((chosen, room)) = found {
            grounds.iter_mut().for_each(|ground| ground.take(room));
            drawing.add_at(chosen, room.center() - chosen.bounds().center());
        }
    }
}
