//! All that is placed on one face, after its holes and its storage.

use super::scores::Scores;
use super::{Inscription, Split};
use crate::Result;
use crate::design::Design;
use crate::drawing::PlacedHole;
use crate::machining::pins;

/// Finished geometry, in millimetres on the blank. Each part keeps clear of those above it.
#[derive(Default)]
pub(crate) struct Placement {
    /// The holes in the waste that a router turns a two-sided board over on.
    pub dowels: Vec<PlacedHole>,
    /// `None` if the board is made in one piece.
    pub split: Option<Split>,
    pub inscription: Inscription,
    /// What a machine draws. A paper board has none.
    pub scores: Scores,
}

impl Placement {
    /// Fails if the panels or the inscription have no room.
    pub fn of(design: &Design) -> Result<Self> {
        // The joints make way for the best place for the words, where that costs them little.
        let mut inscription = Inscription::clear_of(&[], design)?;
        let split = match design.has_early_lettering {
            true => None,
            false => Split::of(design, &inscription.boxes())?,
        };
        if let Some(split) = &split {
            inscription = Inscription::clear_of(&split.joints(design.blank), design)?;
        }
        let scores = if design.is_paper() { Scores::default() } else { Scores::of(design) };
        Ok(Self { dowels: pins(design), split, inscription, scores })
    }
}
