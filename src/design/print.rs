//! The `[print]` table: the paper, the printer, and how much ink to use.

use std::fmt;
use std::str::FromStr;

use crate::geometry::{Length, Units};
use crate::input::{fold, unknown};
use crate::message::message;
use crate::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Full,
    /// The same colours, as outlines and pale tints.
    Light,
}

/// What is named on a paper board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Labels {
    Holes,
    None,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Print {
    pub paper: Paper,
    /// On all four edges; `None` for margins that suit common printers.
    pub margin: Option<Length>,
    /// Makes a paper board the largest that goes on so many.
    pub pages: Option<usize>,
    /// Black and white, to colour in.
    pub mono: bool,
    pub ink: Ink,
    pub labels: Labels,
    /// How far a paper board's border goes on past the trim, in millimetres.
    pub bleed: f64,
    /// Of a PNG.
    pub dpi: u32,
    /// Which leads in printed dimensions; `None` for the one that suits the paper.
    pub units: Option<Units>,
    /// What the rulers along the short and the long edge came out as.
    pub measured: Option<[Length; 2]>,
    /// Whether machine files cut the blank's edge.
    pub outline: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Paper {
    /// `edges` are the short one, then the long one. `units` are the ones that suit it.
    Sheet { name: String, edges: [Length; 2], units: Units },
    /// One page the size of the blank.
    Full,
}

const fn a_size(short: f64, long: f64) -> [Length; 2] {
    [Length::millimetres(short), Length::millimetres(long)]
}

/// Each one's word, its name and its edges.
pub(super) const NAMED: [(&str, &str, [Length; 2]); 9] = [
    ("letter", "Letter", [Length::inches(8.5), Length::inches(11.0)]),
    ("a4", "A4", a_size(210.0, 297.0)),
    ("legal", "Legal", [Length::inches(8.5), Length::inches(14.0)]),
    ("tabloid", "Tabloid", [Length::inches(11.0), Length::inches(17.0)]),
    ("a5", "A5", a_size(148.0, 210.0)),
    ("a3", "A3", a_size(297.0, 420.0)),
    ("a2", "A2", a_size(420.0, 594.0)),
    ("a1", "A1", a_size(594.0, 841.0)),
    ("a0", "A0", a_size(841.0, 1189.0)),
];

impl Paper {
    fn named(index: usize) -> Self {
        let (_, name, edges) = NAMED[index];
        Self::Sheet { name: name.into(), edges, units: edges[0].units }
    }

    /// Letter or A4.
    pub fn standard(units: Units) -> Self {
        Self::named(units.pick(0, 1))
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Sheet { name, .. } => name,
            Self::Full => "full",
        }
    }

    pub fn units(&self) -> Units {
        match self {
            Self::Sheet { units, .. } => *units,
            Self::Full => Units::Inches,
        }
    }
}

impl FromStr for Paper {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let word = fold(text);
        let word = word.strip_prefix("us-").unwrap_or(&word);
        if word == "full" {
            return Ok(Self::Full);
        }
        if let Some(index) = NAMED.iter().position(|(known, ..)| *known == word) {
            return Ok(Self::named(index));
        }
        if !word.starts_with(|c: char| c.is_numeric() || c == '.') {
            let words: Vec<&str> = NAMED.iter().map(|paper| paper.0).chain(["full"]).collect();
            let error = unknown("paper", text, &words);
            let hint =
                message!(error.hint().cloned().unwrap_or_default(), ", or a size such as 13x19in");
            return Err(error.with_hint(hint));
        }
        let [a, b] = Length::pair(text)?;
        let edges = if a.mm <= b.mm { [a, b] } else { [b, a] };
        let name = format!("{} × {}", b.units.number(edges[0].mm), b.units.show(edges[1].mm));
        let is_a_size = (edges[1].mm / edges[0].mm - std::f64::consts::SQRT_2).abs() < 0.01
            && b.units == Units::Millimetres;
        Ok(Self::Sheet {
            name,
            edges,
            units: if is_a_size { Units::Millimetres } else { Units::Inches },
        })
    }
}

/// As it is typed.
impl fmt::Display for Paper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Full => f.write_str("full"),
            Self::Sheet { name, edges: [short, long], .. } => {
                match NAMED.iter().find(|paper| paper.1 == name) {
                    Some((word, ..)) => f.write_str(word),
                    None => write!(f, "{short}x{long}"),
                }
            }
        }
    }
}
