//! What the user leaves out follows from what they give.

use boardwright::{MakeOptions, Recipe};

use crate::support::*;

#[test]
fn derived_values_follow_the_given_ones() {
    for (order, expected) in [
        (
            "star",
            "16 in square in 3/16 in hardboard: 121 holes of 1/2 in, through, 1 in apart, for 5/8 \
             in marbles",
        ),
        ("star material=plywood", "1/4 in plywood: 121 holes of 1/2 in, 5/32 in deep"),
        ("star material=plywood thickness=5mm", "holes of 7/16 in, 1/8 in deep"),
        ("star material=laser", "holes of 7/16 in, 1/8 in deep"),
        ("star material=wood", "3/4 in wood: 121 holes of 1/2 in, 5/32 in deep"),
        (
            "star size=20in",
            "20 in square in 3/16 in hardboard: 121 holes of 1/2 in, through, 1 1/4 in apart, for \
             5/8 in",
        ),
        ("swedish pitch=1-1/8in", "18 in square"),
        (
            "star size=18in pitch=1in",
            "18 in square in 3/16 in hardboard: 121 holes of 1/2 in, through, 1 in apart",
        ),
        ("star piece=9/16in", "holes of 7/16 in"),
        ("star piece=14mm units=mm", "holes of 11 mm"),
        ("star piece=16mm units=mm", "holes of 12 mm"),
        ("star size=24in piece=1in", "holes of 1/2 in"),
        (
            "swedish-peg",
            "8 in square in 3/4 in wood: 80 holes of 3/16 in, 1/2 in deep, 1/2 in apart, for 7/16 \
             in pegs",
        ),
        ("star-peg shank=11/64in", "holes of 11/64 in, 1/2 in deep"),
        ("star-peg thickness=1/2in", "holes of 3/16 in, 7/16 in deep"),
        (
            "star-jiffy",
            "on paper that comes to about 20 5/8 by 22 5/8 in: 121 circles of 1 in, 1 1/2 in apart, for 1 in counters",
        ),
        ("star-jiffy size=18in", "circles of 3/4 in, 1 1/8 in apart, for 3/4 in counters"),
        ("star-jiffy piece=checker", "in: 121 circles of 1 1/4 in, 1 7/8 in apart"),
        ("star-jiffy piece=quarter units=mm", "circles of 24.26 mm, 36.39 mm apart"),
        (
            "star paper=a4",
            "406.4 mm square in 4.76 mm hardboard: 121 holes of 12.7 mm, through, 25.4 mm apart",
        ),
    ] {
        let kit = make(&format!("{order} sheet=rules"));
        assert_has(&kit.summary, &[expected]);
        assert!(kit.warnings.is_empty(), "{order}: {:?}", kit.warnings);
    }
}

#[test]
fn a_file_overrides_the_built_in_and_a_flag_overrides_the_file() {
    let file =
        b"extends = \"star\"\npitch = \"30mm\"\nhole = \"10mm\"\n[colors]\nmiddle = \"ivory\"\n";
    let mut recipe = Recipe::from_toml("mine", file).unwrap();
    assert_has(recipe.summary().unwrap(), &["480 mm square", "holes of 10 mm"]);
    recipe.set("pitch", "25mm").unwrap().set("piece", "14mm").unwrap();
    assert_has(recipe.summary().unwrap(), &["400 mm square", "holes of 10 mm", "25 mm apart"]);
    let kit = boardwright::make(&recipe, &MakeOptions::default()).unwrap();
    let paint = kit.files.iter().find(|file| file.name == "mine-paint.svg").unwrap();
    assert!(
        svg::read(std::str::from_utf8(&paint.bytes).unwrap())
            .paths
            .iter()
            .any(|path| path.fill == "#fffff0")
    );
}

#[test]
fn pages_gives_the_largest_board_that_fits() {
    for order in ["star-jiffy paper=letter", "swedish-jiffy paper=a4"] {
        for pages in [1, 2, 4, 9] {
            let sized = format!("{order} pages={pages}");
            assert!(pdf::read(&file(&sized, "play.pdf")).len() <= pages);
            let svg = svg::read(&text_file(&sized, "play.svg"));
            assert_near(2.0 * svg.circles[0].radius, svg.size.0 / 24.0, 0.001);
            assert!(
                pdf::read(&file(&format!("{order} size={}mm", svg.size.0 + 3.2), "play.pdf")).len()
                    > pages
            );
        }
    }
    assert_has(try_make("star pages=2").unwrap_err().message(), &["paper boards only"]);
}

#[test]
fn new_prints_a_file_that_makes_the_same_board() {
    let desk = Desk::new();
    for flags in BOARDS
        .map(|board| board.0)
        .into_iter()
        .chain(["star --material plywood --thickness 5mm --title Ours"])
    {
        let printed = desk.run(&format!("new {flags}")).out;
        desk.write("mine.toml", &printed);
        assert_eq!(desk.run("make mine.toml --sheet drill --format svg").status, 0);
        assert_eq!(desk.run(&format!("make {flags} --sheet drill --format svg")).status, 0);
        let built_in = flags.split(' ').next().unwrap();
        assert!(
            desk.read("output/mine-drill.svg")
                == desk.read(&format!("output/{built_in}-drill.svg")),
            "{flags}"
        );

        // Every commented default is a real setting, with the value in force.
        let uncommented: String = printed
            .lines()
            .skip(3)
            .map(|line| format!("{}\n", line.trim_start_matches("# ")))
            .collect();
        let summary =
            |text: &str| Recipe::from_toml("x", text.as_bytes()).unwrap().summary().unwrap();
        assert_eq!(summary(&uncommented), summary(&printed));
    }
}

#[test]
fn metric_stock_and_drills_are_named_in_millimetres_on_any_paper() {
    let summary = make("star material=plywood thickness=5mm piece=16mm sheet=rules").summary;
    // The sizes are all in inches, and a metric thing has its own after that.
    assert_has(&summary, &["16 in square in 0.197 in (5 mm) plywood", "0.63 in (16 mm) marbles"]);
    let metric = make("star size=400mm sheet=rules").summary;
    assert_has(&metric, &["400 mm square in 4.76 mm hardboard", "holes of 12.7 mm", "25 mm apart"]);
}
