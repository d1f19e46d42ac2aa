//! Checking a file or a photo.

use serde_json::json;

use super::{Query, Reply, wording};
use crate::design::Key;
use crate::message::Part;
use crate::{CheckOptions, Error, Result};

/// Test games for each number of players: enough to show that the board plays, in a moment.
const GAMES: &str = "20";

/// The settings that the Check tab has fields for, and their labels there.
const FIELDS: [(Key, &str); 3] = [
    (Key::Size, "Intended size"),
    (Key::Pitch, "Intended pitch"),
    (Key::Piece, "Your marbles’ size"),
];

fn spelling(part: &Part) -> String {
    let field = FIELDS.iter().find(|(key, _)| *part == Part::from(*key));
    field.map_or_else(|| wording::spelling(part), |(_, label)| format!("“{label}”"))
}

/// `design` holds the query of a design that the file should show. Each `program`, such as
/// `120 star-engrave.gcode`, is another of the same job, and takes so many bytes from the body's start.
pub(super) fn check(query: &Query, mut body: &[u8]) -> Result<Reply> {
    let mut options = CheckOptions::default();
    options.set("games", GAMES)?.set("picture", "true")?.spelling(spelling);
    for setting in FIELDS.map(|(key, _)| key.name()) {
        if let Some(value) = query.get(setting).filter(|value| !value.trim().is_empty()) {
            options.intend(setting, value)?;
        }
    }
    if let Some(design) = query.get("design") {
        options.board(Query::parse(design).document()?.recipe()?);
    }
    for (_, program) in query.0.iter().filter(|(key, _)| key == "program") {
        let parts = program
            .split_once(' ')
            .and_then(|(length, name)| Some((name, body.split_at_checked(length.parse().ok()?)?)));
        let (name, (bytes, rest)) = parts.ok_or_else(|| {
            Error::new("the upload was cut short").with_hint("choose the files again")
        })?;
        options.program(name, bytes.to_vec());
        body = rest;
    }
    let report = crate::check_file(query.get("file").unwrap_or_default(), body, &options)?;
    let coverage = report.coverage();
    Ok(Reply::json(&json!({ "picture": report.picture, "coverage": coverage, "report": report })))
}
