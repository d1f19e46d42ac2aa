//! Move files and test games.

use boardwright::{CheckOptions, Colour, Match, Recipe, Report, check_board};

use crate::support::*;

fn fact(name: &str) -> String {
    std::fs::read_to_string(in_repository("tests/facts/games").join(name)).unwrap()
}

fn referee(board: &str, moves: &str) -> boardwright::Result<Report> {
    check_board(&order(board)?.0, CheckOptions::default().moves(moves.into()))
}

#[test]
fn every_published_game_gets_its_verdict() {
    let names: Vec<String> = std::fs::read_dir(in_repository("tests/facts/games"))
        .unwrap()
        .map(|entry| entry.unwrap().file_name().into_string().unwrap())
        .collect();
    assert_eq!(names.len(), 9);
    for name in names {
        let (desk, text) = (Desk::new(), fact(&name));
        desk.write("game.txt", &text);
        let run =
            desk.run(&format!("check {} --moves game.txt --json", name.split('-').next().unwrap()));
        let json: serde_json::Value = serde_json::from_str(&run.out).unwrap();
        let verdict: Vec<&str> = text
            .lines()
            .next()
            .unwrap()
            .split([' ', ':', ';'])
            .filter(|word| !word.is_empty())
            .collect();
        if verdict[1] == "legal" {
            assert_eq!((run.status, json["winner"].as_str()), (0, Some(verdict[2])), "{name}");
        } else {
            assert_eq!(
                (run.status, json["problems"][0]["line"].to_string()),
                (1, verdict[4].into()),
                "{name}"
            );
        }
    }
}

#[test]
fn an_illegal_line_names_the_rule_and_what_could_be_played() {
    for (board, moves, words) in [
        ("star", fact("star-jump-then-step.txt"), &["F5-G5 is a step", "red could play B2-"][..]),
        ("star", fact("star-out-of-turn.txt"), &["it is green's turn", "green could play"]),
        ("swedish", fact("swedish-bonus-skipped.txt"), &["five-space bonus", "green bonus 1-6"]),
        ("swedish", fact("swedish-wrong-way.txt"), &["blue's turn", "counter-clockwise"]),
        ("star", "D2-Z9".into(), &["no hole Z9"]),
        ("star", "D2-G5".into(), &["no step or chain"]),
        ("star", "D2-D3".into(), &["D3 is taken"]),
        ("star", fact("star-short.txt") + "\nA1-B1", &["green has already won"]),
        ("swedish", "yellow 7 pass".into(), &["1 to 6"]),
        ("swedish", "yellow 6 home-1\ngreen 2 pass".into(), &["still yellow's turn"]),
        ("swedish", "yellow 6 home-1\nyellow 3 1-5".into(), &["ends on 4", "yellow 3 1-4"]),
    ] {
        let report = referee(board, &moves).unwrap();
        assert_eq!(report.problems[0].kind, "illegal-move");
        assert_has(&report.problems[0].message, words);
    }
}

#[test]
fn the_first_mover_plays_the_seat_opposite_and_landings_may_be_left_out() {
    let resume = |board, moves: &str| {
        Match::resume(&Recipe::built_in(board).unwrap(), moves.as_bytes()).unwrap()
    };
    assert_eq!(resume("star", "E10-E9").players(), [Colour::Orange, Colour::Blue]);
    assert_eq!(resume("swedish", "blue 1 BH2-37").players(), [Colour::Blue, Colour::Red]);
    assert_eq!(
        resume("swedish", "players green yellow red").players(),
        [Colour::Green, Colour::Red, Colour::Yellow]
    );
    assert!(referee("star", "D2-E6\nN2-M6\nC1-E5\nO3-M7\nB2-F5").unwrap().ok);
    assert_eq!(referee("star", "players red green\nhello").unwrap_err().line(), Some(2));
}

#[test]
fn house_rules_come_from_the_file_or_else_the_board() {
    let passing = "yellow 6 home-1\nyellow 6 1-7\nyellow 6 home-1\nyellow 3 1-4\ngreen 2 \
                   pass\nyellow 5 4-9\n";
    let strict = "swedish house-rules.no-passing-own=true";
    assert!(referee("swedish", passing).unwrap().ok && !referee(strict, passing).unwrap().ok);
    assert!(
        !referee("swedish", &format!("house-rules no-bonus-capture no-passing-own\n{passing}"))
            .unwrap()
            .ok
    );
    let saved = referee("swedish", passing).unwrap().saved_game.unwrap();
    assert!(referee(strict, &saved).unwrap().ok);
}

fn finish_all(games: u64) {
    for board in [
        "star",
        "swedish",
        "swedish layout=ring",
        "wahoo",
        "wahoo layout=six-arm house-rules.one-rolls-again=true",
        "star layout=small",
        "star house-rules.full-goal-wins=true",
        "swedish house-rules.no-passing-own=true house-rules.no-bonus-capture=true",
    ] {
        let report = check_board(
            &order(board).unwrap().0,
            CheckOptions::default().set("games", &games.to_string()).unwrap(),
        )
        .unwrap();
        assert_eq!(
            report.games.runs.len(),
            if board.starts_with("star") || board.contains("layout") { 5 } else { 3 }
        );
        for run in &report.games.runs {
            assert_eq!(
                (run.finished, run.wins.values().sum::<u64>()),
                (games, games),
                "{board}: {run:?}"
            );
        }
    }
}

#[test]
fn bots_finish_their_games() {
    finish_all(200);
}

#[test]
#[ignore = "slow: 340,000 games"]
fn bots_finish_ten_thousand_games_for_each_player_count() {
    finish_all(10_000);
}

#[test]
fn the_seed_decides_the_games_and_the_thread_count_does_not() {
    let run = |threads, seed| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let report = pool
            .install(|| {
                check_board(
                    &Recipe::built_in("swedish").unwrap(),
                    CheckOptions::default().set("seed", seed).unwrap(),
                )
            })
            .unwrap();
        (report.games, report.saved_game)
    };
    assert_eq!(run(1, "7"), run(5, "7"));
    assert_ne!(run(1, "7"), run(1, "8"));
}

#[test]
fn unused_holes_are_listed() {
    let report = check_board(
        &Recipe::built_in("swedish").unwrap(),
        CheckOptions::default().set("players", "2").unwrap(),
    )
    .unwrap();
    // Red and blue sit out, so their homes and safe rows stay empty.
    assert_eq!(report.games.unused_holes.len(), 16);
    assert!(report.games.unused_holes.iter().all(|name| name.starts_with(['R', 'B'])));
}

#[test]
fn check_saves_a_complete_game() {
    for board in ["star", "swedish"] {
        let desk = Desk::new();
        assert_eq!(desk.run(&format!("check {board} --save-game game.txt")).status, 0);
        let saved = String::from_utf8(desk.read("game.txt")).unwrap();
        assert!(referee(board, &saved).unwrap().winner.is_some());
    }
}

/// Referees the moves on the printed sheet. Gives their number, and the holes used and in all.
fn follow_the_test_game(recipe: &Recipe) -> (usize, usize, usize) {
    let (_, options) = order("star sheet=test-game").unwrap();
    let pages = pdf::read(&boardwright::make(recipe, &options).unwrap().files[0].bytes);
    // A row is a number, a colour, and the lines that start in the column after the colour's.
    let mut rows: Vec<(String, String)> = Vec::new();
    let texts: Vec<_> = pages.iter().flat_map(|page| &page.texts).collect();
    for (index, text) in texts.iter().enumerate() {
        if text.words.starts_with("Set up again") {
            rows.push(Default::default());
        } else if text.words.parse::<Colour>().is_ok() {
            let cell = &texts[index + 1..];
            let lines = cell.iter().take_while(|line| (line.at.x - cell[0].at.x).abs() < 0.01);
            let words: Vec<&str> = lines.map(|line| line.words.as_str()).collect();
            rows.push((text.words.clone(), words.join(" ").split(',').next().unwrap().into()));
        }
    }
    let dice = &mut boardwright::Dice::seeded(0);
    let seats = Match::new(recipe, "2", dice).unwrap().most_players().to_string();
    let all = Match::new(recipe, &seats, dice).unwrap();
    let others = all.players().iter().map(Colour::to_string);
    let others: Vec<_> = others.filter(|name| !name.eq_ignore_ascii_case(&rows[0].0)).collect();
    let start = Match::new(recipe, &format!("{} {}", rows[0].0, others.join(" ")), dice).unwrap();
    let filled = start.holes().into_iter().filter(|hole| hole.piece.is_some());
    let mut used: std::collections::BTreeSet<String> = filled.map(|hole| hole.name).collect();
    let (mut game, mut moves) = (start.clone(), 0);
    for (colour, action) in &rows {
        if colour.is_empty() {
            game = start.clone();
            continue;
        }
        game.play(&format!("{colour} {action}")).unwrap();
        used.extend(game.last_move().unwrap().1.holes);
        moves += 1;
    }
    assert_has(
        pages[0].words(),
        &[&format!("these {moves} moves"), &format!("all {}", used.len())],
    );
    (moves, used.len(), start.holes().len())
}

#[test]
fn the_test_game_uses_every_hole() {
    let wide = std::fs::read(in_repository("docs/five-wide-cross.toml")).unwrap();
    let lone =
        String::from_utf8(wide.clone()).unwrap().replace(", [-7,-7], [-7,-6], [-6,-6]]", "]");
    let strict = "swedish house-rules.no-passing-own=true house-rules.no-bonus-capture=true";
    let built_in = [
        "star",
        "star layout=small",
        "swedish",
        "swedish layout=ring",
        strict,
        "wahoo",
        "wahoo layout=six-arm",
    ]
    .map(|words| order(words).unwrap().0);
    let own = [&wide[..], lone.as_bytes()].map(|file| Recipe::from_toml("own", file).unwrap());
    for recipe in built_in.iter().chain(&own) {
        let (moves, used, holes) = follow_the_test_game(recipe);
        println!("{}: {moves} moves, {holes} holes", recipe.name());
        assert_eq!(used, holes);
        // About one move a hole is the pace of a race, unless a win forces a fresh start.
        assert!(moves <= holes + holes / 8 || std::ptr::eq(recipe, &own[1]), "{moves} moves");
    }
}
