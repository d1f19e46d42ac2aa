//! How strictly a drawing is judged: ours by all that it says it holds, another's by its holes.

use super::marks::DrawnCircle;
use crate::board::Colour;
use crate::formats::Record;
use crate::make::SheetKind;
use crate::rgb::Rgb;

#[derive(Clone, Copy, Default)]
pub(super) enum Policy<'a> {
    /// Made by Boardwright, so everything in it has a known purpose.
    Ours(&'a Record),
    /// It may hold pieces, ornaments and notes, and may leave out anything but the holes.
    #[default]
    Theirs,
}

impl<'a> Policy<'a> {
    pub fn of(record: Option<&'a Record>) -> Self {
        record.map_or(Self::Theirs, Self::Ours)
    }

    pub fn record(self) -> Option<&'a Record> {
        match self {
            Self::Ours(record) => Some(record),
            Self::Theirs => None,
        }
    }

    pub fn sheet(self) -> Option<SheetKind> {
        self.record()?.sheet.parse().ok()
    }

    /// The share of a board's holes that a drawing needs, to be taken for that board.
    pub fn least_share(self, lacks_pages: bool) -> f64 {
        match self {
            // One of ours may be down to a single page.
            Self::Ours(_) if lacks_pages => 0.08,
            Self::Ours(_) => 0.4,
            Self::Theirs => 0.75,
        }
    }

    /// Whether a circle or a line that is no part of the board may be a piece or an ornament.
    pub fn allows_decoration(self) -> bool {
        matches!(self, Self::Theirs)
    }

    /// Whether polygons, crosses or points may stand for the holes.
    pub fn allows_stand_ins(self) -> bool {
        matches!(self, Self::Theirs)
    }

    /// Whether the holes may be of several sizes, or have a second circle each, by design.
    pub fn allows_several_sizes(self) -> bool {
        matches!(self, Self::Theirs)
    }

    /// Whether a sheet may hold more boards than one.
    pub fn allows_several_boards(self) -> bool {
        matches!(self, Self::Theirs)
    }

    /// Ours store their pitch, so a wrong unit shows as a wrong scale.
    pub fn may_mistake_its_unit(self) -> bool {
        matches!(self, Self::Theirs)
    }

    /// Whether a circle, `ratio` times the holes' size, may be a hole. In our own sheets the only
    /// other circles are in the lettering.
    pub fn may_be_a_hole(self, circle: &DrawnCircle, ratio: f64) -> bool {
        self.allows_decoration()
            || (!circle.compound && (circle.paint.stroke.is_some() || ratio > 0.5))
    }

    /// Our own ink lines are solid; a dashed one is a trim line or a centre line.
    pub fn dashes_may_join_holes(self) -> bool {
        matches!(self, Self::Theirs)
    }

    /// Whether the lines between holes must be drawn; `None` if the drawing has to show that.
    pub fn promises_lines(self) -> Option<bool> {
        self.record().map(|record| record.lines)
    }

    /// As [`promises_lines`](Self::promises_lines), for the painted regions.
    pub fn promises_paint(self) -> Option<bool> {
        self.record().map(|record| record.painted)
    }

    /// The hex code that a player's regions must have, where that is known.
    pub fn paint(self, colour: Colour) -> Option<&'a str> {
        self.record()?.paints.get(colour.name()).map(String::as_str)
    }

    /// Whether a shape of this colour hides what it lies on. Others lay see-through tints on top.
    pub fn is_hidden_by(self, cover: Rgb) -> bool {
        matches!(self, Self::Ours(_)) || cover == Rgb::WHITE
    }
}
