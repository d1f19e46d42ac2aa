//! G-code for a three-axis router, in the part of the language that GRBL and LinuxCNC share.

mod data;
pub(crate) mod engraving;
pub(crate) mod laser;

use kurbo::Size;

use unicode_normalization::UnicodeNormalization;

pub(crate) use self::data::{ProgramSetup, stored_record};
use super::Record;
use crate::design::{Bit, Origin};
use crate::geometry::decimal;
use crate::machining::{Routing, Setup, Step};

/// GRBL's line buffer holds 80 characters, and some senders add a line number.
const LINE_WIDTH: usize = 70;
const TURNED: &str = "the board is turned a quarter, its top to the left";

fn origin_words(origin: Origin) -> &'static str {
    match origin {
        Origin::Centre => "X0 Y0 at the centre of the blank",
        Origin::Corner => "X0 Y0 at the front left corner of the blank",
    }
}

/// `size` is the blank's.
pub(crate) fn write(routing: &Routing, setup: &Setup, size: Size, record: &Record) -> String {
    let mut program = header(routing, setup, size);
    program.comment("run time", &format!("about {}", duration(routing.path.minutes)));
    let (tool, origin) = (Some((setup.tool.bit, setup.tool.cutter)), setup.machine.origin);
    program.setup(ProgramSetup { tool, origin, turned: Some(setup.turned) });
    program.record(record);
    program.comment("caution", "not tried on a machine. Run it in the air first.");
    program.line("G17 G21 G40 G90 G94");
    routing.path.steps.iter().for_each(|step| program.step(step));
    program.line("M2");
    program.text
}

#[derive(Default)]
struct Program {
    text: String,
    /// The feed last written, which holds until the next.
    feed: Option<f64>,
}

impl Program {
    fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// Every line starts with `label`, so no text can open a comment that LinuxCNC obeys, such as
    /// `(MSG, ...)`. Brackets, `%` and GRBL's instant commands (`!`, `?`, `~`) never get in.
    fn comment(&mut self, label: &str, text: &str) {
        let harmless =
            |c: char| if c.is_ascii_alphanumeric() || " .,:/-+='\"".contains(c) { c } else { '_' };
        let letters = text.nfd().filter(|&c| !unicode_normalization::char::is_combining_mark(c));
        let (label, plain) =
            (wordless(label), wordless(&letters.map(harmless).collect::<String>()));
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

fn header(routing: &Routing, setup: &Setup, size: Size) -> Program {
    let (machine, tool) = (setup.machine, setup.tool);
    let mm = |length: f64| format!("{} mm", decimal(length, 3));
    let mut head = Program::default();
    head.comment("Boardwright", setup.title);
    head.comment("machine", "a router, not a laser");

    let clamping = if routing.cuts_outline {
        "clamped outside that, on a spoil board"
    } else {
        "already cut to size, on a spoil board"
    };
    head.comment(
        "stock",
        &format!(
            "{}, {} x {}, {} thick",
            setup.stock,
            mm(size.width),
            mm(size.height),
            mm(setup.thickness)
        ),
    );
    head.comment("stock", clamping);
    if setup.turned {
        head.comment("stock", TURNED);
    }
    let end = match tool.bit {
        Bit::Flat if routing.cutter.is_drill => "flat-bottomed drill or end mill",
        Bit::Flat => "flat end mill, centre-cutting",
        Bit::Twist | Bit::Ball => tool.bit_name(),
    };
    head.comment("tool", &format!("{} diameter, {end}", mm(tool.cutter)));
    head.comment("origin", origin_words(machine.origin));
    head.comment(
        "origin",
        &format!(
            "Z0 with the tool's {} on its top face",
            if tool.bit == Bit::Flat { "flat end" } else { "tip" }
        ),
    );
    head.comment(
        "depth",
        &format!("{} at most, in steps of up to {}", mm(routing.deepest), mm(machine.step_down)),
    );
    if routing.cuts_through {
        head.comment("overcut", &format!("{} into the spoil board", mm(machine.overcut)));
    }
    head.comment(
        "feed",
        &format!(
            "{} mm/min, plunge {} mm/min",
            decimal(machine.feed, 1),
            decimal(machine.plunge_feed, 1)
        ),
    );
    let cutter = routing.cutter;
    head.comment("spindle", &format!("{} rpm, clockwise", cutter.rpm(machine)));
    if cutter.is_drill {
        let (name, most) = (cutter.name(), cutter.fastest_rpm());
        head.comment("spindle", &format!("a {name} of this size takes {most} rpm at most"));
        head.comment("spindle", "never put one in a router that cannot turn so slowly");
    }
    head.comment("safe height", &mm(machine.safe_height));
    head
}

/// "7 min", or "1 h 20 min".
pub(crate) fn duration(minutes: f64) -> String {
    match (minutes.round() as u64).max(1) {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
