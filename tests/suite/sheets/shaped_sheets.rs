//! The printed sheets of a blank that is not a plain square.

use kurbo::{ParamCurve, Point, Shape, Vec2};

use crate::support::*;

fn guide(order: &str) -> String {
    pdf::words(&file(order, "guide.pdf")).replace('\u{A0}', " ")
}

/// How far inside a blank `across` millimetres wide a point lies. No sides means a circle.
fn depth(sides: u32, across: f64, at: Point) -> f64 {
    let flat = |side| Vec2::from_angle(std::f64::consts::TAU * f64::from(side) / f64::from(sides));
    let reach = (0..sides).map(|side| flat(side).dot(at.to_vec2())).reduce(f64::max);
    across / 2.0 - reach.unwrap_or(at.to_vec2().hypot())
}

#[test]
fn the_half_size_star_goes_on_a_one_by_eight() {
    let pages = pdf::read(&file("star-peg size=7.25x8in", "drill.pdf"));
    let [page] = &pages[..] else { panic!("{} pages", pages.len()) };
    let on_board = page.circles().into_iter().map(|(circle, _)| circle - page.origin);
    assert_holes(&on_board.collect::<Vec<_>>(), &facts("star", INCH / 2.0));
    let drawn = |width: f64, height: f64| {
        let mut sizes = page.paths.iter().map(|path| path.outline.bounding_box().size());
        sizes.any(|size| {
            (size.width - width * INCH).abs() + (size.height - height * INCH).abs() < 0.01
        })
    };
    // The outline, and a centre line to each pair of edges.
    assert!(drawn(7.25, 8.0) && drawn(7.25, 0.0) && drawn(0.0, 8.0));
}

#[test]
fn every_edge_mark_lies_its_stated_distance_inside_the_true_edge() {
    for (shape, sides) in [("round", 0), ("hexagon", 6), ("octagon", 8)] {
        let mut marks = 0;
        for page in pdf::read(&file(&format!("swedish shape={shape} paper=a4"), "drill.pdf")) {
            for note in page.texts.iter().filter(|text| text.words.starts_with("edge of board")) {
                let stated: f64 = note.words.split(' ').nth(3).unwrap().parse().unwrap();
                let middle = note.corners[0].midpoint(note.corners[2]);
                let line = page.paths.iter().map(|path| &path.outline).find(|line| {
                    line.bounding_box().center().distance(middle) < 5.0
                        && line.perimeter(0.1) > 25.0
                });
                for at in
                    line.unwrap().segments().flat_map(|part| [0.0, 0.5, 1.0].map(|t| part.eval(t)))
                {
                    assert_near(depth(sides, 19.0 * INCH, at - page.origin), stated, 0.02);
                }
                marks += 1;
            }
        }
        assert!(marks >= 4, "{shape} has {marks}");
    }
}

#[test]
fn a_paper_board_shows_all_of_its_border() {
    // How many sheets there are, and the share of a round border that they show.
    let shown = |order: &str| {
        let pages = pdf::read(&file(order, "play.pdf"));
        let radius = |page: &pdf::Page| {
            let sizes = page.paths.iter().map(|path| path.outline.bounding_box().size());
            let wide =
                sizes.filter(|size| size.width > 150.0 && (size.width - size.height).abs() < 0.01);
            wide.map(|size| size.width / 2.0).reduce(f64::max)
        };
        let is_printed = |degrees: &u32| {
            pages.iter().any(|page| {
                let window = page.paths.iter().find_map(|path| path.clip).unwrap();
                let spoke = Vec2::from_angle(f64::from(*degrees).to_radians());
                radius(page).is_some_and(|radius| {
                    window.contains((page.origin + spoke * radius).to_point())
                })
            })
        };
        (pages.len(), (0..360).filter(is_printed).count())
    };
    assert_eq!(shown("star-jiffy shape=round"), (12, 360));
    assert_eq!(shown("star-jiffy shape=round pages=4"), (4, 360));

    assert_has(guide("star-jiffy shape=round pages=4"), &["thin outer line"]);
}

#[test]
fn the_guide_marks_out_and_frames_each_shape() {
    // A hexagon's side is its width over root 3, and an octagon's is its width times tan 22.5°.
    for (order, figures) in [
        (
            "shape=hexagon size=400mm",
            &[
                "400 mm by 461.9 mm",
                "115.5 mm each side",
                "Mitred strips 6 230.9 mm",
                "30° from square",
                "216.3 mm between its short",
            ][..],
        ),
        (
            "shape=octagon size=420mm",
            &[
                "123 mm from each corner",
                "Mitred strips 8 174 mm",
                "22.5° from square",
                "454.6 mm apart",
            ],
        ),
        (
            "shape=round size=420mm",
            &["trammel", "pencil 210 mm from", "It needs no frame", "Glue on the backer"],
        ),
        (
            "size=400x450mm corner=20mm",
            &[
                "Long strips 2 450 mm",
                "Short strips 2 374.6 mm",
                "200 mm from the left edge and 225 mm from the top",
                "compass to 20 mm",
            ],
        ),
    ] {
        assert_has(guide(&format!("star units=mm {order}")), figures);
    }
}

#[test]
fn a_template_in_one_piece_keeps_its_rulers_and_notes() {
    for blank in ["shape=round", "shape=hexagon", "shape=octagon", "corner=2in"] {
        let pages = pdf::read(&file(&format!("star {blank} paper=full"), "drill.pdf"));
        let ends = pages[0]
            .texts
            .iter()
            .filter(|text| ["152.4 mm", "101.6 mm"].contains(&text.words.as_str()));
        assert_eq!((pages.len(), ends.count()), (1, 2), "{blank}");
        assert_has(pages[0].words(), &["Measure before you drill", "Print at 100%"]);
    }
}
