//! The findings, drawn over the straightened photo.

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use kurbo::{Affine, Circle, Rect};

use crate::check::Problem;
use crate::check::picture::{TITLE, legend, ring_faults};
use crate::drawing::{Drawing, SMALLEST_TYPE, Style};
use crate::formats::svg;
use crate::geometry::shapes;
use crate::rgb::Rgb;

/// The size that a pitch is drawn at. A photo has no scale of its own.
const PITCH_MM: f64 = 20.0;
const JPEG_QUALITY: u8 = 85;
/// It shows on wood, on paper and against a dark hole, and is not taken for red.
const RIM: Rgb = Rgb(0x00, 0xB4, 0xFF);

/// `area` is what `straight` shows, in pitches with y up. The `rims` as measured and each problem's
/// `at` are in pitches too.
pub(in crate::check) fn draw(
    straight: &RgbImage,
    area: Rect,
    rims: &[Circle],
    problems: &[Problem],
) -> String {
    let to_picture = Affine::scale(PITCH_MM);
    let area = to_picture.transform_rect_bbox(area);
    let mut drawing = Drawing::default();
    for rim in rims {
        let ring = shapes::circle(to_picture * rim.center, PITCH_MM * rim.radius);
        drawing.path(ring, Style::line(RIM, 0.025 * PITCH_MM));
    }
    // A fault's ring goes round the rim, so that both can be seen.
    let widest = rims.iter().map(|rim| rim.radius).fold(0.0, f64::max);
    ring_faults(&mut drawing, problems, to_picture, PITCH_MM * (2.8 * widest).clamp(1.0, 1.4));
    let view =
        if rims.is_empty() && problems.is_empty() { area } else { drawing.bounds().union(area) };
    let unit = view.size().max_side() / 16.0;
    let key = legend(problems, view.width().max(10.0 * unit), (0.33 * unit).max(SMALLEST_TYPE));
    drawing.add_at(&key.into_block().drawing, (view.x0, view.y0 - 0.5 * unit));
    let canvas = drawing.bounds().union(view).inflate(0.4 * unit, 0.4 * unit);
    let mut jpeg = Vec::new();
    match JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(straight) {
        Ok(()) => svg::write_over_photo(&drawing, canvas, TITLE, &jpeg, area),
        // Only a size that JPEG cannot hold fails, and the findings stand without the photo.
        Err(_) => svg::write(&drawing, canvas, TITLE, None),
    }
}

#[cfg(test)]
mod tests {
    use base64::prelude::{BASE64_STANDARD, Engine};
    use kurbo::{BezPath, Point, Shape};

    use super::*;
    use crate::FileKind;
    use crate::fault::Fault;

    #[test]
    fn rings_lie_on_the_hole_in_the_photo() {
        // 50 pixels to the pitch, so a hole at (2, 1) is at pixel (400, 150).
        let (area, hole) = (Rect::new(-6.0, -3.0, 4.0, 4.0), Point::new(2.0, 1.0));
        let photo = RgbImage::from_fn(500, 350, |x, y| {
            let is_hole = Point::new(x.into(), y.into()).distance((399.5, 149.5).into()) < 15.0;
            if is_hole { [40, 25, 10] } else { [205, 165, 110] }.into()
        });
        let mut problem = Problem::new(Fault::WrongOutline, "hole <b> is out of place");
        problem.at = vec![hole];
        let text = draw(&photo, area, &[Circle::new(hole, 0.3)], &[problem]);
        assert_eq!(FileKind::of(text.as_bytes()), Some(FileKind::CheckPicture));

        let document = roxmltree::Document::parse(&text).unwrap();
        let image = document.descendants().find(|node| node.has_tag_name("image")).unwrap();
        let (_, encoded) = image.attribute("href").unwrap().split_once(',').unwrap();
        let shown = image::load_from_memory(&BASE64_STANDARD.decode(encoded).unwrap()).unwrap();
        assert!(shown.into_rgb8()[(400, 150)][0] < 60);
        let [x, y, width, height] = ["x", "y", "width", "height"]
            .map(|key| image.attribute(key).unwrap().parse::<f64>().unwrap());
        let expected = Point::new(x + width * 400.0 / 500.0, y + height * 150.0 / 350.0);
        let rings: Vec<Rect> = document
            .descendants()
            .filter(|node| node.has_attribute("stroke"))
            .map(|node| BezPath::from_svg(node.attribute("d").unwrap()).unwrap().bounding_box())
            .collect();
        assert_eq!(rings.len(), 2);
        assert!(rings.iter().all(|ring| ring.center().distance(expected) < 0.01));
        assert!((rings[0].width() - 0.06 * width).abs() < 0.01);
        assert!(text.contains("out of place") && !text.contains("<b>"));
    }
}
