//! One layer of settings, as given: a built-in, a user's file, or the flags.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::machine::{Origin, parse_feed, parse_spindle};
use super::{Bit, Material, Paint};
use crate::drawing::{Rgb, font};
use crate::games::{GAMES, Game};
use crate::geometry::{Length, decimal};
use crate::input::{choose, fold, quoted, unknown};
use crate::{Error, MakeOptions, Result, limits};

/// How a setting's text is read.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Game,
    Title,
    Material,
    Bit,
    Origin,
    Length,
    LengthOrZero,
    /// A length, or this word for its absence.
    LengthOr(&'static str),
    Piece,
    Area,
    Feed,
    Spindle,
    Paint,
    LayerColour,
    Switch,
}

/// Every setting, in the order of a board file. A dot separates a table from its key.
pub(super) const KEYS: &[(&str, Kind)] = &[
    ("game", Kind::Game),
    ("title", Kind::Title),
    ("material", Kind::Material),
    ("size", Kind::Length),
    ("pitch", Kind::Length),
    ("piece", Kind::Piece),
    ("shank", Kind::LengthOr("none")),
    ("hole", Kind::Length),
    ("thickness", Kind::Length),
    ("depth", Kind::LengthOr("through")),
    ("frame", Kind::LengthOr("none")),
    ("bit", Kind::Bit),
    ("spur", Kind::LengthOrZero),
    ("colors.red", Kind::Paint),
    ("colors.orange", Kind::Paint),
    ("colors.yellow", Kind::Paint),
    ("colors.green", Kind::Paint),
    ("colors.blue", Kind::Paint),
    ("colors.violet", Kind::Paint),
    ("colors.middle", Kind::Paint),
    ("colors.ink", Kind::Paint),
    ("house-rules.full-goal-wins", Kind::Switch),
    ("house-rules.no-passing-own", Kind::Switch),
    ("house-rules.no-bonus-capture", Kind::Switch),
    ("machine.tool", Kind::Length),
    ("machine.kerf", Kind::LengthOrZero),
    ("machine.bushing", Kind::Length),
    ("machine.jig-thickness", Kind::Length),
    ("machine.bed", Kind::Area),
    ("machine.feed", Kind::Feed),
    ("machine.plunge-feed", Kind::Feed),
    ("machine.rapid-feed", Kind::Feed),
    ("machine.spindle", Kind::Spindle),
    ("machine.safe-height", Kind::Length),
    ("machine.step-down", Kind::Length),
    ("machine.origin", Kind::Origin),
    ("machine.cut-outline", Kind::Switch),
    ("machine.outline-color", Kind::LayerColour),
    ("machine.hole-color", Kind::LayerColour),
    ("machine.score-color", Kind::LayerColour),
];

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

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Game(&'static Game),
    Text(String),
    Material(Material),
    Bit(Bit),
    Origin(Origin),
    Length(Length),
    /// `none` or `through`.
    Absent(&'static str),
    Counter(&'static str, Length),
    Area([Length; 2]),
    Feed(f64),
    Spindle(u32),
    Paint(Paint),
    Switch(bool),
}

impl Value {
    /// Text that reads back as this value.
    pub fn spelled(&self) -> String {
        match self {
            Self::Game(game) => game.key.into(),
            Self::Text(text) => text.clone(),
            Self::Material(material) => material.name().into(),
            Self::Bit(bit) => bit.name().into(),
            Self::Origin(origin) => origin.name().into(),
            Self::Length(length) => length.to_string(),
            Self::Absent(word) | Self::Counter(word, _) => (*word).into(),
            Self::Area([width, height]) => format!("{width}x{height}"),
            Self::Feed(feed) => format!("{}mm/min", decimal(*feed, 6)),
            Self::Spindle(speed) => speed.to_string(),
            Self::Paint(paint) => paint.name.clone(),
            Self::Switch(on) => on.to_string(),
        }
    }
}

/// Values are checked one by one as they are set; [`resolve`](super::resolve) checks them together.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Settings(pub BTreeMap<&'static str, Value>);

impl Settings {
    pub fn set(&mut self, key: &str, text: &str) -> Result<()> {
        let (key, kind) = find_key(key)?;
        let value = parse(kind, text).map_err(|error| error.about(key))?;
        self.0.insert(key, value);
        Ok(())
    }

    pub fn get(&self, key: &str) -> Option<&Value> {
        self.0.get(key)
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn length(&self, key: &str) -> Option<Length> {
        match self.get(key)? {
            Value::Length(length) | Value::Counter(_, length) => Some(*length),
            _ => None,
        }
    }

    pub fn mm(&self, key: &str) -> Option<f64> {
        self.length(key).map(|length| length.mm)
    }

    pub fn material(&self) -> Material {
        match self.get("material") {
            Some(Value::Material(material)) => *material,
            _ if self.length("shank").is_some() => Material::Wood,
            _ => Material::Wallboard,
        }
    }

    /// These settings under `top`, less the inherited values that `top` makes stale.
    pub fn under(&self, top: &Self) -> Self {
        let mut merged = self.clone();
        merged.0.extend(top.0.clone());
        let paper = merged.material() == Material::Paper;
        let pegs = merged.length("shank").is_some();
        let mut stale: Vec<&str> = Vec::new();
        if paper != (self.material() == Material::Paper) {
            stale.extend(["piece", "shank", "hole", "thickness", "depth", "frame", "bit", "spur"]);
        }
        // Giving again what is inherited still counts: the user asked for that value to lead.
        for &key in top.0.keys() {
            stale.extend(match key {
                "size" | "pitch" if paper => &["size", "pitch", "piece", "hole"][..],
                "piece" | "hole" if paper => &["size", "pitch", "piece", "hole"],
                "size" | "pitch" => &["size", "pitch"],
                "shank" if pegs => &["hole"],
                "shank" => &["piece", "hole", "depth"],
                "material" if pegs => &["thickness", "depth", "frame"],
                "material" if !paper => &["thickness", "depth", "frame", "hole"],
                "thickness" if pegs => &["depth"],
                "piece" | "thickness" if !pegs => &["hole", "depth"],
                "hole" if !pegs => &["depth"],
                "bit" => &["spur"],
                _ => &[],
            });
        }
        if top.has("shank") && self.length("shank").is_none() {
            stale.extend(["piece", "depth"]);
        }
        // "Through" is a choice of construction; no other number bears on it.
        let stays_through =
            self.get("depth") == Some(&Value::Absent("through")) && !top.has("material");
        merged.0.retain(|key, _| {
            top.has(key) || !stale.contains(key) || (*key == "depth" && stays_through)
        });
        if top.has("game") && top.get("game") != self.get("game") {
            merged.0.retain(|key, _| top.has(key) || !key.starts_with("house-rules."));
        }
        merged
    }
}

/// The canonical form of a table name or key, whichever way it is spelled.
pub(super) fn canonical(key: &str) -> String {
    let parts = key.split('.').map(|part| match fold(part).replace("colour", "color").as_str() {
        "color" => "colors".into(),
        "purple" => "violet".into(),
        "centre" | "center" => "middle".into(),
        "house-rule" | "houserules" => "house-rules".into(),
        "spindle-speed" => "spindle".into(),
        "plunge" => "plunge-feed".into(),
        other => other.to_owned(),
    });
    parts.collect::<Vec<_>>().join(".")
}

/// Finds a setting by its full name or, as flags and fixes do, by a machine setting's last part.
pub(super) fn find_key(typed: &str) -> Result<(&'static str, Kind)> {
    let key = canonical(typed);
    let known = |name: &str| name == key || name.strip_prefix("machine.") == Some(&key);
    KEYS.iter().copied().find(|(name, _)| known(name)).ok_or_else(|| {
        let (table, leaf) = split_key(&key);
        let in_table =
            KEYS.iter().map(|(name, _)| split_key(name)).filter(|parts| parts.0 == table);
        let mut names: Vec<&str> = in_table.map(|(_, leaf)| leaf).collect();
        if table.is_empty() {
            names.extend(["extends", "version"]);
        }
        let error = unknown("key", split_key(typed).1, &names);
        match KEYS.iter().map(|(name, _)| split_key(name)).find(|parts| parts.1 == leaf) {
            Some(("", _)) => error.with_hint(format!("move `{leaf}` up, above the first [table]")),
            Some((home, _)) => error.with_hint(format!("move `{leaf}` under [{home}]")),
            None if ["extends", "version"].contains(&leaf) => {
                error.with_hint(format!("move `{leaf}` up, above the first [table]"))
            }
            None if MakeOptions::NAMES.contains(&leaf) => error.with_hint(format!(
                "`{leaf}` is not part of a board; give `make` the flag --{leaf}"
            )),
            None => error,
        }
    })
}

/// The table, empty at the top level, and the key within it.
pub(super) fn split_key(key: &str) -> (&str, &str) {
    key.split_once('.').unwrap_or(("", key))
}

fn parse(kind: Kind, text: &str) -> Result<Value> {
    let word = fold(text);
    Ok(match kind {
        Kind::Game => Value::Game(parse_game(text)?),
        Kind::Title => Value::Text(parse_title(text)?),
        Kind::Material => {
            Value::Material(choose("material", text, &Material::ALL, Material::name)?)
        }
        Kind::Bit if word == "forstner" => Value::Bit(Bit::Flat),
        Kind::Bit if word == "ball-nose" => Value::Bit(Bit::Ball),
        Kind::Bit => Value::Bit(choose("bit", text, &Bit::ALL, Bit::name)?),
        Kind::Origin if word == "center" => Value::Origin(Origin::Centre),
        Kind::Origin => Value::Origin(choose("origin", text, &Origin::ALL, Origin::name)?),
        Kind::LengthOr(absent) if word == absent => Value::Absent(absent),
        Kind::LengthOr(absent) if word.starts_with(|c: char| c.is_ascii_alphabetic()) => {
            return Err(Error::new(format!("{} is not a length", quoted(text)))
                .with_hint(format!("write a length such as 1/2in, or `{absent}`")));
        }
        Kind::Length | Kind::LengthOr(_) => Value::Length(Length::positive(text)?),
        Kind::LengthOrZero => Value::Length(text.parse()?),
        Kind::Piece => parse_piece(text)?,
        Kind::Area => Value::Area(Length::pair(text)?),
        Kind::Feed => Value::Feed(parse_feed(text)?),
        Kind::Spindle => Value::Spindle(parse_spindle(text)?),
        Kind::Paint => Value::Paint(Paint::parse(text)?),
        Kind::LayerColour => match Paint::parse(text)? {
            Paint { rgb: Rgb::WHITE, .. } => {
                return Err(
                    Error::new("a white layer cannot be seen").with_hint("choose a darker colour")
                );
            }
            paint => Value::Paint(paint),
        },
        Kind::Switch => Value::Switch(crate::input::switch(text)?),
    })
}

fn parse_game(text: &str) -> Result<&'static Game> {
    let by_name = GAMES.iter().copied().find(|game| fold(game.name) == fold(text));
    by_name.map_or_else(|| choose("game", text, &GAMES, |game| game.key), Ok)
}

fn parse_piece(text: &str) -> Result<Value> {
    let compact = fold(text).replace('-', "");
    if let Some(&(name, size)) = COUNTERS.iter().find(|(name, _)| name.replace('-', "") == compact)
    {
        return Ok(Value::Counter(name, size));
    }
    if compact.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let error = unknown("piece", text, &COUNTERS.map(|(name, _)| name));
        let hint = format!("{}, or a length such as 5/8in", error.hint().unwrap_or_default());
        return Err(error.with_hint(hint));
    }
    Length::positive(text).map(Value::Length)
}

fn parse_title(text: &str) -> Result<String> {
    let title: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
    let (length, limit) = (title.chars().count(), limits::TITLE_CHARACTERS);
    if length > limit {
        return Err(Error::new(format!(
            "the title has {length} characters, over the limit of {limit}"
        ))
        .with_hint("shorten it"));
    }
    match title.chars().find(|&c| !font::can_print(c)) {
        Some(missing) => Err(Error::new(format!(
            "the title holds {} (U+{:04X}), which the font cannot print",
            quoted(&missing.to_string()),
            u32::from(missing)
        ))
        .with_hint("leave it out; the font has Latin, Greek and Cyrillic letters")),
        None => Ok(title),
    }
}
