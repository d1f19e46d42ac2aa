//! The board after a run of moves, with a numbered arrow for each.

use kurbo::{Affine, BezPath, ParamCurve, Point, QuadBez, Rect, Shape};

use super::Sheet;
use super::diagram::{Diagram, PITCH, disc};
use crate::board::{Colour, HoleId};
use crate::drawing::{Drawing, SMALLEST_TYPE, Style, Text};
use crate::games::Move;
use crate::geometry::shapes;
use crate::geometry::trig::unit_at;
use crate::rgb::Rgb;

/// At most `side` wide and high.
pub(super) fn draw(
    sheet: &Sheet,
    pieces: &[(HoleId, Colour)],
    moves: &[(usize, &Move)],
    side: f64,
) -> Drawing {
    let board = Diagram::ground(sheet, 0.5 * PITCH, Some(0.3));
    let frame = board.bounds().inflate(0.3 * PITCH, 0.3 * PITCH);
    let scale = side / frame.width().max(frame.height());
    let (frame, pitch) = (frame.scale_from_origin(scale), scale * PITCH);
    let centre = |hole: HoleId| {
        (sheet.board().holes[hole].at.to_vec2() * pitch / sheet.board().closest).to_point()
    };
    let mut picture = Drawing::default();
    picture.add_placed(&board, Affine::scale(scale));
    for &(hole, colour) in pieces {
        picture.add(disc(sheet, colour, centre(hole), 0.66 * pitch));
    }
    let arcs = |played: &Move| -> Vec<QuadBez> {
        played.path.windows(2).map(|leg| arc(centre(leg[0]), centre(leg[1]), pitch)).collect()
    };
    // What a number should not hide.
    let mut busy: Vec<Point> = pieces.iter().map(|&(hole, _)| centre(hole)).collect();
    for (_, played) in moves {
        for leg in arcs(played) {
            picture.add(arrow(leg, sheet.paint(played.player), pitch));
            busy.extend([leg.p0, leg.p2, leg.eval(0.8)]);
        }
    }
    let (size, mut taken) = ((0.36 * pitch).max(1.1 * SMALLEST_TYPE), Vec::<Rect>::new());
    for (number, played) in moves {
        let Some(&first) = arcs(played).first() else { continue };
        let text = Text::new(number.to_string(), size, Point::ZERO).bold().centred();
        let tag = |at| Rect::from_center_size(at, (text.width() + 0.6 * size, 1.3 * size));
        let is_free = |at: &Point| {
            frame.contains_rect(tag(*at)) && taken.iter().all(|other| !other.overlaps(tag(*at)))
        };
        let cost = |at: &Point| {
            let hidden =
                busy.iter().map(|&point| (0.3 * pitch + size - at.distance(point)).max(0.0));
            3.0 * hidden.sum::<f64>() + at.distance(first.eval(0.45))
        };
        let around = (0..96).map(|spot| {
            let out = unit_at(f64::from(spot) * std::f64::consts::TAU / 12.0);
            first.eval(0.45) + out * 0.5 * size * f64::from(spot / 12)
        });
        if let Some(at) = around.filter(is_free).min_by(|a, b| cost(a).total_cmp(&cost(b))) {
            let edge = if sheet.mono { Rgb::BLACK } else { sheet.paint(played.player) };
            let outline = shapes::rounded_rectangle(tag(at), 0.5 * size);
            picture.path(outline, Style::line(edge, 0.3).filled(Rgb::WHITE));
            taken.push(tag(at));
            picture.text(text.moved_to(at));
        }
    }
    picture
}

/// Bowed, so that it clears the holes that it passes and other moves along the same line.
fn arc(from: Point, to: Point, pitch: f64) -> QuadBez {
    let along = to - from;
    let bow = (0.3 * along.length() - 0.15 * pitch).min(1.5 * pitch);
    QuadBez::new(from, from.midpoint(to) - along.normalize().turn_90() * bow, to)
}

/// In the player's paint, edged with black so that yellow shows too.
fn arrow(leg: QuadBez, paint: Rgb, pitch: f64) -> Drawing {
    let short = |by: f64| 1.0 - (by * pitch / leg.p0.distance(leg.p2)).min(0.7);
    let (neck, tip) = (leg.eval(short(0.5)), leg.eval(short(0.15)));
    let shaft: BezPath = leg.subsegment(0.0..short(0.42)).raise().to_path(0.01);
    let mut drawing = Drawing::default();
    drawing.path(shaft.clone(), Style::line(Rgb::BLACK, 0.12 * pitch));
    drawing.path(shaft, Style::line(paint, 0.07 * pitch));
    let across = (tip - neck).normalize().turn_90() * 0.17 * pitch;
    let head = shapes::polygon([tip, neck + across, neck - across]);
    drawing.path(head, Style::line(Rgb::BLACK, 0.025 * pitch).filled(paint));
    drawing.path(shapes::circle(leg.p0, 0.09 * pitch), Style::fill(Rgb::BLACK));
    drawing
}
