//! A router's or a laser's program. Its header's data gives the tool, and its moves what is cut.

mod burns;
mod controller;
mod cuts;
mod edge;
mod sweep;

use self::sweep::{ToolMove, ToolShape};
use super::Reading;
use super::cutting::Cutting;
use super::marks::Marks;
use crate::formats::gcode::ProgramSetup;
use crate::formats::{Record, gcode};
use crate::message::Message;
use crate::rgb::Rgb;
use crate::{Error, Result};

/// Whether a line near the start is a command, or the first is our own title.
pub fn is_gcode(head: &str) -> bool {
    let is_command = |line: &str| {
        matches!(line.trim().as_bytes(), [b'G' | b'g' | b'M' | b'm' | b'N' | b'n', b'0'..=b'9', ..])
    };
    head.trim_start().starts_with("(Boardwright:") || head.lines().any(is_command)
}

pub fn read(text: &str) -> Result<Reading> {
    let record = gcode::stored_record(text)?;
    if record.as_ref().is_some_and(|record| !record.has_holes()) {
        return Ok(Reading { record, ..Reading::of(Marks::default()) });
    }
    let design = record.as_ref().map(Record::settings).transpose()?.map(|(_, design)| design);
    let setup = ProgramSetup::read(text, record.as_ref().zip(design.as_ref()))?;
    let run = controller::run(text, setup.tool.is_none())?;
    let mut cutting = Cutting { setup: Some(setup), mishaps: run.mishaps, ..Cutting::default() };
    let mut marks = match (setup.tool, &design) {
        (Some((bit, diameter)), _) => {
            let pockets = cuts::simulate(&run.moves, ToolShape { bit, diameter }, &mut cutting)?;
            cutting.fastest = fastest(&run.moves);
            cutting.into_marks(pockets, Rgb::BLACK)
        }
        (None, Some(design)) => burns::marks(&run.moves, &design.machine, cutting)?,
        (None, None) => {
            let message = "the laser's program stores no settings, so its cuts cannot be told from its scores";
            return Err(Error::new(message).with_hint("make the file again, or check its drawing"));
        }
    };
    marks.cutting.iter_mut().for_each(|cutting| cutting.mishaps.sort_by_key(|mishap| mishap.line));
    // The record is of the whole sheet. A router neither scores nor paints, and may leave the edge.
    let is_laser = setup.tool.is_none();
    let record = record.zip(design).map(|(record, design)| Record {
        outline: record.outline && (is_laser || design.machine.cut_outline),
        lines: record.lines && is_laser,
        painted: false,
        ..record
    });
    let notes = run.notes.into_iter().map(Message::from).collect();
    Ok(Reading { record, notes, ..Reading::of(marks) })
}

fn fastest(moves: &[ToolMove]) -> Option<[(f64, usize); 2]> {
    let most = |speed: fn(&ToolMove) -> f64| {
        let cuts = moves.iter().rev().filter(|cut| !cut.rapid && cut.deepest() > 0.0);
        cuts.map(|cut| (speed(cut), cut.line)).max_by(|a, b| a.0.total_cmp(&b.0))
    };
    Some([most(|cut| cut.power)?, most(|cut| cut.feed)?])
}
