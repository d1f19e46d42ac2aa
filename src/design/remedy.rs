//! Finds a small change that makes a design pass. Every suggestion has been tried.

use super::fit::{self, Dimension, Finding};
use super::layers::Layers;
use super::settings::{Key, Settings, Value, find_key};
use super::{Blank, Design, Piece, sold, templates};
use crate::Change;
use crate::fault::Fault;
use crate::geometry::{EPSILON, INCH, Length};

/// How many steps either way to look along one setting.
const REACH: i32 = 160;

/// Smaller marbles are beads, and are never suggested as a cure.
const SMALLEST_MARBLE_MM: f64 = 9.0;
/// Beads will do on a miniature, down to this size.
const SMALLEST_BEAD_MM: f64 = 6.0;

type Test<'a> = &'a dyn Fn(&Design) -> bool;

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

/// A change that clears `finding` and breaks nothing. Empty if none was found.
pub(super) fn for_finding(layers: &Layers, design: &Design, finding: &Finding) -> Vec<Change> {
    let on_bed = |changed: &Design| changed.keeps_to_bed(design);
    let clean = |design: &Design| on_bed(design) && fit::judge(design).is_empty();
    let rolls_off = |design: &Design| {
        fit::judge(design).iter().any(|other| other.kind == Fault::MarbleRollsOff)
    };
    let rolled_off = rolls_off(design);
    let cured = |design: &Design| {
        fit::judge(design).iter().all(|other| !other.refuses && other.kind != finding.kind)
            && (rolled_off || !rolls_off(design))
            && on_bed(design)
    };
    let given = layers.merged();
    let single = |passes: Test| {
        let mut tries = finding.cures.iter().flat_map(|&cure| nearby(&given, design, cure));
        tries
            .find(|change| passes_with(layers, std::slice::from_ref(change), passes))
            .map(|change| vec![change])
    };
    let through = |passes: Test| {
        let change = vec![Key::Depth.to("through")];
        let lacks_floor = matches!(finding.kind, Fault::NoFloor | Fault::ThinFloor);
        (lacks_floor && !design.has_bowls() && passes_with(layers, &change, passes))
            .then_some(change)
    };
    // Unless a chosen depth is to blame, the stock is too thin for the spur, and a narrower hole
    // would only hold the piece worse.
    let spur_is_to_blame = design.stock.bore().spur > 0.0 && given.depth.is_none();
    spur_is_to_blame
        .then(|| through(&clean).or_else(|| through(&cured)))
        .flatten()
        .or_else(|| single(&clean))
        .or_else(|| through(&clean))
        .or_else(|| single(&cured))
        .or_else(|| back_to_usual(layers, design, &cured))
        .or_else(|| finding.refuses.then(|| filling_the_bed(layers, design))?)
        .unwrap_or_default()
}

/// Where the bed rules out the usual board: the largest that it takes, with the usual holes if the
/// present ones will not do.
fn filling_the_bed(layers: &Layers, design: &Design) -> Option<Vec<Change>> {
    let [width, depth] = design.machine.bed?;
    let largest_after = |first: Vec<Change>| {
        let layers = changed(layers, &first)?;
        let design = layers.design().ok()?;
        let blank = design.blank.scaled(width.min(depth) / design.blank.width());
        let then = smaller_board(&layers, &Design { blank, ..design }, &Design::fits_bed);
        let is_kept = |old: &Change| then.iter().all(|new| new.setting != old.setting);
        let kept: Vec<Change> = first.into_iter().filter(is_kept).collect();
        (!then.is_empty()).then(|| [then, kept].concat())
    };
    largest_after(Vec::new())
        .or_else(|| largest_after(back_to_usual(layers, design, &Design::can_be_made)?))
}

/// The user may give the changes as flags or edit them into the file. Both come to the same.
fn passes_with(layers: &Layers, changes: &[Change], passes: Test) -> bool {
    changed(layers, changes)
        .is_some_and(|layers| layers.design().is_ok_and(|design| passes(&design)))
}

fn changed(layers: &Layers, changes: &[Change]) -> Option<Layers> {
    let mut changed = layers.clone();
    let mut apply =
        |change: &Change| changed.flags.set(find_key(change.setting.name)?, &change.value);
    changes.iter().try_for_each(&mut apply).is_ok().then_some(changed)
}

/// Round values for one setting, nearest to its present value first.
fn nearby(given: &Settings, design: &Design, dimension: Dimension) -> Vec<Change> {
    // Whoever gave a pitch and no size is answered with a pitch.
    let gave_pitch = given.size.is_none() && given.pitch.is_some();
    let dimension =
        if dimension == Dimension::Size && gave_pitch { Dimension::Pitch } else { dimension };
    let (stock, pegs) = (design.stock, matches!(design.piece, Piece::Peg { .. }));
    let drills = if pegs { (1.0 / 64.0, 0.1) } else { (1.0 / 16.0, 1.0) };
    let (now, (inch_step, mm_step), written) = match dimension {
        Dimension::Size => {
            (design.blank.width(), (1.0 / 2.0, 10.0), given.size.map(|size| size.width))
        }
        Dimension::Pitch => (design.pitch, (1.0 / 32.0, 0.5), given.pitch),
        Dimension::Hole => (stock.bore().cutter, drills, given.hole),
        Dimension::Shank => (stock.bore().cutter, drills, given.shank.and_then(|shank| shank.0)),
        Dimension::Tool => (stock.bore().cutter, (1.0 / 16.0, 1.0), given.tool),
        Dimension::Piece => {
            (design.piece_width, (1.0 / 16.0, 1.0), given.piece.map(|piece| piece.width))
        }
        Dimension::Depth => {
            (stock.bore().depth, (1.0 / 64.0, 0.5), given.depth.and_then(|depth| depth.blind()))
        }
        Dimension::Thickness => (stock.thickness(), (1.0 / 16.0, 1.0), given.thickness),
        Dimension::Frame => {
            (stock.frame().unwrap_or(0.0), (1.0 / 8.0, 3.0), given.frame.and_then(|frame| frame.0))
        }
    };
    let units = written.map_or(design.units, |length| length.units);
    let step = units.pick(inch_step * INCH, mm_step);
    let middle = (now / step).round() as i32;
    // Small values are always in reach, however wild the present one.
    let counts = (1..=REACH).chain((middle - REACH).max(REACH + 1)..=middle + REACH);
    let mut values: Vec<f64> = counts.map(|count| f64::from(count) * step).collect();
    if dimension == Dimension::Piece && design.piece == Piece::Marble {
        values.retain(|&mm| mm >= SMALLEST_MARBLE_MM);
    }
    if dimension == Dimension::Thickness {
        values = sold::thicknesses(units);
    }
    values.sort_by(|a, b| (a - now).abs().total_cmp(&(b - now).abs()));
    let change = |mm| match dimension {
        Dimension::Size => resized(design, Length { mm, units }, step),
        _ => dimension.key().to(Length { mm, units }),
    };
    values.into_iter().map(change).collect()
}

/// A rectangle keeps its proportions.
fn resized(design: &Design, narrowest: Length, step: f64) -> Change {
    Key::Size.to(design.size().resized(narrowest, step).spelled())
}

/// When no one setting will do: go to a design known to work, then undo all that can be undone.
fn back_to_usual(layers: &Layers, design: &Design, passes: Test) -> Option<Vec<Change>> {
    let mut usual = Layers::built_in(&templates::nearest(design)).ok()?;
    usual.flags.material = (design.piece == Piece::Marble).then(|| design.stock.material());
    let mut usual = usual.design().ok()?;
    // The pieces keep their usual room, whatever the board's own spacing.
    usual.pitch /= design.board.closest;
    let shape = design.blank.shape;
    usual.blank = Blank::regular(shape, usual.pitch * shape.pitches_across(&design.board));
    let values = Settings::in_force(&usual);
    let wooden =
        [Key::Tool, Key::Spur, Key::Bit, Key::Frame, Key::Depth, Key::Thickness, Key::Material];
    let keys = [Key::Pitch, Key::Hole]
        .into_iter()
        .chain(wooden.into_iter().filter(|_| !design.is_paper()))
        .chain([Key::Shank, Key::Piece, Key::Size]);
    let mut changes: Vec<Change> =
        keys.filter_map(|key| Some(key.to(values.spelled(key)?))).collect();
    if !passes_with(layers, &changes, passes) {
        return None;
    }
    for setting in changes.iter().map(|change| change.setting).collect::<Vec<_>>() {
        let fewer: Vec<Change> =
            changes.iter().filter(|change| change.setting != setting).cloned().collect();
        if passes_with(layers, &fewer, passes) {
            changes = fewer;
        }
    }
    Some(changes)
}

/// The largest board of a round size, with pieces to suit, that `fits` accepts and that can be made.
pub(super) fn smaller_board(layers: &Layers, design: &Design, fits: Test) -> Vec<Change> {
    let units = design.units;
    let length = |key: Key, mm| key.to(Length { mm, units });
    let (size_step, piece_step) = units.pick((INCH / 4.0, INCH / 16.0), (5.0, 1.0));
    let passes = |design: &Design| fits(design) && design.can_be_made();
    for steps in (1..=(design.blank.width() / size_step) as u32).rev() {
        let size = f64::from(steps) * size_step;
        let blank = design.blank.scaled(size / design.blank.width());
        let pitch = blank.pitch_for(&design.board);
        if !fits(&Design { blank, pitch, ..design.clone() }) {
            continue;
        }
        let share = if design.piece == Piece::Marble { 0.7 } else { 0.9 };
        let piece = (share * pitch * design.board.closest / piece_step).floor() * piece_step;
        if design.piece == Piece::Marble && piece < SMALLEST_BEAD_MM.min(design.piece_width) {
            break;
        }
        let mut changes = vec![resized(design, Length { mm: size, units }, size_step)];
        changes.extend((piece < design.piece_width).then(|| length(Key::Piece, piece)));
        let hole = (0.8 * piece.min(design.piece_width) / piece_step).floor() * piece_step;
        let frame = Key::Frame.to("none");
        let shank_step = units.pick(INCH / 64.0, 0.5);
        let shank = (0.4 * pitch * design.board.closest / shank_step).floor() * shank_step;
        let pitch_step = units.pick(INCH / 64.0, 0.1);
        let round_pitch = (pitch / pitch_step + EPSILON).floor() * pitch_step;
        let extras = [
            vec![],
            if design.piece == Piece::Marble { vec![] } else { vec![length(Key::Shank, shank)] },
            vec![length(Key::Frame, units.pick(INCH / 4.0, 6.0))],
            vec![frame.clone()],
            vec![length(Key::Pitch, round_pitch), length(Key::Hole, hole), frame],
        ];
        let mut tries = extras.into_iter().map(|extra| [changes.clone(), extra].concat());
        if let Some(found) = tries.find(|changes| passes_with(layers, changes, &passes)) {
            return found;
        }
    }
    Vec::new()
}
