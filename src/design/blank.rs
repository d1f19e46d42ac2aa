//! The outline that a board is cut to. Sheets, formats and the rules of fit all ask it.

use kurbo::{BezPath, Point, Rect, Size};

use crate::geometry::shapes;

/// Centred on the origin, in millimetres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Blank {
    size: Size,
}

impl Blank {
    pub fn square(side: f64) -> Self {
        Self::rectangle(Size::new(side, side))
    }

    pub fn rectangle(size: Size) -> Self {
        Self { size }
    }

    /// The narrowest way across.
    pub fn width(&self) -> f64 {
        self.size.min_side()
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_center_size(Point::ZERO, self.size)
    }

    pub fn outline(&self) -> BezPath {
        shapes::rectangle(self.bounds())
    }

    /// How far inside the edge a point lies; negative outside.
    pub fn depth_inside(&self, at: Point) -> f64 {
        (self.size.width / 2.0 - at.x.abs()).min(self.size.height / 2.0 - at.y.abs())
    }

    /// With the edge moved outward all round; a negative distance moves it in.
    pub fn grown(&self, distance: f64) -> Self {
        Self { size: self.size + Size::new(2.0 * distance, 2.0 * distance) }
    }

    pub fn turned_a_quarter(&self) -> Self {
        Self { size: Size::new(self.size.height, self.size.width) }
    }

    /// "16 in square".
    pub fn described(&self, show: impl Fn(f64) -> String) -> String {
        format!("{} square", show(self.width()))
    }
}
