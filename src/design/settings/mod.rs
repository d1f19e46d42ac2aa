//! The settings of a board: what is said about each, and the names that it goes by.
//!
//! Each is declared once, in `table`. Text is read at the edge, by `value` and `numbers`.

mod model;
mod numbers;
mod table;
mod track;
mod value;

use serde::Serialize;

use crate::Result;
use crate::geometry::Length;
use crate::input::{fold, unknown};
use crate::message::{Change, Part, Term, message};

pub(crate) use table::{Key, Settings};
pub(crate) use track::OwnTrack;
pub use value::Input;
pub(super) use value::Value;
pub(crate) use value::{
    Allowance, BlankSize, Depth, LayerColour, LayoutWord, NamedBit, OrNone, OwnWords, PieceSize,
    toml_string,
};

/// Where a setting is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Section {
    Board,
    Stock,
    Colours,
    HouseRules,
    Machine,
    Print,
    Track,
}

impl Section {
    /// The board file's table that holds this section's settings.
    pub(crate) fn table(self) -> Option<&'static str> {
        match self {
            Self::Board | Self::Stock | Self::Track => None,
            Self::Colours => Some("colors"),
            Self::HouseRules => Some("house-rules"),
            Self::Machine => Some("machine"),
            Self::Print => Some("print"),
        }
    }
}

/// One setting of a board, for a front end to offer.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Setting {
    /// As [`Recipe::settings`](crate::Recipe::settings) lists it: `machine.tool`.
    pub key: &'static str,
    /// The shortest name that [`Recipe::set`](crate::Recipe::set) takes, and its flag's: `tool`.
    pub name: &'static str,
    /// A few words to stand beside a field.
    pub label: &'static str,
    /// What it means.
    pub help: &'static str,
    /// Where it is shown.
    pub section: Section,
    /// How its value is given.
    pub input: Input,
    /// Whether the command line has a flag for it.
    pub has_flag: bool,
}

/// Something that a setting's value is worked out from, when the user does not give it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Follows<Key> {
    Given(Key),
    /// A setting, on a paper board only.
    OnPaper(Key),
    /// Whether the pieces are marbles, pegs or counters.
    KindOfPiece,
    /// A named laser, which needs its own stock.
    NamedLaser,
}

/// Makes `Settings`, with a typed field for each row, and `Key`, which names a row or a
/// house rule.
macro_rules! settings {
    ($(
        $Key:ident, $field:ident: $Type:ty = $key:literal in $section:ident $(, $flag:ident)? {
            label: $label:literal,
            help: $help:expr,
            $(follows: [$($follows:expr),*],)?
            in_force: $in_force:expr,
        }
    )*) => {
        /// One layer of settings, as given. Each value is checked by itself as it is set.
        #[derive(Clone, Debug, Default, PartialEq)]
        pub(crate) struct Settings {
            $(pub $field: Option<$Type>,)*
            pub house_rules: BTreeMap<&'static HouseRule, bool>,
        }

        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key {
            $($Key,)*
            HouseRule(&'static HouseRule),
        }

        impl Key {
            const ROWS: &[Self] = &[$(Self::$Key,)*];

            pub fn setting(self) -> Setting {
                match self {
                    $(Self::$Key => Setting {
                        key: $key,
                        name: self.name(),
                        label: $label,
                        help: $help,
                        section: Section::$section,
                        input: <$Type>::input(),
                        has_flag: stringify!($($flag)?) == "FLAG",
                    },)*
                    Self::HouseRule(rule) => Setting {
                        key: rule.key,
                        name: rule.key,
                        label: rule.label,
                        help: rule.wording,
                        section: Section::HouseRules,
                        input: bool::input(),
                        has_flag: false,
                    },
                }
            }

            /// With its table, if it is in one: `machine.tool`.
            pub fn path(self) -> &'static str {
                match self {
                    $(Self::$Key => $key,)*
                    Self::HouseRule(rule) => rule.key,
                }
            }

            pub fn follows(self) -> &'static [Follows<Self>] {
                match self {
                    $(Self::$Key => &[$($($follows),*)?],)*
                    Self::HouseRule(_) => &[Follows::Given(Self::Game)],
                }
            }
        }

        impl Settings {
            /// Every setting that applies to a design, with the value that it has there.
            pub fn in_force(design: &Design) -> Self {
                Self {
                    $($field: {
                        let value: fn(&Design) -> Option<$Type> = $in_force;
                        value(design)
                    },)*
                    house_rules: HOUSE_RULES
                        .iter()
                        .filter(|rule| rule.changes(design.game))
                        .map(|rule| (rule, design.house_rules.has(rule)))
                        .collect(),
                }
            }

            pub fn set(&mut self, key: Key, text: &str) -> Result<()> {
                let blame = |error: Error| error.about(key);
                match key {
                    $(Key::$Key => self.$field = Some(<$Type as Value>::parse(text).map_err(blame)?),)*
                    Key::HouseRule(rule) => {
                        self.house_rules.insert(rule, <bool as Value>::parse(text).map_err(blame)?);
                    }
                }
                Ok(())
            }

            pub fn has(&self, key: Key) -> bool {
                match key {
                    $(Key::$Key => self.$field.is_some(),)*
                    Key::HouseRule(rule) => self.house_rules.contains_key(rule),
                }
            }

            /// Text that [`set`](Self::set) reads back as this value.
            pub fn spelled(&self, key: Key) -> Option<String> {
                match key {
                    $(Key::$Key => self.$field.as_ref().map(Value::spelled),)*
                    Key::HouseRule(rule) => self.house_rules.get(rule).map(Value::spelled),
                }
            }

            /// The value as it stands in a board file.
            pub fn literal(&self, key: Key) -> Option<String> {
                match key {
                    $(Key::$Key => self.$field.as_ref().map(Value::literal),)*
                    Key::HouseRule(rule) => self.house_rules.get(rule).map(Value::literal),
                }
            }

            pub fn remove(&mut self, key: Key) {
                match key {
                    $(Key::$Key => self.$field = None,)*
                    Key::HouseRule(rule) => {
                        self.house_rules.remove(rule);
                    }
                }
            }

            /// These settings, and those of `below` that they leave out.
            pub fn over(&self, below: &Self) -> Self {
                Self {
                    $($field: self.$field.as_ref().or(below.$field.as_ref()).cloned(),)*
                    house_rules: below.house_rules.clone().into_iter().chain(self.house_rules.clone()).collect(),
                }
            }
        }
    };
}

pub(super) use settings;

/// Options of `make` that people put in board files.
pub(crate) const SHEET: Term = Term::new("sheet", "Sheet");
pub(crate) const FORMAT: Term = Term::new("format", "Format");

pub(crate) const NAMES: Term = Term::new("names", "Names for a batch");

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
            None => match [SHEET, FORMAT, NAMES].into_iter().find(|option| option.name == leaf) {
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
                chosen.map_or(value.clone(), |(_, label)| label)
            }
            Input::Text if matches!(self, Self::Title | Self::Inscription | Self::Maker) => {
                value.clone()
            }
            Input::Text | Input::Number | Input::Length | Input::Area => spaced(&value),
            Input::Paragraphs => crate::input::quoted(&value),
            Input::Colour | Input::List | Input::Table | Input::File => value.clone(),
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

/// What stands for each name of a batch, in the inscription and the title.
pub(crate) const PLACEHOLDER: &str = "{name}";
