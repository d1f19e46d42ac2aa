//! Scans of our own pages, from a simulated printer and scanner.

use boardwright::{CheckOptions, Report, Source, check_file};
use image::codecs::jpeg::JpegEncoder;
use image::{Rgb, RgbImage, imageops};
use kurbo::{Affine, Point, Vec2};
use rand::{RngExt, SeedableRng};

use crate::support::{assert_has, assert_near, file, order, pdf};

#[derive(Clone, Copy)]
struct Scanner {
    /// The printer's, along the paper's short and long edge.
    scale: [f64; 2],
    dpi: f64,
    degrees: f64,
    lid: u8,
    /// How much the scale changes in a millimetre down the picture. A flatbed has none.
    tilt: f64,
}

const TRUE: Scanner = Scanner { scale: [1.0; 2], dpi: 150.0, degrees: 1.3, lid: 250, tilt: 0.0 };
/// Pages are drawn at this many pixels to the millimetre, before they are scanned.
const DRAWN: f64 = 8.0;

fn page(words: &str, sheet: &str, number: usize) -> pdf::Picture {
    pdf::render(&file(words, &format!("{sheet}.pdf")), DRAWN).swap_remove(number - 1)
}

impl Scanner {
    /// A PNG that has been through noise and JPEG, with 2 mm lost from each edge.
    fn scan(self, page: &pdf::Picture) -> Vec<u8> {
        let (width, height) = (page.width as u32, page.height as u32);
        let drawn = RgbImage::from_raw(width, height, page.pixels.concat()).unwrap();
        let [x, y] = if width > height { [self.scale[1], self.scale[0]] } else { self.scale };
        let paper = Vec2::new(width.into(), height.into()) / DRAWN;
        let (turn, per_mm) = (Affine::rotate(self.degrees.to_radians()), self.dpi / 25.4);
        let glass = turn.transform_rect_bbox(paper.to_size().to_rect()).inset(-2.0).size();
        let to_page = Affine::scale(DRAWN)
            * Affine::translate(paper / 2.0)
            * (turn * Affine::scale_non_uniform(x, y)).inverse();
        let mut noise = rand_pcg::Pcg32::seed_from_u64(1);
        let [width, height] = [glass.width, glass.height].map(|mm| (mm * per_mm) as u32);
        let scanned = RgbImage::from_fn(width, height, |x, y| {
            let mm = Vec2::new(x.into(), y.into()) / per_mm - glass.to_vec2() / 2.0;
            let Point { x, y } = to_page * (mm / (1.0 + self.tilt * mm.y)).to_point();
            let seen = imageops::interpolate_bilinear(&drawn, x as f32, y as f32);
            let grain = noise.random_range(12.0..28.0);
            Rgb(seen
                .map_or([self.lid; 3], |it| it.0)
                .map(|it| (0.86 * f32::from(it) + grain) as u8))
        });
        let (mut jpeg, mut png) = (Vec::new(), Vec::new());
        JpegEncoder::new_with_quality(&mut jpeg, 70).encode_image(&scanned).unwrap();
        let mut encoder = png::Encoder::new(&mut png, width, height);
        let per_metre = (1000.0 * per_mm).round() as u32;
        let (xppu, yppu, unit) = (per_metre, per_metre, png::Unit::Meter);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit }));
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_compression(png::Compression::Fastest);
        let pixels = image::load_from_memory(&jpeg).unwrap().into_rgb8();
        encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
        png
    }

    fn check(self, page: &pdf::Picture) -> boardwright::Result<Report> {
        check_file("scan.png", &self.scan(page), CheckOptions::default().set("games", "2")?)
    }

    /// To 0.1%.
    #[track_caller]
    fn assert_measured(self, report: &Report, ruler: f64) {
        let measured = report.measured.as_ref().unwrap().strip_suffix("mm").unwrap();
        let (short, long) = measured.split_once('x').unwrap();
        for (reading, scale) in [short, long].into_iter().zip(self.scale) {
            assert_near(reading.parse::<f64>().unwrap() / ruler, scale, 0.001);
        }
    }
}

fn kinds(report: &Report) -> Vec<&str> {
    report.problems.iter().map(|problem| problem.kind).collect()
}

#[test]
fn a_true_print_passes() {
    for (words, sheet, number, degrees, lid) in [
        ("star", "drill", 1, 1.3, 250),
        ("star paper=a4", "paint", 2, 177.0, 0),
        ("swedish", "play", 2, 92.0, 0),
    ] {
        let scanner = Scanner { degrees, lid, ..TRUE };
        let report = scanner.check(&page(words, sheet, number)).unwrap();
        assert!(report.ok && report.checked.scale, "{report}");
        scanner.assert_measured(&report, 152.4);
        assert_has(report.to_string(), &[&format!("page {number} of"), "this page alone"]);
    }
}

#[test]
fn a_shrunken_print_fails_with_the_value_to_use() {
    let scanner = Scanner { scale: [0.96; 2], dpi: 200.0, degrees: -88.0, ..TRUE };
    let report = scanner.check(&page("swedish paper=a4", "drill", 1)).unwrap();
    assert_eq!(kinds(&report), ["wrong-scale"]);
    scanner.assert_measured(&report, 152.4);
    assert_near(report.pitch_mm.unwrap(), 0.96 * 25.4, 0.02);
    assert_has(&report.problems[0].message, &[report.measured.as_ref().unwrap()]);
}

#[test]
fn making_again_with_the_measured_value_prints_true() {
    let scanner = Scanner { scale: [1.006, 0.995], ..TRUE };
    // Portrait, landscape, and paper so small that its rulers are 4 in.
    for (words, sheet, ruler) in
        [("star", "drill", 152.4), ("swedish", "play", 152.4), ("star paper=a5", "drill", 101.6)]
    {
        let number = if ruler < 150.0 { 5 } else { 2 };
        let first = scanner.check(&page(words, sheet, number)).unwrap();
        assert_eq!(kinds(&first), ["stretched"], "{words}");
        scanner.assert_measured(&first, ruler);
        let corrected = format!("{words} measured={}", first.measured.unwrap());
        let second = scanner.check(&page(&corrected, sheet, number)).unwrap();
        assert!(second.ok, "{second}");
        scanner.assert_measured(&second, ruler);
    }
}

#[test]
fn games_are_played_on_a_board_of_one_page() {
    let report = TRUE.check(&page("star-jiffy pages=1", "play", 1)).unwrap();
    assert!(report.ok && report.games.finished > 0, "{report}");
    assert_eq!(report.holes, 121);
}

#[test]
fn a_moved_hole_fails_and_a_hidden_one_does_not_pass() {
    let sheet = pdf::read(&file("star", "drill.pdf")).swap_remove(1);
    // E11 is two pitches left of the tip of the star's upper right point.
    let hole = sheet.origin + Vec2::new(4.0, 2.0 * 3f64.sqrt()) * 25.4;
    let [x, y] = [hole.x, sheet.size.height - hole.y].map(|mm| (mm * DRAWN) as usize);
    let mut page = page("star", "drill", 2);
    let edit = |page: &mut pdf::Picture, change: fn(&mut [[u8; 3]])| {
        let rows = page.pixels.chunks_mut(page.width).skip(y - 80).take(160);
        rows.for_each(|row| change(&mut row[x - 80..x + 80]));
    };
    edit(&mut page, |row| row.rotate_right(DRAWN as usize * 2));
    let report = Scanner { degrees: 0.0, ..TRUE }.check(&page).unwrap();
    assert_eq!(kinds(&report), ["moved-hole"]);
    let problem = &report.problems[0];
    assert_eq!(problem.holes, ["E11"]);
    assert_near(problem.distance_mm.unwrap(), 2.0, 0.05);
    // The move and the lost edge cancel.
    assert_near(problem.pixels.as_ref().unwrap()[0][0], hole.x * 150.0 / 25.4, 2.0);
    TRUE.assert_measured(&report, 152.4);
    edit(&mut page, |row| row.fill([255; 3]));
    assert_has(TRUE.check(&page).unwrap_err().message(), &["could not be seen", "E11"]);
}

#[test]
fn a_picture_in_perspective_gives_no_scale() {
    let (part, whole) = (page("star", "drill", 2), page("star-jiffy pages=1", "play", 1));
    for tilt in [2e-5, 3e-4] {
        let scanner = Scanner { tilt, ..TRUE };
        assert_has(scanner.check(&part).unwrap_err(), &["was not found", "needs a flatbed scan"]);
    }
    // A whole board can still be judged, as any photo is.
    let report = Scanner { tilt: 3e-4, ..TRUE }.check(&whole).unwrap();
    assert_eq!((report.ok, report.source, report.checked.scale), (true, Source::Photo, false));
}

#[test]
fn a_sheet_made_for_another_size_fails() {
    let mut options = CheckOptions::default();
    options.board(order("star size=18in").unwrap().0);
    let report = check_file("scan.png", &TRUE.scan(&page("star", "drill", 1)), &options).unwrap();
    assert_eq!(kinds(&report), ["wrong-scale"]);
    assert_has(&report.problems[0].message, &["made for a pitch of 1 in (25.4 mm)"]);
}
