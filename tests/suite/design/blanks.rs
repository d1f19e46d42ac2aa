//! Round, hexagonal, octagonal and oblong blanks, in the files that machines cut.

use std::f64::consts::{PI, TAU};

use kurbo::{Point, Shape, Vec2};

use crate::support::*;

/// The settings, the blank's area in square inches, and how far a point lies outside its edge.
type Case = (&'static str, f64, fn(Point) -> f64);

/// A polygon with a flat to the right.
fn outside_polygon(at: Point, sides: u8, across: f64) -> f64 {
    let out = |side| Vec2::from_angle(TAU * f64::from(side) / f64::from(sides)).dot(at.to_vec2());
    (0..sides).map(out).fold(f64::MIN, f64::max) - across * INCH / 2.0
}

fn cases() -> [Case; 5] {
    [
        ("shape=round", PI * 64.0, |at| at.to_vec2().hypot() - 8.0 * INCH),
        ("shape=hexagon", 14.0 * 14.0 * 3f64.sqrt() / 2.0, |at| outside_polygon(at, 6, 14.0)),
        ("shape=octagon", 512.0 * (2f64.sqrt() - 1.0), |at| outside_polygon(at, 8, 16.0)),
        ("size=14x18in", 252.0, |at| (at.x.abs() - 7.0 * INCH).max(at.y.abs() - 9.0 * INCH)),
        ("corner=2in", 256.0 - 4.0 * (4.0 - PI), |at| {
            let past = |along: f64| (along.abs() - 6.0 * INCH).max(0.0);
            past(at.x).hypot(past(at.y)) - 2.0 * INCH
        }),
    ]
}

#[test]
fn each_layout_takes_the_least_blank_of_each_shape() {
    for (board, across) in [
        ("star", [16, 16, 14, 16]),
        ("swedish", [16, 19, 19, 19]),
        ("swedish layout=ring", [18; 4]),
    ] {
        for (shape, inches) in ["square", "round", "hexagon", "octagon"].into_iter().zip(across) {
            let summary = make(&format!("{board} shape={shape} sheet=rules")).summary;
            assert_has(&summary, &[&format!("{inches} in {shape}"), " 1 in apart"]);
        }
    }
    assert_has(
        &make("star-peg size=7.25x8in sheet=rules").summary,
        &["7 1/4 in by 8 in", "1/2 in apart"],
    );
    assert_has(&make("swedish-peg size=7.25x8in sheet=rules").summary, &["1/2 in apart"]);
    // A board that was stored with the wider border keeps its holes: 20 in over 16, and not 14.
    for (version, pitch) in [(2, "1 1/4 in apart"), (3, "1.429 in apart")] {
        let file = format!("version = {version}\nextends = 'swedish'\nsize = '20x24in'");
        assert_has(
            boardwright::Recipe::from_toml("a", file.as_bytes()).unwrap().summary().unwrap(),
            &[pitch],
        );
    }
}

#[test]
fn the_outline_is_the_true_shape_grown_by_half_the_kerf() {
    for (blank, area, outside) in cases() {
        for kerf in [0.0, 0.4] {
            let text = text_file(&format!("star material=laser {blank} kerf={kerf}mm"), "cut.svg");
            let svg = svg::read(&text);
            let outline = &svg.paths.iter().find(|path| path.layer == "outline").unwrap().outline;
            for corner in outline.iter().filter_map(|step| step.end_point()) {
                assert_near(outside(corner), kerf / 2.0, 0.002);
            }
            let grown = area * INCH * INCH + outline.perimeter(0.01) * kerf / 2.0;
            assert_near(outline.area().abs() / grown, 1.0, 1e-3);
            let has_arcs = blank.contains("round") || blank.contains("corner");
            assert_eq!(text.split("id=\"outline\"").nth(1).unwrap().contains(" 0 0 "), has_arcs);
        }
    }
}

#[test]
fn arcs_stay_arcs_in_a_dxf() {
    let dxf = text_file("star shape=round", "cut.dxf");
    let outline = dxf.rsplit("LWPOLYLINE").next().unwrap();
    let bulges: Vec<&str> = outline.split("\n 42\n").skip(1).collect();
    assert_eq!(bulges.len(), 4);
    for bulge in bulges {
        assert_near(bulge.lines().next().unwrap().parse().unwrap(), (PI / 8.0).tan(), 1e-6);
    }
}

#[test]
fn a_router_follows_the_shape_and_leaves_tabs() {
    for (blank, _, outside) in cases() {
        let order = format!("star material=plywood {blank} tool=6mm cut-outline=true");
        let trace = router::run(&text_file(&order, "cut.gcode"), 5.0);
        let profile = trace.visits.last().unwrap();
        profile.iter().for_each(|&(at, _)| assert_near(outside(at), 3.0, 0.005));
        let is_through = |z: f64| z < -6.3;
        let lifts =
            profile.windows(2).filter(|pair| is_through(pair[0].1) && !is_through(pair[1].1));
        assert_eq!(lifts.count(), 8, "{blank}");
    }
}

#[test]
fn check_knows_the_shape() {
    for (blank, ..) in cases() {
        for extra in ["", "origin=corner bed=470x420mm"] {
            let order = format!("star material=plywood {blank} tool=6mm cut-outline=true {extra}");
            for file in make(&format!("{order} sheet=cut format=svg,dxf,gcode")).files {
                let report = check(&file.name, &file.bytes);
                assert!(report.ok && report.checked.outline, "{order} {}: {report}", file.name);
            }
        }
    }
    let round = text_file("star shape=round", "cut.svg");
    let square = text_file("star", "cut.svg");
    let edge = |svg: &str| svg.split_once("<g id=\"outline\"").unwrap().1.to_owned();
    assert_eq!(
        faults(&check("a.svg", round.replace(&edge(&round), &edge(&square)))),
        ["wrong-outline"]
    );
}

#[test]
fn what_a_shape_cannot_have_is_refused() {
    for (order, words) in [
        ("star shape=round frame=1/2in", "no frame"),
        ("star shape=round corner=1in", "no corners"),
        ("star shape=hexagon size=14x16in", "only a rectangle"),
        ("star corner=8in", "no straight side"),
        ("swedish corner=7in material=plywood", "over the edge"),
        ("swedish shape=round size=16in pitch=1in", "over the edge"),
    ] {
        assert_has(try_make(order).unwrap_err().to_string(), &[words]);
    }
}
