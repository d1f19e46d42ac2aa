//! A page's drawing, as PDF operators.

use kurbo::{Affine, BezPath};
use printpdf::{
    Color, CurTransMat, LayerInternalId, LineDashPattern, LineJoinStyle, Op, PdfFontHandle, Pt,
    TextItem, TextMatrix,
};

use super::fonts::Fonts;
use super::paths::{Paint, painted};
use crate::drawing::{Drawing, Shape, Style, Text};
use crate::geometry::{INCH, shapes};
use crate::print::Page;
use crate::rgb::Rgb;

pub(crate) const POINTS_PER_MM: f64 = 72.0 / INCH;

pub(super) fn operators(page: &Page, fonts: &Fonts) -> Vec<Op> {
    let centre = page.size.to_vec2() / 2.0;
    let to_points = Affine::scale(POINTS_PER_MM) * Affine::translate(centre);
    let mut writer = Writer { ops: vec![Op::SaveGraphicsState], fonts, to_points, style: None };
    if page.correction != [1.0; 2] {
        let [x, y] = page.correction;
        let about_centre = to_points * Affine::scale_non_uniform(x, y) * to_points.inverse();
        let matrix = CurTransMat::Raw(about_centre.as_coeffs().map(|value| value as f32));
        writer.ops.push(Op::SetTransformationMatrix { matrix });
    }
    writer.ops.push(Op::SetLineJoinStyle { join: LineJoinStyle::Round });
    if let Some((tile, artwork)) = &page.tile {
        writer.ops.push(Op::SaveGraphicsState);
        writer.ops.push(painted(&shapes::rectangle(tile.window_on_page()), to_points, Paint::Clip));
        writer.drawing(artwork);
        writer.ops.push(Op::RestoreGraphicsState);
        writer.style = None;
    }
    writer.drawing(&page.drawing);
    writer.ops.push(Op::RestoreGraphicsState);
    writer.ops
}

struct Writer<'a> {
    ops: Vec<Op>,
    fonts: &'a Fonts,
    to_points: Affine,
    /// The style last set, to save setting it again.
    style: Option<Style>,
}

impl Writer<'_> {
    fn drawing(&mut self, drawing: &Drawing) {
        for (layer, items) in drawing.layers() {
            self.ops.push(Op::BeginLayer { layer_id: LayerInternalId(layer.name().into()) });
            for item in items {
                self.set_style(item.style);
                match &item.shape {
                    Shape::Hole(hole) => {
                        self.path(&shapes::circle(hole.centre, hole.diameter / 2.0), item.style)
                    }
                    Shape::Path(path) => self.path(path, item.style),
                    Shape::Text(text) => self.text(text),
                }
            }
            self.ops.push(Op::EndLayer);
        }
    }

    fn set_style(&mut self, style: Style) {
        if self.style.replace(style) == Some(style) {
            return;
        }
        self.ops.extend(style.fill.map(|fill| Op::SetFillColor { col: colour(fill) }));
        if let Some(stroke) = style.stroke {
            let pattern = stroke.dashes.iter().map(|dash| rounded(dash * POINTS_PER_MM)).collect();
            self.ops.extend([
                Op::SetOutlineColor { col: colour(stroke.colour) },
                Op::SetOutlineThickness { pt: Pt(rounded(stroke.width * POINTS_PER_MM)) },
                Op::SetLineDashPattern { dash: LineDashPattern { offset: 0.0, pattern } },
            ]);
        }
    }

    fn path(&mut self, path: &BezPath, style: Style) {
        let paint = match (style.fill, style.stroke) {
            (Some(_), Some(_)) => Paint::FillAndStroke,
            (Some(_), None) => Paint::Fill,
            (None, _) => Paint::Stroke,
        };
        self.ops
            .extend((!path.elements().is_empty()).then(|| painted(path, self.to_points, paint)));
    }

    fn text(&mut self, text: &Text) {
        let placement = self.to_points * text.placement() * Affine::scale(1.0 / POINTS_PER_MM);
        self.ops.extend([
            Op::StartTextSection,
            Op::SetFont {
                font: PdfFontHandle::External(Fonts::id(text.weight)),
                size: Pt(rounded(text.size * POINTS_PER_MM)),
            },
            Op::SetTextMatrix { matrix: TextMatrix::Raw(placement.as_coeffs().map(rounded)) },
            Op::ShowText { items: vec![TextItem::GlyphIds(self.fonts.encode(text))] },
            Op::EndTextSection,
        ]);
    }
}

/// To a thousandth of a point, which is 0.0004 mm.
fn rounded(points: f64) -> f32 {
    ((points * 1000.0).round() / 1000.0) as f32 + 0.0
}

/// Greys stay in the grey colour space, so that a printer makes them with black ink alone.
fn colour(Rgb(red, green, blue): Rgb) -> Color {
    let [r, g, b] = [red, green, blue].map(|channel| rounded(f64::from(channel) / 255.0));
    if red == green && green == blue {
        Color::Greyscale(printpdf::Greyscale::new(r, None))
    } else {
        Color::Rgb(printpdf::Rgb::new(r, g, b, None))
    }
}
