//! G-code for a three-axis router or a laser, in the part of the language that GRBL and LinuxCNC share.

mod data;
mod header;
mod laser;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

pub(crate) use self::data::{ProgramSetup, stored_record};
pub(crate) use self::header::JobPlace;
use super::Record;
use crate::design::Design;
use crate::geometry::decimal;
use crate::machining::{Moves, Program, Step};

/// GRBL's line buffer holds 80 characters, and some senders add a line number.
const LINE_WIDTH: usize = 70;

pub(crate) fn write(
    program: &Program,
    place: &JobPlace,
    design: &Design,
    title: &str,
    record: &Record,
) -> String {
    let mut text = Text::default();
    text.comment("Boardwright", &harmless(title));
    header::write(&mut text, program, place, design);
    text.setup(ProgramSetup {
        tool: program.cutter().map(|cutter| (cutter.kind, cutter.diameter)),
        origin: design.machine.origin,
        margin: program.piece.margin,
        turned: Some(program.piece.is_turned),
    });
    text.record(record);
    let caution = match program.moves {
        Moves::Routed(_) => "Run it in the air first.",
        Moves::Burnt(_) => "Try the power on scrap first, and never leave a laser alone.",
    };
    text.comment("caution", &format!("not tried on a machine. {caution}"));
    text.line("G17 G21 G40 G90 G94");
    match &program.moves {
        Moves::Routed(path) => path.steps.iter().for_each(|step| text.step(step)),
        Moves::Burnt(burning) => laser::write(&mut text, burning, design.machine.laser),
    }
    text.line("M2");
    text.text
}

/// A user's words, without brackets, `%`, `$` or GRBL's instant commands (`!`, `?`, `~`).
fn harmless(words: &str) -> String {
    let plain =
        |c: char| if c.is_ascii_alphanumeric() || " .,:/-+='\"".contains(c) { c } else { '_' };
    words.nfd().filter(|&c| !is_combining_mark(c)).map(plain).collect()
}

#[derive(Default)]
struct Text {
    text: String,
    /// The feed last written, which holds until the next.
    feed: Option<f64>,
}

impl Text {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// Every line starts with `label`, so no text can open a comment that LinuxCNC obeys, such as
    /// `(MSG, ...)`. `text` is ASCII.
    fn comment(&mut self, label: &str, text: &str) {
        let plain = wordless(text);
        let (mut rest, width) = (plain.trim(), LINE_WIDTH - label.len() - "(: )".len());
        while !rest.is_empty() {
            let end = if rest.len() <= width {
                rest.len()
            } else {
                rest[..=width].rfind(' ').unwrap_or(width)
            };
            self.line(&format!("({label}: {})", &rest[..end]));
            rest = rest[end..].trim_start();
        }
    }

    fn step(&mut self, step: &Step) {
        let number = |mm: f64| decimal(mm, 3);
        match *step {
            Step::Remark(label, ref words) => self.comment(label, words),
            Step::StartSpindle { rpm } => self.line(&format!("M3 S{rpm}")),
            Step::Pause { seconds } => self.line(&format!("G4 P{seconds}")),
            Step::RapidZ(z) => self.line(&format!("G0 Z{}", number(z))),
            Step::Travel(to) => self.line(&format!("G0 X{} Y{}", number(to.x), number(to.y))),
            Step::CutZ { z, feed } => self.cut(format!("G1 Z{}", number(z)), feed),
            Step::CutTo { to, feed } => {
                self.cut(format!("G1 X{} Y{}", number(to.x), number(to.y)), feed)
            }
            Step::Ramp { to, z, feed } => {
                self.cut(format!("G1 X{} Y{} Z{}", number(to.x), number(to.y), number(z)), feed)
            }
            Step::HalfTurn { to, z, to_centre, feed } => {
                let [x, y, z, i] = [to.x, to.y, z, to_centre].map(number);
                self.cut(format!("G3 X{x} Y{y} Z{z} I{i} J0"), feed);
            }
            Step::Arc { to, to_centre, clockwise, feed } => {
                let [x, y, i, j] = [to.x, to.y, to_centre.x, to_centre.y].map(number);
                self.cut(format!("G{} X{x} Y{y} I{i} J{j}", if clockwise { 2 } else { 3 }), feed);
            }
            Step::StopSpindle => self.line("M5"),
        }
    }

    fn cut(&mut self, words: String, feed: f64) {
        let changed = self.feed.replace(feed) != Some(feed);
        self.line(&if changed { format!("{words} F{}", decimal(feed, 1)) } else { words });
    }
}

/// With `_` after each G or M that a number follows, even across spaces, a sign or a point.
/// Candle ends the job at `M2` even in a comment, and the star has a hole of that name.
fn wordless(text: &str) -> String {
    let mut safe = String::new();
    for (at, c) in text.char_indices() {
        safe.push(c);
        let next = text[at + c.len_utf8()..].trim_start_matches([' ', '+', '-', '.']);
        if "GMgm".contains(c) && next.starts_with(|c: char| c.is_ascii_digit()) {
            safe.push('_');
        }
    }
    safe
}

/// "7 min", or "1 h 20 min".
pub(crate) fn duration(minutes: f64) -> String {
    match (minutes.round() as u64).max(1) {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
