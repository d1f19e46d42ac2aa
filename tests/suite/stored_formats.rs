//! Files of each released format stay readable. Add a folder for a new version; never edit one.

use boardwright::{CheckOptions, Colour, Recipe, check_board};

use crate::support::*;

fn stored(name: &str) -> Vec<u8> {
    std::fs::read(in_repository("tests/stored/v1").join(name)).unwrap()
}

#[test]
fn version_1_board_file() {
    let recipe = Recipe::from_toml("board", &stored("board.toml")).unwrap();
    assert_has(
        &recipe.summary().unwrap(),
        &["Swedish Checkers, 450 mm square in 19.05 mm wood: 80 holes of 12 mm, 4 mm deep, 27.5 \
           mm apart"],
    );
    let settings = recipe.settings();
    assert_eq!(settings.len(), 40);
    for (key, value) in [
        ("title", "Åsa & Łukasz <1962>"),
        ("colors.green", "teal"),
        ("machine.feed", "762mm/min"),
        ("machine.bed", "600mmx500mm"),
    ] {
        assert!(settings.contains(&(key, value.into())), "{key}");
    }
    assert_eq!(
        Recipe::from_toml("again", recipe.to_toml().unwrap().as_bytes()).unwrap().settings(),
        settings
    );
}

#[test]
fn version_1_move_files() {
    for (board, winner) in [("star", Colour::Red), ("swedish", Colour::Yellow)] {
        let moves = stored(&format!("{board}-moves.txt"));
        assert_has(&String::from_utf8_lossy(&moves), &[&format!("{winner} wins")]);
        let report =
            check_board(&Recipe::built_in(board).unwrap(), CheckOptions::default().moves(moves))
                .unwrap();
        assert_eq!((report.ok, report.winner), (true, Some(winner)));
    }
}

#[test]
fn version_1_settings_inside_drawings() {
    for (name, words) in [
        ("board-paint.pdf", "printer correction"),
        ("board-cut.svg", "kerf of 0.2 mm"),
        ("board-cut.dxf", "kerf of 0.2 mm"),
    ] {
        assert_has(&check(name, stored(name)).to_string(), &["pitch of 27.5 mm", words, "PASS"]);
    }
}
