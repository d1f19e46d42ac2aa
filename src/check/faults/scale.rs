//! Faults of the drawing as a whole: mirrored, stretched, or the wrong size.

use kurbo::Affine;

use super::{Bench, mm};
use crate::check::report::Problem;
use crate::geometry::{decimal, fitting};

/// Each counts once it puts some hole further out than the tolerance.
pub(super) fn faults(bench: &Bench, rigid: Affine) -> Vec<Problem> {
    let mut problems = Vec::new();
    let layout = bench.layout;
    let is_own_mirror_image = layout.arrows.is_empty();
    if bench.pose.determinant() < 0.0 && !is_own_mirror_image {
        let message = "the board is a mirror image: the homes lie on the players' right, so play \
                       would run the wrong way round";
        problems.push(Problem::new("mirrored", message));
    }
    let worst = |other: Affine| {
        layout
            .spots
            .iter()
            .map(|spot| (bench.pose * spot.at).distance(other * spot.at))
            .fold(0.0, f64::max)
    };
    let intended = bench.intent.pitch.unwrap_or(bench.pitch);
    let true_size = rigid * Affine::scale(intended / rigid.determinant().abs().sqrt());
    let percent = |length: f64, of: f64| format!("{}%", decimal(100.0 * length / of, 1));
    let out = worst(true_size);
    if worst(rigid) > bench.tolerance {
        let ([a, b, c, d, ..], (most, least)) =
            (bench.pose.as_coeffs(), fitting::stretches(bench.pose));
        let how = match bench.intent.pitch {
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
            mm(out)
        );
        problems.push(Problem::new("stretched", message).by(out));
    } else if bench.intent.pitch.is_some()
        && (bench.pitch - intended).abs() * layout.reach() > bench.tolerance
    {
        let message = format!(
            "the drawing is at {} scale: the pitch is {}, not {}, which puts the outer holes {} \
             out",
            percent(bench.pitch, intended),
            mm(bench.pitch),
            mm(intended),
            mm(out)
        );
        problems.push(Problem::new("wrong-scale", message).by(out));
    }
    problems
}
