//! A user's own font, for the title and the inscription. HarfRust shapes any script that it has.

use std::fmt;
use std::sync::Arc;

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use kurbo::{Affine, BezPath};
use ttf_parser::{Face, GlyphId};
use unicode_bidi::ParagraphBidiInfo;

use super::{CAP_HEIGHT, Pen};
use crate::{Error, Result, limits};

/// Scaled so that its capitals are as tall in an em as the built-in font's.
#[derive(Clone)]
pub(crate) struct OwnFont {
    bytes: Arc<Vec<u8>>,
    tables: harfrust::Font,
    /// How many of the font's units count as an em.
    em: f64,
}

/// One line as it is set. Lengths are in ems from the left end of its baseline.
#[derive(Default)]
pub(crate) struct ShapedLine {
    pub outline: BezPath,
    pub width: f64,
    /// The first character that the font cannot draw.
    pub missing: Option<char>,
}

impl OwnFont {
    pub fn read(bytes: &[u8]) -> Result<Self> {
        if bytes.len() > limits::FONT_BYTES {
            let message = format!("the font is over the limit of {} MB", limits::FONT_BYTES >> 20);
            return Err(Error::new(message).with_hint("choose a font of one weight or one script"));
        }
        let unreadable = || {
            Error::new("the file is no TTF or OTF font")
                .with_hint("choose a .ttf or .otf file; unzip a download first")
        };
        let face = Face::parse(bytes, 0).map_err(|_| unreadable())?;
        let drawn = face.glyph_index('H').and_then(|id| face.glyph_bounding_box(id));
        let capitals = drawn.map(|it| it.y_max).or(face.capital_height()).filter(|&it| it > 0);
        let em = capitals.map_or(face.units_per_em().into(), |it| f64::from(it) / CAP_HEIGHT);
        let bytes = Arc::new(bytes.to_vec());
        let shared: Arc<dyn AsRef<[u8]> + Send + Sync> = bytes.clone();
        Ok(Self { tables: harfrust::Font::new(shared, 0).ok_or_else(unreadable)?, bytes, em })
    }

    pub fn shape(&self, text: &str) -> ShapedLine {
        let mut line = ShapedLine::default();
        let Ok(face) = Face::parse(&self.bytes, 0) else { return line };
        if text.is_empty() {
            return line;
        }
        let (levels, runs) = ParagraphBidiInfo::new(text, None).visual_runs(0..text.len());
        let shaper = ShaperFont::new(&self.tables);
        for run in runs {
            // Each word is shaped by itself, since the next may be in another script.
            let is_backward = levels[run.start].is_rtl();
            let mut words: Vec<&str> = text[run].split_inclusive(' ').collect();
            if is_backward {
                words.reverse();
            }
            for word in words {
                self.add_word(&mut line, word, is_backward, &shaper, &face);
            }
        }
        line
    }

    fn add_word(
        &self,
        line: &mut ShapedLine,
        word: &str,
        is_backward: bool,
        shaper: &ShaperFont,
        face: &Face,
    ) {
        let mut buffer = Buffer::new();
        buffer.push_str(word);
        buffer.set_direction(if is_backward {
            Direction::RightToLeft
        } else {
            Direction::LeftToRight
        });
        buffer.guess_segment_properties();
        if harfrust::shape(shaper, &mut buffer, ShapeOptions::new()).is_err() {
            line.missing = line.missing.or(word.chars().next());
            return;
        }
        for (glyph, place) in buffer.glyph_infos().iter().zip(buffer.glyph_positions()) {
            let (id, mut pen) =
                (GlyphId(glyph.glyph_id as u16), Pen { path: BezPath::new(), x: 0.0, em: self.em });
            face.outline_glyph(id, &mut pen);
            // A colour emoji is a picture, which has no outline to cut.
            if id.0 == 0 || (pen.path.is_empty() && face.glyph_raster_image(id, u16::MAX).is_some())
            {
                let mut rest = word[glyph.cluster as usize..].chars();
                let lacking = rest.clone().find(|&it| face.glyph_index(it).is_none());
                line.missing = line.missing.or(lacking).or(rest.next());
            }
            let [x, y, advance] =
                [place.x_offset, place.y_offset, place.x_advance].map(|it| f64::from(it) / self.em);
            line.outline.extend(Affine::translate((line.width + x, y)) * pen.path);
            line.width += advance;
        }
    }
}

impl PartialEq for OwnFont {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bytes, &other.bytes)
    }
}

impl fmt::Debug for OwnFont {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a font of {} bytes", self.bytes.len())
    }
}
