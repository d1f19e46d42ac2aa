//! The lines, outlines and inscription, for a V bit.

use kurbo::{BezPath, Point, Shape as _};

use super::{Part, Sheet, cut};
use crate::design::{Key, SHEET};
use crate::drawing::{Hole, Item, Layer, Shape};
use crate::geometry::clip;
use crate::message::message;
use crate::{Error, Result};

/// A line is tested this often for being in a hole, in millimetres.
const STEP: f64 = 0.25;

/// The cut sheet's faces. They keep their holes and edges, so that they lie on the bed as it does.
pub(crate) fn parts(sheet: &Sheet) -> Result<Vec<Part>> {
    if sheet.design.is_cut_by_laser() {
        return Err(Error::new(
            "the `engrave` sheet is for a router, and this board is for a laser",
        )
        .with_hint(message!(
            "the laser's `cut` program scores the lines itself; for a router, give ",
            Key::Tool
        ))
        .about(SHEET));
    }
    if !sheet.outline {
        return Err(Error::new(message!(
            Key::Outline.to(false),
            " keeps only the holes, so nothing is left to engrave"
        ))
        .with_hint("keep the outline, or trace the lines from the paint sheet")
        .about(SHEET));
    }
    Ok(cut::parts(sheet)?.into_iter().filter(|part| !part.is_base).map(stopped_at_holes).collect())
}

fn stopped_at_holes(mut part: Part) -> Part {
    let drawing = &mut part.template.drawing;
    let holes: Vec<Hole> = drawing.holes().cloned().collect();
    for item in std::mem::take(&mut drawing.items) {
        match item {
            Item { shape: Shape::Path(path), style } if style.layer == Layer::Score => {
                between(&path, &holes).into_iter().for_each(|piece| drawing.path(piece, style));
            }
            other => drawing.items.push(other),
        }
    }
    part
}

/// The stretches of a path that lie in no hole.
fn between(path: &BezPath, holes: &[Hole]) -> Vec<BezPath> {
    let stretches = path.segments().flat_map(|side| {
        let bounds = side.bounding_box();
        let near: Vec<&Hole> = holes.iter().filter(|hole| hole.bounds().overlaps(bounds)).collect();
        let is_clear =
            |at: Point| near.iter().all(|hole| hole.centre.distance(at) >= hole.diameter / 2.0);
        clip::parts(side, STEP, is_clear)
    });
    clip::joined(stretches.collect())
}
