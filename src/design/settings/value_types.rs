//! The types that settings take.

use unicode_normalization::UnicodeNormalization;

use super::value::{Choice, Input, Value};
use crate::design::palette::Paint;
use crate::design::{Bit, Material, Method, Origin};
use crate::games::{Game, Layout, STAR, SWEDISH};
use crate::geometry::{Length, decimal};
use crate::input::{fold, quoted, switch, unknown};
use crate::message::message;
use crate::rgb::Rgb;
use crate::{Error, Result, font, limits};

impl Choice for &'static Game {
    const NOUN: &'static str = "game";
    const OFFERED: &'static [(Self, &'static str, &'static str)] =
        &[(&STAR, "star", "Chinese Checkers"), (&SWEDISH, "swedish", "Swedish Checkers")];
    const ALSO: &'static [(Self, &'static str)] =
        &[(&STAR, "chinese-checkers"), (&SWEDISH, "swedish-checkers")];
}

impl Choice for Layout {
    const NOUN: &str = "layout";
    const OFFERED: &[(Self, &str, &str)] =
        &[(Self::Cross, "cross", "Cross, for 4"), (Self::Ring, "ring", "Ring, for 6")];
    const ALSO: &[(Self, &str)] = &[(Self::EarlyCross, "early-cross")];
}

impl Choice for Material {
    const NOUN: &str = "material";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::HARDBOARD, "hardboard", "Hardboard"),
        (Self::MDF, "mdf", "MDF"),
        (Self::PLYWOOD, "plywood", "Plywood"),
        (Self::WOOD, "wood", "Solid wood"),
        (Self::Laser, "laser", "Laser-cut sheet"),
        (Self::Paper, "paper", "Paper"),
    ];
    // The old name for hardboard. In a shop it now means drywall.
    const ALSO: &[(Self, &str)] = &[(Self::HARDBOARD, "wallboard")];
}

impl Choice for Method {
    const NOUN: &str = "method";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::Hand, "hand", "By hand"),
        (Self::Router, "router", "CNC router"),
        (Self::Laser, "laser", "Laser"),
        (Self::Printer, "printer", "3D printer"),
    ];
}

impl Choice for Bit {
    const NOUN: &str = "bit";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::Flat, "flat", "Flat (Forstner)"),
        (Self::Twist, "twist", "Twist"),
        (Self::Ball, "ball", "Ball-nose or core-box"),
    ];
    const ALSO: &[(Self, &str)] =
        &[(Self::Flat, "forstner"), (Self::Ball, "ball-nose"), (Self::Ball, "core-box")];
}

impl Choice for Origin {
    const NOUN: &str = "origin";
    const OFFERED: &[(Self, &str, &str)] =
        &[(Self::Centre, "centre", "Centre"), (Self::Corner, "corner", "Front left corner")];
    const ALSO: &[(Self, &str)] = &[(Self::Centre, "center")];
}

impl Value for bool {
    fn parse(text: &str) -> Result<Self> {
        switch(text)
    }

    fn spelled(&self) -> String {
        self.to_string()
    }

    fn input() -> Input {
        Input::Switch
    }

    fn literal(&self) -> String {
        self.spelled()
    }
}

impl Value for Length {
    fn parse(text: &str) -> Result<Self> {
        Self::positive(text)
    }

    fn spelled(&self) -> String {
        self.to_string()
    }

    fn input() -> Input {
        Input::Length
    }
}

/// A length that may be zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Allowance(pub Length);

impl Value for Allowance {
    fn parse(text: &str) -> Result<Self> {
        text.parse().map(Self)
    }

    fn spelled(&self) -> String {
        self.0.to_string()
    }

    fn input() -> Input {
        Input::Length
    }
}

impl Value for [Length; 2] {
    fn parse(text: &str) -> Result<Self> {
        Length::pair(text)
    }

    fn spelled(&self) -> String {
        format!("{}x{}", self[0], self[1])
    }

    fn input() -> Input {
        Input::Area
    }
}

/// A size, or the word `none`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OrNone<T>(pub Option<T>);

impl<T: Value> Value for OrNone<T> {
    fn parse(text: &str) -> Result<Self> {
        size_or_word(text, "none").map(Self)
    }

    fn spelled(&self) -> String {
        self.0.as_ref().map_or("none".into(), T::spelled)
    }

    fn input() -> Input {
        T::input()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Depth {
    Through,
    Blind(Length),
}

impl Depth {
    pub fn blind(self) -> Option<Length> {
        if let Self::Blind(depth) = self { Some(depth) } else { None }
    }
}

impl Value for Depth {
    fn parse(text: &str) -> Result<Self> {
        Ok(size_or_word(text, "through")?.map_or(Self::Through, Self::Blind))
    }

    fn spelled(&self) -> String {
        match self {
            Self::Through => "through".into(),
            Self::Blind(depth) => depth.to_string(),
        }
    }

    fn input() -> Input {
        Input::Length
    }
}

/// `None` for the word.
fn size_or_word<T: Value>(text: &str, word: &str) -> Result<Option<T>> {
    let typed = fold(text);
    if typed == word {
        Ok(None)
    } else if typed.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let example = if T::input() == Input::Area { "600x400mm" } else { "1/2in" };
        Err(Error::new(format!("{} is not a length", quoted(text)))
            .with_hint(format!("write a length such as {example}, or `{word}`")))
    } else {
        T::parse(text).map(Some)
    }
}

/// Things about the house that serve as counters on a paper board.
const COUNTERS: [(&str, Length); 10] = [
    ("checker", Length::inches(1.25)),
    ("quarter", Length::millimetres(24.26)),
    ("nickel", Length::millimetres(21.21)),
    ("penny", Length::millimetres(19.05)),
    ("dime", Length::millimetres(17.91)),
    ("2-euro", Length::millimetres(25.75)),
    ("1-euro", Length::millimetres(23.25)),
    ("50-cent", Length::millimetres(24.25)),
    ("20-cent", Length::millimetres(22.25)),
    ("10-cent", Length::millimetres(19.75)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PieceSize {
    pub width: Length,
    /// The name that it was given by, if it is one of the [`COUNTERS`].
    pub counter: Option<&'static str>,
}

impl Value for PieceSize {
    fn parse(text: &str) -> Result<Self> {
        let compact = fold(text).replace('-', "");
        if let Some(&(name, width)) =
            COUNTERS.iter().find(|(name, _)| name.replace('-', "") == compact)
        {
            return Ok(Self { width, counter: Some(name) });
        }
        if compact.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let error = unknown("piece", text, &COUNTERS.map(|(name, _)| name));
            let hint =
                message!(error.hint().cloned().unwrap_or_default(), ", or a length such as 5/8in");
            return Err(error.with_hint(hint));
        }
        Ok(Self { width: Length::positive(text)?, counter: None })
    }

    fn spelled(&self) -> String {
        self.counter.map_or_else(|| self.width.to_string(), String::from)
    }

    fn input() -> Input {
        Input::Length
    }
}

/// One line of words that the font can print.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Title(pub String);

impl Value for Title {
    fn parse(text: &str) -> Result<Self> {
        printable("title", text).map(Self)
    }

    fn spelled(&self) -> String {
        self.0.clone()
    }

    fn input() -> Input {
        Input::Text
    }
}

/// Words on the board itself, within the same limits as a title.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Inscription(pub String);

impl Value for Inscription {
    fn parse(text: &str) -> Result<Self> {
        printable("inscription", text).map(Self)
    }

    fn spelled(&self) -> String {
        self.0.clone()
    }

    fn input() -> Input {
        Input::Text
    }
}

/// One line that the font can set. `noun` is what an error calls it.
fn printable(noun: &str, text: &str) -> Result<String> {
    let line: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let (length, limit) = (line.chars().count(), limits::TITLE_CHARACTERS);
    if length > limit {
        return Err(Error::new(format!(
            "the {noun} has {length} characters, over the limit of {limit}"
        ))
        .with_hint("shorten it"));
    }
    match line.chars().find(|&c| !font::can_print(c)) {
        Some(missing) => Err(Error::new(format!(
            "the {noun} holds {} (U+{:04X}), which the font cannot print",
            quoted(&missing.to_string()),
            u32::from(missing)
        ))
        .with_hint("leave that character out; the font has Latin, Greek and Cyrillic letters")),
        None => Ok(line),
    }
}

impl Value for Paint {
    fn parse(text: &str) -> Result<Self> {
        Self::parse(text)
    }

    fn spelled(&self) -> String {
        self.name.clone()
    }

    fn input() -> Input {
        Input::Colour
    }
}

/// The colour of a layer in a machine file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayerColour(pub Paint);

impl Value for LayerColour {
    fn parse(text: &str) -> Result<Self> {
        let paint = Paint::parse(text)?;
        if paint.rgb == Rgb::WHITE {
            return Err(
                Error::new("a white layer cannot be seen").with_hint("choose a darker colour")
            );
        }
        Ok(Self(paint))
    }

    fn spelled(&self) -> String {
        self.0.name.clone()
    }

    fn input() -> Input {
        Input::Colour
    }
}

/// Millimetres a minute, read from `800mm/min` or `30 in/min`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Feed(pub f64);

impl Value for Feed {
    fn parse(text: &str) -> Result<Self> {
        const RANGE: std::ops::RangeInclusive<f64> = 1.0..=30_000.0;
        let lower = text.trim().to_lowercase().replace("ipm", "in/min");
        let bad = |cause: &str| {
            Error::new(format!("{} {cause}", quoted(text)))
                .with_hint("write a length a minute, as in \"800 mm/min\" or \"30 in/min\"")
        };
        if lower.parse::<f32>().is_ok_and(f32::is_normal) {
            let readings = ["mm/min", "in/min"].map(|unit| format!("{lower}{unit}"));
            return Err(bad("is not a speed").with_readings(readings));
        }
        let (length, time) = lower.rsplit_once('/').ok_or_else(|| bad("is not a speed"))?;
        let a_minute = match time.trim() {
            "min" | "minute" => 1.0,
            "s" | "sec" | "second" => 60.0,
            _ => return Err(bad("is not a speed")),
        };
        let feed = Length::unbounded(length)?.mm * a_minute;
        if RANGE.contains(&feed) {
            Ok(Self(feed))
        } else {
            Err(bad("is outside 1 to 30000 mm/min"))
        }
    }

    fn spelled(&self) -> String {
        format!("{}mm/min", decimal(self.0, 6))
    }

    fn input() -> Input {
        Input::Text
    }
}

/// Revolutions a minute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rpm(pub u32);

impl Value for Rpm {
    fn parse(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let number = lower.trim().trim_end_matches("rpm").trim();
        let speed = match number.split_once([',', ' ']) {
            Some((thousands, rest)) if rest.len() == 3 => format!("{thousands}{rest}").parse().ok(),
            _ => number.parse().ok(),
        };
        speed.filter(|speed| (1..=100_000).contains(speed)).map(Self).ok_or_else(|| {
            Error::new(format!("{} is not a spindle speed", quoted(text)))
                .with_hint("write revolutions a minute from 1 to 100000, as in 12000")
        })
    }

    fn spelled(&self) -> String {
        self.0.to_string()
    }

    fn input() -> Input {
        Input::Number
    }

    fn literal(&self) -> String {
        self.spelled()
    }
}
