//! Files as people really type and save them read like clean ones.

use std::process::{Command, Stdio};

use boardwright::{Match, Recipe};

use crate::support::*;

fn as_editors_save_it(text: &str) -> Vec<Vec<u8>> {
    let crlf = text.replace('\n', "\r\n");
    let utf16 = |bom: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{bom}{crlf}").encode_utf16().flat_map(bytes).collect()
    };
    let spaced: String = text.lines().map(|line| format!("\n \t{line}  \n")).collect();
    let texts = [
        format!("\u{FEFF}{text}"),
        crlf.clone(),
        text.replace('\n', "\r"),
        spaced,
        text.trim_end().into(),
    ];
    let wide = [utf16("\u{FEFF}", u16::to_le_bytes), utf16("\u{FEFF}", u16::to_be_bytes)];
    texts.into_iter().map(String::into_bytes).chain(wide).collect()
}

#[test]
fn board_files() {
    let clean = "extends = \"star\"\ntitle = \"Åsa\"\nsize = \"18in\"\nmaterial = \
                 \"plywood\"\n[colors]\nviolet = \"teal\"\n[house-rules]\nfull-goal-wins = true\n";
    let sloppy = "EXTENDS=' Star '\nTitle = \"A\u{30A}sa\"\nSize\u{A0}= \"18 Inches\"\nmaterial = \
                  'PlyWood'\n[Colours]\nPurple = \"TEAL\"\n[House_Rules]\nFull_Goal_Wins = True\n";
    let curly = clean.replace("18in", "18”").replace("[colors]", "[colour]");
    let settings = |bytes: &[u8]| Recipe::from_toml("x", bytes).unwrap().settings();
    for variant in [clean, sloppy, &curly].into_iter().flat_map(as_editors_save_it) {
        assert_eq!(settings(&variant), settings(clean.as_bytes()));
    }
}

#[test]
fn what_toml_forbids_is_shown_as_it_should_be() {
    for (line, cause, mended) in [
        ("size = 16in", "needs quotes", "size = \"16in\""),
        ("size = 16\" # wide", "needs quotes", "size = \"16in\""),
        ("size = \"16\"\"", "ends it too soon", "size = \"16in\""),
        ("size = “16in”", "curly", "size = \"16in\""),
        ("size = \"16in", "closing quote", "size = \"16in\""),
        ("size: \"16in\"", "`=`", "size = \"16in\""),
        ("material = plywood", "needs quotes", "material = \"plywood\""),
        ("colors.red = #aa0000", "needs quotes", "colors.red = \"#aa0000\""),
        ("size = \"1,250 mm\"", "ambiguous", "size = \"1250 mm\" or size = \"1.250 mm\""),
        ("size = 1,250 mm", "needs quotes", "size = \"1,250 mm\""),
        ("size = 400", "no unit", "size = \"400mm\""),
        ("Extends = \"swedish\"", "set twice", "remove one"),
    ] {
        let error =
            Recipe::from_toml("x", format!("extends = \"star\"\n{line}\n").as_bytes()).unwrap_err();
        assert_eq!(error.line(), Some(2), "{line}");
        assert_has(error.to_string(), &[cause, mended]);
    }
    assert_has(
        Recipe::from_toml("x", b"game = 'star'\ntitle = '\xC5sa'").unwrap_err().to_string(),
        &["UTF-8"],
    );
}

#[test]
fn move_files() {
    for (board, clean, sloppy) in [
        (
            "star",
            "players violet yellow\nE4-E5\nM10-M9\nE2-E4-E6\nK10-K9\n",
            "Sunday at Grandma’s, game 2\nPlayers: Purple, YELLOW\n1. e4 → e5\n2) yellow: M10, \
             M9\n3 E2 -> E4 – E6 # a chain\n4.K10 K9\n",
        ),
        (
            "swedish",
            "players yellow green\nhouse-rules no-passing-own\nyellow 6 home-1\nyellow 3 \
             1-4\ngreen 2 pass\n",
            "Players of the round table\nPLAYERS Yellow and Green\nHouse rules: No passing \
             own\n1. Yellow rolls 6: YH2—1\n2 yellow: 3, 1 4\n3) GREEN 2 Pass\n",
        ),
    ] {
        let drawing = file(board, "cut.svg");
        let read = |bytes: &[u8]| {
            let mut options = boardwright::CheckOptions::default();
            options.moves(bytes.to_vec()).set("save-game", "true").unwrap();
            let report = boardwright::check_file("a.svg", &drawing, &options).unwrap();
            assert!(report.ok && Match::resume(&Recipe::built_in(board).unwrap(), bytes).is_ok());
            report.saved_game.unwrap()
        };
        for variant in [clean, sloppy].into_iter().flat_map(as_editors_save_it) {
            assert_eq!(read(&variant), read(clean.as_bytes()));
        }
    }
}

#[test]
fn a_line_that_could_be_misread_is_an_error() {
    for (board, text, line) in [
        ("star", "D2-E6\nplayers red green", 2),
        ("star", "D2-E66666\nplayers red green", 1),
        ("star", "players red green\nD2", 2),
        ("star", "1. D2-E6 N2-M6", 1),
        ("star", "players red grene\nD2-E6", 1),
        ("star", "house-rules full-goal\nplayers red green", 1),
        ("swedish", "players yellow green\n6 home-1", 2),
        ("swedish", "players yellow green\nyellow 1-4", 2),
        ("swedish", "players yellow orange", 1),
    ] {
        assert_eq!(
            Match::resume(&Recipe::built_in(board).unwrap(), text.as_bytes()).unwrap_err().line(),
            Some(line),
            "{text}"
        );
    }
}

#[test]
fn paths_with_spaces_and_accents() {
    let desk = Desk::new();
    desk.write("Åsas bräde.TOML", "extends = 'swedish-peg'");
    assert_eq!(desk.run_with(&["make", "Åsas bräde.TOML", "-o", "mes dossiers/été"], "").status, 0);
    assert_eq!(
        desk.run_with(&["check", "mes dossiers/été/Åsas bräde-drill.pdf", "--games", "1"], "")
            .status,
        0
    );
}

#[test]
fn a_closed_pipe_is_no_error() {
    for command in [
        "list",
        "new star",
        "make star-peg",
        "check star --games 1",
        "play star --bots all",
        "completions bash",
        "--help",
    ] {
        let (desk, (reader, writer)) = (Desk::new(), std::io::pipe().unwrap());
        drop(reader);
        let mut program = Command::new(env!("CARGO_BIN_EXE_boardwright"));
        let output = program
            .args(command.split(' '))
            .current_dir(desk.path(""))
            .stdin(Stdio::null())
            .stdout(writer)
            .output()
            .unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
}

#[test]
fn a_point_that_could_mark_thousands_is_refused_with_both_readings() {
    for (setting, typed, readings) in [
        ("feed", "1.200 mm/min", "`1200 mm/min` or `1.2 mm/min`"),
        ("feed", "1,200 mm/min", "`1200 mm/min` or `1.2 mm/min`"),
        ("plunge-feed", "1.125in/min", "`1125in/min` or `1.1250in/min`"),
        ("laser-speed", "12.000 mm/min", "`12000 mm/min` or `12 mm/min`"),
        ("acceleration", "1.500 mm/s2", "`1500 mm/s2` or `1.5 mm/s2`"),
        ("spindle", "12.000", "`12000` or `12`"),
        ("full-power", "1.000", "`1000` or `1`"),
    ] {
        let error = boardwright::Recipe::built_in("star").unwrap().set(setting, typed).unwrap_err();
        assert_has(error, &["ambiguous", readings]);
    }
}

#[test]
fn a_number_with_one_likely_reading_is_taken_and_written_back_plainly() {
    for (setting, typed, written) in [
        ("feed", "1.200 m/min", "1200mm/min"),
        ("feed", "12.500 in/min", "317.5mm/min"),
        ("feed", "0.125 in/min", "3.1750mm/min"),
        ("acceleration", "0.625 in/s2", "15.8750mm/s2"),
        ("spindle", "12,000", "12000"),
        ("tool", "4.763mm", "4.763mm"),
        ("bushing", "1.125in", "1-1/8in"),
    ] {
        let mut recipe = boardwright::Recipe::built_in("star").unwrap();
        let saved = recipe.set(setting, typed).unwrap().to_toml().unwrap();
        let again = boardwright::Recipe::from_toml("x", saved.as_bytes()).unwrap().settings();
        assert!(
            again.iter().any(|(key, value)| key.ends_with(setting) && value == written),
            "{again:?}"
        );
    }
}

#[test]
fn a_speed_that_a_release_stored_with_three_decimals_still_opens() {
    let svg = text_file("star feed=0.125in/min", "drill.svg");
    let as_released = svg.replace("3.1750mm/min", "3.175mm/min");
    assert!(as_released != svg && check("a.svg", as_released).ok);
}
