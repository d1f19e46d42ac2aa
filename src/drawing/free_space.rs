//! Finds room for words among whatever is already drawn.

use kurbo::{BezPath, Line, ParamCurve, PathEl, Point, Rect, Size, Vec2};

use super::{Drawing, Shape};
use crate::geometry::shapes;

/// The search looks at this many cells along the longer side of the area.
const CELLS: f64 = 160.0;

/// An area as a grid of cells, each free or taken.
pub(crate) struct FreeSpace {
    origin: Point,
    cell: f64,
    columns: usize,
    rows: usize,
    /// Row by row, from the bottom.
    taken: Vec<bool>,
    /// How far words keep from anything drawn.
    margin: f64,
}

impl FreeSpace {
    /// The part of `area` that `is_usable` accepts and that `drawing` leaves clear.
    pub fn new(
        area: Rect,
        is_usable: impl Fn(Point) -> bool,
        drawing: &Drawing,
        margin: f64,
    ) -> Self {
        Self::with_cells(CELLS, area, is_usable, drawing, margin)
    }

    /// With so many cells along the longer side.
    pub fn with_cells(
        cells: f64,
        area: Rect,
        is_usable: impl Fn(Point) -> bool,
        drawing: &Drawing,
        margin: f64,
    ) -> Self {
        let cell = area.size().max_side() / cells;
        let [columns, rows] =
            [area.width(), area.height()].map(|side| (side / cell + 1e-6) as usize);
        let origin = area.center() - Vec2::new(columns as f64, rows as f64) * cell / 2.0;
        let rows = if columns == 0 { 0 } else { rows };
        let mut space =
            Self { origin, cell, columns: columns.max(1), rows, taken: Vec::new(), margin };
        let mut taken = Vec::with_capacity(columns * rows);
        for row in 0..rows {
            taken.extend((0..columns).map(|column| !is_usable(space.centre(column, row))));
        }
        space.taken = taken;
        for item in &drawing.items {
            match &item.shape {
                Shape::Hole(hole) => space.take_disc(hole.centre, hole.diameter / 2.0),
                Shape::Path(path) => space.take_path(path, item.style.fill.is_some()),
                Shape::Text(text) => space.take_path(&text.frame(), true),
            }
        }
        space
    }

    fn centre(&self, column: usize, row: usize) -> Point {
        self.origin + Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * self.cell
    }

    /// Takes the cells of one row whose centres lie from `left` to `right`.
    fn take_run(&mut self, row: usize, left: f64, right: f64) {
        let [first, end] = [left, right]
            .map(|x| (((x - self.origin.x) / self.cell + 0.5).max(0.0) as usize).min(self.columns));
        self.taken[row * self.columns..][first..end.max(first)].fill(true);
    }

    /// The rows whose centres lie from `bottom` to `top`.
    fn rows_between(&self, bottom: f64, top: f64) -> std::ops::Range<usize> {
        let [first, end] = [bottom, top]
            .map(|y| (((y - self.origin.y) / self.cell + 0.5).max(0.0) as usize).min(self.rows));
        first..end
    }

    /// How far round anything drawn the space is taken. A cell is judged by its centre, and its
    /// corners reach further.
    fn reach(&self) -> f64 {
        self.margin + 0.71 * self.cell
    }

    fn take_disc(&mut self, centre: Point, radius: f64) {
        let radius = radius + self.reach();
        for row in self.rows_between(centre.y - radius, centre.y + radius) {
            let half =
                (radius.powi(2) - (self.centre(0, row).y - centre.y).powi(2)).max(0.0).sqrt();
            self.take_run(row, centre.x - half, centre.x + half);
        }
    }

    /// Takes a strip along `side`, without its round ends.
    fn take_strip(&mut self, side: Line) {
        let across = (side.p1 - side.p0).turn_90() * (self.reach() / side.length());
        let corners = [side.p0 + across, side.p1 + across, side.p1 - across, side.p0 - across];
        let bounds = shapes::bounds(corners);
        for row in self.rows_between(bounds.y0, bounds.y1) {
            let y = self.centre(0, row).y;
            let mut crossings =
                (0..4).filter_map(|n| crossing(Line::new(corners[n], corners[(n + 1) % 4]), y));
            if let (Some(one), Some(other)) = (crossings.next(), crossings.next()) {
                self.take_run(row, one.min(other), one.max(other));
            }
        }
    }

    fn take_path(&mut self, path: &BezPath, is_filled: bool) {
        let mut flat: Vec<PathEl> = Vec::new();
        kurbo::flatten(path, self.cell / 4.0, |step| flat.push(step));
        let sides: Vec<Line> =
            kurbo::segments(flat).map(|side| Line::new(side.start(), side.end())).collect();
        let near = Rect::from_origin_size(
            self.origin,
            Size::new(self.columns as f64, self.rows as f64) * self.cell,
        )
        .inflate(self.margin + self.cell, self.margin + self.cell);
        let mut pen = None;
        for side in sides.iter().filter(|side| Rect::from_points(side.p0, side.p1).overlaps(near)) {
            if pen.replace(side.p1) != Some(side.p0) {
                self.take_disc(side.p0, 0.0);
            }
            self.take_disc(side.p1, 0.0);
            // The discs alone cover a short side.
            if side.length() > self.cell / 2.0 {
                self.take_strip(*side);
            }
        }
        let bounds = path.control_box();
        for row in self.rows_between(bounds.y0, bounds.y1).filter(|_| is_filled) {
            let y = self.centre(0, row).y;
            let mut crossings: Vec<f64> =
                sides.iter().filter_map(|&side| crossing(side, y)).collect();
            crossings.sort_by(f64::total_cmp);
            crossings.chunks_exact(2).for_each(|inside| self.take_run(row, inside[0], inside[1]));
        }
    }

    pub fn take(&mut self, rect: Rect) {
        self.take_path(&shapes::rectangle(rect), true);
    }

    pub fn is_free(&self, rect: Rect) -> bool {
        let cells = (rect - self.origin.to_vec2()).scale_from_origin(1.0 / self.cell).expand();
        let all = Rect::new(0.0, 0.0, self.columns as f64, self.rows as f64);
        let is_clear = |row: usize| {
            !self.taken[row * self.columns..][cells.x0 as usize..cells.x1 as usize].contains(&true)
        };
        all.contains_rect(cells) && (cells.y0 as usize..cells.y1 as usize).all(is_clear)
    }

    /// A free box of just this size, as high up as there is one.
    pub fn room_for(&self, size: Size) -> Option<Rect> {
        let roomy = self
            .free_boxes()
            .filter(|free| free.width() >= size.width && free.height() >= size.height);
        let free = roomy.max_by(|a, b| a.y1.total_cmp(&b.y1))?;
        Some(Rect::from_origin_size((free.x0, free.y1 - size.height), size))
    }

    /// Takes from `notes` those that there is room for, and draws them in their places.
    pub fn settle(&mut self, notes: &mut Vec<Drawing>) -> Drawing {
        let mut drawing = Drawing::default();
        notes.retain(|note| {
            let Some(room) = self.room_for(note.bounds().inflate(3.0, 3.0).size()) else {
                return true;
            };
            self.take(room);
            drawing.add_at(note, room.center() - note.bounds().center());
            false
        });
        drawing
    }

    /// The roomiest free box of up to `most` in size. Of those about as roomy, it is the one
    /// furthest round toward `side`, and it lies as near the centre as it can.
    pub fn roomiest(&self, most: Size, side: Vec2) -> Option<Rect> {
        let trimmed = |free: Rect| {
            // A tall, thin box or a long, low one holds few words for its area.
            let width = free.width().min(most.width).min(3.5 * free.height());
            let size = Size::new(width, free.height().min(most.height).min(1.1 * width));
            let nearest =
                |low: f64, high: f64, length: f64| (-length / 2.0).min(high - length).max(low);
            Rect::from_origin_size(
                (nearest(free.x0, free.x1, size.width), nearest(free.y0, free.y1, size.height)),
                size,
            )
        };
        let side = side.normalize();
        let merit = |room: Rect| {
            let toward =
                room.center().to_vec2().dot(side) / (room.center().to_vec2().hypot() + self.cell);
            room.area() * (1.0 + 0.1 * toward)
        };
        let rooms = self.free_boxes().map(trimmed).map(|room| (merit(room), room));
        rooms.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, room)| room)
    }

    /// For each free cell, the box that is as tall as the free cells under it, and as wide as can be.
    pub fn free_boxes(&self) -> impl Iterator<Item = Rect> {
        let mut heights = vec![0; self.columns + 1];
        self.taken.chunks(self.columns).enumerate().flat_map(move |(row, taken)| {
            let mut boxes = Vec::new();
            for (height, &is_taken) in heights.iter_mut().zip(taken) {
                *height = if is_taken { 0 } else { *height + 1 };
            }
            // The boxes still open on their right, each as its first column and its height.
            let mut open: Vec<(usize, usize)> = Vec::new();
            for (column, &height) in heights.iter().enumerate() {
                if open.last().is_some_and(|&(_, open)| open == height) {
                    continue;
                }
                let mut first = column;
                while let Some((from, taller)) = open.pop_if(|(_, open)| *open >= height) {
                    let cells = [from, row + 1 - taller, column, row + 1]
                        .map(|count| count as f64 * self.cell);
                    boxes.extend((taller > height).then(|| {
                        Rect::new(cells[0], cells[1], cells[2], cells[3]) + self.origin.to_vec2()
                    }));
                    first = from;
                }
                open.push((first, height));
            }
            boxes
        })
    }
}

/// Where `side` crosses the level `y`.
fn crossing(side: Line, y: f64) -> Option<f64> {
    let crosses = (side.p0.y < y) != (side.p1.y < y);
    crosses.then(|| side.eval((y - side.p0.y) / (side.p1.y - side.p0.y)).x)
}
