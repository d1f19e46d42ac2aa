//! A design's settings and pictures.

use serde_json::{Value, json};

use super::query::Query;
use super::reply::Reply;
use super::wording;
use crate::plan::{MakeOptions, Plan};
use crate::print::Printer;
use crate::sheets::Sheet;
use crate::{Preview, Recipe, Result, make};

pub(super) fn settings(_: &Query, _: &[u8]) -> Result<Reply> {
    Ok(Reply::json(&json!(Recipe::all_settings())))
}

/// A refused design still gets its settings back, so that the page can show the right fields.
pub(super) fn preview(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    let outcome = crate::preview(&recipe, &options);
    let preview = outcome.as_ref().ok();
    let drawn = preview.map_or(&recipe, |preview| &preview.recipe);
    let kit = MakeOptions::whole_kit(drawn)?;
    let machine_files = preview.and(kit.clone().for_machines()).map(|it| crate::make(drawn, &it));
    let warnings = match (&machine_files, preview) {
        (Some(Ok(made)), Some(preview)) => {
            let more = made.warnings.iter().filter(|warning| !preview.warnings.contains(warning));
            preview.warnings.iter().chain(more).collect()
        }
        (_, preview) => Vec::from_iter(preview.iter().flat_map(|preview| &preview.warnings)),
    };
    let sheets: Vec<_> = kit.sheets.iter().map(|sheet| sheet.name()).collect();
    let formats: Vec<_> = kit.formats.iter().map(|format| format.name()).collect();
    let (design, settings) = (drawn.design()?, drawn.settings_in_force()?);
    let units = Printer::new(&design.print).map_or(design.units, |printer| printer.units);
    let shown =
        settings.iter().filter_map(|(key, value)| Some((key, wording::shown(key, value, units)?)));
    Ok(Reply::json(&json!({
        "like": drawn.nearest_built_in()?,
        "shown": shown.collect::<Vec<_>>(),
        "settings": settings,
        "sheets": drawn.sheets()?,
        "kit": { "sheet": sheets.join(","), "format": formats.join(",") },
        "preview": preview.map(pictures),
        "warnings": warnings.into_iter().map(wording::problem).collect::<Vec<_>>(),
        "error": outcome.as_ref().err().map(wording::problem),
        "machineError": machine_files.as_ref().and_then(|made| made.as_ref().err()).map(wording::problem),
    })))
}

fn pictures(preview: &Preview) -> Value {
    let mut pictures = json!(preview);
    pictures["tips"] = preview.tips.iter().map(|tip| tip.spelled(wording::spelling)).collect();
    pictures
}

pub(super) fn board_icon(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    Ok(Reply::svg(make::board_icon(&Sheet::of(&Plan::of_design(&recipe, &options)?.front))))
}

pub(super) fn piece_icon(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    Ok(Reply::svg(make::piece_icon(&Sheet::of(&Plan::of_design(&recipe, &options)?.front))))
}
