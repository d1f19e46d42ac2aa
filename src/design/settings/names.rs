//! Finding a setting by its name, however that is spelled.

use super::Key;
use crate::Result;
use crate::input::{fold, unknown};

/// Options of `make` that people put in board files.
const MAKE_OPTIONS: [&str; 2] = ["sheet", "format"];

/// Keys that say how to read a board file, and set nothing.
const FILE_KEYS: [&str; 2] = ["extends", "version"];

/// The names of a board file's tables.
pub(crate) fn tables() -> Vec<&'static str> {
    let mut tables: Vec<&str> = Key::ALL.iter().filter_map(|key| key.table()).collect();
    tables.dedup();
    tables
}

/// The canonical form of a table name or key, whichever way it is spelled.
pub(crate) fn canonical(key: &str) -> String {
    let parts = key.split('.').map(|part| match fold(part).replace("colour", "color").as_str() {
        "color" => "colors".into(),
        "purple" => "violet".into(),
        "centre" | "center" => "middle".into(),
        "house-rule" | "houserules" => "house-rules".into(),
        "spindle-speed" => "spindle".into(),
        "printer" | "printing" => "print".into(),
        "plunge" => "plunge-feed".into(),
        other => other.to_owned(),
    });
    parts.collect::<Vec<_>>().join(".")
}

/// Finds a setting by its path or by its flag's name.
pub(crate) fn find_key(typed: &str) -> Result<Key> {
    let wanted = canonical(typed);
    let all = || Key::ALL.iter().copied();
    all().find(|key| key.path() == wanted || key.name() == wanted).ok_or_else(|| {
        let (table, leaf) = split(&wanted);
        let mut names: Vec<&str> =
            all().filter(|key| key.table() == table).map(Key::leaf).collect();
        names.extend(FILE_KEYS.into_iter().filter(|_| table.is_none()));
        let error = unknown("key", split(typed).1, &names);
        let elsewhere = all().find(|key| key.leaf() == leaf).map(Key::table);
        match elsewhere.or(FILE_KEYS.contains(&leaf).then_some(None)) {
            Some(Some(home)) => error.with_hint(format!("move `{leaf}` under [{home}]")),
            Some(None) => error.with_hint(format!("move `{leaf}` up, above the first [table]")),
            None if leaf == "no-outline" => error.with_hint("write outline = false, under [print]"),
            None if MAKE_OPTIONS.contains(&leaf) => error.with_hint(format!(
                "`{leaf}` is not part of a board; give `make` the flag --{leaf}"
            )),
            None => error,
        }
    })
}

/// The table, if any, and the key within it.
fn split(path: &str) -> (Option<&str>, &str) {
    path.split_once('.').map_or((None, path), |(table, leaf)| (Some(table), leaf))
}
