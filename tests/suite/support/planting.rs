//! Plants faults in a finished file of any format, by editing its shapes where they lie.

use kurbo::{BezPath, PathEl, Point, Rect};
use regex_lite::{Captures, Regex};

use super::{INCH, edited_pdf, saved};

const NUMBER: &str = r"(-?[\d.]+)";
/// Half of the 16 in blank, which is where SVG and PDF have its centre.
const HALF: f64 = 8.0 * INCH;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Syntax {
    Svg,
    Dxf,
    Pdf,
    Gcode,
    Csv,
}

/// One element, entity, path, cut or row.
pub struct Shape<'a> {
    syntax: Syntax,
    pub text: &'a str,
    /// In millimetres from the centre of a 16 in blank, with y up.
    pub points: Vec<Point>,
}

impl Shape<'_> {
    pub fn bounds(&self) -> Rect {
        let spots = self.points.iter().map(|&at| Rect::from_points(at, at));
        spots.reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn mapped(&self, map: impl Fn(Point) -> Point) -> String {
        self.syntax.mapped(self.text, &mut |at| map(at))
    }
}

impl Syntax {
    /// With each shape rewritten, for which `edit` gives new text.
    pub fn edited(self, bytes: &[u8], edit: impl Fn(&Shape) -> Option<String>) -> Vec<u8> {
        let rewrite = |whole: String| -> String {
            let starts = match self {
                Self::Svg | Self::Csv => r"(?m)^",
                Self::Dxf => r"(?m)^  0\n[A-Z]",
                Self::Gcode => r"(?m)^G0 X|^M5",
                Self::Pdf => r"(?m)^\S+ \S+ m$|^[^\n]* (?:RG|rg|w|BDC)$|^EMC$",
            };
            let starts = Regex::new(starts).unwrap();
            let cuts = starts.find_iter(&whole).map(|found| found.start());
            let cuts: Vec<usize> = [0].into_iter().chain(cuts).chain([whole.len()]).collect();
            let shape = |span: &[usize]| {
                let (text, mut points) = (&whole[span[0]..span[1]], Vec::new());
                self.mapped(text, &mut |at| *points.push_mut(at));
                let edited =
                    (!points.is_empty()).then(|| edit(&Shape { syntax: self, text, points }));
                edited.flatten().unwrap_or(text.into())
            };
            cuts.windows(2).map(shape).collect()
        };
        let edited = match self {
            Self::Pdf => edited_pdf(bytes, |_, content| rewrite(content)),
            _ => rewrite(String::from_utf8(bytes.to_vec()).unwrap()).into_bytes(),
        };
        assert!(edited != bytes, "nothing was planted in the {self:?}");
        edited
    }

    fn mapped(self, text: &str, map: &mut dyn FnMut(Point) -> Point) -> String {
        use std::sync::LazyLock;
        static PAIRS: LazyLock<[Regex; 5]> = LazyLock::new(|| {
            [
                (r#"(cx=")"#, r#"(" cy=")"#),
                (r"(?m)(^ 1[01]\n)", r"(\n 2[01]\n)"),
                (r"(?m)()", r"( )"),
                (r"(X)", r"( Y)"),
                (r"(?m)(^\w+,)", r"(,)"),
            ]
            .map(|(before, between)| {
                Regex::new(&[before, NUMBER, between, NUMBER].concat()).unwrap()
            })
        });
        let to_board = match self {
            Self::Svg => kurbo::Affine::new([1.0, 0.0, 0.0, -1.0, -HALF, HALF]),
            Self::Pdf => kurbo::Affine::scale(INCH / 72.0).then_translate((-HALF, -HALF).into()),
            Self::Dxf | Self::Gcode | Self::Csv => kurbo::Affine::IDENTITY,
        };
        let mut moved = |at: Point| to_board.inverse() * map(to_board * at);
        if let Some((before, rest)) = text.split_once(" d=\"").filter(|_| self == Self::Svg) {
            let (data, after) = rest.split_once('"').unwrap();
            let step = |step| match step {
                PathEl::MoveTo(to) => PathEl::MoveTo(moved(to)),
                PathEl::LineTo(to) => PathEl::LineTo(moved(to)),
                PathEl::QuadTo(a, to) => PathEl::QuadTo(moved(a), moved(to)),
                PathEl::CurveTo(a, b, to) => PathEl::CurveTo(moved(a), moved(b), moved(to)),
                PathEl::ClosePath => PathEl::ClosePath,
            };
            let path: BezPath = BezPath::from_svg(data).unwrap().iter().map(step).collect();
            return format!("{before} d=\"{}\"{after}", path.to_svg());
        }
        if self == Self::Pdf && !text.lines().next().is_some_and(|line| line.ends_with(" m")) {
            return text.into();
        }
        let pair = |found: &Captures| {
            let at = moved(Point::new(found[2].parse().unwrap(), found[4].parse().unwrap()));
            format!("{}{:.4}{}{:.4}", &found[1], at.x, &found[3], at.y)
        };
        PAIRS[self as usize].replace_all(text, pair).into_owned()
    }

    /// With the stored record of `other` in place of its own, or with none.
    pub fn with_record(self, bytes: &[u8], other: Option<&[u8]>) -> Vec<u8> {
        let record = match self {
            Self::Svg => r"(?s)<metadata.*</metadata>",
            Self::Dxf => r"(?m)(?:^  1\nboardwright:.*\n)+",
            Self::Gcode => r"(?m)(?:^\(record: .*\n)+",
            Self::Csv => return bytes.to_vec(),
            Self::Pdf => return pdf_with_record(bytes, other),
        };
        let (record, text) =
            (Regex::new(record).unwrap(), |bytes| std::str::from_utf8(bytes).unwrap());
        let new = other.map_or("", |other| record.find(text(other)).unwrap().as_str());
        assert!(record.is_match(text(bytes)));
        record.replace(text(bytes), regex_lite::NoExpand(new)).into_owned().into_bytes()
    }
}

/// Each page keeps its own note of where it belongs, unless the record goes altogether.
fn pdf_with_record(bytes: &[u8], other: Option<&[u8]>) -> Vec<u8> {
    let settings = other.map(|other| {
        let other = lopdf::Document::load_mem(other).unwrap();
        let page = other.get_dictionary(other.get_pages()[&1]).unwrap();
        page.get_deref(b"Boardwright", &other)
            .unwrap()
            .as_dict()
            .unwrap()
            .get_deref(b"Settings", &other)
            .unwrap()
            .clone()
    });
    let mut document = lopdf::Document::load_mem(bytes).unwrap();
    for id in document.get_pages().into_values() {
        let page = document.get_dictionary_mut(id).unwrap();
        match settings.clone() {
            Some(new) => {
                page.get_mut(b"Boardwright").unwrap().as_dict_mut().unwrap().set("Settings", new)
            }
            None => drop(page.remove(b"Boardwright")),
        }
    }
    saved(document)
}

/// A board seen from straight above: dark holes in pale wood, on a grey table. `list` is its CSV in
/// millimetres, and `is_on_blank` gives its shape. A scan is the same picture with its resolution.
pub fn flat_picture(list: &[u8], is_on_blank: impl Fn(Point) -> bool, is_a_scan: bool) -> Vec<u8> {
    // No scanner goes under 100 dpi.
    let (per_mm, side) = if is_a_scan { (4.0, 2000) } else { (2.0, 1000) };
    let place = |x: u32, y: u32| {
        let [x, y] = [x, y].map(|at| (f64::from(at) + 0.5 - f64::from(side / 2)) / per_mm);
        Point::new(x, -y)
    };
    let mut picture = image::RgbImage::from_fn(side, side, |x, y| {
        if is_on_blank(place(x, y)) { [214, 180, 130] } else { [110, 115, 125] }.into()
    });
    for row in std::str::from_utf8(list).unwrap().lines().skip(1) {
        let cells: Vec<f64> = row.split(',').skip(1).map(|cell| cell.parse().unwrap()).collect();
        let (centre, radius) = (Point::new(cells[0], cells[1]), cells[2] / 2.0);
        let near = |mm: f64| {
            let [from, to] =
                [-1.0, 1.0].map(|way| (mm + way * (radius + 1.0)) * per_mm + f64::from(side / 2));
            from as u32..to as u32
        };
        for (x, y) in near(centre.x).flat_map(|x| near(-centre.y).map(move |y| (x, y))) {
            let inside = ((radius - place(x, y).distance(centre)) * per_mm + 0.5).clamp(0.0, 1.0);
            picture[(x, y)].0 =
                picture[(x, y)].0.map(|level| (f64::from(level) * (1.0 - 0.8 * inside)) as u8);
        }
    }
    let mut png = Vec::new();
    let mut encoder = png::Encoder::new(&mut png, side, side);
    let (xppu, yppu) = (1000 * per_mm as u32, 1000 * per_mm as u32);
    encoder.set_pixel_dims(is_a_scan.then_some(png::PixelDimensions {
        xppu,
        yppu,
        unit: png::Unit::Meter,
    }));
    encoder.set_color(png::ColorType::Rgb);
    encoder.set_compression(png::Compression::Fastest);
    encoder.write_header().unwrap().write_image_data(&picture).unwrap();
    png
}
