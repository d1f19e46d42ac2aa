//! The library's messages as the page words them: a setting goes by its label, not by its flag or key.

use serde::Serialize;
use serde_json::{Value, json};

use crate::design::find_key;
use crate::geometry::{Length, Units};
use crate::{Change, Error, Input, Setting, limits};

/// Advice that the page has its own way to follow.
const PHRASES: &[(&str, &str)] = &[
    ("--material laser", "the laser as the material"),
    ("and add --no-outline", "and turn off `outline`"),
    (" (--no-outline)", ""),
    ("out with --no-outline", "out: turn off `outline`"),
    ("add --split", "turn on `split`"),
    ("give --size", "give the intended size"),
    ("add --board", "load its design and compare with that"),
    (
        "name the board file that it was made from, with --board",
        "load its design and compare with that",
    ),
    (" with --layout ring", ""),
    (" (--json lists them all)", ""),
    ("`ink` under [colors]", "`colors.ink` under “Colours”"),
    ("[machine]", "“Laser and router”"),
    ("jiffy board", "paper board"),
    ("the play sheet", "the paper board"),
    ("the drill sheet", "the drill template"),
    ("the paint sheet", "the colour map"),
    ("start from a wooden board such as `star`", "choose marbles or golf tees"),
    ("start from a Swedish board such as `swedish`", "choose Swedish Checkers"),
    ("\n  also: ", ".\nAlso, "),
];

/// A button that mends a problem.
#[derive(Serialize)]
struct Offer {
    label: String,
    changes: Vec<Change>,
}

/// An error or a warning, with what the page needs to put it beside its field.
pub(super) fn problem(error: &Error) -> Value {
    // A message about a line of a file has to name that file's keys.
    let spell = if error.line().is_some() { in_quotes } else { plain };
    let readings = readings(error);
    let hint = error.hint().filter(|_| readings.is_empty());
    let offers: Vec<Offer> = readings.into_iter().chain(fix(error)).collect();
    json!({
        "message": spell(error.message()),
        "hint": hint.map(spell),
        "setting": field(error),
        "fix": error.fix(),
        "offers": offers,
        "line": error.line(),
    })
}

pub(super) fn plain(message: &str) -> String {
    let reworded =
        PHRASES.iter().fold(message.to_owned(), |text, (ours, theirs)| text.replace(ours, theirs));
    let spans = reworded.split('`').enumerate().map(|(index, span)| match index % 2 {
        0 => without_flags(&with_lengths_spaced(span)),
        _ => labelled(span),
    });
    spans.collect()
}

fn in_quotes(message: &str) -> String {
    let marks = ["“", "”"].into_iter().cycle();
    let mut spans = message.split('`');
    let first = spans.next().unwrap_or_default().to_owned();
    spans.zip(marks).fold(first, |text, (span, mark)| text + mark + span)
}

/// From `--size 7-3/4in --piece 5/16in` to `--size 7 3/4 in and --piece 5/16 in`.
fn with_lengths_spaced(text: &str) -> String {
    let words: Vec<&str> = text.split(' ').collect();
    let spelled = words.iter().enumerate().map(|(index, &word)| {
        let bare = word.trim_end_matches([',', ';', '.']);
        let has_unit = bare.ends_with("in") || bare.ends_with("mm");
        if !has_unit || (bare.parse::<Length>().is_err() && Length::pair(bare).is_err()) {
            return word.to_owned();
        }
        let flag_follows = words.get(index + 1).is_some_and(|next| next.starts_with("--"));
        spaced(bare) + if flag_follows && bare == word { " and" } else { &word[bare.len()..] }
    });
    spelled.collect::<Vec<_>>().join(" ")
}

fn without_flags(text: &str) -> String {
    let mut parts = text.split("--");
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        let end = part.find(|c: char| !c.is_ascii_lowercase() && c != '-').unwrap_or(part.len());
        text + &labelled(&part[..end]) + &part[end..]
    })
}

fn labelled(name: &str) -> String {
    format!("“{}”", setting(name).map_or(name, |it| it.label))
}

fn setting(name: &str) -> Option<Setting> {
    find_key(name).ok().map(|key| key.setting())
}

/// The field that is to blame: `tool`, where a file has `machine.tool`.
fn field(error: &Error) -> Option<&'static str> {
    error.setting().map(|name| setting(name).map_or(name, |it| it.name))
}

/// Each thing that an ambiguous value may mean.
fn readings(error: &Error) -> Vec<Offer> {
    let (Some(setting), Some(readings), None) = (field(error), error.readings(), error.line())
    else {
        return Vec::new();
    };
    let offer = |reading: &String| {
        let length = Length::pair(reading).map(|[width, _]| width).or_else(|_| reading.parse());
        // Nobody means a board of 18 mm.
        let is_tiny = ["size", "bed"].contains(&setting)
            && length.is_ok_and(|length| length.mm < 2.0 * limits::SMALLEST_BOARD_MM);
        let value = if is_tiny { reading.replace("mm", "cm") } else { reading.clone() };
        Offer { label: spaced(&value), changes: vec![Change::new(setting, value)] }
    };
    readings.iter().map(offer).collect()
}

fn fix(error: &Error) -> Option<Offer> {
    let words = |change: &Change| {
        let Some(Setting { label, input, .. }) = setting(change.setting) else {
            return format!("{} {}", change.setting, change.value);
        };
        match input {
            Input::Switch => label.into(),
            Input::Choice(choices) => {
                let chosen = choices.iter().find(|(value, _)| *value == change.value);
                format!("{label}: {}", chosen.map_or(change.value.as_str(), |(_, name)| name))
            }
            _ => format!("{label}: {}", spaced(&change.value)),
        }
    };
    let label = error.fix().iter().map(words).collect::<Vec<_>>().join("; ");
    (!label.is_empty()).then(|| Offer { label, changes: error.fix().to_vec() })
}

/// From `14-1/2in` to `14 1/2 in`, and from `21inx14in` to `21 in x 14 in`.
fn spaced(value: &str) -> String {
    let side = |side: &str| {
        let (number, unit) = side.split_at(side.find(char::is_alphabetic).unwrap_or(side.len()));
        format!("{} {unit}", number.trim().replace('-', " ")).trim().to_owned()
    };
    match Length::pair(value) {
        Ok(_) => value.split('x').map(side).collect::<Vec<_>>().join(" x "),
        Err(_) => side(value),
    }
}

/// A length as its field shows it: rounded, and in the page's units.
pub(super) fn shown(name: &str, value: &str, units: Units) -> Option<String> {
    matches!(setting(name)?.input, Input::Length | Input::Area).then_some(())?;
    match Length::pair(value) {
        Ok([width, height]) => {
            Some(format!("{} x {}", units.number(width.mm), units.show(height.mm)))
        }
        Err(_) => Some(units.show(value.parse::<Length>().ok()?.mm)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_read_as_they_are_spoken() {
        assert_eq!(spaced("21inx14-1/2in"), "21 in x 14 1/2 in");
        assert_eq!(spaced("900mm/min"), "900 mm/min");
        assert_eq!(
            plain("smaller, with --size 7-3/4in --piece 5/16in; not `3in`, in a bin"),
            "smaller, with “Board size” 7 3/4 in and “Piece size” 5/16 in; not “3in”, in a bin"
        );
    }
}
