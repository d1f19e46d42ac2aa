//! How far out a hole may be, as the user gives it.

use std::str::FromStr;

use crate::geometry::Length;
use crate::input::quoted;
use crate::{Error, Result};

const FINEST_MM: f64 = 0.001;
/// From this far out, a hole could be taken for its neighbour.
const PERCENTS: std::ops::Range<f64> = 0.01..50.0;

#[derive(Clone, Copy, Debug)]
pub(super) enum Tolerance {
    Millimetres(f64),
    Pitches(f64),
}

impl Tolerance {
    pub fn mm(self, pitch: f64) -> f64 {
        match self {
            Self::Millimetres(mm) => mm,
            Self::Pitches(pitches) => pitches * pitch,
        }
    }
}

impl FromStr for Tolerance {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some(number) = text.trim().strip_suffix('%') {
            let percent = number.trim().replace(',', ".").parse().ok();
            let percent =
                percent.filter(|percent| PERCENTS.contains(percent)).ok_or_else(|| {
                    Error::new(format!(
                        "{} is no share of the pitch that a hole can be out by",
                        quoted(text)
                    ))
                    .with_hint(format!("give from {}% to under {}%", PERCENTS.start, PERCENTS.end))
                })?;
            return Ok(Self::Pitches(percent / 100.0));
        }
        let mm = text.parse::<Length>()?.mm;
        if mm < FINEST_MM {
            return Err(Error::new(format!(
                "a tolerance of {} is finer than files store their numbers",
                quoted(text)
            ))
            .with_hint(format!("give at least {FINEST_MM}mm")));
        }
        Ok(Self::Millimetres(mm))
    }
}
