//! Reads and renders PDF with `hayro`, which has no part in writing it.

use hayro::hayro_interpret::font::{Glyph, GlyphRun};
use hayro::hayro_interpret::hayro_cmap::BfString;
use hayro::hayro_interpret::{
    BlendMode, ClipPath, Context, Device, DrawMode, DrawProps, Image, ImageDrawProps,
    InterpreterCache, InterpreterSettings, Paint, SoftMask, interpret_page,
};
use hayro::hayro_syntax::Pdf;
use hayro::hayro_syntax::object::{Dict, String as PdfString};
use kurbo::{Affine, BezPath, Circle, Line, ParamCurve, PathSeg, Point, Rect, Shape, Size, Vec2};

const MM: f64 = 25.4 / 72.0;

/// In millimetres from the bottom left corner.
#[derive(Default)]
pub struct Page {
    pub size: Size,
    pub paths: Vec<Path>,
    pub texts: Vec<Text>,
    /// Where the page says the board's centre is.
    pub origin: Vec2,
    clips: Vec<Rect>,
}

pub struct Path {
    pub outline: BezPath,
    pub colour: [u8; 4],
    pub dashes: Vec<f32>,
    /// Set on the artwork, which is clipped to the tile.
    pub clip: Option<Rect>,
}

pub struct Text {
    pub words: String,
    pub at: Point,
    /// The em.
    pub size: f64,
    /// The corners of the box round its capitals.
    pub corners: [Point; 4],
    pub in_artwork: bool,
    pub clip: Option<Rect>,
}

pub fn read(bytes: &[u8]) -> Vec<Page> {
    let pdf = Pdf::new(bytes.to_vec()).unwrap();
    let read = |source: &hayro::hayro_syntax::page::Page| {
        let (width, height) = source.render_dimensions();
        let size = Size::new(f64::from(width), f64::from(height)) * MM;
        let mut page = Page { size, ..Page::default() };
        if let Some(tile) =
            source.raw().get::<Dict>("Boardwright").unwrap().get::<PdfString>("Tile")
        {
            let tile: serde_json::Value = serde_json::from_slice(tile.as_bytes()).unwrap();
            let origin = |axis: usize| tile["origin_mm"][axis].as_f64().unwrap();
            page.origin = size.to_vec2() / 2.0 + Vec2::new(origin(0), origin(1));
        }
        let everywhere = Rect::new(-1e5, -1e5, 1e5, 1e5);
        let mut context = Context::new(
            Affine::scale(MM),
            everywhere,
            &InterpreterCache::new(),
            pdf.xref(),
            InterpreterSettings::default(),
        );
        interpret_page(source, &mut context, &mut page);
        page
    };
    pdf.pages().iter().map(read).collect()
}

/// All the text of a document, with single spaces.
pub fn words(bytes: &[u8]) -> String {
    read(bytes).iter().map(Page::words).collect::<Vec<_>>().join(" ")
}

impl Page {
    pub fn words(&self) -> String {
        self.texts.iter().map(|text| text.words.as_str()).collect::<Vec<_>>().join(" ")
    }

    /// Each circle, and whether the page shows the whole of it.
    pub fn circles(&self) -> Vec<(Circle, bool)> {
        let circle = |path: &Path| {
            let bounds = path.outline.bounding_box();
            let circle = Circle::new(bounds.center(), bounds.width() / 2.0);
            let on_it = |point: Point| {
                (point.distance(circle.center) - circle.radius).abs() < 0.004 + 4e-4 * circle.radius
            };
            let round = path
                .outline
                .segments()
                .all(|segment| on_it(segment.eval(0.0)) && on_it(segment.eval(0.5)));
            // A circle wider than this is the edge of a round blank.
            (round && (1.0..75.0).contains(&circle.radius))
                .then(|| (circle, path.clip.is_none_or(|clip| clip.contains_rect(bounds))))
        };
        self.paths.iter().filter_map(circle).collect()
    }

    /// The single straight lines outside the artwork, each with its dashes.
    pub fn furniture_lines(&self) -> Vec<(Line, &[f32])> {
        let mut lines = Vec::new();
        for path in self.paths.iter().filter(|path| path.clip.is_none()) {
            if let [PathSeg::Line(line)] = path.outline.segments().collect::<Vec<_>>()[..] {
                lines.push((line, path.dashes.as_slice()));
            }
        }
        lines
    }
}

impl<'a> Device<'a> for Page {
    fn draw_path(&mut self, path: &BezPath, props: DrawProps<'a>, mode: &DrawMode) {
        let Paint::Color(colour) = props.paint else { panic!("a pattern") };
        let dashes = if let DrawMode::Stroke(stroke) = mode {
            stroke.dash_array.to_vec()
        } else {
            Vec::new()
        };
        let (outline, clip) = (props.transform * path, self.clips.last().copied());
        // A shape that is both filled and stroked may arrive twice.
        if self.paths.last().is_none_or(|last| last.outline != outline) {
            self.paths.push(Path { outline, colour: colour.to_rgba().to_rgba8(), dashes, clip });
        }
    }

    fn draw_glyph_run(&mut self, run: &GlyphRun<'_, 'a>, props: DrawProps<'a>, _: &DrawMode) {
        let letters = run.glyphs().iter().map(|glyph| match glyph.as_unicode().unwrap() {
            BfString::Char(letter) => letter.to_string(),
            BfString::String(letters) => letters,
        });
        // A glyph is drawn in thousandths of an em.
        let (first, last) = (&run.glyphs()[0], &run.glyphs()[run.glyphs().len() - 1]);
        let [start, end] = [first, last].map(|glyph| props.transform * glyph.transform());
        let Glyph::Outline(outline) = &**last else { panic!("a Type 3 font") };
        let advance = f64::from(outline.advance_width().unwrap());
        self.texts.push(Text {
            words: letters.collect(),
            at: start * Point::ZERO,
            size: (start * Point::ZERO).distance(start * Point::new(0.0, 1000.0)),
            corners: [
                start * Point::ZERO,
                end * Point::new(advance, 0.0),
                end * Point::new(advance, 716.0),
                start * Point::new(0.0, 716.0),
            ],
            in_artwork: !self.clips.is_empty(),
            clip: self.clips.last().copied(),
        });
    }

    fn push_clip_path(&mut self, clip: &ClipPath) {
        self.clips.push(clip.path.bounding_box());
    }

    fn pop_clip(&mut self) {
        self.clips.pop();
    }

    fn draw_image(&mut self, _: Image<'a, '_>, _: ImageDrawProps<'a>) {
        panic!("the PDF is not all vector");
    }

    fn push_transparency_group(&mut self, _: f32, _: Option<SoftMask<'a>>, _: BlendMode) {}

    fn pop_transparency_group(&mut self) {}
}

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

/// Each page on white paper.
pub fn render(bytes: &[u8], pixels_per_mm: f64) -> Vec<Picture> {
    let pdf = Pdf::new(bytes.to_vec()).unwrap();
    let pages = hayro::render_pdf(
        &pdf,
        (pixels_per_mm * MM) as f32,
        Default::default(),
        &Default::default(),
        None,
    )
    .unwrap();
    let picture = |page: hayro::vello_cpu::Pixmap| Picture {
        width: page.width().into(),
        height: page.height().into(),
        pixels: page
            .data()
            .iter()
            .map(|pixel| {
                [pixel.r, pixel.g, pixel.b].map(|value| value.saturating_add(255 - pixel.a))
            })
            .collect(),
    };
    pages.into_iter().map(picture).collect()
}
