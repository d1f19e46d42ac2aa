//! The six-pointed star, on an equilateral lattice: 121 holes with four rows in a point, 73 with three.

use std::f64::consts::{FRAC_PI_3, PI};

use kurbo::{Affine, Point};

use crate::board::{Board, Caption, Colour, Hole, Link, Markings, PAINT_REACH, Region, Role};
use crate::geometry::shapes;
use crate::geometry::trig::{cos, rotation, unit_at};

const ROW_HEIGHT: f64 = 2.0 * PAINT_REACH;

/// `rows` is the number in each point, and `colours` go clockwise from the top.
pub(in crate::games) fn board(rows: u8, colours: &[Colour]) -> Board {
    let seats = || (0..).zip(colours.iter().copied());
    // Each triangle's base lies midway between its last row and the next row in.
    let corner = Point::new(0.5, ROW_HEIGHT).to_vec2() * (f64::from(rows) + 0.5);
    let (corner, holes) = (corner.to_point(), holes(rows, corner.y, colours));
    let pairs = (0..holes.len()).flat_map(|a| (a + 1..holes.len()).map(move |b| [a, b]));
    let links = pairs
        .filter(|&[a, b]| holes[a].at.distance_squared(holes[b].at) < 1.01)
        .map(|ends| Link { ends, role: Role::Shared })
        .collect();
    let markings = Markings {
        regions: seats().map(|(seat, colour)| triangle(seat, colour, corner)).collect(),
        middle: shapes::polygon(seats().map(|(seat, _)| turn(seat) * corner)),
        captions: seats().map(|(seat, colour)| caption(seat, colour, corner)).collect(),
        ..Markings::default()
    };
    // From tip to tip: across the first long row, down, and along the two diagonals.
    let rows = usize::from(rows);
    let last = holes.len() - 1;
    let left = rows * (rows + 1) / 2;
    let right = left + 3 * rows;
    let spans = [[left, right], [0, last], [left, last - left], [right, last - right]];
    Board::new(holes, links, markings, colours.into(), spans)
}

/// Takes the top point so many seats clockwise.
fn turn(seat: u8) -> Affine {
    rotation(-FRAC_PI_3 * f64::from(seat))
}

fn holes(rows: u8, base: f64, colours: &[Colour]) -> Vec<Hole> {
    let mut holes = Vec::new();
    for row in 0..=4 * rows {
        let from_a_tip = row.min(4 * rows - row);
        let length = if from_a_tip < rows { from_a_tip + 1 } else { 4 * rows + 1 - from_a_tip };
        for number in 1..=length {
            let x = f64::from(number) - f64::from(length + 1) / 2.0;
            let at = Point::new(x, (f64::from(2 * rows) - f64::from(row)) * ROW_HEIGHT);
            let seat = (0..6).find(|&seat| (turn(seat).inverse() * at).y > base);
            let owner = seat.map(|seat| colours[usize::from(seat)]);
            let role = if owner.is_some() { Role::Home } else { Role::Shared };
            holes.push(Hole {
                name: format!("{}{number}", char::from(b'A' + row)),
                at,
                owner,
                role,
                is_shortcut: false,
            });
        }
    }
    holes
}

/// The tip is rounded about its hole: a sharp one costs the paper board two more A4 sheets.
fn triangle(seat: u8, colour: Colour, corner: Point) -> Region {
    let tip = Point::new(0.0, 2.0 * corner.y);
    let outline =
        shapes::rounded(&[(Affine::FLIP_X * corner, 0.0), (corner, 0.0), (tip, PAINT_REACH)]);
    Region { colour, role: Role::Home, noun: "triangle", outline: turn(seat) * outline }
}

/// The colour's name, outside the clockwise side of its triangle.
fn caption(seat: u8, colour: Colour, corner: Point) -> Caption {
    let on_side = corner.lerp(Point::new(0.0, 2.0 * corner.y), 0.42);
    let outward = unit_at(PI / 6.0);
    let along = -FRAC_PI_3 * f64::from(seat + 1);
    Caption {
        text: colour.name().to_uppercase(),
        at: turn(seat) * (on_side + outward * 0.27),
        angle: if cos(along) < 0.0 { along + PI } else { along },
        height: 0.27,
        symbol: Some(colour),
    }
}
