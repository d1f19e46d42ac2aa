//! Dimples and bowls that a smaller ball mills.

use crate::support::*;

/// The first hole's circles, in order: the radius, and the depth of the tip. A plunge has radius 0.
fn circles(program: &str) -> Vec<(f64, f64)> {
    let (mut found, mut depth) = (Vec::new(), 0.0);
    for line in program.split("\n(hole").nth(1).unwrap().lines().skip(1) {
        let word = |letter| line.split(' ').find_map(|it| it.strip_prefix(letter)?.parse().ok());
        let before = depth;
        depth = word('Z').map_or(depth, |z: f64| -z);
        match word('I') {
            Some(radius) => found.push((f64::abs(radius), depth)),
            None if depth > before && depth > 0.0 => found.push((0.0, depth)),
            None => {}
        }
    }
    found
}

#[test]
fn a_smaller_ball_leaves_the_larger_ones_shape() {
    for (words, tool, sphere, depth) in [
        // The marble sinks 1/8 in into a 1/2 in rim, and has 1/32 in of air.
        ("tool=6mm", 6.0, 12.7, 25.4 * 5.0 / 32.0),
        ("tool=1/8in depth=9mm", 3.175, 12.7, 9.0),
        ("tool=12mm", 12.0, 12.7, 25.4 * 5.0 / 32.0),
        ("tool=6mm hole=3/4in", 6.0, 19.05, 6.35),
    ] {
        // No bowl has room for this end mill, so the ball does it all.
        let program =
            text_file(&format!("star material=wood bit=ball end-mill=20mm {words}"), "cut.gcode");
        let (circles, ball, sphere): (_, f64, f64) = (circles(&program), tool / 2.0, sphere / 2.0);
        let sag = |radius: f64, out: f64| radius - (radius * radius - out * out).sqrt();
        for out in (0..200).map(|step| 0.9 * sphere * f64::from(step) / 200.0) {
            let mut cut = 0.0f64;
            for (radius, tip) in circles.iter().filter(|(radius, _)| (radius - out).abs() < ball) {
                let here = tip - sag(ball, radius - out);
                assert!(here - cut < 0.4 * tool + 0.002, "{words}: a bite of {}", here - cut);
                cut = cut.max(here);
            }
            let left = (depth - sag(sphere, out)).max(0.0) - cut;
            assert!(
                (-0.003..0.03).contains(&(left * (1.0 - (out / sphere).powi(2)).sqrt())),
                "{words}: {left} left at {out}"
            );
        }
        assert_eq!(faults(&check("cut.gcode", program.into_bytes())), [""; 0], "{words}");
    }
}

#[test]
fn check_finds_a_shallow_one() {
    let program = text_file("star material=wood bit=ball tool=6mm end-mill=20mm", "cut.gcode");
    // The first hole's lowest passes, 0.1 mm too high.
    let (first, rest) = program.split_at(program.match_indices("\n(hole").nth(1).unwrap().0);
    let shallow = first.replace("Z-3.9", "Z-3.8") + rest;
    let report = check("cut.gcode", shallow.into_bytes());
    assert_eq!(faults(&report), ["wrong-depth A1"]);
}
