//! The cross: a loop of 48 holes, and a safe row and a home for each of four players.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, BezPath, Point, Rect, Vec2};

use crate::board::{
    Arrow, Board, Caption, Colour, Hole, Link, Markings, PAINT_REACH, Region, Role,
};
use crate::geometry::shapes;

/// Clockwise from the bottom of the board.
const SIDES: [Colour; 4] = [Colour::Yellow, Colour::Red, Colour::Green, Colour::Blue];
const TRACK: usize = 48;
const SAFE_ROW: usize = 5;
const MARBLES: usize = 3;
const QUARTER: usize = TRACK / SIDES.len();
/// How far the ground reaches beyond the centres. Any more takes a paper board past six Letter sheets.
const EDGE: f64 = 0.48;

/// The letter that starts the names of a colour's own holes.
fn initial(colour: Colour) -> &'static str {
    &colour.title()[..1]
}

/// Takes yellow's side to the one that is `side` quarter turns clockwise. Exact, with no sines.
fn turn(side: usize) -> Affine {
    let quarter = Affine::new([0.0, -1.0, 1.0, 0.0, 0.0, 0.0]);
    (0..side).fold(Affine::IDENTITY, |turned, _| quarter * turned)
}

pub(in crate::games) fn board() -> Board {
    let holes = holes();
    let links = links();
    let arrow = |link: &Link| {
        let [from, to] = link.ends.map(|end| holes[end].at);
        Arrow { at: from.midpoint(to), direction: to - from }
    };
    let sides = || SIDES.into_iter().enumerate();
    let panel = |side| turn(side).transform_rect_bbox(Rect::new(-5.0, -4.9, -1.9, -1.9));
    let widened = |side: usize| if side.is_multiple_of(2) { 1.2 } else { 0.0 };
    let markings = Markings {
        arrows: links.iter().map(arrow).collect(),
        regions: sides().flat_map(|(side, colour)| regions(side, colour)).collect(),
        captions: sides().flat_map(|(side, colour)| captions(side, colour)).collect(),
        middle: cross(),
        yards: sides().map(|(side, colour)| (colour, turn(side) * yard())).collect(),
        // Beside a home that lies along the top or bottom edge there is room to reach outward.
        panels: [1, 2, 0, 3].map(|side| {
            let Rect { x0, y0, x1, y1 } = panel(side);
            let more = widened(side);
            if x0 < 0.0 {
                Rect::new(x0 - more, y0, x1, y1)
            } else {
                Rect::new(x0, y0, x1 + more, y1)
            }
        }),

        lattice_step: Vec2::new(0.0, 1.0),
    };
    let seats = vec![Colour::Yellow, Colour::Blue, Colour::Green, Colour::Red];
    Board { pitches_across: 16.0, ..Board::new(holes, links, markings, seats, [[12, 34], [22, 0]]) }
}

/// The track in order, then each side's safe row and home.
fn holes() -> Vec<Hole> {
    let up_the_arm = (1..=6).rev().map(|y| (-1, -y));
    let out_the_next = (2..=6).map(|x| (-x, -1));
    let quarter: Vec<(i32, i32)> = up_the_arm.chain(out_the_next).chain([(-6, 0)]).collect();
    let place = |side, (x, y): (i32, i32)| turn(side) * Point::new(x.into(), y.into());
    let mut holes = Vec::new();
    for index in 0..TRACK {
        let (side, step) = (index / QUARTER, index % QUARTER);
        let owner = (step == 0).then_some(SIDES[side]);
        let role = if step == 0 { Role::Entry } else { Role::Shared };
        holes.push(Hole {
            name: (index + 1).to_string(),
            at: place(side, quarter[step]),
            owner,
            role,
        });
    }
    for (side, colour) in SIDES.into_iter().enumerate() {
        let (letter, owner) = (initial(colour), Some(colour));
        for n in 1..=SAFE_ROW as i32 {
            let role = if n > (SAFE_ROW - MARBLES) as i32 { Role::Finish } else { Role::Safe };
            holes.push(Hole {
                name: format!("{letter}{n}"),
                at: place(side, (0, n - 6)),
                owner,
                role,
            });
        }
        for n in 1..=MARBLES as i32 {
            let at = place(side, (-2 - n, -6));
            holes.push(Hole { name: format!("{letter}H{n}"), at, owner, role: Role::Home });
        }
    }
    holes
}

/// Each link runs in the direction of travel.
fn links() -> Vec<Link> {
    let link = |from, to, role| Link { ends: [from, to], role };
    let mut links: Vec<Link> = (0..TRACK).map(|n| link(n, (n + 1) % TRACK, Role::Shared)).collect();
    for side in 0..SIDES.len() {
        let (entry, safe) = (side * QUARTER, TRACK + side * (SAFE_ROW + MARBLES));
        links.push(link((entry + TRACK - 1) % TRACK, safe, Role::Safe));
        links.extend((1..SAFE_ROW).map(|n| link(safe + n - 1, safe + n, Role::Safe)));
        links.push(link(safe + SAFE_ROW, entry, Role::Home));
    }
    links
}

fn regions(side: usize, colour: Colour) -> [Region; 4] {
    let region = |role, noun, (x0, y0), (x1, y1), radius| {
        let around = Rect::new(x0, y0, x1, y1).inflate(PAINT_REACH, PAINT_REACH);
        Region {
            colour,
            role,
            noun,
            outline: turn(side) * shapes::rounded_rectangle(around, radius),
        }
    };
    [
        region(Role::Home, "home", (-5.0, -6.0), (-3.0, -6.0), PAINT_REACH),
        region(Role::Entry, "entry", (-1.0, -6.0), (-1.0, -6.0), PAINT_REACH / 2.0),
        region(Role::Safe, "safe row", (0.0, -5.0), (0.0, -1.0), PAINT_REACH),
        region(Role::Finish, "finish", (0.0, -3.0), (0.0, -1.0), PAINT_REACH),
    ]
}

fn captions(side: usize, colour: Colour) -> [Caption; 5] {
    let facing = -FRAC_PI_2 * side as f64;
    let caption = |text: String, at: (f64, f64), angle: f64, height, symbol| Caption {
        text,
        at: turn(side) * Point::from(at),
        angle: facing + angle,
        height,
        symbol,
    };
    let name = colour.name().to_uppercase();
    [
        caption(format!("{name} HOME"), (-4.0, -5.3), 0.0, 0.27, Some(colour)),
        caption("START".into(), (-2.02, -5.72), 0.0, 0.2, None),
        caption("on a 1 or 6".into(), (-2.02, -6.27), 0.0, 0.17, None),
        caption(format!("{name} SAFE ROW"), (-0.555, -3.5), FRAC_PI_2, 0.17, None),
        caption("FINISH".into(), (0.555, -2.5), FRAC_PI_2, 0.17, None),
    ]
}

/// Yellow's corner. The four fill the board out to a square; without them, the homes bend the
/// cross's arms into a shape that recalls a swastika.
fn yard() -> BezPath {
    let (inner, outer) = (-1.06 - EDGE, -6.0 - EDGE);
    shapes::rounded_rectangle(Rect::new(outer, outer, inner, inner), 0.22)
}

fn cross() -> BezPath {
    let (arm, end) = (1.0 + EDGE, 6.0 + EDGE);
    let corners = [((arm, -end), 0.26), ((-arm, -end), 0.26), ((-arm, -arm), 0.26)];
    let turned = |side| corners.map(|(corner, radius)| (turn(side) * Point::from(corner), radius));
    shapes::rounded(&(0..SIDES.len()).flat_map(turned).collect::<Vec<_>>())
}
