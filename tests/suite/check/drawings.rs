//! The styles that other people's templates come in. The answers are in `tests/drawings/README.md`.

use boardwright::{CheckOptions, Recipe, Report, check_board, check_file};
use kurbo::{Affine, Point, Vec2};

use crate::support::*;

fn text(name: &str) -> String {
    std::fs::read_to_string(in_repository(&format!("tests/drawings/{name}"))).unwrap()
}

/// `settings` are as in `size=16in piece=14mm`.
fn meant(name: &str, bytes: impl AsRef<[u8]>, settings: &str) -> Report {
    let mut options = CheckOptions::default();
    options.set("games", "0").unwrap();
    for (setting, value) in settings.split(' ').filter_map(|word| word.split_once('=')) {
        options.intend(setting, value).unwrap();
    }
    check_file(name, bytes.as_ref(), &options).unwrap()
}

fn drawing(name: &str) -> Report {
    meant(name, text(name), "")
}

fn kinds(report: &Report) -> Vec<&str> {
    report.problems.iter().map(|problem| problem.kind).collect()
}

/// A star with a pitch of 25 mm, each hole drawn by `hole` from its name and its place, y down.
fn star(hole: impl Fn(&str, Point) -> String) -> String {
    let holes: String =
        facts("star", 25.0).iter().map(|fact| hole(&fact.name, Affine::FLIP_Y * fact.at)).collect();
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' width='400mm' height='400mm' viewBox='-200 -200 400 400'>{holes}</svg>"
    )
}

fn circle(Point { x, y }: Point, radius: f64) -> String {
    format!("<circle cx='{x}' cy='{y}' r='{radius}' fill='none' stroke='black'/>")
}

#[test]
fn centres_alone_pass_and_claim_no_diameter() {
    let dots = star(|_, Point { x, y }| format!("<circle cx='{x}' cy='{y}' r='0.5'/>"));
    for (report, pitch) in [
        (drawing("crosses.svg"), 22.0),
        (drawing("points.dxf"), 22.0),
        (meant("a.svg", dots, ""), 25.0),
    ] {
        assert_eq!(
            (report.ok, report.holes, report.hole_mm, report.checked.hole_sizes),
            (true, 121, None, false),
            "{report}"
        );
        assert_near(report.pitch_mm.unwrap(), pitch, 0.001);
        assert_has(report.to_string(), &["121 centres at", "sizes were not checked"]);
    }
    let crosses = text("crosses.svg");
    let moved = crosses.replacen("<path ", "<path transform='translate(1 0)' ", 1);
    assert_eq!(faults(&meant("a.svg", moved, "")), ["moved-hole A1"]);
    let marbles = meant("a.svg", &crosses, "piece=14mm");
    assert!(marbles.ok && marbles.warnings.is_empty() && !marbles.to_string().contains(" fit"));
    assert_eq!(kinds(&meant("a.svg", &crosses, "piece=23mm")), ["pieces-touch"]);
}

#[test]
fn splines_polygons_and_blocks_are_holes() {
    for (name, pitch, hole) in
        [("splines.dxf", 22.0, 12.0), ("facets.dxf", 12.7, 4.0), ("block-layer.dxf", 25.4, 12.7)]
    {
        let report = drawing(name);
        assert_eq!(
            (report.ok, report.holes, report.checked.hole_sizes),
            (true, 121, true),
            "{name}: {report}"
        );
        assert_near(report.pitch_mm.unwrap(), pitch, 0.001);
        assert_near(report.hole_mm.unwrap(), hole, 0.01);
    }
    for sides in 5..=8 {
        let polygon = |_: &str, at: Point| {
            let corner = |n| {
                at + 3.0 * Vec2::from_angle(std::f64::consts::TAU * f64::from(n) / f64::from(sides))
            };
            let corners: String =
                (0..sides).map(corner).map(|p| format!("{},{} ", p.x, p.y)).collect();
            format!("<polygon points='{corners}'/>")
        };
        let report = meant("a.svg", star(polygon), "hole=6mm");
        assert!(report.ok && report.checked.hole_sizes, "{sides}: {report}");
    }
}

#[test]
fn a_block_on_a_hidden_layer_hides_its_layer_0() {
    let on_layer_0 = text("block-layer.dxf").replace("\r\n", "\n").replace("  8\nx\n", "  8\n0\n");
    assert_eq!(kinds(&meant("a.dxf", on_layer_0, "")), ["no-board"]);
}

#[test]
fn two_sizes_by_design_warn_and_an_odd_one_out_fails() {
    let (report, svg) = (drawing("two-sizes.svg"), text("two-sizes.svg"));
    assert_eq!((report.ok, report.warnings.len(), report.warnings[0].kind), (true, 1, "two-sizes"));
    assert_has(&report.warnings[0].message, &["61 of 10 mm and 60 of 16 mm"]);
    assert_eq!(
        faults(&meant("a.svg", svg.replacen("r=\"8\"", "r=\"5\"", 1), "")),
        ["wrong-size A1"]
    );
    assert_eq!(kinds(&meant("a.svg", &svg, "piece=14mm")), ["marble-falls-in"]);
}

#[test]
fn a_size_in_doubt_is_said_and_never_counts_as_checked() {
    assert_has(drawing("no-viewbox.svg").to_string(), &["in doubt", "PASS"]);
    // 90 units at 96 to the inch.
    let guessed = meant("a.svg", text("no-viewbox.svg"), "pitch=23.8125mm");
    assert!(guessed.ok && !guessed.checked.scale);
    assert!(!meant("a.dxf", text("facets.dxf"), "pitch=12.7mm").checked.scale);
    assert!(meant("a.dxf", text("splines.dxf"), "pitch=22mm").checked.scale);
}

#[test]
fn circles_off_the_page_are_one_fault() {
    let report = drawing("off-the-page.svg");
    assert_eq!((report.game, kinds(&report)), (Some("star"), vec!["off-the-page"]));
    let is_off = |fact: &&Fact| 203.2 + fact.at.x > 210.0 || 203.2 - fact.at.y > 297.0;
    assert_eq!(report.problems[0].holes.len(), facts("star", 25.4).iter().filter(is_off).count());
    let cropped = star(|_, at| circle(at, 6.0)).replace("-200 -200", "-200 -160");
    assert_eq!(faults(&meant("a.svg", cropped, "")), ["off-the-page A1"]);
}

#[test]
fn an_unlikely_unit_fails_and_the_likely_one_is_named() {
    for (name, words) in [
        ("inches-unstated.dxf", ["1 mm", "drawn in inches", "25.4 mm"]),
        ("metres.dxf", ["25.4 m ", "drawn in millimetres", "25.4 mm"]),
    ] {
        for settings in ["", "size=16in", "piece=16mm"] {
            let report = meant(name, text(name), settings);
            assert_eq!(kinds(&report), ["unlikely-unit"], "{name} {settings}");
            assert_has(&report.problems[0].message, &words);
        }
    }
}

#[test]
fn one_of_a_holes_two_circles_is_missed() {
    // Both lack the circle half a pitch left of the middle and one row up.
    for name in ["dots-ring-missing.svg", "countersunk-missing.svg"] {
        assert_eq!(faults(&drawing(name)), ["missing-hole H5"], "{name}");
    }
    assert_near(drawing("dots-ring-missing.svg").hole_mm.unwrap(), 12.0, 0.01);
    let lacking = |lacks: &str| {
        let outer = |name: &str, at| if name == lacks { String::new() } else { circle(at, 7.0) };
        faults(&meant("a.svg", star(|name, at| circle(at, 4.0) + &outer(name, at)), ""))
    };
    assert_eq!((lacking("none"), lacking("C2")), (vec![], vec!["missing-hole C2".to_owned()]));
}

#[test]
fn a_slipped_part_is_one_fault_and_the_rest_is_not_blamed() {
    let rows_up_to = |last: &str| -> Vec<String> {
        facts("star", 1.0)
            .into_iter()
            .map(|fact| fact.name)
            .filter(|name| &name[..1] <= last)
            .collect()
    };
    let moved = |last: &str, how: Affine| {
        meant(
            "a.svg",
            star(|name, at| circle(if &name[..1] <= last { how * at } else { at }, 6.0)),
            "",
        )
    };
    for (report, last, distance, words) in [
        (drawing("top-slipped.svg"), "E", 2.0, "23 holes have slipped 2 mm to the right:"),
        (moved("H", Affine::translate((0.0, -1.0))), "H", 1.0, "56 holes have slipped 1 mm up:"),
        (moved("D", Affine::translate((-3.0, 4.0))), "D", 5.0, "3 mm to the left and 4 mm down"),
        (moved("E", Affine::rotate(1f64.to_radians())), "E", 3.023, "turned 1 degrees clockwise"),
    ] {
        assert_eq!(kinds(&report), ["moved-hole"], "{report}");
        assert_eq!(report.problems[0].holes, rows_up_to(last));
        assert_near(report.problems[0].distance_mm.unwrap(), distance, 0.005);
        assert_has(&report.problems[0].message, &[words]);
        assert_near(report.pitch_mm.unwrap(), 25.0, 0.001);
    }
}

#[test]
fn a_drawing_in_inches_is_spoken_of_in_inches() {
    let svg =
        star(|name, at| circle(at + Vec2::new(if name == "I5" { 2.5 } else { 0.0 }, 0.0), 6.0));
    let report = meant("a.svg", svg.replace("400mm", "16in"), "");
    assert_has(&report.problems[0].message, &["hole I5 is 0.1 in"]);
}

#[test]
fn every_board_on_a_sheet_is_judged() {
    let report = drawing("two-boards.svg");
    assert_eq!(faults(&report), ["missing-hole I5", "moved-hole F8"]);
    assert_has(&report.problems[1].message, &["board 2 of 2", "3 mm"]);
    let pair = star(|_, at| {
        [-100.0, 100.0].map(|x| circle((at.to_vec2() / 2.0).to_point() + (x, 0.0), 3.0)).concat()
    });
    let report = meant("a.svg", pair, "");
    assert!(report.ok && report.warnings.is_empty(), "{report}");
    assert_has(report.to_string(), &["2 boards"]);
}

#[test]
fn many_faults_of_a_kind_are_one_sentence() {
    let svg = text_file("star", "drill.svg");
    let mut holes = 0;
    let keeps = |line: &&str| {
        holes += usize::from(line.contains("\"hole-"));
        !line.contains("\"hole-") || holes % 2 == 1
    };
    let report = meant("a.svg", svg.lines().filter(keeps).collect::<String>(), "");
    assert_eq!(kinds(&report), ["missing-hole"; 60]);
    assert_eq!(report.to_string().matches("Fault:").count(), 1);
    assert_has(report.to_string(), &["59 more", "FAIL: 60 faults"]);
}

#[test]
fn one_wrong_figure_is_one_fault() {
    let edge = "<rect x='-199' y='-199' width='398' height='398' fill='none' stroke='black'/>";
    let theirs = svg::add(&star(|_, at| circle(at, 6.0)), edge);
    for (name, bytes) in [
        ("a.svg", theirs.into_bytes()),
        ("a.svg", file("star", "paint.svg")),
        ("a.pdf", file("swedish", "drill.pdf")),
    ] {
        for (setting, kind) in [
            ("size=20in", "wrong-scale"),
            ("pitch=30mm", "wrong-scale"),
            ("hole=10mm", "wrong-size"),
        ] {
            assert_eq!(kinds(&meant(name, &bytes, setting)), [kind], "{name} {setting}");
        }
    }
}

#[test]
fn marbles_that_roll_off_are_not_said_to_fit() {
    let mut options = CheckOptions::default();
    options.intend("hole", "1/4in").unwrap().set("games", "0").unwrap();
    let board = check_board(&Recipe::built_in("star").unwrap(), &options).unwrap();
    for report in [board, meant("a.svg", star(|_, at| circle(at, 3.0)), "piece=16mm")] {
        assert_eq!(report.warnings[0].kind, "marble-rolls-off");
        assert!(!report.to_string().contains(" fit."), "{report}");
    }
}

#[test]
fn centre_marks_do_not_excuse_many_missing_circles() {
    for mark in ["<circle r='0.5'/>", "<path d='M-2 0h4M0 -2v4' stroke='black'/>"] {
        let svg = star(|name, at| {
            let rim = if name < "G" { String::new() } else { circle(at, 6.0) };
            format!("<g transform='translate({} {})'>{mark}</g>{rim}", at.x, at.y)
        });
        assert_eq!(kinds(&meant("a.svg", svg, "")), ["missing-hole"; 35], "{mark}");
    }
}
