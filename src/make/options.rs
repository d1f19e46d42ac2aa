//! What to make, and for which printer.

use super::SheetKind;
use crate::design::MAKE_OPTIONS;
use crate::drawing::{Paper, Printer};
use crate::formats::Format;
use crate::geometry::{INCH, Length, Units};
use crate::input::{choose, fold, quoted, switch, unknown};
use crate::{Error, Result, limits};

/// The options of [`make`](crate::make()) that are not part of the board.
#[derive(Clone, Debug, Default)]
pub struct MakeOptions {
    pub(crate) sheets: Vec<SheetKind>,
    pub(crate) formats: Vec<Format>,
    paper: Option<Paper>,
    margin: Option<f64>,
    pub(crate) pages: Option<usize>,
    pub(crate) mono: bool,
    units: Option<Units>,
    measured: Option<[Length; 2]>,
    pub(crate) no_outline: bool,
}

impl MakeOptions {
    /// The options that [`set`](Self::set) takes, named as their flags are.
    pub const NAMES: &[&str] = MAKE_OPTIONS;

    /// Sets one option, as its flag does. A switch takes `true` or `false`.
    pub fn set(&mut self, option: &str, value: &str) -> Result<&mut Self> {
        let option = choose("option", option, Self::NAMES, |name| name)?;
        self.parse(option, value).map_err(|error| error.about(option))?;
        Ok(self)
    }

    fn parse(&mut self, option: &str, value: &str) -> Result<()> {
        match option {
            "sheet" => {
                self.sheets =
                    list(value, |word| choose("sheet", word, SheetKind::ALL, SheetKind::name))?
            }
            "format" => {
                self.formats =
                    list(value, |word| choose("format", word, &Format::ALL, Format::name))?
            }
            "paper" => self.paper = Some(value.parse()?),
            "margin" => self.margin = Some(value.parse::<Length>()?.mm),
            "pages" => self.pages = Some(parse_pages(value)?),
            "mono" => self.mono = switch(value)?,
            "units" => self.units = Some(parse_units(value)?),
            "measured" => self.measured = Some(Length::pair(value)?),
            _ => self.no_outline = switch(value)?,
        }
        Ok(())
    }

    pub(crate) fn printer(&self) -> Result<Printer> {
        let paper = self.paper.clone().unwrap_or(Paper::usual(Units::Inches));
        let units = self.units.unwrap_or(paper.units());
        Printer::new(paper, self.margin.unwrap_or(INCH / 4.0), units, self.measured)
    }
}

/// Words between commas. An empty list is read as one empty word, to get that word's error.
fn list<T: PartialEq>(text: &str, parse: impl Fn(&str) -> Result<T>) -> Result<Vec<T>> {
    let words: Vec<&str> = text.split(',').filter(|word| !word.trim().is_empty()).collect();
    let mut items = Vec::new();
    for word in if words.is_empty() { vec![""] } else { words } {
        let item = parse(word)?;
        if !items.contains(&item) {
            items.push(item);
        }
    }
    Ok(items)
}

fn parse_pages(text: &str) -> Result<usize> {
    text.trim().parse().ok().filter(|pages| (1..=limits::PAGES).contains(pages)).ok_or_else(|| {
        Error::new(format!("{} is not a number of pages from 1 to {}", quoted(text), limits::PAGES))
            .with_hint("write a whole number, such as 4")
    })
}

fn parse_units(text: &str) -> Result<Units> {
    match fold(text).as_str() {
        "in" | "inch" | "inches" => Ok(Units::Inches),
        "mm" | "metric" | "millimetres" | "millimeters" => Ok(Units::Millimetres),
        _ => Err(unknown("unit", text, &["in", "mm"])),
    }
}
