//! What the user's size, board and other settings mean to a check.

use boardwright::{CheckOptions, Recipe, Report, Result, check_file};
use kurbo::{Point, Vec2};

use crate::support::planting::{Syntax, flat_picture};
use crate::support::*;

/// `settings` are as in `size=16in piece=14mm`.
fn checked(bytes: impl AsRef<[u8]>, board: Option<Recipe>, settings: &str) -> Result<Report> {
    let mut options = CheckOptions::default();
    options.set("games", "0")?;
    for (setting, value) in settings.split(' ').filter_map(|word| word.split_once('=')) {
        options.intend(setting, value)?;
    }
    board.map(|board| options.board(board));
    check_file("file", bytes.as_ref(), &options)
}

fn board(words: &str) -> Option<Recipe> {
    Some(order(words).unwrap().0)
}

fn fixture(path: &str) -> Vec<u8> {
    std::fs::read(in_repository("tests").join(path)).unwrap()
}

#[track_caller]
fn assert_passes(outcome: Result<Report>, words: &[&str]) -> Report {
    let report = outcome.unwrap();
    assert!(report.ok, "{report}");
    assert_has(&report, words);
    report
}

#[test]
fn a_size_is_the_width_of_the_edge() {
    for (name, right, wrong, words) in [
        ("edge-15in.svg", "15in", "16in", "15 in by 15 in, not 16 in across"),
        ("edge-20in.svg", "20.25in", "18in", "20 1/4 in by 20 1/4 in, not 18 in across"),
    ] {
        let with =
            |size| checked(fixture(&format!("drawings/{name}")), None, &format!("size={size}"));
        assert!(assert_passes(with(right), &[]).checked.scale);
        let report = with(wrong).unwrap();
        assert_eq!(faults(&report), ["wrong-scale"]);
        assert_has(&report, &[words]);
    }
    let wide_border = file("star size=18in pitch=1in", "drill.pdf");
    assert_passes(checked(wide_border, None, "size=18in"), &[]);
    for (words, size) in [
        ("shape=hexagon size=14in", "14in"),
        ("shape=octagon", "16in"),
        ("size=15x18in", "15x18in"),
    ] {
        let bare = Syntax::Svg.with_record(&file(&format!("star {words}"), "cut.svg"), None);
        assert!(assert_passes(checked(&bare, None, &format!("size={size}")), &[]).checked.scale);
        assert_eq!(faults(&checked(&bare, None, "size=17in").unwrap()), ["wrong-scale"], "{words}");
    }
}

#[test]
fn with_no_edge_only_our_own_holes_prove_a_size() {
    let list = file("star", "cut.csv");
    assert!(assert_passes(checked(&list, None, "size=16in"), &["our 16 in square"]).checked.scale);
    assert_passes(checked(&list, None, "size=14in"), &["our 14 in hexagon"]);
    for settings in ["size=15in", "size=14in shape=square"] {
        assert_has(checked(&list, None, settings).unwrap_err(), &["no edge", "give `pitch`"]);
    }
    assert_passes(
        checked(&list, None, "size=15in pitch=1in"),
        &["`size` was not checked", "edge, blank"],
    );
}

#[test]
fn a_frame_round_the_edge_leaves_the_size_undecided() {
    let drawing = String::from_utf8(fixture("drawings/edge-20in.svg")).unwrap();
    let inner = "<rect x='1.125' y='1.125' width='18' height='18' fill='none' stroke='black' stroke-width='0.01'/>";
    assert_has(
        checked(svg::add(&drawing, inner), None, "size=18in").unwrap_err(),
        &["several lines"],
    );
}

#[test]
fn a_photos_size_goes_by_the_blank_that_it_shows() {
    let list = file("star units=mm", "cut.csv");
    let photo = |is_on_blank: &dyn Fn(Point) -> bool, size: &str| {
        checked(flat_picture(&list, is_on_blank, false), None, &format!("size={size}"))
    };
    let in_hexagon = |at: Point| {
        let flats = [0.0, 60.0, 120.0].map(|degrees: f64| Vec2::from_angle(degrees.to_radians()));
        flats.iter().all(|flat| flat.dot(at.to_vec2()).abs() < 7.0 * INCH)
    };
    // Twelve pitches, of a fourteenth of the hexagon or a sixteenth of the square.
    assert_passes(photo(&in_hexagon, "14in"), &["14 in hexagon", "E1 to hole E13 must be 12 in"]);
    let in_square = |at: Point| at.x.abs().max(at.y.abs()) < 8.0 * INCH;
    assert_passes(photo(&in_square, "14in"), &["14 in square", "E13 must be 10 1/2 in"]);
    let report = assert_passes(photo(&|_| true, "14in"), &["Give `pitch`", "Give `pitch`"]);
    assert_eq!(report.pitch_mm, None);
}

#[test]
fn a_board_sized_by_its_pages_is_compared_as_it_is_drawn() {
    let text = b"version = 2\nextends = 'star-jiffy'\n[print]\npages = 1\n";
    let mine = || Recipe::from_toml("mine", text).unwrap();
    for paper in ["letter", "a3"] {
        let mut recipe = mine();
        recipe.set("paper", paper).unwrap();
        let kit =
            boardwright::make(&recipe, &order("star sheet=play format=pdf").unwrap().1).unwrap();
        let report =
            assert_passes(checked(&kit.files[0].bytes, Some(mine()), ""), &["Compared with mine"]);
        assert!(report.checked.scale);
    }
}

#[test]
fn each_face_of_a_two_sided_board_is_compared_with_its_own_design() {
    for words in ["star material=wood back=swedish", "star material=wood back=star-peg"] {
        for file in make(&format!("{words} sheet=drill,cut format=pdf,gcode,csv")).files {
            let face = if file.name.contains("-back-") { "star-back:" } else { "star:" };
            assert_passes(
                checked(&file.bytes, board(words), ""),
                &[&format!("Compared with {face}")],
            );
        }
    }
}

#[test]
fn a_piece_may_be_one_to_try_or_the_one_that_the_board_was_made_for() {
    // A 16 mm marble gets 12 mm holes, and sits in the usual 1/2 in ones too.
    for made in ["star", "star piece=16mm"] {
        assert_passes(checked(file(made, "drill.svg"), board("star"), "piece=16mm"), &[" fit."]);
    }
    let other = checked(file("star hole=3/8in", "drill.svg"), board("star"), "piece=16mm").unwrap();
    assert_eq!(other.problems[0].kind, "wrong-size");
}

#[test]
fn another_board_is_called_that() {
    for name in ["drill.pdf", "drill.svg", "cut.csv"] {
        let report = checked(file("swedish", name), board("star"), "").unwrap();
        assert_eq!((faults(&report), report.game), (vec!["no-board".into()], Some("swedish")));
        assert_has(&report, &["another board: it shows Swedish Checkers"]);
    }
    let report =
        checked(file("star inscription=Anna", "cut.svg"), board("star inscription=Bo"), "")
            .unwrap();
    assert_eq!(faults(&report), ["wrong-inscription"]);
}

#[test]
fn a_setting_that_was_not_used_is_named() {
    let (drawing, list) = (file("star", "drill.svg"), file("star units=mm", "cut.csv"));
    let photo = flat_picture(&list, |_| true, false);
    assert_passes(
        checked(&drawing, None, "depth=4mm"),
        &["`depth` was not checked", "gives no depths"],
    );
    assert_passes(checked(&drawing, None, "title=Ours"), &["`title` was not used"]);
    assert_passes(checked(&photo, None, "hole=1/2in"), &["`hole` was not checked"]);
    assert_passes(
        checked(&photo, None, "piece=40mm"),
        &["`piece` was not checked", "pieces (give `pitch`)"],
    );
    assert_passes(checked(&drawing, board("star title=Ours"), ""), &["not compared: `title`"]);
}

#[test]
fn a_list_of_a_panel_or_of_ones_own_track_needs_its_board() {
    let own = Recipe::from_toml("own", &fixture("../docs/five-wide-cross.toml")).unwrap();
    let mut near_the_cross = Recipe::built_in("swedish").unwrap();
    let track = "seats = 4\nway = [[-1,-6], [-1,-5], [-1,-4], [-1,-3], [-1,-2], [-1,-1], [-2,-1], [-3,-1], \
                 [-4,-1], [-5,-1], [-6,-1], [-6,0]]\nsafe = [[0,-5], [0,-4], [0,-3], [0,-2], [0,-1]]\n\
                 home = [[-4,-4], [-5,-5], [-6,-6]]";
    near_the_cross.set("track", track).unwrap();
    for recipe in
        [own, near_the_cross, board("star material=laser bed=300x250mm split=true").unwrap()]
    {
        for file in boardwright::make(&recipe, &order("star sheet=cut format=csv").unwrap().1)
            .unwrap()
            .files
        {
            assert_has(
                checked(&file.bytes, None, "").unwrap_err(),
                &["a panel, or a track", "`board`"],
            );
            assert!(
                assert_passes(checked(&file.bytes, Some(recipe.clone()), ""), &[]).checked.depth
            );
            let rows: Vec<&[u8]> = file.bytes.split_inclusive(|&byte| byte == b'\n').collect();
            let short =
                checked([&rows[..3], &rows[4..]].concat().concat(), Some(recipe.clone()), "")
                    .unwrap();
            assert_eq!(
                (short.problems.len(), short.problems[0].kind),
                (1, "missing-hole"),
                "{short}"
            );
        }
    }
}

#[test]
fn lists_as_people_keep_them() {
    let list = text_file("star units=mm", "cut.csv");
    let beside = Syntax::Csv.edited(list.as_bytes(), |row| {
        Some(row.text.to_owned() + &row.mapped(|at| at + (500.0, 0.0)))
    });
    assert_passes(checked(beside, None, ""), &["2 boards"]);
    for name in ["title-row.csv", "total-row.csv"] {
        assert_eq!(
            assert_passes(checked(fixture(&format!("typed/{name}")), None, ""), &[]).holes,
            121
        );
    }
    let desk = Desk::new();
    desk.write("saved.csv", format!("sep=,\r\n{list}"));
    assert_eq!(desk.run("check saved.csv --games 0").status, 0);
    // Lines are counted from the top of the file, title and all.
    let report = checked(format!("Our board\n\n{}", list.replace("A1,", "Q1,")), None, "").unwrap();
    assert_eq!((report.problems[0].kind, report.problems[0].line), ("wrong-name", Some(4)));
}

#[test]
fn words_that_look_like_markup_do_not_fail_their_own_file() {
    for words in ["Anna:marker", "<marker>", "</metadata>"] {
        assert_passes(
            checked(file(&format!("star material=laser inscription={words}"), "cut.svg"), None, ""),
            &[],
        );
    }
}

#[test]
fn a_jigs_program_is_checked_as_a_jig() {
    let jig = text_file("star material=wood tool=1/4in", "jig.gcode");
    for named in [None, board("star material=wood")] {
        let report = assert_passes(checked(&jig, named, ""), &[]);
        assert!(report.checked.depth);
        assert_near(report.hole_mm.unwrap(), 0.75 * INCH, 0.005);
    }
}

#[test]
fn only_a_record_of_version_1_may_lack_the_scored_arrows_and_regions() {
    for name in ["v1-swedish/swedish-cut.svg", "v2/board-cut.svg"] {
        let old = String::from_utf8(fixture(&format!("stored/{name}"))).unwrap();
        let report = assert_passes(checked(&old, None, ""), &[]);
        assert!(
            report.not_checked.iter().any(|it| it.what == "arrows" && it.why.contains("version 1"))
        );
        let relabelled = checked(old.replace("\"boardwright\":1", "\"boardwright\":2"), None, "");
        assert_eq!(relabelled.unwrap().problems[0].kind, "wrong-arrow");
    }
}

fn stripped(words: &str, name: &str) -> String {
    let drawing = String::from_utf8(file(words, name)).unwrap();
    drawing.lines().filter(|line| !line.contains("<metadata")).collect::<Vec<_>>().join("\n")
}

#[test]
fn a_file_that_lost_its_settings_may_allow_for_the_boards_kerf_or_be_a_panel() {
    let kerfed = "star material=laser kerf=0.6mm";
    for made in [kerfed, "star material=laser"] {
        let drawing = stripped(made, "cut.svg");
        assert_passes(checked(drawing, board(kerfed), ""), &["nothing proves", "`kerf`"]);
    }
    let split = "star material=laser bed=19.5x11in split=true";
    let (recipe, options) = order(&format!("{split} sheet=cut format=svg")).unwrap();
    let panel = boardwright::make(&recipe, &options).unwrap().files.remove(0).bytes;
    let panel = String::from_utf8(panel).unwrap().replace("metadata", "desc");
    assert_passes(checked(panel, board(split), ""), &["panel"]);
}

#[test]
fn a_jig_is_held_to_the_holes_and_the_pieces_of_its_board() {
    let jig = file("star", "jig.svg");
    assert_passes(checked(&jig, board("star"), "piece=5/8in"), &["fit"]);
    assert_has(checked(&jig, None, "hole=3/8in").unwrap(), &["FAIL", "made for holes of 12.7 mm"]);
}

#[test]
fn a_drawing_in_bare_points_is_read_at_the_size_that_was_meant() {
    let drawing = String::from_utf8(fixture("drawings/edge-15in.svg")).unwrap();
    let in_points =
        drawing.replace(r#"width="15in" height="15in""#, r#"width="1080" height="1080""#);
    for settings in ["size=15in", "pitch=1in"] {
        let report =
            assert_passes(checked(&in_points, None, settings), &["72 units are taken as an inch"]);
        assert!(!report.checked.scale);
    }
    let ours = text_file("star", "drill.svg")
        .replacen("width=\"406.4mm\"", "width=\"1152\"", 1)
        .replacen("height=\"406.4mm\"", "height=\"1152\"", 1);
    assert_passes(checked(ours, None, "size=16in"), &["72 units"]);
    // 1080 units are 11 1/4 in to a browser.
    assert_passes(checked(&in_points, None, "size=17in"), &["print it at 151.1%"]);
}
