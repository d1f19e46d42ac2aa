//! Each fault, made in one of our own finished files, is found and named.

use boardwright::{CheckOptions, Recipe, check_board};

use crate::support::svg::{add, edit, wrap};
use crate::support::*;

#[test]
fn every_sheet_of_every_board_passes() {
    for (board, _, pitch, hole) in BOARDS {
        for options in ["paper=letter", "paper=a4 mono=true title=O.o.O"] {
            for file in make(&format!("{board} {options} sheet=drill,paint,play")).files {
                let report = check(&file.name, &file.bytes);
                assert!(
                    report.ok && report.warnings.is_empty(),
                    "{} {options}: {report}",
                    file.name
                );
                assert_eq!(
                    (report.game, report.holes),
                    (board.split('-').next(), facts(board, 1.0).len())
                );
                assert_near(report.pitch_mm.unwrap(), pitch * INCH, 0.002);
                assert_near(report.hole_mm.unwrap(), hole * INCH, 0.01);
                assert!(report.games.finished >= 6);
            }
        }
    }
}

#[test]
fn holes_missing_extra_doubled_moved_or_of_the_wrong_size() {
    // I5 is the centre, at 203.2, 203.2.
    for sheet in ["drill.svg", "paint.svg"] {
        let svg = text_file("star", sheet);
        let i5 = |change: &dyn Fn(&str) -> String| edit(&svg, "\"hole-I5\"", change);
        for (broken, fault, holes, distance) in [
            (i5(&|_| String::new()), "missing-hole I5", 120, None),
            (
                i5(&|line| line.replace("<circle", "<circle display=\"none\"")),
                "missing-hole I5",
                120,
                None,
            ),
            (
                i5(&|line| line.replace("<circle", "<circle style=\"stroke:white\"")),
                "missing-hole I5",
                120,
                None,
            ),
            (i5(&|line| line.repeat(2)), "doubled-hole I5", 122, Some(0.0)),
            (
                i5(&|line| line.replace("cx=\"203.2\"", "cx=\"203.7\"")),
                "moved-hole I5",
                121,
                Some(0.5),
            ),
            (
                i5(&|line| line.replace("cy=\"203.2\"", "cy=\"218.2\"")),
                "moved-hole I5",
                121,
                Some(15.0),
            ),
            (i5(&|line| line.replace("r=\"6.35\"", "r=\"6.6\"")), "wrong-size I5", 121, Some(0.5)),
            (i5(&|line| line.replace("r=\"6.35\"", "r=\"3\"")), "wrong-size I5", 121, Some(6.7)),
            (
                add(&svg, "<circle cx=\"211.2\" cy=\"203.2\" r=\"6.35\"/>"),
                "extra-hole I5",
                122,
                Some(8.0),
            ),
            (
                add(&svg, "<circle cx=\"380.6\" cy=\"115.2118\" r=\"4\"/>"),
                "extra-hole E13",
                122,
                Some(25.0),
            ),
        ] {
            let report = check("a.svg", broken);
            assert_eq!(
                (faults(&report), report.holes, report.games.played),
                (vec![fault.into()], holes, 0),
                "{sheet}"
            );
            distance
                .into_iter()
                .for_each(|mm| assert_near(report.problems[0].distance_mm.unwrap(), mm, 0.02));
        }
        assert!(check("a.svg", i5(&|line| line.replace("cx=\"203.2\"", "cx=\"203.4\""))).ok);
    }
}

#[test]
fn the_tolerance_can_be_set() {
    let nudged = edit(&text_file("star", "drill.svg"), "\"hole-I5\"", |line| {
        line.replace("cx=\"203.2\"", "cx=\"203.3\"")
    });
    let report = boardwright::check_file(
        "a.svg",
        nudged.as_bytes(),
        CheckOptions::default().set("tolerance", "0.05mm").unwrap(),
    )
    .unwrap();
    assert_eq!(faults(&report), ["moved-hole I5"]);
}

#[test]
fn lines_missing_or_stray_and_a_broken_track() {
    let star = text_file("star", "paint.svg");
    let stroke = |d: &str| add(&star, &format!("<path d=\"{d}\" stroke=\"#000\" fill=\"none\"/>"));
    assert_eq!(
        faults(&check("a.svg", edit(&star, "\"M203.2 203.2L228.6 203.2\"", |_| String::new()))),
        ["missing-line I5 I6"]
    );
    assert_eq!(faults(&check("a.svg", stroke("M203.2 203.2L203.2 159.206"))), ["stray-line G6 I5"]);
    assert_eq!(faults(&check("a.svg", stroke("M203.2 203.2L250 215"))), ["stray-line I5 I7"]);

    // Holes 3 and 4 are at (-1, -4) and (-1, -3); Y2 is at (0, -4).
    let swedish = text_file("swedish", "paint.svg");
    assert_eq!(
        faults(&check("a.svg", edit(&swedish, "\"M177.8 304.8L177.8 279.4\"", |_| String::new()))),
        ["broken-track 3 4"]
    );
    assert_eq!(
        faults(&check(
            "a.svg",
            add(
                &swedish,
                "<line x1=\"177.8\" y1=\"304.8\" x2=\"203.2\" y2=\"304.8\" stroke=\"red\"/>"
            )
        )),
        ["stray-line 3 Y2"]
    );
}

#[test]
fn a_triangle_that_holds_the_wrong_holes() {
    let svg = text_file("star colors.red=#110000 colors.green=#002200", "paint.svg");
    let red = |change: &dyn Fn(&str) -> String| {
        let is_triangle = |line: &&str| line.contains("#110000") && line.contains('C');
        edit(&svg, svg.lines().find(is_triangle).unwrap(), change)
    };
    let lowered = check(
        "a.svg",
        red(&|line| line.replace("<path", "<path transform=\"translate(12.7 21.997)\"")),
    );
    assert_eq!(faults(&lowered), ["wrong-region A1 B1 C1 D1 E6 E7 E8 E9"]);
    assert_has(&lowered.problems[0].message, &["the red triangle leaves out A1"]);
    assert_has(
        &check("a.svg", red(&|_| String::new())).problems[0].message,
        &["red triangle is not painted"],
    );
    let swapped = svg
        .replace("fill=\"#110000\"", "TEMP")
        .replace("fill=\"#002200\"", "fill=\"#110000\"")
        .replace("TEMP", "fill=\"#002200\"");
    assert_eq!(check("a.svg", swapped).problems.len(), 2);
    assert!(check("a.svg", wrap(&svg, "rotate(120 203.2 203.2)")).ok);
}

#[test]
fn shrunk_stretched_or_mirrored() {
    let (svg, pdf) = (text_file("star", "paint.svg"), file("star-jiffy", "play.pdf"));
    let scaled =
        |x, y| edited_pdf(&pdf, |_, content| format!("q {x} 0 0 {y} 9 9 cm\n{content}\nQ"));
    for (report, fault, words) in [
        (check("a.svg", svg.replace("406.4mm", "390.144mm")), "wrong-scale", "96% scale"),
        (
            check("a.svg", wrap(&svg, "scale(1.006 1)")),
            "stretched",
            "100.6% of true size across and 100% down",
        ),
        (check("a.pdf", scaled(0.96, 0.96)), "wrong-scale", "96% scale"),
        (check("a.pdf", scaled(1.0, 0.98)), "stretched", "98% down"),
        (
            check("a.svg", wrap(&text_file("swedish", "paint.svg"), "matrix(-1 0 0 1 406.4 0)")),
            "mirrored",
            "mirror image",
        ),
    ] {
        assert_eq!(faults(&report), [fault]);
        assert_has(&report.problems[0].message, &[words]);
    }
    let one_page = edited_pdf(&pdf, |number, content| {
        if number == 2 { format!("0.96 0 0 0.96 0 0 cm\n{content}") } else { content }
    });
    assert_has(&check("a.pdf", one_page).problems[0].message, &["page 2 is 96%"]);
}

#[test]
fn a_missing_page() {
    for (order, sheet) in [("star", "drill.pdf"), ("swedish-jiffy", "play.pdf")] {
        for gone in [&[1][..], &[3], &[1, 2, 4]] {
            let mut document = lopdf::Document::load_mem(&file(order, sheet)).unwrap();
            document.delete_pages(gone);
            let report = check("a.pdf", saved(document));
            assert_eq!(
                report.problems.iter().map(|problem| problem.kind).collect::<Vec<_>>(),
                ["missing-page"],
                "{report}"
            );
            assert_has(&report.problems[0].message, &[&format!("{} of", gone[gone.len() - 1])]);
        }
    }
}

#[test]
fn a_pdf_is_measured_not_believed() {
    let pdf = file("star", "drill.pdf");
    // Leaves the first circle of page 1, which is A1, unpainted. Page 2 still has its copy.
    let erased = edited_pdf(&pdf, |number, content| {
        if number == 1 { content.replacen(" c\nh\nS", " c\nh\nn", 1) } else { content }
    });
    assert_eq!(faults(&check("a.pdf", erased)), ["missing-hole A1"]);
}

#[test]
fn shuffling_each_layer_changes_nothing() {
    let broken =
        edit(&text_file("swedish-jiffy mono=true", "play.svg"), "\"hole-G3\"", |_| String::new());
    for svg in [text_file("star", "paint.svg"), broken] {
        let mut lines: Vec<&str> = svg.lines().collect();
        let is_shape = |line: &str| line.starts_with("<path") || line.starts_with("<circle");
        for layer in lines.chunk_by_mut(|a, b| is_shape(a) && is_shape(b)) {
            (0..layer.len()).for_each(|index| layer.swap(index, (index * 7919 + 13) % layer.len()));
        }
        let json = |svg: &str| serde_json::to_string(&check("a.svg", svg)).unwrap();
        assert_eq!(json(&lines.join("\n")), json(&svg));
    }
}

#[test]
fn a_corrected_print_passes_and_says_so() {
    for (order, sheet) in
        [("star", "drill.pdf"), ("swedish-jiffy", "play.pdf"), ("star paper=full", "paint.pdf")]
    {
        let report = check("a.pdf", file(&format!("{order} measured=148x154mm"), sheet));
        assert!(report.ok, "{report}");
        assert_has(report.to_string(), &["printer correction", "102.97%"]);
    }
}

#[test]
fn other_sheets_get_no_verdict() {
    for sheet in ["guide.pdf", "rules.pdf", "counters.pdf", "test-game.pdf"] {
        let error =
            boardwright::check_file("a.pdf", &file("star", sheet), &CheckOptions::default());
        assert_has(error.unwrap_err().to_string(), &["no full-size board", "check the drill"]);
    }
}

#[test]
fn checking_a_board_adds_the_fit_and_writes_nothing() {
    let desk = Desk::new();
    let run = desk.run("check star --json --paper a4");
    let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
    let expected = serde_json::json!({
        "ok": true, "game": "star", "holes": 121, "pitch_mm": 25.4,
        "winner": null, "warnings": [], "problems": [],
    });
    expected
        .as_object()
        .unwrap()
        .iter()
        .for_each(|(key, value)| assert_eq!(json.get(key), Some(value), "{key}"));
    assert_eq!(
        (run.status, &json["games"]["played"], &json["games"]["finished"]),
        (0, &500.into(), &500.into())
    );
    assert!(desk.list("").is_empty());
    assert_eq!(desk.run("check star --piece 1in").status, 1);

    let report = check_board(
        &Recipe::built_in("star").unwrap(),
        CheckOptions::default().intend("hole", "1/4in").unwrap(),
    )
    .unwrap();
    assert_eq!((report.ok, report.warnings[0].kind), (true, "marble-rolls-off"));
}

#[test]
fn the_picture_rings_the_fault_and_never_replaces_the_input() {
    let desk = Desk::new();
    desk.write("a.svg", edit(&text_file("star", "drill.svg"), "\"hole-I5\"", |_| String::new()));
    assert_eq!(desk.run("check a.svg --picture faults.svg").status, 1);
    let picture = svg::read(&String::from_utf8(desk.read("faults.svg")).unwrap());
    assert_has(picture.words(), &["hole I5 is missing"]);
    let centre = |path: &svg::Path| kurbo::Shape::bounding_box(&path.outline).center();
    let holes: Vec<_> =
        picture.paths.iter().filter(|path| path.stroke == "#000000").map(centre).collect();
    let ring = picture.paths.iter().find(|path| path.stroke == "#d0001e").map(centre).unwrap();
    // The edge, like the 120 holes, lies evenly round the centre.
    assert_eq!(holes.len(), 121);
    assert!((holes.iter().map(|hole| *hole - ring).sum::<kurbo::Vec2>() / 120.0).hypot() < 0.01);
    assert_eq!(desk.run("check a.svg --picture ./a.svg").status, 2);
}

#[test]
fn crosses_off_their_holes() {
    let moved = |order, sheet, layer: &str, transform: &str| {
        let group = format!("<g id=\"{layer}\"");
        let svg =
            text_file(order, sheet).replace(&group, &format!("{group} transform=\"{transform}\""));
        check("a.svg", svg)
    };
    let crosses = moved("star", "drill.svg", "marks", "translate(3 0)");
    assert_eq!((crosses.problems.len(), &faults(&crosses)[0]), (121, &"moved-hole A1".into()));
    assert_near(crosses.problems[0].distance_mm.unwrap(), 3.0, 0.01);
}

#[test]
fn a_ruler_beside_a_hole_is_neither_a_cross_nor_a_line() {
    for (order, sheet) in [
        ("swedish-jiffy piece=26.90mm paper=204.3x496.3mm", "drill.pdf"),
        ("star-peg size=686.10mm paper=239.4x339.9mm", "play.pdf"),
    ] {
        assert_eq!(faults(&check("a.pdf", file(order, sheet))), [""; 0], "{order}");
    }
}
