//! Downloads, and saving and loading a design.

use std::io::{Cursor, Write};

use serde_json::json;
use zip::write::SimpleFileOptions;

use super::query::Query;
use super::reply::Reply;
use super::wording;
use crate::design::{SIZES_LIKE_PAGES, find_key};
use crate::plan::Plan;
use crate::{Error, File, FileKind, Recipe, Result};

/// The one file that was asked for, or a zip if there are several.
pub(super) fn download(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    match <[File; 1]>::try_from(crate::make(&recipe, &options)?.files) {
        Ok([file]) => Ok(Reply::download(file.name, file.bytes)),
        Err(files) => {
            let zipped = zipped(&files)
                .map_err(|error| Error::new(format!("the zip could not be made: {error}")))?;
            let what = if let [only] = options.sheets[..] { only.name() } else { "kit" };
            Ok(Reply::download(format!("{}-{what}.zip", recipe.name()), zipped))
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

pub(super) fn save(query: &Query, _: &[u8]) -> Result<Reply> {
    let (recipe, options) = query.order()?;
    let plan = Plan::of_design(&recipe, &options)?;
    // As it was asked for, so that a number of pages stays one and is not turned into a size.
    let left_out: &[_] = if plan.is_sized_by_pages { &SIZES_LIKE_PAGES } else { &[] };
    let text = recipe.to_toml_without(left_out, &plan.front.design);
    Ok(Reply::download(format!("{}.toml", recipe.name()), text.into_bytes()))
}

pub(super) fn load(_: &Query, body: &[u8]) -> Result<Reply> {
    if FileKind::of(body) == Some(FileKind::Moves) {
        return Err(Error::new("this file is a game, and not a design")
            .with_hint("open it with “Open game”, under Play"));
    }
    let recipe = Recipe::from_toml("board", body)?;
    // In an address every setting is an override, and a size would then be at odds with the pages.
    let has_pages = recipe.design().is_ok_and(|design| design.print.pages.is_some());
    let field = |(path, value): (&str, String)| {
        let key = find_key(path).ok()?;
        (!has_pages || !SIZES_LIKE_PAGES.contains(&key)).then(|| (key.name(), value))
    };
    Ok(Reply::json(&json!({
        "settings": recipe.settings().into_iter().filter_map(field).collect::<Vec<_>>(),
        "warnings": recipe.warnings().iter().map(wording::problem).collect::<Vec<_>>(),
    })))
}
