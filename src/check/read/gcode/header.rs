//! What a program's comments state: the tool, the origin and the stored settings.

use super::sweep::Tool;
use crate::design::{Bit, Design, Machine, Origin};
use crate::formats::{Record, gcode};
use crate::make::SheetKind;
use crate::{Error, Recipe, Result, limits};

/// The text of each comment such as `(label: text)`.
fn comments<'a>(program: &'a str, label: &'a str) -> impl Iterator<Item = &'a str> {
    program.lines().filter_map(move |line| {
        line.trim().strip_prefix('(')?.strip_prefix(label)?.strip_prefix(": ")?.strip_suffix(')')
    })
}

pub(super) fn tool(program: &str) -> Result<Tool> {
    let parse = |stated: &str| {
        let (diameter, shape) = stated.split_once(" mm diameter, ")?;
        let diameter = diameter.parse().ok().filter(|mm| (1e-3..limits::LENGTH_MM).contains(mm))?;
        let shapes = [("flat", Bit::Flat), ("twist", Bit::Twist), ("ball", Bit::Ball)];
        let (_, bit) = shapes.into_iter().find(|(word, _)| shape.starts_with(word))?;
        Some(Tool { bit, diameter })
    };
    let mut tools = comments(program, "tool").filter_map(parse);
    let tool = tools.next().ok_or_else(|| {
        Error::new("the program does not state its tool, so what it cuts cannot be worked out")
            .with_hint("check its drawing, or add a line such as (tool: 6 mm diameter, flat)")
    })?;
    if tools.any(|other| other != tool) {
        return Err(Error::new("the program states more than one tool")
            .with_hint("check a program that cuts with one tool"));
    }
    Ok(tool)
}

pub(super) fn origin(program: &str) -> Option<Origin> {
    comments(program, "origin").find_map(|stated| {
        let is_it = |&origin: &Origin| stated == gcode::origin_words(origin);
        [Origin::Centre, Origin::Corner].into_iter().find(is_it)
    })
}

pub(super) fn is_turned(program: &str) -> bool {
    comments(program, "stock").any(|stated| stated == gcode::TURNED)
}

pub(super) fn is_laser(program: &str) -> bool {
    comments(program, gcode::laser::LABEL).next().is_some()
}

/// Only the stored settings tell a cut from a score.
pub(super) fn laser(record: Option<&Record>) -> Result<Machine> {
    let record = record.ok_or_else(|| {
        Error::new(
            "the laser's program stores no settings, so its cuts cannot be told from its scores",
        )
        .with_hint("make the file again, or check its drawing")
    })?;
    Ok(recipe(&record.board)?.design().map_err(unreadable)?.machine)
}

/// The record, cut down to what the machine does: a router neither scores nor paints.
pub(super) fn record(program: &str) -> Result<Option<Record>> {
    let packed: String = comments(program, gcode::RECORD_LABEL).collect();
    let record = if !packed.is_empty() {
        gcode::unpacked(&packed)?
    } else if comments(program, "setting").next().is_some() {
        record_of_first_release(program)?
    } else {
        return Ok(None);
    };
    let design = design(&record)?;
    Ok(Some(Record {
        whole_board: record.whole_board && record.sheet == SheetKind::Cut.name(),
        outline: record.outline && (design.machine.cut_outline || is_laser(program)),
        lines: record.lines && is_laser(program),
        painted: false,
        ..record
    }))
}

pub(super) fn is_packed(program: &str) -> bool {
    comments(program, gcode::RECORD_LABEL).next().is_some()
}

pub(super) fn design(record: &Record) -> Result<Design> {
    recipe(&record.board)?.design().map_err(unreadable)
}

fn recipe(board: &str) -> Result<Recipe> {
    Recipe::from_record("program", &board).map_err(unreadable)
}

fn unreadable(error: Error) -> Error {
    Error::new(format!("the settings stored in this file cannot be read: {}", error.message()))
        .with_hint("make the file again")
}

/// The first release stored its board file as `(setting: ...)` comments, and the sheet's name as
/// the last word of the title.
fn record_of_first_release(program: &str) -> Result<Record> {
    let board: String = settings(program)
        .into_iter()
        .filter(|line| is_intact(line))
        .map(|line| line + "\n")
        .collect();
    let design = recipe(&board)?.design().map_err(unreadable)?;
    let title = comments(program, "Boardwright").last();
    let sheet = title.and_then(|title| title.rsplit(' ').next()).unwrap_or(SheetKind::Cut.name());
    Ok(Record {
        from_ink: false,
        panel: None,
        boardwright: Record::VERSION,
        sheet: sheet.into(),
        board,
        pitch_mm: design.pitch,
        hole_mm: design.hole(),
        whole_board: true,
        painted: false,
        lines: false,
        paints: Default::default(),
        kerf_mm: 0.0,
        paper: String::new(),
        margin_mm: 0.0,
        units: design.units.symbol().into(),
        mono: false,
        outline: design.print.outline,
        correction: [1.0; 2],
    })
}

/// One line a setting. A long one was wrapped over several comments.
fn settings(program: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    let is_unclosed_title = |line: &str| {
        line.strip_prefix("title =").is_some_and(|title| {
            let mut title = title.trim().chars();
            title.next().is_none_or(|quote| title.next_back() != Some(quote))
        })
    };
    let known = Recipe::all_settings();
    let has_key = |comment: &str| {
        let key = comment.split_once(" =").map(|(key, _)| key);
        known.iter().any(|setting| Some(setting.key) == key)
    };
    for comment in comments(program, "setting") {
        match lines.last_mut() {
            Some(last) if !has_key(comment) || is_unclosed_title(last) => {
                last.extend([" ", comment]);
            }
            _ => lines.push(comment.into()),
        }
    }
    lines
}

/// Titles and colours lost characters on their way into a comment, and they change no cut.
fn is_intact(line: &str) -> bool {
    let key = line.split(" =").next().unwrap_or_default();
    !(key == "title" || key.starts_with("colors.") || key.ends_with("-color"))
}
