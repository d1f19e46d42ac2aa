//! A picture at its full size, at half of that, and so on.

use image::{Rgb, RgbImage};
use kurbo::Point;

/// No board can be found in fewer pixels than this, on the shorter side.
const SMALLEST_SIDE: u32 = 120;

pub(super) struct Pyramid<'a> {
    full: &'a RgbImage,
    halves: Vec<RgbImage>,
}

impl<'a> Pyramid<'a> {
    pub fn of(full: &'a RgbImage) -> Self {
        let mut halves: Vec<RgbImage> = Vec::new();
        loop {
            let last = halves.last().unwrap_or(full);
            if last.width().min(last.height()) / 2 < SMALLEST_SIDE {
                return Self { full, halves };
            }
            halves.push(halved(last));
        }
    }

    /// The largest first, each with how many of the full picture's pixels one of its own spans.
    pub fn levels(&self) -> Vec<(&RgbImage, f64)> {
        let levels = [self.full].into_iter().chain(&self.halves);
        levels.zip(0..).map(|(level, halvings)| (level, 2f64.powi(halvings))).collect()
    }
}

pub(super) fn halved(picture: &RgbImage) -> RgbImage {
    let mut half = RgbImage::new(picture.width() / 2, picture.height() / 2);
    let (row, half_row) = (3 * picture.width() as usize, 3 * half.width() as usize);
    for (out, rows) in half.chunks_exact_mut(half_row).zip(picture.chunks_exact(2 * row)) {
        let blocks = rows[..row].chunks_exact(6).zip(rows[row..].chunks_exact(6));
        for (pixel, (upper, lower)) in out.chunks_exact_mut(3).zip(blocks) {
            for channel in 0..3 {
                let pair = |row: &[u8]| u16::from(row[channel]) + u16::from(row[channel + 3]);
                pixel[channel] = ((pair(upper) + pair(lower) + 2) / 4) as u8;
            }
        }
    }
    half
}

/// The four cells round a place in a grid of this size, each with its share. Beyond the grid, the
/// nearest cells serve.
pub(super) fn cells_round(at: Point, width: usize, height: usize) -> [(usize, f32); 4] {
    let split = |place: f64, count: usize| {
        let place = (place - 0.5).clamp(0.0, count as f64 - 1.001);
        (place as usize, place.fract() as f32)
    };
    let ((x, right), (y, down)) = (split(at.x, width), split(at.y, height));
    let first = y * width + x;
    [
        (first, (1.0 - right) * (1.0 - down)),
        (first + 1, right * (1.0 - down)),
        (first + width, (1.0 - right) * down),
        (first + width + 1, right * down),
    ]
}

pub(super) fn colour_at(picture: &RgbImage, at: Point) -> Rgb<u8> {
    let (bytes, mut sum) = (picture.as_raw(), [0.5f32; 3]);
    for (cell, share) in cells_round(at, picture.width() as usize, picture.height() as usize) {
        for (sum, &byte) in sum.iter_mut().zip(&bytes[3 * cell..3 * cell + 3]) {
            *sum += share * f32::from(byte);
        }
    }
    Rgb(sum.map(|channel| channel as u8))
}
