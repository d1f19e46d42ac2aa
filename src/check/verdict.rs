//! From what was measured to the report: the figures, the games, and pass or fail.

use std::sync::Arc;

use kurbo::{Point, Shape, Size};

use super::faults::Survey;
use super::inspect::Inspection;
use super::{CheckOptions, Report, picture, playing, report};
use crate::Result;
use crate::fault::Fault;
use crate::games::HouseRules;
use crate::geometry::{INCH, Units, decimal, shapes};

/// A report of the measurements alone.
pub(super) fn describe(inspection: &Inspection) -> Report {
    let mut report = Report {
        problems: inspection.problems.clone(),
        notes: inspection.notes.clone(),
        ..Report::default()
    };
    let Some(survey) = &inspection.survey else { return report };
    let Survey { layout, pitch, diameter, holes, checked, .. } = survey;
    let lines = survey.lines.map_or(String::new(), |lines| format!(", and {lines} lines"));
    let pages = if inspection.pages > 1 {
        format!(", joined from {} pages", inspection.pages)
    } else {
        String::new()
    };
    let sized = if survey.warnings.iter().any(|warning| warning.fault == Fault::TwoSizes) {
        "holes of more than one size".into()
    } else if checked.hole_sizes {
        format!("holes of {}", as_meant(*diameter))
    } else {
        "centres".into()
    };
    let width = if checked.hole_sizes { *diameter } else { 0.0 };
    let measured = format!(
        "Measured {}: {holes} {sized} at a pitch of {}{lines}{pages}.",
        layout.described(),
        as_meant(*pitch)
    );
    let span =
        size_of(survey, survey.board.holes.iter().map(|hole| hole.at)) + Size::new(width, width);
    let notes = [measured, overall_size(survey, span)].into_iter().chain(assumed_lines(survey));
    report.notes.splice(..0, notes);
    let [pitch_mm, hole_mm] = [pitch, diameter].map(|&mm| Some(report::rounded(mm)));
    Report {
        game: Some(layout.game().key),
        holes: *holes,
        pitch_mm,
        hole_mm: hole_mm.filter(|_| checked.hole_sizes),
        size_mm: Some([span.width, span.height].map(report::rounded)),
        checked: *checked,
        warnings: survey.warnings.clone(),
        ..report
    }
}

/// Within the error of measuring, a whole number of 32nds of an inch is taken as exact.
fn as_meant(mm: f64) -> String {
    let nearest = (mm / INCH * 32.0).round() / 32.0 * INCH;
    let is_exact = (mm - nearest).abs() < 0.008;
    Units::Millimetres.both(if is_exact { nearest } else { (mm * 100.0).round() / 100.0 })
}

/// Across and down the board itself, however it is turned, of points in pitches.
fn size_of(survey: &Survey, points: impl Iterator<Item = Point>) -> Size {
    let ([a, b, c, d, ..], size) = (survey.pose.as_coeffs(), shapes::bounds(points).size());
    Size::new(size.width * a.hypot(b), size.height * c.hypot(d))
}

fn overall_size(survey: &Survey, span: Size) -> String {
    let show = |size: Size| {
        let both = |scale: f64, places| {
            let [width, height] = [size.width, size.height].map(|mm| decimal(mm / scale, places));
            format!("{width} by {height}")
        };
        format!("{} mm ({} in)", both(1.0, 1), both(INCH, 2))
    };
    let edge = survey.edge.as_ref().filter(|_| survey.checked.outline);
    let blank =
        edge.map(|edge| format!(", inside an edge of {}", show(edge.bounding_box().size())));
    format!("The holes span {}{}.", show(span), blank.unwrap_or_default())
}

fn assumed_lines(survey: &Survey) -> Option<String> {
    let all = survey.board.links.len();
    match survey.assumed_lines {
        0 => None,
        count if count == all => Some(format!(
            "No lines are drawn between the holes, so the games assume the layout's {all}."
        )),
        count => Some(format!(
            "{count} of the layout's {all} lines are not drawn, so the games assume them."
        )),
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
        let network = survey.network.clone().filter(|_| inspection.problems.is_empty());
        let board = Arc::clone(&survey.board);
        playing::play_if_sound(&survey.layout, board, network, house, options, &mut report)?;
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
