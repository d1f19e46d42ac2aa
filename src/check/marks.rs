//! What a drawing shows, in millimetres with y up: circles, straight strokes and filled areas.

use kurbo::{Affine, BezPath, Line, Point, Rect};

use super::cutting::Cutting;
use crate::geometry::fitting;
use crate::rgb::Rgb;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Paint {
    pub fill: Option<Rgb>,
    pub stroke: Option<Rgb>,
    pub dashed: bool,
}

/// A circle, or something near enough to be meant as one.
#[derive(Clone, Debug)]
pub(super) struct DrawnCircle {
    /// From the unit circle.
    pub shape: Affine,
    /// Its true outline, before `shape`, if it is large enough to be the edge of an octagonal blank.
    pub exact: Option<BezPath>,
    pub paint: Paint,
    /// One of several outlines in a path, as the O in a title is.
    pub compound: bool,
    /// It straddles a seam, and one of the sheets lacks its share.
    pub incomplete: bool,
    /// The colour of a later shape that lies over it.
    pub under: Option<Rgb>,
    /// Its centre lies beyond the page, or beyond what a clip lets show.
    pub off_page: bool,
}

impl DrawnCircle {
    pub fn new(shape: Affine, paint: Paint) -> Self {
        Self {
            shape,
            paint,
            exact: None,
            compound: false,
            incomplete: false,
            under: None,
            off_page: false,
        }
    }

    pub fn centre(&self) -> Point {
        self.shape * Point::ZERO
    }

    /// Of the circle with the same area.
    pub fn diameter(&self) -> f64 {
        2.0 * self.shape.determinant().abs().sqrt()
    }

    /// The longest and the shortest way across.
    pub fn widths(&self) -> (f64, f64) {
        let (most, least) = fitting::stretches(self.shape);
        (2.0 * most, 2.0 * least)
    }

    pub fn outline(&self) -> BezPath {
        let round = || kurbo::Shape::to_path(&kurbo::Circle::new(Point::ZERO, 1.0), 1e-6);
        self.shape * self.exact.clone().unwrap_or_else(round)
    }

    pub fn bounds(&self) -> Rect {
        let across = self.widths().0;
        Rect::from_center_size(self.centre(), (across, across))
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroke {
    /// As drawn.
    pub line: Line,
    /// The box that it shows through.
    pub view: Rect,
    /// A solid line on its own, and not the side of a filled shape or a sheet's furniture.
    pub loose: bool,
    pub dashed: bool,
    pub colour: Rgb,
    /// The colour of a later shape that lies over it.
    pub under: Option<Rgb>,
}

/// A stroked path that is no circle and is more than one straight line. Its straight parts are
/// strokes as well.
#[derive(Clone, Debug)]
pub(super) struct DrawnPath {
    pub path: BezPath,
    pub paint: Paint,
    /// The box that it shows through.
    pub view: Rect,
}

#[derive(Clone, Debug)]
pub(super) struct Area {
    pub outline: BezPath,
    pub fill: Rgb,
}

/// What one unit of a file was taken for, in millimetres, and on what grounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum FileUnit {
    Declared(f64),
    /// The drawing has a size, but programs differ over it.
    Guessed(f64),
    /// A picture, to be shown at any size.
    Unsized,
}

impl Default for FileUnit {
    fn default() -> Self {
        Self::Declared(1.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Marks {
    pub circles: Vec<DrawnCircle>,
    pub strokes: Vec<Stroke>,
    pub paths: Vec<DrawnPath>,
    pub areas: Vec<Area>,
    pub images: usize,
    /// SVG text that is not turned into outlines, and so was not read.
    pub live_texts: usize,
    /// Regular polygons with too few sides to be sure that they are meant as circles.
    pub polygons: Vec<DrawnCircle>,
    /// Bare positions, such as a DXF's points.
    pub points: Vec<Point>,
    /// Circles of which nothing shows on the page.
    pub unseen: Vec<DrawnCircle>,
    pub unit: FileUnit,
    /// Present for a router's program and a list of holes. `transform` leaves it where it is.
    pub cutting: Option<Cutting>,
}

impl Marks {
    pub fn transform(&mut self, transform: Affine) {
        for circle in self.circles.iter_mut().chain(&mut self.polygons).chain(&mut self.unseen) {
            circle.shape = transform * circle.shape;
        }
        self.points.iter_mut().for_each(|point| *point = transform * *point);
        self.areas.iter_mut().for_each(|area| area.outline.apply_affine(transform));
        for drawn in &mut self.paths {
            drawn.path.apply_affine(transform);
            drawn.view = transform.transform_rect_bbox(drawn.view);
        }
        for stroke in &mut self.strokes {
            (stroke.line, stroke.view) =
                (transform * stroke.line, transform.transform_rect_bbox(stroke.view));
        }
    }
}

/// Fewer circles than this beside a picture are its frame or its caption.
pub(super) const FEWEST_CIRCLES: usize = 20;
