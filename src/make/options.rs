//! What to make, and for which printer.

use super::SheetKind;
use crate::design::{Settings, find_key};
use crate::formats::Format;
use crate::input::{choose, switch};
use crate::{Result, Term};

/// Which files [`make`](crate::make()) writes, and overrides of the board's `[print]` table.
#[derive(Clone, Debug, Default)]
pub struct MakeOptions {
    pub(crate) sheets: Vec<SheetKind>,
    pub(crate) formats: Vec<Format>,
    pub(crate) print: Settings,
}

impl MakeOptions {
    /// The options that [`set`](Self::set) takes, named as their flags are.
    pub const NAMES: &[&str] = &[
        "sheet",
        "format",
        "paper",
        "margin",
        "pages",
        "mono",
        "ink",
        "units",
        "measured",
        "no-outline",
    ];

    /// Sets one option, as its flag does. A switch takes `true` or `false`.
    pub fn set(&mut self, option: &str, value: &str) -> Result<&mut Self> {
        let option = choose("option", option, Self::NAMES, |name| name)?;
        let term = find_key(option).map_or(Term::new(option, option), Term::from);
        self.parse(option, value).map_err(|error| error.about(term))?;
        Ok(self)
    }

    pub(super) fn wants_a_solid(&self) -> bool {
        let is_its = |format| SheetKind::Solid.formats().contains(format);
        self.sheets.contains(&SheetKind::Solid) || self.formats.iter().any(is_its)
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
            "no-outline" => self.print.outline = Some(!switch(value)?),
            setting => self.print.set(find_key(setting)?, value)?,
        }
        Ok(())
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
