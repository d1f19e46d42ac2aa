//! The V bit's program.

use kurbo::Point;

use crate::support::router::{self, Trace};
use crate::support::*;

fn engraved(order: &str) -> Trace {
    router::run(&text_file(order, "engrave.gcode"), 5.0)
}

fn tips(trace: &Trace) -> Vec<Point> {
    trace.visits.iter().flatten().map(|(at, _)| *at).collect()
}

/// Every line of the star is cut from rim to rim, and nothing is cut in a hole.
fn assert_joins(holes: &[Point], tips: &[Point]) {
    let mut lines = 0;
    for (index, &hole) in holes.iter().enumerate() {
        let near: Vec<&Point> = tips.iter().filter(|at| at.distance(hole) < INCH).collect();
        assert!(near.iter().all(|at| at.distance(hole) > INCH / 4.0 - 0.01), "{hole}");
        for &other in holes[..index].iter().filter(|other| other.distance(hole) < 1.01 * INCH) {
            lines += 1;
            for place in [0.25, 0.5, 0.75].map(|share| hole.lerp(other, share)) {
                assert!(near.iter().any(|at| at.distance(place) < 0.05), "{place}");
            }
        }
    }
    assert_eq!(lines, 312);
}

#[test]
fn lines_run_from_rim_to_rim_with_little_travel() {
    let trace = engraved("star machine.engrave-depth=0.8mm");
    let holes: Vec<Point> = facts("star", INCH).iter().map(|fact| fact.at).collect();
    assert_joins(&holes, &tips(&trace));
    assert_near(trace.visits.iter().flatten().map(|(_, z)| -z).fold(0.0, f64::max), 0.8, 1e-9);
    let hops = trace.visits.iter().zip(&trace.stops[1..]);
    let travel: f64 = hops.map(|(visit, next)| visit.last().unwrap().0.distance(*next)).sum();
    // On average, less than straight across a hole.
    assert!(travel < trace.stops.len() as f64 * INCH / 2.0, "{travel}");
}

#[test]
fn it_lies_on_the_bed_as_the_cut_program_does() {
    let order = "star size=16x20in pitch=1in bed=21x17in machine.origin=corner";
    let cut = text_file(order, "cut.gcode");
    assert_has(&cut, &["turned a quarter"]);
    assert_joins(&router::run(&cut, 5.0).stops, &tips(&engraved(order)));
}

#[test]
fn the_inscription_is_cut_too() {
    // An O is two loops, and so one more than an L.
    let strokes = |order| engraved(&format!("{order} inscription-height=20mm")).visits.len();
    assert_eq!(strokes("swedish inscription=OO"), strokes("swedish inscription=OL") + 1);
}

#[test]
fn the_header_gives_the_groove() {
    // A right-angled bit's groove is twice as wide as it is deep.
    let program = text_file("star machine.engrave-angle=90", "engrave.gcode");
    assert_has(&program, &["V bit, 90 degrees, for a groove 1 mm wide", "0.5 mm at most"]);
}

#[test]
fn it_is_the_first_program_and_only_for_a_router() {
    assert_eq!(make("star format=gcode").files[0].name, "star-engrave.gcode");
    assert_eq!(make("star material=laser method=router sheet=engrave").files.len(), 1);
    for (order, words) in [
        ("star material=laser", "is for a router"),
        ("star format=svg", "does not come as svg"),
        ("star machine.engrave-depth=10mm", "half-way through"),
        ("star-jiffy", "paper board"),
    ] {
        let error = try_make(&format!("{order} sheet=engrave")).unwrap_err();
        assert_has(error.to_string(), &[words]);
    }
}

#[test]
fn alone_it_gets_no_verdict() {
    let desk = Desk::new();
    desk.write("star-engrave.gcode", file("star", "engrave.gcode"));
    let run = desk.run("check star-engrave.gcode");
    assert_eq!(run.status, 2);
    assert_has(&run.err, &["engrave", "beside the cut program"]);
}
