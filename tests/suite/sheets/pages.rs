//! What each sheet says and shows.

use kurbo::Shape;

use crate::support::*;

#[test]
fn drill_is_black_and_states_the_job() {
    let bytes = file("star material=plywood", "drill.pdf");
    assert_has(
        pdf::words(&bytes),
        &[
            "121",
            "1/2 in Forstner bit",
            "5/32 in",
            "1/4 in plywood",
            "1 in (25.4 mm)",
            "12 in (304.8 mm)",
            "13 27/32 in",
        ],
    );
    assert!(
        pdf::read(&bytes)
            .iter()
            .flat_map(|page| &page.paths)
            .all(|path| path.colour == [0, 0, 0, 255])
    );
    for page in pdf::render(&bytes, 3.0) {
        let ink: f64 = page.pixels.iter().map(|pixel| 1.0 - f64::from(pixel[0]) / 255.0).sum();
        assert!(ink / (page.pixels.len() as f64) < 0.04);
    }
}

#[test]
fn only_a_framed_board_shows_a_footprint() {
    let has_footprint = |order| {
        let svg = svg::read(&text_file(order, "drill.svg"));
        svg.paths
            .iter()
            .map(|path| path.outline.bounding_box())
            .any(|b| (b.width() - 381.0).abs() + (b.height() - 381.0).abs() < 0.01)
    };
    assert!(has_footprint("star") && !has_footprint("star material=plywood"));
}

#[test]
fn paint_names_its_colours_and_gives_the_advice() {
    let words = svg::read(&text_file("star colors.red=maroon", "paint.svg")).words();
    assert_has(
        &words,
        &[
            "RED",
            "ORANGE",
            "YELLOW",
            "GREEN",
            "BLUE",
            "VIOLET",
            "maroon",
            "flat paint",
            "India ink",
        ],
    );
    assert_has(
        svg::read(&text_file("swedish", "paint.svg")).words(),
        &["BLUE HOME", "BLUE SAFE ROW", "START", "FINISH"],
    );
}

#[test]
fn play_names_every_hole_and_mono_has_no_colour() {
    for board in ["star-jiffy", "swedish-jiffy"] {
        let svg = svg::read(&text_file(&format!("{board} mono=true"), "play.svg"));
        for hole in facts(board, 1.5 * INCH) {
            let label =
                svg.paths.iter().find(|path| path.words.as_ref() == Some(&hole.name)).unwrap();
            assert!(label.outline.bounding_box().center().distance(hole.at) < INCH / 2.0);
        }
        assert!(
            svg.paths
                .iter()
                .flat_map(|path| [&path.fill, &path.stroke])
                .all(|paint| ["none", "#000000", "#ffffff"].contains(&paint.as_str()))
        );
    }
}

#[test]
fn counters_are_true_to_size_with_spares() {
    for (order, width, colours, each) in
        [("star-jiffy", 25.4, 6, 12), ("swedish-jiffy piece=penny paper=a4", 19.05, 4, 5)]
    {
        let pages = pdf::read(&file(order, "counters.pdf"));
        // The die's pips are circles too.
        let circles = pages.iter().flat_map(pdf::Page::circles);
        let discs: Vec<_> = circles.filter(|(circle, _)| circle.radius > 3.0).collect();
        assert_eq!(discs.len(), colours * each);
        discs.iter().for_each(|(disc, _)| assert_near(2.0 * disc.radius, width, 0.01));
    }
}

#[test]
fn rules_take_one_page_and_mention_house_rules() {
    for paper in ["letter", "a4", "148x210mm", "full"] {
        let bytes = file(
            &format!("swedish-jiffy paper={paper} house-rules.no-passing-own=true"),
            "rules.pdf",
        );
        assert_eq!(pdf::read(&bytes).len(), 1);
        assert_has(
            pdf::words(&bytes),
            &["counter-clockwise", "Lund family", "never pass or land on", "counters"],
        );
    }
}

#[test]
fn a_title_prints_as_typed_and_always_fits() {
    let long = "The Quite Remarkable Board of Aunt Agatha ".repeat(4);
    for title in ["Åsa & Łukasz <1962>", "\"it's\" (a) \\ </title>", long.trim(), &"W".repeat(200)]
    {
        let (mut recipe, options) = order("star-jiffy sheet=play,rules paper=full").unwrap();
        recipe.set("title", title).unwrap();
        let files = boardwright::make(&recipe, &options).unwrap().files;
        let squeezed = |text: &str| text.replace(' ', "");
        let svg = svg::read(std::str::from_utf8(&files[0].bytes).unwrap());
        for words in [svg.words(), pdf::words(&files[1].bytes), pdf::words(&files[2].bytes)] {
            assert_has(squeezed(&words), &[&squeezed(title)]);
        }
        let lines = svg.paths.iter().filter(|path| {
            path.words
                .as_ref()
                .is_some_and(|words| words.len() > 3 && title.contains(words.as_str()))
        });
        let lines: Vec<_> = lines.map(|line| line.outline.bounding_box()).collect();
        assert!(!lines.is_empty(), "{title}");
        for bounds in lines {
            // On the blank, at the top left, and clear of the paint.
            assert!(bounds.x0 > -304.8 && bounds.x1 < 0.0 && bounds.y0 > 0.0 && bounds.y1 < 304.8);
            let mut paint = svg.paths.iter().filter(|path| path.layer == "paint");
            assert!(paint.all(|path| !path.outline.contains((bounds.x1, bounds.y0).into())));
        }
    }
}

#[test]
fn the_die_folds_with_opposite_faces_making_seven() {
    let pips = |board| -> Vec<kurbo::Point> {
        let pages = pdf::read(&file(board, "counters.pdf"));
        let circles = pages.iter().flat_map(pdf::Page::circles);
        circles.filter(|(pip, _)| pip.radius < 3.0).map(|(pip, _)| pip.center).collect()
    };
    assert!(pips("star-jiffy").is_empty());
    let pips = pips("swedish-jiffy");
    // The lone pip at the left is the centre of a face, and faces are 20 mm apart.
    let one = *pips.iter().min_by(|a, b| a.x.total_cmp(&b.x)).unwrap();
    let on =
        |x, y| pips.iter().filter(|&&pip| ((pip - one) / 20.0).round() == (x, y).into()).count();
    let pairs =
        [[on(0.0, 0.0), on(2.0, 0.0)], [on(1.0, 0.0), on(3.0, 0.0)], [on(1.0, 1.0), on(1.0, -1.0)]];
    assert_eq!(pairs.map(|[a, b]| a + b), [7; 3]);
    assert_eq!(pairs.map(|[a, b]| a.min(b)), [1, 2, 3]);
    // A cube has 12 edges, and 5 are folds.
    assert_eq!(pdf::words(&file("swedish-jiffy", "counters.pdf")).matches("glue").count(), 7 + 1);
}

#[test]
fn coins_are_told_apart_and_sized_in_the_papers_units() {
    let words = pdf::words(&file("swedish-jiffy piece=1-euro paper=a4", "counters.pdf"));
    assert_has(&words, &["23.25 mm across", "1-euro coin", "heads and tails"]);
    assert!(!words.contains("0.915") && !words.contains("measured"));
}

#[test]
fn light_counters_take_at_most_half_the_ink() {
    let ink = |order| -> u64 {
        let pages = pdf::render(&file(order, "counters.pdf"), 2.0);
        pages.iter().flat_map(|page| page.pixels.concat()).map(|part| u64::from(255 - part)).sum()
    };
    for [light, full] in
        [["star-jiffy ink=light", "star-jiffy"], ["swedish-jiffy ink=light", "swedish-jiffy"]]
    {
        assert!(2 * ink(light) <= ink(full), "{light}");
    }
}
