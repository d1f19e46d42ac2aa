//! Gives a re-saved file back what it stored, from the stamps drawn on its pages.

use std::collections::BTreeSet;

use kurbo::{Affine, BezPath, ParamCurve, Point, Rect};

use super::marks::Marks;
use super::read::{ReadPage, Reading};
use super::stamps::{self, Found};
use crate::formats::Record;
use crate::games::Layout;
use crate::geometry::fitting;
use crate::print::{Stamp, Subject, Tile};
use crate::{Error, Result};

/// How far from a hole its circle is looked for, when only the stamp has placed the page.
const SEARCH_MM: f64 = 1.0;
/// Re-savers round coordinates by less than this.
const ROUNDING_MM: f64 = 0.02;
/// A stamp gives sizes to half of this.
const SAME_SIZE_MM: f64 = 0.001;

/// Fills in the record and the tiles that `reading` lacks. Hands back the layout, if it is the
/// stamps that name it. `stated` is the layout that the user names.
pub(super) fn restore(reading: &mut Reading, stated: Option<&Layout>) -> Result<Option<Layout>> {
    let found = reading.pages.iter_mut().map(|page| stamps::take(&mut page.marks));
    let found = found.collect::<Result<Vec<_>>>()?;
    let all = || found.iter().flatten().map(|found| &found.stamp);
    // Of several sheets, the first template is the one checked.
    let Some(first) = all().find(|stamp| stamp.subject.whole_board).or(all().next()).cloned()
    else {
        return Ok(None);
    };
    let has_tiles = reading.pages.iter().any(|page| page.tile.is_some());
    match &reading.record {
        Some(record) if has_tiles && describes(record, &first.subject) => {}
        Some(_) => return Ok(None),
        None => reading.record = Some(record_from(&first.subject, stated, &mut reading.notes)?),
    }
    let layout = first.subject.layout.as_ref().or(stated);
    if has_tiles || !(first.one_piece && is_poster(&reading.pages)) {
        place_pages(reading, found, &first, layout);
    }
    Ok(first.subject.layout)
}

fn describes(record: &Record, subject: &Subject) -> bool {
    record.sheet == subject.sheet && (record.pitch_mm - subject.pitch_mm).abs() < SAME_SIZE_MM
}

fn record_from(
    subject: &Subject,
    stated: Option<&Layout>,
    notes: &mut Vec<String>,
) -> Result<Record> {
    if subject.whole_board && subject.layout.is_none() && stated.is_none() {
        return Err(Error::new(
            "this sheet shows a track of your own, and lost the track when it was saved again",
        )
        .with_hint("name the board file that it was made from, with --board"));
    }
    notes.push(
        "The stored settings are gone, so the size that was meant is read from the sheet's stamp. \
         That does not give the blank or the colours, which were not checked."
            .into(),
    );
    Ok(Record::from_stamp(subject))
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
    found: Vec<Vec<Found>>,
    first: &Stamp,
    layout: Option<&Layout>,
) {
    let scale = Affine::scale(first.subject.pitch_mm);
    let holes: Vec<Point> = layout.map_or(Vec::new(), |layout| {
        layout.board().holes.iter().map(|hole| scale * hole.at).collect()
    });
    let (mut tiles, mut has_others) = (Vec::new(), false);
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

fn tile(marks: &Marks, found: &Found, holes: &[Point]) -> Option<ReadPage> {
    let Stamp { number, of, landscape, kept: Rect { x0, y0, x1, y1 }, .. } = found.stamp;
    let (kept_mm, placement) = ([x0, y0, x1, y1], placement(marks, found, holes)?);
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
fn placement(marks: &Marks, found: &Found, holes: &[Point]) -> Option<Affine> {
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
