//! One page of a PDF: its paper, and what is drawn on it.

use kurbo::{Affine, Point, Rect};
use lopdf::{Dictionary, Document, Object, ObjectId};

use super::objects::{damaged, dictionary, entry, rectangle};
use super::painter::{Painter, Placed, Shared};
use crate::check::read::ReadPage;
use crate::check::read::collector::over_limit;
use crate::formats::pdf::POINTS_PER_MM;
use crate::print::Tile;
use crate::{Result, limits};

pub(super) fn page_ids(document: &Document) -> Result<Vec<ObjectId>> {
    let ids: Vec<ObjectId> = document.page_iter().take(limits::PAGES + 1).collect();
    if ids.len() > limits::PAGES {
        return Err(over_limit(limits::PAGES, "pages"));
    } else if ids.is_empty() {
        return Err(damaged("it has no pages"));
    }
    Ok(ids)
}

/// A page's paper, its images, and the last four-cornered clip drawn on it.
pub(super) struct Frame<'a> {
    pub paper: Rect,
    /// Clockwise, as the page is shown.
    pub quarter_turns: i64,
    pub images: Vec<Placed<'a>>,
    clip: Option<[Point; 4]>,
}

impl Frame<'_> {
    /// Our tiles are clipped to their window, so the clip as drawn shows any scaling since.
    pub fn placement(&self, tile: &Tile) -> Affine {
        let window = tile.window_on_page();
        let corners = [
            (window.x0, window.y0),
            (window.x1, window.y0),
            (window.x1, window.y1),
            (window.x0, window.y1),
        ];
        let pairs =
            |clip: [Point; 4]| corners.map(Point::from).into_iter().zip(clip).collect::<Vec<_>>();
        let measured = self.clip.and_then(|clip| crate::geometry::fitting::affine(&pairs(clip)));
        measured
            .filter(|map| map.determinant().abs() > 1e-4)
            .unwrap_or(Affine::translate(self.paper.center().to_vec2()))
    }
}

pub(super) fn read_page<'a>(
    shared: &mut Shared<'a>,
    id: ObjectId,
    page: &'a Dictionary,
) -> Result<(ReadPage, Frame<'a>)> {
    let document = shared.document;
    let inherited = |key| {
        let ancestors =
            std::iter::successors(Some(page), |node| dictionary(document, node, "Parent"));
        ancestors.take(limits::NESTING).find_map(|node| entry(document, node, key))
    };
    let unit = entry(document, page, "UserUnit")
        .and_then(|unit| unit.as_float().ok())
        .map_or(1.0, f64::from);
    let to_mm = Affine::scale(unit / POINTS_PER_MM);
    let boxes =
        ["MediaBox", "CropBox"].into_iter().filter_map(|key| rectangle(document, inherited(key)?));
    let paper = to_mm.transform_rect_bbox(
        boxes.reduce(|a, b| a.intersect(b)).ok_or_else(|| damaged("a page has no size"))?,
    );
    let mut content = Vec::new();
    for stream in document.get_page_contents(id) {
        let stream = document
            .get_object(stream)
            .and_then(Object::as_stream)
            .map_err(|_| damaged("a page's drawing is missing"))?;
        content.extend(shared.inflate(stream)?);
        content.push(b'\n');
    }
    let mut painter = Painter::new(shared, to_mm, paper);
    painter.run(
        &content,
        inherited("Resources").and_then(|resources| resources.as_dict().ok()),
        0,
    )?;
    let (anchor, clip) = (painter.collector.anchor, painter.last_clip);
    let degrees = inherited("Rotate").and_then(|degrees| degrees.as_i64().ok()).unwrap_or(0);
    let frame =
        Frame { paper, quarter_turns: (degrees / 90).rem_euclid(4), images: painter.images, clip };
    Ok((ReadPage { marks: painter.collector.finish(), tile: None, anchor }, frame))
}
