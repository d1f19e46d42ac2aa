//! The one typeface, Lato, in two weights: coverage, advances and outlines.

use std::sync::LazyLock;

use kurbo::BezPath;
use ttf_parser::{Face, GlyphId, OutlineBuilder};
use unicode_normalization::char::is_combining_mark;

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

    pub fn glyphs(self, text: &str) -> Vec<Glyph> {
        let face = self.face();
        let kerning = face.tables().kern.and_then(|table| table.subtables.into_iter().next());
        let ids: Vec<GlyphId> =
            text.chars().map(|c| face.glyph_index(c).unwrap_or_default()).collect();
        let glyph = |(index, character): (usize, char)| {
            let id = ids[index];
            debug_assert!(id.0 != 0, "the font lacks {character:?}");
            let pair =
                ids.get(index + 1).and_then(|&next| kerning.as_ref()?.glyphs_kerning(id, next));
            Glyph {
                id: id.0,
                character,
                advance: f64::from(face.glyph_hor_advance(id).unwrap_or(0)) / self.em(),
                kerning: f64::from(pair.unwrap_or(0)) / self.em(),
            }
        };
        text.chars().enumerate().map(glyph).collect()
    }

    /// In ems.
    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).iter().map(|glyph| glyph.advance + glyph.kerning).sum()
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
