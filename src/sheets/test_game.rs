//! A game to follow by hand on the finished board, which puts a piece in every hole.

use std::ops::Range;

use kurbo::{Affine, BezPath, ParamCurve, Point, QuadBez, Rect, Shape};

use super::Sheet;
use super::diagram::{Diagram, PITCH, piece};
use super::document::Document;
use crate::Result;
use crate::board::{Colour, HoleId};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, SMALLEST_TYPE, Style, Text};
use crate::games::{Move, Throw};
use crate::geometry::shapes;
use crate::geometry::trig::unit_at;
use crate::input::spoken_list;
use crate::play::{Match, PlayableBoard, Tour, write_path};
use crate::print::Page;
use crate::rgb::Rgb;

/// More steps and jumps than this in one picture are a tangle.
const LEGS_A_PICTURE: usize = 13;
/// With more holes than this, the pictures of moves leave out the circles and the arrowheads. They
/// would be specks, and cost hundreds of megabytes, since there are more pictures too.
const MOST_HOLES_DRAWN: usize = 300;
/// The key's names need a picture this wide, in millimetres.
const KEY_WIDTH: f64 = 118.0;

pub(crate) fn draw(sheet: &Sheet) -> Result<Vec<Page>> {
    let playable = PlayableBoard::of(sheet.design);
    let tour = Tour::of(&playable);
    let ground = ground(sheet);
    Ok(Document::new(sheet, "Test game").flowed(&claim(sheet, &tour), |column| {
        introduce(sheet, &playable, column);
        let mut before = 0;
        for game in &tour.games {
            if before > 0 {
                column.heading(&sheet.worded("Set up again, with every {piece} where it began"));
            }
            for moves in stages(game) {
                stage(sheet, &playable, &ground, game, moves, before, column);
            }
            before += game.moves_played();
        }
        column.paragraph("That is the last move. There is no need to play on.");
    }))
}

/// The empty board that every run of moves is drawn on.
fn ground(sheet: &Sheet) -> Drawing {
    let mut ground = Diagram::ground(sheet, 0.5 * PITCH, Some(0.3));
    if sheet.board().holes.len() > MOST_HOLES_DRAWN {
        // A line between holes is at least 0.7 of a pitch across or down, so all of those stay.
        ground.items.retain(|item| item.bounds().size().max_side() > 0.6 * PITCH);
    }
    ground
}

/// What the game proves, and no more.
fn claim(sheet: &Sheet, tour: &Tour) -> String {
    let moves: usize = tour.games.iter().map(Match::moves_played).sum();
    let all = sheet.board().holes.len();
    let noun = if sheet.design.is_paper() { "circle" } else { "hole" };
    let missed: Vec<&str> = tour.missed.iter().map(|&hole| sheet.name_of(hole)).collect();
    let (reach, rest) = if missed.is_empty() {
        (format!("all {all}"), String::new())
    } else {
        let names = spoken_list(&missed, "and");
        (format!("{} of the {all}", all - missed.len()), format!(" Try {names} as well."))
    };
    sheet.worded(&format!(
        "The set-up and these {moves} moves put a {{piece}} in {reach} {noun}s.{rest} Set it down \
         at every landing, and see that it sits well and lifts out easily."
    ))
}

fn introduce(sheet: &Sheet, playable: &PlayableBoard, column: &mut Column) {
    let start = Match::seated(playable, &playable.board.seats);
    let mut words = column.part(0.55);
    let mut picture = column.part(0.4);
    words.heading("Set up");
    words.paragraph(&sheet.worded(&format!(
        "Put out the {{piece}}s of every colour, as shown, and keep the board that way round. {} \
         starts.",
        start.turn().title()
    )));
    words.paragraph(sheet.design.wording().test_game_advice);
    words.paragraph("Each picture shows its moves as numbered arrows, and the board after them.");
    for rule in playable.house.iter().filter(|_| sheet.design.rules_text.is_empty()) {
        words.led("House rule.", rule.wording);
    }
    let set_up = Diagram { pieces: start.pieces(), ..Diagram::default() };
    picture.figure(&set_up.draw(sheet, 0.62 * picture.width));
    column.beside(vec![words, picture]);
    let width = (0.66 * column.width).max(KEY_WIDTH).min(column.width - 1.0);
    column.figure(&Diagram { names: true, ..Diagram::default() }.draw(sheet, width));
    column.align = 0.5;
    column.aside("The names used in the moves.");
    column.align = 0.0;
}

/// The moves of each picture.
fn stages(game: &Match) -> Vec<Range<usize>> {
    let mut stages = Vec::<Range<usize>>::new();
    let mut legs = 0;
    for (index, (played, _)) in game.history().iter().enumerate() {
        let more = played.path.len().max(2) - 1;
        match stages.last_mut() {
            Some(stage) if legs + more <= LEGS_A_PICTURE => stage.end = index + 1,
            _ => {
                stages.push(index..index + 1);
                legs = 0;
            }
        }
        legs += more;
    }
    stages
}

/// A run of moves, beside their picture. `before` moves were played in earlier games.
fn stage(
    sheet: &Sheet,
    playable: &PlayableBoard,
    ground: &Drawing,
    game: &Match,
    moves: Range<usize>,
    before: usize,
    column: &mut Column,
) {
    let mut rows = Vec::new();
    let mut numbered = Vec::<(usize, &Move)>::new();
    for index in moves.clone() {
        let (played, remark) = &game.history()[index];
        let number = before + index + 1;
        let throw = match played.throw {
            Throw::Free => String::new(),
            Throw::Die(roll) => format!("rolls {roll}: "),
            Throw::Bonus => "bonus: ".into(),
        };
        // Spaces let a long chain break across lines.
        let path =
            write_path(played, &*playable.rules, if played.path.len() > 2 { " – " } else { "–" });
        let remark = if remark.is_empty() { String::new() } else { format!(", {remark}") };
        let player = played.player.title().into();
        rows.push(vec![number.to_string(), player, format!("{throw}{path}{remark}")]);
        numbered.push((number, played));
    }
    let mut table = column.part(0.38);
    let mut picture = column.part(0.59);
    table.table(&[0.14, 0.25, 0.61], &[], &rows);
    let pieces = game.after(moves.end).pieces();
    // A little under the column's width, so that the lettering is not scaled down.
    picture.figure(&move_picture(sheet, ground, &pieces, &numbered, picture.width - 1.0));
    column.beside(vec![table, picture]);
}

/// The board after a run of moves, with a numbered arrow for each. At most `side` wide and high.
fn move_picture(
    sheet: &Sheet,
    ground: &Drawing,
    pieces: &[(HoleId, Colour)],
    moves: &[(usize, &Move)],
    side: f64,
) -> Drawing {
    let frame = ground.bounds().inflate(0.3 * PITCH, 0.3 * PITCH);
    let scale = side / frame.width().max(frame.height());
    let frame = frame.scale_from_origin(scale);
    let pitch = scale * PITCH;
    let centre = |hole: HoleId| {
        (sheet.board().holes[hole].at.to_vec2() * pitch / sheet.board().closest).to_point()
    };
    let mut picture = Drawing::default();
    picture.add_placed(ground, Affine::scale(scale));
    for &(hole, colour) in pieces {
        picture.add(piece(sheet, colour, centre(hole), 0.66 * pitch));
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
    let size = (0.36 * pitch).max(1.1 * SMALLEST_TYPE);
    let mut taken = Vec::<Rect>::new();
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
    let neck = leg.eval(short(0.5));
    let tip = leg.eval(short(0.15));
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
