//! `play`, driven through standard input.

use crate::support::*;

fn play(desk: &Desk, flags: &str, typed: &str) -> Run {
    let run = desk.run_with(&format!("play {flags}").split(' ').collect::<Vec<_>>(), typed);
    assert_eq!(run.status, 0, "{}", run.err);
    run
}

fn moves(desk: &Desk) -> Vec<String> {
    String::from_utf8(desk.read("game.txt")).unwrap().lines().skip(3).map(String::from).collect()
}

#[test]
fn a_person_lists_moves_is_refused_undoes_saves_and_resumes() {
    let desk = Desk::new();
    let run =
        play(&desk, "star --seed 1", "moves\nA1-I5\nd2 e6\nundo\nD1-E5\nsave game.txt\nquit\n");
    assert_has(&run.out, &["(R)", "(G)", "C1-E5", "Took back 2 moves"]);
    assert_has(&run.err, &["no step or chain of jumps leads from A1 to I5"]);
    assert!(!run.out.contains('\u{1b}'));
    assert_eq!((moves(&desk).len(), moves(&desk)[0].as_str()), (2, "D1-E5"));
    play(&desk, "star --resume game.txt --save game.txt", "E5-F5\n");
    assert_eq!(moves(&desk).len(), 4);
}

#[test]
fn real_dice_are_asked_for_and_checked() {
    let desk = Desk::new();
    let run = play(
        &desk,
        "swedish --players yellow,green --bots none --real-dice --save game.txt",
        "9\n6\nhome-1\n3\n1-5\na\n2\n\nyellow 2 4-6\n",
    );
    assert_has(&run.err, &["not a roll", "ends on 4"]);
    assert_eq!(moves(&desk), ["yellow 6 home-1", "yellow 3 1-4", "green 2 pass", "yellow 2 4-6"]);
}

#[test]
fn undo_brings_back_the_same_roll() {
    let [straight, undone] = ["a\na\na\n", "a\na\nundo\nundo\na\na\na\n"].map(|typed| {
        let desk = Desk::new();
        play(&desk, "swedish --bots none --seed 5 --save game.txt", typed);
        moves(&desk)
    });
    assert_eq!((straight.len(), &straight), (3, &undone));
}

#[test]
fn bots_play_it_through_and_the_swedish_winner_gloats() {
    let desk = Desk::new();
    assert_has(
        &play(&desk, "swedish --players 4 --bots all --seed 3 --save game.txt", "").out,
        &["wins after", "gloats"],
    );
    assert_has(&desk.run("check swedish --moves game.txt").out, &["wins", "PASS"]);
    assert!(!play(&desk, "star --players 5 --bots all", "").out.contains("gloats"));
}

#[test]
fn saving_never_replaces_another_file() {
    let desk = Desk::new();
    desk.write("game.txt", "D2-E6\n");
    assert_eq!(desk.run("play star --save game.txt").status, 2);
    let run = play(&desk, "star", "save game.txt\nsave new.txt\nD1-E5\nsave new.txt\n");
    assert_eq!(
        (run.err.matches("already exists").count(), run.out.matches("Saved").count()),
        (1, 2)
    );
    assert_eq!(desk.read("game.txt"), b"D2-E6\n");
}
