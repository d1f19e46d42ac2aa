//! What a reader hands back.

use kurbo::{Affine, Point};

use crate::check::marks::Marks;
use crate::formats::Record;
use crate::print::Tile;

#[derive(Default)]
pub(in crate::check) struct Reading {
    pub pages: Vec<ReadPage>,
    /// Present in our own files.
    pub record: Option<Record>,
    /// What the reader had to assume.
    pub notes: Vec<String>,
}

#[derive(Default)]
pub(in crate::check) struct ReadPage {
    pub marks: Marks,
    /// What the page says it shows, and how its drawing really lies: from the tile's page
    /// coordinates to the marks' own.
    pub tile: Option<(Tile, Affine)>,
    /// The first circle and how many there are, those off the page included.
    pub anchor: Option<(Point, usize)>,
}

impl Reading {
    pub(super) fn of(marks: Marks) -> Self {
        Self { pages: vec![ReadPage { marks, ..ReadPage::default() }], ..Self::default() }
    }
}
