//! Every centre and diameter, read back, is within 0.01 mm of the published layout.

use kurbo::{Circle, Shape};

use crate::support::*;

const TOLERANCE: f64 = 0.01;

/// The names of the holes that these circles are. Each circle must be one.
fn names(circles: &[Circle], expected: &[Fact], diameter: f64) -> Vec<String> {
    let name = |circle: &Circle| {
        assert_near(2.0 * circle.radius, diameter, TOLERANCE);
        let fact = expected.iter().find(|fact| fact.at.distance(circle.center) <= TOLERANCE);
        fact.unwrap_or_else(|| panic!("no hole belongs at {}", circle.center)).name.clone()
    };
    let mut names: Vec<String> = circles.iter().map(name).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn svg_holds_one_exact_circle_a_hole() {
    for (board, size, pitch, hole) in BOARDS {
        for sheet in ["drill.svg", "paint.svg", "play.svg"] {
            let (svg, expected) = (svg::read(&text_file(board, sheet)), facts(board, pitch * INCH));
            assert_near(svg.size.0, size * INCH, 1e-9);
            assert_near(svg.size.1, size * INCH, 1e-9);
            assert_eq!(svg.circles.len(), expected.len());
            assert_eq!(names(&svg.circles, &expected, hole * INCH).len(), expected.len());
        }
    }
}

#[test]
fn pdf_pages_join_into_the_exact_layout() {
    for (board, _, pitch, hole) in BOARDS {
        for paper in ["letter", "a4", "a3", "full", "170x250mm"] {
            for sheet in ["drill.pdf", "paint.pdf", "play.pdf"] {
                let pages = pdf::read(&file(&format!("{board} paper={paper}"), sheet));
                let on_board = |page: &pdf::Page| -> Vec<Circle> {
                    let needed = page
                        .circles()
                        .into_iter()
                        .filter(|(_, whole)| *whole || sheet == "play.pdf");
                    needed.map(|(circle, _)| circle - page.origin).collect()
                };
                let (circles, expected): (Vec<Circle>, _) =
                    (pages.iter().flat_map(on_board).collect(), facts(board, pitch * INCH));
                assert_eq!(
                    names(&circles, &expected, hole * INCH).len(),
                    expected.len(),
                    "{board} {sheet} {paper}"
                );
            }
        }
    }
}

#[test]
fn ink_lines_join_the_star_s_312_pairs() {
    let (svg, holes) = (svg::read(&text_file("star", "paint.svg")), facts("star", INCH));
    let mut pairs = Vec::new();
    for line in svg.paths.iter().filter(|path| path.layer == "score") {
        let ends = line.outline.elements().iter().map(|step| step.end_point().unwrap());
        let ends: Vec<usize> = ends
            .map(|end| holes.iter().position(|hole| hole.at.distance(end) < TOLERANCE).unwrap())
            .collect();
        assert_near(holes[ends[0]].at.distance(holes[ends[1]].at), INCH, TOLERANCE);
        pairs.push((ends[0].min(ends[1]), ends[0].max(ends[1])));
    }
    pairs.sort_unstable();
    pairs.dedup();
    assert_eq!(pairs.len(), 312);
}

#[test]
fn each_colour_covers_its_own_holes_whole_and_touches_no_other() {
    let paints = [
        ("red", "#110000"),
        ("yellow", "#220000"),
        ("green", "#330000"),
        ("blue", "#440000"),
        ("orange", "#550000"),
        ("violet", "#660000"),
    ];
    let settings: String =
        paints.iter().map(|(name, hex)| format!(" colors.{name}={hex}")).collect();
    for board in ["star-jiffy", "swedish-jiffy"] {
        let svg = svg::read(&text_file(&format!("{board}{settings}"), "paint.svg"));
        for hole in facts(board, 1.5 * INCH) {
            for (name, hex) in paints {
                let painted = |point| {
                    svg.paths.iter().any(|path| {
                        path.layer == "paint" && path.fill == hex && path.outline.contains(point)
                    })
                };
                let mut rim = (0..24)
                    .map(|n| hole.at + kurbo::Vec2::from_angle(f64::from(n) * 0.2618) * INCH / 2.0);
                assert!(
                    rim.all(|point| painted(point) == (hole.colour == name)),
                    "{} and {name}",
                    hole.name
                );
            }
        }
    }
}

#[test]
fn the_same_input_gives_the_same_bytes() {
    let (desk, here) = (Desk::new(), make("swedish sheet=drill,play,rules"));
    assert_eq!(desk.run("make swedish --sheet drill,play,rules").status, 0);
    for (first, second) in here.files.iter().zip(make("swedish sheet=drill,play,rules").files) {
        assert!(
            first.bytes == second.bytes
                && first.bytes == desk.read(&format!("output/{}", first.name)),
            "{}",
            first.name
        );
    }
}
