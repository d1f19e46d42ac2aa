//! The words on a board: their font, and where the inscription is asked to go.

use super::{Design, Key};
use crate::font::{self, Missing, OwnFont};
use crate::input::quoted;
use crate::message::message;
use crate::{Error, Result};

/// What a board is called that has rules of its own and no title.
pub(super) const OWN_GAME: &str = "Our game";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum InscriptionPlace {
    /// Upright and centred, where there is room.
    Auto,
    Top,
    Bottom,
    Corner,
    /// Along the edge, between two seats if there is more room there.
    Rim,
}

/// A font that the settings name. The library opens no file, so its contents come separately.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FontFile {
    pub path: String,
    pub contents: Option<OwnFont>,
}

impl FontFile {
    pub fn load(&mut self, bytes: &[u8]) -> Result<()> {
        self.contents = Some(OwnFont::read(bytes).map_err(|error| error.about(Key::Font))?);
        Ok(())
    }

    /// Without its folders, which are no business of whoever gets a drawing.
    pub fn by_name(&self) -> Self {
        let name = self.path.rsplit(['/', '\\']).next().unwrap_or_default();
        Self { path: name.into(), ..self.clone() }
    }
}

impl Design {
    /// `None` for the built-in one.
    pub fn own_font(&self) -> Option<&OwnFont> {
        self.font.as_ref()?.contents.as_ref()
    }

    /// The game's own name stays in the built-in font, if the user's has no Latin letters.
    pub fn title_font(&self) -> Option<&OwnFont> {
        self.own_font().filter(|font| font.shape(&self.title).missing.is_none())
    }

    /// For a label in the built-in font.
    pub fn plain_title(&self) -> &str {
        if self.title.chars().all(font::can_print) { &self.title } else { self.usual_title() }
    }

    pub fn usual_title(&self) -> &'static str {
        if self.rules_text.is_empty() { self.game.name } else { OWN_GAME }
    }

    /// What the small print calls the game.
    pub fn game_name(&self) -> &str {
        if self.rules_text.is_empty() { self.game.name } else { self.plain_title() }
    }

    /// Fails if the settings name a font that has not been given.
    pub fn require_font(&self) -> Result<()> {
        let Some(file) = self.font.as_ref().filter(|file| file.contents.is_none()) else {
            return Ok(());
        };
        Err(Error::new(message!("the font ", quoted(&file.path), " is not here"))
            .with_hint(message!("give its file again, with ", Key::Font))
            .about(Key::Font))
    }

    pub(super) fn refuse_missing_letters(&self) -> Result<()> {
        let title = Some((Key::Title, &self.title)).filter(|_| self.title != self.usual_title());
        for (key, text) in title.into_iter().chain([(Key::Inscription, &self.inscription)]) {
            let missing_in = |line: &str| match &self.font {
                Some(file) => file.contents.as_ref()?.shape(line).missing,
                None => line.chars().find(|&it| !font::can_print(it)).map(Missing::absent),
            };
            let Some(Missing { character, is_a_picture }) = text.lines().find_map(missing_in)
            else {
                continue;
            };
            let (cause, wanted) = match &self.font {
                _ if is_a_picture => (
                    "has only as a picture, with no outline to draw or cut",
                    "a font that has it in black and white, such as Noto Emoji,",
                ),
                Some(_) => ("cannot print", "another font that has it"),
                None => ("cannot print", "a font that has it"),
            };
            return Err(Error::new(format!(
                "the {} holds {} (U+{:04X}), which the font {cause}",
                key.name(),
                quoted(&character.to_string()),
                u32::from(character)
            ))
            .with_hint(message!("leave that character out, or give ", wanted, " with ", Key::Font))
            .about(key));
        }
        for (key, text) in [
            (Key::RulesNote, &self.rules_note),
            (Key::RulesText, &self.rules_text),
            (Key::Maker, &self.maker),
        ] {
            if let Some(character) = text.chars().find(|&it| it != '\n' && !font::can_print(it)) {
                let shown =
                    format!("{} (U+{:04X})", quoted(&character.to_string()), u32::from(character));
                return Err(Error::new(message!(
                    key,
                    " holds ",
                    shown,
                    ", which the sheets' font cannot print"
                ))
                .with_hint("write a word in its place, in Latin, Greek or Cyrillic letters")
                .about(key));
            }
        }
        Ok(())
    }

    /// The deepest that a V bit goes in a broad letter. It stays well clear of the back's holes.
    pub fn deepest_carving(&self) -> f64 {
        const DEEPEST: f64 = 3.0;
        let of_back = self.back.as_ref().map_or(0.0, |back| back.stock.bore().deepest());
        let of_bit = 0.4 * self.v_bit().diameter / self.machine.groove.spread();
        DEEPEST.min(of_bit).min((self.stock.thickness() - of_back) / 4.0)
    }
}
