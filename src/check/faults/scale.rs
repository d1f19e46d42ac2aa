//! Faults of the drawing as a whole: mirrored, stretched, or the wrong size.

use kurbo::Affine;

use super::comparison::Comparison;
use crate::check::report::Problem;
use crate::fault::Fault;
use crate::geometry::{decimal, fitting};

pub(super) fn mirrored() -> Problem {
    let message = "the board is a mirror image, so play would run the wrong way round";
    Problem::new(Fault::Mirrored, message)
}

/// Each counts once it puts some hole further out than the tolerance.
pub(super) fn faults(comparison: &Comparison, rigid: Affine) -> Vec<Problem> {
    let mut problems = Vec::new();
    let board = comparison.board;
    let is_own_mirror_image = board.markings.arrows.is_empty();
    if comparison.pose.determinant() < 0.0 && !is_own_mirror_image {
        problems.push(mirrored());
    }
    let worst = |other: Affine| {
        board
            .holes
            .iter()
            .map(|hole| (comparison.pose * hole.at).distance(other * hole.at))
            .fold(0.0, f64::max)
    };
    let intended = comparison.intent.pitch.unwrap_or(comparison.pitch);
    let true_size = rigid * Affine::scale(intended / rigid.determinant().abs().sqrt());
    let percent = |length: f64, of: f64| format!("{}%", decimal(100.0 * length / of, 1));
    let out = worst(true_size);
    if worst(rigid) > comparison.tolerance {
        let ([a, b, c, d, ..], (most, least)) =
            (comparison.pose.as_coeffs(), fitting::stretches(comparison.pose));
        let how = match comparison.intent.pitch {
            Some(pitch) if (a.hypot(b).max(c.hypot(d)) - most).abs() < 1e-3 * most => {
                format!(
                    "{} of true size across and {} down",
                    percent(a.hypot(b), pitch),
                    percent(c.hypot(d), pitch)
                )
            }
            _ => format!("{} as long one way as the other", percent(most, least)),
        };
        let message = format!(
            "the drawing is stretched: it is {how}, which puts the outer holes up to {} out",
            comparison.length(out)
        );
        problems.push(Problem::new(Fault::Stretched, message).by(out));
    } else if comparison.intent.pitch.is_some()
        && (comparison.pitch - intended).abs() * board.reach() > comparison.tolerance
    {
        let message = format!(
            "the drawing is at {} scale: the pitch is {}, not {}, which puts the outer holes {} \
             out",
            percent(comparison.pitch, intended),
            comparison.length(comparison.pitch),
            comparison.length(intended),
            comparison.length(out)
        );
        problems.push(Problem::new(Fault::WrongScale, message).by(out));
    }
    problems
}

/// The holes' intended diameter, once a fault of scale has been reported. Either the drawing was
/// resized, holes and all, or only the size asked for is wrong; the holes show which.
pub(super) fn hole_at_scale(comparison: &Comparison) -> Option<f64> {
    let (intent, pitch) = (comparison.intent, comparison.pitch);
    let hole = intent.hole?;
    let drawn_for =
        [Some(pitch), intent.pitch, intent.policy.record().map(|record| record.pitch_mm)];
    let misfit = |hole: &f64| (hole - comparison.diameter).abs();
    drawn_for
        .into_iter()
        .flatten()
        .map(|meant| hole * pitch / meant)
        .min_by(|a, b| misfit(a).total_cmp(&misfit(b)))
}
