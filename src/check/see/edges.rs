//! How fast the colour changes at each pixel, and in which direction.
//!
//! Only squares of the gradient are kept. So a dark hole, a pale one and a printed line look alike,
//! and so does an edge between two colours that are equally bright.

use image::RgbImage;
use kurbo::{Point, Vec2};

use super::pyramid::cells_round;

/// A Sobel filter gives eight times the gradient, and three channels are summed.
const TO_LEVELS_SQUARED: f32 = 1.0 / (64.0 * 3.0);

pub(super) struct Edges {
    pub width: usize,
    pub height: usize,
    /// The gradient's x times x, x times y and y times y, in grey levels a pixel, squared.
    pub products: Vec<[f32; 3]>,
}

impl Edges {
    pub fn of(picture: &RgbImage) -> Self {
        let (width, height) = (picture.width() as usize, picture.height() as usize);
        let (mut products, row) = (vec![[0.0; 3]; width * height], 3 * width);
        for y in 1..height.saturating_sub(1) {
            let [above, level, below] =
                [y - 1, y, y + 1].map(|y| picture.as_raw()[y * row..][..row].windows(9).step_by(3));
            let out = products[y * width + 1..].iter_mut();
            for (cell, ((above, level), below)) in out.zip(above.zip(level).zip(below)) {
                let mut sums = [0; 3];
                for channel in 0..3 {
                    let at = |row: &[u8], column: usize| i32::from(row[3 * column + channel]);
                    let across = |row| at(row, 2) - at(row, 0);
                    let down = |column| at(below, column) - at(above, column);
                    let x = across(above) + 2 * across(level) + across(below);
                    let y = down(0) + 2 * down(1) + down(2);
                    sums = [sums[0] + x * x, sums[1] + x * y, sums[2] + y * y];
                }
                *cell = sums.map(|sum| sum as f32 * TO_LEVELS_SQUARED);
            }
        }
        Self { width, height, products }
    }

    /// The rate of change along a unit vector, and across it, in grey levels a pixel.
    pub fn along(&self, at: Point, way: Vec2) -> (f64, f64) {
        let mut sums = [0.0f32; 3];
        for (cell, share) in cells_round(at, self.width, self.height) {
            sums.iter_mut().zip(self.products[cell]).for_each(|(sum, it)| *sum += share * it);
        }
        let [xx, xy, yy] = sums.map(f64::from);
        let along = xx * way.x * way.x + 2.0 * xy * way.x * way.y + yy * way.y * way.y;
        (along.max(0.0).sqrt(), (xx + yy - along).max(0.0).sqrt())
    }
}
