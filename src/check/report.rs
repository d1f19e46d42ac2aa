//! What a check found, as JSON and as a few plain lines.

use std::collections::BTreeMap;
use std::fmt;

use kurbo::Point;
use serde::Serialize;

use super::summary;
use crate::Error;
use crate::board::Colour;
use crate::fault::Fault;
use crate::geometry::decimal;
use crate::input::{counted, spoken_list};

/// The outcome of a check. It serializes to the JSON of `check --json`, and displays as text.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Report {
    /// Whether a board was found and nothing is wrong with it.
    pub ok: bool,
    /// `star` or `swedish`.
    pub game: Option<&'static str>,
    /// What kind of thing was measured.
    pub source: Source,
    /// How many holes are drawn.
    pub holes: usize,
    /// As measured.
    pub pitch_mm: Option<f64>,
    /// The holes' usual diameter, as measured.
    pub hole_mm: Option<f64>,
    /// Across and down, from the rim of one outermost hole to the rim of the other.
    pub size_mm: Option<[f64; 2]>,
    /// In a picture, the furthest that any hole is out, in percent of the pitch.
    pub worst_percent: Option<f64>,
    /// From a scan of one of our sheets, the value to give as `measured`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub measured: Option<String>,
    /// What the verdict covers, beyond where the holes lie.
    pub checked: Checked,
    /// The test games.
    pub games: Games,
    /// Who won the game in the move file.
    pub winner: Option<Colour>,
    /// What will work, but not well.
    pub warnings: Vec<Problem>,
    /// What is wrong.
    pub problems: Vec<Problem>,
    /// What was measured or assumed, a sentence each.
    pub notes: Vec<String>,
    /// An SVG of the drawing with its faults ringed, if it was asked for.
    #[serde(skip)]
    pub picture: Option<String>,
    /// The refereed game, or if asked for a short game between bots, as a move file.
    #[serde(skip)]
    pub saved_game: Option<String>,
}

/// What a check measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Source {
    /// A design, a drawing or a machine's file.
    #[default]
    Drawing,
    /// A flat picture that states its resolution.
    Scan,
    /// Any other picture.
    Photo,
}

/// Each is true only if it was measured against something known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Checked {
    /// The size of the board, against the size that was meant.
    pub scale: bool,
    /// The edge of the blank.
    pub outline: bool,
    /// The lines between holes.
    pub lines: bool,
    /// The painted regions.
    pub paint: bool,
    /// The holes' diameters. A drawing of centres alone has none.
    pub hole_sizes: bool,
    /// The holes' depths, which only a router's program or a list of holes gives.
    pub depth: bool,
}

/// One fault or warning.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Problem {
    /// A fixed word for programs, such as `missing-hole`.
    pub kind: &'static str,
    /// For people.
    pub message: String,
    /// The holes concerned.
    pub holes: Vec<String>,
    /// How far out it is.
    pub distance_mm: Option<f64>,
    /// The line of the move file or board file, from 1.
    pub line: Option<usize>,
    /// In a picture, the `[x, y]` pixel of each of those holes, with the picture upright.
    #[serde(rename = "at", skip_serializing_if = "Option::is_none")]
    pub pixels: Option<Vec<[f64; 2]>>,
    #[serde(skip)]
    pub(super) fault: Fault,
    /// Where to ring it in the picture.
    #[serde(skip)]
    pub(super) at: Vec<Point>,
}

/// All the test games of a check.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Games {
    /// Started.
    pub played: u64,
    /// Played through to a win.
    pub finished: u64,
    /// One run for each number of players.
    pub runs: Vec<Run>,
    /// Holes that no piece stood or landed in.
    pub unused_holes: Vec<String>,
}

/// The test games for one number of players.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
#[allow(missing_docs)]
pub struct Run {
    pub players: usize,
    pub played: u64,
    pub finished: u64,
    /// The moves in a finished game, as are the next two.
    pub shortest: u64,
    pub average: f64,
    pub longest: u64,
    pub wins: BTreeMap<Colour, u64>,
}

impl Problem {
    pub(super) fn new(fault: Fault, message: impl Into<String>) -> Self {
        Self {
            kind: fault.into(),
            fault,
            message: message.into(),
            holes: Vec::new(),
            distance_mm: None,
            line: None,
            pixels: None,
            at: Vec::new(),
        }
    }

    pub(super) fn from_error(fault: Fault, error: &Error) -> Self {
        Self { line: error.line(), ..Self::new(fault, error.to_string()) }
    }

    pub(super) fn by(self, distance: f64) -> Self {
        Self { distance_mm: Some(rounded(distance)), ..self }
    }
}

/// To a ten-thousandth of a millimetre, which is finer than any file holds.
pub(super) fn rounded(mm: f64) -> f64 {
    (mm * 1e4).round() / 1e4
}

impl Report {
    /// The report of a check that could not be made at all.
    pub fn from_error(error: &Error) -> Self {
        Self { problems: vec![Problem::from_error(Fault::Error, error)], ..Self::default() }
    }

    /// What the verdict covers, as in "holes and lines. Not checked: scale (give --size), edge."
    /// Empty if no board was measured.
    pub fn coverage(&self) -> String {
        if self.pitch_mm.is_none() && self.worst_percent.is_none() {
            return String::new();
        }
        let checked = self.checked;
        let unscaled = if self.source == Source::Photo {
            "scale and stretch (measure by hand)"
        } else {
            "scale (give --size)"
        };
        let parts = [
            (true, "holes", ""),
            (checked.lines, "lines", "lines"),
            (checked.paint, "paint", "paint"),
            (checked.scale, "scale", unscaled),
            (checked.outline, "edge", "edge"),
            (checked.hole_sizes, "", "hole sizes"),
            (checked.depth, "depth", ""),
        ];
        let named = |was: bool| -> Vec<&str> {
            let parts = parts.iter().filter(|part| part.0 == was);
            let names = parts.map(|&(_, done, undone)| if was { done } else { undone });
            names.filter(|name| !name.is_empty()).collect()
        };
        match (spoken_list(&named(true), "and"), named(false).join(", ")) {
            (done, undone) if undone.is_empty() => format!("{done}."),
            (done, undone) => format!("{done}. Not checked: {undone}."),
        }
    }
}

impl Checked {
    /// What either of two sheets of one board has shown.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            scale: self.scale || other.scale,
            outline: self.outline || other.outline,
            lines: self.lines || other.lines,
            paint: self.paint || other.paint,
            hole_sizes: self.hole_sizes || other.hole_sizes,
            depth: self.depth || other.depth,
        }
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.notes.iter().try_for_each(|note| writeln!(f, "{note}"))?;
        let games = &self.games;
        if games.played > 0 {
            writeln!(f, "Test games: {} of {} finished.", games.finished, games.played)?;
            for run in &games.runs {
                let wins: Vec<String> =
                    run.wins.iter().map(|(colour, wins)| format!("{colour} {wins}")).collect();
                let length = format!(
                    "{} to {} moves, {} on average",
                    run.shortest,
                    run.longest,
                    decimal(run.average, 0)
                );
                writeln!(f, "  {} players: {length}; wins: {}", run.players, wins.join(", "))?;
            }
            match games.unused_holes.as_slice() {
                [] => writeln!(f, "  Every hole was used.")?,
                unused => writeln!(f, "  No game used {}.", spoken_list(unused, "or"))?,
            }
        }
        let entries = self.problems.iter().map(|problem| {
            let line = problem.line.map_or(String::new(), |line| format!("line {line}: "));
            summary::Entry {
                fault: problem.fault,
                text: line + &problem.message,
                holes: &problem.holes,
            }
        });
        for line in summary::lines(&entries.collect::<Vec<_>>()) {
            writeln!(f, "Fault: {line}")?;
        }
        let coverage = self.coverage();
        let count = self.problems.len();

        match (count, coverage.is_empty()) {
            (0, _) => writeln!(f, "PASS: {coverage}"),
            (_, true) => writeln!(f, "FAIL: {}", counted(count, "fault")),
            (_, false) => {
                writeln!(f, "FAIL: {}. Checked: {coverage}", counted(count, "fault"))
            }
        }
    }
}
