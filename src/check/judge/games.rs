//! Playing on the measured board: the user's move file, and the bots' test games.

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Diagnostic, Findings};
use crate::check::expected::Expected;
use crate::check::options::{CheckOption, CheckOptions};
use crate::check::report::Run;
use crate::fault::Fault;
use crate::input::counted;
use crate::measure::measured::MeasuredBoard;
use crate::message::message;
use crate::play::{
    DEFAULT_GAMES, DEFAULT_SEED, PlayableBoard, Tally, Trials, check_player_count, referee,
};
use crate::{Error, Result};

/// It comes after the other rules, since only a whole and sound board can be played on.
pub fn play(
    measured: &MeasuredBoard,
    expected: &Expected,
    options: &CheckOptions,
    findings: &mut Findings,
) -> Result<()> {
    let game = measured.layout.game();
    let board = measured.layout.board();
    if !findings.faults.is_empty() {
        findings.note("No game was played, because the board has faults.");
        return Ok(());
    }
    options.players.map(|players| check_player_count(game, &board, players)).transpose()?;
    if findings.undecided().is_some() {
        return Ok(());
    }
    if measured.found().count() < board.holes.len() {
        if options.moves.is_some() || options.save_game {
            return Err(Error::new("no game can be played on a part of the board")
                .with_hint("check the board itself, or a file or a photo of all of it"));
        }
        findings.note("No game was played, because the file shows a part of the board.");
        return Ok(());
    }
    // Any line that is drawn wrongly is a fault, so the lines that are left are the layout's.
    let mut network = board.network();
    measured.found().for_each(|(id, hole)| network.holes[id].at = hole.centre());
    let rules = match (game.bind)(network) {
        Ok(rules) => rules,
        Err(why) => {
            findings.fault(Diagnostic::new(Fault::Unplayable, why));
            return Ok(());
        }
    };
    let as_designed = PlayableBoard::of(&expected.printed_design(&measured.layout, false, None)?);
    let playable =
        &PlayableBoard { game, layout: measured.layout.clone(), board, rules, ..as_designed };
    if let Some(move_file) = &options.moves {
        referee_moves(playable, move_file, findings)
            .map_err(|error| error.about(CheckOption::Moves))?;
    }
    if options.save_game && findings.saved_game.is_none() {
        let seats = &playable.seats(options.players.unwrap_or(2))?;
        let trials = Trials { playable, seats, seed: options.seed.unwrap_or(DEFAULT_SEED) };
        findings.saved_game = trials.short_game().map(|game| game.to_move_file());
    }
    match options.games.unwrap_or(if options.moves.is_some() { 0 } else { DEFAULT_GAMES }) {
        0 if !options.save_game && (options.players.is_some() || options.seed.is_some()) => {
            findings.note(
                "No test games were asked for, so their seed and their players were not used.",
            );
            Ok(())
        }
        0 => Ok(()),
        games => test_games(playable, games, options, findings),
    }
}

fn referee_moves(
    playable: &PlayableBoard,
    move_file: &[u8],
    findings: &mut Findings,
) -> Result<()> {
    let verdict = referee(playable, move_file)?;
    let game = &verdict.played;
    let count = verdict.played.moves_played();
    game.whose_rules().into_iter().for_each(|words| findings.note(words));
    let state = match game.result() {
        Some(result) => result,
        None if verdict.illegal.is_some() => "then an illegal one".into(),
        None => format!("the game is unfinished, with {} to play", game.turn()),
    };
    findings.note(format!("Move file: {}; {state}.", counted(count, "legal move")));
    (findings.winner, findings.saved_game) = (game.winner(), Some(game.to_move_file()));
    if let Some((error, mut holes)) = verdict.illegal {
        holes.retain(|hole| playable.rules.network().find(hole).is_some());
        let network = playable.rules.network();
        let at =
            holes.iter().filter_map(|hole| Some(network.holes[network.find(hole)?].at)).collect();
        findings.fault(Diagnostic {
            holes,
            at,
            ..Diagnostic::from_error(Fault::IllegalMove, &error)
        });
    }
    Ok(())
}

fn test_games(
    playable: &PlayableBoard,
    games: u64,
    options: &CheckOptions,
    findings: &mut Findings,
) -> Result<()> {
    let counts =
        options.players.map_or(2..=playable.board.seats.len(), |players| players..=players);
    let done = AtomicU64::new(0);
    let all = games * counts.clone().count() as u64;
    let advance = |games: u64| {
        let done = done.fetch_add(games, Ordering::Relaxed) + games;
        options.progress.iter().for_each(|progress| progress(done, all));
    };
    playable.whose_rules().into_iter().for_each(|words| findings.note(words));
    let mut used = BTreeSet::new();
    for players in counts {
        let trials = Trials {
            playable,
            seats: &playable.seats(players)?,
            seed: options.seed.unwrap_or(DEFAULT_SEED),
        };
        let tally = match options.games {
            Some(games) => trials.run(games, &|| advance(1)),
            None => trials.run_default(&|| advance(1)),
        };
        let Tally { played, finished, capped, .. } = tally;
        if played < games {
            advance(games - played);
            findings.note(message!(
                "Games on this board are very long, so fewer were played. To play more, give ",
                CheckOption::Games,
                "."
            ));
        }
        if capped > 0 {
            findings.note(format!(
                "{capped} of {played} games for {players} players reached our limit on moves \
                 while pieces still moved. That is the computer's play, and no fault in the board."
            ));
        }
        if finished + capped < played {
            findings.fault(Diagnostic::new(
                Fault::UnfinishedGame,
                format!(
                    "{} of {played} games for {players} players did not finish",
                    played - finished - capped
                ),
            ));
        }
        used.extend(tally.used);
        findings.games.played += played;
        findings.games.finished += finished;
        findings.games.runs.push(Run {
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
    findings.games.unused_holes =
        holes.filter(|(id, _)| !used.contains(id)).map(|(_, hole)| hole.name.clone()).collect();
    Ok(())
}
