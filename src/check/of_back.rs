//! Adds what was found on the back of a two-sided board to the report of its front.

use super::{CheckOptions, Report};
use crate::design::{Design, WoodLeft};
use crate::play::check_player_count;

/// A move file, a saved game and a picture are of the front. So is a number of players that the
/// back cannot seat.
pub(super) fn options(front: &CheckOptions, back: &Design) -> CheckOptions {
    let can_seat = |&players: &usize| check_player_count(back.game, &back.board, players).is_ok();
    CheckOptions {
        players: front.players.filter(can_seat),
        moves: None,
        save_game: false,
        picture: false,
        settings: Vec::new(),
        ..front.clone()
    }
}

/// The front's warnings of fit cover the back already.
pub(super) fn add(report: &mut Report, of_back: Report, front: &Design, back: &Design) {
    report.ok &= of_back.ok;
    for mut problem in of_back.problems {
        problem.message = format!("on the back, {}", problem.message);
        report.problems.push(problem);
    }
    let games = &of_back.games;
    let played = (games.played > 0)
        .then(|| format!("{} of {} games finished.", games.finished, games.played));
    report
        .notes
        .extend(of_back.notes.into_iter().chain(played).map(|note| format!("Back: {note}")));
    report.notes.extend(WoodLeft::between(front, back).map(|left| {
        format!(
            "By the settings, the least wood between the faces' holes is {}, at hole {} of the \
             front and hole {} of the back.",
            front.units.both(left.mm),
            left.front_hole,
            left.back_hole
        )
    }));
}
