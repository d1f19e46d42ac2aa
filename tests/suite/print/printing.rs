//! Tiling for a home printer.

use kurbo::{Line, Point, Rect, Shape};

use crate::support::*;

const PAPERS: [(&str, f64, f64); 2] = [("Letter", 215.9, 279.4), ("A4", 210.0, 297.0)];

/// Each tiled sheet of the built-in boards on Letter and A4, with its page budget.
fn jobs() -> impl Iterator<Item = (String, &'static str, usize)> {
    let sheets = |board: &str| match board.split_once('-') {
        // Wahoo's holes span 14 pitches both ways, and the others' 12 one way.
        None if board == "wahoo" => vec![("drill.pdf", 6), ("paint.pdf", 6)],
        None => vec![("drill.pdf", 4), ("paint.pdf", 4)],
        Some(("wahoo", "peg")) => vec![("drill.pdf", 2), ("paint.pdf", 2)],
        Some((_, "peg")) => vec![("drill.pdf", 1), ("paint.pdf", 1)],
        Some(_) if board.starts_with("wahoo") => vec![("play.pdf", 9)],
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

/// The pages that show the board. Notes that find no room beside it follow on a page of their own.
fn tiles(file: &[u8]) -> Vec<pdf::Page> {
    let mut pages = pdf::read(file);
    pages.pop_if(|last| !last.words().contains("Sheet "));
    pages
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
        let pages = tiles(&bytes);
        assert!(pages.len() <= most, "{order} {sheet} takes {}", pages.len());
        assert!(bytes.windows(18).any(|window| window == b"/PrintScaling/None"));
        for (index, page) in pages.iter().enumerate() {
            assert_near(page.size.min_side(), short, 0.001);
            assert_near(page.size.max_side(), long, 0.001);
            assert_has(
                page.words(),
                &[
                    &format!("Sheet {} of {}", index + 1, pages.len()),
                    &format!("{paper} paper"),
                    "print at 100%",
                    "6 in",
                    "152.4 mm",
                ],
            );
            let whole =
                rulers(page).into_iter().filter(|length| (length - 152.4).abs() < 0.005).count();
            // A paper board makes do with one ruler. Each has an arrow at both ends.
            assert_eq!(whole, if sheet == "play.pdf" { 1 } else { 2 });
            let sizes = page.paths.iter().map(|path| path.outline.bounding_box().size());
            let arrows = sizes.filter(|size| {
                (size.max_side() - 2.6).abs() + (size.min_side() - 2.3).abs() < 0.01
            });
            assert_eq!(arrows.count(), 2 * whole);
            assert!(sheet != "play.pdf" || !page.words().contains("--measured"));
            assert_eq!(legibility::faults(page, true), [""; 0], "{order} {sheet}");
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
    // At the long edges, then at the short ones.
    const USUAL: [f64; 2] = [0.25 * INCH, 0.57 * INCH];
    for (order, margins) in [
        ("star", USUAL),
        ("star-jiffy", USUAL),
        ("star-jiffy paper=a4", USUAL),
        ("swedish-peg margin=20mm", [20.0; 2]),
        ("swedish-jiffy measured=147x158mm", USUAL),
    ] {
        for file in make(&format!("{order} format=pdf")).files {
            for page in pdf::render(&file.bytes, SCALE) {
                let [long, short] = margins.map(|margin| (margin * SCALE) as usize - 1);
                let [across, down] =
                    if page.width < page.height { [long, short] } else { [short, long] };
                let inked = page
                    .pixels
                    .iter()
                    .enumerate()
                    .filter(|(_, pixel)| **pixel != [255; 3])
                    .map(|(at, _)| (at % page.width, at / page.width));
                let inside = |(x, y): (usize, usize)| {
                    x >= across && y >= down && x + across < page.width && y + down < page.height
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
        let pages = tiles(&file(&order, sheet));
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
            .find(|(line, _)| (25.0..60.0).contains(&line.p0.distance(line.p1)))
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
        let mut true_holes = 0;
        for page in pdf::read(&file(&format!("{board} {measured}"), sheet)) {
            let [x, y] =
                if page.size.width < page.size.height { errors } else { [errors[1], errors[0]] };
            let [across, up] = rulers(&page);
            let true_rulers =
                [across * x, up * y].into_iter().filter(|length| (length - 152.4).abs() < 0.01);
            assert_eq!(true_rulers.count(), if board == "star" { 2 } else { 1 });
            let diameter = if board == "star" { 12.7 } else { 25.4 };
            let sizes = page.paths.iter().map(|path| path.outline.bounding_box().size());
            let holes = sizes.filter(|size| {
                (size.width * x - diameter).abs() < 0.01
                    && (size.height * y - diameter).abs() < 0.01
            });
            true_holes += holes.count();
        }
        assert!(true_holes >= 121);
    }
    assert_eq!(file(&format!("star {measured}"), "drill.svg"), file("star", "drill.svg"));
    assert_has(
        try_make("star measured=100x152mm").unwrap_err().to_string(),
        &["100 mm", "152.4 mm", "Actual size"],
    );
}

#[test]
fn empty_corners_of_a_large_board_cost_no_paper() {
    let pages = pdf::read(&file("swedish size=96in", "drill.pdf"));
    // The holes span 1842 mm, which takes at least 10 by 8 Letter sheets between the margins.
    assert!(pages.len() < 80, "{}", pages.len());
}

#[test]
fn lettering_keeps_clear_where_a_board_only_just_misses_the_paper() {
    for order in [
        "swedish-peg size=9in",
        "star-peg size=9in",
        "star-peg size=4in piece=5mm shank=2mm",
        "swedish-peg layout=ring paper=a4",
    ] {
        for (sheet, note) in
            [("drill.pdf", "Measure before you drill"), ("paint.pdf", "Paint, then ink")]
        {
            let pages = pdf::read(&file(order, sheet));
            assert_has(pages.iter().map(pdf::Page::words).collect::<String>(), &[note]);
            for page in &pages {
                assert_eq!(legibility::faults(page, true), [""; 0], "{order} {sheet}");
            }
        }
    }
}

#[test]
fn lettering_keeps_clear_on_every_shape_of_blank() {
    let blanks = [
        "shape=round",
        "shape=hexagon paper=a4",
        "shape=octagon corner=1in",
        "size=18x21in",
        "corner=1in",
    ];
    for blank in blanks {
        for (board, sheets) in [
            ("star", "drill,paint,guide"),
            ("swedish", "drill,jig"),
            ("swedish layout=ring", "drill"),
            ("star-jiffy", "play"),
        ] {
            for file in make(&format!("{board} {blank} sheet={sheets} format=pdf")).files {
                let (label, is_true_scale) =
                    (format!("{} {blank}", file.name), !file.name.contains("guide"));
                for page in pdf::read(&file.bytes) {
                    assert_eq!(legibility::faults(&page, is_true_scale), [""; 0], "{label}");
                    assert!(!is_true_scale || !words_cross_the_outline(&page), "{label}");
                }
            }
        }
    }
}

/// The outline, the frame and the border are the only closed paths as wide as the board.
fn words_cross_the_outline(page: &pdf::Page) -> bool {
    let rings = page.paths.iter().map(|path| &path.outline).filter(|outline| {
        let bounds = outline.bounding_box();
        bounds.width() > 12.5 * INCH && outline.area().abs() > 0.7 * bounds.area()
    });
    rings.into_iter().any(|ring| {
        let mut shown =
            page.texts.iter().filter(|text| text.in_artwork || text.words.starts_with("edge"));
        shown.any(|text| {
            (1..4).contains(&text.corners.iter().filter(|&&at| ring.contains(at)).count())
        })
    })
}

#[test]
fn the_reading_sheets_are_legible_on_small_paper_too() {
    for board in ["star", "swedish-peg", "swedish-jiffy layout=ring"] {
        for paper in ["letter", "a5"] {
            for file in
                make(&format!("{board} paper={paper} sheet=rules,guide,counters,test-game")).files
            {
                for page in pdf::read(&file.bytes) {
                    assert_eq!(legibility::faults(&page, false), [""; 0], "{} {paper}", file.name);
                }
            }
        }
    }
}

#[test]
fn a_name_is_never_printed_without_its_circle() {
    for order in ["star-jiffy", "star-jiffy paper=a4", "swedish-jiffy", "swedish-jiffy pages=4"] {
        let names: Vec<String> = facts(order, 1.0).into_iter().map(|hole| hole.name).collect();
        for page in pdf::read(&file(order, "play.pdf")) {
            let (circles, mut named) = (page.circles(), 0);
            for name in
                page.texts.iter().filter(|text| text.in_artwork && names.contains(&text.words))
            {
                assert!(
                    circles.iter().any(|(circle, _)| circle.contains(name.at)),
                    "{order}: {}",
                    name.words
                );
                named += 1;
            }
            assert!(named > 0);
        }
    }
}

#[test]
fn joins_miss_the_circles_where_the_paper_has_room() {
    // On A4 the cross has 40 mm to spare across, and next to nothing down.
    for page in pdf::read(&file("swedish-jiffy paper=a4", "play.pdf")) {
        for trim in seams(&page, true).into_iter().filter(|line| line.p0.x == line.p1.x) {
            let gaps = page.circles().into_iter().map(|(circle, _)| {
                (trim.p1 - trim.p0).normalize().cross(circle.center - trim.p0).abs()
            });
            assert!(gaps.reduce(f64::min).unwrap() > INCH / 2.0);
        }
    }
}

#[test]
fn one_ruler_far_out_may_have_been_clipped() {
    for (measured, warnings) in
        [("152.4x146mm", 1), ("149x152.4mm", 1), ("152.4x151mm", 0), ("147x147mm", 0)]
    {
        let kit = make(&format!("star sheet=rules measured={measured}"));
        assert_eq!(
            kit.warnings
                .iter()
                .filter(|warning| warning.message().to_string().contains("clipped"))
                .count(),
            warnings
        );
    }
}

#[test]
fn a_nearby_margin_or_size_that_saves_sheets_is_named() {
    for (order, sheet, setting) in [
        ("star-jiffy margin=1/2in", "play.pdf", "margin"),
        ("star-jiffy size=25in", "play.pdf", "size"),
    ] {
        let tips = make(order).tips;
        let tip = tips[0].to_string();
        let value = tip.split(' ').nth(4).unwrap().trim_end_matches(',');
        assert_has(&tips[0], &[&format!("with a {setting} of")]);
        let pages = |order: &str| pdf::read(&file(order, sheet)).len();
        assert_has(
            &tips[0],
            &[&format!(
                "{} instead of {}",
                pages(&format!("{order} {setting}={value}")),
                pages(order)
            )],
        );
    }
    assert!(make("star-jiffy").tips.is_empty() && make("star size=16in").tips.is_empty());
}

#[test]
fn every_a_size_is_known() {
    for (paper, short, long) in
        [("a5", 148.0, 210.0), ("a2", 420.0, 594.0), ("a1", 594.0, 841.0), ("a0", 841.0, 1189.0)]
    {
        let page = pdf::read(&file(&format!("star paper={paper}"), "drill.pdf")).remove(0);
        assert_near(page.size.min_side(), short, 0.001);
        assert_near(page.size.max_side(), long, 0.001);
    }
}

#[test]
fn light_ink_takes_at_most_half_and_keeps_the_colours() {
    for (order, sheet) in [
        ("star-jiffy", "play.pdf"),
        ("swedish-jiffy", "play.pdf"),
        ("star", "paint.pdf"),
        ("swedish", "paint.pdf"),
    ] {
        let [full, light] = ["full", "light"].map(|ink| file(&format!("{order} ink={ink}"), sheet));
        let ink = |bytes: &[u8]| -> u64 {
            let pages = pdf::render(bytes, 2.0);
            pages
                .iter()
                .flat_map(|page| page.pixels.as_flattened())
                .map(|&level| u64::from(255 - level))
                .sum()
        };
        assert!(2 * ink(&light) <= ink(&full), "{order}: {} of {}", ink(&light), ink(&full));
        assert!(
            pdf::render(&light, 4.0)[0]
                .pixels
                .iter()
                .any(|[red, green, _]| i32::from(*red) - i32::from(*green) > 100)
        );
        assert!(check("a.pdf", light).ok);
    }
}

#[test]
fn the_print_table_does_what_the_flags_do() {
    let desk = Desk::new();
    desk.write("star-jiffy.toml", "extends = 'star-jiffy'\n[print]\npaper = 'A4'\npages = 4\nink = 'light'\nmargin = '8mm'\nunits = 'in'");
    assert_eq!(desk.run("make star-jiffy.toml").status, 0);
    let flags = "star-jiffy paper=a4 pages=4 ink=light margin=8mm units=in";
    assert!(desk.read("output/star-jiffy-play.pdf") == file(flags, "play.pdf"));
    assert_has(&desk.run("make star-jiffy.toml --paper letter").out, &["4 pages, Letter"]);
    assert_has(&desk.run("make star-jiffy.toml --size 24in").err, &["pages = 4 is not used"]);
}

#[test]
fn the_diagonals_are_given_to_measure() {
    // The star's are 12 pitches across and 4 rows of 0.866 either side of the middle.
    let words = pdf::words(&file("star units=mm", "drill.pdf"));
    assert_has(
        &words,
        &["Hole E1 to hole M13 352 mm", "Hole E13 to hole M1 352 mm", "After drilling"],
    );
    assert_has(
        pdf::words(&file("swedish units=mm", "drill.pdf")),
        &["Hole RH2 to hole BH2 431.1 mm"],
    );
}
