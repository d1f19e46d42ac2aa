//! Which sheets to write, in which formats.

use super::MakeOptions;
use crate::design::Design;
use crate::formats::Format;
use crate::input::spoken_list;
use crate::sheets::{SHEETS, Sheet};
use crate::{Error, Result};

/// Every pair that is allowed. A named sheet or format that would yield nothing is an error.
pub(super) fn select(
    design: &Design,
    options: &MakeOptions,
) -> Result<Vec<(&'static Sheet, Vec<Format>)>> {
    let possible = |sheet: &Sheet| !(sheet.needs_wood && design.is_paper());
    let wanted = |sheet: &Sheet| match options.sheets.is_empty() {
        true => sheet.usual[usize::from(design.is_paper())],
        false => options.names(sheet),
    };
    let mut chosen = Vec::new();
    for &sheet in SHEETS.iter().filter(|sheet| wanted(sheet)) {
        if !possible(sheet) {
            return Err(Error::new(format!("a paper board has no `{}` sheet", sheet.name))
                .with_hint(format!("use a wooden board, such as `{}`", design.game.key))
                .about("sheet"));
        }
        let formats: Vec<Format> = match options.formats.is_empty() {
            true => sheet.usual_formats.to_vec(),
            false => sheet
                .formats
                .iter()
                .copied()
                .filter(|format| options.formats.contains(format))
                .collect(),
        };
        if formats.is_empty() && options.names(sheet) {
            return Err(Error::new(format!(
                "the `{}` sheet does not come as {}",
                sheet.name,
                listed(&options.formats)
            ))
            .with_hint(format!("it comes as {}", listed(sheet.formats)))
            .about("format"));
        }
        chosen.extend((!formats.is_empty()).then_some((sheet, formats)));
    }
    let yields = |format: &&Format| chosen.iter().any(|(_, formats)| formats.contains(format));
    if let Some(format) = options.formats.iter().find(|format| !yields(format)) {
        let offering: Vec<&str> = SHEETS
            .iter()
            .filter(|sheet| sheet.formats.contains(format))
            .map(|sheet| sheet.name)
            .collect();
        return Err(Error::new(format!("none of the chosen sheets comes as {}", format.name()))
            .with_hint(format!("add the sheet {}", spoken_list(&offering, "or")))
            .about("format"));
    }
    Ok(chosen)
}

fn listed(formats: &[Format]) -> String {
    spoken_list(&formats.iter().map(|format| format.name()).collect::<Vec<_>>(), "or")
}
