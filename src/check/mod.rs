//! Proving a board by reading its file back and playing on what is drawn there.
//!
//! ```text
//! bytes -> read -> marks -> join -> recognise -> faults -> measured network -> playing -> Report
//! ```
//!
//! Only a file's bytes pass from `make` to here. Stored settings say what size was meant and where
//! a tile belongs, never where a hole is.

mod faults;
mod inspect;
mod join;
mod marks;
mod options;
mod picture;
mod piece_fit;
mod playing;
mod read;
mod recognise;
mod report;

pub use options::CheckOptions;
pub use report::{Games, Problem, Report, Run};

use crate::games::{GAMES, HouseRules};
use crate::geometry::{INCH, Units};
use crate::play::Venue;
use crate::{Error, Recipe, Result, make};
use faults::{Intent, Survey};
use inspect::{Inspection, inspect};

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
    let (pitch, hole) = stated.stated_sizes();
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
        house = recipe.house_rules()?;
    }
    conclude(report, &inspection, house, options)
}

/// Makes a board's sheets in memory and checks those as files, along with the physical fit.
pub fn check_board(recipe: &Recipe, options: &CheckOptions) -> Result<Report> {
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
    let mut printing = options.printing.clone().unwrap_or_default();
    printing.set("sheet", if design.is_paper() { "play" } else { "drill,paint" })?;
    let files = make(&recipe, &printing)?.files;
    let intent = Intent { tolerance: options.tolerance, ..Intent::default() };
    let mut inspections = files
        .iter()
        .map(|file| inspect(&file.name, &file.bytes, intent))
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
    let mut report = Report { problems, warnings, ..describe(shown) };
    let names: Vec<&str> = files.iter().map(|file| file.name.as_str()).collect();
    report.notes.insert(0, format!("Made in memory and read back: {}.", names.join(", ")));
    report.notes.push(format!("The {}s fit.", design.piece.noun()));
    conclude(report, shown, design.house_rules.clone(), options)
}

/// A report of the measurements alone.
fn describe(inspection: &Inspection) -> Report {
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
fn conclude(
    mut report: Report,
    inspection: &Inspection,
    house: HouseRules,
    options: &CheckOptions,
) -> Result<Report> {
    if let Some(survey) = &inspection.survey {
        options.players.map(|players| survey.game.seats(players)).transpose()?;
        match survey
            .network
            .clone()
            .filter(|_| inspection.problems.is_empty())
            .map(survey.game.bind)
        {
            Some(Ok(rules)) => {
                playing::play(&Venue { game: survey.game, rules, house }, options, &mut report)?
            }
            Some(Err(why)) => report.problems.push(Problem::new("unplayable", why)),
            None => report.notes.push("No game was played, because the layout has faults.".into()),
        }
    }
    report.ok = report.problems.is_empty();
    report.picture = options
        .picture
        .then(|| picture::draw(&inspection.marks, inspection.survey.as_ref(), &report.problems));
    Ok(report)
}
