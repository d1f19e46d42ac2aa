//! Pictures unlike the simulator's: printed cells, close-ups, and copies that were saved again.

use std::f64::consts::TAU;
use std::io::Cursor;

use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};
use kurbo::{Affine, Point};

use super::{old_board, said, traced, track_of};
use crate::support::camera::Subject::DarkHoles;
use crate::support::camera::{Board, Scene};
use crate::support::*;

const PITCH_PIXELS: f64 = 60.0;

/// One seat's holes, drawn for every seat. `is_inside` takes a place from a cell's middle, in pitches.
fn printed(seats: u32, share: &[(f64, f64)], is_inside: impl Fn(f64, f64) -> bool) -> Vec<u8> {
    let turn = |seat: u32| Affine::rotate(TAU * f64::from(seat) / f64::from(seats));
    let cells: Vec<Point> = (0..seats)
        .flat_map(|seat| share.iter().map(move |&at| turn(seat) * Point::from(at)))
        .collect();
    let picture = RgbImage::from_fn(1200, 1200, |x, y| {
        let at = Point::new(f64::from(x) - 600.0, 600.0 - f64::from(y));
        let mut offsets = cells.iter().map(|cell| at.to_vec2() / PITCH_PIXELS - cell.to_vec2());
        let is_on_a_cell = offsets.any(|it| is_inside(it.x, it.y));
        Rgb(if is_on_a_cell { [240, 240, 235] } else { [80, 80, 110] })
    });
    saved(&DynamicImage::from(picture).blur(1.0), ImageFormat::Png)
}

fn saved(picture: &DynamicImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

fn counts(board_file: &str) -> (usize, usize, usize, usize, bool) {
    let track = track_of(board_file);
    (track.seats, track.way.len(), track.safe.len(), track.home.len(), track.centre)
}

#[test]
fn square_cells_are_holes_and_no_centre_is_no_wahoo() {
    let mut share = vec![(0.0, -5.0), (-5.0, -5.0), (-4.0, -5.0), (-5.0, -4.0), (-4.0, -4.0)];
    share.extend((1..=5).map(|step| (-1.0, -f64::from(step))));
    share.extend((2..=5).map(|step| (1.0, -f64::from(step))));
    share.extend((1..=4).map(|step| (0.0, -f64::from(step))));
    let is_inside = |x: f64, y: f64| x.abs().powi(6) + y.abs().powi(6) < 0.3f64.powi(6);
    let found = traced("a.png", printed(4, &share, is_inside)).unwrap();
    assert_eq!(counts(&found.board_file), (4, 10, 4, 4, false), "{}", said(&found));
    assert_has(&found.board_file, &["title = \"Race game\""]);
}

#[test]
fn six_seats_with_no_homes_are_not_three_seats_with_homes() {
    let on_the_ring =
        |step: u32| (Affine::rotate(TAU * f64::from(step) / 48.0) * Point::new(0.0, -7.7)).into();
    let mut share: Vec<(f64, f64)> = (0..8).map(on_the_ring).collect();
    share.extend((1..=4).map(|step| (0.0, f64::from(step) - 7.7)));
    let error = traced("a.png", printed(6, &share, |x, y| x.hypot(y) < 0.3)).unwrap_err();
    assert_has(error.message(), &["a track for 6 seats", "no holes were seen for the marbles"]);
}

#[test]
fn the_middle_of_a_star_is_not_the_small_star() {
    let photo = Scene::new(1, Board::Star, DarkHoles).photograph().jpeg;
    let whole = image::load_from_memory(&photo).unwrap();
    let (width, height) = (whole.width(), whole.height());
    for side in [3, 4, 5].map(|tenths| height * tenths / 10) {
        let middle = whole.crop_imm((width - side) / 2, (height - side) / 2, side, side);
        let error = traced("a.png", saved(&middle, ImageFormat::Png)).unwrap_err();
        assert_has(error.message(), &["no board could be traced"]);
    }
}

#[test]
fn how_a_picture_was_saved_does_not_change_the_board() {
    let meant = counts(&old_board(|it| it).unwrap().board_file);
    let changes: [fn(DynamicImage) -> DynamicImage; 4] = [
        |it| it.resize(it.width() * 2 / 3, it.height(), FilterType::Triangle),
        |it| it.rotate90(),
        |it| it.fliph(),
        |it| image::load_from_memory(&saved(&it, ImageFormat::Jpeg)).unwrap(),
    ];
    let found: Vec<_> = changes.into_iter().filter_map(|change| old_board(change).ok()).collect();
    assert!(found.len() >= 3, "only {} were traced", found.len());
    found.iter().for_each(|it| assert_eq!(counts(&it.board_file), meant, "{}", said(it)));
}

const RED: &str = "#d22";
const BLUE: &str = "#25d";
const GREEN: &str = "#2a4";
const YELLOW: &str = "#ed2";

/// A cross of 40, with these colours clockwise from the bottom. The bottom seat's entry and home are
/// given.
fn painted_cross(paints: [&str; 4], entry: (f64, f64), corner: (f64, f64)) -> String {
    let mut share = vec![((0.0, -5.0), false)];
    for out in (1..=5).map(f64::from) {
        share.push(((-1.0, -out), entry == (-1.0, -out)));
        share.extend((out > 1.0).then_some(((1.0, -out), entry == (1.0, -out))));
        share.extend((out < 5.0).then_some(((0.0, -out), true)));
    }
    let home = [(4.0, 4.0), (4.0, 5.0), (5.0, 4.0), (5.0, 5.0)];
    share.extend(home.map(|(x, y)| ((corner.0 * x, corner.1 * y), true)));
    let mut circles = String::new();
    for (seat, paint) in (0..).zip(paints) {
        for &(at, is_painted) in &share {
            let Point { x, y } = Affine::rotate(-TAU * f64::from(seat) / 4.0) * Point::from(at);
            let fill = if is_painted { paint } else { "white" };
            circles += &format!(
                "<circle cx='{x}' cy='{}' r='0.3' fill='{fill}' stroke='black' stroke-width='0.02'/>",
                -y
            );
        }
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='700' height='700' viewBox='-7 -7 14 14'>{circles}</svg>"
    )
}

#[test]
fn paint_gives_the_names_the_entry_the_direction_and_the_home() {
    for (entry, corner, second) in [
        ((-1.0, -5.0), (-1.0, -1.0), (-1.0, -4.0)),
        ((-1.0, -3.0), (1.0, -1.0), (-1.0, -2.0)),
        ((1.0, -5.0), (1.0, -1.0), (1.0, -4.0)),
    ] {
        let drawing = painted_cross([RED, BLUE, YELLOW, GREEN], entry, corner);
        let found = traced("a.svg", drawing).unwrap();
        assert_has(&found.board_file, &[r#"seat-colors = ["red", "blue", "yellow", "green"]"#]);
        let track = track_of(&found.board_file);
        assert_eq!(track.way[..2], [entry, second], "{}", said(&found));
        assert!(track.home.contains(&(5.0 * corner.0, 5.0 * corner.1)), "{:?}", track.home);
        assert_eq!(said(&found).contains("counter-clockwise"), entry.0 > 0.0);
    }
}

#[test]
fn a_black_seat_takes_the_name_that_is_left_and_says_so() {
    let drawing = painted_cross(["#122", YELLOW, GREEN, RED], (-1.0, -5.0), (-1.0, -1.0));
    let found = traced("a.svg", drawing).unwrap();
    assert_has(&found.board_file, &[r#"["blue", "yellow", "green", "red"]"#]);
    assert_has(said(&found), &["none of our six colours is called blue"]);
}

/// A ring of holes one apart, with a safe row and a home for each seat.
fn ring(seats: u32, share: u32) -> Vec<Point> {
    let radius = f64::from(seats * share) / TAU;
    let turn = |holes: u32| Affine::rotate(TAU * f64::from(holes) / f64::from(seats * share));
    let own = |seat: u32| {
        let way = (0..share).map(move |hole| turn(hole) * Point::new(0.0, -radius));
        let safe = (1..=3).map(|hole| Point::new(0.0, f64::from(hole) - radius));
        let home = (0..3)
            .map(move |hole| turn(share / 2) * Point::new(f64::from(hole) - 1.0, -radius - 1.6));
        way.chain(safe).chain(home).map(move |at| turn(seat * share) * at)
    };
    (0..seats).flat_map(own).collect()
}

#[test]
fn a_refusal_says_what_was_found() {
    for (holes, why) in [
        (ring(8, 7), "the board has 8 seats"),
        ([ring(6, 13), ring(4, 8)].concat(), "two tracks, for 6 seats and for 4"),
    ] {
        let error = traced("a.svg", super::drawing(holes.into_iter())).unwrap_err().to_string();
        assert_has(&error, &[why]);
        assert!(!error.contains("photograph"), "{error}");
    }
}
