//! One panel of a split board: the holes that it should have, and where they lie in its file.

use std::f64::consts::FRAC_PI_2;
use std::sync::Arc;

use kurbo::{Affine, BezPath, Point, Shape, Vec2};

use super::marks::{DrawnCircle, Marks};
use super::pattern::Centres;
use super::recognise::Recognition;
use crate::board::{Arrow, Board, Link, Markings};
use crate::design::{Design, Outline};
use crate::formats::{PanelRecord, Record};
use crate::geometry::fitting::median;
use crate::{Error, Result, limits};

/// In spacings: a circle this near a hole's place speaks for a way of laying the panel.
const NEAR: f64 = 0.05;
/// The holes and the circles that are tried against each other for a start.
const ANCHORS: usize = 8;
const MOST_CIRCLES: usize = 1000;
const MOST_STEPS: usize = 5000;

/// The edge that the file stores, on the blank.
pub(super) fn outline(panel: &PanelRecord) -> Result<Outline> {
    let is_sound = |edge: &BezPath| {
        let bounds = edge.control_box();
        matches!(edge.elements(), [kurbo::PathEl::MoveTo(_), _, _, ..])
            && edge.elements().len() < MOST_STEPS
            && [bounds.x0, bounds.y0, bounds.x1, bounds.y1]
                .iter()
                .all(|at| at.abs() < limits::LENGTH_MM)
    };
    let edge = BezPath::from_svg(&panel.edge).ok().filter(is_sound).ok_or_else(|| {
        Error::new("the panel's edge stored in this file is damaged")
            .with_hint("make the file again")
    })?;
    Ok(Outline::of_panel(&edge))
}

/// Moved, and turned by quarters, but at true size: a panel that is scaled is not found.
pub(super) fn find(
    design: &Design,
    record: &Record,
    outline: &Outline,
    marks: &Marks,
) -> Option<Recognition> {
    let board = Arc::new(share(&design.board, |at| {
        outline.depth_inside(Affine::scale(design.pitch) * at) > 0.0
    }));
    let is_hole = |circle: &&DrawnCircle| (circle.diameter() / record.hole_mm - 1.0).abs() < 0.5;
    let circles: Vec<&DrawnCircle> =
        marks.circles.iter().filter(is_hole).take(MOST_CIRCLES).collect();
    let centres = Centres::new(circles.iter().map(|circle| circle.centre()).collect());
    let offsets = |pose: Affine| -> Vec<Vec2> {
        let offset = |place: Point| {
            let (centre, away) = centres.nearest(place)?;
            (away < NEAR * design.spacing()).then(|| centre - place)
        };
        board.holes.iter().filter_map(|hole| offset(pose * hole.at)).collect()
    };
    // The holes of a panel may look the same both ways up, and then its edge tells.
    let edges: Vec<Point> =
        marks.paths.iter().map(|drawn| drawn.path.bounding_box().center()).collect();
    let quarters = if marks.cutting.as_ref().is_some_and(|it| it.turned) {
        [1, 0, 2, 3]
    } else {
        [0, 1, 2, 3]
    };
    let mut best: Option<((usize, bool), Affine)> = None;
    for quarter in quarters {
        let turn = Affine::rotate(FRAC_PI_2 * f64::from(quarter)) * Affine::scale(design.pitch);
        for hole in board.holes.iter().step_by(board.holes.len().div_ceil(ANCHORS).max(1)) {
            for &centre in centres.all() {
                let pose = turn.then_translate(centre - turn * hole.at);
                let middle = pose * Affine::scale(1.0 / design.pitch) * outline.bounds().center();
                let has_edge = edges.iter().any(|at| at.distance(middle) < NEAR * design.spacing());
                let merit = (offsets(pose).len(), has_edge);
                best = best.filter(|(most, _)| *most >= merit).or(Some((merit, pose)));
            }
        }
    }
    let ((found, _), rough) = best.filter(|((found, _), _)| 2 * found > board.holes.len())?;
    let offsets = offsets(rough);
    let (x, y) = (median(offsets.iter().map(|it| it.x))?, median(offsets.iter().map(|it| it.y))?);
    let pose = rough.then_translate(Vec2::new(x, y));
    let diameter = median(circles.iter().map(|circle| circle.diameter()))?;
    Some(Recognition {
        layout: design.layout.clone(),
        board,
        pose,
        rigid: pose,
        diameter,
        found: (found, found),
    })
}

/// The holes, lines and arrows that lie wholly on a panel.
fn share(whole: &Board, is_on: impl Fn(Point) -> bool) -> Board {
    /// In pitches: more than an arrow reaches from its middle.
    const ARROW: f64 = 0.13;
    let kept: Vec<usize> = (0..whole.holes.len()).filter(|&id| is_on(whole.holes[id].at)).collect();
    let link = |link: &Link| {
        let [a, b] = link.ends.map(|id| whole.holes[id].at);
        let is_whole = (1..20).all(|step| is_on(a.lerp(b, f64::from(step) / 20.0)));
        let [a, b] = link.ends.map(|id| kept.binary_search(&id).ok());
        is_whole.then_some(Link { ends: [a?, b?], role: link.role })
    };
    let is_whole = |arrow: &&Arrow| {
        (0..8).all(|eighth| {
            is_on(arrow.at + Vec2::from_angle(FRAC_PI_2 / 2.0 * f64::from(eighth)) * ARROW)
        })
    };
    let arrows = whole.markings.arrows.iter().filter(is_whole).map(|arrow| Arrow { ..*arrow });
    let middle = whole.markings.middle.clone();
    Board {
        holes: kept.iter().map(|&id| whole.holes[id].clone()).collect(),
        links: whole.links.iter().filter_map(link).collect(),
        markings: Markings { arrows: arrows.collect(), middle, ..Markings::default() },
        seats: whole.seats.clone(),
        spans: Default::default(),
        closest_pair: Default::default(),
        ..*whole
    }
}
