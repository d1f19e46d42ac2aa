//! The built-in typeface, Lato, in two weights: coverage, advances and outlines.

mod own;

use std::sync::{LazyLock, OnceLock};

use kurbo::BezPath;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_normalization::char::is_combining_mark;

pub(crate) use own::OwnFont;

/// The height of a capital, in ems.
pub(crate) const CAP_HEIGHT: f64 = 0.7165;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Weight {
    Regular,
    Bold,
}

/// A character as set. Lengths are in ems.
pub(crate) struct Glyph {
    pub id: u16,
    pub character: char,
    pub advance: f64,
    /// Added to the advance, to suit the next glyph.
    pub kerning: f64,
}

static FILES: [&[u8]; 2] = [include_bytes!("Lato-Regular.ttf"), include_bytes!("Lato-Bold.ttf")];

static FACES: LazyLock<[Face<'static>; 2]> =
    LazyLock::new(|| FILES.map(|file| Face::parse(file, 0).expect("the bundled fonts are valid")));

/// A glyph's id, its advance, and its kerning with the next, in the font's units.
type Metrics = (u16, u16, i16);

/// By weight, character and next character. Placing words measures the same few pairs very often.
static ASCII: [[LazyLock<Vec<OnceLock<Metrics>>>; 128]; 2] =
    [const { [const { LazyLock::new(|| vec![OnceLock::new(); 128]) }; 128] }; 2];

impl Weight {
    pub fn file(self) -> &'static [u8] {
        FILES[self as usize]
    }

    fn face(self) -> &'static Face<'static> {
        &FACES[self as usize]
    }

    fn em(self) -> f64 {
        f64::from(self.face().units_per_em())
    }

    pub fn glyphs(self, text: &str) -> impl Iterator<Item = Glyph> {
        let following = text.chars().skip(1).map(Some).chain([None]);
        text.chars().zip(following).map(move |(character, next)| {
            let known =
                (character.is_ascii() && next.is_none_or(|next| next.is_ascii())).then(|| {
                    &ASCII[self as usize][character as usize][next.map_or(0, |next| next as usize)]
                });
            let look_up = || self.metrics(character, next);
            let (id, advance, kerning) =
                known.map_or_else(look_up, |known| *known.get_or_init(look_up));
            let em = self.em();
            Glyph {
                id,
                character,
                advance: f64::from(advance) / em,
                kerning: f64::from(kerning) / em,
            }
        })
    }

    fn metrics(self, character: char, next: Option<char>) -> Metrics {
        let face = self.face();
        let id_of = |character| face.glyph_index(character).unwrap_or_default();
        let id = id_of(character);
        debug_assert!(id.0 != 0, "the font lacks {character:?}");
        let pairs = face.tables().kern.and_then(|table| table.subtables.into_iter().next());
        let kerning = next.and_then(|next| pairs?.glyphs_kerning(id, id_of(next)));
        (id.0, face.glyph_hor_advance(id).unwrap_or(0), kerning.unwrap_or(0))
    }

    /// In ems.
    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).map(|glyph| glyph.advance + glyph.kerning).sum()
    }

    /// The lettering as filled outlines, in ems from the start of the baseline.
    pub fn outline(self, text: &str) -> BezPath {
        let mut pen = Pen { path: BezPath::new(), x: 0.0, em: self.em() };
        for glyph in self.glyphs(text) {
            self.face().outline_glyph(GlyphId(glyph.id), &mut pen);
            pen.x += glyph.advance + glyph.kerning;
        }
        pen.path
    }
}

/// Whether both weights have this character. A loose accent would need shaping, so it is out.
pub(crate) fn can_print(character: char) -> bool {
    let covered = FACES.iter().all(|face| face.glyph_index(character).is_some_and(|id| id.0 != 0));
    covered && !character.is_control() && !is_combining_mark(character)
}

struct Pen {
    path: BezPath,
    x: f64,
    em: f64,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> (f64, f64) {
        (self.x + f64::from(x) / self.em, f64::from(y) / self.em)
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.at(x, y));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.at(x1, y1), self.at(x, y));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.path.curve_to(self.at(x1, y1), self.at(x2, y2), self.at(x, y));
    }

    fn close(&mut self) {
        self.path.close_path();
    }
}
