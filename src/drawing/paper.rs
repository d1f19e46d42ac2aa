//! Paper sizes, and what a printer can reach of them.

use std::str::FromStr;

use kurbo::{Rect, Size};

use super::ruler;
use crate::geometry::{Length, Units, decimal};
use crate::input::{fold, unknown};
use crate::{Change, Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Paper {
    /// The short edge, then the long one.
    Sheet { name: String, edges: [f64; 2], units: Units },
    /// One page the size of the blank.
    Full,
}

const NAMED: [(&str, Length, Length); 5] = [
    ("Letter", Length::inches(8.5), Length::inches(11.0)),
    ("A4", Length::millimetres(210.0), Length::millimetres(297.0)),
    ("Legal", Length::inches(8.5), Length::inches(14.0)),
    ("Tabloid", Length::inches(11.0), Length::inches(17.0)),
    ("A3", Length::millimetres(297.0), Length::millimetres(420.0)),
];

impl Paper {
    fn named(index: usize) -> Self {
        let (name, short, long) = NAMED[index];
        Self::Sheet { name: name.into(), edges: [short.mm, long.mm], units: short.units }
    }

    /// Letter or A4.
    pub fn usual(units: Units) -> Self {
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
        if let Some(index) = NAMED.iter().position(|(name, ..)| name.eq_ignore_ascii_case(word)) {
            return Ok(Self::named(index));
        }
        if !word.starts_with(|c: char| c.is_numeric() || c == '.') {
            let error = unknown("paper", text, &["letter", "a4", "legal", "tabloid", "a3", "full"]);
            let hint = format!("{}, or a size such as 13x19in", error.hint().unwrap_or_default());
            return Err(error.with_hint(hint));
        }
        let [a, b] = Length::pair(text)?;
        let edges = [a.mm.min(b.mm), a.mm.max(b.mm)];
        let name = format!("{} × {}", b.units.number(edges[0]), b.units.show(edges[1]));
        let is_a_size = (edges[1] / edges[0] - std::f64::consts::SQRT_2).abs() < 0.01
            && b.units == Units::Millimetres;
        Ok(Self::Sheet {
            name,
            edges,
            units: if is_a_size { Units::Millimetres } else { Units::Inches },
        })
    }
}

/// The least printable area that holds a sheet's rulers and label.
const LEAST_PRINTABLE: [f64; 2] = [110.0, 135.0];
/// A ruler further out than this is a print dialog's doing, not the printer's.
const MOST_ERROR: f64 = 0.1;

/// A paper in a particular printer.
#[derive(Clone, Debug)]
pub(crate) struct Printer {
    pub paper: Paper,
    pub margin: f64,
    /// Which unit leads in printed dimensions.
    pub units: Units,
    /// The scale along the short and the long edge that makes the print true.
    pub correction: [f64; 2],
}

impl Printer {
    /// `measured` is what the rulers along the short and the long edge came out as.
    pub fn new(
        paper: Paper,
        margin: f64,
        units: Units,
        measured: Option<[Length; 2]>,
    ) -> Result<Self> {
        let mut printer = Self { paper, margin, units, correction: [1.0; 2] };
        printer.check_room()?;
        let nominal = printer.ruler_length();
        for (correction, length) in
            printer.correction.iter_mut().zip(measured.into_iter().flatten())
        {
            if (length.mm / nominal - 1.0).abs() > MOST_ERROR + 1e-9 {
                return Err(Error::new(format!(
                    "a ruler of {} is {}% of the {} it should be: too far out for a printer's own \
                     error",
                    length.units.show(length.mm),
                    decimal(100.0 * length.mm / nominal, 1),
                    length.units.both(nominal)
                ))
                .with_hint(
                    "print again at 100% (\"Actual size\"), and measure each ruler from end to end",
                )
                .about("measured"));
            }
            *correction = nominal / length.mm;
        }
        if printer.printable(false).width() < nominal + 1.0 {
            return Err(Error::new("once corrected, the ruler no longer fits between the margins")
                .with_hint("use a narrower margin or larger paper")
                .about("measured"));
        }
        Ok(printer)
    }

    fn check_room(&self) -> Result<()> {
        let Paper::Sheet { name, edges, .. } = &self.paper else { return Ok(()) };
        let spare = (edges[0] - LEAST_PRINTABLE[0]).min(edges[1] - LEAST_PRINTABLE[1]) / 2.0;
        if self.margin <= spare {
            return Ok(());
        }
        let units = self.units;
        let [across, down] = LEAST_PRINTABLE.map(|mm| units.tape(mm));
        let error = Error::new(format!(
            "a margin of {} on {name} paper leaves less than the {across} by {down} that a sheet \
             needs",
            units.show(self.margin)
        ));
        let usual = Length::inches(0.25);
        Err(if spare >= usual.mm {
            error.about("margin").with_fix(vec![Change::new("margin", usual)])
        } else {
            error
                .about("paper")
                .with_fix(vec![Change::new("paper", "letter"), Change::new("margin", usual)])
        })
    }

    /// For pages that are not templates, `full` means ordinary paper.
    pub fn for_documents(&self) -> Self {
        match self.paper {
            Paper::Full => Self {
                paper: Paper::usual(self.units),
                margin: self.margin.min(25.0),
                ..self.clone()
            },
            Paper::Sheet { .. } => self.clone(),
        }
    }

    pub fn page_size(&self, landscape: bool) -> Size {
        let Paper::Sheet { edges, .. } = self.paper else {
            return self.for_documents().page_size(landscape);
        };
        let [width, height] = oriented(edges, landscape);
        Size::new(width, height)
    }

    /// The correction along x and y.
    pub fn page_correction(&self, landscape: bool) -> [f64; 2] {
        oriented(self.correction, landscape)
    }

    /// What may be drawn on, so that it stays inside the margin once corrected.
    pub fn printable(&self, landscape: bool) -> Rect {
        let (size, [x, y]) = (self.page_size(landscape), self.page_correction(landscape));
        let margin = self.for_documents().margin;
        Rect::from_center_size(
            (0.0, 0.0),
            ((size.width - 2.0 * margin) / x, (size.height - 2.0 * margin) / y),
        )
    }

    /// It ignores the correction, so that a test print and its corrected print agree.
    pub fn ruler_length(&self) -> f64 {
        let Paper::Sheet { edges, .. } = self.paper else { return ruler::USUAL };
        let fits = edges[0] - 2.0 * self.margin >= ruler::USUAL + 2.0
            && edges[1] - 2.0 * self.margin >= ruler::USUAL + 20.0;
        if fits { ruler::USUAL } else { ruler::SHORT }
    }
}

/// From along the short and the long edge, to along x and y.
pub(crate) fn oriented([short, long]: [f64; 2], landscape: bool) -> [f64; 2] {
    if landscape { [long, short] } else { [short, long] }
}
