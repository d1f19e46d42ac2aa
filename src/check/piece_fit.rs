//! Whether the user's pieces suit a board that was measured rather than designed.

use super::faults::Survey;
use super::report::Problem;
use super::{CheckOptions, Report};
use crate::design::{Bit, Design, LEAST_WALL, Piece, judge_measured};
use crate::fault::Fault;
use crate::games::Game;
use crate::geometry::Units;
use crate::{Recipe, Result};
use std::sync::Arc;

/// The recipe that the flags amount to: on the file's own settings, or else on the game's built-in.
pub(super) fn intended(
    stored: Option<&Recipe>,
    game: &Game,
    options: &CheckOptions,
) -> Result<Recipe> {
    if let Some(stored) = stored {
        return options.applied_to(stored);
    }
    let on =
        |suffix: &str| options.applied_to(&Recipe::built_in(&format!("{}{suffix}", game.key))?);
    // A named counter, such as a penny, says that the board is paper.
    let wooden = on("")?;
    Ok(if wooden.design().is_err() && on("-jiffy")?.design().is_ok() {
        on("-jiffy")?
    } else {
        wooden
    })
}

pub(super) fn judge(
    recipe: &Recipe,
    stored: Option<&Recipe>,
    survey: &Survey,
    kerf: f64,
    report: &mut Report,
) -> Result<()> {
    let flags = recipe.overrides();
    if flags.piece.is_none() && flags.shank.is_none() {
        judge_walls(survey.pitch * survey.board.closest, survey.diameter + kerf, report);
        return Ok(());
    }
    let asked = recipe.design()?;
    let states_stock =
        flags.material.is_some() || flags.thickness.is_some() || flags.depth.is_some();
    let made = stored.map(Recipe::design).transpose()?.filter(|_| !states_stock);
    // A few thousandths of a millimetre of measuring error must not make an exact fit fail.
    let [pitch, hole] =
        [survey.pitch, survey.diameter + kerf].map(|mm| (mm * 100.0).round() / 100.0);
    let hole = match asked.piece {
        Piece::Peg { shank } if (shank - hole).abs() < 0.02 => shank,
        _ => hole,
    };
    let stock = made.as_ref().map_or(asked.stock, |made| made.stock);
    let stock = if stock.bore().bit == Bit::Ball { stock } else { stock.with_cutter(hole) };
    let units = flags.piece.map_or(asked.units, |piece| piece.width.units);
    let measured = Design { pitch, stock, units, board: Arc::clone(&survey.board), ..asked };
    let findings = judge_measured(&measured, states_stock || made.is_some());
    if findings.iter().all(|finding| !finding.refuses) {
        report.notes.push(format!(
            "{}s of {} fit.",
            capitalised(measured.piece.noun()),
            measured.units.both(measured.piece_width)
        ));
    }
    for finding in findings {
        let list = if finding.refuses { &mut report.problems } else { &mut report.warnings };
        list.push(Problem::new(finding.kind, finding.message));
    }
    Ok(())
}

/// With no piece named, the drawing may be a picture to any scale, so only an overlap is a fault.
fn judge_walls(pitch: f64, hole: f64, report: &mut Report) {
    let (wall, show) = (pitch - hole, |mm| Units::Millimetres.show(mm));
    let holes = format!("holes of {} at a pitch of {}", show(hole), show(pitch));
    if wall < -0.01 * pitch {
        let message = format!("{holes} overlap by {}", show(-wall));
        report.problems.push(Problem::new(Fault::ThinWall, message).by(-wall));
    } else if wall < LEAST_WALL - 0.01 {
        let message =
            format!("{holes} leave under {} between them: too little to drill", show(LEAST_WALL));
        report.warnings.push(Problem::new(Fault::ThinWall, message));
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
