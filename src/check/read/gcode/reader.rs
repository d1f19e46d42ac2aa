//! From a program's text to the marks that it leaves.

use super::{burns, cuts, header, program, speeds};
use crate::Result;
use crate::check::cutting::Cutting;
use crate::check::marks::Marks;
use crate::check::read::cut_marks::marks_of;
use crate::check::read::reading::Reading;
use crate::formats::Record;

/// Whether a line near the start is a command, or the first is our own title.
pub(in crate::check::read) fn is_gcode(head: &str) -> bool {
    let is_command = |line: &str| {
        matches!(line.trim().as_bytes(), [b'G' | b'g' | b'M' | b'm' | b'N' | b'n', b'0'..=b'9', ..])
    };
    head.trim_start().starts_with("(Boardwright:") || head.lines().any(is_command)
}

pub(in crate::check::read) fn read(text: &str) -> Result<Reading> {
    let record = header::record(text)?;
    if record.as_ref().is_some_and(|record| !record.has_holes()) {
        return Ok(Reading { record, ..Reading::of(Marks::default()) });
    }
    if header::is_laser(text) {
        return read_laser(text, record);
    }
    let tool = header::tool(text)?;
    let run = program::run(text, false)?;
    let mut cutting = Cutting {
        origin: header::origin(text),
        turned: header::is_turned(text),
        ..cuts::simulate(&run.moves, tool)?
    };
    cutting.mishaps.extend(run.mishaps);
    // The first release stored no packed record, and wrote a router's speed for every tool.
    if let Some(record) = record.as_ref().filter(|_| header::is_packed(text)) {
        cutting.mishaps.extend(speeds::mishaps(&run.moves, tool, &header::design(record)?));
    }
    cutting.mishaps.sort_by_key(|mishap| mishap.line);
    Ok(Reading { record, notes: run.notes, ..Reading::of(marks_of(cutting)) })
}

fn read_laser(text: &str, record: Option<Record>) -> Result<Reading> {
    let machine = header::laser(record.as_ref())?;
    let run = program::run(text, true)?;
    let cutting = Cutting {
        is_laser: true,
        origin: header::origin(text),
        turned: header::is_turned(text),
        mishaps: run.mishaps,
        ..Cutting::default()
    };
    let marks = burns::marks(&run.moves, &machine, cutting)?;
    Ok(Reading { record, notes: run.notes, ..Reading::of(marks) })
}
