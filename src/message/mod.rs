//! A sentence as parts, which each front end spells in its own way.
//!
//! The library never writes a flag or a field's label into text. It names the setting, and the
//! command line spells that as its flag, the designer as its label.

use std::fmt;

/// A setting, an option or a sheet, with each name that it goes by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Term {
    /// As it is typed: `tool`.
    pub name: &'static str,
    /// As it is shown: "Cutter".
    pub label: &'static str,
    /// Its key in a board file, if it has no flag: `machine.engrave-color`.
    pub file_key: Option<&'static str>,
}

impl Term {
    pub(crate) const fn new(name: &'static str, label: &'static str) -> Self {
        Self { name, label, file_key: None }
    }
}

/// A value for a setting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// What to change.
    pub setting: Term,
    /// As it is typed: `14-1/2in`, `laser`, or `true` for a switch.
    pub value: String,
    /// As it is shown: "14 1/2 in". It is empty for a switch that is turned on.
    pub shown: String,
}

/// One part of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Part {
    /// Words that read the same everywhere. Backticks in them are quotation marks.
    Text(String),
    /// Something that was typed or should be, to be set in quotation marks.
    Quoted(String),
    /// A setting or an option.
    Setting(Term),
    /// A setting with a value.
    Change(Change),
    /// Changes that are made together.
    Changes(Vec<Change>),
    /// One of a board's sheets.
    Sheet(Term),
    /// A length that the user may want to type.
    Length {
        /// As it is typed: `14-1/2in`.
        typed: String,
        /// As it is shown: "14 1/2 in".
        shown: String,
    },
    /// Parts one cause from the next, where an error has several.
    Also,
}

/// A sentence or a phrase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Message(Vec<Part>);

/// A front end's way of spelling a part.
pub type Spelling = fn(&Part) -> String;

impl Message {
    /// The sentence in one front end's words.
    pub fn spelled(&self, spelling: Spelling) -> String {
        self.0.iter().map(spelling).collect()
    }

    /// Whether it has no parts.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Adds to the end.
    pub fn push(&mut self, more: impl Into<Self>) {
        self.0.extend(more.into().0);
    }

    pub(crate) fn joined(
        messages: impl IntoIterator<Item = Self>,
        between: impl Into<Part>,
    ) -> Self {
        let parts: Vec<_> = messages.into_iter().map(|message| message.0).collect();
        Self(parts.join(&between.into()))
    }
}

/// Joins anything that converts into a [`Message`]: `message!("give ", Key::Size, " too")`.
macro_rules! message {
    ($($part:expr),* $(,)?) => {{
        let mut message = $crate::message::Message::default();
        $(message.push($part);)*
        message
    }};
}
pub(crate) use message;

impl<T: Into<Part>> From<T> for Message {
    fn from(part: T) -> Self {
        Self(vec![part.into()])
    }
}

impl From<&Message> for Message {
    fn from(message: &Message) -> Self {
        message.clone()
    }
}

impl From<String> for Part {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&String> for Part {
    fn from(text: &String) -> Self {
        Self::Text(text.clone())
    }
}

impl From<&str> for Part {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<Term> for Part {
    fn from(setting: Term) -> Self {
        Self::Setting(setting)
    }
}

impl From<Change> for Part {
    fn from(change: Change) -> Self {
        Self::Change(change)
    }
}

impl From<&[Change]> for Part {
    fn from(changes: &[Change]) -> Self {
        Self::Changes(changes.to_vec())
    }
}

/// Settings go by their keys, as a program that uses the library knows them.
impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => f.write_str(text),
            Self::Quoted(text) => write!(f, "`{text}`"),
            Self::Setting(setting) => write!(f, "`{}`", setting.name),
            Self::Change(change) => write!(f, "`{} = {}`", change.setting.name, change.value),
            Self::Changes(changes) => {
                Message::joined(changes.iter().cloned().map(Message::from), " and ").fmt(f)
            }
            Self::Sheet(sheet) => write!(f, "the {} sheet", sheet.name),
            Self::Length { typed, .. } => f.write_str(typed),
            Self::Also => f.write_str("\n  also: "),
        }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelled(Part::to_string))
    }
}
