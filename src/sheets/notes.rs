//! Putting words on a sheet's free ground.

use kurbo::{Rect, Size, Vec2};

use super::Sheet;
use crate::board::PAINT_REACH;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, FreeGround, Style};
use crate::geometry::shapes;
use crate::print::{Grid, Template};

pub(super) const TOP_LEFT: Vec2 = Vec2::new(-1.0, 1.0);
pub(super) const TOP_RIGHT: Vec2 = Vec2::new(1.0, 1.0);
pub(super) const BOTTOM_RIGHT: Vec2 = Vec2::new(1.0, -1.0);

/// The width and the em of a note that is moved off the artwork.
const LOOSE_WIDTH: f64 = 72.0;
const LOOSE_TYPE: f64 = 2.6;

impl Sheet<'_> {
    /// The roomiest box on the blank that `drawing` leaves free. It stays among the holes if it
    /// can, where it costs no more paper.
    pub(super) fn free_ground(&self, drawing: &Drawing, most: Size, side: Vec2) -> Option<Rect> {
        let design = self.design;
        let margin = (0.16 * design.spacing()).min(5.0);
        let edge = design.stock.frame().unwrap_or(0.0) + margin;
        let holes = shapes::bounds(self.holes().map(|hole| hole.centre));
        let search = |area: Rect| {
            let is_inside = |at| design.blank.depth_inside(at) > edge;
            let holds_all = design.blank.holds(area, edge);
            FreeGround::new(area, |at| holds_all || is_inside(at), drawing, margin)
                .roomiest(most, side)
        };
        let reach = PAINT_REACH * design.spacing();
        let among_holes = search(holes.inflate(reach, reach));
        among_holes.filter(|room| room.area() > 0.3 * most.area()).or_else(|| {
            let anywhere = search(self.blank());
            among_holes
                .filter(|room| anywhere.is_none_or(|larger| larger.area() < 1.6 * room.area()))
                .or(anywhere)
        })
    }

    /// Adds working notes on free ground, toward `side`. They stay at reading size, near the
    /// holes, however big the board. On a small one they move off the artwork instead of shrinking.
    pub(super) fn note(&self, template: &mut Template, side: Vec2, fill: impl Fn(&mut Column)) {
        let spacing = self.design.spacing();
        let most = Size::new((4.0 * spacing).clamp(60.0, 100.0), (2.9 * spacing).clamp(44.0, 80.0));
        let room_in = |taken: &Drawing| {
            self.free_ground(taken, most, side).filter(|room| room.width() > 0.55 * LOOSE_WIDTH)
        };
        let room = room_in(&template.drawing).and_then(|room| {
            // A note must not be cut in two where the sheets join.
            let grid = Grid::plan(template, self.printer).filter(|grid| grid.pages() > 1);
            let pages: Vec<Rect> = grid.iter().flat_map(Grid::kept_areas).collect();
            if pages.is_empty() || pages.iter().any(|page| page.contains_rect(room)) {
                return Some(room);
            }
            let mut taken = template.drawing.clone();
            pages.iter().for_each(|&page| taken.path(shapes::rectangle(page), Style::hairline()));
            room_in(&taken)
        });
        let fitted = |room: Rect| {
            Column::fitted(
                room.width(),
                room.height(),
                (0.19 * spacing).clamp(LOOSE_TYPE, 3.6),
                &fill,
            )
        };
        match room.and_then(|room| Some((room, fitted(room)?))) {
            Some((room, block)) => template
                .drawing
                .add_at(&block.drawing, (room.x0, room.center().y + block.height / 2.0)),
            None => template.loose_notes.push(loose(fill)),
        }
    }
}

/// A note at reading size, to go wherever a page has room.
pub(super) fn loose(fill: impl Fn(&mut Column)) -> Drawing {
    let mut column = Column::new(LOOSE_WIDTH, LOOSE_TYPE);
    fill(&mut column);
    column.into_block().drawing
}
