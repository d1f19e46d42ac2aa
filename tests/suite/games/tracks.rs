//! A family's own track.

use boardwright::{CheckOptions, Match, Recipe, check_board};

use crate::support::*;

fn five_wide() -> String {
    std::fs::read_to_string(in_repository("docs/five-wide-cross.toml")).unwrap()
}

fn board(track: &str) -> boardwright::Result<Recipe> {
    Recipe::from_toml(
        "ours",
        format!("version = 2\nextends = 'swedish'\n[track]\n{}", track.replace("; ", "\n"))
            .as_bytes(),
    )
}

const WAY: &str = "way = [[-1,-6],[-1,-5],[-1,-4],[-1,-3],[-1,-2],[-1,-1],[-2,-1],[-3,-1],[-4,-1],[-5,-1],[-6,-1],[-6,0]]";
const SAFE: &str = "safe = [[0,-5],[0,-4],[0,-3],[0,-2],[0,-1]]";

#[test]
fn every_sheet_takes_its_numbers_from_the_track() {
    let desk = Desk::new();
    desk.write("ours.toml", five_wide());
    let sheets = "drill,paint,play,counters,guide,rules,test-game,cut,jig,coupon";
    let run = desk.run(&format!("make ours.toml --sheet {sheets} --format svg,pdf,dxf,gcode,csv"));
    assert_has(&run.out, &["16 in square", "88 holes"]);
    let words = |sheet: &str| pdf::words(&desk.read(&format!("output/ours-{sheet}.pdf")));
    assert_has(words("rules"), &["your four marbles", "last four spaces", "two to four players"]);
    assert_has(words("guide"), &["16 of 5/8 in: 4 each of", "Count all 88"]);
    assert_has(words("counters"), &["4 of each colour"]);
    let text = |name: &str| String::from_utf8(desk.read(&format!("output/ours-{name}"))).unwrap();
    assert_eq!(router::run(&text("cut.gcode"), 5.0).visits.len(), 88);
    // Red's entry is yellow's, at (-2, -7), a quarter turn on.
    assert_has(text("cut.csv"), &["\n15,-7,2,", "\n56,-1,-7,", "\nYH4,-6,-6,"]);
    for name in ["drill.pdf", "paint.pdf", "paint.svg", "play.pdf", "cut.dxf", "jig.svg"] {
        let report = check(name, desk.read(&format!("output/ours-{name}")));
        assert_eq!((report.holes, faults(&report)), (88, Vec::new()), "{name}");
    }
    assert_has(&desk.run("play ours.toml --players 4 --bots all --seed 1").out, &["wins after"]);

    // With its settings gone, the drawing is known only to someone who names the board.
    desk.write("bare.svg", text("cut.svg").replace("id=\"boardwright\"", ""));
    assert_ne!(desk.run("check bare.svg").status, 0);
    assert_has(&desk.run("check bare.svg --board ours.toml").out, &["88 holes", "PASS"]);
}

#[test]
fn a_marble_turns_in_at_the_hole_nearest_its_safe_row() {
    let ours = Recipe::from_toml("ours", five_wide().as_bytes()).unwrap();
    // Nine sixes take a marble from hole 1 to hole 55, which is one short of the last.
    let lap: String =
        (0..9).map(|roll| format!("yellow 6 {}-{}\n", 1 + 6 * roll, 7 + 6 * roll)).collect();
    let game = Match::resume(&ours, format!("yellow 6 home-1\n{lap}").as_bytes()).unwrap();
    assert_eq!(game.choices(Some(2))[0].line, "yellow 2 55-Y2");
    assert_eq!(game.choices(Some(5))[0].line, "yellow 5 pass");
}

#[test]
fn the_track_that_new_prints_is_the_built_in_board() {
    for (flags, layout) in
        [("swedish", "swedish"), ("swedish --layout ring", "swedish layout=ring")]
    {
        let desk = Desk::new();
        let printed = desk.run(&format!("new {flags}")).out;
        let (head, track) = printed.split_once("# [track]").unwrap();
        let head = head.replace("\nlayout", "\n# layout");
        desk.write("ours.toml", format!("{head}[track]{}", track.replace("\n# ", "\n")));
        assert_eq!(desk.run("make ours.toml --sheet drill --format svg").err, "");
        let drawn = svg::read(&String::from_utf8(desk.read("output/ours-drill.svg")).unwrap());
        assert_holes(&drawn.circles, &facts(layout, INCH));
    }
}

#[test]
fn a_track_that_cannot_work_is_refused_by_its_holes() {
    let home = "home = [[-6,-6]]";
    for (track, words) in [
        (
            format!("seats = 4; {WAY}; {SAFE}; home = [[-6,-6],[-6,-6]]"),
            "holes YH1 and YH2 are in one place",
        ),
        (format!("seats = 4; {WAY}; {SAFE}; home = [[-1,-3]]"), "holes 4 and YH1 are in one place"),
        (
            format!("seats = 4; {WAY}; safe = [[0,-5]]; home = [[-6,-6],[-5,-6]]"),
            "safe row (Y1) is shorter than the home (YH1 to YH2)",
        ),
        (
            format!("seats = 4; {}; {SAFE}; {home}", WAY.replace("]]", "],[-6,1]]")),
            "yellow's seat overlaps red's: holes 13 and 14",
        ),
        (format!("seats = 6; {WAY}; {SAFE}; {home}"), "seat overlaps"),
        (
            format!(
                "seats = 4; {}; {SAFE}; {home}",
                WAY.replace("[-1,-5],[-1,-4]", "[-1,-4],[-1,-5]")
            ),
            "from hole 1 to hole 2 runs through hole 3",
        ),
        (format!("seats = 2; way = [[1,-6],[3,-5],[5,-3]]; {SAFE}; {home}"), "only 6 holes"),
        (format!("seats = 4; {WAY}; safe = [[-2,-6]]; {home}"), "hole 1 is the nearest to Y1"),
        (format!("seats = 4; {WAY}; {SAFE}; home = [[-66,-6]]"), "hole YH1, at [-66, -6]"),
        (format!("seats = 7; {WAY}; {SAFE}; {home}"), "`7` is not a number of seats"),
        (format!("seats = 4; {WAY}; {SAFE}"), "no `home`"),
        (format!("seats = 4; {WAY}; {SAFE}; home = [[-6]]"), "`[-6]` is not a pair"),
        (format!("seats = 4; {WAY}; {SAFE}; home = [[nan,1e9]]"), "limit of 100 pitches"),
        (format!("seats = 4; {WAY}; {SAFE}; home = [{}]", "[9,9],".repeat(13)), "limit of 12"),
    ] {
        let error = board(&track).unwrap_err();
        assert_has(error.message(), &[words]);
        assert!(error.line().is_some() && error.hint().is_some());
    }
}

#[test]
fn a_track_that_looks_like_a_slip_draws_a_warning() {
    let ours = five_wide();
    let home = "[[-6,-7], [-7,-7], [-7,-6], [-6,-6]]";
    for (file, words) in [
        (ours.replace(home, "[[-3,-7], [-4,-7], [-5,-7], [-6,-7]]"), "swastika"),
        (ours.replace(home, "[[6,7], [7,7], [7,6], [6,6]]"), "by green's entry"),
        (
            ours.replace("[[0,-6], [0,-5], [0,-4], [0,-3]]", "[[0,-3], [0,-4], [0,-5], [0,-6]]"),
            "backward",
        ),
    ] {
        let warnings = Recipe::from_toml("ours", file.as_bytes()).unwrap().warnings();
        assert_eq!(warnings.len(), 1, "{words}");
        assert_has(warnings[0].message(), &[words]);
    }
    assert!(Recipe::from_toml("ours", ours.as_bytes()).unwrap().warnings().is_empty());
}

#[test]
fn the_fit_rules_use_the_two_closest_holes() {
    let ours = board(&format!("seats = 4; {WAY}; {SAFE}; home = [[-6,-6],[-5.5,-6]]")).unwrap();
    let error = ours.to_toml().unwrap_err();
    assert_has(error.message(), &["marbles touch", "1/2 in (12.7 mm) apart (holes YH1 and YH2"]);
    let mut fixed = ours.clone();
    for change in error.fix() {
        fixed.set(change.setting.name, &change.value).unwrap();
    }
    assert!(check_board(&fixed, CheckOptions::default().set("games", "1").unwrap()).unwrap().ok);
}

/// A round track, with a safe row that bends by `bend` and homes in a line outside it.
fn round(seats: usize, way: usize, safe: usize, marbles: usize, bend: f64) -> String {
    let step = std::f64::consts::TAU / (seats * way) as f64;
    let radius = (0.5 / (step / 2.0).sin()).max(safe as f64 + 1.2);
    let list = |count: usize, at: &dyn Fn(f64) -> (f64, f64)| {
        let pairs =
            (1..=count).map(|hole| at(hole as f64)).map(|(x, y)| format!("[{x:.4},{y:.4}]"));
        pairs.collect::<Vec<_>>().join(",")
    };
    format!(
        "seats = {seats}; way = [{}]; safe = [{}]; home = [{}]",
        list(way, &|n| (-radius * (step * n).sin(), -radius * (step * n).cos())),
        list(safe, &|n| (bend * (n - 1.0).powi(2), n - radius)),
        list(marbles, &|n| (-n, -radius - 1.3)),
    )
}

#[test]
fn tracks_of_every_size_pass_their_own_check() {
    for (seats, way, safe, marbles, bend) in [
        (2, 4, 1, 1, 0.0),
        (2, 20, 4, 2, 0.1),
        (3, 9, 3, 3, 0.0),
        (5, 11, 6, 5, 0.03),
        (6, 30, 10, 3, 0.0),
    ] {
        let mut ours = board(&round(seats, way, safe, marbles, bend)).unwrap();
        for mono in ["true", "false"] {
            let mut options = boardwright::MakeOptions::default();
            options.set("sheet", "drill,paint,play,cut,rules,guide").unwrap();
            ours.set("mono", mono).unwrap();
            let files = boardwright::make(&ours, &options).unwrap().files;
            for file in files
                .iter()
                .filter(|file| !file.name.contains("rules") && !file.name.contains("guide"))
            {
                let report = check(&file.name, &file.bytes);
                let expected = (seats * (way + safe + marbles), Vec::new(), seats - 1);
                assert_eq!(
                    (report.holes, faults(&report), report.games.runs.len()),
                    expected,
                    "{}",
                    file.name
                );
            }
        }
    }
}

#[test]
fn games_that_reach_our_limit_on_moves_are_told_but_are_no_fault() {
    let crowded = board(&round(6, 60, 12, 12, 0.0)).unwrap();
    let mut options = CheckOptions::default();
    options.set("games", "1").unwrap().set("players", "6").unwrap();
    let report = check_board(&crowded, &options).unwrap();
    assert_eq!((faults(&report), report.games.finished), (Vec::new(), 0));
    let run = &report.games.runs[0];
    assert_eq!((run.played, run.finished, run.wins.values().sum::<u64>()), (1, 0, 0));
    assert_has(report, &["1 of 1 games for 6 players reached our limit on moves"]);
}

#[test]
fn bots_finish_a_crowded_race() {
    let toml = std::fs::read(in_repository("tests/facts/twelve-marbles.toml")).unwrap();
    let mut options = boardwright::CheckOptions::default();
    options.set("players", "6").unwrap().set("games", "4").unwrap();
    let board = boardwright::Recipe::from_toml("twelve", &toml).unwrap();
    let games = boardwright::check_board(&board, &options).unwrap().games;
    assert_eq!((games.played, games.finished), (4, 4));
}
