//! One line of G-code as its words, without comments or spaces.

use crate::input::quoted;
use crate::{Error, Result, limits};

/// The letters that carry a number for a command. N only numbers the line.
const VALUES: &str = "XYZIJFSPN";

#[derive(Default)]
pub(super) struct Words {
    /// The G and M words, in order.
    pub commands: Vec<(char, f64)>,
    values: [Option<f64>; VALUES.len()],
}

impl Words {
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

pub(super) fn unknown(word: &str) -> Error {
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
