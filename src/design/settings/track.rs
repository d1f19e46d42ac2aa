//! The `[track]` table: a family's own race board.

use std::ops::Range;
use std::sync::Arc;

use kurbo::Point;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::value::{Input, Value};
use crate::games::{SoundTrack, Track};
use crate::geometry::decimal;
use crate::geometry::trig::hypot;
use crate::input::{fold, quoted, switch, unknown};
use crate::{Error, Result, limits};

/// The first four are needed.
const KEYS: [&str; 6] = ["seats", "way", "safe", "home", "centre", "shortcuts"];

#[derive(Clone, Debug)]
pub(crate) struct OwnTrack(pub Arc<SoundTrack>);

impl PartialEq for OwnTrack {
    fn eq(&self, other: &Self) -> bool {
        self.0.track == other.0.track
    }
}

fn spelled_key(typed: &str) -> String {
    fold(typed).replace("center", "centre")
}

impl OwnTrack {
    /// `text` is what `table` was parsed from, and `heading` the part of it that names the table.
    pub fn read(table: &DeTable, text: &str, heading: Range<usize>) -> Result<Self> {
        let track = Self::read_draft(table, text, heading.clone())?;
        SoundTrack::new(track).map(Self).map_err(|error| error.at(text, heading))
    }

    /// The track in this text, even if it is half drawn.
    pub fn draft(text: &str) -> Result<Track> {
        with_table(text, |table| Self::read_draft(table, text, 0..0))
    }

    fn read_draft(table: &DeTable, text: &str, heading: Range<usize>) -> Result<Track> {
        if let Some((key, _)) =
            table.iter().find(|(key, _)| !KEYS.contains(&&*spelled_key(key.get_ref())))
        {
            let hint =
                format!("a track has {}; other keys go above the first [table]", KEYS.join(", "));
            return Err(unknown("key", key.get_ref(), &KEYS).with_hint(hint).at(text, key.span()));
        }
        let entry = |name: &str| {
            let mut found = table.iter().filter(|(key, _)| spelled_key(key.get_ref()) == name);
            match (found.next(), found.next()) {
                (value, None) => Ok(value.map(|(_, value)| value)),
                (_, Some((again, _))) => Err(Error::new(format!("`{name}` is set twice"))
                    .with_hint("remove one of the two lines")
                    .at(text, again.span())),
            }
        };
        let needed = |name: &str| {
            entry(name)?.ok_or_else(|| {
                let hint = format!(
                    "it needs {}; a new Swedish board file shows them",
                    KEYS[..4].join(", ")
                );
                Error::new(format!("the track has no `{name}`"))
                    .with_hint(hint)
                    .at(text, heading.clone())
            })
        };
        let shortcuts =
            entry("shortcuts")?.map(|it| read_holes("shortcuts", it, limits::WAY_HOLES, text));
        let centre = entry("centre")?.map(|value| {
            let typed = value.get_ref().as_str().or(text.get(value.span())).unwrap_or_default();
            switch(typed).map_err(|error| error.at(text, value.span()))
        });
        let holes = |name, most| read_holes(name, needed(name)?, most, text);
        Ok(Track {
            seats: read_seats(needed("seats")?, text)?,
            way: holes("way", limits::WAY_HOLES)?,
            safe: holes("safe", limits::SAFE_HOLES)?,
            home: holes("home", limits::HOME_HOLES)?,
            centre: centre.transpose()?.unwrap_or(false),
            shortcuts: shortcuts.transpose()?.unwrap_or_default(),
            colours: None,
        })
    }

    /// The table's lines, each with what it means.
    pub fn lines(&self) -> Vec<(String, &'static str)> {
        let Track { seats, way, safe, home, centre, shortcuts, .. } = &self.0.track;
        let list = |name: &str, holes: &[Point]| {
            let pair = |at: &Point| format!("[{},{}]", decimal(at.x, 6), decimal(at.y, 6));
            format!("{name} = [{}]", holes.iter().map(pair).collect::<Vec<_>>().join(", "))
        };
        let mut lines = vec![
            (format!("seats = {seats}"), "2 to 6; each is the bottom one, turned about the centre"),
            (
                list("way", way),
                "from the entry, as the marbles travel, to the hole before the next entry",
            ),
            (list("safe", safe), "in the order that they are reached"),
            (list("home", home), "one hole for each marble"),
        ];
        lines.extend(centre.then(|| ("centre = true".into(), "a hole at the centre")));
        lines.extend(
            (!shortcuts.is_empty())
                .then(|| (list("shortcuts", shortcuts), "the holes of the way that lead to it")),
        );
        lines
    }

    /// As the setting takes it.
    pub fn text(&self) -> String {
        self.joined("\n")
    }

    fn joined(&self, between: &str) -> String {
        self.lines().into_iter().map(|(line, _)| line).collect::<Vec<_>>().join(between)
    }
}

impl Value for OwnTrack {
    fn parse(text: &str) -> Result<Self> {
        with_table(text, |table| Self::read(table, text, 0..0))
    }

    fn spelled(&self) -> String {
        self.text()
    }

    fn input() -> Input {
        Input::Table
    }

    fn literal(&self) -> String {
        format!("{{ {} }}", self.joined(", "))
    }
}

/// `text` is the table's lines, with or without its `[track]` heading.
fn with_table<T>(text: &str, read: impl Fn(&DeTable) -> Result<T>) -> Result<T> {
    let root = DeTable::parse(text).map_err(|error| {
        Error::new(format!("this is not valid TOML: {}", error.message()))
            .with_hint("write lines such as seats = 4 and home = [[-5,-6], [-6,-6]]")
            .at(text, error.span().unwrap_or_default())
    })?;
    let root = root.get_ref();
    let headed =
        root.get("track").and_then(|it| it.get_ref().as_table()).filter(|_| root.len() == 1);
    read(headed.unwrap_or(root))
}

fn number(value: &DeValue) -> Option<f64> {
    match value {
        DeValue::Integer(whole) if whole.radix() == 10 => whole.as_str().parse().ok(),
        DeValue::Float(decimal) => decimal.as_str().parse().ok(),
        DeValue::String(quoted) => quoted.trim().parse().ok(),
        _ => None,
    }
}

fn read_seats(value: &Spanned<DeValue>, text: &str) -> Result<usize> {
    (2..=6u8)
        .find(|&seats| number(value.get_ref()) == Some(seats.into()))
        .map(usize::from)
        .ok_or_else(|| {
            let typed = quoted(text.get(value.span()).unwrap_or_default());
            Error::new(format!("{typed} is not a number of seats from 2 to 6"))
                .with_hint("write how many homes the board has, as in seats = 4")
                .at(text, value.span())
        })
}

fn read_holes(name: &str, value: &Spanned<DeValue>, most: usize, text: &str) -> Result<Vec<Point>> {
    let refuse = |message: String, span| {
        Error::new(message)
            .with_hint(format!(
                "list each hole as [x, y], in pitches from the centre: {name} = [[0,-5], [0,-4.5]]"
            ))
            .at(text, span)
    };
    let Some(holes) = value.get_ref().as_array() else {
        return Err(refuse(format!("`{name}` is not a list of holes"), value.span()));
    };
    if holes.len() > most {
        return Err(Error::new(format!(
            "`{name}` has {} holes, over the limit of {most}",
            holes.len()
        ))
        .with_hint("list the bottom player's share only")
        .at(text, value.span()));
    }
    let hole = |pair: &Spanned<DeValue>| {
        let typed = quoted(text.get(pair.span()).unwrap_or_default());
        let parts = pair.get_ref().as_array().into_iter().flatten();
        match parts.map(|part| number(part.get_ref())).collect::<Vec<_>>()[..] {
            [Some(x), Some(y)] if hypot(x, y) <= limits::TRACK_REACH => {
                // To the decimals that are stored, so that a saved board has the same holes.
                Ok(Point::new((x * 1e6).round() / 1e6, (y * 1e6).round() / 1e6))
            }
            [Some(_), Some(_)] => Err(refuse(
                format!(
                    "{typed} is not within the limit of {} pitches from the centre",
                    limits::TRACK_REACH
                ),
                pair.span(),
            )),
            _ => Err(refuse(format!("{typed} is not a pair of numbers"), pair.span())),
        }
    };
    holes.iter().map(hole).collect()
}
