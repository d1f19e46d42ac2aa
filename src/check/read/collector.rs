//! Sorts painted paths into marks, however their circles were drawn.

use std::f64::consts::TAU;

use kurbo::{Affine, BezPath, Circle, ParamCurve, PathEl, PathSeg, Point, Rect, Shape};

use crate::check::marks::{Area, Marks, Paint, Ring, Stroke};
use crate::drawing::Rgb;
use crate::geometry::fitting;
use crate::{Error, Result, limits};

/// How far an outline may stray from a true ellipse, as a share of its radius.
const ROUNDNESS: f64 = 0.025;
/// An octagon's sides pass this close to its centre; a polygon with fewer is not a circle.
const LEAST_INRADIUS: f64 = 0.92;
/// Anything flatter than this is an oval on purpose.
const LEAST_ASPECT: f64 = 0.7;
/// Further out than this (100 km), coordinates are nonsense and arithmetic on them unsafe.
const FARTHEST_MM: f64 = 1e8;

pub(in crate::check) const EVERYWHERE: Rect =
    Rect::new(-FARTHEST_MM, -FARTHEST_MM, FARTHEST_MM, FARTHEST_MM);

/// Work done so far on one file.
#[derive(Default)]
pub(super) struct Budget {
    shapes: usize,
    segments: usize,
}

impl Budget {
    pub fn spend(&mut self, shapes: usize, segments: usize) -> Result<()> {
        self.shapes += shapes;
        self.segments += segments;
        if self.shapes > limits::SHAPES {
            return Err(over_limit(limits::SHAPES, "shapes"));
        }
        if self.segments > limits::SEGMENTS {
            Err(over_limit(limits::SEGMENTS, "lines and curves"))
        } else {
            Ok(())
        }
    }
}

pub(super) fn over_limit(limit: usize, what: &str) -> Error {
    Error::new(format!("the drawing is over the limit of {limit} {what}"))
        .with_hint("save the board alone, without its decoration, and check that")
}

struct Arc {
    circle: Circle,
    start: f64,
    sweep: f64,
    paint: Paint,
}

/// Gathers one page.
#[derive(Default)]
pub(super) struct Collector {
    marks: Marks,
    arcs: Vec<Arc>,
    /// The box round everything that is not white, against which white can be seen.
    backdrop: Option<Rect>,
    /// The first ring and how many there are, those off the page included.
    pub anchor: Option<(Point, usize)>,
}

impl Collector {
    pub fn add_image(&mut self) {
        self.marks.images += 1;
        self.backdrop = Some(EVERYWHERE);
    }

    /// `view` is the box that the path shows through.
    pub fn add(
        &mut self,
        path: &BezPath,
        paint: Paint,
        view: Rect,
        budget: &mut Budget,
    ) -> Result<()> {
        let outlines = path
            .elements()
            .chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)))
            .filter(|steps| steps.len() > 1);
        let count = outlines.clone().count();
        budget.spend(count, path.elements().len())?;
        if (paint.fill, paint.stroke) == (None, None)
            || !path.is_finite()
            || !EVERYWHERE.contains_rect(path.control_box())
        {
            return Ok(());
        }
        for steps in outlines.filter(|steps| matches!(steps[0], PathEl::MoveTo(_))) {
            self.add_outline(BezPath::from_vec(steps.to_vec()), paint, view, count > 1);
        }
        Ok(())
    }

    fn add_outline(&mut self, outline: BezPath, paint: Paint, view: Rect, compound: bool) {
        let (bounds, segments) = (outline.control_box(), outline.segments().collect::<Vec<_>>());
        let (Some(first), Some(last)) = (segments.first(), segments.last()) else { return };
        let closed = first.start().distance(last.end()) <= 0.03 * bounds.size().max_side();
        let ring = closed.then(|| as_ring(&segments)).flatten();
        if let Some(shape) = ring {
            self.anchor.get_or_insert((shape * Point::ZERO, 0)).1 += 1;
        }
        if !bounds.overlaps(view) || view.area() <= 0.0 {
            return;
        }
        if paint.fill.is_some_and(|fill| fill != Rgb::WHITE) {
            self.backdrop = Some(self.backdrop.map_or(bounds, |backdrop| backdrop.union(bounds)));
        }
        if let Some(shape) = ring {
            return self.add_ring(Ring { shape, paint, compound, incomplete: false });
        }
        let is_area = paint.fill.is_some() && outline.area().abs() > 0.0 && segments.len() > 1;
        if paint.stroke.is_some() {
            let lines = segments.iter().filter_map(|segment| straight(*segment));
            self.marks.strokes.extend(lines.map(|line| Stroke {
                line,
                view,
                loose: !is_area && !paint.dashed,
                dashed: paint.dashed,
            }));
            self.arcs.extend((!closed).then(|| as_arc(&segments, paint)).flatten());
        }
        self.marks.areas.extend(paint.fill.filter(|_| is_area).map(|fill| Area { outline, fill }));
    }

    /// A fill followed by a stroke of the same circle is one ring.
    fn add_ring(&mut self, ring: Ring) {
        match self.marks.rings.last_mut() {
            Some(last)
                if last.shape == ring.shape
                    && last.paint.stroke.is_none()
                    && ring.paint.fill.is_none() =>
            {
                last.paint.stroke = ring.paint.stroke;
            }
            _ => self.marks.rings.push(ring),
        }
    }

    pub fn finish(mut self) -> Marks {
        self.marks.rings.extend(rings_from_arcs(self.arcs));
        let shows = |ring: &Ring| {
            let is_white = [ring.paint.fill, ring.paint.stroke]
                .into_iter()
                .flatten()
                .all(|colour| colour == Rgb::WHITE);
            !is_white || self.backdrop.is_some_and(|backdrop| backdrop.contains(ring.centre()))
        };
        self.marks.rings.retain(shows);
        self.marks
    }
}

/// A line, or a curve that is one.
fn straight(segment: PathSeg) -> Option<kurbo::Line> {
    let cubic = segment.to_cubic();
    let chord = cubic.p3 - cubic.p0;
    let on_chord = |point: Point| chord.cross(point - cubic.p0).abs() <= 2e-3 * chord.hypot2();
    (chord.hypot2() > 0.0 && on_chord(cubic.p1) && on_chord(cubic.p2))
        .then(|| kurbo::Line::new(cubic.p0, cubic.p3))
}

/// A polygon's corners, and points along curves.
fn samples(segments: &[PathSeg]) -> Vec<Point> {
    let along = |segment: &PathSeg| {
        let (segment, count) = (*segment, if straight(*segment).is_some() { 1 } else { 4 });
        (0..count).map(move |step| segment.eval(f64::from(step) / f64::from(count)))
    };
    segments.iter().flat_map(along).collect()
}

fn as_ring(segments: &[PathSeg]) -> Option<Affine> {
    let points = samples(segments);
    let shape = fitting::ellipse(Some(&points).filter(|points| points.len() >= 8)?)?;
    let (to_unit, (most, least)) = (shape.inverse(), fitting::stretches(shape));
    let radius = |point: Point| (to_unit * point).to_vec2().hypot();
    let round = points.iter().all(|&point| (radius(point) - 1.0).abs() < ROUNDNESS);
    let full = segments.iter().all(|segment| radius(segment.eval(0.5)) > LEAST_INRADIUS);
    (round && full && least > LEAST_ASPECT * most).then_some(shape)
}

fn as_arc(segments: &[PathSeg], paint: Paint) -> Option<Arc> {
    let mut points = samples(segments);
    points.push(segments.last()?.end());
    let circle = fitting::circle(Some(&points).filter(|points| points.len() >= 5)?)?;
    let error = |point: &Point| (point.distance(circle.center) / circle.radius - 1.0).abs();
    let turn = |pair: &[Point]| {
        let (from, to) = (pair[0] - circle.center, pair[1] - circle.center);
        from.cross(to).atan2(from.dot(to))
    };
    let sweep: f64 = points.windows(2).map(turn).sum();
    let start = (points[0] - circle.center).atan2() + sweep.min(0.0);
    (sweep.abs() > 0.7 && points.iter().all(|point| error(point) < ROUNDNESS / 2.0))
        .then_some(Arc { circle, start, sweep: sweep.abs(), paint })
}

/// Separate arcs that together go right round one circle.
fn rings_from_arcs(mut arcs: Vec<Arc>) -> Vec<Ring> {
    const MOST_ARCS: usize = 64;
    let near = |a: f64, b: f64, arc: &Arc| (a - b).abs() < 0.03 * arc.circle.radius;
    let mut rings = Vec::new();
    // Sorted and split by one coordinate at a time, so the work stays near linear.
    arcs.sort_by(|a, b| a.circle.center.x.total_cmp(&b.circle.center.x));
    for column in arcs.chunk_by_mut(|a, b| near(a.circle.center.x, b.circle.center.x, a)) {
        column.sort_by(|a, b| a.circle.center.y.total_cmp(&b.circle.center.y));
        for concentric in column.chunk_by_mut(|a, b| near(a.circle.center.y, b.circle.center.y, a))
        {
            concentric.sort_by(|a, b| a.circle.radius.total_cmp(&b.circle.radius));
            for group in concentric
                .chunk_by(|a, b| near(a.circle.radius, b.circle.radius, a))
                .filter(|group| group.len() <= MOST_ARCS)
            {
                let covers = |angle: f64| {
                    group.iter().any(|arc| (angle - arc.start).rem_euclid(TAU) <= arc.sweep)
                };
                if (0..16).all(|step| covers(0.2 + TAU * f64::from(step) / 16.0)) {
                    let count = group.len() as f64;
                    let centre =
                        group.iter().map(|arc| arc.circle.center.to_vec2()).sum::<kurbo::Vec2>()
                            / count;
                    let radius = group.iter().map(|arc| arc.circle.radius).sum::<f64>() / count;
                    let shape = Affine::translate(centre) * Affine::scale(radius);
                    rings.push(Ring {
                        shape,
                        paint: group[0].paint,
                        compound: false,
                        incomplete: false,
                    });
                }
            }
        }
    }
    rings
}
