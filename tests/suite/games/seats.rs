//! Seats of other colours, and tracks that run counter-clockwise.

use boardwright::{CheckOptions, Dice, Match, Recipe, check_board, check_file};

use crate::support::*;

/// Wahoo's cross, in a mirror.
const BACKWARD: &str = "version = 4
extends = 'wahoo'
[track]
seats = 4
way = [[2,-7], [2,-6], [2,-5], [2,-4], [2,-3], [2,-2], [3,-2], [4,-2], [5,-2], [6,-2], [7,-2], [7,-1], [7,0], [7,1]]
safe = [[0,-6], [0,-5], [0,-4], [0,-3]]
home = [[4,-4], [5,-5], [6,-6], [7,-7]]
centre = true
shortcuts = [[2,-2]]";

fn board(text: &str) -> Recipe {
    Recipe::from_toml("ours", text.as_bytes()).unwrap()
}

fn place(game: &Match, name: &str) -> (f64, f64, Option<String>) {
    let hole = game.holes().into_iter().find(|hole| hole.name == name).unwrap();
    (hole.x, hole.y, hole.owner.map(|owner| owner.to_string()))
}

fn quickly() -> CheckOptions {
    let mut options = CheckOptions::default();
    options.set("games", "2").unwrap();
    options
}

#[test]
fn marbles_travel_the_way_that_the_holes_are_listed() {
    let recipe = board(BACKWARD);
    let mut game = Match::new(&recipe, "yellow,blue", &mut Dice::seeded(1)).unwrap();
    // Blue sits at the right, so its entry comes next.
    assert_eq!(place(&game, "15"), (7.0, 2.0, Some("blue".into())));
    for line in ["yellow 6 home-1", "yellow 3 1-4", "blue 6 home-15", "blue 2 15-17"] {
        game.play(line).unwrap();
    }
    game.undo(&[]);
    assert!(game.play("blue 2 15-13").is_err());
    let report = check_board(&recipe, &quickly()).unwrap();
    assert!(report.ok && report.games.finished == 6, "{report}");
    assert!(recipe.warnings().is_empty());
}

#[test]
fn names_holes_and_move_files_follow_the_seats_colours() {
    let recipe =
        board("version = 4\nextends = 'wahoo'\nseat-colors = ['Red', 'purple', 'yellow', 'blue']");
    let mut game = Match::new(&recipe, "red,yellow", &mut Dice::seeded(1)).unwrap();
    assert_eq!(place(&game, "R1"), (0.0, -6.0, Some("red".into())));
    assert_eq!(place(&game, "V1"), (-6.0, 0.0, Some("violet".into())));
    game.play("red 6 RH1-1").unwrap();
    let saved = game.to_move_file();
    let resumed = Match::resume(&Recipe::of_move_file(saved.as_bytes()).unwrap(), saved.as_bytes());
    assert_eq!(resumed.unwrap().moves_played(), 1);
    assert_eq!(board(&recipe.to_toml().unwrap()).settings(), recipe.settings());

    let mut star = Recipe::built_in("star").unwrap();
    star.set("seat-colors", "red,blue,green,yellow,orange,violet").unwrap();
    let mut game = Match::new(&star, "2", &mut Dice::seeded(1)).unwrap();
    assert_eq!(place(&game, "Q1").2.as_deref(), Some("red"));
    game.play("yellow D2-E6").unwrap();
    for recipe in [recipe, star] {
        let report = check_board(&recipe, &quickly()).unwrap();
        assert!(report.ok, "{report}");
    }
}

#[test]
fn colours_that_do_not_suit_the_seats_are_refused() {
    for (colours, why) in [
        ("red,blue", "has 2 colours, and this board has 4 seats"),
        ("red,blue,red,green", "red is named twice"),
        ("red,blue,black,green", "[colors]"),
    ] {
        let mut recipe = Recipe::built_in("wahoo").unwrap();
        let outcome = recipe.set("seat-colors", colours).and_then(|it| it.to_toml());
        assert_has(outcome.unwrap_err().to_string(), &[why]);
    }
}

#[test]
fn the_same_holes_in_another_order_are_the_same_template() {
    let reordered =
        BACKWARD.replace("[[4,-4], [5,-5], [6,-6], [7,-7]]", "[[7,-7], [6,-6], [5,-5], [4,-4]]");
    for (other, sheet, passes) in [
        (board(&reordered), "paint", true),
        (Recipe::built_in("wahoo").unwrap(), "drill", true),
        (Recipe::built_in("wahoo").unwrap(), "paint", false),
    ] {
        let mut options = boardwright::MakeOptions::default();
        options.set("sheet", sheet).unwrap().set("format", "svg").unwrap();
        let made = boardwright::make(&board(BACKWARD), &options).unwrap().files.remove(0);
        let report = check_file(&made.name, &made.bytes, quickly().board(other)).unwrap();
        assert_eq!(report.ok, passes, "{sheet}: {report}");
    }
}

#[test]
fn a_colour_map_is_held_to_the_seats_that_are_given() {
    let sheet = file("wahoo seat-colors=green,yellow,red,blue", "paint.svg");
    for (colours, passes) in [("green,yellow,red,blue", true), ("red,green,yellow,blue", false)] {
        let report = check_file("a.svg", &sheet, quickly().intend("seat-colors", colours).unwrap());
        assert_eq!(report.unwrap().ok, passes, "{colours}");
    }
}
