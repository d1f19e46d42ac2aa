//! Whether the user's pieces suit a board that was measured rather than designed.

use std::sync::Arc;

use super::{Answer, Comparison, Diagnostic, Findings, Skip, sizes};
use crate::check::expected::PieceTrial;
use crate::design::{
    Bit, Bore, Design, Finding, Key, LEAST_WALL, Piece, Stock, judge_measured, sink,
};
use crate::fault::Fault;
use crate::measure::measured::Scale;
use crate::message::message;

/// Whether a mere warning of this kind still forbids saying that the pieces fit.
pub fn is_misfit(fault: Fault) -> bool {
    matches!(fault, Fault::MarbleRollsOff | Fault::LoosePeg)
}

/// Whether the file, or else the user, says how large the board is.
fn knows_size(comparison: &Comparison, findings: &Findings) -> bool {
    let is_as_meant = comparison.expected.has_a_size() && findings.undecided().is_none();
    comparison.measured.scale != Scale::Guessed || is_as_meant
}

pub fn judge(comparison: &Comparison, findings: &mut Findings) -> Answer {
    let measured = comparison.measured;
    let expected = comparison.expected;
    let trial = expected.piece.ok_or(Skip::inapplicable("no piece was given"))?;
    if findings.has(Fault::UnlikelyUnit) {
        return Err(Skip::unchecked("the unit is wrong"));
    }
    if measured.scale == Scale::Unknown {
        let why = "nothing says how large the board in the photo is";
        return Err(Skip::Unchecked(why.into(), Some(message!("give ", Key::Pitch))));
    }
    let asked = expected.pieces(&measured.layout).map_err(Skip::Undecided)?;
    let units = trial.units.unwrap_or(asked.units);
    let mut sizes: Vec<f64> = match measured.has_sizes {
        _ if let Some(board) = comparison.board_of_jig() => vec![board.hole()],
        true => {
            sizes::by_design(comparison).into_iter().map(|size| size + comparison.kerf).collect()
        }
        false => vec![expected.hole.unwrap_or(asked.hole())],
    };
    sizes.sort_by(f64::total_cmp);
    sizes.dedup();
    let knows_holes = measured.has_sizes || expected.hole.is_some();
    let of_size = |size| in_holes_of(size, Design { units, ..asked.clone() }, trial, comparison);
    let mut found: Vec<Finding> = sizes.into_iter().flat_map(of_size).collect();
    found.retain(|it| knows_holes || matches!(it.kind, Fault::PiecesTouch | Fault::NoFingerRoom));
    if found.iter().all(|finding| !finding.refuses && !is_misfit(finding.kind)) {
        let is_assumed = measured.scale == Scale::Assumed || !knows_size(comparison, findings);
        findings.note(format!(
            "{}s of {} {}{}.",
            capitalised(asked.piece.noun()),
            units.both(asked.piece_width),
            if knows_holes { "fit" } else { "have room side by side" },
            if is_assumed { ", if the board is of the size assumed" } else { "" }
        ));
    }
    let is_settled = knows_holes || found.iter().any(|finding| finding.refuses);
    found
        .into_iter()
        .for_each(|it| findings.add_fit(it.refuses, Diagnostic::new(it.kind, it.message)));
    let why = "nothing says how wide the holes are";
    is_settled.then_some(()).ok_or(Skip::Unchecked(why.into(), Some(message!("give ", Key::Hole))))
}

fn in_holes_of(
    diameter: f64,
    asked: Design,
    trial: PieceTrial,
    comparison: &Comparison,
) -> Vec<Finding> {
    // A few thousandths of a millimetre of measuring error must not make an exact fit fail.
    let [pitch, hole] = [comparison.pitch, diameter].map(|mm| (mm * 100.0).round() / 100.0);
    let hole = match asked.piece {
        Piece::Peg { shank } if (shank - hole).abs() < 0.02 => shank,
        _ => hole,
    };
    let stock = with_rim(trial.stock.unwrap_or(asked.stock), hole);
    let design = Design { pitch, stock, board: Arc::clone(&comparison.measured.board), ..asked };
    judge_measured(&design, trial.knows_stock)
}

/// The stock with holes of the measured width. A ball's rim tells how deep it went.
fn with_rim(stock: Stock, rim: f64) -> Stock {
    const SAME_RIM_MM: f64 = 0.05;
    let bore = stock.bore();
    let is_blind_ball = bore.bit == Bit::Ball && !bore.through;
    if is_blind_ball && (bore.rim() - rim).abs() < SAME_RIM_MM {
        stock
    } else if is_blind_ball && rim < bore.cutter {
        stock.with_bore(Bore { depth: sink(bore.cutter, rim), ..bore })
    } else if is_blind_ball {
        stock.with_bore(Bore { cutter: rim, depth: bore.depth.max(rim / 2.0), ..bore })
    } else {
        stock.with_cutter(rim)
    }
}

fn capitalised(word: &str) -> String {
    word[..1].to_uppercase() + &word[1..]
}

/// With no piece to try, the stock between two holes is all that can be judged. An overlap is a
/// fault at any scale; a thin wall only at a known one.
pub fn judge_walls(comparison: &Comparison, findings: &mut Findings) -> Answer {
    if comparison.expected.piece.is_some()
        || !comparison.measured.has_sizes
        || findings.has(Fault::UnlikelyUnit)
    {
        return Err(Skip::inapplicable("the holes' size is not known"));
    }
    let holes: Vec<_> = comparison.board.holes.iter().zip(sizes::by_design(comparison)).collect();
    let pairs =
        holes.iter().enumerate().flat_map(|(index, a)| holes[..index].iter().map(move |b| (a, b)));
    let pairs =
        pairs.map(|(a, b)| (comparison.pitch * a.0.at.distance(b.0.at), f64::midpoint(a.1, b.1)));
    let Some((pitch, drawn)) = pairs.min_by(|a, b| (a.0 - a.1).total_cmp(&(b.0 - b.1))) else {
        return Ok(());
    };
    let hole = drawn + comparison.kerf;
    let show = |mm| comparison.units().show(mm);
    let wall = pitch - hole;
    let holes = format!("holes of {} at a pitch of {}", show(hole), show(pitch));
    if wall < -0.01 * pitch {
        findings.fault(
            Diagnostic::new(Fault::ThinWall, format!("{holes} overlap by {}", show(-wall)))
                .by(-wall),
        );
    } else if wall < LEAST_WALL - 0.01 {
        let message =
            format!("{holes} leave under {} between them: too little to drill", show(LEAST_WALL));
        findings
            .add_fit(knows_size(comparison, findings), Diagnostic::new(Fault::ThinWall, message));
    }
    Ok(())
}
