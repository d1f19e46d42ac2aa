//! A saved game names its board and its bots.

use crate::support::*;

#[test]
fn a_game_comes_back_on_its_own_board_with_its_own_bots() {
    let desk = Desk::new();
    desk.write("own.toml", std::fs::read(in_repository("docs/five-wide-cross.toml")).unwrap());
    for (index, (board, line)) in [
        ("swedish --layout ring", "board swedish ring\n"),
        ("own.toml", "board swedish { seats = 4"),
        ("wahoo", "board wahoo cross\n"),
    ]
    .into_iter()
    .enumerate()
    {
        let name = format!("{index}.txt");
        assert_eq!(desk.run(&format!("play {board} --bots all --seed 1 --save {name}")).status, 0);
        assert_has(String::from_utf8(desk.read(&name)).unwrap(), &[line, "\nbots "]);
        let game = if index == 2 { "wahoo" } else { "swedish" };
        assert_has(desk.run(&format!("check {game} --moves {name}")).out, &[" wins", "PASS"]);
        assert_has(desk.run(&format!("check --moves {name}")).out, &[" wins", "PASS"]);
        assert_has(desk.run(&format!("play --resume {name}")).out, &[" wins after"]);
    }
    assert_has(
        desk.run("check swedish --layout cross --moves 0.txt").err,
        &["played on Swedish Checkers on the ring"],
    );
    desk.write("people.txt", "Board game night\nplayers red green\nbots none\nD2-E6\n");
    assert_has(desk.run("play star --resume people.txt").out, &["Green (person)", "Green to move"]);
    assert_has(desk.run("play --resume people.txt").err, &["does not name its board"]);
    assert_has(desk.run("check --moves people.txt").err, &["does not name its board"]);
    desk.write("absent.txt", "players red green\nbots blue\n");
    assert_has(desk.run("play star --resume absent.txt").err, &["blue is not playing"]);
}

#[test]
fn a_roll_in_hand_comes_back_and_is_saved_again() {
    let desk = Desk::new();
    let game = "board swedish cross\nplayers yellow green\nbots none\nroll 6\n";
    for seed in 1..4 {
        desk.write("game.txt", game);
        let run = desk.run(&format!("play --resume game.txt --save game.txt --seed {seed}"));
        assert_has(run.out, &["Yellow rolled 6"]);
        assert_eq!(desk.read("game.txt"), game.as_bytes());
    }
    desk.write("played.txt", format!("{game}yellow 6 home-1\n"));
    assert_has(desk.run("play --resume played.txt").err, &["after the last move", "played.txt:4"]);
    desk.write("seven.txt", game.replace("roll 6", "roll 7"));
    assert_has(desk.run("play --resume seven.txt").err, &["is not a roll"]);
}
