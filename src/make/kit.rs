//! All the files of one board.

use rayon::prelude::*;

use super::catalogue::Draw;
use super::job::Job;
use super::next_step::next_step;
use super::{
    File, MakeOptions, SheetKind, follow_up, machine_files, machine_warnings, printed_files,
    selection, solid_files, tips,
};
use crate::formats::Format;
use crate::{Error, Message, Recipe, Result};

/// Everything that one [`make`] produced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Kit {
    /// The board in one line.
    pub summary: String,
    /// In the order of the sheets, the front's and then the back's.
    pub files: Vec<File>,
    /// What will work, but not well.
    pub warnings: Vec<Error>,
    /// Nearby settings that would save paper, a sentence each.
    pub tips: Vec<Message>,
    /// What to do with the files.
    pub next_step: Message,
}

/// Makes a board's files. The same input gives the same bytes.
pub fn make(recipe: &Recipe, options: &MakeOptions) -> Result<Kit> {
    kit(recipe, options).map_err(|error| {
        follow_up::settled(error, recipe, options, &|recipe, options| {
            kit(recipe, options).map(drop)
        })
    })
}

fn kit(recipe: &Recipe, options: &MakeOptions) -> Result<Kit> {
    let job = Job::new(recipe, options)?;
    let mut files = face_files(&job, selection::select(&job.design, options)?)?;
    let mut warnings = [job.warnings.clone(), machine_warnings::of_files(&job, &files)].concat();
    files.extend(back_files(&job, &mut warnings).map_err(|error| error.prefixed("the back"))?);
    let tiled = files
        .iter()
        .find(|file| file.format == Format::Pdf && matches!(file.sheet.draw(), Draw::Template(_)));
    Ok(Kit {
        summary: summary(&job),
        next_step: next_step(&job, &files),
        tips: tiled.map_or(Vec::new(), |file| tips::saving_paper(&job, file.sheet)),
        files,
        warnings,
    })
}

/// The files of the front alone.
pub(crate) fn front_files(recipe: &Recipe, options: &MakeOptions) -> Result<Vec<File>> {
    let job = Job::new(recipe, options)?;
    face_files(&job, selection::select(&job.design, options)?)
}

fn back_files(front: &Job, warnings: &mut Vec<Error>) -> Result<Vec<File>> {
    let Some(recipe) = front.recipe.back()? else { return Ok(Vec::new()) };
    let back = Job { is_back: true, ..Job::new(&recipe, front.options)? };
    let files =
        face_files(&back, selection::for_back(&front.design, &back.design, front.options)?)?;
    for warning in machine_warnings::of_files(&back, &files) {
        if !warnings.contains(&warning) {
            warnings.push(warning.prefixed("the back"));
        }
    }
    Ok(files)
}

fn summary(job: &Job) -> String {
    let (front, units) = (&job.design, job.printer.units);
    let back = front.back.as_ref().map(|back| {
        let [_, holes] = back.description(units);
        format!("; on the back, {}: {holes}", back.layout.described())
    });
    front.summary(units) + &back.unwrap_or_default()
}

fn face_files(job: &Job, chosen: Vec<(SheetKind, Vec<Format>)>) -> Result<Vec<File>> {
    for (kind, _) in chosen.iter().filter(|(_, formats)| formats.contains(&Format::Pdf)) {
        printed_files::check_page_count(job, *kind)?;
    }
    // All are made before any error is taken, so that it is always the first sheet's.
    let sheets: Vec<_> =
        chosen.par_iter().map(|(kind, all)| sheet_files(job, *kind, all)).collect();
    Ok(sheets.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
}

fn sheet_files(job: &Job, kind: SheetKind, formats: &[Format]) -> Result<Vec<File>> {
    let (sheet, mut files) = (job.sheet(), Vec::new());
    match kind.draw() {
        Draw::Document(draw) => files.push(printed_files::document(job, kind, &draw(&sheet)?)),
        Draw::Template(draw) => {
            let template = draw(&sheet)?;
            if formats.contains(&Format::Svg) {
                files.push(printed_files::whole_svg(job, kind, &template));
            }
            if formats.contains(&Format::Pdf) {
                files.push(printed_files::tiled_pdf(job, kind, &template)?);
            }
        }
        Draw::Parts(parts) => {
            for &format in formats {
                files.extend(machine_files::write(job, kind, parts, format)?);
            }
        }
        Draw::Solid => files.extend(solid_files::write(job, kind, formats)?),
        Draw::Either(draw, parts) => {
            for &format in formats {
                if format == Format::Pdf {
                    files.push(printed_files::tiled_pdf(job, kind, &draw(&sheet)?)?);
                } else {
                    files.extend(machine_files::write(job, kind, parts, format)?);
                }
            }
        }
    }
    Ok(files)
}
