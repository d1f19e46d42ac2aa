//! What the type of a setting has to do: read itself from text, and spell itself again.

use serde::Serialize;

use crate::Result;
use crate::input::{fold, unknown};

/// How a person gives a setting's value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "choices", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Input {
    /// Words, or a speed.
    Text,
    /// A whole number.
    Number,
    /// A length with its unit, or a word that stands for one.
    Length,
    /// Two lengths, as in `300x200mm`.
    Area,
    /// One of these, each as its value and its name for people.
    Choice(Vec<(&'static str, &'static str)>),
    /// A hex code or a CSS name.
    Colour,
    /// `true` or `false`.
    Switch,
    /// The lines of a TOML table.
    Table,
}

pub(crate) trait Value: Sized {
    fn parse(text: &str) -> Result<Self>;

    /// Text that reads back as this value.
    fn spelled(&self) -> String;

    fn input() -> Input;

    /// As it stands in a board file.
    fn literal(&self) -> String {
        toml_string(&self.spelled())
    }
}

pub(crate) fn toml_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}

/// A value that is one of a few words.
pub(crate) trait Choice: Clone + PartialEq + 'static {
    /// What one is called in an error.
    const NOUN: &str;
    /// Each value, its word and its name for people.
    const OFFERED: &[(Self, &str, &str)];
    /// Words that are understood but never listed.
    const ALSO: &[(Self, &str)] = &[];
}

impl<T: Choice> Value for T {
    fn parse(text: &str) -> Result<Self> {
        let typed = fold(text);
        words::<T>().find(|(_, word)| *word == typed).map(|(value, _)| value).ok_or_else(|| {
            unknown(T::NOUN, text, &T::OFFERED.iter().map(|choice| choice.1).collect::<Vec<_>>())
        })
    }

    fn spelled(&self) -> String {
        words::<T>().find(|(value, _)| value == self).map_or("", |(_, word)| word).into()
    }

    fn input() -> Input {
        Input::Choice(T::OFFERED.iter().map(|&(_, word, label)| (word, label)).collect())
    }
}

fn words<T: Choice>() -> impl Iterator<Item = (T, &'static str)> {
    T::OFFERED.iter().map(|(value, word, _)| (value.clone(), *word)).chain(T::ALSO.iter().cloned())
}
