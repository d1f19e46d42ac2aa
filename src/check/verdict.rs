//! From what was measured to the report: the figures, the games, and pass or fail.

use std::sync::Arc;

use super::faults::Survey;
use super::inspect::Inspection;
use super::{CheckOptions, Problem, Report, picture, playing, report};
use crate::Result;
use crate::fault::Fault;
use crate::games::HouseRules;
use crate::geometry::{INCH, Units};
use crate::play::{PlayableBoard, check_player_count};

/// A report of the measurements alone.
pub(super) fn describe(inspection: &Inspection) -> Report {
    let mut report = Report {
        problems: inspection.problems.clone(),
        notes: inspection.notes.clone(),
        ..Report::default()
    };
    let Some(Survey { game, pitch, diameter, holes, lines, warnings, .. }) = &inspection.survey
    else {
        return report;
    };
    let lines = lines.map_or(String::new(), |lines| format!(", and {lines} lines"));
    let pages = if inspection.pages > 1 {
        format!(", joined from {} pages", inspection.pages)
    } else {
        String::new()
    };
    // Within the error of measuring, a whole number of 32nds of an inch is taken as exact.
    let show = |mm: f64| {
        let nearest = (mm / INCH * 32.0).round() / 32.0 * INCH;
        Units::Millimetres.both(if (mm - nearest).abs() < 0.008 {
            nearest
        } else {
            (mm * 100.0).round() / 100.0
        })
    };
    report.notes.insert(
        0,
        format!(
            "Measured {}: {holes} holes of {} at a pitch of {}{lines}{pages}.",
            game.name,
            show(*diameter),
            show(*pitch)
        ),
    );
    let [pitch_mm, hole_mm] = [pitch, diameter].map(|&mm| Some(report::rounded(mm)));
    Report {
        game: Some(game.key),
        holes: *holes,
        pitch_mm,
        hole_mm,
        warnings: warnings.clone(),
        ..report
    }
}

/// Plays, if the layout is sound, and gives the verdict.
pub(super) fn conclude(
    mut report: Report,
    inspection: &Inspection,
    house: HouseRules,
    options: &CheckOptions,
) -> Result<Report> {
    if let Some(survey) = &inspection.survey {
        options
            .players
            .map(|players| check_player_count(survey.game, &survey.board, players))
            .transpose()?;
        match survey
            .network
            .clone()
            .filter(|_| inspection.problems.is_empty())
            .map(survey.game.bind)
        {
            Some(Ok(rules)) => playing::play(
                &PlayableBoard {
                    game: survey.game,
                    board: Arc::clone(&survey.board),
                    rules,
                    house,
                },
                options,
                &mut report,
            )?,
            Some(Err(why)) => report.problems.push(Problem::new(Fault::Unplayable, why)),
            None => report.notes.push("No game was played, because the layout has faults.".into()),
        }
    }
    report.ok = report.problems.is_empty();
    report.picture = options
        .picture
        .then(|| picture::draw(&inspection.marks, inspection.survey.as_ref(), &report.problems));
    Ok(report)
}
