//! The library's messages as the page words them: a setting goes by its label.

use serde_json::{Value, json};

use crate::design::{Key, find_key};
use crate::geometry::{INCH, Length, Units};
use crate::{Change, Error, Input, Part, limits};

/// The designer's [`Spelling`](crate::Spelling).
pub(super) fn spelling(part: &Part) -> String {
    let change = |change: &Change| format!("“{}”", labelled(change));
    match part {
        Part::Text(text) => {
            let mut marks = ['“', '”'].into_iter().cycle();
            text.chars().filter_map(|c| if c == '`' { marks.next() } else { Some(c) }).collect()
        }
        Part::Quoted(text) => format!("“{text}”"),
        Part::Setting(setting) => format!("“{}”", setting.label),
        Part::Change(only) => change(only),
        Part::Changes(all) => all.iter().map(change).collect::<Vec<_>>().join(" and "),
        Part::Sheet(sheet) => format!("the {}", sheet.label),
        Part::Length { shown, .. } => shown.clone(),
        Part::Also => ".\nAlso, ".into(),
    }
}

fn labelled(Change { setting, shown, .. }: &Change) -> String {
    if shown.is_empty() { setting.label.into() } else { format!("{}: {shown}", setting.label) }
}

/// As an edit takes them.
pub(super) fn changes(changes: &[Change]) -> Value {
    changes.iter().map(|it| json!([it.setting.name, it.value])).collect()
}

/// An error or a warning, with what the page needs to put it beside its field. Each of its
/// `offers` is a button that mends it.
pub(super) fn problem(error: &Error) -> Value {
    let offer = |label: &str, to: &[Change]| json!({ "label": label, "changes": changes(to) });
    let readings = readings(error);
    let fix = error.fix();
    let mut offers: Vec<Value> =
        readings.iter().map(|it| offer(&it.shown, std::slice::from_ref(it))).collect();
    if !fix.is_empty() {
        let order = |Change { setting, shown, .. }: &Change| match shown.is_empty() {
            true => setting.label.into(),
            false => format!("Set “{}” to {shown}", setting.label),
        };
        offers.push(offer(&fix.iter().map(order).collect::<Vec<_>>().join("; "), fix));
    }
    json!({
        "message": error.message().spelled(spelling),
        "hint": error.hint().filter(|_| readings.is_empty()).map(|hint| hint.spelled(spelling)),
        "setting": error.setting().map(|setting| setting.name),
        "offers": offers,
        "line": error.line(),
    })
}

/// Each thing that an ambiguous value in a field may mean.
fn readings(error: &Error) -> Vec<Change> {
    let key = error.setting().and_then(|setting| find_key(setting.name).ok());
    let (Some(key), Some(readings), None) = (key, error.readings(), error.line()) else {
        return Vec::new();
    };
    let change = |reading: &String| {
        let length = Length::pair(reading).map(|[width, _]| width).or_else(|_| reading.parse());
        // Nobody means a board of 18 mm.
        let is_tiny = matches!(key, Key::Size | Key::Bed)
            && length.is_ok_and(|length| length.mm < 2.0 * limits::SMALLEST_BOARD_MM);
        key.to(if is_tiny { reading.replace("mm", "cm") } else { reading.clone() })
    };
    let mut changes: Vec<Change> = readings.iter().map(change).collect();
    // Nor a marble of 16 in.
    let is_small = !matches!(key, Key::Size | Key::Bed | Key::Measured | Key::Paper);
    changes.sort_by_key(|it| {
        is_small && it.value.parse::<Length>().is_ok_and(|length| length.mm > 2.0 * INCH)
    });
    changes
}

/// A length as its field shows it: rounded, and in the page's units.
pub(super) fn shown(key: Key, value: &str, units: Units) -> Option<String> {
    matches!(key.setting().input, Input::Length | Input::Area).then_some(())?;
    match Length::pair(value) {
        Ok([width, height]) => {
            Some(format!("{} x {}", units.number(width.mm), units.show(height.mm)))
        }
        Err(_) => Some(units.show(value.parse::<Length>().ok()?.mm)),
    }
}
