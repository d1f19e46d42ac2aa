//! Writes moves in the dialect that GRBL and LinuxCNC share, and times them.

use kurbo::Point;
use unicode_normalization::UnicodeNormalization;

use crate::design::Machine;
use crate::geometry::decimal;

/// GRBL's line buffer holds 80 characters.
const COMMENT_WIDTH: usize = 58;

pub(super) struct Program<'a> {
    pub machine: &'a Machine,
    pub text: String,
    pub minutes: f64,
    at: Point,
    z: f64,
    feed: Option<f64>,
}

/// To a micron. Arcs are built from rounded numbers, so both ends have exactly one radius.
fn rounded(mm: f64) -> f64 {
    (mm * 1000.0).round() / 1000.0
}

fn number(mm: f64) -> String {
    decimal(mm, 3)
}

impl<'a> Program<'a> {
    pub fn new(machine: &'a Machine) -> Self {
        Self { machine, text: String::new(), minutes: 0.0, at: Point::ZERO, z: 0.0, feed: None }
    }

    pub fn line(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// Every line starts with `label`, so no text can open a comment that LinuxCNC obeys, such as
    /// `(MSG, ...)`. Brackets, `%` and GRBL's instant commands (`!`, `?`, `~`) never get in.
    pub fn comment(&mut self, label: &str, text: &str) {
        let harmless =
            |c: char| if c.is_ascii_alphanumeric() || " .,:/-+='\"".contains(c) { c } else { '_' };
        let plain: String = text
            .nfd()
            .filter(|&c| !unicode_normalization::char::is_combining_mark(c))
            .map(harmless)
            .collect();
        let mut rest = plain.trim();
        while !rest.is_empty() {
            let end = if rest.len() <= COMMENT_WIDTH {
                rest.len()
            } else {
                rest[..=COMMENT_WIDTH].rfind(' ').unwrap_or(COMMENT_WIDTH)
            };
            self.line(&format!("({label}: {})", &rest[..end]));
            rest = rest[end..].trim_start();
        }
    }

    pub fn pause(&mut self, seconds: u32) {
        self.line(&format!("G4 P{seconds}"));
        self.minutes += f64::from(seconds) / 60.0;
    }

    /// Straight up or down, at full speed.
    pub fn rapid_z(&mut self, z: f64) {
        self.minutes += (z - self.z).abs() / self.machine.rapid_feed;
        self.z = z;
        self.line(&format!("G0 Z{}", number(z)));
    }

    /// Rounded up, so that the tool is never below the height that was asked for.
    pub fn lift(&mut self) {
        let safe = (self.machine.safe_height * 1000.0 - 1e-6).ceil() / 1000.0;
        if self.z != safe {
            self.rapid_z(safe);
        }
    }

    /// The only sideways rapid, and it lifts first.
    pub fn travel(&mut self, to: Point) {
        self.lift();
        self.minutes += self.at.distance(to) / self.machine.rapid_feed;
        self.at = Point::new(rounded(to.x), rounded(to.y));
        self.line(&format!("G0 X{} Y{}", number(self.at.x), number(self.at.y)));
    }

    /// Rounded toward the surface, so that no cut is deeper than asked.
    fn level(z: f64) -> f64 {
        (z * 1000.0 - 1e-6).ceil() / 1000.0
    }

    pub fn cut_z(&mut self, z: f64, feed: f64) {
        let z = Self::level(z);
        self.cut(format!("G1 Z{}", number(z)), (z - self.z).abs(), feed);
        self.z = z;
    }

    pub fn cut_to(&mut self, to: Point) {
        let to = Point::new(rounded(to.x), rounded(to.y));
        if to != self.at {
            self.cut(
                format!("G1 X{} Y{}", number(to.x), number(to.y)),
                self.at.distance(to),
                self.machine.feed,
            );
            self.at = to;
        }
    }

    /// One counter-clockwise turn about `centre`, ending at `z`, starting `radius` to its right.
    /// It goes as two halves: some controllers misread an arc that ends where it began.
    pub fn turn(&mut self, centre: Point, radius: f64, z: f64) {
        let (centre, radius) = (Point::new(rounded(centre.x), rounded(centre.y)), rounded(radius));
        self.cut_to(Point::new(centre.x + radius, centre.y));
        for (side, z) in [(-1.0, f64::midpoint(self.z, z)), (1.0, z)] {
            let (z, x) = (Self::level(z), centre.x + side * radius);
            let (drop, length) = (self.z - z, (std::f64::consts::PI * radius).hypot(self.z - z));
            // A tight helix is nearly a plunge, and must go down no faster than one.
            let feed = if drop > 0.0 {
                self.machine.feed.min(self.machine.plunge_feed * length / drop)
            } else {
                self.machine.feed
            };
            self.cut(
                format!(
                    "G3 X{} Y{} Z{} I{} J0",
                    number(x),
                    number(centre.y),
                    number(z),
                    number(side * radius)
                ),
                length,
                feed,
            );
            self.z = z;
        }
    }

    fn cut(&mut self, words: String, length: f64, feed: f64) {
        let feed = (feed * 10.0 + 1e-6).floor() / 10.0;
        self.minutes += length / feed;
        let changed = self.feed.replace(feed) != Some(feed);
        self.line(&if changed { format!("{words} F{}", decimal(feed, 1)) } else { words });
    }
}
