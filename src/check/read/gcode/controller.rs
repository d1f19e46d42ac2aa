//! Runs a program as a controller would, and lists the moves that it makes.

use std::f64::consts::TAU;

use kurbo::{Point, Vec2};

use super::sweep::{Spindle, ToolMove, ToolShape, Turn};
use crate::check::read::Mishap;
use crate::fault::Fault;
use crate::geometry::{EPSILON, INCH};
use crate::input::quoted;
use crate::{Error, Result, limits};

/// GRBL stops at an arc whose two radii differ by more than this, and by more than a thousandth.
const ARC_SLACK_MM: f64 = 0.005;

#[derive(Default)]
pub struct Execution {
    pub moves: Vec<ToolMove>,
    pub mishaps: Vec<Mishap>,
    pub notes: Vec<String>,
    /// With the spindle on: the seconds, and the line.
    pub pauses: Vec<(f64, usize)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Motion {
    Rapid,
    Straight,
    Arc { clockwise: bool },
}

#[derive(Default)]
struct Controller {
    run: Execution,
    tool: ToolShape,
    line: usize,
    /// X, Y and Z, each unknown until the program gives it.
    position: [Option<f64>; 3],
    motion: Option<Motion>,
    inches: bool,
    relative: bool,
    feed: f64,
    speed: f64,
    spindle: Spindle,
    /// By M2 or M30.
    ended: bool,
    /// By a line that a controller refuses.
    halted: bool,
}

/// Its lines are numbered on from `first_line`.
pub fn run(program: &str, tool: ToolShape, first_line: usize) -> Result<Execution> {
    // A laser stays at the height that it was focused at.
    let position = [None, None, tool.kind.is_none().then_some(0.0)];
    let mut controller = Controller { tool, line: first_line, position, ..Controller::default() };
    let mut lines = program.split_inclusive('\n');
    while !(controller.ended || controller.halted)
        && let Some(line) = lines.next()
    {
        controller.line += 1;
        let origin = controller.line - first_line;
        let placed = |error: Error| error.prefixed(format!("line {origin}"));
        match CodeLine::parse(line) {
            Ok(words) => controller.obey(&words).map_err(placed)?,
            // The file was cut off in the middle of a word.
            Err(_) if !line.ends_with('\n') => break,
            Err(error) => return Err(placed(error)),
        }
        if controller.run.moves.len() + controller.run.mishaps.len() + controller.run.pauses.len()
            > limits::GCODE_MOVES
        {
            let message = format!("the program is over the limit of {} moves", limits::GCODE_MOVES);
            return Err(Error::new(message).with_hint("use a larger tool or step-down"));
        }
    }
    let has_more = lines.any(|line| CodeLine::parse(line).is_ok_and(|words| words.has_any("XYZ")));
    Ok(controller.finish(has_more))
}

impl Controller {
    fn mishap(&mut self, fault: Fault, what: &'static str) {
        self.run.mishaps.push(Mishap { fault, what, at: None, line: self.line });
    }

    fn halt(&mut self, why: &'static str) {
        self.mishap(Fault::EndsEarly, why);
        self.halted = true;
    }

    fn finish(mut self, has_more_moves: bool) -> Execution {
        if self.halted {
            return self.run;
        }
        if !self.ended {
            self.mishap(Fault::EndsEarly, "the program breaks off, with no M2 to end it");
        } else if has_more_moves {
            self.mishap(Fault::EndsEarly, "the program ends here, before the moves that follow");
        } else if self.position[2].is_some_and(|z| z < 0.0) {
            self.mishap(Fault::EndsEarly, "the program ends with the tool still in the stock");
        }
        self.run
    }

    /// Our programs use neither mode, and either one explains a great many faults.
    fn note_mode(&mut self, mode: &str) {
        const MOST_NOTES: usize = 4;
        if self.run.notes.len() < MOST_NOTES {
            self.run.notes.push(format!("Line {} switches to {mode}.", self.line));
        }
    }

    fn obey(&mut self, words: &CodeLine) -> Result<()> {
        words.commands.iter().try_for_each(|&(letter, number)| self.command(letter, number))?;
        self.feed = words.get('F').unwrap_or(self.feed);
        self.speed = words.get('S').unwrap_or(self.speed);
        if self.tool.kind.is_none() {
            self.mind_the_beam(words);
        }
        if words.commands.contains(&('G', 4.0)) && self.spindle != Spindle::Off {
            self.run.pauses.extend(words.get('P').map(|seconds| (seconds, self.line)));
        }
        // Controllers differ on a move that has a P, or that shares its line with a pause.
        let pauses = words.has_any("P") || words.commands.contains(&('G', 4.0));
        match (words.has_any("XYZIJ"), self.motion) {
            (false, _) => {}
            _ if pauses => return Err(unknown("P")),
            (_, None) => self.halt("a controller stops here, at a move with no G0 to G3"),
            (_, Some(motion)) if motion != Motion::Rapid && self.feed <= 0.0 => {
                self.halt("a controller stops here, at a cut with no feed rate");
            }
            (_, Some(motion)) => self.travel(motion, words),
        }
        Ok(())
    }

    fn mind_the_beam(&mut self, words: &CodeLine) {
        if words.has_any("Z") {
            self.mishap(Fault::UnsafeMove, "a Z move takes the laser out of focus");
        }
        if words.commands.contains(&('M', 3.0)) {
            self.mishap(
                Fault::UnsafeMove,
                "M3 keeps the beam on when the laser stops; it needs M4",
            );
        }
    }

    fn command(&mut self, letter: char, number: f64) -> Result<()> {
        match format!("{letter}{number}").as_str() {
            "G0" => self.motion = Some(Motion::Rapid),
            "G1" => self.motion = Some(Motion::Straight),
            "G2" => self.motion = Some(Motion::Arc { clockwise: true }),
            "G3" => self.motion = Some(Motion::Arc { clockwise: false }),
            "G20" => {
                self.inches = true;
                self.note_mode("inches (G20)");
            }
            "G21" => self.inches = false,
            "G90" => self.relative = false,
            "G91" => {
                self.relative = true;
                self.note_mode("relative moves (G91)");
            }
            "M2" | "M30" => self.ended = true,
            "M3" => self.spindle = Spindle::Clockwise,
            "M4" => self.spindle = Spindle::Reversed,
            "M5" => self.spindle = Spindle::Off,
            // Pauses, coolant, and modes that a controller starts in.
            "G4" | "G17" | "G40" | "G49" | "G54" | "G61" | "G91.1" | "G94" => {}
            "M0" | "M1" | "M7" | "M8" | "M9" => {}
            word => return Err(unknown(word)),
        }
        Ok(())
    }

    fn length(&self, words: &CodeLine, letter: char) -> Option<f64> {
        words.get(letter).map(|number| if self.inches { number * INCH } else { number })
    }

    fn travel(&mut self, motion: Motion, words: &CodeLine) {
        let before = self.position;
        for (axis, letter) in "XYZ".chars().enumerate() {
            if let Some(given) = self.length(words, letter) {
                self.position[axis] =
                    if self.relative { before[axis].map(|at| at + given) } else { Some(given) };
            }
        }
        let ([Some(x0), Some(y0), Some(z0)], [Some(x), Some(y), Some(z)]) = (before, self.position)
        else {
            return self.travel_blind(before[2], words);
        };
        let (from, to) = (Point::new(x0, y0), Point::new(x, y));
        let mut turn = None;
        if let Motion::Arc { clockwise } = motion {
            let [i, j] = ['I', 'J'].map(|letter| self.length(words, letter).unwrap_or(0.0));
            turn = arc(from, to, from + Vec2::new(i, j), clockwise);
            if turn.is_none() {
                return self.halt("a controller stops here, at an arc that misses its own end");
            }
        }
        let spindle = if self.speed > 0.0 { self.spindle } else { Spindle::Off };
        let (rapid, line) = (motion == Motion::Rapid, self.line);
        let (depths, power, feed) = ([-z0, -z], self.speed, self.feed);
        self.run.moves.push(ToolMove {
            tool: self.tool,
            from,
            to,
            depths,
            turn,
            rapid,
            spindle,
            power,
            feed,
            line,
        });
    }

    /// From wherever the operator left the tool, which is safe only above the stock.
    fn travel_blind(&mut self, z_before: Option<f64>, words: &CodeLine) {
        if self.tool.kind.is_none() {
            if self.speed > 0.0 && self.spindle != Spindle::Off {
                self.mishap(Fault::UnsafeMove, "the beam is on before the laser is placed");
            }
        } else if words.has_any("XYIJ") && z_before.is_none_or(|z| z <= 0.0) {
            self.mishap(Fault::UnsafeMove, "the tool moves sideways before it is lifted");
        } else if self.position[2].is_some_and(|z| z < 0.0) {
            self.mishap(Fault::UnsafeMove, "the tool goes into the stock before it is placed");
        }
    }
}

/// An arc that ends where it began is a whole turn.
fn arc(from: Point, to: Point, centre: Point, clockwise: bool) -> Option<Turn> {
    let (start, end) = (from - centre, to - centre);
    let (radius, sense) = (start.length(), if clockwise { -1.0 } else { 1.0 });
    let angle = (sense * (end.atan2() - start.atan2())).rem_euclid(TAU);
    let sweep = sense * if from.distance(to) < EPSILON || angle == 0.0 { TAU } else { angle };
    (radius > 0.0 && (end.length() - radius).abs() <= ARC_SLACK_MM.max(radius / 1000.0))
        .then_some(Turn { centre, sweep })
}

/// The letters that carry a number for a command. N only numbers the line.
const VALUES: &str = "XYZIJFSPN";

/// One line of G-code as its words, without comments or spaces.
#[derive(Default)]
struct CodeLine {
    /// The G and M words, in order.
    pub commands: Vec<(char, f64)>,
    values: [Option<f64>; VALUES.len()],
}

impl CodeLine {
    pub fn parse(line: &str) -> Result<Self> {
        let (code, mut words) = (code(line)?, Self::default());
        let mut rest = code.as_str();
        while let Some(letter) = rest.chars().next() {
            let digits = &rest[letter.len_utf8()..];
            let is_numeric = |c: char| c.is_ascii_digit() || "+-.".contains(c);
            let (digits, after) =
                digits.split_at(digits.find(|c| !is_numeric(c)).unwrap_or(digits.len()));
            let number = digits.parse::<f64>().ok().filter(|n| n.abs() <= limits::COORDINATE_MM);
            match (letter, number, VALUES.find(letter)) {
                ('G' | 'M', Some(number), _) => words.commands.push((letter, number)),
                (_, Some(_), Some(slot)) if words.values[slot].is_none() => {
                    words.values[slot] = number;
                }
                _ => return Err(unknown(&format!("{letter}{digits}"))),
            }
            rest = after;
        }
        Ok(words)
    }

    pub fn get(&self, letter: char) -> Option<f64> {
        self.values[VALUES.find(letter)?]
    }

    pub fn has_any(&self, letters: &str) -> bool {
        letters.chars().any(|letter| self.get(letter).is_some())
    }
}

fn unknown(word: &str) -> Error {
    Error::new(format!("the word {} cannot be simulated here", quoted(word))).with_hint(
        "only plain moves are followed: G0 to G3, with I and J for arcs; make the file again",
    )
}

fn code(line: &str) -> Result<String> {
    let (mut code, mut in_comment) = (String::new(), false);
    for c in line.chars().filter(|_| line.trim() != "%") {
        match c {
            '(' if !in_comment => in_comment = true,
            ')' if in_comment => in_comment = false,
            ';' if !in_comment => break,
            _ if in_comment || c.is_whitespace() => {}
            _ => code.push(c.to_ascii_uppercase()),
        }
    }
    if in_comment {
        return Err(Error::new("a comment is not closed").with_hint("end it with `)`"));
    }
    Ok(code)
}
