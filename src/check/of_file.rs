//! Checking a finished drawing, ours or anyone's.

use super::faults::Intent;
use super::inspect::inspect;
use super::verdict::{conclude, describe};
use super::{CheckOptions, Report, piece_fit};
use crate::games::{GAMES, HouseRules};
use crate::{Error, Recipe, Result};

/// Measures an SVG, PDF or DXF, and plays on the board in it. `name` is the file's name.
///
/// A fault in the board is in the report; an error means that the check could not be made.
pub fn check_file(name: &str, bytes: &[u8], options: &CheckOptions) -> Result<Report> {
    if options.printing.is_some() {
        return Err(Error::new("`paper` is for a board; a finished file has its paper already")
            .with_hint("leave it out")
            .about("paper"));
    }
    let stated = options.applied_to(&Recipe::built_in(GAMES[0].key)?)?;
    let flags = stated.overrides();
    let pitch = flags.pitch.map(|pitch| pitch.mm).or(flags.size.map(|size| size.mm / 16.0));
    let hole = flags.hole.map(|hole| hole.mm);
    let inspection =
        inspect(name, bytes, Intent { pitch, hole, tolerance: options.tolerance, record: None })?;
    let mut report = describe(&inspection);
    let mut house = HouseRules::default();
    if let Some(survey) = &inspection.survey {
        let record = inspection.record.as_ref();
        let stored = record
            .map(|record| Recipe::from_toml(name, record.board.as_bytes()))
            .transpose()
            .map_err(|error| {
                Error::new(format!(
                    "the settings stored in this file cannot be read: {}",
                    error.message()
                ))
                .with_hint("make the file again")
            })?;

        let recipe = piece_fit::intended(stored.as_ref(), survey.game, options)?;
        piece_fit::judge(
            &recipe,
            stored.as_ref(),
            survey,
            record.map_or(0.0, |record| record.kerf_mm),
            &mut report,
        )?;
        house = recipe.design()?.house_rules;
    }
    conclude(report, &inspection, house, options)
}
