//! Settings that are speeds or whole numbers.

use std::ops::RangeInclusive;

use super::value::{Input, Value, value};
use crate::geometry::{Length, ambiguous, decimal};
use crate::input::quoted;
use crate::{Error, Result};

/// Reads `text`, unless its point or comma could as well mark thousands as decimals: `1.200 mm/min`.
/// A point is taken for decimals where `read` refuses the larger reading.
fn unambiguous<T>(text: &str, read: impl Fn(&str) -> Result<T>) -> Result<T> {
    let typed = text.trim().trim_start_matches('+');
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    let (whole, rest) = typed.split_at(digits(typed));
    if (1..=3).contains(&whole.len())
        && !whole.starts_with('0')
        && let Some(rest) = rest.strip_prefix(['.', ','])
        && digits(rest) == 3
    {
        let (group, unit) = rest.split_at(3);
        let small = written(format!("{whole}.{group}").parse().unwrap_or_default());
        let readings = [format!("{whole}{group}{unit}"), format!("{small}{unit}")];
        let is_point = typed[whole.len()..].starts_with('.');
        if !is_point || read(&readings[0]).is_ok() {
            let mark = if is_point { "point" } else { "comma" };
            let cause = format!("is ambiguous: the {mark} could mark thousands or decimals");
            return Err(ambiguous(text, &cause, readings));
        }
    }
    read(text)
}

/// Never with just three decimals, which could be read as thousands.
fn written(number: f64) -> String {
    let text = decimal(number, 6);
    if text.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3) {
        text + "0"
    } else {
        text
    }
}

/// Millimetres a minute, read from `800mm/min` or `30 in/min`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Feed(pub f64);

impl Feed {
    fn read(text: &str) -> Result<Self> {
        const RANGE: RangeInclusive<f64> = 1.0..=30_000.0;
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
}

value!(Feed, Text, |text| unambiguous(text, Self::read), |it| format!("{}mm/min", written(it.0)));

/// Revolutions a minute.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Rpm(pub u32);

impl Value for Rpm {
    fn parse(text: &str) -> Result<Self> {
        let lower = text.to_lowercase();
        let number = lower.trim().trim_end_matches("rpm").trim();
        // No spindle turns at 12 rpm and a fraction, so a comma or a space marks thousands.
        let digits = match number.split_once([',', ' ']) {
            Some((thousands, rest)) if rest.len() == 3 => format!("{thousands}{rest}"),
            _ => number.to_owned(),
        };
        let read = |digits: &str| {
            digits.parse().ok().filter(|speed| (1..=100_000).contains(speed)).ok_or_else(|| {
                Error::new(format!("{} is not a spindle speed", quoted(text)))
                    .with_hint("write revolutions a minute from 1 to 100000, as in 12000")
            })
        };
        unambiguous(&digits, read).map(Self)
    }

    fn spelled(&self) -> String {
        self.0.to_string()
    }

    fn input() -> Input {
        Input::Number
    }
}

/// Millimetres a second, each second, read from `200 mm/s2` or `8 in/sec^2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Acceleration(pub f64);

impl Acceleration {
    fn read(text: &str) -> Result<Self> {
        let bad = |cause: &str| {
            Error::new(format!("{} {cause}", quoted(text)))
                .with_hint("write it as in \"200 mm/s2\"; GRBL shows it as $120")
        };
        let lower = text.trim().to_lowercase().replace('²', "2").replace('^', "");
        let length = ["/s2", "/sec2", "/s/s"].iter().find_map(|unit| lower.strip_suffix(unit));
        let rate = Length::unbounded(length.ok_or_else(|| bad("is not an acceleration"))?)?.mm;
        if (1.0..=100_000.0).contains(&rate) {
            Ok(Self(rate))
        } else {
            Err(bad("is outside 1 to 100000 mm/s2"))
        }
    }
}

value!(Acceleration, Text, |text| unambiguous(text, Self::read), |it| format!(
    "{}mm/s2",
    written(it.0)
));

/// Any of `units` may follow the number.
macro_rules! count {
    ($name:ident, $noun:literal, $range:expr, $units:expr) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $name(pub u32);

        value!($name, Number, |text| whole(text, $noun, $range, $units).map(Self), |it| it
            .0
            .to_string());
    };
}

count!(Percent, "a power in percent", 1..=100, &["%", "percent"]);
count!(Dpi, "a resolution in dots an inch", 10..=2400, &["dpi"]);
count!(Passes, "a number of passes", 1..=20, &[]);
count!(FullPower, "an S value for full power", 1..=100_000, &[]);
count!(BitAngle, "a V bit's angle in degrees", 10..=150, &["°", "degrees", "deg"]);

fn whole(text: &str, noun: &str, range: RangeInclusive<u32>, units: &[&str]) -> Result<u32> {
    let (least, most) = (range.start(), range.end());
    unambiguous(text, |text| {
        let typed = text.trim().to_lowercase();
        let digits = units.iter().find_map(|unit| typed.strip_suffix(unit)).unwrap_or(&typed);
        digits.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            Error::new(format!("{} is not {noun}", quoted(text)))
                .with_hint(format!("write a whole number from {least} to {most}"))
        })
    })
}

/// The length of a line of words.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Characters(pub usize);

value!(
    Characters,
    Number,
    |text| {
        let most = crate::limits::TITLE_CHARACTERS;
        text.trim().parse().ok().filter(|count| (1..=most).contains(count)).map(Self).ok_or_else(
            || {
                Error::new(format!("{} is not a number of characters", quoted(text)))
                    .with_hint(format!("write a whole number from 1 to {most}"))
            },
        )
    },
    |it| it.0.to_string()
);
