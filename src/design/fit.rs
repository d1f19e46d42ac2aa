//! Physical fit: will these pieces sit in these holes, in this stock?

use super::{Bit, Design, Material, Piece, sink};
use crate::geometry::{EPSILON, INCH};

/// The least stock between two holes.
pub(crate) const LEAST_WALL: f64 = INCH / 16.0;
pub(crate) const LEAST_FLOOR: f64 = INCH / 32.0;
/// A floor thinner than this draws a warning.
pub(super) const SOUND_FLOOR: f64 = INCH / 16.0;
const MOST_SHANK_PLAY: f64 = INCH / 32.0;
/// Pieces wider than this share of the pitch leave no room for fingers.
const FINGER_ROOM: f64 = 0.7;
const SMALLEST_COUNTER_MM: f64 = 15.0;

/// One broken rule of fit.
#[derive(Clone, Debug)]
pub(crate) struct Finding {
    pub kind: &'static str,
    pub message: String,
    /// A refusal, or else a warning.
    pub refuses: bool,
    /// The settings that could cure it, likeliest first.
    pub levers: &'static [&'static str],
}

#[derive(Default)]
struct Findings(Vec<Finding>);

impl Findings {
    fn refuse(&mut self, kind: &'static str, levers: &'static [&'static str], message: String) {
        self.0.push(Finding { kind, message, refuses: true, levers });
    }

    fn warn(&mut self, kind: &'static str, levers: &'static [&'static str], message: String) {
        self.0.push(Finding { kind, message, refuses: false, levers });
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
    ]
    .concat();
    all.sort_by_key(|finding| !finding.refuses);
    all
}

/// For a drawing, whose blank and paint are not ours to judge, and whose stock may be unknown.
pub(crate) fn judge_measured(design: &Design, stock_is_known: bool) -> Vec<Finding> {
    let stock = if stock_is_known { of_stock(design) } else { Vec::new() };
    [of_piece_in_hole(design), of_spacing(design), stock].concat()
}

fn of_piece_in_hole(design: &Design) -> Vec<Finding> {
    let mut found = Findings::default();
    let show = |mm| design.units.both(mm);
    let (hole, width) = (design.hole(), design.piece_width);
    match design.piece {
        Piece::Marble if !below(hole, width) => found.refuse(
            "marble-falls-in",
            &["hole", "piece"],
            format!("a marble of {} is no wider than its hole of {}", show(width), show(hole)),
        ),
        Piece::Marble if below(hole, width / 2.0) => found.warn(
            "marble-rolls-off",
            &["hole", "thickness", "piece"],
            format!(
                "a hole of {} is under half the width of the {} marble, which will roll off",
                show(hole),
                show(width)
            ),
        ),
        Piece::Peg { shank } if below(hole, shank) => found.refuse(
            "shank-too-wide",
            &["hole", "depth", "shank"],
            format!("a shank of {} is wider than its hole of {}", show(shank), show(hole)),
        ),
        Piece::Peg { shank } if below(width, shank) => found.refuse(
            "head-too-narrow",
            &["piece", "shank"],
            format!(
                "a peg's head of {} is narrower than its shank of {}",
                show(width),
                show(shank)
            ),
        ),
        Piece::Peg { shank } if below(shank + MOST_SHANK_PLAY, hole) => found.warn(
            "loose-peg",
            &["hole"],
            format!(
                "a hole of {} is over {} wider than the {} shank, so the pegs will wobble",
                show(hole),
                design.units.show(MOST_SHANK_PLAY),
                show(shank)
            ),
        ),
        Piece::Counter if below(width, SMALLEST_COUNTER_MM) => found.warn(
            "small-counter",
            &["size", "piece"],
            format!(
                "a counter of {} is under {SMALLEST_COUNTER_MM} mm, and hard to pick up",
                show(width)
            ),
        ),
        _ => {}
    }
    found.0
}

fn of_spacing(design: &Design) -> Vec<Finding> {
    let mut found = Findings::default();
    let show = |mm| design.units.both(mm);
    let (hole, width, pitch, noun) =
        (design.hole(), design.piece_width, design.pitch, design.piece.noun());
    if !below(width, pitch) {
        let message = format!(
            "neighbouring {noun}s touch: they are {} wide and {} apart",
            show(width),
            show(pitch)
        );
        found.refuse("pieces-touch", &["size", "piece"], message);
    } else if below(FINGER_ROOM * pitch, width) && !matches!(design.piece, Piece::Peg { .. }) {
        let message = format!(
            "a {noun} of {} takes {:.0}% of the {} pitch; over 70% leaves no room for fingers",
            show(width),
            (100.0 * width / pitch).ceil(),
            show(pitch)
        );
        found.warn("no-finger-room", &["size", "piece"], message);
    }
    if below(pitch - hole, LEAST_WALL) {
        let message = format!(
            "holes of {} at a pitch of {} leave {} between them; the least is {}",
            show(hole),
            show(pitch),
            if pitch > hole { show(pitch - hole) } else { "nothing".into() },
            show(LEAST_WALL)
        );
        found.refuse("thin-wall", &["size", "hole"], message);
    }
    found.0
}

fn of_paint(design: &Design) -> Vec<Finding> {
    let mut found = Findings::default();
    let (show, hole, pitch) = (|mm| design.units.both(mm), design.hole(), design.pitch);
    // The outlines were flattened to measure this, which costs up to 0.0001 pitch.
    let room = (design.game.paint_clearance() + 2e-4) * pitch;
    if below(room, hole / 2.0) {
        let message = format!(
            "a hole of {} crosses the outline of a painted region, which passes {} from its centre",
            show(hole),
            show(room)
        );
        found.refuse("hole-crosses-paint", &["hole", "size"], message);
    }
    found.0
}

fn of_edges(design: &Design) -> Vec<Finding> {
    let mut found = Findings::default();
    let show = |mm| design.units.both(mm);
    let reach = design.game.layout().reach() * design.pitch;
    let (edge, hole) = (design.size / 2.0, design.hole());
    let (noun, widest) = if hole > design.piece_width {
        ("hole", hole)
    } else {
        (design.piece.noun(), design.piece_width)
    };
    if below(edge, reach + widest / 2.0) {
        let message = format!(
            "the outermost {noun}s go {} over the edge of the {} blank",
            show(reach + widest / 2.0 - edge),
            show(design.size)
        );
        found.refuse("over-the-edge", &["size", "pitch"], message);
    } else if let Some(frame) = design.frame {
        if design.bore.through && below(edge - frame, reach + hole / 2.0) {
            let message = format!(
                "the outermost holes go {} into the {} frame",
                show(reach + hole / 2.0 - (edge - frame)),
                show(frame)
            );
            found.refuse("hole-in-frame", &["size", "pitch", "frame"], message);
        } else if !below(frame, edge) {
            let message = format!(
                "a frame of {} does not fit under a blank of {}",
                show(frame),
                show(design.size)
            );
            found.refuse("frame-too-wide", &["frame"], message);
        }
    }
    found.0
}

/// The findings that depend on how deep the hole goes.
pub(super) fn of_stock(design: &Design) -> Vec<Finding> {
    let mut found = Findings::default();
    let show = |mm| design.units.both(mm);
    let (bore, marble) = (design.bore, design.piece_width);
    if design.piece == Piece::Marble && below(bore.rim(), marble) {
        let sunk = sink(marble, bore.rim());
        let above_table = design.thickness + design.frame.unwrap_or(0.0);
        if bore.through && !below(sunk, above_table) {
            let message = format!(
                "the marble sinks {} into its hole and touches the table, {} below the top",
                show(sunk),
                show(above_table)
            );
            found.refuse("marble-touches-table", &["hole", "frame", "thickness"], message);
        } else if !bore.through && !bore.seats(marble) {
            let message = format!(
                "a hole {} deep is too shallow: the marble must sink {} to rest on its rim, and \
                 stay clear of the bottom",
                show(bore.depth),
                show(sunk)
            );
            let levers: &[&str] = match design.material {
                Material::Laser => &["hole", "thickness"],
                _ if bore.bit == Bit::Ball && bore.cutter > marble => &["tool"],
                _ => &["depth", "hole"],
            };
            found.refuse("too-shallow", levers, message);
        }
    }
    if let Piece::Peg { shank } = design.piece
        && below(bore.depth, shank / 2.0)
    {
        let message = format!(
            "a hole {} deep is under half the width of the {} shank, so the pegs will fall over",
            show(bore.depth),
            show(shank)
        );
        found.warn("loose-peg", &["depth", "thickness"], message);
    }
    if let Some(floor) = design.floor().filter(|&floor| below(floor, SOUND_FLOOR)) {
        let point = match bore.bit {
            Bit::Twist => format!(", and {} more at the drill's point,", show(bore.overrun())),
            Bit::Flat if bore.spur > 0.0 => format!(", and {} more at the spur,", show(bore.spur)),
            _ => String::new(),
        };
        let hole = format!("a hole {} deep{point}", show(bore.depth));
        let stock = format!("{} {}", show(design.thickness), design.material.noun());
        let leaves = |least| {
            format!("{hole} leaves a floor of {} in {stock}, under {}", show(floor), show(least))
        };
        let levers = &["depth", "hole", "thickness"];
        if floor <= EPSILON {
            found.refuse(
                "no-floor",
                levers,
                format!("{hole} breaks through {stock} and leaves no floor"),
            );
        } else if below(floor, LEAST_FLOOR) {
            found.refuse("no-floor", levers, leaves(LEAST_FLOOR));
        } else {
            found.warn("thin-floor", levers, leaves(SOUND_FLOOR));
        }
    }
    found.0
}
