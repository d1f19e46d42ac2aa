//! Finds the marks that a later, filled shape hides.

use std::f64::consts::FRAC_PI_4;

use kurbo::{Point, Shape, Vec2};
use rstar::RTree;
use rstar::primitives::{GeomWithData, Rectangle};

use crate::check::marks::Marks;

/// A patch laid over a mistake is a plain shape. Finer ones are lettering or artwork.
const MOST_STEPS: usize = 12;
/// Of the shapes over one point, and of the marks of each kind. These bound the work.
const MOST_COVERS: usize = 8;
const MOST_MARKS: usize = 50_000;

/// How many areas had been painted when each circle and each stroke was drawn.
#[derive(Default)]
pub(super) struct Order {
    pub circles: Vec<usize>,
    pub strokes: Vec<usize>,
}

pub(super) fn find(marks: &mut Marks, order: &Order) {
    let Marks { circles, strokes, areas, .. } = marks;
    let plain =
        areas.iter().enumerate().filter(|(_, area)| area.outline.elements().len() <= MOST_STEPS);
    let boxes = plain.map(|(index, area)| {
        let bounds = area.outline.control_box();
        let corners = Rectangle::from_corners([bounds.x0, bounds.y0], [bounds.x1, bounds.y1]);
        GeomWithData::new(corners, index)
    });
    let index = RTree::bulk_load(boxes.collect());
    let over = |at: Point, first: usize| {
        let near = index.locate_all_at_point([at.x, at.y]).take(MOST_COVERS);
        let mut later = near.filter(|found| found.data >= first).map(|found| &areas[found.data]);
        later.find(|area| area.outline.contains(at)).map(|area| area.fill)
    };
    for (circle, &first) in circles.iter_mut().zip(&order.circles).take(MOST_MARKS) {
        let rim = (0..8).map(|step| Vec2::from_angle(FRAC_PI_4 * f64::from(step)).to_point());
        // An arrow may touch the rim in a place or two.
        circle.under = rim.filter_map(|at| over(circle.shape * at, first)).nth(2);
    }
    for (stroke, &first) in strokes.iter_mut().zip(&order.strokes).take(MOST_MARKS) {
        let along = [0.35, 0.5, 0.65].map(|share| stroke.line.p0.lerp(stroke.line.p1, share));
        stroke.under = along.into_iter().filter_map(|at| over(at, first)).nth(2);
    }
}
