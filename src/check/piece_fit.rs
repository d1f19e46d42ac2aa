//! Whether the user's pieces suit a board that was measured rather than designed.

use super::faults::Survey;
use super::report::Problem;
use super::{CheckOptions, Report};
use crate::design::{Bit, Bore, Design, Finding, LEAST_WALL, Piece, Stock, judge_measured, sink};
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

/// One measured board, and what its file says about it.
pub(super) struct Measured<'a> {
    pub survey: &'a Survey,
    pub stored: Option<&'a Recipe>,
    pub kerf: f64,
    /// If not, the drawing may be a picture to any scale.
    pub size_is_known: bool,
    pub units: Units,
}

/// Whether a mere warning of this kind still forbids saying that the pieces fit.
pub(super) fn is_misfit(fault: Fault) -> bool {
    matches!(fault, Fault::MarbleRollsOff | Fault::LoosePeg)
}

pub(super) fn judge(recipe: &Recipe, measured: &Measured, report: &mut Report) -> Result<()> {
    let (flags, survey) = (recipe.overrides(), measured.survey);
    if flags.piece.is_none() && flags.shank.is_none() {
        if survey.checked.hole_sizes {
            judge_walls(measured, report);
        }
        return Ok(());
    }
    let asked = recipe.design()?;
    let units = flags.piece.map_or(asked.units, |piece| piece.width.units);
    let mut sizes =
        if survey.checked.hole_sizes { survey.diameters.clone() } else { vec![asked.hole()] };
    sizes.sort_by(f64::total_cmp);
    sizes.dedup();
    let mut findings = Vec::new();
    for size in sizes {
        findings.extend(in_holes_of(size, recipe, Design { units, ..asked.clone() }, measured)?);
    }
    let knows_holes = survey.checked.hole_sizes || flags.hole.is_some();
    findings.retain(|finding| {
        knows_holes || matches!(finding.kind, Fault::PiecesTouch | Fault::NoFingerRoom)
    });
    if findings.iter().all(|finding| !finding.refuses && !is_misfit(finding.kind)) {
        let note = format!(
            "{}s of {} {}{}.",
            capitalised(asked.piece.noun()),
            units.both(asked.piece_width),
            if knows_holes { "fit" } else { "have room side by side" },
            if measured.size_is_known { "" } else { ", if the drawing is of the size assumed" }
        );
        add_once(&mut report.notes, note);
    }
    for finding in findings {
        let list = if finding.refuses { &mut report.problems } else { &mut report.warnings };
        add_once(list, Problem::new(finding.kind, finding.message.to_string()));
    }
    Ok(())
}

/// Several boards, or several sizes of hole, may each give the same finding.
fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}

fn in_holes_of(
    diameter: f64,
    recipe: &Recipe,
    asked: Design,
    measured: &Measured,
) -> Result<Vec<Finding>> {
    let (flags, survey) = (recipe.overrides(), measured.survey);
    let states_stock =
        flags.material.is_some() || flags.thickness.is_some() || flags.depth.is_some();
    let made = measured.stored.map(Recipe::design).transpose()?.filter(|_| !states_stock);
    // A few thousandths of a millimetre of measuring error must not make an exact fit fail.
    let [pitch, hole] =
        [survey.pitch, diameter + measured.kerf].map(|mm| (mm * 100.0).round() / 100.0);
    let hole = match asked.piece {
        Piece::Peg { shank } if (shank - hole).abs() < 0.02 => shank,
        _ => hole,
    };
    let stock = made.as_ref().map_or(asked.stock, |made| made.stock);
    let stock = with_rim(stock, hole);
    let design = Design { pitch, stock, board: Arc::clone(&survey.board), ..asked };
    Ok(judge_measured(&design, states_stock || made.is_some()))
}

/// The stock with holes of the measured width. A ball's rim tells how deep it went.
fn with_rim(stock: Stock, rim: f64) -> Stock {
    const SAME_RIM_MM: f64 = 0.05;
    let bore = stock.bore();
    let is_blind_ball = bore.bit == Bit::Ball && !bore.through;
    if is_blind_ball && (bore.rim() - rim).abs() < SAME_RIM_MM {
        stock
    } else if is_blind_ball && rim < bore.cutter {
        stock.with_bore(Bore { depth: sink(bore.cutter, rim), ..bore })
    } else if is_blind_ball {
        stock.with_bore(Bore { cutter: rim, depth: bore.depth.max(rim / 2.0), ..bore })
    } else {
        stock.with_cutter(rim)
    }
}

/// The distance between the two holes with the least stock between them, and their mean diameter.
fn tightest(survey: &Survey) -> Option<(f64, f64)> {
    let holes: Vec<_> = survey.board.holes.iter().zip(&survey.diameters).collect();
    let pairs =
        holes.iter().enumerate().flat_map(|(index, a)| holes[..index].iter().map(move |b| (a, b)));
    pairs
        .map(|(a, b)| (survey.pitch * a.0.at.distance(b.0.at), f64::midpoint(*a.1, *b.1)))
        .min_by(|a, b| (a.0 - a.1).total_cmp(&(b.0 - b.1)))
}

/// An overlap is a fault at any scale; a thin wall only at a known one.
fn judge_walls(measured: &Measured, report: &mut Report) {
    let Some((pitch, drawn)) = tightest(measured.survey) else { return };
    let (hole, show) = (drawn + measured.kerf, |mm| measured.units.show(mm));
    let (wall, holes) =
        (pitch - hole, format!("holes of {} at a pitch of {}", show(hole), show(pitch)));
    if wall < -0.01 * pitch {
        let message = format!("{holes} overlap by {}", show(-wall));
        add_once(&mut report.problems, Problem::new(Fault::ThinWall, message).by(-wall));
    } else if wall < LEAST_WALL - 0.01 {
        let message =
            format!("{holes} leave under {} between them: too little to drill", show(LEAST_WALL));
        let list = if measured.size_is_known { &mut report.problems } else { &mut report.warnings };
        add_once(list, Problem::new(Fault::ThinWall, message));
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}
