//! One entity of a DXF, and the numbers in it.

use kurbo::Point;

use crate::input::quoted;
use crate::{Error, Result};

pub(super) type Pair<'a> = (u16, &'a str);

/// The pairs from one code 0 up to the next.
#[derive(Clone, Copy)]
pub(super) struct Entity<'a>(pub &'a [Pair<'a>]);

impl<'a> Entity<'a> {
    pub fn kind(self) -> &'a str {
        self.0[0].1
    }

    pub fn text(self, code: u16) -> Option<&'a str> {
        self.0.iter().find(|pair| pair.0 == code).map(|pair| pair.1)
    }

    pub fn number_or(self, code: u16, absent: f64) -> Result<f64> {
        self.text(code).map_or(Ok(absent), number)
    }

    pub fn point(self, code: u16) -> Result<Point> {
        Ok(Point::new(self.number_or(code, 0.0)?, self.number_or(code + 10, 0.0)?))
    }

    pub fn numbers(self, code: u16) -> Result<Vec<f64>> {
        self.0.iter().filter(|pair| pair.0 == code).map(|pair| number(pair.1)).collect()
    }

    pub fn points(self, code: u16) -> Result<Vec<Point>> {
        Ok(self.numbers(code)?.into_iter().zip(self.numbers(code + 10)?).map(Point::from).collect())
    }

    pub fn flag(self, code: u16) -> Result<bool> {
        Ok(self.number_or(code, 0.0)? as i64 & 1 == 1)
    }
}

fn number(text: &str) -> Result<f64> {
    text.parse()
        .ok()
        .filter(|value: &f64| value.abs() < 1e12)
        .ok_or_else(|| damaged(&format!("{} is not a usable number", quoted(text))))
}

pub(super) fn damaged(cause: &str) -> Error {
    Error::new(format!("the DXF is cut short or malformed: {cause}"))
        .with_hint("export it again, as ASCII DXF")
}
