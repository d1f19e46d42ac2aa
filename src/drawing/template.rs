//! A true-scale drawing the size of the blank, before it meets any paper.

use std::f64::consts::FRAC_PI_2;

use geo::Intersects;
use kurbo::{Affine, Line, PathEl, Point, Rect};

use super::matrix::QUIET;
use super::{
    Drawing, FreeGround, Layer, Matrix, Page, Printer, Shape, Stamp, Subject, Text, Tile, ruler,
};
use crate::geometry::shapes;
use crate::rgb::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    /// Taped to the stock and thrown away: it carries rulers, marks and the blank's edges.
    Workshop,
    /// Kept and played on: everything but the artwork stays in the waste.
    Display,
    /// Read by a machine: geometry alone.
    Machine,
}

#[derive(Clone, Debug)]
pub(crate) struct Template {
    /// What the sheet is, for each page's label.
    pub caption: String,
    pub purpose: Purpose,
    /// Centred on the origin.
    pub blank: Rect,
    pub drawing: Drawing,
    /// Undrawn lines whose paper must be printed all the same, to hold the sheets together.
    pub bridges: Vec<Line>,
    /// Notes that would be too small to read on the artwork. They go wherever a page has room.
    pub loose_notes: Vec<Drawing>,
}

/// The parts of a template that have to reach paper.
pub(super) struct Artwork(Vec<(Rect, geo::Geometry)>);

impl Artwork {
    pub fn bounds(&self) -> Rect {
        self.0.iter().map(|(bounds, _)| *bounds).reduce(|a, b| a.union(b)).unwrap_or_default()
    }

    pub fn touches(&self, area: Rect) -> bool {
        let rect = shapes::geo_rect(area);
        self.0.iter().any(|(bounds, shape)| bounds.overlaps(area) && shape.intersects(&rect))
    }
}

impl Template {
    pub fn new(caption: &str, purpose: Purpose, blank: Rect, drawing: Drawing) -> Self {
        Self {
            caption: caption.into(),
            purpose,
            blank,
            drawing,
            bridges: Vec::new(),
            loose_notes: Vec::new(),
        }
    }

    /// Guides and the blank's edge are left out: they would fill sheets with nothing else on them.
    pub(super) fn artwork(&self) -> Artwork {
        let segment = |a, b| {
            (
                Rect::from_points(a, b),
                geo::Line::new(shapes::geo_coord(a), shapes::geo_coord(b)).into(),
            )
        };
        let needed = self
            .drawing
            .items
            .iter()
            .filter(|item| !matches!(item.style.layer, Layer::Guides | Layer::Outline));
        let drawn = needed.map(|item| match &item.shape {
            Shape::Path(path) if item.style.layer == Layer::Paint => {
                (item.bounds(), shapes::geo_polygon(path, 0.1).into())
            }
            Shape::Path(path) if let [PathEl::MoveTo(a), PathEl::LineTo(b)] = *path.elements() => {
                segment(a, b)
            }
            _ => (item.bounds(), shapes::geo_rect(item.bounds()).into()),
        });
        Artwork(
            drawn.chain(self.bridges.iter().map(|bridge| segment(bridge.p0, bridge.p1))).collect(),
        )
    }

    /// The template in one piece, with its rulers and its stamp.
    pub fn whole(&self, subject: &Subject) -> Drawing {
        let mut drawing = self.with_rulers();
        if let Some(centre) = self.place_for_stamp(&drawing) {
            let stamp = Stamp::one_piece(subject, self.blank).near(centre);
            drawing.add(Matrix::Square.draw(&stamp, Rgb::BLACK));
        }
        drawing
    }

    /// Far out in a corner, or failing that wherever the ground is bare.
    fn place_for_stamp(&self, drawing: &Drawing) -> Option<Point> {
        /// From the blank's edge. The first is as near as most printers reach.
        const INSETS: [f64; 6] = [6.0, 9.0, 14.0, 22.0, 32.0, 48.0];
        let (ground, size) =
            (FreeGround::new(self.blank, |_| true, drawing, QUIET), Matrix::Square.size());
        let mut corners = INSETS.into_iter().flat_map(|inset| {
            let reach = inset + size.width / 2.0;
            let Rect { x0, y0, x1, y1 } = self.blank.inflate(-reach, -reach);
            [(x0, y0), (x1, y0), (x0, y1), (x1, y1)].map(|at| Rect::from_center_size(at, size))
        });
        let place = corners.find(|&place| ground.is_free(place));
        place.or_else(|| ground.room_for(size)).map(|place| place.center())
    }

    /// They go along two edges, where the border has room.
    fn with_rulers(&self) -> Drawing {
        const INSET: f64 = 4.0;
        let mut drawing = self.drawing.clone();
        if self.purpose != Purpose::Workshop {
            return drawing;
        }
        let (artwork, blank) = (self.artwork(), self.blank);
        for (edge, room, turn) in
            [(blank.y1, blank.width(), 0.0), (blank.x1, blank.height(), FRAC_PI_2)]
        {
            let Some(length) =
                [ruler::USUAL, ruler::SHORT].into_iter().find(|length| length + 28.0 < room)
            else {
                continue;
            };
            // Along the top, or a quarter turn on: up the left side.
            let start = (-room / 2.0 + 14.0, edge - (0.016 * room).clamp(INSET, 6.35));
            let placement = Affine::rotate(turn) * Affine::translate(start);
            let scale = ruler::ruler(length);
            let taken = placement.transform_rect_bbox(scale.bounds());
            if !artwork.touches(taken) && drawing.texts().all(|text| !text.bounds().overlaps(taken))
            {
                drawing.add_placed(&scale, placement);
            }
        }
        let corner = (blank.x1 - 14.0, blank.y1 - (0.016 * blank.width()).clamp(INSET, 6.35));
        let reminder = Text::new("Print at 100%", 2.6, corner).bold().aligned(1.0).midline();
        if blank.width() > ruler::USUAL + 50.0
            && !artwork.touches(reminder.bounds())
            && drawing.has_room_for(&reminder)
        {
            drawing.text(reminder);
        }
        drawing
    }

    /// One page the size of the blank.
    pub(super) fn full_page(&self, printer: &Printer, subject: &Subject) -> Page {
        let Rect { x0, y0, x1, y1 } = self.blank;
        let landscape = self.blank.width() > self.blank.height();
        let tile = Tile {
            number: 1,
            of: 1,
            landscape,
            window_mm: [x0, y0, x1, y1],
            kept_mm: [x0, y0, x1, y1],
            origin_mm: [0.0; 2],
        };
        let correction = printer.page_correction(landscape);
        let size = kurbo::Size::new(
            self.blank.width() * correction[0],
            self.blank.height() * correction[1],
        );
        Page {
            size,
            correction,
            tile: Some((tile, self.whole(subject))),
            drawing: Drawing::default(),
        }
    }
}
