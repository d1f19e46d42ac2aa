//! A design's settings and pictures.

use serde_json::{Value, json};

use super::kit::{self, Machining};
use super::query::Query;
use super::reply::Reply;
use super::wording;
use crate::make::icons;
use crate::print::Printer;
use crate::{Preview, Recipe, Result};

pub(super) fn settings(_: &Query, _: &[u8]) -> Result<Reply> {
    Ok(Reply::json(&json!(Recipe::all_settings())))
}

/// A refused design still gets its settings back, so that the page can show the right fields.
pub(super) fn preview(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    let outcome = crate::preview(&recipe, &options);
    let preview = outcome.as_ref().ok();
    let drawn = preview.map_or(&recipe, |preview| &preview.recipe);
    let mut machining = preview.map_or(Ok(Machining::default()), |_| Machining::tried(drawn))?;
    let warnings = preview.map_or(&[][..], |preview| &preview.warnings);
    machining.warnings.retain(|warning| !warnings.contains(warning));
    let (design, settings) = (drawn.design()?, drawn.settings_in_force()?);
    let units = Printer::new(&design.print).map_or(design.units, |printer| printer.units);
    let shown =
        settings.iter().filter_map(|(key, value)| Some((key, wording::shown(key, value, units)?)));
    Ok(Reply::json(&json!({
        "like": drawn.nearest_built_in()?,
        "shown": shown.collect::<Vec<_>>(),
        "settings": settings,
        "sheets": drawn.sheets()?,
        "kit": kit::whole(drawn)?,
        "preview": preview.map(pictures),
        "warnings": warnings.iter().chain(&machining.warnings).map(wording::problem).collect::<Vec<_>>(),
        "error": outcome.as_ref().err().map(wording::problem),
        "machineError": machining.error.as_ref().map(wording::problem),
    })))
}

fn pictures(preview: &Preview) -> Value {
    let mut pictures = json!(preview);
    pictures["tips"] = preview.tips.iter().map(|tip| tip.spelled(wording::spelling)).collect();
    pictures
}

pub(super) fn board_icon(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    Ok(Reply::svg(icons(&recipe, &options)?.board))
}

pub(super) fn piece_icon(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    Ok(Reply::svg(icons(&recipe, &options)?.piece))
}
