//! The types that the settings under `[print]` take.

use super::value::{Choice, Input, Value};
use crate::design::paper::NAMED;
use crate::design::{Ink, Paper};
use crate::geometry::{Length, Units};
use crate::input::{fold, quoted};
use crate::{Error, Result, limits};

impl Value for Paper {
    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn spelled(&self) -> String {
        self.to_string()
    }

    fn input() -> Input {
        let named = NAMED.iter().map(|&(word, name, _)| (word, name));
        Input::Choice(named.chain([("full", "One full-size page")]).collect())
    }
}

impl Choice for Ink {
    const NOUN: &str = "amount of ink";
    const OFFERED: &[(Self, &str, &str)] =
        &[(Self::Full, "full", "Full colour"), (Self::Light, "light", "Light on ink")];
}

impl Choice for Option<Units> {
    const NOUN: &str = "unit";
    const OFFERED: &[(Self, &str, &str)] = &[
        (None, "auto", "To suit the paper"),
        (Some(Units::Inches), "in", "Inches"),
        (Some(Units::Millimetres), "mm", "Millimetres"),
    ];
    const ALSO: &[(Self, &str)] = &[
        (Some(Units::Inches), "inch"),
        (Some(Units::Inches), "inches"),
        (Some(Units::Millimetres), "metric"),
        (Some(Units::Millimetres), "millimetres"),
        (Some(Units::Millimetres), "millimeters"),
    ];
}

/// A length that may be zero, or the word `auto`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Margin(pub Option<Length>);

impl Value for Margin {
    fn parse(text: &str) -> Result<Self> {
        (fold(text) != "auto").then(|| text.parse()).transpose().map(Self)
    }

    fn spelled(&self) -> String {
        self.0.map_or("auto".into(), |margin| margin.to_string())
    }

    fn input() -> Input {
        Input::Length
    }
}

/// A number of pages, or the word `any`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Pages(pub Option<usize>);

impl Value for Pages {
    fn parse(text: &str) -> Result<Self> {
        let pages = text.trim().parse().ok().filter(|pages| (1..=limits::PAGES).contains(pages));
        if pages.is_none() && fold(text) != "any" {
            let message =
                format!("{} is not a number of pages from 1 to {}", quoted(text), limits::PAGES);
            return Err(Error::new(message).with_hint("write a whole number, such as 4"));
        }
        Ok(Self(pages))
    }

    fn spelled(&self) -> String {
        self.0.map_or("any".into(), |pages| pages.to_string())
    }

    fn input() -> Input {
        Input::Number
    }

    fn literal(&self) -> String {
        self.0.map_or("\"any\"".into(), |pages| pages.to_string())
    }
}
