//! The built-in layouts: their holes, their seats, and that none has hooks.

use boardwright::{Colour, Dice, Match};
use kurbo::{Affine, Circle, ParamCurve, ParamCurveNearest, Point, Shape};

use crate::support::*;

#[test]
fn each_layout_has_the_published_holes_in_marbles_pegs_and_paper() {
    let layouts = [("swedish", "ring", 18.0), ("wahoo", "six-arm", 21.0), ("star", "small", 13.0)];
    let kinds = [("", 1.0), ("-peg", 0.5), ("-jiffy", 1.5)];
    for ((game, layout, across), (kind, pitch)) in
        layouts.into_iter().flat_map(|it| kinds.map(|kind| (it, kind)))
    {
        let (order, size) = (format!("{game}{kind} layout={layout}"), across * pitch);
        let text = text_file(&order, "play.svg");
        let (svg, mut holes) = (svg::read(&text), facts(&order, pitch * INCH));
        assert_near(svg.size.0, size * INCH, 1e-9);
        let named: Vec<&str> =
            text.split("id=\"hole-").skip(1).map(|rest| rest.split('"').next().unwrap()).collect();
        holes.sort_by_key(|hole| named.iter().position(|name| *name == hole.name));
        assert_holes(&svg.circles, &holes);
        assert_eq!(named, holes.iter().map(|hole| &hole.name).collect::<Vec<_>>());
        let kit = make(&format!("{order} sheet=drill,paint,play"));
        assert!(kit.warnings.is_empty());
        for file in kit.files {
            let report = check(&file.name, &file.bytes);
            assert_eq!(
                (report.holes, faults(&report), report.games.finished),
                (holes.len(), Vec::new(), 10)
            );
        }
    }
    assert_has(&make("swedish layout=ring size=27in sheet=rules").summary, &["1 1/2 in apart"]);
    assert_has(try_make("star layout=ring").unwrap_err().message(), &["has no layout `ring`"]);
}

#[test]
fn fewer_players_sit_evenly_round_the_ring_and_turns_pass_counter_clockwise() {
    let (ring, clockwise) =
        (order("swedish layout=ring").unwrap().0, "yellow orange red green violet blue");
    let seat =
        |colour: &Colour| clockwise.split(' ').position(|name| name == colour.name()).unwrap();
    for players in 2..=6 {
        let game = Match::new(&ring, &players.to_string(), &mut Dice::seeded(1)).unwrap();
        let seats: Vec<usize> = game.players().iter().map(seat).collect();
        let gaps: Vec<usize> =
            (0..players).map(|turn| (seats[turn] + 6 - seats[(turn + 1) % players]) % 6).collect();
        assert_eq!(gaps.iter().sum::<usize>(), 6);
        assert!(gaps.iter().max().unwrap() - gaps.iter().min().unwrap() <= 1, "{gaps:?}");
    }
}

#[test]
fn holes_homes_and_ink_lines_are_their_own_mirror_image() {
    for order in ["swedish", "swedish layout=ring", "wahoo", "wahoo layout=six-arm"] {
        for sheet in ["drill.svg", "paint.svg", "play.svg", "cut.svg", "jig.svg"] {
            assert_eq!(unmirrored(order, sheet), 0, "{order} {sheet}");
        }
    }
    assert!(unmirrored("swedish layout=early-cross", "paint.svg") > 0);
}

/// How many holes, points on ink lines and points on the edges of the homes' paint have no twin.
fn unmirrored(order: &str, sheet: &str) -> usize {
    let (svg, holes) = (svg::read(&text_file(order, sheet)), facts(order, INCH));
    let homes: Vec<Point> =
        holes.iter().filter(|hole| hole.name.contains('H')).map(|hole| hole.at).collect();
    let is_home_paint = |path: &&svg::Path| {
        path.layer == "paint" && homes.iter().any(|&home| path.outline.contains(home))
    };
    // A laser also scores the small arrows and the entries' outlines.
    let may_differ = |path: &svg::Path| {
        let size = path.outline.bounding_box().size();
        path.outline.elements().len() > 2 && size.max_side() < 1.3 * INCH
    };
    let (paint, lines): (Vec<_>, Vec<_>) = (
        svg.paths.iter().filter(is_home_paint).collect(),
        svg.paths.iter().filter(|path| path.layer == "score" && !may_differ(path)).collect(),
    );
    assert_eq!(paint.is_empty(), !sheet.starts_with('p'));
    let segments: Vec<_> =
        paint.iter().chain(&lines).flat_map(|path| path.outline.segments()).collect();
    for line in lines.iter().flat_map(|line| line.outline.segments()) {
        assert!(
            homes.iter().all(|&home| line.nearest(home, 1e-6).distance_sq > 100.0),
            "a line leads from a home"
        );
    }
    let has_twin = |at: Point| {
        segments.iter().any(|segment| segment.nearest(Affine::FLIP_X * at, 1e-6).distance_sq < 0.01)
    };
    let has_twin_hole = |circle: &&Circle| {
        svg.circles
            .iter()
            .any(|other| other.center.distance(Affine::FLIP_X * circle.center) < 0.001)
    };
    svg.circles.iter().filter(|circle| !has_twin_hole(circle)).count()
        + segments.iter().filter(|segment| !has_twin(segment.eval(0.3))).count()
}

#[test]
fn the_early_cross_is_made_with_a_warning_but_never_offered() {
    let kit = make("swedish layout=early-cross sheet=rules");
    assert_has(kit.warnings[0].to_string(), &["`layout = cross`"]);
    let desk = Desk::new();
    for command in
        ["list", "make --help", "new swedish", "make swedish --layout x", "completions bash"]
    {
        let run = desk.run(command);
        assert!(!(run.out + &run.err).contains("early"), "{command}");
    }
}

#[test]
fn the_centre_and_the_shortcuts_are_starred_on_every_sheet_and_checked() {
    let starred = facts("wahoo", INCH)
        .into_iter()
        .filter(|it| ["6", "20", "34", "48", "C"].contains(&&*it.name));
    for hole in starred {
        for sheet in ["paint.svg", "play.svg", "cut.svg"] {
            let is_its = |path: &svg::Path| {
                let bounds = path.outline.bounding_box();
                bounds.center().distance(hole.at) < 0.1
                    && (1.0..1.3).contains(&(bounds.width() / INCH))
            };
            assert!(
                svg::read(&text_file("wahoo", sheet)).paths.iter().any(is_its),
                "{} on {sheet}",
                hole.name
            );
        }
    }
    let text = text_file("wahoo", "paint.svg");
    let rubbed_out: String =
        text.split_inclusive("/>").filter(|part| !part.contains("#d2be94")).collect();
    assert_eq!(
        faults(&check("a.svg", rubbed_out)),
        ["6", "20", "34", "48", "C"].map(|it| format!("wrong-region {it}"))
    );
}

#[test]
fn a_track_s_gaps_and_shortcuts_are_judged() {
    let own = |more: &str, left_out: &str| {
        let text = std::fs::read_to_string(in_repository("docs/five-wide-cross.toml")).unwrap();
        let text = text.replace("\"swedish\"", "\"wahoo\"").replace(left_out, "") + more;
        let warnings =
            boardwright::Recipe::from_toml("ours", text.as_bytes()).map(|it| it.warnings());
        warnings
            .unwrap_or_else(|error| vec![error])
            .iter()
            .map(ToString::to_string)
            .collect::<String>()
    };
    assert_eq!(own("centre = true\nshortcuts = [[-2,-2]]", "~"), "");
    assert_has(own("", "[-2,-5], "), &["gap in the way: holes 2 and 3 are 2 times"]);
    assert_has(own("", "[-7,-2], "), &["gap in the way: holes 10 and 11 are 1.4 times"]);
    assert_has(own("center = true", "~"), &["no shortcut leads to the centre"]);
    assert_has(own("shortcuts = [[-2,-2]]", "~"), &["the track has none"]);
    assert_has(own("centre = true\nshortcuts = [[2,2]]", "~"), &["[2, 2] is no hole of `way`"]);
}
