//! Finds a small change that makes a design pass. Every suggestion has been tried.

use super::{Design, Finding, Piece, Recipe, fit};
use crate::Change;
use crate::geometry::{INCH, Length, Units};

/// How many steps either way to look along one setting.
const REACH: i32 = 160;

/// A change that clears `finding` and breaks nothing. Empty if none was found.
pub(super) fn for_finding(recipe: &Recipe, design: &Design, finding: &Finding) -> Vec<Change> {
    let clean = |design: &Design| fit::judge(design).is_empty();
    let cured = |design: &Design| {
        fit::judge(design).iter().all(|other| !other.refuses && other.kind != finding.kind)
    };
    let single = |passes: &dyn Fn(&Design) -> bool| {
        let mut tries = finding.levers.iter().flat_map(|&lever| nearby(recipe, design, lever));
        tries
            .find(|change| recipe.passes_with(std::slice::from_ref(change), passes))
            .map(|change| vec![change])
    };
    single(&clean)
        .or_else(|| single(&cured))
        .or_else(|| back_to_usual(recipe, design, &cured))
        .unwrap_or_default()
}

/// Round values for one setting, nearest to its present value first.
fn nearby(recipe: &Recipe, design: &Design, lever: &'static str) -> Vec<Change> {
    // Whoever gave a pitch and no size is answered with a pitch.
    let lever = if lever == "size" && !recipe.gives("size") && recipe.gives("pitch") {
        "pitch"
    } else {
        lever
    };
    let pegs = matches!(design.piece, Piece::Peg { .. });
    let (now, inch_step, mm_step) = match lever {
        "size" => (design.size, 1.0 / 2.0, 10.0),
        "pitch" => (design.pitch, 1.0 / 32.0, 0.5),
        "hole" | "shank" if pegs => (design.bore.cutter, 1.0 / 64.0, 0.1),
        "hole" | "tool" => (design.bore.cutter, 1.0 / 16.0, 1.0),
        "piece" => (design.piece_width, 1.0 / 16.0, 1.0),
        "depth" => (design.bore.depth, 1.0 / 64.0, 0.5),
        "thickness" => (design.thickness, 1.0 / 16.0, 1.0),
        _ => (design.frame.unwrap_or(0.0), 1.0 / 8.0, 3.0),
    };
    let units = recipe.units_of(lever).unwrap_or(design.units);
    let step = units.pick(inch_step * INCH, mm_step);
    let middle = (now / step).round() as i32;
    // Small values are always in reach, however wild the present one.
    let counts = (1..=REACH).chain((middle - REACH).max(REACH + 1)..=middle + REACH);
    let mut values: Vec<f64> = counts.map(|count| f64::from(count) * step).collect();
    values.sort_by(|a, b| (a - now).abs().total_cmp(&(b - now).abs()));
    values.into_iter().map(|mm| Change::new(lever, Length { mm, units })).collect()
}

/// When no one setting will do: go to a design known to work, then undo all that can be undone.
fn back_to_usual(
    recipe: &Recipe,
    design: &Design,
    passes: &dyn Fn(&Design) -> bool,
) -> Option<Vec<Change>> {
    let usual = recipe.usual_design()?;
    let length = |setting, mm| Change::new(setting, Length { mm, units: Units::Inches });
    let mut changes = vec![length("pitch", usual.pitch), length("hole", usual.bore.cutter)];
    if !design.is_paper() {
        changes.extend([
            length("tool", usual.bore.cutter),
            Change::new("spur", "0in"),
            Change::new("bit", usual.bore.bit.name()),
            usual.frame.map_or(Change::new("frame", "none"), |frame| length("frame", frame)),
            if usual.bore.through {
                Change::new("depth", "through")
            } else {
                length("depth", usual.bore.depth)
            },
            length("thickness", usual.thickness),
            Change::new("material", usual.material.name()),
        ]);
    }
    if let Piece::Peg { shank } = usual.piece {
        changes.push(length("shank", shank));
    }
    changes.extend([length("piece", usual.piece_width), length("size", usual.size)]);
    if !recipe.passes_with(&changes, passes) {
        return None;
    }
    for setting in changes.iter().map(|change| change.setting).collect::<Vec<_>>() {
        let fewer: Vec<Change> =
            changes.iter().filter(|change| change.setting != setting).cloned().collect();
        if recipe.passes_with(&fewer, passes) {
            changes = fewer;
        }
    }
    Some(changes)
}

/// The largest round board, with pieces to suit, that `fits` accepts and that can be made.
pub(super) fn smaller_board(
    recipe: &Recipe,
    design: &Design,
    fits: &dyn Fn(&Design) -> bool,
) -> Vec<Change> {
    let units = design.units;
    let length = |setting, mm| Change::new(setting, Length { mm, units });
    let (size_step, piece_step) = units.pick((INCH / 4.0, INCH / 16.0), (5.0, 1.0));
    let passes =
        |design: &Design| fits(design) && fit::judge(design).iter().all(|finding| !finding.refuses);
    for steps in (1..=(design.size / size_step) as u32).rev() {
        let size = f64::from(steps) * size_step;
        let pitch = size / crate::games::PITCHES_ACROSS;
        if !fits(&Design { size, pitch, ..design.clone() }) {
            continue;
        }
        let share = if design.piece == Piece::Marble { 0.7 } else { 0.9 };
        let piece = (share * pitch / piece_step).floor() * piece_step;
        let mut changes = vec![length("size", size)];
        changes.extend((piece < design.piece_width).then(|| length("piece", piece)));
        let hole = (0.8 * piece.min(design.piece_width) / piece_step).floor() * piece_step;
        let frame = Change::new("frame", "none");
        let shank = (0.4 * pitch / (piece_step / 4.0)).floor() * piece_step / 4.0;
        let extras = [
            vec![],
            if design.piece == Piece::Marble { vec![] } else { vec![length("shank", shank)] },
            vec![length("frame", units.pick(INCH / 4.0, 6.0))],
            vec![frame.clone()],
            vec![length("pitch", pitch), length("hole", hole), frame],
        ];
        let mut tries = extras.into_iter().map(|extra| [changes.clone(), extra].concat());
        if let Some(found) = tries.find(|changes| recipe.passes_with(changes, &passes)) {
            return found;
        }
    }
    Vec::new()
}
