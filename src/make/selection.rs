//! Which sheets to write, in which formats.

use super::{MakeOptions, SheetKind};
use crate::design::{Design, FORMAT, SHEET};
use crate::formats::Format;
use crate::input::spoken_list;
use crate::{Error, Result};

/// Every pair that is allowed. A named sheet or format that would yield nothing is an error.
pub(super) fn select(
    design: &Design,
    options: &MakeOptions,
) -> Result<Vec<(SheetKind, Vec<Format>)>> {
    let (paper, machine_format) =
        (design.is_paper(), options.formats.iter().find(|format| format.is_for_machines()));
    let for_wood = |what: String, setting| {
        Err(Error::new(format!("a paper board has no {what}"))
            .with_hint("choose a board for marbles or golf tees")
            .about(setting))
    };
    if let Some(format) = machine_format.filter(|_| paper) {
        return for_wood(format!("holes to cut, so no {} file", format.name()), FORMAT);
    }
    let wanted = |sheet: &SheetKind| match options.sheets.is_empty() {
        true => sheet.is_usual(paper) || is_implied(*sheet, design, options),
        false => options.sheets.contains(sheet),
    };
    let mut chosen = Vec::new();
    for sheet in SheetKind::ALL.iter().copied().filter(wanted) {
        if !sheet.is_possible(paper) {
            return for_wood(format!("`{}` sheet", sheet.name()), SHEET);
        }
        let formats: Vec<Format> = match options.formats.is_empty() {
            true => sheet.usual_formats().to_vec(),
            false => sheet
                .formats()
                .iter()
                .copied()
                .filter(|format| options.formats.contains(format))
                .collect(),
        };
        if formats.is_empty() && options.sheets.contains(&sheet) {
            return Err(Error::new(format!(
                "the `{}` sheet does not come as {}",
                sheet.name(),
                listed(&options.formats)
            ))
            .with_hint(format!("it comes as {}", listed(sheet.formats())))
            .about(FORMAT));
        }
        chosen.extend((!formats.is_empty()).then_some((sheet, formats)));
    }
    let yields = |format: &&Format| chosen.iter().any(|(_, formats)| formats.contains(format));
    if let Some(format) = options.formats.iter().find(|format| !yields(format)) {
        let offering: Vec<&str> = SheetKind::ALL
            .iter()
            .filter(|sheet| sheet.formats().contains(format))
            .map(|sheet| sheet.name())
            .collect();
        return Err(Error::new(format!("none of the chosen sheets comes as {}", format.name()))
            .with_hint(format!("add the sheet {}", spoken_list(&offering, "or")))
            .about(FORMAT));
    }
    Ok(chosen)
}

/// The front's guide and solid cover both faces, as does its trial strip if their holes are alike.
pub(super) fn for_back(
    front: &Design,
    back: &Design,
    options: &MakeOptions,
) -> Result<Vec<(SheetKind, Vec<Format>)>> {
    let is_covered = |sheet| {
        matches!(sheet, SheetKind::Guide | SheetKind::Solid)
            || (sheet == SheetKind::Coupon && back.shares_pieces_with(front))
    };
    let mut chosen = select(back, options)?;
    chosen.retain(|(sheet, _)| !is_covered(*sheet));
    Ok(chosen)
}

fn listed(formats: &[Format]) -> String {
    spoken_list(&formats.iter().map(|format| format.name()).collect::<Vec<_>>(), "or")
}

/// A machine's format brings in its sheet, and a board that is split is for a machine.
fn is_implied(sheet: SheetKind, design: &Design, options: &MakeOptions) -> bool {
    let is_split = design.machine.split && !design.is_paper();
    let brings_it = |format: &Format| format.is_for_machines() && sheet.formats().contains(format);
    let is_brought = options.formats.iter().any(brings_it);
    (sheet == SheetKind::Solid && is_brought)
        || (sheet == SheetKind::Cut && (is_brought || (is_split && !options.wants_a_solid())))
}
