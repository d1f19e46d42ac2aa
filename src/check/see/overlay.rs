//! The findings, drawn over the straightened photo.

use image::RgbImage;
use kurbo::{Circle, Rect};

use crate::check::Problem;

/// `area` is what `straight` shows, in pitches with y up. The `rims` as measured and each problem's
/// `at` are in pitches too.
pub(in crate::check) fn draw(
    _straight: &RgbImage,
    _area: Rect,
    _rims: &[Circle],
    _problems: &[Problem],
) -> String {
    String::new()
}
