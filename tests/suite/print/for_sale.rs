//! A paper board that is fit to sell.

use kurbo::{ParamCurveNearest, Shape};

use crate::support::*;

/// How many circles the lines to cut along run through.
fn circles_cut(order: &str) -> (usize, usize) {
    let pages = pdf::read(&file(order, "play.pdf"));
    let mut cut = Vec::new();
    for page in &pages {
        let trims = page.paths.iter().filter(|path| {
            path.clip.is_none() && path.dashes.first().is_some_and(|&dash| dash > 2.0)
        });
        for side in trims.flat_map(|path| path.outline.segments()) {
            let crossed = page
                .circles()
                .into_iter()
                .filter(|(it, _)| side.nearest(it.center, 1e-6).distance_sq.sqrt() < it.radius);
            cut.extend(
                crossed
                    .map(|(circle, _)| (circle.center - page.origin).round())
                    .map(|at| (at.x as i32, at.y as i32)),
            );
        }
    }
    cut.sort_unstable();
    cut.dedup();
    (pages.len(), cut.len())
}

#[test]
fn joins_miss_the_circles_where_the_paper_allows() {
    // The nine on the star's upright axis need 7 mm more than two of these sheets have.
    for (order, expected) in
        [("star-jiffy", (6, 9)), ("star-jiffy paper=a4", (6, 9)), ("star-jiffy size=22in", (6, 0))]
    {
        assert_eq!(circles_cut(order), expected, "{order}");
        assert!(check("a.pdf", file(order, "play.pdf")).ok, "{order}");
    }
}

#[test]
fn the_face_has_no_stamp() {
    let stamps = |order: &str| {
        let page = pdf::read(&file(order, "play.pdf")).remove(0);
        let is_a_stamp = |path: &&pdf::Path| {
            path.outline.segments().count() > 200
                && path.outline.segments().all(|it| it.as_line().is_some())
        };
        page.paths
            .iter()
            .filter(is_a_stamp)
            .map(|path| (path.outline.bounding_box().center() - page.origin).to_vec2().hypot())
            .collect::<Vec<_>>()
    };
    assert_eq!(stamps("star-jiffy paper=full"), [0.0; 0]);
    assert!(
        matches!(stamps("star-jiffy paper=full shape=round")[..], [away] if away > 12.0 * INCH + 9.0)
    );
}

#[test]
fn a_bleed_has_its_boxes_and_ink_beyond_the_trim() {
    let bytes = file("star-jiffy paper=full size=18in bleed=1/8in labels=none", "play.pdf");
    let document = lopdf::Document::load_mem(&bytes).unwrap();
    let page = document.get_dictionary(document.get_pages()[&1]).unwrap();
    let sides = |name: &str| {
        page.get(name.as_bytes())
            .unwrap()
            .as_array()
            .unwrap()
            .iter()
            .map(|it| it.as_float().unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(sides("TrimBox"), [9.0, 9.0, 1305.0, 1305.0]);
    assert_eq!(sides("BleedBox"), [0.0, 0.0, 1314.0, 1314.0]);
    let picture = pdf::render(&bytes, 1.0).remove(0);
    assert!(picture.pixels[picture.width + picture.width / 2][0] < 60);
    assert!(
        !pdf::words(&bytes).contains("I5")
            && pdf::words(&file("star-jiffy", "play.pdf")).contains("I5")
    );
    assert_has(check("a.pdf", &bytes), &["PASS"]);
    for order in ["swedish-jiffy", "wahoo-jiffy shape=round"] {
        assert_has(
            check("a.pdf", file(&format!("{order} paper=full bleed=3mm"), "play.pdf")),
            &["PASS"],
        );
    }
    assert_has(try_make("star-jiffy bleed=3mm").unwrap_err(), &["one page"]);
}

#[test]
fn a_png_is_true_to_size_and_shows_the_board() {
    let bytes = file("star-jiffy dpi=50", "play.png");
    let reader = png::Decoder::new(std::io::Cursor::new(&bytes)).read_info().unwrap();
    assert_eq!(
        (reader.info().size(), reader.info().pixel_dims.unwrap().xppu),
        ((1200, 1200), 1969)
    );
    let (ours, theirs) = (
        image::load_from_memory(&bytes).unwrap().into_rgb8(),
        pdf::render(&file("star-jiffy paper=full", "play.pdf"), 50.0 / INCH).remove(0),
    );
    let is_unlike = |(x, y, pixel): &(u32, u32, &image::Rgb<u8>)| {
        theirs
            .pixels
            .get(*y as usize * theirs.width + *x as usize)
            .is_some_and(|it| it[1].abs_diff(pixel[1]) > 100)
    };
    assert!(ours.enumerate_pixels().filter(is_unlike).count() < 1500);
    assert_has(try_make("star-jiffy dpi=2400 format=png").unwrap_err(), &["over the limit"]);
}

#[test]
fn a_poster_comes_with_rules_and_counters_of_ordinary_size() {
    for (name, long) in [("play.pdf", 36.0), ("rules.pdf", 11.0), ("counters.pdf", 11.0)] {
        assert_near(
            pdf::read(&file("star-jiffy paper=24x36in", name))[0].size.max_side(),
            long * INCH,
            0.01,
        );
    }
}
