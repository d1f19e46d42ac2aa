//! The box that a board is the lid of: its size, from what it has to hold, and its rules of fit.

use kurbo::{Rect, Size};

use super::fit::{Dimension, Finding};
use super::{Blank, BlankShape, Design, Method, Piece, sink};
use crate::fault::Fault;
use crate::geometry::{EPSILON, INCH};
use crate::input::{counted, spoken_list};

/// Between the lid's plate, cleats or edge and the box, on each side. In millimetres, as are the rest.
pub(crate) const LID_PLAY: f64 = 0.25;
/// Over the contents.
const SPARE: f64 = 3.0;
const DIE: f64 = 16.0;
/// Round both a 4 by 6 in card and an A6 one, so that the box does not depend on the paper.
const CARD: Size = Size::new(152.4, 105.0);
/// The thickness of a card that is folded twice.
const CARD_PILE: f64 = 2.0;
/// A box is at most this deep, as a share of its width.
const DEEPEST: f64 = 0.6;
/// A printed tray's floor and walls, and how far under the lid its ledge reaches.
const PRINTED_WALL: f64 = 2.0;
const LEDGE: f64 = 3.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BoxKind {
    /// Sawn strips on a floor. Square cleats of this side, under the lid, locate it.
    Strips { cleat: f64 },
    /// Laser-cut sheet. A plate under the lid locates it.
    Fingers,
    /// Printed in one piece. The lid lies on a ledge, inside a lip of this height.
    Tray { lip: f64 },
}

#[derive(Clone, Debug)]
pub(crate) struct LidBox {
    pub kind: BoxKind,
    pub outside: Blank,
    /// The ground that the contents may take, clear of any cleats or ledge.
    pub inside: Blank,
    pub wall: f64,
    pub floor: f64,
    /// From the floor's top to the lid's underside.
    pub depth: f64,
    /// How often the card is folded in half to go in.
    pub card_folds: usize,
    /// "60 marbles, a die and the rules card".
    pub holds: String,
}

impl LidBox {
    /// From the table to the lid's underside.
    pub fn height(&self) -> f64 {
        self.floor + self.depth
    }
}

impl Design {
    /// `None` if it has none, or if a rule of fit refuses it.
    pub fn lid_box(&self) -> Option<LidBox> {
        self.is_boxed.then(|| sized(self).ok())?
    }
}

pub(super) fn judge(design: &Design) -> Option<Finding> {
    design.is_boxed.then(|| sized(design).err())?
}

fn refusal(kind: Fault, message: impl Into<String>) -> Finding {
    let cures = &[Dimension::Size, Dimension::Pitch];
    Finding { kind, message: message.into().into(), refuses: true, cures }
}

fn sized(design: &Design) -> Result<LidBox, Finding> {
    let Design { blank, units, .. } = *design;
    let sheet = design.stock.thickness();
    let (kind, wall, floor) = match design.method {
        Method::Laser => (BoxKind::Fingers, sheet, sheet),
        Method::Printer => {
            let lip = (design.stock.whole_thickness() / 2.0).min(4.0);
            (BoxKind::Tray { lip }, PRINTED_WALL, PRINTED_WALL)
        }
        Method::Hand | Method::Router | Method::Paper => {
            let [cleat, wall, thin] =
                units.pick([2.0, 3.0, 1.0].map(|it| it * INCH / 8.0), [6.0, 10.0, 3.0]);
            (
                BoxKind::Strips { cleat },
                wall,
                if blank.width() > 12.0 * INCH { 2.0 * thin } else { thin },
            )
        }
    };
    if let Some(why) = why_impossible(design, kind, wall) {
        return Err(refusal(Fault::NoSuchBox, why));
    }
    let (outside, rim, plate) = match kind {
        BoxKind::Strips { cleat } => (blank, wall + LID_PLAY + cleat, cleat),
        BoxKind::Fingers => (blank, wall, sheet),
        BoxKind::Tray { .. } => {
            (blank.grown(LID_PLAY + design.machine.clearance / 2.0 + wall), LEDGE, 0.0)
        }
    };
    let inside = blank.grown(-rim);
    let no_room = |what: String| {
        let width = units.tape_both(inside.width().max(0.0));
        refusal(
            Fault::NoRoomInBox,
            format!("the box is {width} across inside, with no room for {what}"),
        )
    };
    let bore = design.stock.bore();
    let is_open = bore.through && !design.has_backer();
    if is_open && design.edge_distance() - bore.rim() / 2.0 < rim - EPSILON {
        let message = format!(
            "the outermost holes go through into the box's rim, which is {} wide",
            units.tape_both(rim)
        );
        return Err(refusal(Fault::HoleInFrame, message));
    }
    let hanging = match design.piece {
        Piece::Marble if is_open && bore.rim() < design.piece_width => {
            (sink(design.piece_width, bore.rim()) - sheet).max(0.0)
        }
        _ => 0.0,
    };
    let back = design.back.as_deref().filter(|back| !back.shares_pieces_with(design));
    let mut pile = 0.0;
    let mut contents = Vec::new();
    for face in [design].into_iter().chain(back) {
        let count: usize = face.pieces_by_colour().iter().map(|it| it.1).sum();
        contents.push(counted(count, face.piece.noun()));
        let cell = Size::new(face.piece_length(), face.piece_width);
        let of_die = (DIE / cell.width).ceil() * (DIE / cell.height).ceil();
        let in_a_layer = cells_in(inside, cell)
            .saturating_sub(of_die as usize * usize::from(design.needs_a_die()));
        pile += (count as f64 / in_a_layer as f64).ceil() * cell.height;
        if pile > DEEPEST * blank.width() {
            return Err(no_room(spoken_list(&contents, "and")));
        }
    }
    if design.needs_a_die() {
        pile = pile.max(DIE);
        contents.push("a die".into());
    }
    let folded = [CARD, Size::new(CARD.width / 2.0, CARD.height), CARD / 2.0];
    let card_folds = folded.into_iter().position(|card| cells_in(inside, card) > 0);
    let card_folds =
        card_folds.ok_or_else(|| no_room("the rules card, even folded twice".into()))?;
    contents.push("the rules card".into());
    let least = pile + CARD_PILE + SPARE + hanging + plate;
    // Strips are sawn to a ruler's marks.
    let step = if let BoxKind::Strips { .. } = kind { units.pick(INCH / 8.0, 2.0) } else { 0.5 };
    let depth = (least / step - EPSILON).ceil() * step;
    Ok(LidBox {
        kind,
        outside,
        inside,
        wall,
        floor,
        depth,
        card_folds,
        holds: spoken_list(&contents, "and"),
    })
}

fn why_impossible(design: &Design, kind: BoxKind, wall: f64) -> Option<&'static str> {
    let Blank { shape, corner, .. } = design.blank;
    match kind {
        BoxKind::Tray { .. } => None,
        BoxKind::Fingers if shape != BlankShape::Square || corner > 0.0 => {
            Some("a laser's box has finger joints, which need a rectangle with sharp corners")
        }
        BoxKind::Strips { .. } if shape == BlankShape::Round => {
            Some("a box of straight strips cannot be round; only a 3D printer makes a round one")
        }
        BoxKind::Strips { .. } if corner > wall + EPSILON => Some(
            "corners that are rounded by more than a strip's thickness would cut through the box's joints",
        ),
        _ => design
            .back
            .as_ref()
            .map(|_| "the cleats that locate a lid would be glued over the board on its back"),
    }
}

/// How many things of this size lie side by side on the ground, in rows, whichever way holds more.
fn cells_in(ground: Blank, cell: Size) -> usize {
    let Size { width, height } = ground.bounds().size();
    let in_rows = |cell: Size| {
        let [columns, rows] = [width / cell.width, height / cell.height].map(|it| it as usize);
        let in_row = |row: usize| {
            let y = (row as f64 - (rows - 1) as f64 / 2.0) * cell.height;
            let run = |count: usize| {
                Rect::from_center_size((0.0, y), (count as f64 * cell.width, cell.height))
            };
            (1..=columns).rev().find(|&count| ground.holds(run(count), -EPSILON)).unwrap_or(0)
        };
        (0..rows).map(in_row).sum::<usize>()
    };
    in_rows(cell).max(in_rows(Size::new(cell.height, cell.width)))
}
