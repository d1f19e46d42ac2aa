//! Checking a design, by way of the sheets that it makes.

use super::inspect::{Stated, inspect};
use super::verdict::{conclude, describe};
use super::{CheckOptions, Checked, Problem, Report, marks, of_back, picture, piece_fit};
use crate::make::front_files;
use crate::{Error, Recipe, Result};

/// Makes a board's sheets in memory and checks those as files, along with the physical fit.
/// Of a two-sided board, the figures are the front's and the verdict covers both faces.
pub fn check_board(recipe: &Recipe, options: &CheckOptions) -> Result<Report> {
    if options.board.is_some() {
        return Err(Error::new(
            "`board` says what a finished file should show, and this is a board already",
        )
        .with_hint("leave it out")
        .about(crate::Term::new("board", "board")));
    }
    let recipe = options.applied_to(recipe)?;
    let design = recipe.design()?;
    let (mut refusals, mut warnings) = (Vec::new(), Vec::new());
    for (finding, error) in recipe.findings(&design) {
        (if finding.refuses { &mut refusals } else { &mut warnings })
            .push(Problem::from_error(finding.kind, &error));
    }
    if !refusals.is_empty() {
        let notes = vec![
            format!("{}.", design.summary(design.units)),
            "It cannot be made, so no sheets were drawn or measured.".into(),
        ];
        let picture =
            options.picture.then(|| picture::draw(&marks::Marks::default(), None, &refusals));
        return Ok(Report {
            game: Some(design.game.key),
            problems: refusals,
            warnings,
            notes,
            picture,
            ..Report::default()
        });
    }
    let paper = options.printing.as_ref().map(|paper| crate::design::Key::Paper.to(paper));
    let mut printing = crate::MakeOptions::default();
    printing.set("sheet", if design.is_paper() { "play" } else { "drill,paint" })?;
    let files = front_files(&recipe.with(paper.as_slice())?, &printing)?;
    let stated = Stated { tolerance: options.tolerance, ..Stated::default() };
    let mut inspections = files
        .iter()
        .map(|file| inspect(&file.name, &file.bytes, &stated))
        .collect::<Result<Vec<_>>>()?;
    for (file, inspection) in files.iter().zip(&mut inspections) {
        inspection
            .problems
            .iter_mut()
            .for_each(|problem| problem.message = format!("{}: {}", file.name, problem.message));
    }
    // The last is a PDF with lines, so the games are played on all that was drawn.
    let shown = inspections
        .iter()
        .find(|inspection| !inspection.problems.is_empty())
        .or(inspections.last());
    let shown = shown.ok_or_else(|| Error::new("this board has no sheets to check"))?;
    let problems = inspections.iter().flat_map(|inspection| inspection.problems.clone()).collect();
    let surveys = inspections.iter().filter_map(|inspection| inspection.survey.as_ref());
    let checked = surveys.map(|survey| survey.checked).fold(Checked::default(), Checked::or);
    let mut report = Report { problems, warnings, checked, ..describe(shown) };
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    report.notes.insert(0, format!("Made in memory and read back: {}.", names.join(", ")));
    if !report.warnings.iter().any(|warning| piece_fit::is_misfit(warning.fault)) {
        report.notes.push(format!("The {}s fit.", design.piece.noun()));
    }
    report.notes.extend(recipe.warnings().iter().map(|warning| format!("Note: {warning}.")));
    let mut report = conclude(report, shown, design.house_rules.clone(), options)?;
    if let (Some(back_recipe), Some(back)) = (recipe.back()?, &design.back) {
        let found = check_board(&back_recipe, &of_back::options(options, back))?;
        of_back::add(&mut report, found, &design, back);
    }
    Ok(report)
}
