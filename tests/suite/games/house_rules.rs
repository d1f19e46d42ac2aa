//! A family's own rules: in the referee, the bots and the words.

use std::collections::BTreeSet;

use boardwright::{CheckOptions, Colour, Dice, Match, Recipe, check_board, probe};

use super::naive_race::NaiveRace;
use super::naive_star;
use crate::support::*;

const OF_BOTH_RACES: &str = "enter-on-six one-rolls-again three-tries three-sixes must-enter must-capture no-passing-in-safe-row partners";

fn switches_of(board: &str) -> Vec<&'static str> {
    let (shared, own) = match &board[..4] {
        "star" => ("", "full-goal-wins long-jumps stay-in-goal no-stopping-in-others"),
        "swed" => (OF_BOTH_RACES, "no-passing-own no-bonus-capture"),
        _ => (OF_BOTH_RACES, "may-pass-own"),
    };
    shared.split_whitespace().chain(own.split(' ')).collect()
}

fn with(board: &str, switches: &[&str]) -> String {
    switches.iter().fold(board.into(), |words, it| format!("{words} house-rules.{it}=true"))
}

fn recipe(board: &str, switches: &[&str]) -> Recipe {
    order(&with(board, switches)).unwrap().0
}

fn some_switches(board: &str, dice: &mut Dice) -> Vec<&'static str> {
    switches_of(board).into_iter().filter(|_| dice.roll() > 3).collect()
}

fn any_of<T: Clone>(all: &[T], dice: &mut Dice) -> T {
    all[(0..4).fold(0, |sum, _| 6 * sum + usize::from(dice.roll())) % all.len()].clone()
}

#[test]
fn a_second_referee_agrees_at_every_turn_of_a_race() {
    let boards = [
        ("swedish", 4),
        ("swedish layout=ring", 3),
        ("wahoo", 4),
        ("wahoo", 2),
        ("wahoo layout=six-arm", 6),
    ];
    for (seed, (board, players)) in (0..80).zip(boards.into_iter().cycle()) {
        let mut dice = Dice::seeded(seed);
        let switches = some_switches(board, &mut dice);
        let mut game =
            Match::new(&recipe(board, &switches), &players.to_string(), &mut dice).unwrap();
        let mut naive =
            NaiveRace::new(&game.holes(), game.players(), board.starts_with("swedish"), &switches);
        while !naive.is_over {
            let roll = dice.roll();
            let place = format!("{board} {switches:?}, seed {seed}, move {}", game.moves_played());
            let due = (naive.roller(), naive.bonus.as_ref().map(|it| it.0), None);
            assert_eq!((game.turn(), game.bonus(), game.winner()), due, "{place}");
            let choices = game.choices(Some(roll));
            let paths = choices.iter().map(|it| it.path.clone()).filter(|it| it != "pass");
            assert_eq!(paths.collect::<BTreeSet<_>>(), naive.moves(roll), "{place}, roll {roll}");
            let chosen = any_of(&choices, &mut dice);
            game.play(&chosen.line).unwrap();
            naive.play(roll, &chosen.path);
        }
        let replayed = Match::resume(&recipe(board, &[]), game.to_move_file().as_bytes()).unwrap();
        assert!(game.result().is_some() && replayed.result() == game.result(), "seed {seed}");
    }
}

#[test]
fn a_second_referee_agrees_at_every_turn_on_the_star() {
    let boards = [("star", 2), ("star layout=small", 6), ("star", 3)];
    for (seed, (board, players)) in (0..24).zip(boards.into_iter().cycle()) {
        let mut dice = Dice::seeded(seed);
        let switches = some_switches(board, &mut dice);
        let mut game =
            Match::new(&recipe(board, &switches), &players.to_string(), &mut dice).unwrap();
        while game.winner().is_none() {
            let holes = game.holes();
            assert!(!game.players().iter().any(|&it| naive_star::has_won(&holes, it, &switches)));
            let choices = game.choices(None);
            let ends = choices
                .iter()
                .filter_map(|it| Some((it.holes.first()?.clone(), it.holes.last()?.clone())));
            let expected = naive_star::moves(&holes, game.turn(), &switches);
            assert_eq!(ends.collect::<BTreeSet<_>>(), expected, "{switches:?}, seed {seed}");
            let is_random = dice.roll() == 1 && game.moves_played() < 100;
            let chosen = if is_random {
                any_of(&choices, &mut dice)
            } else {
                game.suggest(None, &mut dice).unwrap()
            };
            game.play(&chosen.line).unwrap();
            assert!(game.moves_played() < 5000, "{switches:?}, seed {seed}");
        }
        assert!(naive_star::has_won(&game.holes(), game.winner().unwrap(), &switches));
    }
}

#[test]
fn bots_finish_under_each_switch_and_under_all() {
    for board in ["star", "star layout=small", "swedish", "wahoo layout=six-arm"] {
        let all = switches_of(board);
        for switches in all.chunks(1).chain([&all[..], &all[1..]]) {
            let report = check_board(
                &recipe(board, switches),
                CheckOptions::default().set("games", "20").unwrap(),
            )
            .unwrap();
            assert_eq!(report.games.finished, report.games.played, "{board} {switches:?}");
            assert_has(format!("{:?}", report.notes), switches);
        }
    }
}

/// The first colour is to move. Marbles that are not named are at home.
fn position(board: &str, switches: &str, players: &str, out: &[(Colour, &str)]) -> Match {
    let switches: Vec<&str> = switches.split_whitespace().collect();
    let mut game = Match::new(&recipe(board, &switches), players, &mut Dice::seeded(0)).unwrap();
    let holes = game.holes();
    let mut pieces = Vec::new();
    for &(colour, named) in out {
        let mut named = named.split_whitespace();
        let homes = holes.iter().filter(|hole| hole.piece == Some(colour));
        pieces.extend(homes.map(|home| (named.next().unwrap_or(&home.name), colour)));
    }
    probe::set_up(&mut game, out[0].0, &pieces);
    game
}

#[test]
fn a_forbidden_move_is_named_by_its_house_rule() {
    use Colour::{Green, Red, Yellow};
    for (board, switch, own, lines) in [
        ("wahoo", "enter-on-six", "", "yellow 1 home-1"),
        ("wahoo", "must-enter", "3", "yellow 6 3-9"),
        ("wahoo", "must-enter", "1 10", "yellow 2 10-12"),
        ("wahoo", "must-capture", "3 22", "yellow 3 3-6"),
        ("wahoo", "three-tries", "", "yellow 2 pass,green 2 25-27"),
        ("wahoo", "one-rolls-again", "3", "yellow 1 3-4,green 2 25-27"),
        ("wahoo", "three-sixes", "3", "yellow 6 3-9,yellow 6 9-15,yellow 6 15-21"),
        ("swedish", "no-passing-own", "3 4", "yellow 3 3-6"),
        ("swedish", "no-passing-in-safe-row", "Y1 Y2", "yellow 2 Y1-Y3"),
        ("star", "stay-in-goal", "N1", "N1-M5"),
        ("star", "no-stopping-in-others", "E5", "E5-E4"),
    ] {
        let play = |switch| {
            let mut game = match board {
                "star" => position(
                    board,
                    switch,
                    "red green",
                    &[(Red, own), (Green, "I1 I2 I3 I4 I5 I6 I7 I8 I9 J1")],
                ),
                _ => position(board, switch, "yellow green", &[(Yellow, own), (Green, "25")]),
            };
            lines.split(',').try_for_each(|line| game.play(line))
        };
        play("").unwrap();
        assert_has(play(switch).unwrap_err(), &[&format!("house rule {switch}")]);
    }
}

#[test]
fn partners_spare_each_other_and_win_together() {
    use Colour::{Green, Yellow};
    let four = "yellow red green blue";
    let game = position("wahoo", "partners", four, &[(Yellow, "3 22"), (Green, "25")]);
    assert_eq!(game.suggest(Some(3), &mut Dice::seeded(1)).unwrap().path, "3-6");
    let mut game =
        position("wahoo", "partners", four, &[(Yellow, "Y1 Y2 Y3 Y4"), (Green, "27 G2 G3 G4")]);
    assert_has(
        game.play("green 1 27-G1").unwrap_err(),
        &["to roll for green", "house rule partners"],
    );
    game.play("yellow 1 27-G1").unwrap();
    assert_eq!(game.result().unwrap(), "yellow and green win");
}

#[test]
fn a_switch_that_would_change_nothing_says_so() {
    assert_has(
        try_make("swedish house-rules.may-pass-own=true").unwrap_err(),
        &["would change nothing"],
    );
}

#[test]
fn no_sheet_keeps_a_rule_that_a_switch_takes_back() {
    for (board, gone, said) in [
        ("star-jiffy", ["next door, yours", "stop anywhere", "a neighbour"], "any distance"),
        ("swedish-jiffy", ["1 or 6", "can capture too", "always earns"], "on a 6"),
        ("wahoo-jiffy", ["1 or 6", "ever pass", "Be the first"], "partner"),
    ] {
        let words = |switches: &[&str]| {
            let kit = make(&with(&format!("{board} format=pdf paper=full"), switches));
            kit.files.iter().map(|it| pdf::words(&it.bytes)).collect::<String>()
        };
        assert_has(words(&[]), &gone);
        let changed = words(&switches_of(board));
        assert!(gone.iter().all(|it| !changed.contains(it)) && changed.contains(said), "{changed}");
    }
}

#[test]
fn a_family_s_text_replaces_ours_and_flows_on() {
    let text = format!(
        "<b>Deal</b> five.\nAces come out.\n\n{}The end.",
        "Swap a card with your partner. ".repeat(260)
    );
    for board in ["wahoo-jiffy", "swedish", "star"] {
        let (mut recipe, options) = order(&format!("{board} format=pdf title=Pegs")).unwrap();
        recipe.set("rules-text", &text).unwrap();
        for file in boardwright::make(&recipe, &options).unwrap().files {
            let words = pdf::words(&file.bytes);
            for ours in
                ["Wahoo", "Checkers", "START", "SAFE ROW", "Capture", "dice race", "Setting up"]
            {
                assert!(!words.contains(ours), "{} has {ours}", file.name);
            }
            if file.name.ends_with("rules.pdf") {
                assert_eq!(file.pages, Some(2));
                assert_has(words, &["Pegs", "<b>Deal</b> five.", "The end."]);
            }
        }
        let report =
            check_board(&recipe, CheckOptions::default().set("games", "1").unwrap()).unwrap();
        assert_has(format!("{:?}", report.notes), &["Boardwright’s rules", "not refereed"]);
    }
}

#[test]
fn a_word_processor_s_marks_and_a_file_s_own_rules_are_no_surprise() {
    let pasted = file("wahoo rules-note=\u{F0B7}young\u{AD}est\u{2011}first", "rules.pdf");
    assert_has(pdf::words(&pasted), &["•youngest-first"]);
    let moves = b"players yellow green\nhouse-rules partners\n";
    let game = Match::resume(&recipe("wahoo", &["enter-on-six"]), moves).unwrap();
    assert_has(game.whose_rules().unwrap(), &["replace the board’s", "each plays alone"]);
}

#[test]
fn a_note_adds_to_the_rules_which_show_the_real_pieces() {
    let words = pdf::words(&file("wahoo rules-note=Loser-washes-up", "rules.pdf"));
    assert_has(&words, &["On your turn", "Loser-washes-up", "marbles", "Starred"]);
    assert!(!words.contains("heart"));
    assert_has(pdf::words(&file("wahoo", "guide.pdf")), &["sand for the stars"]);
    assert_has(pdf::words(&file("wahoo", "paint.pdf")), &["Stars"]);
}
