//! How quickly a machine gets up to speed.

use super::value::{Input, Value};
use crate::geometry::{Length, decimal};
use crate::input::quoted;
use crate::{Error, Result};

/// Millimetres a second, each second, read from `200 mm/s2` or `8 in/sec^2`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Acceleration(pub f64);

impl Value for Acceleration {
    fn parse(text: &str) -> Result<Self> {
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

    fn spelled(&self) -> String {
        format!("{}mm/s2", decimal(self.0, 6))
    }

    fn input() -> Input {
        Input::Text
    }
}
