//! Embedding only the glyphs that a document uses. `printpdf` would embed both fonts whole.

use std::collections::{BTreeMap, BTreeSet};

use printpdf::{Codepoint, FontId, ParsedFont, PdfDocument, PdfFont};
use subsetter::{GlyphRemapper, subset};

use super::fingerprint;
use crate::drawing::{Shape, Text};
use crate::font::Weight;
use crate::print::Page;

/// For each weight in use, the original glyph ids in order. A glyph's place is its new id.
pub(super) struct Fonts(BTreeMap<Weight, Vec<u16>>);

impl Fonts {
    pub fn used_in(pages: &[Page]) -> Self {
        let drawings = pages
            .iter()
            .flat_map(|page| page.tile.iter().map(|(_, art)| art).chain([&page.drawing]));
        let mut used: BTreeMap<Weight, BTreeSet<u16>> = BTreeMap::new();
        for item in drawings.flat_map(|drawing| &drawing.items) {
            if let Shape::Text(text) = &item.shape
                && text.font.is_none()
            {
                let ids = text.weight.glyphs(&text.content).map(|glyph| glyph.id);
                used.entry(text.weight).or_insert_with(|| [0].into()).extend(ids);
            }
        }
        Self(used.into_iter().map(|(weight, ids)| (weight, ids.into_iter().collect())).collect())
    }

    pub fn embed(&self, document: &mut PdfDocument) {
        for (&weight, ids) in &self.0 {
            let font = subset_of(weight, ids).expect("the bundled fonts can be subset");
            document.resources.fonts.map.insert(Self::id(weight), PdfFont::new(font));
        }
    }

    /// Fixed, where `printpdf` would pick at random: the same input must give the same bytes.
    pub fn id(weight: Weight) -> FontId {
        FontId(if weight == Weight::Bold { "Lato-Bold" } else { "Lato-Regular" }.into())
    }

    pub fn encode(&self, text: &Text) -> Vec<Codepoint> {
        let ids = &self.0[&text.weight];
        let glyphs = text.weight.glyphs(&text.content);
        glyphs
            .map(|glyph| Codepoint {
                gid: ids.binary_search(&glyph.id).unwrap_or(0) as u16,
                // PDF counts thousandths of an em, to the left.
                offset: (-1000.0 * glyph.kerning).round() as f32,
                cid: Some(glyph.character.into()),
            })
            .collect()
    }
}

fn subset_of(weight: Weight, ids: &[u16]) -> Option<ParsedFont> {
    let bytes = subset(weight.file(), 0, &GlyphRemapper::new_from_glyphs(ids)).ok()?;
    let mut font = ParsedFont::from_bytes(&bytes, 0, &mut Vec::new())?;
    // The six-letter tag keeps a printer or a PDF merger from mistaking one subset for another.
    let hash = fingerprint(&format!("{ids:?}"));
    let tag: String = hash[10..].iter().map(|byte| char::from(b'A' + byte % 26)).collect();
    font.font_name = Some(format!("{tag}+{}", Fonts::id(weight).0));
    Some(font)
}
