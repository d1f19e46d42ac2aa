//! Settings that are whole numbers within a range.

use super::value::{Input, Value};
use crate::input::quoted;
use crate::{Error, Result};

/// Any of `units` may follow the number.
macro_rules! count {
    ($name:ident, $noun:literal, $range:expr, $units:expr) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub(crate) struct $name(pub u32);

        impl Value for $name {
            fn parse(text: &str) -> Result<Self> {
                whole(text, $noun, $range, $units).map(Self)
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
    };
}

count!(Percent, "a power in percent", 1..=100, &["%", "percent"]);
count!(Passes, "a number of passes", 1..=20, &[]);
count!(FullPower, "an S value for full power", 1..=100_000, &[]);
count!(BitAngle, "a V bit's angle in degrees", 10..=150, &["°", "degrees", "deg"]);

fn whole(
    text: &str,
    noun: &str,
    range: std::ops::RangeInclusive<u32>,
    units: &[&str],
) -> Result<u32> {
    let typed = text.trim().to_lowercase();
    let digits = units.iter().find_map(|unit| typed.strip_suffix(unit)).unwrap_or(&typed);
    digits.trim().parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
        Error::new(format!("{} is not {noun}", quoted(text))).with_hint(format!(
            "write a whole number from {} to {}",
            range.start(),
            range.end()
        ))
    })
}
