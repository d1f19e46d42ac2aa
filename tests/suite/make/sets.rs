//! The rest of a set: pegs, the card, a batch's guide, and what makes a gift look meant.

use boardwright::{CheckOptions, check_board, make_batch};
use kurbo::{Rect, Shape};

use crate::support::*;

fn passes(board: &str) {
    let mut options = CheckOptions::default();
    let report = check_board(&order(board).unwrap().0, options.set("games", "0").unwrap()).unwrap();
    assert!(report.ok, "{board}: {:?}", faults(&report));
}

#[test]
fn each_colour_has_a_plate_of_pegs_that_need_no_support() {
    let files = make("star-peg method=printer clearance=0.3mm format=stl").files;
    let plates: Vec<_> = files.iter().filter(|it| it.name.contains("-pieces-")).collect();
    assert_eq!(plates.len(), 6);
    let mut volumes = Vec::new();
    for plate in plates {
        let pegs = mesh::from_stl(&plate.bytes);
        mesh::assert_watertight(&pegs);
        // Only the roof of the symbol is bridged.
        assert!(mesh::overhangs(&pegs).iter().flatten().all(|corner| corner[2] < 0.61));
        let top = mesh::size(&pegs)[2];
        // Ten shanks as long as the 1/2 in holes, and 0.2 mm narrower whatever the clearance.
        let is_upright = |it: &&mesh::Triangle| {
            it.iter().all(|at| at[2] > top - 12.71) && it.iter().any(|at| at[2] < top - 12.69)
        };
        let girth = |it: &mesh::Triangle| (it[0][0] - it[1][0]).hypot(it[0][1] - it[1][1]) / 2.0;
        assert_near(
            pegs.iter().filter(is_upright).map(girth).sum(),
            10.0 * std::f64::consts::PI * (4.7625 - 0.2),
            0.5,
        );
        volumes.push((10.0 * mesh::volume(&pegs)) as u32);
    }
    volumes.sort_unstable();
    assert!(volumes.windows(2).all(|pair| pair[0] < pair[1]), "two colours have one symbol");
    let strip =
        mesh::from_stl(&files.iter().find(|it| it.name.ends_with("coupon.stl")).unwrap().bytes);
    mesh::assert_watertight(&strip);
    assert_has(
        pdf::words(&file("star-peg method=printer", "guide.pdf")),
        &["None to buy", "coupon.3mf"],
    );
}

#[test]
fn dowel_pegs_have_a_cut_list() {
    let words = pdf::words(&file("star-peg piece=1/4in shank=1/4in", "guide.pdf"));
    assert_has(&words, &["dowel, to saw into 60", "Cut the pegs"]);
    assert!(!words.contains("Golf"));
}

#[test]
fn the_card_has_the_rules_in_force_in_readable_type() {
    let switches = "house-rules.enter-on-six=true house-rules.partners=true house-rules.three-sixes=true house-rules.must-enter=true";
    for (board, said) in [
        ("star", "jump"),
        (&format!("swedish {switches} paper=a4"), "Only a 6"),
        ("wahoo rules-text=Aces-start", "Aces-start"),
    ] {
        let pages = pdf::read(&file(&format!("{board} maker=Stall-12"), "card.pdf"));
        assert_eq!(pages.len(), 2, "{board}");
        let words = pages[0].words() + &pages[1].words();
        assert_eq!(
            [words.matches("Stall-12").count(), words.matches(said).count().min(2)],
            [2, 2],
            "{board}"
        );
        for page in &pages {
            assert!(page.texts.iter().all(|text| text.size >= 7.5 * 25.4 / 72.0), "{board}");
            assert_eq!(legibility::faults(page, false), Vec::<String>::new(), "{board}");
        }
    }
}

fn lettering(svg: &[u8]) -> Rect {
    let paths = svg::read(std::str::from_utf8(svg).unwrap()).paths;
    paths.iter().find(|it| it.layer == "engrave").unwrap().outline.bounding_box()
}

#[test]
fn a_batch_has_one_guide_and_its_names_in_one_place() {
    let (recipe, options) = order("star-peg machine=glowforge box=true").unwrap();
    let batch =
        make_batch(&recipe, &options, "Bo\nAmara\nChristopher\nMaximiliana von Lindström\nWu")
            .unwrap();
    let cut = |board: &boardwright::BatchBoard| {
        lettering(&board.kit.files.iter().find(|it| it.name.ends_with("-cut.svg")).unwrap().bytes)
    };
    let places: Vec<Rect> = batch.boards.iter().map(cut).collect();
    assert!(places.iter().all(|it| it.center().distance(places[0].center()) < 0.6), "{places:?}");
    assert!(places[3].height() > 1.3 * places[1].height(), "a long name wraps");
    let names: Vec<&str> = batch.shared.iter().map(|it| it.name.as_str()).collect();
    assert_eq!(names, ["star-peg-batch-box.svg", "star-peg-batch-guide.pdf"]);
    // Three beds each of tops, two layers and bases, and a sheet for each box.
    assert_has(
        pdf::words(&batch.shared[1].bytes),
        &["17 sheets", "300: 50 red", "Bo and Amara", "star-peg-batch-base-3", "in all"],
    );
}

#[test]
fn an_automatic_inscription_is_upright_centred_and_modest() {
    let on_a_round =
        lettering(&file("star material=laser shape=round inscription=Astrid", "cut.svg"));
    assert!(on_a_round.center().x.abs() < 0.5 && on_a_round.y1 < 0.0);
    assert!(
        lettering(&file("star material=laser size=16x20in inscription=BO", "cut.svg")).height()
            < 0.035 * 406.4
    );
}

#[test]
fn an_inscription_stands_upright_where_a_gutter_takes_the_rim() {
    let drawing =
        text_file("star material=wood shape=round storage=gutter inscription=Ida", "cut.svg");
    let words = svg::read(&drawing).paths.into_iter().find(|it| it.layer == "engrave").unwrap();
    let steps = words.outline.into_iter().take_while(|step| *step != kurbo::PathEl::ClosePath);
    // The capital I is a plain stem, which any slant would widen.
    let stem = kurbo::BezPath::from_iter(steps).bounding_box();
    assert!(stem.width() < 0.2 * stem.height(), "{stem:?}");
}

#[test]
fn a_bare_board_has_symbols_and_no_paint() {
    for (board, marks) in [("star", 6), ("wahoo", 8), ("swedish layout=ring shape=round", 12)] {
        let board = format!("{board} finish=bare");
        let paths = svg::read(&text_file(&format!("{board} material=laser"), "cut.svg")).paths;
        let engraved = &paths.iter().find(|it| it.layer == "engrave").unwrap().outline;
        assert_eq!(
            engraved.iter().filter(|it| matches!(it, kurbo::PathEl::MoveTo(_))).count(),
            marks
        );
        assert!(!pdf::words(&file(&board, "guide.pdf")).contains("Flat paint"));
        ["", " material=laser", " material=wood method=router inscription=Bo"]
            .iter()
            .for_each(|how| passes(&(board.clone() + how)));
    }
}

#[test]
fn a_buyer_has_all_the_rules_on_cards() {
    assert_has(pdf::words(&file("star finish=bare", "card.pdf")), &["red the heart"]);
    let kit = make("star-peg method=printer box=true back=wahoo-peg thickness=30mm");
    assert!(kit.files.iter().any(|file| file.name == "star-peg-back-card.pdf"));
    let (mut recipe, options) = order("wahoo sheet=card").unwrap();
    recipe.set("rules-note", &"Whoever rolls off the table fetches the tea.\n".repeat(80)).unwrap();
    let card = boardwright::make(&recipe, &options).unwrap().files.remove(0);
    assert_has(pdf::words(&card.bytes), &["card 1 of 2", "card 2 of 2", "needs all 2"]);
}

#[test]
fn the_back_takes_its_own_layout() {
    let board = "star material=wood shape=round size=18in back=swedish";
    let holes = |words: &str| {
        let back = make(&format!("{words} sheet=drill format=svg")).files.pop().unwrap();
        svg::read(std::str::from_utf8(&back.bytes).unwrap()).circles.len()
    };
    assert_eq!([holes(board), holes(&format!("{board} back-layout=ring"))], [80, 96]);
    assert_eq!(
        try_make(&format!("{board} back-layout=small")).unwrap_err().setting().unwrap().name,
        "back-layout"
    );
}

#[test]
fn the_dowels_move_to_fit_a_bed() {
    for (shape, bed) in [("round", "420x420mm"), ("square cut-outline=true", "420x445mm")] {
        passes(&format!("star material=wood method=router back=star shape={shape} bed={bed}"));
    }
}

#[test]
fn a_guide_says_how_to_get_a_sheet_that_the_kit_lacks() {
    assert_has(pdf::words(&file("star", "guide.pdf")), &["has no jig or coupon sheet"]);
    assert_has(make("star-jiffy").next_step, &["no printer", "guide"]);
}
