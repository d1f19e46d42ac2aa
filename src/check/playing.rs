//! Playing on the measured board: the user's move file, and the bots' test games.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::report::{Problem, Run};
use super::{CheckOptions, Report};
use crate::Result;
use crate::board::{Board, Network};
use crate::fault::Fault;
use crate::games::{HouseRules, Layout};
use crate::input::counted;
use crate::play::{
    PlayableBoard, Tally, Trials, USUAL_GAMES, USUAL_SEED, check_player_count, referee,
};

/// `network` is the measured board, if it is whole and has no faults.
pub(super) fn play_if_sound(
    layout: &Layout,
    board: Arc<Board>,
    network: Option<Network>,
    house: HouseRules,
    options: &CheckOptions,
    report: &mut Report,
) -> Result<()> {
    let game = layout.game();
    options.players.map(|players| check_player_count(game, &board, players)).transpose()?;
    match network.map(game.bind) {
        Some(Ok(rules)) => play(&PlayableBoard { game, board, rules, house }, options, report)?,
        Some(Err(why)) => report.problems.push(Problem::new(Fault::Unplayable, why)),
        None if report.problems.is_empty() => {}
        None => report.notes.push("No game was played, because the layout has faults.".into()),
    }
    Ok(())
}

pub(super) fn play(
    playable: &PlayableBoard,
    options: &CheckOptions,
    report: &mut Report,
) -> Result<()> {
    if let Some(move_file) = &options.moves {
        referee_moves(playable, move_file, report)
            .map_err(|error| error.about(crate::Term::new("moves", "moves")))?;
    }
    if options.save_game && report.saved_game.is_none() {
        let seats = &playable.seats(options.players.unwrap_or(2))?;
        let trials = Trials { playable, seats, seed: options.seed.unwrap_or(USUAL_SEED) };
        report.saved_game = trials.short_game().map(|game| game.to_move_file());
    }
    let games = options.games.unwrap_or(if options.moves.is_some() { 0 } else { USUAL_GAMES });
    if games > 0 {
        test_games(playable, games, options, report)?;
    }
    Ok(())
}

fn referee_moves(playable: &PlayableBoard, move_file: &[u8], report: &mut Report) -> Result<()> {
    let verdict = referee(playable, move_file)?;
    let (game, count) = (&verdict.played, verdict.played.moves_played());
    let state = match game.winner() {
        Some(winner) => format!("{winner} wins"),
        None if verdict.illegal.is_some() => "then an illegal one".into(),
        None => format!("the game is unfinished, with {} to play", game.turn()),
    };
    report.notes.push(format!("Move file: {}; {state}.", counted(count, "legal move")));
    (report.winner, report.saved_game) = (game.winner(), Some(game.to_move_file()));
    if let Some((error, mut holes)) = verdict.illegal {
        holes.retain(|hole| playable.rules.network().find(hole).is_some());
        let network = playable.rules.network();
        let at =
            holes.iter().filter_map(|hole| Some(network.holes[network.find(hole)?].at)).collect();
        report.problems.push(Problem {
            holes,
            at,
            ..Problem::from_error(Fault::IllegalMove, &error)
        });
    }
    Ok(())
}

fn test_games(
    playable: &PlayableBoard,
    games: u64,
    options: &CheckOptions,
    report: &mut Report,
) -> Result<()> {
    let counts =
        options.players.map_or(2..=playable.board.seats.len(), |players| players..=players);
    let (done, all) = (AtomicU64::new(0), games * counts.clone().count() as u64);
    let on_game = || {
        options
            .progress
            .iter()
            .for_each(|progress| progress(done.fetch_add(1, Ordering::Relaxed) + 1, all))
    };
    let mut used = BTreeSet::new();
    for players in counts {
        let trials = Trials {
            playable,
            seats: &playable.seats(players)?,
            seed: options.seed.unwrap_or(USUAL_SEED),
        };
        let tally = trials.run(games, &on_game);
        let Tally { played, finished, .. } = tally;

        if finished < played {
            report.problems.push(Problem::new(
                Fault::UnfinishedGame,
                format!(
                    "{} of {played} games for {players} players did not finish",
                    played - finished
                ),
            ));
        }
        used.extend(tally.used);
        report.games.played += played;
        report.games.finished += finished;
        report.games.runs.push(Run {
            players,
            played,
            finished,
            shortest: tally.shortest.unwrap_or(0),
            average: (10.0 * tally.moves as f64 / finished.max(1) as f64).round() / 10.0,
            longest: tally.longest,
            wins: trials.seats.iter().map(|&seat| (seat, tally.wins[seat as usize])).collect(),
        });
    }
    let holes = playable.board.holes.iter().enumerate();
    report.games.unused_holes =
        holes.filter(|(id, _)| !used.contains(id)).map(|(_, hole)| hole.name.clone()).collect();
    Ok(())
}
