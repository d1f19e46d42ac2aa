//! What a file should show, as the answers that the rules need.
//!
//! They come from the settings that the user gives, the board that they name and what the file
//! stores. Only `sources` sees those three apart.

mod candidates;
mod sources;

use std::rc::Rc;
use std::sync::Arc;

pub use candidates::{Candidates, name_the_board, narrow_to_programs};

use super::options::Tolerance;
use crate::board::Board;
use crate::design::{
    Blank, BlankShape, BlankSize, Bore, Design, Key, LayoutWord, Model, Outline, Settings, Stock,
    StorageKind,
};
use crate::games::{Layout, SeatColours};
use crate::geometry::{Length, Units};
use crate::machining::{Stage, Work};
use crate::measure::OwnFile;
use crate::{Recipe, Result};

/// Lengths are in millimetres. `None` means that no source says.
#[derive(Clone, Default)]
pub struct Expected {
    /// What the file says that it is. `None` for another program's file, which may hold pieces,
    /// ornaments and notes, and may leave out anything but the holes.
    pub file: Option<Rc<OwnFile>>,
    /// The design that the file's edge, storage and origin are drawn from. The named board stands
    /// in only where the file stores none, so that a file of another board fails once, for being
    /// that, and not again for each line.
    pub design: Option<Rc<Design>>,
    /// The programs that a router needs for the stored design, each with its work.
    pub router_job: Vec<(Stage, Vec<Work>)>,
    pub layout: Option<Layout>,
    /// Those that the user gives, or that the board they name has.
    pub seat_colours: Option<Arc<SeatColours>>,
    pub pitch: Option<f64>,
    /// The finished diameter of the file's holes, before any allowance for kerf.
    pub hole: Option<f64>,
    /// The diameter of the board's holes. A jig for a guide bushing has others.
    pub board_hole: Option<f64>,
    /// A hole in section, for files that give depths.
    pub bore: Option<Bore>,
    /// How far a through cut may go on into the spoil board.
    pub least_overcut: f64,
    pub most_overcut: f64,
    pub blank: Option<StatedBlank>,
    /// The units that the user gives the blank in.
    pub blank_units: Option<Units>,
    /// Whether the blank's size is all that the user says about scale.
    pub is_scaled_by_blank: bool,
    /// The inscription and the storage that the user asks for.
    pub inscription: Option<String>,
    pub storage: Option<StorageKind>,
    /// Present if the user gives a piece to try in the holes.
    pub piece: Option<PieceTrial>,
    pub tolerance: Option<Tolerance>,
    /// The machine that the file is for.
    pub model: Option<&'static Model>,
    /// The named board's name and summary, for the report.
    pub board_summary: Option<String>,
    /// The settings that the user gives. The report accounts for each.
    pub stated_keys: Vec<Key>,
    /// The named board's settings that the file's stored ones do not bear out.
    pub unproved_keys: Vec<Key>,
    kerf: Kerf,
    /// The edges of the panels that a file which stores nothing may show one of.
    panels: Vec<Outline>,
    /// Two faces may have the same holes, and only a front stores that it has a back.
    is_of_the_other_face: bool,
    /// What a design for the measured layout starts from, and the settings to lay over that.
    recipe: Option<Recipe>,
    overrides: Settings,
}

/// What the user says that the blank is.
#[derive(Clone, Copy)]
pub enum StatedBlank {
    /// That of a board, which also says where the holes lie on it.
    Whole(Blank),
    /// At least one of these.
    Partial { size: Option<BlankSize>, shape: Option<BlankShape>, corner: Option<f64> },
}

#[derive(Clone, Copy)]
pub struct PieceTrial {
    /// Those that the piece was given in.
    pub units: Option<Units>,
    /// The board's stock, unless the user gives another.
    pub stock: Option<Stock>,
    /// Whether any source says what the stock is, so that a piece's depth can be judged.
    pub knows_stock: bool,
}

#[derive(Clone, Copy, Default)]
enum Kerf {
    #[default]
    None,
    Stored(f64),
    /// A file that stores nothing may be a board's cutting file or its template. Only holes that
    /// are narrower than the finished `hole` show that it allows for the kerf.
    Possible {
        kerf: f64,
        hole: f64,
    },
}

impl Expected {
    /// The design that the file was made from, if it stores that.
    pub fn made(&self) -> Option<&Design> {
        self.file.as_deref()?.design.as_deref()
    }

    /// The kerf that holes which are `drawn` this wide allow for.
    pub fn kerf(&self, drawn: f64) -> f64 {
        match self.kerf {
            Kerf::Stored(kerf) => kerf,
            Kerf::Possible { kerf, hole } if drawn < hole - kerf / 2.0 => kerf,
            Kerf::Possible { .. } | Kerf::None => 0.0,
        }
    }

    /// Whether anything says how large the board should be.
    pub fn has_a_size(&self) -> bool {
        self.pitch.is_some() || self.is_scaled_by_blank
    }

    /// Our own boards of the size that the user gives, each with its pitch. A size alone says
    /// nothing of the shape or the border.
    pub fn blanks_of_stated_size(&self, board: &Board) -> Vec<(Blank, f64)> {
        let Some(StatedBlank::Partial { size: Some(size), shape, .. }) = self.blank else {
            return Vec::new();
        };
        let shapes = shape.map_or(BlankShape::ALL.into(), |shape| vec![shape]);
        let blanks = shapes.into_iter().map(|shape| size.blank(shape));
        blanks.map(|blank| (blank, blank.pitch_for(board))).collect()
    }

    /// The pitch that is meant, or else that of each of our boards of the size given.
    pub fn likely_pitches(&self, board: &Board) -> Vec<f64> {
        match self.pitch {
            Some(pitch) => vec![pitch],
            None => self.blanks_of_stated_size(board).into_iter().map(|(_, pitch)| pitch).collect(),
        }
    }

    /// A design for the pieces that the user gives.
    pub fn pieces(&self, layout: &Layout) -> Result<Design> {
        let design = |is_paper| self.recipe(layout, is_paper)?.under(&self.overrides).design();
        // A named counter, such as a penny, says that the board is paper.
        design(false).or_else(|error| design(true).map_err(|_| error))
    }

    /// The design whose sheets a photo most likely shows, at any `pitch` that the photo gives.
    pub fn printed_design(
        &self,
        layout: &Layout,
        is_paper: bool,
        pitch: Option<f64>,
    ) -> Result<Design> {
        let recipe = self.recipe(layout, is_paper)?;
        let pitch = pitch.map(Length::millimetres).or(self.overrides.pitch);
        let overrides = Settings { pitch, ..self.overrides.clone() };
        // A setting that suits only the other stock, such as a depth, says nothing about the picture.
        recipe.under(&overrides).design().or_else(|_| recipe.design())
    }

    /// With no board named or stored, the built-in one for this layout.
    fn recipe(&self, layout: &Layout, is_paper: bool) -> Result<Recipe> {
        if let Some(recipe) = &self.recipe {
            return Ok(recipe.clone());
        }
        let name = format!("{}{}", layout.game().key, if is_paper { "-jiffy" } else { "" });
        let layout =
            LayoutWord::of(layout).filter(|_| *layout != Layout::default_for(layout.game()));
        Ok(Recipe::built_in(&name)?.under(&Settings { layout, ..Settings::default() }))
    }
}
