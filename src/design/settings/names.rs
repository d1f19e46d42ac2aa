//! Finding a setting by its name, however that is spelled.

use super::{Input, Key, Setting};
use crate::Result;
use crate::geometry::Length;
use crate::input::{fold, unknown};
use crate::message::{Change, Part, Term, message};

/// Options of `make` that people put in board files.
pub(crate) const SHEET: Term = Term::new("sheet", "Sheet");
pub(crate) const FORMAT: Term = Term::new("format", "Format");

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
            None => match [SHEET, FORMAT].into_iter().find(|option| option.name == leaf) {
                Some(option) => error.with_hint(message!(
                    format!("`{leaf}` is not part of a board; give "),
                    option,
                    " when you make its files"
                )),
                None => error,
            },
        }
    })
}

/// The table, if any, and the key within it.
fn split(path: &str) -> (Option<&str>, &str) {
    path.split_once('.').map_or((None, path), |(table, leaf)| (Some(table), leaf))
}

impl From<Key> for Term {
    fn from(key: Key) -> Self {
        let Setting { key, name, label, has_flag, .. } = key.setting();
        Self { name, label, file_key: (!has_flag).then_some(key) }
    }
}

impl From<Key> for Part {
    fn from(key: Key) -> Self {
        Self::Setting(key.into())
    }
}

impl From<Length> for Part {
    fn from(length: Length) -> Self {
        Self::Length { typed: length.to_string(), shown: spaced(&length.to_string()) }
    }
}

impl Key {
    /// This setting with a value, given as it would be typed.
    pub fn to(self, value: impl ToString) -> Change {
        let value = value.to_string();
        let shown = match self.setting().input {
            Input::Switch => if value == "true" { "" } else { "off" }.into(),
            Input::Choice(choices) => {
                let chosen = choices.into_iter().find(|(word, _)| *word == value);
                chosen.map_or(value.as_str(), |(_, label)| label).into()
            }
            Input::Text | Input::Number | Input::Length | Input::Area => spaced(&value),
            Input::Colour | Input::Table => value.clone(),
        };
        Change { setting: self.into(), value, shown }
    }
}

/// From `14-1/2in` to `14 1/2 in`, and from `21inx14in` to `21 in x 14 in`.
fn spaced(value: &str) -> String {
    let side = |side: &str| {
        let (number, unit) = side.split_at(side.find(char::is_alphabetic).unwrap_or(side.len()));
        format!("{} {unit}", number.trim().replace('-', " ")).trim().to_owned()
    };
    value.split('x').map(side).collect::<Vec<_>>().join(" x ")
}
