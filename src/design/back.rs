//! The other face of a two-sided board: what it takes from the front, and what stays its own.

use std::mem::discriminant;
use std::sync::Arc;

use super::resolve::{kind_of_piece, resolve};
use super::settings::{Key, Section, Settings};
use super::{Bit, Design, Method, Piece, board_file, templates};
use crate::Result;
use crate::geometry::EPSILON;

/// The design, with its back if it has one.
pub(super) fn resolve_faces(given: &Settings) -> Result<Design> {
    let front = resolve(given)?;
    let back = settings(given, &front)?.map(|settings| resolve(&settings)).transpose()?;
    Ok(Design { back: back.map(Arc::new), ..front })
}

/// Settings that give the back by themselves, as a board of one face.
pub(super) fn settings(given: &Settings, front: &Design) -> Result<Option<Settings>> {
    let Some(name) = given.back.and_then(|back| back.0) else { return Ok(None) };
    let own = board_file::read(templates::find(name)?.text.as_bytes())?.settings;
    let piece = kind_of_piece(&own);
    if front.is_paper() || piece == Piece::Counter {
        // Paper shares no stock with anything. The rules of fit refuse the pair.
        return Ok(Some(own));
    }
    let mut back = Settings {
        game: own.game,
        material: Some(front.stock.material()),
        // The back may not keep the tool that chose the router.
        method: given.method.or(given.tool.map(|_| Method::Router)),
        shape: given.shape,
        size: given.size.or(Some(front.size())),
        corner: given.corner,
        thickness: given.thickness,
        frame: given.frame,
        ..workshop(given, own.game == given.game)
    };
    if discriminant(&piece) == discriminant(&front.piece) {
        (back.piece, back.shank, back.hole) = (given.piece, given.shank, given.hole);
        (back.depth, back.bit, back.spur) = (given.depth, given.bit, given.spur);
    } else {
        (back.piece, back.shank) = (own.piece, own.shank);
        // The front's cutter serves only if it is an end mill that goes into the back's holes.
        let (hole, is_flat) = (resolve(&back)?.hole(), front.stock.bore().bit == Bit::Flat);
        back.tool = back.tool.filter(|tool| is_flat && tool.mm <= hole + EPSILON);
    }
    Ok(Some(back))
}

/// The paints, the machine and the printer, and the house rules if both faces are one game.
fn workshop(given: &Settings, is_same_game: bool) -> Settings {
    let is_shared = |key: Key| match key.setting().section {
        Section::Colours | Section::Machine | Section::Print => true,
        Section::HouseRules => is_same_game,
        Section::Board | Section::Stock | Section::Track => false,
    };
    // The front's G-code cuts the board out, and that can be done only once.
    let mut shared = Settings { cut_outline: None, ..given.clone() };
    given.keys().filter(|&key| !is_shared(key)).for_each(|key| shared.remove(key));
    shared
}

impl Design {
    /// Whether the two take the same kind of piece, and so the same holes.
    pub fn shares_pieces_with(&self, other: &Self) -> bool {
        discriminant(&self.piece) == discriminant(&other.piece)
    }
}
