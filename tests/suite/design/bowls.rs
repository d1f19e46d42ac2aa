//! Marbles that rest on the bottom of a bowl, cut by a ball at least as wide as they are.

use boardwright::{CheckOptions, Recipe};

use crate::support::*;

const USUAL: &str = "star material=wood bit=ball hole=3/4in";

/// In millimetres, from inches: the chord of the bit's circle at that depth.
fn rim(bit: f64, depth: f64) -> f64 {
    25.4 * 2.0 * (depth * (bit - depth)).sqrt()
}

fn drawn_widths(words: &str, name: &str) -> Vec<f64> {
    svg::read(&text_file(words, name)).circles.iter().map(|circle| 2.0 * circle.radius).collect()
}

#[test]
fn every_way_of_asking_gives_the_bowl_and_keeps_it() {
    for (words, bit, depth) in [
        ("material=wood bit=ball hole=3/4in", 0.75, 0.25),
        ("material=wood bit=core-box hole=3/4in depth=1/4in", 0.75, 0.25),
        ("material=wood bit=ball tool=3/4in", 0.75, 0.25),
        ("material=wood bit=ball tool=3/4in depth=1/4in", 0.75, 0.25),
        ("material=wood bit=ball tool=3/4in hole=3/4in", 0.75, 0.25),
        ("material=wood bit=ball hole=5/8in", 0.625, 0.25),
        // These stop 1/16 in short of the back.
        ("bit=ball hole=5/8in", 0.625, 0.125),
        ("bit=ball tool=3/4in", 0.75, 0.125),
        ("material=plywood bit=ball hole=3/4in", 0.75, 0.1875),
        // A tool of the marble's own size leaves the usual 1/2 in rim.
        ("material=wood bit=ball tool=5/8in", 0.625, 0.125),
    ] {
        let words = format!("star {words}");
        let kit = make(&format!("{words} sheet=rules"));
        assert!(kit.warnings.is_empty(), "{words}");
        assert_has(&kit.summary, &["121 bowls", "core-box bit"]);
        assert_near(drawn_widths(&words, "cut.svg")[0], rim(bit, depth), 0.002);
        let program = text_file(&words, "cut.gcode");
        let heights =
            program.lines().filter(|line| !line.starts_with('(')).flat_map(str::split_whitespace);
        let lowest =
            heights.filter_map(|word| word.strip_prefix('Z')?.parse().ok()).fold(0.0, f64::min);
        assert_near(-lowest, 25.4 * depth, 0.002);

        let recipe = order(&words).unwrap().0;
        let mut spelled_out = Recipe::built_in("star").unwrap();
        for (key, value) in recipe.settings_in_force().unwrap() {
            spelled_out.set(key, &value).unwrap();
        }
        assert_eq!(spelled_out.summary().unwrap(), recipe.summary().unwrap());
    }
}

#[test]
fn the_sheets_name_the_bowl_and_its_bit() {
    let words = |name| pdf::words(&file(USUAL, name));
    assert_has(
        words("guide.pdf"),
        &["3/4 in core-box bit", "bowl 1/4 in deep", "bottom of its bowl"],
    );
    assert_has(words("drill.pdf"), &["Bowls", "3/4 in core-box bit", "at the rim"]);
}

#[test]
fn the_strip_tries_depths_with_one_bit() {
    let widths = drawn_widths(USUAL, "coupon.svg");
    assert_eq!(widths.len(), 5);
    for (width, thirty_seconds) in widths.into_iter().zip(6..) {
        assert_near(width, rim(0.75, f64::from(thirty_seconds) / 32.0), 0.03);
    }
}

#[test]
fn check_passes_the_files_and_judges_other_marbles() {
    for name in ["cut.gcode", "cut.dxf", "drill.svg"] {
        assert_eq!(faults(&check(name, file(USUAL, name))), [""; 0], "{name}");
    }
    let drawing = file(USUAL, "drill.svg");
    for (marble, warned) in
        [("5/8in", vec![]), ("9/16in", vec![]), ("7/16in", vec!["no-finger-room"])]
    {
        let mut options = CheckOptions::default();
        options.intend("piece", marble).unwrap();
        let report = boardwright::check_file("drill.svg", &drawing, &options).unwrap();
        assert!(report.problems.is_empty(), "{marble}: {:?}", report.problems);
        assert_eq!(report.warnings.iter().map(|warning| warning.kind).collect::<Vec<_>>(), warned);
    }
}
