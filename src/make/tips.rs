//! A nearby margin or size that would save paper.

use super::SheetKind;
use super::catalogue::Draw;
use super::job::Job;
use crate::design::{Design, Print};
use crate::geometry::{INCH, Length};
use crate::message::{Message, message};
use crate::print::{Grid, Printer};
use crate::sheets::Sheet;

/// A margin this much narrower is still nearby.
const NARROWER_BY: f64 = INCH / 4.0;
/// So is a board that is this share smaller.
const SMALLER_BY: f64 = 0.08;

/// Tips about one tiled sheet. Only a margin or a size that the user chose is questioned.
pub(super) fn saving_paper(job: &Job, kind: SheetKind) -> Vec<Message> {
    let (given, Draw::Template(draw)) = (job.recipe.written(), kind.draw()) else {
        return Vec::new();
    };
    let pages = |design: &Design, printer: &Printer| {
        Some(Grid::plan(&draw(&Sheet::new(design, printer)).ok()?, printer)?.pages())
    };
    // A printer's correction changes how much of the paper the board takes, as a size does.
    let chose_size = given.size.is_some()
        || given.pitch.is_some()
        || job.design.print.measured.is_some()
        || (job.design.is_paper() && given.piece.is_some());
    let now = (job.design.print.margin.is_some() || chose_size)
        .then(|| pages(&job.design, &job.printer))
        .flatten();
    let Some(now) = now.filter(|&now| now > 1 && !job.is_sized_by_pages) else { return Vec::new() };
    let tip = |what: &str, value: Length, fewer: usize| {
        message!(
            "with a ",
            what,
            " of ",
            value,
            ", ",
            kind,
            format!(" would take {fewer} instead of {now} pages")
        )
    };
    let narrower = job
        .design
        .print
        .margin
        .into_iter()
        .flat_map(|margin| below(margin, NARROWER_BY, (1.0 / 16.0, 1.0)))
        .find_map(|margin| {
            let printer =
                Printer::new(&Print { margin: Some(margin), ..job.design.print.clone() }).ok()?;
            let fewer = pages(&job.design, &printer).filter(|&fewer| fewer < now)?;
            Some(message!(tip("margin", margin, fewer), ", if your printer reaches that far"))
        });
    let size = Length { mm: job.design.blank.width(), units: job.design.units };
    let (setting, sizes) = match given.pitch {
        Some(pitch) => ("pitch", below(pitch, SMALLER_BY * pitch.mm, (1.0 / 64.0, 0.5))),
        // A rectangle is the wood that someone has.
        None if job.design.blank.is_oblong() => return narrower.into_iter().collect(),
        None => ("size", below(size, SMALLER_BY * size.mm, (1.0 / 4.0, 5.0))),
    };
    let warnings_now = job.recipe.checked().map_or(0, |(_, warnings)| warnings.len());
    let smaller = sizes.filter(|_| chose_size).find_map(|value| {
        let mut recipe = job.recipe.clone();
        let design = recipe.set(setting, &value.to_string()).ok()?.design().ok()?;
        let fewer = pages(&design, &job.printer).filter(|&fewer| fewer < now)?;
        recipe
            .checked()
            .is_ok_and(|(_, warnings)| warnings.len() <= warnings_now)
            .then(|| tip(setting, value, fewer))
    });
    narrower.into_iter().chain(smaller).collect()
}

/// Round lengths under `length` by up to `reach`, the largest first. `steps` are in inches and in
/// millimetres, and widen so that there are never many to try.
fn below(length: Length, reach: f64, steps: (f64, f64)) -> impl Iterator<Item = Length> {
    const MOST: f64 = 8.0;
    let finest = length.units.pick(steps.0 * INCH, steps.1);
    let step = finest * (reach / finest / MOST).ceil().max(1.0);
    let (least, most) =
        (((length.mm - reach) / step - 1e-6).ceil().max(0.0), (length.mm / step - 1e-6).ceil());
    (least as u32..most as u32)
        .rev()
        .map(move |steps| Length { mm: f64::from(steps) * step, ..length })
}
