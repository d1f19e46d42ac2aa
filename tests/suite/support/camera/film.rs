//! From light to a JPEG: anti-aliasing, blur, vignetting, sensor noise and compression.

use image::codecs::jpeg::JpegEncoder;
use image::{Rgb32FImage, RgbImage, imageops};
use kurbo::{Point, Size};
use rayon::prelude::*;

use super::chance::{Chance, speckle};
use super::colour::{Colour, GAMMA};

/// A pixel that differs from a neighbour by this share is on an edge, and is sampled again.
const EDGE_CONTRAST: f64 = 0.14;
/// No two of the eight samples of such a pixel share a row or a column.
const SAMPLE_ROWS: [f64; 8] = [4.0, 1.0, 6.0, 3.0, 0.0, 5.0, 2.0, 7.0];

pub struct Film {
    /// The standard deviation, in pixels.
    pub blur: f64,
    /// The standard deviation at white, in linear light.
    noise: f64,
    vignette: f64,
    quality: u8,
}

impl Film {
    pub fn new(chance: &mut Chance) -> Self {
        Self {
            blur: chance.between(0.5, 1.3),
            noise: chance.between(0.006, 0.03),
            vignette: chance.between(0.05, 0.3),
            quality: chance.between(72.0, 95.0) as u8,
        }
    }

    pub fn expose(&self, frame: Size, seen: impl Fn(Point) -> Colour + Sync) -> Vec<u8> {
        let soft = imageops::blur(&sample(frame, seen), self.blur as f32);
        let mut picture = RgbImage::new(soft.width(), soft.height());
        let (middle, row_length) = (frame.to_vec2() / 2.0, 3 * soft.width() as usize);
        // Indexed by the square root of the light, which keeps the steps in the shadows small.
        let levels: Vec<u8> = (0..1024)
            .map(|root| (255.0 * (f64::from(root) / 1023.0).powf(2.0 / GAMMA)).round() as u8)
            .collect();
        let rows = picture.par_chunks_mut(row_length).zip(soft.par_chunks(row_length));
        rows.enumerate().for_each(|(y, (row, lights))| {
            for index in 0..row_length {
                let (x, y) = (index as i64 / 3, y as i64);
                let out = (Point::new(x as f64, y as f64) - middle).to_vec2().hypot2();
                let light =
                    f64::from(lights[index]) * (1.0 - self.vignette * out / middle.hypot2());
                // The three channels share most of their noise, as after demosaicing.
                let grain = 1.5 * speckle(x, y) + 0.85 * speckle(index as i64, -1 - y);
                let noisy = light + grain * self.noise * (light + 0.01).sqrt();
                row[index] = levels[(noisy.clamp(0.0, 1.0).sqrt() * 1023.0) as usize];
            }
        });
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, self.quality).encode_image(&picture).unwrap();
        jpeg
    }
}

/// As a phone sharpens a picture, and then as an app shrinks it to `scale` and compresses it again.
pub fn sent(jpeg: &[u8], scale: f64, chance: &mut Chance) -> Vec<u8> {
    let mut picture = image::load_from_memory(jpeg).unwrap().into_rgb8();
    let (soft, amount) = (imageops::fast_blur(&picture, 1.5), chance.between(0.0, 1.2));
    for (level, &soft) in picture.iter_mut().zip(soft.iter()) {
        *level = (f64::from(*level) * (1.0 + amount) - amount * f64::from(soft)).round() as u8;
    }
    let [width, height] =
        [picture.width(), picture.height()].map(|side| (f64::from(side) * scale).round() as u32);
    let small = imageops::resize(&picture, width, height, imageops::FilterType::Triangle);
    let mut again = Vec::new();
    JpegEncoder::new_with_quality(&mut again, chance.between(60.0, 85.0) as u8)
        .encode_image(&small)
        .unwrap();
    again
}

fn sample(frame: Size, seen: impl Fn(Point) -> Colour + Sync) -> Rgb32FImage {
    let (width, height) = (frame.width as usize, frame.height as usize);
    let corner = |index: usize| Point::new((index % width) as f64, (index / width) as f64);
    let stored = |colour: Colour| [colour.0 as f32, colour.1 as f32, colour.2 as f32];
    let (mut pixels, brightness): (Vec<[f32; 3]>, Vec<f64>) = (0..width * height)
        .into_par_iter()
        .map(|index| seen(corner(index) + (0.5, 0.5)))
        .map(|colour| (stored(colour), colour.brightness()))
        .unzip();
    pixels.par_iter_mut().enumerate().for_each(|(index, pixel)| {
        let here = brightness[index];
        let differs = |other: usize| {
            brightness
                .get(other)
                .is_some_and(|it| (it - here).abs() > EDGE_CONTRAST * (here + 0.02))
        };
        let around = [index + 1, index + width, index.wrapping_sub(1), index.wrapping_sub(width)];
        if around.into_iter().any(differs) {
            let samples = (0..).zip(SAMPLE_ROWS).map(|(column, row)| {
                seen(corner(index) + ((f64::from(column) + 0.5) / 8.0, (row + 0.5) / 8.0))
            });
            *pixel = stored(samples.fold(Colour::default(), |sum, one| sum + one) * (1.0 / 8.0));
        }
    });
    Rgb32FImage::from_raw(width as u32, height as u32, pixels.into_flattened()).unwrap()
}
