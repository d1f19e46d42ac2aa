//! Tiling for a home printer.

use kurbo::{Line, Point, Rect, Shape};

use crate::support::*;

const PAPERS: [(&str, f64, f64); 2] = [("Letter", 215.9, 279.4), ("A4", 210.0, 297.0)];

/// Each tiled sheet of the built-in boards on Letter and A4, with its page budget.
fn jobs() -> impl Iterator<Item = (String, &'static str, usize)> {
    let sheets = |board: &str| match board.split_once('-') {
        None => vec![("drill.pdf", 4), ("paint.pdf", 4)],
        Some((_, "peg")) => vec![("drill.pdf", 1), ("paint.pdf", 1)],
        Some(_) => vec![("play.pdf", 6)],
    };
    BOARDS.into_iter().flat_map(move |(board, ..)| {
        PAPERS.into_iter().flat_map(move |(paper, ..)| {
            sheets(board)
                .into_iter()
                .map(move |(sheet, most)| (format!("{board} paper={paper}"), sheet, most))
        })
    })
}

fn rulers(page: &pdf::Page) -> [f64; 2] {
    let solid: Vec<Line> = page
        .furniture_lines()
        .into_iter()
        .filter(|(_, dashes)| dashes.is_empty())
        .map(|(line, _)| line)
        .collect();
    let longest = |span: fn(&Line) -> f64| solid.iter().map(span).fold(0.0, f64::max);
    [longest(|line| (line.p1.x - line.p0.x).abs()), longest(|line| (line.p1.y - line.p0.y).abs())]
}

/// Trim lines have long dashes; the lines that the next sheet meets are dotted.
fn seams(page: &pdf::Page, trimmed: bool) -> Vec<Line> {
    let lines = page
        .furniture_lines()
        .into_iter()
        .filter(|(_, dashes)| dashes.first().is_some_and(|&dash| (dash > 2.0) == trimmed));
    lines.map(|(line, _)| line).collect()
}

#[test]
fn pages_are_few_labelled_and_carry_rulers() {
    for (order, sheet, most) in jobs() {
        let bytes = file(&order, sheet);
        let (paper, short, long) =
            PAPERS.into_iter().find(|paper| order.ends_with(paper.0)).unwrap();
        let pages = pdf::read(&bytes);
        assert!(pages.len() <= most, "{order} {sheet} takes {}", pages.len());
        assert!(bytes.windows(18).any(|window| window == b"/PrintScaling/None"));
        for (index, page) in pages.iter().enumerate() {
            assert_near(page.size.min_side(), short, 0.001);
            assert_near(page.size.max_side(), long, 0.001);
            assert_has(
                &page.words(),
                &[
                    &format!("Sheet {} of {}", index + 1, pages.len()),
                    &format!("{paper} paper"),
                    "print at 100%",
                    "6 in",
                    "152.4 mm",
                ],
            );
            rulers(page).into_iter().for_each(|length| assert_near(length, 152.4, 0.005));
            assert!(
                page.circles().iter().any(|(_, whole)| *whole),
                "{order} {sheet} has a blank page"
            );
        }
    }
}

#[test]
fn nothing_is_drawn_in_the_margin() {
    const SCALE: f64 = 4.0;
    for (order, margin) in [
        ("star", 6.35),
        ("star-jiffy paper=a4", 6.35),
        ("swedish-peg margin=20mm", 20.0),
        ("swedish-jiffy measured=147x158mm", 6.35),
    ] {
        for file in make(&format!("{order} format=pdf")).files {
            for page in pdf::render(&file.bytes, SCALE) {
                let reach = (margin * SCALE) as usize - 1;
                let inked = page
                    .pixels
                    .iter()
                    .enumerate()
                    .filter(|(_, pixel)| **pixel != [255; 3])
                    .map(|(at, _)| (at % page.width, at / page.width));
                let inside = |(x, y): (usize, usize)| {
                    x.min(y) >= reach && x + reach < page.width && y + reach < page.height
                };
                let inked: Vec<_> = inked.collect();
                assert!(
                    !inked.is_empty() && inked.into_iter().all(inside),
                    "{order}: {}",
                    file.name
                );
            }
        }
    }
}

#[test]
fn every_trim_line_misses_the_centres_and_meets_its_neighbour() {
    let extra = ["star size=19in", "swedish size=610mm paper=a4", "star margin=1/2in"]
        .map(|order| (order.to_owned(), "drill.pdf", 0));
    for (order, sheet, _) in jobs().filter(|job| job.1 == "drill.pdf").chain(extra) {
        let pages = pdf::read(&file(&order, sheet));
        let on_board = |trimmed| {
            pages.iter().flat_map(move |page| {
                seams(page, trimmed).into_iter().map(|line| line - page.origin)
            })
        };
        assert_eq!(on_board(true).count(), on_board(false).count());
        assert!(on_board(true).count() >= pages.len() - 1);
        for trim in on_board(true) {
            assert!(
                on_board(false).any(
                    |meet| meet.p0.distance(trim.p0) < 0.01 && meet.p1.distance(trim.p1) < 0.01
                ),
                "{order}"
            );
        }
        let mut diamonds: Vec<Point> = Vec::new();
        for page in &pages {
            for (trim, (circle, _)) in seams(page, true)
                .into_iter()
                .flat_map(|trim| page.circles().into_iter().map(move |circle| (trim, circle)))
            {
                let gap = (trim.p1 - trim.p0).normalize().cross(circle.center - trim.p0).abs();
                assert!(gap > 2.5, "{order}: a cut passes {gap} mm from a centre");
            }
            let bounds = page
                .paths
                .iter()
                .filter(|path| path.clip.is_none())
                .map(|path| path.outline.bounding_box());
            diamonds.extend(
                bounds
                    .filter(|b| (b.width() - 4.4).abs() + (b.height() - 4.4).abs() < 0.01)
                    .map(|b| b.center() - page.origin),
            );
        }
        assert_eq!(diamonds.len(), 6 * on_board(true).count());
        assert!(
            diamonds
                .iter()
                .all(|a| diamonds.iter().filter(|b| a.distance(**b) < 0.01).count() == 2),
            "{order}"
        );
    }
}

#[test]
fn a_joined_paper_board_shows_artwork_alone() {
    for order in [
        "star-jiffy",
        "star-jiffy paper=a4",
        "swedish-jiffy",
        "swedish-jiffy paper=a4",
        "star-jiffy pages=1",
        "swedish-jiffy pages=2",
    ] {
        for page in pdf::read(&file(order, "play.pdf")) {
            let middle = page.size.to_rect().center();
            let mut kept = page.size.to_rect();
            for Line { p0, p1 } in seams(&page, true).into_iter().chain(seams(&page, false)) {
                let edge = match (p0.x == p1.x, p0.x < middle.x, p0.y < middle.y) {
                    (true, true, _) => &mut kept.x0,
                    (true, false, _) => &mut kept.x1,
                    (false, _, true) => &mut kept.y0,
                    (false, _, false) => &mut kept.y1,
                };
                *edge = if p0.x == p1.x { p0.x } else { p0.y };
            }
            let kept: Rect = kept.inflate(-0.1, -0.1);
            assert!(
                page.texts.iter().all(|text| text.in_artwork || !kept.contains(text.at)),
                "{order}"
            );
            assert!(
                page.paths
                    .iter()
                    .all(|path| path.clip.is_some() || !kept.overlaps(path.outline.bounding_box())),
                "{order}"
            );
        }
    }
}

#[test]
fn an_edge_off_the_paper_is_marked_with_its_true_distance() {
    for page in pdf::read(&file("star paper=a4", "drill.pdf")) {
        let note = page.texts.iter().find(|text| text.words.starts_with("edge of board")).unwrap();
        let stated: f64 = note.words.split(' ').nth(3).unwrap().parse().unwrap();
        let lines = page.furniture_lines();
        let (line, _) = lines
            .iter()
            .find(|(line, _)| (30.0..60.0).contains(&line.p0.distance(line.p1)))
            .unwrap();
        let on_board = line.p0 - page.origin;
        assert_near(
            if line.p0.x == line.p1.x { on_board.x } else { on_board.y }.abs() + stated,
            8.0 * INCH,
            0.01,
        );
    }
}

#[test]
fn a_measured_printer_is_corrected_on_each_axis() {
    // This printer shrinks the short edge to 98% and stretches the long one to 101%.
    let (measured, errors) = ("measured=149.352x153.924mm", [0.98, 1.01]);
    for (board, sheet) in [("star", "drill.pdf"), ("star-jiffy", "play.pdf")] {
        for page in pdf::read(&file(&format!("{board} {measured}"), sheet)) {
            let [x, y] =
                if page.size.width < page.size.height { errors } else { [errors[1], errors[0]] };
            let [across, up] = rulers(&page);
            assert_near(across * x, 152.4, 0.01);
            assert_near(up * y, 152.4, 0.01);
            let diameter = if board == "star" { 12.7 } else { 25.4 };
            let sizes = page.paths.iter().map(|path| path.outline.bounding_box().size());
            let holes = sizes.filter(|size| {
                (size.width * x - diameter).abs() < 0.01
                    && (size.height * y - diameter).abs() < 0.01
            });
            assert!(holes.count() >= 10);
        }
    }
    assert_eq!(file(&format!("star {measured}"), "drill.svg"), file("star", "drill.svg"));
    assert_has(
        &try_make("star measured=100x152mm").unwrap_err().to_string(),
        &["100 mm", "152.4 mm", "Actual size"],
    );
}

#[test]
fn empty_corners_of_a_large_board_cost_no_paper() {
    let pages = pdf::read(&file("swedish size=96in", "drill.pdf"));
    // The holes span 1842 mm, which takes at least 10 by 7 Letter sheets, edge to edge.
    assert!(pages.len() < 70, "{}", pages.len());
}
