//! The `[print]` table: the paper, the printer, and how much ink to use.

use super::Paper;
use crate::geometry::{Length, Units};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Ink {
    Full,
    /// The same colours, as outlines and pale tints.
    Light,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Print {
    pub paper: Paper,
    /// On all four edges; `None` for margins that suit common printers.
    pub margin: Option<Length>,
    /// Makes a paper board the largest that goes on so many.
    pub pages: Option<usize>,
    /// Black and white, to colour in.
    pub mono: bool,
    pub ink: Ink,
    /// Which leads in printed dimensions; `None` for the one that suits the paper.
    pub units: Option<Units>,
    /// What the rulers along the short and the long edge came out as.
    pub measured: Option<[Length; 2]>,
    /// Whether machine files cut the blank's edge.
    pub outline: bool,
}
