//! The paints: one for each player, one for the middle, and the ink.

use crate::board::Colour;
use crate::input::{fold, quoted};
use crate::rgb::Rgb;
use crate::{Error, Result};

/// A colour and the words it was given in.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Paint {
    pub rgb: Rgb,
    pub name: String,
}

impl Paint {
    /// Reads `#c0392b` or a CSS name such as `teal` or `dark red`.
    pub fn parse(text: &str) -> Result<Self> {
        let name = fold(text).replace('-', " ");
        let compact = name.replace(' ', "");
        let is_hex = compact.len() == 6 && compact.bytes().all(|byte| byte.is_ascii_hexdigit());
        let (name, compact) =
            if is_hex { (format!("#{compact}"), format!("#{compact}")) } else { (name, compact) };
        let plain = compact.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'#');
        match compact.parse::<svgtypes::Color>() {
            Ok(colour) if plain && colour.alpha == 255 => {
                Ok(Self { rgb: Rgb(colour.red, colour.green, colour.blue), name })
            }
            _ => Err(Error::new(format!("{} is not a solid colour", quoted(text)))
                .with_hint("write a hex code such as \"#c0392b\" or a CSS name such as \"teal\"")),
        }
    }
}

impl From<Rgb> for Paint {
    fn from(rgb: Rgb) -> Self {
        Self { rgb, name: rgb.hex() }
    }
}

/// Something that can be given a paint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Surface {
    Player(Colour),
    Middle,
    Ink,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Palette(pub std::collections::BTreeMap<Surface, Paint>);

impl Palette {
    /// The middle of a paper board, unless the user chose a colour: a cream that takes little ink.
    pub const PAPER_MIDDLE: Rgb = Rgb(0xFB, 0xF5, 0xE6);

    pub fn player(&self, colour: Colour) -> Rgb {
        let default = [
            Rgb(0xD6, 0x3A, 0x35),
            Rgb(0xF2, 0x8C, 0x28),
            Rgb(0xF6, 0xCE, 0x32),
            Rgb(0x3A, 0x9E, 0x5B),
            Rgb(0x2F, 0x78, 0xC4),
            Rgb(0x8A, 0x56, 0xB0),
        ];
        self.chosen(Surface::Player(colour)).map_or(default[colour as usize], |paint| paint.rgb)
    }

    /// For a diagram: pale paints, the default middle, and dark ink moved `ink_fade` of the way to white.
    pub fn faded(&self, ink_fade: f64) -> Self {
        let paint = |rgb: Rgb, share| Paint::from(rgb.mixed(Rgb::WHITE, share));
        let players =
            Colour::ALL.map(|colour| (Surface::Player(colour), paint(self.player(colour), 0.55)));
        let ink = (Surface::Ink, paint(Self::default().ink(), ink_fade));
        Self(players.into_iter().chain([ink]).collect())
    }

    pub fn ink(&self) -> Rgb {
        self.chosen(Surface::Ink).map_or(Rgb(0x22, 0x22, 0x26), |paint| paint.rgb)
    }

    /// The paint the user chose, if any.
    pub fn chosen(&self, surface: Surface) -> Option<&Paint> {
        self.0.get(&surface)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Painted,
    /// The seats are told apart by their engraved symbols.
    Bare,
}
