//! The drawing as it was measured, with its faults ringed.

use kurbo::{Affine, Point, Rect, Shape, Vec2};

use super::faults::Survey;
use super::marks::{DrawnCircle, Marks};
use super::report::Problem;
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, SMALLEST_TYPE, Style, Text};
use crate::fault::Fault;
use crate::font;
use crate::formats::svg;
use crate::geometry::shapes;
use crate::rgb::Rgb;

/// An earlier picture is known by this.
pub(super) const TITLE: &str = crate::FileKind::PICTURE_TITLE;
const ALARM: Rgb = Rgb(0xD0, 0x00, 0x1E);
const MOST_LISTED: usize = 10;
/// Of each kind of mark. A drawing with more is decoration, and the picture stays light.
const MOST_DRAWN: usize = 5000;

/// Redrawn from the marks, so nothing of the original file, script or link, is carried over.
pub(super) fn draw(marks: &Marks, survey: Option<&Survey>, problems: &[Problem]) -> String {
    let board = survey.map(|survey| {
        shapes::bounds(survey.board.holes.iter().map(|hole| survey.pose * hole.at))
            .inflate(survey.pitch, survey.pitch)
    });
    let everything = || {
        marks
            .circles
            .iter()
            .map(|circle| circle.bounds())
            .reduce(|a, b| a.union(b))
            .filter(|bounds| bounds.size().min_side() > 1e-3)
    };
    let ringed = problems.iter().flat_map(|problem| &problem.at);
    let view = ringed.fold(
        board.or_else(everything).unwrap_or(Rect::new(0.0, 0.0, 200.0, 10.0)),
        |view, &at| view.union_pt(at),
    );
    let unit = view.size().max_side() / 16.0;
    let (edge, true_places) =
        survey.map(|survey| (survey.edge.as_ref(), true_places(survey))).unwrap_or_default();
    // Another board on the sheet is shown whole, if a fault in it has brought it into view.
    let is_like_a_hole = |circle: &&DrawnCircle| {
        survey.is_some_and(|survey| (circle.diameter() / survey.diameter - 1.0).abs() < 0.1)
    };
    let is_widened = board.is_some_and(|board| board != view);
    let others = marks.circles.iter().filter(is_like_a_hole).filter(|_| is_widened);
    let view = others.fold(view, |view, circle| view.union(circle.bounds()));
    let around = true_places.iter().map(|&at| Rect::from_center_size(at, (unit, unit)));
    let view =
        around.chain(edge.map(Shape::bounding_box)).fold(view, |view, more| view.union(more));

    let mut drawing = Drawing::default();
    for area in marks
        .areas
        .iter()
        .filter(|area| {
            view.contains_rect(area.outline.bounding_box())
                && area.outline.area().abs() > 0.4 * unit * unit
        })
        .take(MOST_DRAWN)
    {
        drawing.path(area.outline.clone(), Style::fill(area.fill.mixed(Rgb::WHITE, 0.65)));
    }
    let among_holes = board.map_or(view, |board| board.inflate(-0.75 * unit, -0.75 * unit));
    let has_lines = survey.is_some_and(|survey| survey.lines.is_some());
    for stroke in marks
        .strokes
        .iter()
        .filter(|stroke| {
            has_lines
                && stroke.loose
                && among_holes.contains(stroke.line.p0)
                && among_holes.contains(stroke.line.p1)
        })
        .take(MOST_DRAWN)
    {
        drawing.line(stroke.line.p0, stroke.line.p1, Style::line(Rgb::GREY, 0.015 * unit));
    }
    let least = survey.map_or(0.0, |survey| 0.2 * survey.diameter);
    let mut circles: Vec<_> = marks
        .circles
        .iter()
        .filter(|circle| {
            circle.diameter() > if circle.compound { 4.0 * least } else { least }
                && view.contains(circle.centre())
                && circle.diameter() < 3.0 * unit
        })
        .take(MOST_DRAWN)
        .collect();
    circles.sort_by(|a, b| b.diameter().total_cmp(&a.diameter()));
    for circle in circles {
        drawing.path(
            circle.shape * shapes::circle((0.0, 0.0), 1.0),
            Style::line(Rgb::BLACK, 0.02 * unit).filled(Rgb::WHITE),
        );
    }
    if let Some(edge) = edge {
        let is_wrong = problems.iter().any(|problem| problem.fault == Fault::WrongOutline);
        drawing.path(
            edge.clone(),
            Style::line(if is_wrong { ALARM } else { Rgb::BLACK }, 0.04 * unit),
        );
    }
    for &at in &true_places {
        drawing.path(shapes::circle(at, 0.07 * unit), Style::fill(ALARM));
    }
    ring_faults(&mut drawing, problems, Affine::IDENTITY, unit);
    let mut key = legend(problems, view.width().max(10.0 * unit), (0.33 * unit).max(SMALLEST_TYPE));
    if !true_places.is_empty() {
        key.paragraph("The dots show where the holes belong.");
    }
    let key = key.into_block();
    drawing.add_at(&key.drawing, (view.x0, view.y0 - 0.5 * unit));
    let canvas = drawing.bounds().union(view).inflate(0.4 * unit, 0.4 * unit);
    let mut picture = Drawing::default();
    picture.path(shapes::rectangle(canvas), Style::fill(Rgb::WHITE));
    picture.add(drawing);
    svg::write(&picture, canvas, TITLE, None)
}

/// Numbered as in the legend. Each ring is a little under a `unit` across.
pub(super) fn ring_faults(
    drawing: &mut Drawing,
    problems: &[Problem],
    to_picture: Affine,
    unit: f64,
) {
    for (number, problem) in (1..).zip(problems).take(MOST_DRAWN) {
        problem.at.iter().map(|&at| to_picture * at).for_each(|at| {
            drawing.path(shapes::circle(at, 0.44 * unit), Style::line(ALARM, 0.07 * unit))
        });
        if let Some(&at) = problem.at.first().filter(|_| number <= MOST_LISTED) {
            let badge = to_picture * at + Vec2::splat(0.4 * unit);
            drawing.path(shapes::circle(badge, 0.2 * unit), Style::fill(ALARM));
            drawing.text(
                Text::new(number.to_string(), 0.27 * unit, badge)
                    .bold()
                    .centred()
                    .coloured(Rgb::WHITE),
            );
        }
    }
}

/// Where the holes belong, if the scale is wrong and near enough for one picture to show both.
fn true_places(survey: &Survey) -> Vec<Point> {
    let is_near =
        |pose: &Affine| (0.1..10.0).contains(&(pose.determinant() / survey.pose.determinant()));
    let poses = survey.true_pose.into_iter().filter(is_near);
    poses.flat_map(|pose| survey.board.holes.iter().map(move |hole| pose * hole.at)).collect()
}

pub(super) fn legend(problems: &[Problem], width: f64, size: f64) -> Column {
    let mut column = Column::new(width, size);
    column.ink = if problems.is_empty() { Rgb::BLACK } else { ALARM };
    for (number, problem) in (1..).zip(problems).take(MOST_LISTED) {
        let printable: String =
            problem.message.chars().map(|c| if font::can_print(c) { c } else { ' ' }).collect();
        column.item(&format!("{number}."), "", &printable);
    }
    match problems.len() {
        0 => column.paragraph("No faults."),
        count if count > MOST_LISTED => {
            column.paragraph(&format!("And {} more.", count - MOST_LISTED))
        }
        _ => {}
    }
    column
}
