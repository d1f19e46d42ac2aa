//! Checking a finished drawing, ours or anyone's.

use super::inspect::{Stated, inspect};
use super::piece_fit::Measured;
use super::verdict::{conclude, describe};
use super::{CheckOptions, Report, piece_fit, see};
use crate::fault::Fault;
use crate::games::HouseRules;
use crate::{Error, Recipe, Result};

/// Measures an SVG, PDF, DXF, G-code or CSV file, and plays on the board in it. `name` is the file's name.
///
/// A fault in the board is in the report; an error means that the check could not be made.
pub fn check_file(name: &str, bytes: &[u8], options: &CheckOptions) -> Result<Report> {
    if options.printing.is_some() {
        return Err(Error::new("`paper` is for a board; a finished file has its paper already")
            .with_hint("leave it out")
            .about(crate::Term::new("paper", "paper")));
    }
    if let Some(photo) = see::photo::read(bytes)? {
        return see::check(&photo, &stated(options)?, options);
    }
    let inspection = inspect(name, bytes, &stated(options)?)?;
    let mut report = describe(&inspection);
    let mut house = HouseRules::default();
    let stored = inspection.stored.as_ref();
    // Nothing can be said of pieces on a board of the wrong unit.
    let has_a_size = !report.problems.iter().any(|problem| problem.fault == Fault::UnlikelyUnit);
    // The first board comes last, since the games are played on it.
    for survey in inspection.others.iter().chain(&inspection.survey) {
        let recipe =
            piece_fit::intended(options.board.as_ref().or(stored), survey.layout.game(), options)?;
        let measured = Measured {
            survey,
            stored,
            kerf: inspection.record.as_ref().map_or(0.0, |record| record.kerf_mm),
            size_is_known: inspection.size_is_known,
            units: inspection.units,
        };
        if has_a_size {
            piece_fit::judge(&recipe, &measured, &mut report)?;
        }
        house = recipe.design()?.house_rules;
    }
    conclude(report, &inspection, house, options)
}

/// What the flags and the named board say. A flag comes first.
fn stated(options: &CheckOptions) -> Result<Stated> {
    let board =
        options.board.as_ref().map(|board| options.applied_to(board)?.design()).transpose()?;
    let flags = options.applied_to(&Recipe::built_in("star")?)?;
    let flags = flags.overrides();
    let named = flags.layout.clone().or(flags.track.clone().map(|track| track.0));
    Ok(Stated {
        layout: named.or(board.as_ref().map(|board| board.layout.clone())),
        bore: board.as_ref().filter(|board| !board.is_paper()).map(|board| board.stock.bore()),
        size: flags.size,
        shape: flags.shape,
        pitch: flags.pitch.map(|pitch| pitch.mm).or(board.map(|board| board.pitch)),
        hole: flags.hole.map(|hole| hole.mm),
        tolerance: options.tolerance,
    })
}
