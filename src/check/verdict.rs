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
    let Some(Survey { layout, pitch, diameter, holes, lines, checked, warnings, .. }) =
        &inspection.survey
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
            layout.described(),
            show(*diameter),
            show(*pitch)
        ),
    );
    let [pitch_mm, hole_mm] = [pitch, diameter].map(|&mm| Some(report::rounded(mm)));
    Report {
        game: Some(layout.game().key),
        holes: *holes,
        pitch_mm,
        hole_mm,
        checked: *checked,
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
            .map(|players| check_player_count(survey.layout.game(), &survey.board, players))
            .transpose()?;
        match survey
            .network
            .clone()
            .filter(|_| inspection.problems.is_empty())
            .map(survey.layout.game().bind)
        {
            Some(Ok(rules)) => playing::play(
                &PlayableBoard {
                    game: survey.layout.game(),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::check::inspect::{Stated, inspect};
    use crate::{MakeOptions, Recipe, make};

    /// Any fault of a drawing is found before this, so the test takes a line out afterwards.
    #[test]
    fn a_board_that_the_rules_cannot_follow_is_unplayable() {
        let file = make(&Recipe::built_in("swedish").unwrap(), &MakeOptions::default())
            .unwrap()
            .files
            .remove(0);
        let mut inspection = inspect(&file.name, &file.bytes, &Stated::default()).unwrap();
        inspection.survey.as_mut().unwrap().network.as_mut().unwrap().links.remove(7);
        let report = conclude(
            Report::default(),
            &inspection,
            HouseRules::default(),
            &CheckOptions::default(),
        )
        .unwrap();
        assert_eq!((report.ok, report.problems[0].kind), (false, "unplayable"));
    }
}
