//! A list of holes, as we write it or as a spreadsheet saves it again.

use ::csv::{ReaderBuilder, StringRecord, Trim};
use kurbo::Point;

use super::Reading;
use super::cut_marks::marks_of;
use crate::check::cutting::{Cutting, Inside, Pocket};
use crate::geometry::INCH;
use crate::input::quoted;
use crate::{Error, Result, limits};

const HEADING: &str = "head the columns hole,x_mm,y_mm,diameter_mm,depth_mm, or the same with _in";

/// The words of a heading: `x_mm` and `X (mm)` are alike.
fn words(heading: &str) -> Vec<String> {
    let words = heading.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.map(str::to_lowercase).collect()
}

/// What parts the cells, if the first row heads an x and a y column.
pub(super) fn delimiter(text: &str) -> Option<u8> {
    let heading = text.split(['\r', '\n']).find(|line| !line.is_empty() && !is_hint(line))?;
    b",;\t".iter().copied().find(|&delimiter| {
        let heads = |axis: &str| {
            let mut cells = heading.split(char::from(delimiter));
            cells.any(|cell| words(cell).first().is_some_and(|word| word == axis))
        };
        heads("x") && heads("y")
    })
}

/// Excel's own way of naming the delimiter.
fn is_hint(line: &str) -> bool {
    line.starts_with("sep=")
}

pub(super) fn read(text: &str) -> Result<Reading> {
    let mut rows = ReaderBuilder::new()
        .delimiter(delimiter(text).unwrap_or(b','))
        .has_headers(false)
        .flexible(true)
        .trim(Trim::All)
        .from_reader(text.as_bytes());
    let (mut columns, mut pockets) = (None::<Columns>, Vec::new());
    let (mut line, mut counted) = (1, 0);
    for row in rows.records() {
        let row = row.map_err(|error| Error::new(format!("the CSV cannot be read: {error}")))?;
        // The parser places a row before the line ends that lead up to it.
        let mut start = row.position().map_or(counted, |position| position.byte() as usize);
        start += text.as_bytes()[start..].iter().take_while(|byte| b"\r\n".contains(byte)).count();
        line += text.as_bytes()[counted..start].iter().filter(|&&byte| byte == b'\n').count();
        counted = start;
        match &columns {
            _ if row.iter().all(str::is_empty) => {}
            None if is_hint(&row[0]) => {}
            None => columns = Some(Columns::of(&row)?),
            Some(columns) => pockets.push(columns.hole(&row, line)?),
        }
        if pockets.len() > limits::CUTS {
            return Err(Error::new(format!(
                "the list is over the limit of {} holes",
                limits::CUTS
            ))
            .with_hint("list one board's holes alone"));
        }
    }
    Ok(Reading::of(marks_of(Cutting { pockets, ..Cutting::default() })))
}

struct Columns {
    name: Option<usize>,
    x: Column,
    y: Column,
    diameter: Column,
    depth: Option<Column>,
}

impl Columns {
    fn of(headings: &StringRecord) -> Result<Self> {
        let needed = |name| {
            Column::find(headings, name)?.ok_or_else(|| {
                Error::new(format!("the list has no `{name}` column")).with_hint(HEADING)
            })
        };
        let is_name = |cell| words(cell) == ["hole"] || words(cell) == ["name"];
        Ok(Self {
            name: headings.iter().position(is_name),
            x: needed("x")?,
            y: needed("y")?,
            diameter: needed("diameter")?,
            depth: Column::find(headings, "depth")?,
        })
    }

    fn hole(&self, row: &StringRecord, line: usize) -> Result<Pocket> {
        let name = self.name.and_then(|index| row.get(index)).unwrap_or_default().into();
        let depth = self.depth.as_ref().map(|depth| depth.size(row, line)).transpose()?;
        Ok(Pocket {
            centre: Point::new(self.x.length(row, line)?, self.y.length(row, line)?),
            rim: self.diameter.size(row, line)?,
            line,
            inside: Inside::Listed { name, depth },
        })
    }
}

struct Column {
    name: &'static str,
    index: usize,
    /// In millimetres.
    unit: f64,
}

impl Column {
    fn find(headings: &StringRecord, name: &'static str) -> Result<Option<Self>> {
        let is_it = |cell| words(cell).first().is_some_and(|word| word == name);
        let Some(index) = headings.iter().position(is_it) else { return Ok(None) };
        let unit = match words(&headings[index]).last().map(String::as_str) {
            Some("mm") => 1.0,
            Some("in") => INCH,
            _ => {
                let heading = quoted(&headings[index]);
                return Err(Error::new(format!("the column {heading} is in neither mm nor in"))
                    .with_hint(HEADING));
            }
        };
        Ok(Some(Self { name, index, unit }))
    }

    fn length(&self, row: &StringRecord, line: usize) -> Result<f64> {
        let number = row.get(self.index).unwrap_or_default().replace(',', ".").replace('−', "-");
        let mm = number.parse::<f64>().ok().map(|number| number * self.unit);
        mm.filter(|mm| mm.abs() <= limits::COORDINATE_MM)
            .ok_or_else(|| self.refuse(row, line, "is not a length on a board"))
    }

    fn size(&self, row: &StringRecord, line: usize) -> Result<f64> {
        let size = Some(self.length(row, line)?).filter(|&size| size > 0.0);
        size.ok_or_else(|| self.refuse(row, line, "is not above zero"))
    }

    fn refuse(&self, row: &StringRecord, line: usize, why: &str) -> Error {
        let cell = quoted(row.get(self.index).unwrap_or_default());
        Error::new(format!("line {line}: the {} {cell} {why}", self.name))
            .with_hint("write a plain number, in the unit of the column's heading")
    }
}
