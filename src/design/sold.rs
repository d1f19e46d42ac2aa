//! The sizes that shops sell, in millimetres. Advice names no others.

use crate::geometry::{EPSILON, INCH, Length, Units};

const SIXTEENTHS_THICK: [u8; 13] = [2, 3, 4, 6, 8, 10, 12, 16, 20, 24, 28, 32, 48];
const MILLIMETRES_THICK: [u8; 18] =
    [3, 4, 5, 6, 8, 9, 10, 12, 15, 16, 18, 20, 22, 25, 30, 40, 50, 75];

/// Of sheets and planed boards, thinnest first.
pub(super) fn thicknesses(units: Units) -> Vec<f64> {
    let (counts, step) =
        units.pick((&SIXTEENTHS_THICK[..], INCH / 16.0), (&MILLIMETRES_THICK[..], 1.0));
    counts.iter().map(|&count| f64::from(count) * step).collect()
}

/// The drill of just this size. They come in 64ths of an inch and tenths of a millimetre.
pub(crate) fn drill(mm: f64) -> Option<Length> {
    let units = Units::of_size(mm);
    ((units.rounded_fine(mm) - mm).abs() < EPSILON).then_some(Length { mm, units })
}

/// The largest cutter for a small router's collet that goes into this hole.
pub(crate) fn end_mill(hole: f64, units: Units) -> Option<Length> {
    let inches = [4.0, 8.0, 16.0, 32.0].map(|parts| INCH / parts);
    let sizes = units.pick(&inches[..], &[6.0, 4.0, 3.0, 2.0, 1.0, 0.5]);
    sizes.iter().find(|&&mm| mm <= hole + EPSILON).map(|&mm| Length { mm, units })
}
