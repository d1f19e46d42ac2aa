//! A design's downloads, and saving and loading it.

use std::io::{Cursor, Read, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::design::{made_for, one_board};
use super::query::{LIST, PHOTO, plain_name};
use super::{Query, Reply, edit, wording};
use crate::design::{Document, Key};
use crate::input::{NAMES_COLUMN, read_text_file};
use crate::{Batch, Error, FileKind, MakeOptions, NameList, Recipe, Result, limits, make};

/// What ends the name of the list that is saved beside a board file.
const LIST_ENDING: &str = "-names.csv";

type Entry = (String, Vec<u8>);

/// The one file that was asked for, or a zip if there are several.
pub(super) fn download(query: &Query, body: &[u8]) -> Result<Reply> {
    let (order, options) = (query.order(body)?, query.options()?);
    let recipe = order.recipe()?;
    let files = match order.list()? {
        Some(list) => in_folders(crate::make_batch(&recipe, &options, list)?),
        None => crate::make(&recipe, &options)?
            .files
            .into_iter()
            .map(|it| (it.name, it.bytes))
            .collect(),
    };
    let what = options.main_sheet().map_or("kit", |sheet| sheet.name());
    one_download(files, &format!("{}-{what}", recipe.name()))
}

fn in_folders(Batch { boards, beds, shared, .. }: Batch) -> Vec<Entry> {
    let own = boards.into_iter().flat_map(|board| {
        let folder = board.folder;
        board.kit.files.into_iter().map(move |it| (format!("{folder}/{}", it.name), it.bytes))
    });
    own.chain(beds.into_iter().chain(shared).map(|it| (it.name, it.bytes))).collect()
}

fn one_download(files: Vec<Entry>, name_of_zip: &str) -> Result<Reply> {
    match <[Entry; 1]>::try_from(files) {
        Ok([(name, bytes)]) => Ok(Reply::download(name.replace('/', "-"), bytes)),
        Err(files) => {
            let zip = zipped(&files)
                .map_err(|error| Error::new(format!("the zip could not be made: {error}")))?;
            Ok(Reply::download(format!("{name_of_zip}.zip"), zip))
        }
    }
}

fn zipped(files: &[Entry]) -> ZipResult<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        let stored =
            SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
        zip.start_file(name, stored)?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// What there is to say about one download, which may be for a machine that the design never names.
pub(super) fn warnings(query: &Query, body: &[u8]) -> Result<Reply> {
    let options = query.options()?;
    let plan = make::planned(&one_board(&query.order(body)?, &options)?.0, &options)?;
    let warnings: Vec<_> = plan.warnings.iter().map(wording::problem).collect();
    Ok(Reply::json(&json!({ "madeFor": made_for(plan.front.design.method), "warnings": warnings })))
}

/// The board file; or a zip of it, with its font and its list of names.
pub(super) fn save(query: &Query, body: &[u8]) -> Result<Reply> {
    let order = query.order(body)?;
    let plan = make::planned_for_viewing(&one_board(&order, &MakeOptions::default())?.0)?;
    let name = plan.front.recipe.name();
    let mut document = order.document.clone();
    let font = plan.front.design.font.as_ref().map(|font| font.by_name().path);
    document.put(Key::Font, font.as_deref().unwrap_or_default());
    let mut text = document.to_toml(&plan.front.design)?;
    let mut beside = Vec::from_iter(font.map(|font| (font, order.font.to_vec())));
    if let Some(list) = order.list()? {
        text.insert_str(
            0,
            &format!("# This is a batch. Its list of names is {name}{LIST_ENDING}.\n"),
        );
        beside.push((format!("{name}{LIST_ENDING}"), one_a_line(list)?.into_bytes()));
    }
    one_download([vec![(format!("{name}.toml"), text.into_bytes())], beside].concat(), name)
}

/// Under a heading, and each in quotation marks, so that it reads back as the same names.
fn one_a_line(list: NameList) -> Result<String> {
    let line = |(_, name): (usize, String)| format!("\"{}\"\n", name.replace('"', "\"\""));
    Ok(["Name\n".into()].into_iter().chain(make::names(list)?.into_iter().map(line)).collect())
}

/// A file's names, one a line, or else what is wrong and the headings to choose among.
pub(super) fn names(query: &Query, body: &[u8]) -> Result<Reply> {
    let list = NameList::from_file(query.get("file").unwrap_or_default(), body);
    let list = list.in_column(query.get(NAMES_COLUMN.name));
    Ok(Reply::json(&match as_typed(list) {
        Ok(names) => json!({ "names": names }),
        Err(error) => {
            let headings = Some(list.headings()).filter(|all| all.len() > 1).unwrap_or_default();
            json!({ "problem": wording::problem(&error), "headings": headings })
        }
    }))
}

fn as_typed(list: NameList) -> Result<String> {
    let lines: Vec<_> =
        make::names(list)?.iter().map(|(_, name)| name.replace('\n', "\\n")).collect();
    Ok(lines.join("\n"))
}

/// A board file, or a zip as [`save`] writes it, in place of the design.
pub(super) fn load(query: &Query, body: &[u8]) -> Result<Reply> {
    let file = query.get("file").unwrap_or_default();
    let entries = match zip::ZipArchive::new(Cursor::new(body)) {
        Ok(zip) => {
            unzipped(zip).map_err(|error| Error::new(format!("the zip is damaged: {error}")))?
        }
        Err(_) => {
            vec![(format!("{}.toml", file.rsplit_once('.').map_or(file, |it| it.0)), body.to_vec())]
        }
    };
    let ending_in = |ending: &str| entries.iter().find(|(name, _)| name.ends_with(ending));
    let (name, text) = ending_in(".toml").ok_or_else(|| {
        Error::new("the zip holds no board file").with_hint("choose one that “Save design” wrote")
    })?;
    read_text_file(text)?;
    if FileKind::of(text) == Some(FileKind::Moves) {
        return Err(Error::new("this file is a game, and not a design")
            .with_hint("open it with “Open game”, under Play"));
    }
    let document = Document::read(&plain_name(name.trim_end_matches(".toml")), text)?;
    let font = document.get(Key::Font).and_then(ending_in);
    let list = ending_in(LIST_ENDING).map(|(name, list)| as_typed(NameList::from_file(name, list)));
    let mut address = query.clone();
    [LIST, NAMES_COLUMN.name, PHOTO].into_iter().for_each(|name| address.put(name, ""));
    let mut edited =
        edit::answer(&mut address, &query.document().unwrap_or_default(), &document, &[]);
    if let Some(set_aside) = edited["setAside"].as_array_mut().filter(|_| list.is_none()) {
        set_aside.extend(query.get(LIST).map(|_| "the list of names".into()));
    }
    Ok(Reply::json(&json!({
        "edited": edited,
        "font": font.map(|(name, bytes)| json!({ "name": name, "base64": BASE64_STANDARD.encode(bytes) })),
        "names": list.transpose()?,
        "warnings": Recipe::from_toml("board", text)?.warnings().iter().map(wording::problem).collect::<Vec<_>>(),
    })))
}

/// The first few entries, each cut off at the size of the largest font.
fn unzipped(mut zip: zip::ZipArchive<Cursor<&[u8]>>) -> ZipResult<Vec<Entry>> {
    let count = zip.len().min(3);
    let entry = |index| {
        let (entry, mut bytes) = (zip.by_index(index)?, Vec::new());
        let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
        entry.take(limits::FONT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok((name, bytes))
    };
    (0..count).map(entry).collect()
}
