//! The types that settings take. Each reads itself from text, and spells itself again.

use std::sync::Arc;

use kurbo::Size;
use serde::Serialize;
use unicode_normalization::UnicodeNormalization;

use crate::board::Colour;
use crate::design::palette::Paint;
use crate::design::print::NAMED;
use crate::design::{
    Blank, BlankShape, Design, Finish, FontFile, Ink, InscriptionPlace, Labels, Material, Method,
    Origin, Paper, StorageKind, board_file,
};
use crate::games::{GAMES, Game, Layout, SeatColours};
use crate::geometry::{Length, Units};
use crate::input::{fold, quoted, switch, unknown};
use crate::limits::{RULES_CHARACTERS, TITLE_CHARACTERS};
use crate::message::message;
use crate::rgb::Rgb;
use crate::{Error, Result, limits};

/// How a person gives a setting's value.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "choices", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Input {
    /// Words, or a speed.
    Text,
    /// Several lines of words.
    Paragraphs,
    /// A whole number.
    Number,
    /// A length with its unit, or a word that stands for one.
    Length,
    /// Two lengths, as in `300x200mm`.
    Area,
    /// One of these, each as its value and its name for people.
    Choice(Vec<(&'static str, String)>),
    /// A hex code or a CSS name.
    Colour,
    /// Words with commas between them, or a list in a board file.
    List,
    /// `true` or `false`.
    Switch,
    /// The lines of a TOML table.
    Table,
    /// The name of a file.
    File,
}

pub(crate) trait Value: Sized {
    fn parse(text: &str) -> Result<Self>;

    /// Text that reads back as this value.
    fn spelled(&self) -> String;

    fn input() -> Input;

    /// As it stands in a board file, where a switch or a whole number has no quotation marks.
    fn literal(&self) -> String {
        let text = self.spelled();
        let is_number = Self::input() == Input::Number && text.parse::<u32>().is_ok();
        if is_number || Self::input() == Input::Switch { text } else { toml_string(&text) }
    }
}

/// Implements [`Value`] from the kind of input, and how the type reads and spells itself.
macro_rules! value {
    ($Type:ty, $input:ident, |$text:ident| $parse:expr, |$it:ident| $spelled:expr) => {
        impl Value for $Type {
            fn parse($text: &str) -> Result<Self> {
                $parse
            }

            fn spelled(&self) -> String {
                let $it = self;
                $spelled
            }

            fn input() -> Input {
                Input::$input
            }
        }
    };
}
pub(super) use value;

pub(crate) fn toml_string(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\"").replace('\n', "\\n"))
}

/// A value that is one of a few words.
pub(crate) trait Keyword: Clone + PartialEq + 'static {
    /// What one is called in an error.
    const NOUN: &str;
    /// Each value, its word and its name for people.
    const OFFERED: &[(Self, &str, &str)];
    /// Words that are understood but never listed.
    const ALSO: &[(Self, &str)] = &[];
}

impl<T: Keyword> Value for T {
    fn parse(text: &str) -> Result<Self> {
        let typed = fold(text);
        words::<T>().find(|(_, word)| *word == typed).map(|(value, _)| value).ok_or_else(|| {
            unknown(T::NOUN, text, &T::OFFERED.iter().map(|choice| choice.1).collect::<Vec<_>>())
        })
    }

    fn spelled(&self) -> String {
        words::<T>().find(|(value, _)| value == self).map_or("", |(_, word)| word).into()
    }

    fn input() -> Input {
        Input::Choice(T::OFFERED.iter().map(|&(_, word, label)| (word, label.into())).collect())
    }
}

fn words<T: Keyword>() -> impl Iterator<Item = (T, &'static str)> {
    T::OFFERED.iter().map(|(value, word, _)| (value.clone(), *word)).chain(T::ALSO.iter().cloned())
}

/// Reads one of the `words` that the games give. An error lists only those that are offered.
fn one_of<T: Value>(
    noun: &str,
    text: &str,
    words: impl IntoIterator<Item = (String, T)>,
) -> Result<T> {
    let found = words.into_iter().find(|(word, _)| *word == fold(text));
    found.map(|(_, value)| value).ok_or_else(|| {
        let Input::Choice(choices) = T::input() else { return unknown(noun, text, &[]) };
        unknown(noun, text, &choices.iter().map(|choice| choice.0).collect::<Vec<_>>())
    })
}

impl Value for &'static Game {
    fn parse(text: &str) -> Result<Self> {
        let names = |game: Self| [game.key, game.name].map(|name| (fold(name), game));
        one_of("game", text, GAMES.into_iter().flat_map(names))
    }

    fn spelled(&self) -> String {
        self.key.into()
    }

    fn input() -> Input {
        Input::Choice(GAMES.map(|game| (game.key, game.name.into())).into())
    }
}

/// A layout's word, which means one board for each game that has it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct LayoutWord(&'static str);

impl LayoutWord {
    pub fn of(layout: &Layout) -> Option<Self> {
        layout.named().map(|named| Self(named.word))
    }

    pub fn layouts(self) -> impl Iterator<Item = Layout> {
        Layout::all().filter(move |layout| Self::of(layout) == Some(self))
    }
}

impl Value for LayoutWord {
    fn parse(text: &str) -> Result<Self> {
        let words = Layout::all().filter_map(|layout| Self::of(&layout));
        one_of("layout", text, words.map(|word| (word.0.into(), word)))
    }

    fn spelled(&self) -> String {
        self.0.into()
    }

    fn input() -> Input {
        let mut choices = Vec::new();
        for named in GAMES.into_iter().flat_map(Layout::of).filter_map(|layout| layout.named()) {
            let choice = named.label.map(|label| (named.word, label.into()));
            choices.extend(choice.filter(|choice| !choices.contains(choice)));
        }
        Input::Choice(choices)
    }
}

impl Value for Arc<SeatColours> {
    fn parse(text: &str) -> Result<Self> {
        let words = text.split(|c: char| c.is_whitespace() || ",;[]\"'".contains(c));
        let words = words.filter(|word| !["", "and"].contains(word));
        let colours: Vec<Colour> =
            words.map(str::parse).collect::<Result<_>>().map_err(|error| {
                let hint = message!(
                    error.hint().cloned().unwrap_or_default(),
                    "; under [colors], any of those can be given another paint"
                );
                error.with_hint(hint)
            })?;
        match (0..colours.len()).find(|&seat| colours[..seat].contains(&colours[seat])) {
            Some(seat) => Err(Error::new(format!("{} is named twice", colours[seat]))
                .with_hint("give each seat a colour of its own")),
            None => Ok(SeatColours::new(colours)),
        }
    }

    fn spelled(&self) -> String {
        self.colours.iter().map(|colour| colour.name()).collect::<Vec<_>>().join(", ")
    }

    fn input() -> Input {
        Input::List
    }

    fn literal(&self) -> String {
        let names: Vec<String> = self.colours.iter().map(|it| toml_string(it.name())).collect();
        format!("[{}]", names.join(", "))
    }
}

impl Keyword for Material {
    const NOUN: &str = "material";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::HARDBOARD, "hardboard", "Hardboard"),
        (Self::MDF, "mdf", "MDF"),
        (Self::PLYWOOD, "plywood", "Plywood"),
        (Self::WOOD, "wood", "Solid wood"),
        (Self::Laser, "laser", "Laser-cut sheet"),
        (Self::Paper, "paper", "Paper"),
    ];
    // The old name for hardboard. In a shop it now means drywall.
    const ALSO: &[(Self, &str)] = &[(Self::HARDBOARD, "wallboard")];
}

impl Keyword for Method {
    const NOUN: &str = "method";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::Hand, "hand", "By hand"),
        (Self::Router, "router", "CNC router"),
        (Self::Laser, "laser", "Laser"),
        (Self::Printer, "printer", "3D printer"),
    ];
}

/// A hole's shape, as the tool that the user names for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NamedBit {
    Flat,
    EndMill,
    Twist,
    Ball,
}

impl Keyword for NamedBit {
    const NOUN: &str = "bit";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::Flat, "flat", "Flat (Forstner)"),
        (Self::EndMill, "end-mill", "End mill"),
        (Self::Twist, "twist", "Twist"),
        (Self::Ball, "ball", "Ball-nose or core-box"),
    ];
    const ALSO: &[(Self, &str)] =
        &[(Self::Flat, "forstner"), (Self::Ball, "ball-nose"), (Self::Ball, "core-box")];
}

impl Keyword for Origin {
    const NOUN: &str = "origin";
    const OFFERED: &[(Self, &str, &str)] =
        &[(Self::Centre, "centre", "Centre"), (Self::Corner, "corner", "Front left corner")];
    const ALSO: &[(Self, &str)] = &[(Self::Centre, "center")];
}

value!(bool, Switch, |text| switch(text), |it| it.to_string());

value!(Length, Length, |text| Self::positive(text), |it| it.to_string());

/// A length that may be zero.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Allowance(pub Length);

value!(Allowance, Length, |text| text.parse().map(Self), |it| it.0.to_string());

value!([Length; 2], Area, |text| Length::pair(text), |it| format!("{}x{}", it[0], it[1]));

/// A size, or the word `none`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OrNone<T>(pub Option<T>);

impl<T: Value> Value for OrNone<T> {
    fn parse(text: &str) -> Result<Self> {
        size_or_word(text, "none").map(Self)
    }

    fn spelled(&self) -> String {
        self.0.as_ref().map_or("none".into(), T::spelled)
    }

    fn input() -> Input {
        T::input()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Depth {
    Through,
    Blind(Length),
}

impl Depth {
    pub fn blind(self) -> Option<Length> {
        if let Self::Blind(depth) = self { Some(depth) } else { None }
    }
}

value!(
    Depth,
    Length,
    |text| Ok(size_or_word(text, "through")?.map_or(Self::Through, Self::Blind)),
    |it| {
        match it {
            Self::Through => "through".into(),
            Self::Blind(depth) => depth.to_string(),
        }
    }
);

/// `None` for the word.
fn size_or_word<T: Value>(text: &str, word: &str) -> Result<Option<T>> {
    let typed = fold(text);
    if typed == word {
        Ok(None)
    } else if typed.starts_with(|c: char| c.is_ascii_alphabetic()) {
        let example = if T::input() == Input::Area { "600x400mm" } else { "1/2in" };
        Err(Error::new(format!("{} is not a length", quoted(text)))
            .with_hint(format!("write a length such as {example}, or `{word}`")))
    } else {
        T::parse(text).map(Some)
    }
}

/// Things about the house that serve as counters on a paper board.
const COUNTERS: [(&str, Length); 10] = [
    ("checker", Length::inches(1.25)),
    ("quarter", Length::millimetres(24.26)),
    ("nickel", Length::millimetres(21.21)),
    ("penny", Length::millimetres(19.05)),
    ("dime", Length::millimetres(17.91)),
    ("2-euro", Length::millimetres(25.75)),
    ("1-euro", Length::millimetres(23.25)),
    ("50-cent", Length::millimetres(24.25)),
    ("20-cent", Length::millimetres(22.25)),
    ("10-cent", Length::millimetres(19.75)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PieceSize {
    pub width: Length,
    /// The name that it was given by, if it is one of the [`COUNTERS`].
    pub counter: Option<&'static str>,
}

impl Value for PieceSize {
    fn parse(text: &str) -> Result<Self> {
        let compact = fold(text).replace('-', "");
        if let Some(&(name, width)) =
            COUNTERS.iter().find(|(name, _)| name.replace('-', "") == compact)
        {
            return Ok(Self { width, counter: Some(name) });
        }
        if compact.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let error = unknown("piece", text, &COUNTERS.map(|(name, _)| name));
            let hint =
                message!(error.hint().cloned().unwrap_or_default(), ", or a length such as 5/8in");
            return Err(error.with_hint(hint));
        }
        Ok(Self { width: Length::positive(text)?, counter: None })
    }

    fn spelled(&self) -> String {
        self.counter.map_or_else(|| self.width.to_string(), String::from)
    }

    fn input() -> Input {
        Input::Length
    }
}

/// Words that each sheet wraps to suit its own room.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Title(pub String);

value!(
    Title,
    Text,
    |text| printable("title", &lines(text).replace('\n', " "), TITLE_CHARACTERS).map(Self),
    |it| it.0.clone()
);

/// Words on the board itself, within the same limits as a title. A line feed parts its lines.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct InscriptionText(pub String);

value!(
    InscriptionText,
    Text,
    |text| printable("inscription", &lines(text), TITLE_CHARACTERS).map(Self),
    |it| it.0.clone()
);

/// A family's rules. A line feed parts its lines, and a blank line its paragraphs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct OwnWords(pub String);

value!(
    OwnWords,
    Paragraphs,
    |text| printable("text", &lines(&as_plain_text(text)), RULES_CHARACTERS).map(Self),
    |it| it.0.clone()
);

/// Without a word processor's unseen marks, and with its hyphens and bullets as ordinary ones.
fn as_plain_text(text: &str) -> String {
    text.replace(['\u{AD}', '\u{200B}', '\u{2060}', '\u{FEFF}'], "")
        .replace(['\u{2010}', '\u{2011}'], "-")
        .replace(['\u{F0B7}', '\u{F0A7}', '\u{F0D8}', '■', '▪', '●', '➢'], "•")
}

/// With a line feed for each line break. Few shells can type one, so `\n` counts too. A word
/// processor's own break is pasted as a vertical tab or a line separator.
fn lines(text: &str) -> String {
    let breaks = ['\r', '\u{B}', '\u{C}', '\u{85}', '\u{2028}', '\u{2029}'];
    text.replace("\\r\\n", "\n").replace("\\n", "\n").replace("\r\n", "\n").replace(breaks, "\n")
}

/// With single spaces, and no control characters in its lines. `noun` is what an error calls it.
fn printable(noun: &str, text: &str, limit: usize) -> Result<String> {
    let spaced = |line: &str| line.split_whitespace().collect::<Vec<_>>().join(" ");
    let words: String =
        text.trim().lines().map(spaced).collect::<Vec<_>>().join("\n").nfc().collect();
    let length = words.chars().count();
    if length > limit {
        return Err(Error::new(format!(
            "the {noun} has {length} characters, over the limit of {limit}"
        ))
        .with_hint("shorten it"));
    }
    match words.chars().find(|&c| c.is_control() && c != '\n') {
        Some(control) => Err(Error::new(format!(
            "the {noun} holds {} (U+{:04X}), which the font cannot print",
            quoted(&control.to_string()),
            u32::from(control)
        ))
        .with_hint("leave that character out")),
        None => Ok(words),
    }
}

value!(
    FontFile,
    File,
    |text| {
        let is_a_name = !text.trim().is_empty() && !text.contains(char::is_control);
        let file = is_a_name.then(|| Self { path: text.trim().into(), contents: None });
        file.ok_or_else(|| {
            Error::new(format!("{} is not the name of a file", quoted(text)))
                .with_hint("name a TTF or OTF file")
        })
    },
    |it| it.path.clone()
);

impl Keyword for InscriptionPlace {
    const NOUN: &str = "place";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::Auto, "auto", "Where it looks best"),
        (Self::Top, "top", "Top"),
        (Self::Bottom, "bottom", "Bottom"),
        (Self::Corner, "corner", "In a corner"),
        (Self::Rim, "rim", "Along the rim"),
    ];
}

impl Keyword for StorageKind {
    const NOUN: &str = "kind of storage";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::None, "none", "None"),
        (Self::Wells, "wells", "A well for each seat"),
        (Self::Gutter, "gutter", "A gutter round the edge"),
    ];
    const ALSO: &[(Self, &str)] = &[(Self::Wells, "well")];
}

impl Keyword for Finish {
    const NOUN: &str = "finish";
    const OFFERED: &[(Self, &str, &str)] =
        &[(Self::Painted, "painted", "Painted"), (Self::Bare, "bare", "Bare, with engraved seats")];
    const ALSO: &[(Self, &str)] = &[(Self::Painted, "paint"), (Self::Bare, "unpainted")];
}

impl Keyword for Labels {
    const NOUN: &str = "kind of label";
    const OFFERED: &[(Self, &str, &str)] =
        &[(Self::Holes, "holes", "Each hole's name"), (Self::None, "none", "None")];
}

value!(Paint, Colour, |text| Self::parse(text), |it| it.name.clone());

/// The colour of a layer in a machine file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LayerColour(pub Paint);

impl Value for LayerColour {
    fn parse(text: &str) -> Result<Self> {
        let paint = Paint::parse(text)?;
        if paint.rgb == Rgb::WHITE {
            return Err(
                Error::new("a white layer cannot be seen").with_hint("choose a darker colour")
            );
        }
        Ok(Self(paint))
    }

    fn spelled(&self) -> String {
        self.0.name.clone()
    }

    fn input() -> Input {
        Input::Colour
    }
}

impl Keyword for BlankShape {
    const NOUN: &str = "shape";
    const OFFERED: &[(Self, &str, &str)] = &[
        (Self::Square, "square", "Square"),
        (Self::Round, "round", "Round"),
        (Self::Hexagon, "hexagon", "Hexagon"),
        (Self::Octagon, "octagon", "Octagon"),
    ];
    const ALSO: &[(Self, &str)] = &[
        (Self::Square, "rectangle"),
        (Self::Round, "circle"),
        (Self::Hexagon, "hex"),
        (Self::Hexagon, "hexagonal"),
        (Self::Octagon, "octagonal"),
    ];
}

/// One length, or a rectangle's two.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BlankSize {
    pub width: Length,
    pub height: Option<Length>,
}

impl BlankSize {
    pub fn blank(self, shape: BlankShape) -> Blank {
        match self.height.filter(|_| shape == BlankShape::Square) {
            Some(height) => Blank::rectangle(Size::new(self.width.mm, height.mm)),
            None => Blank::regular(shape, self.width.mm),
        }
    }

    pub fn narrowest(self) -> Length {
        self.height.filter(|height| height.mm < self.width.mm).unwrap_or(self.width)
    }

    /// With this narrowest width. A rectangle's other side is in proportion, rounded up to `step`.
    pub fn resized(self, narrowest: Length, step: f64) -> Self {
        let scale = narrowest.mm / self.narrowest().mm;
        let side = |side: Length| Length {
            mm: (side.mm * scale / step - 1e-6).ceil() * step,
            ..narrowest
        };
        Self { width: side(self.width), height: self.height.map(side) }
    }
}

impl From<Length> for BlankSize {
    fn from(width: Length) -> Self {
        Self { width, height: None }
    }
}

impl Value for BlankSize {
    fn parse(text: &str) -> Result<Self> {
        if text.contains(['x', 'X', '×', '*']) || text.contains(" by ") {
            Length::pair(text).map(|[width, height]| Self { width, height: Some(height) })
        } else {
            Length::positive(text).map(Self::from)
        }
    }

    fn spelled(&self) -> String {
        self.height.map_or(self.width.spelled(), |height| [self.width, height].spelled())
    }

    fn input() -> Input {
        Input::Length
    }
}

/// The name of a built-in board, if the blank has a second face.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Back(pub Option<&'static str>);

impl Value for Back {
    /// A paper board is understood, so that the refusal can say why.
    fn parse(text: &str) -> Result<Self> {
        let names = board_file::built_ins().map(|board| Some(board.name)).chain([None]);
        one_of("back", text, names.map(|name| (Self(name).spelled(), Self(name))))
    }

    fn spelled(&self) -> String {
        self.0.unwrap_or("none").into()
    }

    fn input() -> Input {
        let drilled = |game: &'static Game| {
            let boards = game.built_ins.iter().zip(["marbles", "pegs"]);
            boards.map(|(board, pieces)| (board.name, format!("{}, for {pieces}", game.name)))
        };
        Input::Choice(
            [("none", "Plain".into())]
                .into_iter()
                .chain(GAMES.into_iter().flat_map(drilled))
                .collect(),
        )
    }
}

impl Back {
    /// `None` for a paper board that has not been given one.
    pub fn of(design: &Design) -> Option<Self> {
        let Some(back) = &design.back else { return (!design.is_paper()).then_some(Self(None)) };
        Some(Self(Some(board_file::built_in(&board_file::nearest_built_in(back)).ok()?.name)))
    }
}

impl Value for Paper {
    fn parse(text: &str) -> Result<Self> {
        text.parse()
    }

    fn spelled(&self) -> String {
        self.to_string()
    }

    fn input() -> Input {
        let named = NAMED.iter().map(|&(word, name, _)| (word, name.into()));
        Input::Choice(named.chain([("full", "One full-size page".into())]).collect())
    }
}

impl Keyword for Ink {
    const NOUN: &str = "amount of ink";
    const OFFERED: &[(Self, &str, &str)] =
        &[(Self::Full, "full", "Full colour"), (Self::Light, "light", "Light on ink")];
}

impl Keyword for Option<Units> {
    const NOUN: &str = "unit";
    const OFFERED: &[(Self, &str, &str)] = &[
        (None, "auto", "To suit the paper"),
        (Some(Units::Inches), "in", "Inches"),
        (Some(Units::Millimetres), "mm", "Millimetres"),
    ];
    const ALSO: &[(Self, &str)] = &[
        (Some(Units::Inches), "inch"),
        (Some(Units::Inches), "inches"),
        (Some(Units::Millimetres), "metric"),
        (Some(Units::Millimetres), "millimetres"),
        (Some(Units::Millimetres), "millimeters"),
    ];
}

/// A length that may be zero, or the word `auto`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct OrAuto(pub Option<Length>);

value!(
    OrAuto,
    Length,
    |text| (fold(text) != "auto").then(|| text.parse()).transpose().map(Self),
    |it| it.0.map_or("auto".into(), |length| length.to_string())
);

/// A number of pages, or the word `any`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PageLimit(pub Option<usize>);

impl Value for PageLimit {
    fn parse(text: &str) -> Result<Self> {
        let pages = text.trim().parse().ok().filter(|pages| (1..=limits::PAGES).contains(pages));
        if pages.is_none() && fold(text) != "any" {
            let message =
                format!("{} is not a number of pages from 1 to {}", quoted(text), limits::PAGES);
            return Err(Error::new(message).with_hint("write a whole number, such as 4"));
        }
        Ok(Self(pages))
    }

    fn spelled(&self) -> String {
        self.0.map_or("any".into(), |pages| pages.to_string())
    }

    fn input() -> Input {
        Input::Number
    }
}
