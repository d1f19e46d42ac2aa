//! The six-pointed star: 121 holes on an equilateral lattice.

use std::f64::consts::{FRAC_PI_3, PI};

use kurbo::{Affine, Point};

use crate::board::{Board, Caption, Colour, Hole, Link, Markings, PAINT_REACH, Region, Role};
use crate::geometry::shapes;
use crate::geometry::trig::{cos, rotation, unit_at};

const ROW_LENGTHS: [u8; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];
const ROW_HEIGHT: f64 = 2.0 * PAINT_REACH;

/// Each triangle's base lies midway between its row of four and the next row in.
const BASE: f64 = 4.5 * ROW_HEIGHT;
const HALF_BASE: f64 = 2.25;

pub(in crate::games) fn board() -> Board {
    let holes = holes();
    let pairs = (0..holes.len()).flat_map(|a| (a + 1..holes.len()).map(move |b| [a, b]));
    let links = pairs
        .filter(|&[a, b]| holes[a].at.distance_squared(holes[b].at) < 1.01)
        .map(|ends| Link { ends, role: Role::Shared })
        .collect();
    let markings = Markings {
        regions: Colour::ALL.map(triangle).into(),
        middle: shapes::polygon(
            Colour::ALL.map(|colour| turn(colour) * Point::new(HALF_BASE, BASE)),
        ),

        captions: Colour::ALL.map(caption).into(),
        ..Markings::default()
    };
    // E1 to E13, A1 to Q1, E1 to M13 and E13 to M1.
    let spans = [[10, 22], [0, 120], [10, 110], [22, 98]];
    Board::new(holes, links, markings, Colour::ALL.into(), spans)
}

/// Takes the top point to this colour's.
fn turn(colour: Colour) -> Affine {
    rotation(-FRAC_PI_3 * f64::from(colour as u8))
}

fn holes() -> Vec<Hole> {
    let mut holes = Vec::new();
    for (row, length) in (0u8..).zip(ROW_LENGTHS) {
        for number in 1..=length {
            let x = f64::from(number) - f64::from(length + 1) / 2.0;
            let at = Point::new(x, (8.0 - f64::from(row)) * ROW_HEIGHT);
            let owner = Colour::ALL.into_iter().find(|&c| (turn(c).inverse() * at).y > BASE);
            let role = if owner.is_some() { Role::Home } else { Role::Shared };
            holes.push(Hole {
                name: format!("{}{number}", char::from(b'A' + row)),
                at,
                owner,
                role,
            });
        }
    }
    holes
}

/// The tip is rounded about its hole: a sharp one costs the paper board two more A4 sheets.
fn triangle(colour: Colour) -> Region {
    let outline = shapes::rounded(&[
        (Point::new(-HALF_BASE, BASE), 0.0),
        (Point::new(HALF_BASE, BASE), 0.0),
        (Point::new(0.0, 2.0 * BASE), PAINT_REACH),
    ]);
    Region { colour, role: Role::Home, noun: "triangle", outline: turn(colour) * outline }
}

/// The colour's name, outside the clockwise side of its triangle.
fn caption(colour: Colour) -> Caption {
    let on_side = Point::new(HALF_BASE, BASE).lerp(Point::new(0.0, 2.0 * BASE), 0.42);
    let outward = unit_at(PI / 6.0);
    let along = -FRAC_PI_3 * f64::from(colour as u8 + 1);
    Caption {
        text: colour.name().to_uppercase(),
        at: turn(colour) * (on_side + outward * 0.27),
        angle: if cos(along) < 0.0 { along + PI } else { along },
        height: 0.27,
        symbol: Some(colour),
    }
}
