//! The board as if seen from straight above, so that every hole is round and of one size.

use image::RgbImage;
use kurbo::{Affine, Point, Rect};

use super::camera::Camera;
use super::edges::Edges;
use super::pyramid::{Pyramid, colour_at};
use crate::board::Board;
use crate::geometry::shapes;

/// From one hole to the next. A hundredth of that is then well over the finest that can be measured.
const PIXELS_A_SPACING: f64 = 64.0;
/// A family's track may be far larger than any that a photo can resolve.
const LONGEST_SIDE: f64 = 2600.0;
/// In spacings: what is shown beyond the outermost centres.
const BORDER: f64 = 1.6;

pub(super) struct Straight {
    pub picture: RgbImage,
    pub edges: Edges,
    /// What it shows of the board.
    pub area: Rect,
    /// Its pixels in a pitch.
    pub scale: f64,
    /// Its pixels in one of the photo's, and at least one.
    pub grain: f64,
    /// From the board to its pixels.
    pub to_pixels: Affine,
}

impl Straight {
    /// `detail` is the photo's pixels in a pitch.
    pub fn of(pyramid: &Pyramid, camera: &Camera, board: &Board, detail: f64) -> Self {
        let border = BORDER * board.closest;
        let bounds = shapes::bounds(board.holes.iter().map(|hole| hole.at)).inflate(border, border);
        let scale = (PIXELS_A_SPACING / board.closest).min(LONGEST_SIDE / bounds.size().max_side());
        let size = (bounds.size() * scale).ceil();
        let area = bounds.with_size(size / scale);
        let to_pixels =
            Affine::scale_non_uniform(scale, -scale) * Affine::translate((-area.x0, -area.y1));
        // From the level nearest in size, so that no thin line falls between two samples.
        let levels = pyramid.levels();
        let fine_enough = levels.iter().rfind(|(_, span)| detail / span >= 0.7 * scale);
        let ((level, span), to_board) = (fine_enough.unwrap_or(&levels[0]), to_pixels.inverse());
        let picture = RgbImage::from_fn(size.width as u32, size.height as u32, |x, y| {
            let place = to_board * Point::new(f64::from(x) + 0.5, f64::from(y) + 0.5);
            colour_at(level, (camera.pixel(place).to_vec2() / *span).to_point())
        });
        let grain = (scale / detail).max(1.0);
        Self { edges: Edges::of(&picture), picture, area, scale, grain, to_pixels }
    }
}
