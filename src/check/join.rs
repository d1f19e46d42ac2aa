//! Puts tiled pages back together, as scissors and tape would.

use kurbo::{Affine, Point, Rect, Vec2};
use rstar::RTree;
use rstar::primitives::GeomWithData;

use super::copies::{self, SAME_MM};
use super::marks::Marks;
use super::read::ReadPage;
use super::report::Problem;
use crate::fault::Fault;
use crate::formats::Record;
use crate::geometry::{decimal, fitting};
use crate::print::{Tile, oriented};

/// Pages whose scales differ by less than this are of one size.
const SAME_SCALE: f64 = 1e-3;

#[derive(Default)]
pub(super) struct Joined {
    pub marks: Marks,
    pub pages: usize,
    /// The numbers of the tiles that are not in the file, and how many there should be.
    pub missing: Option<(Vec<usize>, usize)>,
    pub problems: Vec<Problem>,
}

/// The ways of seeing a file's pages as one drawing, likeliest first.
pub(super) fn candidates(pages: Vec<ReadPage>, record: Option<&Record>) -> Vec<Joined> {
    if let Some(record) = record.filter(|_| pages.iter().any(|page| page.tile.is_some())) {
        return vec![join_tiles(pages, record)];
    }
    let poster = join_poster(&pages);
    poster
        .into_iter()
        .chain(pages.into_iter().map(|page| Joined {
            marks: page.marks,
            pages: 1,
            ..Joined::default()
        }))
        .collect()
}

/// One of our pages, laid on the board at true size.
struct Laid {
    tile: Tile,
    marks: Marks,
    /// How large it was drawn, across and up. Negative across if it was mirrored.
    scale: Vec2,
}

impl Laid {
    fn new(page: ReadPage, record: &Record) -> Option<Self> {
        let ((tile, placement), mut marks) = (page.tile?, page.marks);
        marks.transform(
            Affine::translate((-tile.origin_mm[0], -tile.origin_mm[1])) * placement.inverse(),
        );
        // The correction is meant to be undone by the printer, so it is no part of the scale.
        let ([a, b, c, d, ..], [x, y]) =
            (placement.as_coeffs(), oriented(record.correction, tile.landscape));
        let mirror = if placement.determinant() < 0.0 { -1.0 } else { 1.0 };
        Some(Self { tile, marks, scale: Vec2::new(mirror * a.hypot(b) / x, c.hypot(d) / y) })
    }

    fn kept(&self) -> Rect {
        let [x0, y0, x1, y1] = self.tile.kept_mm;
        Rect::new(x0, y0, x1, y1)
    }
}

/// Our own tiles. Only what stays in sight of each is kept.
fn join_tiles(pages: Vec<ReadPage>, record: &Record) -> Joined {
    let mut pages: Vec<Laid> =
        pages.into_iter().filter_map(|page| Laid::new(page, record)).collect();
    pages.sort_by_key(|page| page.tile.number);
    let by_number = || pages.chunk_by(|a, b| a.tile.number == b.tile.number);
    let usual = |axis: fn(Vec2) -> f64| {
        fitting::median(by_number().map(|copies| axis(copies[0].scale))).unwrap_or(1.0)
    };
    let scale = Vec2::new(usual(|scale| scale.x), usual(|scale| scale.y));
    let problems = by_number().flat_map(|copies| page_faults(copies, scale)).collect();
    pages.dedup_by_key(|page| page.tile.number);
    let (of, count) = (pages.first().map_or(0, |page| page.tile.of), pages.len());
    let absent: Vec<usize> =
        (1..=of).filter(|&number| pages.iter().all(|page| page.tile.number != number)).collect();
    let part = |page: Laid| {
        let kept = page.kept();
        (page.marks, kept)
    };
    let mut marks = overlay(pages.into_iter().map(part).collect());
    marks.transform(Affine::scale_non_uniform(scale.x, scale.y));
    Joined { marks, pages: count, missing: (!absent.is_empty()).then_some((absent, of)), problems }
}

/// Of all the copies of one page. Any of them may be the one that is taped down.
fn page_faults(copies: &[Laid], usual: Vec2) -> Vec<Problem> {
    let (first, number) = (&copies[0], copies[0].tile.number);
    let mut problems = Vec::new();
    if let Some(odd) = copies.iter().find(|page| (page.scale - usual).hypot() > SAME_SCALE) {
        let [x, y] =
            [odd.scale.x / usual.x, odd.scale.y / usual.y].map(|share| decimal(100.0 * share, 1));
        let which = if copies.len() > 1 { "one copy of page" } else { "page" };
        let message = format!("{which} {number} is {x}% as wide and {y}% as high as the others");
        problems.push(Problem::new(Fault::WrongScale, message));
    }
    if copies[1..].iter().any(|copy| !copies::are_alike(&first.marks, &copy.marks, first.kept())) {
        let message =
            format!("page {number} is in the file {} times, and the copies differ", copies.len());
        problems.push(Problem::new(Fault::DoubledPage, message));
    }
    problems
}

/// A general tiler draws the whole picture on every page, shifted. The shift places the page.
fn join_poster(pages: &[ReadPage]) -> Option<Joined> {
    let (first, count) =
        pages.iter().filter_map(|page| page.anchor).max_by_key(|(_, count)| *count)?;
    let shifted = |page: &ReadPage| {
        let (anchor, _) =
            page.anchor.filter(|anchor| anchor.1 == count && page.marks.circles.len() < count)?;
        let mut marks = page.marks.clone();
        marks.transform(Affine::translate(first - anchor));
        Some((marks, super::read::EVERYWHERE))
    };
    let parts: Vec<_> = pages.iter().filter_map(shifted).collect();
    (parts.len() > 1).then(|| Joined {
        pages: parts.len(),
        marks: overlay(parts),
        ..Joined::default()
    })
}

/// Lays pages together. A circle that several of them show becomes one.
fn overlay(parts: Vec<(Marks, Rect)>) -> Marks {
    let kept: Vec<Rect> = parts.iter().map(|(_, kept)| *kept).collect();
    let mut whole = Marks::default();
    let mut shown_on: Vec<Vec<usize>> = Vec::new();
    let mut index: RTree<GeomWithData<[f64; 2], usize>> = RTree::new();
    for (page, (marks, kept)) in parts.into_iter().enumerate() {
        for circle in marks.circles.into_iter().filter(|circle| circle.bounds().overlaps(kept)) {
            let at = [circle.centre().x, circle.centre().y];
            let is_copy = |&other: &usize| {
                shown_on[other].last() != Some(&page)
                    && (whole.circles[other].diameter() - circle.diameter()).abs() < SAME_MM
            };
            let copy = index
                .locate_within_distance(at, SAME_MM * SAME_MM)
                .take(16)
                .map(|found| found.data)
                .find(is_copy);
            if let Some(copy) = copy {
                shown_on[copy].push(page);
            } else {
                index.insert(GeomWithData::new(at, whole.circles.len()));
                whole.circles.push(circle);
                shown_on.push(vec![page]);
            }
        }
        for mut stroke in marks.strokes {
            stroke.view = stroke.view.intersect(kept);
            whole.strokes.push(stroke);
        }
        for mut path in marks.paths {
            path.view = path.view.intersect(kept);
            whole.paths.push(path);
        }
        whole.areas.extend(marks.areas);
        whole.images += marks.images;
    }
    for (circle, pages) in whole.circles.iter_mut().zip(shown_on) {
        circle.incomplete = !probes(circle.shape)
            .all(|point| pages.iter().any(|&page| kept[page].inflate(0.01, 0.01).contains(point)));
    }
    whole
}

/// The centre, and points just inside the rim.
fn probes(circle: Affine) -> impl Iterator<Item = Point> {
    let rim = (0..8).map(|step| {
        (Vec2::from_angle(std::f64::consts::FRAC_PI_4 * f64::from(step)) * 0.9).to_point()
    });
    rim.chain([Point::ZERO]).map(move |point| circle * point)
}
