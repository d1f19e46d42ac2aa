//! The guide, the trial strip, the jig, and the three kinds of bit.

use crate::support::*;

fn guide(order: &str) -> String {
    let bytes = file(order, "guide.pdf");
    assert!((2..=4).contains(&pdf::read(&bytes).len()), "{order}");
    pdf::words(&bytes).replace('\u{A0}', "")
}

#[test]
fn the_guide_s_numbers_come_from_the_design() {
    assert_has(
        guide("star"),
        &[
            "Long strips 2 16 in",
            "Short strips 2 15 in",
            "1/2 in Forstner bit",
            "60 of 5/8 in",
            "India ink",
            "sinks 1/8 in",
            "clears the table by 9/16 in",
        ],
    );
    assert_has(
        guide("star size=20in frame=3/4in"),
        &["Short strips 2 18 1/2 in", "hole E1 to hole E13 must be 15 in", "frame 3/4 in"],
    );
    assert_has(
        guide("swedish material=plywood paper=a4"),
        &[
            "Die",
            "depth 4 mm",
            "spur 1.6 mm",
            "floor 4 mm",
            "centre spur",
            "12 of 15.9 mm (5/8 in)",
            "no frame",
        ],
    );
    assert_has(
        guide("star-peg"),
        &["Golf tees", "3/16 in shanks", "depth 1/2 in", "floor 3/16 in"],
    );
    assert_has(
        guide("swedish-jiffy"),
        &["wrapping paper to 24 in square", "Trace round a 1 in counter", "6 sheets of Letter"],
    );
    assert_has(guide("star material=laser"), &["Pierced top", "Plain base", "kerf"]);
    assert!(!guide("star").contains("Die"));
}

#[test]
fn each_material_has_its_own_advice() {
    // E1 to M13 is 12 pitches across and 8 rows down: sqrt(144 + 48) = 13.856.
    let diagonal = "hole E1 to hole M13 must be 13 27/32 in";
    let words = guide("star material=wallboard");
    assert_has(&words, &["3/16 in hardboard", "a hammer", "window", "coupon sheet", diagonal]);
    assert!(!words.contains("wallboard") && !words.contains("acker"));
    assert_has(guide("star material=mdf"), &["1/2 in MDF", "use no primer", "depth 5/32 in"]);
    assert_has(guide("star material=mdf colors.middle=ivory"), &["Primer", "Prime the face"]);
    assert_has(
        &words,
        &["Masking tape over the marks", "needs 8 in from the bit", "the jig sheet"],
    );
    assert_has(guide("star-peg"), &["left bare, or oiled"]);
    assert_has(
        guide("star material=plywood"),
        &["centre spur of at most 5/32 in", "Glue on the backer"],
    );
    assert_has(
        guide("star material=plywood depth=through"),
        &["Backer 1 16 × 16 in", "Glue on the backer.", "clears the backer by 1/8 in"],
    );
    assert_has(guide("star material=laser"), &["look at what each colour will do", "trial strip"]);
    assert!(!guide("star-jiffy").contains("measured rulers"));
    assert!(!guide("star-peg").contains("joins"));
}

#[test]
fn the_guide_s_figures_are_the_ones_given() {
    let words = guide("star size=18in piece=16mm units=in");
    assert_has(&words, &["marble 16 mm", "60 of 0.63 in (16 mm)"]);
    assert!(!words.contains("(5/8 in)") && !words.contains("marble 5/8 in"));
    // At a pitch of 31/32 in, every other row lies on sixty-fourths.
    assert!(!guide("star size=15.5in").split_once("nearest 1/32").unwrap().1.contains("/64"));
}

#[test]
fn every_hole_of_the_trial_strip_can_be_asked_for() {
    for board in
        ["star material=plywood", "star material=mdf", "star material=laser", "star-peg", "star"]
    {
        for units in ["in", "mm"] {
            let page = &pdf::read(&file(&format!("{board} units={units}"), "coupon.pdf"))[0];
            let words = page.words();
            let labels = words.split_once("Trial strip").unwrap().0;
            let labels: Vec<&str> =
                labels.split_inclusive(['p', 'h']).filter(|label| label.contains("in")).collect();
            assert_eq!(labels.len(), page.circles().len(), "{words}");
            for label in labels {
                let (size, depth) = label.split_once("in").unwrap();
                let (size, depth) = (size.trim(), depth.replace("deep", "").replace(' ', ""));
                let mut order = format!("{board} sheet=rules hole={size}in");
                if words.contains("the shank") {
                    order += &format!(" shank={size}in");
                }
                if words.contains("the hole depth") {
                    order += &format!(" depth={depth}");
                }
                make(&order);
            }
        }
    }
}

#[test]
fn the_steps_come_in_order() {
    let words = guide("star");
    let leads = [
        "Check the scale.",
        "Join the sheets.",
        "Measure before you drill.",
        "Align.",
        "Punch.",
        "Set the depth stop",
        "Drill over a waste board.",
        "Check the holes.",
        "Frame.",
        "Transfer",
        "Paint.",
        "Ink.",
        "Finish.",
    ];
    assert!(leads.map(|lead| words.find(lead).unwrap()).is_sorted());
}

#[test]
fn the_table_of_offsets_places_every_hole() {
    for board in ["star", "swedish"] {
        let words = guide(&format!("{board} size=400mm units=mm"));
        let table =
            words.split_once("Centres, to the right").unwrap().1.split("made with").next().unwrap();
        let words: Vec<&str> =
            table.split([' ', ',', '\u{A0}']).filter(|it| !it.is_empty()).collect();
        let mut holes = facts(board, 25.0);
        let (mut y, mut last, mut side, mut row) = (0.0, 0.0, -1.0, 'A');
        for (before, (word, after)) in words.iter().zip(words[1..].iter().zip(&words[2..])) {
            let Ok(figure) = word.parse::<f64>() else { continue };
            if ["up", "down"].contains(after)
                || (*before == row.to_string() && figure == 0.0 && y > 0.0 && y < 26.0)
            {
                (y, last, side) = (if *after == "down" { -figure } else { figure }, 0.0, -1.0);
                row = char::from(row as u8 + 1);
                continue;
            }
            // Each side runs outward, and the right-hand one starts again from the middle.
            side = if figure <= last { 1.0 } else { side };
            last = figure;
            let place =
                holes.iter().position(|hole| hole.at.distance((side * figure, y).into()) < 0.06);
            holes.remove(place.unwrap_or_else(|| panic!("{board}: no hole at {figure}, {y}")));
        }
        assert!(holes.is_empty(), "{board}");
    }
}

#[test]
fn each_bit_has_its_own_section_and_verdict() {
    assert_has(
        guide("star material=wood bit=twist units=mm"),
        &["twist drill", "depth 4 mm", "point 3.8 mm", "floor 11.3 mm"],
    );
    assert_has(guide("star material=wood spur=1/8in"), &["spur 1/8 in", "floor 15/32 in"]);
    // A 1/2 in ball, 5/32 in deep, leaves a rim of 2 sqrt(d (D - d)).
    let rim = 2.0 * f64::sqrt(3.96875 * (12.7 - 3.96875));
    assert_near(
        2.0 * svg::read(&text_file("star material=plywood bit=ball", "drill.svg")).circles[0]
            .radius,
        rim,
        0.001,
    );
    assert_has(guide("star material=plywood bit=ball units=mm"), &["ball-nose", "hole 11.8 mm"]);
    // In plywood the point would break through, so a narrower drill is chosen.
    assert_has(
        &make("star material=plywood bit=twist sheet=rules").summary,
        &["holes of 5/16 in, 5/64 in deep"],
    );

    assert_has(
        try_make("star-peg bit=ball depth=1/16in").unwrap_err().message(),
        &["wider than its hole"],
    );
}

#[test]
fn the_trial_strip_tries_neighbouring_sizes_and_depths() {
    for (order, sixty_fourths, depths) in [
        (
            "star material=wood",
            &[28, 28, 28, 32, 32, 36][..],
            &["1/8 in deep", "5/32 in deep", "3/16 in deep"][..],
        ),
        ("star-peg paper=a5", &[11, 11, 11, 12, 12, 12, 13, 13, 13], &["12.7 mm deep"]),
        ("star", &[24, 28, 32, 36], &["through"]),
        (
            "swedish-peg paper=a4",
            &[11, 11, 11, 12, 12, 12, 13, 13, 13],
            &["12.7 mm deep", "11/64 in"],
        ),
    ] {
        let pages = pdf::read(&file(order, "coupon.pdf"));
        let sizes: Vec<i32> = pages[0]
            .circles()
            .iter()
            .map(|(circle, _)| (circle.radius * 128.0 / INCH).round() as i32)
            .collect();
        assert_eq!((pages.len(), &sizes[..]), (1, sixty_fourths));
        assert_has(pages[0].words(), depths);
    }
}

#[test]
fn the_jig_takes_the_bushing_or_is_refused() {
    for (order, bushing) in
        [("star", 19.05), ("swedish bushing=17mm", 17.0), ("star-peg bushing=3/8in", 9.525)]
    {
        let circles = svg::read(&text_file(order, "jig.svg")).circles;
        assert_eq!(circles.len(), facts(order, 1.0).len());
        circles.iter().for_each(|circle| assert_near(2.0 * circle.radius, bushing, 0.001));
        assert!(check("a.pdf", file(order, "jig.pdf")).ok);
    }
    for (order, words) in [
        ("star-peg bushing=3/4in", "run together"),
        ("star bushing=1in", "run together"),
        ("star bushing=1/2in", "too narrow"),
    ] {
        let error = try_make(&format!("{order} sheet=jig")).unwrap_err();
        assert_has(error.message(), &[words]);
        make(&format!("{order} sheet=jig bushing={}", error.fix()[0].value));
    }
}
