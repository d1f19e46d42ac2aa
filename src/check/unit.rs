//! A board far too small or too large to be meant: its file has the wrong unit, or none.

use std::ops::Range;

use super::marks::FileUnit;
use super::report::Problem;
use crate::fault::Fault;
use crate::geometry::{INCH, decimal};

/// From a travel set's pins to a board for a lawn.
const LIKELY_PITCH_MM: Range<f64> = 4.0..500.0;
const USUAL_PITCH_MM: f64 = 22.0;
/// A pitch within this share of the one that the user states is meant, however odd.
const AS_STATED: f64 = 0.2;
const UNITS: [(&str, f64); 4] =
    [("millimetres", 1.0), ("inches", INCH), ("centimetres", 10.0), ("metres", 1000.0)];

/// `pitch` is as measured and `intended` as the user states it, both in millimetres.
pub(super) fn fault(unit: FileUnit, pitch: f64, intended: Option<f64>) -> Option<Problem> {
    let (FileUnit::Declared(taken) | FileUnit::Guessed(taken)) = unit else { return None };
    let misfit = |pitch: f64| (pitch / intended.unwrap_or(USUAL_PITCH_MM)).ln().abs();
    if LIKELY_PITCH_MM.contains(&pitch) || misfit(pitch) < AS_STATED {
        return None;
    }
    let readings = UNITS.into_iter().map(|(name, mm)| (name, pitch / taken * mm));
    let likeliest = readings
        .filter(|(_, pitch)| LIKELY_PITCH_MM.contains(pitch))
        .min_by(|a, b| misfit(a.1).total_cmp(&misfit(b.1)));
    let advice = likeliest.map_or("export it again at full size".into(), |(name, pitch)| {
        format!(
            "if it was drawn in {name}, the pitch is {} mm, so export it again with {name} as its unit",
            decimal(pitch, 2)
        )
    });
    let (shown, how) = if pitch < LIKELY_PITCH_MM.start {
        (format!("{} mm", decimal(pitch, 3)), "small")
    } else {
        (format!("{} m", decimal(pitch / 1000.0, 2)), "large")
    };
    Some(Problem::new(
        Fault::UnlikelyUnit,
        format!("a pitch of {shown} is too {how} for a board: {advice}"),
    ))
}
