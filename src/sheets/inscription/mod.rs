//! A name, a date or a line on free ground. It follows from the design alone, so it has the same
//! place and size on every sheet.

mod rooms;
mod setting;

use kurbo::{BezPath, Rect};

use self::rooms::Room;
use crate::design::Design;
use crate::design::Key;
use crate::drawing::{Drawing, Layer, Style, Text};
use crate::input::quoted;
use crate::rgb::Rgb;
use crate::{Error, Result};

/// The smallest em, in millimetres, that reads from a seat on paper, and that a pen can trace.
const SMALLEST_PRINTED: f64 = 3.0;
const SMALLEST_TRACED: f64 = 4.0;
/// The largest em, as a share of the blank's width.
const LARGEST: f64 = 1.0 / 32.0;
/// Another line must make the letters larger by more than it takes from this share.
const WORTH_OF_A_BREAK: f64 = 0.85;

/// Empty for a design without one.
#[derive(Default)]
pub(crate) struct Inscription {
    words: Vec<Text>,
    flourish: BezPath,
}

impl Inscription {
    /// Refuses words that have no room to be read in.
    pub fn of(design: &Design) -> Result<Self> {
        let text = &design.inscription;
        if text.is_empty() {
            return Ok(Self::default());
        }
        let rooms = rooms::find(design);
        let (words, flourish) =
            best(design, &rooms, text).ok_or_else(|| refusal(design, &rooms))?;
        Ok(Self { words, flourish })
    }

    pub fn drawn(&self, ink: Rgb) -> Drawing {
        let mut drawing = Drawing::default();
        self.words.iter().for_each(|words| drawing.text(words.clone().coloured(ink)));
        if !self.words.is_empty() {
            drawing.path(self.flourish.clone(), Style::fill(ink).on(Layer::Marks));
        }
        drawing
    }

    pub fn boxes(&self) -> Vec<Rect> {
        self.words.iter().map(Text::bounds).collect()
    }

    /// Every letter as closed outlines, for a machine.
    pub fn outline(&self) -> BezPath {
        self.words.iter().flat_map(Text::outline).chain(self.flourish.iter()).collect()
    }
}

fn smallest(design: &Design) -> f64 {
    if design.is_paper() { SMALLEST_PRINTED } else { SMALLEST_TRACED }
}

fn best(design: &Design, rooms: &[Room], text: &str) -> Option<(Vec<Text>, BezPath)> {
    let largest = (LARGEST * design.blank.width()).max(smallest(design));
    let wrappings = setting::wrappings(text);
    let tries = rooms.iter().flat_map(|room| wrappings.iter().map(move |block| (room, block)));
    let (_, room, block, size) = tries
        .map(|(room, block)| {
            let size = block.size_in(room.ground).min(largest);
            (size * room.favour * WORTH_OF_A_BREAK.powi(block.breaks()), room, block, size)
        })
        .filter(|&(.., size)| size >= smallest(design))
        .max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(block.set(room.ground, size))
}

fn refusal(design: &Design, rooms: &[Room]) -> Error {
    let characters: Vec<char> = design.inscription.chars().collect();
    let start = |count: usize| characters[..count].iter().collect::<String>().trim_end().to_owned();
    let fitting =
        (1..characters.len()).rev().map(start).find(|text| best(design, rooms, text).is_some());
    let hint = match fitting {
        Some(text) => {
            format!(
                "this board has room for {} characters: {}",
                text.chars().count(),
                quoted(&text)
            )
        }
        None => "this board has no free ground for one; leave it out".into(),
    };
    Error::new(format!(
        "the inscription's {} characters do not fit on free ground in type of {} mm, the smallest \
         that is easy to read",
        characters.len(),
        smallest(design)
    ))
    .with_hint(hint)
    .about(Key::Inscription)
}
