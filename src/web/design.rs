//! Previewing, downloading, loading and checking.

use std::io::{Cursor, Write};

use axum::response::Response;
use boardwright::{CheckOptions, Error, File, Preview, Recipe, Result};
use serde_json::json;
use zip::write::SimpleFileOptions;

use super::order::Query;
use super::reply;

/// Test games for each number of players: enough to show that the board plays, in a moment.
const GAMES: &str = "20";

pub fn settings(_: &Query, _: &[u8]) -> Result<Response> {
    Ok(reply::json(&json!(Recipe::all_settings())))
}

/// A refused design still gets its settings back, so that the page can show the right fields.
pub fn preview(query: &Query, _: &[u8]) -> Result<Response> {
    let (recipe, options) = query.order()?;
    let (preview, error) = match boardwright::preview(&recipe, &options) {
        Ok(preview) => (Some(preview), None),
        Err(error) => (None, Some(reply::problem(&error))),
    };
    let drawn = preview.as_ref().map_or(&recipe, |preview| &preview.recipe);
    let warnings: Vec<_> =
        preview.iter().flat_map(|preview| &preview.warnings).map(reply::problem).collect();
    Ok(reply::json(&json!({
        "like": drawn.nearest_built_in()?,
        "settings": drawn.settings_in_force()?,
        "sheets": drawn.sheets()?,
        "preview": preview,
        "warnings": warnings,
        "error": error,
    })))
}

pub fn board_icon(query: &Query, _: &[u8]) -> Result<Response> {
    Ok(reply::svg(drawn(query)?.board_icon))
}

pub fn piece_icon(query: &Query, _: &[u8]) -> Result<Response> {
    Ok(reply::svg(drawn(query)?.piece_icon))
}

fn drawn(query: &Query) -> Result<Preview> {
    let (recipe, options) = query.order()?;
    boardwright::preview(&recipe, &options)
}

/// The one file that was asked for, or a zip if there are several.
pub fn download(query: &Query, _: &[u8]) -> Result<Response> {
    let (recipe, options) = query.order()?;
    match <[File; 1]>::try_from(boardwright::make(&recipe, &options)?.files) {
        Ok([file]) => Ok(reply::download(&file.name, file.bytes)),
        Err(files) => {
            let zipped = zipped(&files)
                .map_err(|error| Error::new(format!("the zip could not be made: {error}")))?;
            Ok(reply::download(
                &format!("{}-{}.zip", recipe.name(), query.get("sheet").unwrap_or("kit")),
                zipped,
            ))
        }
    }
}

fn zipped(files: &[File]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for file in files {
        zip.start_file(
            &file.name,
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
        )?;
        zip.write_all(&file.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

pub fn save(query: &Query, _: &[u8]) -> Result<Response> {
    let recipe = drawn(query)?.recipe;
    Ok(reply::download(&format!("{}.toml", recipe.name()), recipe.to_toml()?.into_bytes()))
}

pub fn load(_: &Query, body: &[u8]) -> Result<Response> {
    let recipe = Recipe::from_toml("board", body)?;
    let (settings, warnings) = (recipe.settings(), recipe.warnings());
    let warnings: Vec<_> = warnings.iter().map(reply::problem).collect();
    let flags: Vec<_> =
        settings.into_iter().map(|(key, value)| (reply::field_name(key), value)).collect();
    Ok(reply::json(&json!({ "settings": flags, "warnings": warnings })))
}

pub fn check(query: &Query, body: &[u8]) -> Result<Response> {
    let mut options = CheckOptions::default();
    options.set("games", GAMES)?.set("picture", "true")?;
    if let Some(piece) = query.get("piece").filter(|piece| !piece.trim().is_empty()) {
        options.intend("piece", piece)?;
    }
    let report = boardwright::check_file(query.get("name").unwrap_or_default(), body, &options)?;
    Ok(reply::json(
        &json!({ "picture": report.picture, "coverage": report.coverage(), "report": report }),
    ))
}
