//! The board for a laser or a CNC router.

use super::{Board, Part};
use crate::design::Material;

/// A laser cannot cut a blind hole, so its board is a pierced top and a plain base.
pub(super) fn parts(board: &Board) -> Vec<Part> {
    let top = Part::new(board, board.blank(), board.holes(), &board.links());
    let base = Part { suffix: "-base", ..Part::new(board, board.blank(), std::iter::empty(), &[]) };
    if board.design.material == Material::Laser && board.outline {
        vec![top, base]
    } else {
        vec![top]
    }
}
