//! The players' colours, as names.

use std::fmt;
use std::str::FromStr;

use crate::input::{choose, fold};
use crate::{Error, Result};

/// A seat at the table. The paint that stands for it can change; its name cannot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Blue,
    Violet,
}

impl Colour {
    /// Clockwise from the top of the star.
    pub(crate) const ALL: [Self; 6] =
        [Self::Red, Self::Orange, Self::Yellow, Self::Green, Self::Blue, Self::Violet];

    /// The name in lower case.
    pub fn name(self) -> &'static str {
        ["red", "orange", "yellow", "green", "blue", "violet"][self as usize]
    }

    /// The name with a capital letter.
    pub fn title(self) -> &'static str {
        ["Red", "Orange", "Yellow", "Green", "Blue", "Violet"][self as usize]
    }

    /// The letter that starts the names of its holes.
    pub(crate) fn initial(self) -> &'static str {
        &self.title()[..1]
    }
}

impl FromStr for Colour {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self> {
        if fold(word) == "purple" {
            return Ok(Self::Violet);
        }
        choose("colour", word, &Self::ALL, Self::name)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
