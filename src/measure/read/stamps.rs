//! Gives a re-saved file back what it stored, from the stamps drawn on its pages.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, ParamCurve, Point, Rect, Shape};

use super::marks::{Area, Marks};
use super::{ReadPage, Reading};
use crate::Result;
use crate::font::OwnFont;
use crate::formats::Record;
use crate::games::Layout;
use crate::geometry::{fitting, shapes};
use crate::measure::OwnFile;
use crate::print::{Matrix, Stamp, Subject, Tile};

/// How far from a hole its circle is looked for, when only the stamp has placed the page.
const SEARCH_MM: f64 = 1.0;
/// Re-savers round coordinates by less than this.
const ROUNDING_MM: f64 = 0.02;
/// A stamp gives sizes to half of this.
const SAME_SIZE_MM: f64 = 0.001;

/// What the file says that it holds, by its record or else by its stamps. The stamps also place any
/// page that has lost its own note of where it belongs. `stated` is the layout that the user names,
/// and `font` any font that they supply.
pub fn own_file(
    reading: &mut Reading,
    stated: Option<&Layout>,
    font: Option<OwnFont>,
) -> Result<Option<OwnFile>> {
    let found = reading.pages.iter_mut().map(|page| take_stamps(&mut page.marks));
    let found = found.collect::<Result<Vec<_>>>()?;
    let stored =
        reading.record.take().map(|record| OwnFile::from_record(record, font)).transpose()?;
    let all = || found.iter().flatten().map(|found| &found.stamp);
    // Of several sheets, the first template is the one checked.
    let Some(first) = all().find(|stamp| stamp.subject.whole_board).or(all().next()).cloned()
    else {
        return Ok(stored);
    };
    let has_tiles = reading.pages.iter().any(|page| page.tile.is_some());
    let own = match stored {
        Some(own) if has_tiles && describes(&own.record, &first.subject) => own,
        Some(own) => return Ok(Some(own)),
        None => {
            let note = "The stored settings are gone, so the size that was meant is read from the \
                        sheet's stamp. That does not give the blank, the paints or who sits where.";
            reading.notes.push(note.into());
            OwnFile::from_stamp(&first.subject)
        }
    };
    if has_tiles || !(first.one_piece && is_poster(&reading.pages)) {
        place_pages(reading, found, &first, own.layout.as_ref().or(stated));
    }
    Ok(Some(own))
}

fn describes(record: &Record, subject: &Subject) -> bool {
    record.sheet == subject.sheet && (record.pitch_mm - subject.pitch_mm).abs() < SAME_SIZE_MM
}

/// Whether another program has spread one drawing over these pages.
fn is_poster(pages: &[ReadPage]) -> bool {
    let is_cropped =
        |page: &ReadPage| page.anchor.is_some_and(|(_, all)| page.marks.circles.len() < all);
    pages.iter().filter(|page| is_cropped(page)).count() > 1
}

/// Each stamp of the same sheet as `first` makes a tile of its page.
fn place_pages(
    reading: &mut Reading,
    found: Vec<Vec<DrawnStamp>>,
    first: &Stamp,
    layout: Option<&Layout>,
) {
    let scale = Affine::scale(first.subject.pitch_mm);
    let holes: Vec<Point> = layout.map_or(Vec::new(), |layout| {
        layout.board().holes.iter().map(|hole| scale * hole.at).collect()
    });
    let mut tiles = Vec::new();
    let mut has_others = false;
    for (page, found) in reading.pages.iter().zip(found).filter(|(page, _)| page.tile.is_none()) {
        for found in found {
            if (&found.stamp.subject, found.stamp.of) == (&first.subject, first.of) {
                tiles.extend(tile(&page.marks, &found, &holes));
            } else {
                has_others = true;
            }
        }
    }
    reading.pages.extend(tiles);
    if has_others {
        reading.notes.push("The file holds more than one sheet; the first was checked.".into());
    }
}

fn tile(marks: &Marks, found: &DrawnStamp, holes: &[Point]) -> Option<ReadPage> {
    let Stamp { number, of, landscape, kept: Rect { x0, y0, x1, y1 }, .. } = found.stamp;
    let kept_mm = [x0, y0, x1, y1];
    let placement = placement(marks, found, holes)?;
    let tile = Tile { number, of, landscape, window_mm: kept_mm, kept_mm, origin_mm: [0.0; 2] };
    let mut marks = marks.clone();
    tie_down_outlines(&mut marks);
    if !found.stamp.one_piece {
        // The artwork is clipped short of the strips. What is not, is the sheet's furniture.
        let in_strip = placement * found.stamp.centre;
        marks.strokes.iter_mut().for_each(|stroke| stroke.loose &= !stroke.view.contains(in_strip));
    }
    Some(ReadPage { marks, tile: Some((tile, placement)), anchor: None })
}

/// A re-saver may fill a region and then stroke it, which leaves its sides looking like loose lines.
fn tie_down_outlines(marks: &mut Marks) {
    let key = |ends: [Point; 2]| ends.map(|at| [at.x.to_bits(), at.y.to_bits()]);
    let is_closed = |path: &&BezPath| {
        let ends = path.segments().next().zip(path.segments().last());
        ends.is_some_and(|(first, last)| first.start().distance(last.end()) < ROUNDING_MM)
    };
    let outlines = marks.paths.iter().map(|drawn| &drawn.path).filter(is_closed);
    let sides: BTreeSet<_> =
        outlines.flat_map(BezPath::segments).map(|side| key([side.start(), side.end()])).collect();
    for stroke in &mut marks.strokes {
        stroke.loose &= !sides.contains(&key([stroke.line.p0, stroke.line.p1]));
    }
}

/// From the board to the page. A stamp is too small to give the scale finely, so the holes refine
/// it, but only as far as the stamp still agrees: holes that have moved cannot take the page along.
fn placement(marks: &Marks, found: &DrawnStamp, holes: &[Point]) -> Option<Affine> {
    let rough = fitting::affine(&found.corners)?;
    let error = |map: Affine, &(from, to): &(Point, Point)| (map * from).distance(to);
    let near = found.stamp.kept.inflate(found.stamp.subject.hole_mm, found.stamp.subject.hole_mm);
    let with_circle = |&hole: &Point| {
        let pairs = marks.circles.iter().map(|circle| (hole, circle.centre()));
        let nearest = pairs.min_by(|a, b| error(rough, a).total_cmp(&error(rough, b)));
        nearest.filter(|pair| error(rough, pair) < SEARCH_MM)
    };
    let mut pairs: Vec<_> =
        holes.iter().filter(|&&hole| near.contains(hole)).filter_map(with_circle).collect();
    loop {
        let fit = fitting::affine(&[&pairs[..], &found.corners].concat())?;
        let worst = pairs.iter().map(|pair| error(fit, pair)).enumerate();
        match worst.max_by(|a, b| a.1.total_cmp(&b.1)) {
            Some((index, out)) if out > ROUNDING_MM => pairs.swap_remove(index),
            _ => {
                let agrees = found.corners.iter().all(|pair| error(fit, pair) <= ROUNDING_MM);
                return Some(if agrees { fit } else { rough });
            }
        };
    }
}

/// A print dialog puts up to sixteen pages on one. This and the next bound the work.
const MOST_STAMPS: usize = 16;
const MOST_PARTS: usize = 1000;
/// Room for a finder's six corners, and for a re-saver's ways of closing it.
const FINDER_STEPS: std::ops::RangeInclusive<usize> = 6..=9;
/// In cells: how far a corner may lie from its place.
const SLACK: f64 = 0.2;

struct DrawnStamp {
    pub stamp: Stamp,
    /// The corners of its finder: each on the board, and as drawn.
    pub corners: Vec<(Point, Point)>,
}

/// Takes the stamps out of `marks`, where they could be mistaken for paint.
fn take_stamps(marks: &mut Marks) -> Result<Vec<DrawnStamp>> {
    let finders = marks.areas.iter().map(|area| (area.fill, poses(area)));
    let finders: Vec<_> =
        finders.filter(|(_, poses)| !poses.is_empty()).take(MOST_STAMPS).collect();
    let mut found = Vec::new();
    for (ink, poses) in finders {
        for (matrix, pose) in poses {
            let to_cells = pose.inverse();
            let frame = matrix.cells().to_rect().inflate(0.5, 0.5);
            let is_part = |area: &Area| {
                let mut corners = area.outline.iter().filter_map(|step| step.end_point());
                area.fill == ink && corners.all(|corner| frame.contains(to_cells * corner))
            };
            let parts = marks.areas.iter().filter(|area| is_part(area)).take(MOST_PARTS);
            let parts: Vec<(Rect, BezPath)> =
                parts.map(|area| (area.outline.control_box(), closed(area))).collect();
            let is_inked = |cell: Point| {
                let at = pose * cell;
                parts.iter().any(|(bounds, part)| bounds.contains(at) && part.contains(at))
            };
            if let Some(stamp) = matrix.read(is_inked)? {
                let on_board = matrix.on_board(&stamp);
                let corners = matrix.finder().map(|at| (on_board * at, pose * at)).into();
                found.push(DrawnStamp { stamp, corners });
                marks.areas.retain(|area| !is_part(area));
                break;
            }
        }
    }
    Ok(found)
}

/// A fill closes its outline whether or not the file says so.
fn closed(area: &Area) -> BezPath {
    shapes::polygon(area.outline.iter().filter_map(|step| step.end_point()))
}

/// The ways in which this shape is a finder, each from the symbol's cells to the page. A re-saver
/// may start the outline at any corner and run either way.
fn poses(area: &Area) -> Vec<(Matrix, Affine)> {
    if !FINDER_STEPS.contains(&area.outline.elements().len()) {
        return Vec::new();
    }
    let mut corners: Vec<Point> = area.outline.iter().filter_map(|step| step.end_point()).collect();
    corners.dedup();
    if corners.first() == corners.last() {
        corners.pop();
    }
    let Ok(corners) = <[Point; 6]>::try_from(corners) else { return Vec::new() };
    let orders = (0..6).flat_map(|first| {
        [1, 5].map(|step| std::array::from_fn(|index| corners[(first + step * index) % 6]))
    });
    let fit = |matrix: Matrix, drawn: [Point; 6]| {
        let pairs: Vec<_> = matrix.finder().into_iter().zip(drawn).collect();
        let pose = fitting::affine(&pairs)?;
        let is_in_place =
            |&(cell, at): &(Point, Point)| (pose.inverse() * at).distance(cell) < SLACK;
        pairs.iter().all(is_in_place).then_some((matrix, pose))
    };
    orders.flat_map(|drawn| Matrix::ALL.map(|matrix| fit(matrix, drawn))).flatten().collect()
}
