//! Physical fit: will these pieces sit in these holes, in this stock?

use super::resolved::NARROWEST_TEE;
use super::{Bit, Design, Key, Material, Piece, lid_box, sink, storage};
use crate::fault::Fault;
use crate::geometry::{EPSILON, INCH};
use crate::message::Message;

/// The least stock between two holes.
pub(crate) const LEAST_WALL: f64 = INCH / 16.0;
pub(super) const LEAST_FLOOR: f64 = INCH / 32.0;
/// A floor thinner than this draws a warning.
pub(crate) const SOUND_FLOOR: f64 = INCH / 16.0;
const MOST_SHANK_PLAY: f64 = INCH / 32.0;
/// Pieces wider than this share of the pitch leave no room for fingers.
const FINGER_ROOM: f64 = 0.7;
/// Pegs stand tall and are taken by their heads, which need only this much between them.
const LEAST_HEAD_GAP: f64 = 3.0 * INCH / 64.0;
/// A bowl's depth, as shares of its marble's width.
pub(super) const SHALLOWEST_BOWL: f64 = 0.2;
const DEEPEST_BOWL: f64 = 0.5;
/// The least depth of a peg's hole, in widths of its shank.
pub(super) const PEG_DEPTH: f64 = 2.0;
/// A head this wide is taken for a golf tee's.
const TEE_HEAD: f64 = 3.0 * INCH / 8.0;
const SMALLEST_COUNTER_MM: f64 = 15.0;

/// A length that a user can change to make a design fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dimension {
    Size,
    Pitch,
    Piece,
    Shank,
    Hole,
    Tool,
    Depth,
    Thickness,
    Frame,
}

impl Dimension {
    pub(super) fn key(self) -> Key {
        match self {
            Self::Size => Key::Size,
            Self::Pitch => Key::Pitch,
            Self::Piece => Key::Piece,
            Self::Shank => Key::Shank,
            Self::Hole => Key::Hole,
            Self::Tool => Key::Tool,
            Self::Depth => Key::Depth,
            Self::Thickness => Key::Thickness,
            Self::Frame => Key::Frame,
        }
    }
}

/// One broken rule of fit.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub kind: Fault,
    pub message: Message,
    /// A refusal, or else a warning.
    pub refuses: bool,
    /// What could be changed to cure it, likeliest first.
    pub cures: &'static [Dimension],
}

#[derive(Default)]
struct FindingList(Vec<Finding>);

impl FindingList {
    fn refuse(&mut self, kind: Fault, cures: &'static [Dimension], message: String) {
        self.0.push(Finding { kind, message: message.into(), refuses: true, cures });
    }

    fn warn(&mut self, kind: Fault, cures: &'static [Dimension], message: String) {
        self.0.push(Finding { kind, message: message.into(), refuses: false, cures });
    }
}

fn below(a: f64, b: f64) -> bool {
    a < b - EPSILON
}

/// Every finding, refusals first.
pub(crate) fn judge(design: &Design) -> Vec<Finding> {
    let mut all = [
        of_piece_in_hole(design),
        of_spacing(design),
        of_paint(design),
        of_edges(design),
        of_stock(design),
        storage::judge(design),
        lid_box::judge(design).into_iter().collect(),
    ]
    .concat();
    all.sort_by_key(|finding| !finding.refuses);
    all
}

impl Design {
    /// Whether no rule of fit refuses it.
    pub fn can_be_made(&self) -> bool {
        judge(self).iter().all(|finding| !finding.refuses)
    }

    /// Whether the blank lies on the machine's bed, either way round. True if there is no bed.
    pub fn fits_bed(&self) -> bool {
        let blank = self.blank.bounds().size();
        self.machine.bed.filter(|_| !self.is_paper() && !self.machine.split).is_none_or(
            |[width, depth]| {
                !below(width.min(depth), blank.min_side())
                    && !below(width.max(depth), blank.max_side())
            },
        )
    }

    /// Whether advice may lead here from `before`: it never grows a blank beyond the bed.
    pub fn keeps_to_bed(&self, before: &Self) -> bool {
        self.fits_bed() || !below(before.blank.width(), self.blank.width())
    }
}

/// For a drawing, whose blank and paint are not ours to judge, and whose stock may be unknown.
pub(crate) fn judge_measured(design: &Design, stock_is_known: bool) -> Vec<Finding> {
    let stock = if stock_is_known { of_stock(design) } else { Vec::new() };
    [of_piece_in_hole(design), of_spacing(design), stock].concat()
}

fn of_piece_in_hole(design: &Design) -> Vec<Finding> {
    let mut found = FindingList::default();
    let show = |mm| design.units.both(mm);
    let hole = design.hole();
    let width = design.piece_width;
    match design.piece {
        Piece::Marble if design.has_bowls() => return of_marble_in_bowl(design),
        Piece::Marble if !below(hole, width) => found.refuse(
            Fault::MarbleFallsIn,
            &[Dimension::Hole, Dimension::Piece],
            format!("a marble of {} is no wider than its hole of {}", show(width), show(hole)),
        ),
        Piece::Marble if below(hole, width / 2.0) => found.warn(
            Fault::MarbleRollsOff,
            &[Dimension::Hole, Dimension::Thickness, Dimension::Piece],
            format!(
                "a hole of {} is under half the width of the {} marble, which will roll off",
                show(hole),
                show(width)
            ),
        ),
        Piece::Peg { shank } if below(hole, shank) => found.refuse(
            Fault::ShankTooWide,
            &[Dimension::Hole, Dimension::Depth, Dimension::Shank],
            format!("a shank of {} is wider than its hole of {}", show(shank), show(hole)),
        ),
        Piece::Peg { shank } if below(width, shank) => found.refuse(
            Fault::HeadTooNarrow,
            &[Dimension::Piece, Dimension::Shank],
            format!(
                "a peg's head of {} is narrower than its shank of {}",
                show(width),
                show(shank)
            ),
        ),
        Piece::Peg { shank } if below(shank + MOST_SHANK_PLAY, hole) => found.warn(
            Fault::LoosePeg,
            &[Dimension::Hole],
            format!(
                "a hole of {} is over {} wider than the {} shank, so the pegs will wobble",
                show(hole),
                design.units.show(MOST_SHANK_PLAY),
                show(shank)
            ),
        ),
        Piece::Peg { shank } if shank < NARROWEST_TEE && !design.prints_pegs() && !below(width, TEE_HEAD) => found.warn(
            Fault::NotForTees,
            &[Dimension::Shank, Dimension::Piece],
            format!("a golf tee's shank is about 3/16 in (4.8 mm), and will not go into a hole of {}; for other pegs, give the size of their heads", show(hole)),
        ),
        Piece::Counter if below(width, SMALLEST_COUNTER_MM) => found.warn(
            Fault::SmallCounter,
            &[Dimension::Size, Dimension::Piece],
            format!(
                "a counter of {} is under {SMALLEST_COUNTER_MM} mm, and hard to pick up",
                show(width)
            ),
        ),
        Piece::Marble | Piece::Peg { .. } | Piece::Counter => {}
    }
    found.0
}

fn of_marble_in_bowl(design: &Design) -> Vec<Finding> {
    let mut found = FindingList::default();
    let show = |mm| design.units.both(mm);
    let depth = design.stock.bore().depth;
    let marble = design.piece_width;
    let says = |share: &str, result: &str| {
        format!(
            "a bowl {} deep is {share} the width of the {} marble, {result}",
            show(depth),
            show(marble)
        )
    };
    if below(depth, SHALLOWEST_BOWL * marble) {
        let cures = &[Dimension::Depth, Dimension::Thickness, Dimension::Piece];
        found.warn(Fault::MarbleRollsOff, cures, says("under a fifth of", "which will roll out"));
    } else if below(DEEPEST_BOWL * marble, depth) {
        let message = says("over half", "so fingers cannot lift it out");
        found.warn(Fault::NoFingerRoom, &[Dimension::Depth, Dimension::Piece], message);
    }
    found.0
}

/// What gives a bowl's rim more room, or else `default`.
fn narrowing(design: &Design, default: &'static [Dimension]) -> &'static [Dimension] {
    match design.machine.tool {
        _ if !design.has_bowls() => default,
        Some(_) => &[Dimension::Depth, Dimension::Tool, Dimension::Size],
        None => &[Dimension::Depth, Dimension::Hole, Dimension::Size],
    }
}

fn of_spacing(design: &Design) -> Vec<Finding> {
    let mut found = FindingList::default();
    let show = |mm| design.units.both(mm);
    let hole = design.hole();
    let width = design.piece_width;
    let pitch = design.spacing();
    let noun = design.piece.noun();
    // Where the holes are not a pitch apart, the user needs to know which two are meant.
    let [first, second] = design.board.closest_pair.map(|hole| &design.board.holes[hole].name);
    let which = if design.board.closest == 1.0 {
        String::new()
    } else {
        format!(" (holes {first} and {second} are the closest)")
    };
    if !below(width, pitch) {
        let message = format!(
            "neighbouring {noun}s touch: they are {} wide and {} apart{which}",
            show(width),
            show(pitch)
        );
        found.refuse(Fault::PiecesTouch, &[Dimension::Size, Dimension::Piece], message);
    } else if matches!(design.piece, Piece::Peg { .. }) {
        if below(pitch - width, LEAST_HEAD_GAP) {
            let message = format!(
                "neighbouring pegs' heads are {} apart; under {} leaves no room for fingers{which}",
                show(pitch - width),
                show(LEAST_HEAD_GAP)
            );
            found.warn(Fault::NoFingerRoom, &[Dimension::Size, Dimension::Piece], message);
        }
    } else if below(FINGER_ROOM * pitch, width) {
        let message = format!(
            "a {noun} of {} takes {:.0}% of the {} pitch; over 70% leaves no room for fingers{which}",
            show(width),
            (100.0 * width / pitch).ceil(),
            show(pitch)
        );
        found.warn(Fault::NoFingerRoom, &[Dimension::Size, Dimension::Piece], message);
    }
    if below(pitch - hole, LEAST_WALL) {
        let message = format!(
            "{}s of {} at a pitch of {} leave {} between them; the least is {}{which}",
            design.hole_noun(),
            show(hole),
            show(pitch),
            if pitch > hole { show(pitch - hole) } else { "nothing".into() },
            show(LEAST_WALL)
        );
        found.refuse(
            Fault::ThinWall,
            narrowing(design, &[Dimension::Size, Dimension::Hole]),
            message,
        );
    }
    found.0
}

fn of_paint(design: &Design) -> Vec<Finding> {
    let mut found = FindingList::default();
    let show = |mm| design.units.both(mm);
    let hole = design.hole();
    let pitch = design.pitch;
    // The outlines were flattened to measure this, which costs up to 0.0001 pitch.
    let room = (design.board.paint_clearance + 2e-4) * pitch;
    if below(room, hole / 2.0) {
        let message = format!(
            "a {} of {} crosses the outline of a painted region, which passes {} from its centre",
            design.hole_noun(),
            show(hole),
            show(room)
        );
        let cures = narrowing(design, &[Dimension::Hole, Dimension::Size]);
        found.refuse(Fault::HoleCrossesPaint, cures, message);
    }
    found.0
}

fn of_edges(design: &Design) -> Vec<Finding> {
    let mut found = FindingList::default();
    let show = |mm| design.units.both(mm);
    let to_edge = design.edge_distance();
    let hole = design.hole();
    let size = design.blank.width();
    let (noun, widest) = if hole > design.piece_width {
        (design.hole_noun(), hole)
    } else {
        (design.piece.noun(), design.piece_width)
    };
    if below(to_edge, widest / 2.0) {
        let message = format!(
            "the outermost {noun}s go {} over the edge of the {} blank",
            show(widest / 2.0 - to_edge),
            show(size)
        );
        found.refuse(Fault::OverTheEdge, &[Dimension::Size, Dimension::Pitch], message);
    } else if let Some(frame) = design.stock.frame() {
        if design.stock.bore().through && below(to_edge - frame, hole / 2.0) {
            let message = format!(
                "the outermost holes go {} into the {} frame",
                show(hole / 2.0 - (to_edge - frame)),
                show(frame)
            );
            found.refuse(
                Fault::HoleInFrame,
                &[Dimension::Size, Dimension::Pitch, Dimension::Frame],
                message,
            );
        } else if !below(frame, size / 2.0) {
            let message =
                format!("a frame of {} does not fit under a blank of {}", show(frame), show(size));
            found.refuse(Fault::FrameTooWide, &[Dimension::Frame], message);
        }
    }
    found.0
}

/// The findings that depend on how deep the hole goes.
pub(super) fn of_stock(design: &Design) -> Vec<Finding> {
    let mut found = FindingList::default();
    let show = |mm| design.units.both(mm);
    let bore = design.stock.bore();
    let marble = design.piece_width;
    if design.piece == Piece::Marble && !design.has_bowls() && below(bore.rim(), marble) {
        let sunk = sink(marble, bore.rim());
        let above_table = design.stock.thickness() + design.stock.frame().unwrap_or(0.0);
        if bore.through && !design.is_boxed && !below(sunk, above_table) {
            let message = format!(
                "the marble sinks {} into its hole and touches the table, {} below the top",
                show(sunk),
                show(above_table)
            );
            found.refuse(
                Fault::MarbleTouchesTable,
                &[Dimension::Hole, Dimension::Frame, Dimension::Thickness],
                message,
            );
        } else if !bore.through && !bore.seats(marble) {
            let message = format!(
                "a hole {} deep is too shallow: the marble must sink {} to rest on its rim, and \
                 stay clear of the bottom",
                show(bore.depth),
                show(sunk)
            );
            let cures: &[Dimension] = match design.stock.material() {
                Material::Laser => &[Dimension::Hole, Dimension::Thickness],

                Material::Drilled(_) | Material::Paper => &[Dimension::Depth, Dimension::Hole],
            };
            found.refuse(Fault::TooShallow, cures, message);
        }
    }
    if let Piece::Peg { shank } = design.piece
        && below(bore.depth, PEG_DEPTH * shank)
    {
        let message = format!(
            "a hole {} deep is under twice the width of the {} shank, so the pegs will lean or fall over",
            show(bore.depth),
            show(shank)
        );
        found.warn(Fault::LoosePeg, &[Dimension::Depth, Dimension::Thickness], message);
    }
    if let Some(floor) = design.stock.floor().filter(|&floor| below(floor, SOUND_FLOOR)) {
        let point = match bore.bit {
            Bit::Twist => format!(", and {} more at the drill's point,", show(bore.overrun())),
            Bit::Flat if bore.spur > 0.0 => format!(", and {} more at the spur,", show(bore.spur)),
            Bit::Flat | Bit::Ball => String::new(),
        };
        let hole = format!("a {} {} deep{point}", design.hole_noun(), show(bore.depth));
        let stock =
            format!("{} {}", show(design.stock.thickness()), design.stock.material().noun());
        let way_out = if design.has_bowls() {
            format!("; it needs stock at least {} thick", show(bore.depth + SOUND_FLOOR))
        } else if bore.overrun() > 0.0 && design.stock.frame().is_none() {
            "; holes drilled right through, with a backer glued on, need no floor".into()
        } else {
            String::new()
        };
        let leaves = |least| {
            format!(
                "{hole} leaves a floor of {} in {stock}, under {}{way_out}",
                show(floor),
                show(least)
            )
        };
        let cures: &[Dimension] = if design.has_bowls() {
            &[Dimension::Depth, Dimension::Thickness]
        } else {
            &[Dimension::Depth, Dimension::Hole, Dimension::Thickness]
        };
        if floor <= EPSILON {
            found.refuse(
                Fault::NoFloor,
                cures,
                format!("{hole} breaks through {stock} and leaves no floor{way_out}"),
            );
        } else if below(floor, LEAST_FLOOR) {
            found.refuse(Fault::NoFloor, cures, leaves(LEAST_FLOOR));
        } else {
            found.warn(Fault::ThinFloor, cures, leaves(SOUND_FLOOR));
        }
    }
    found.0
}
