//! Allowing for the width of a laser's cut.

use super::Workpiece;
use crate::design::Key;
use crate::drawing::{Layer, Shape};
use crate::geometry::{Length, Units};
use crate::message::message;
use crate::print::Template;
use crate::{Error, Result};

/// The beam takes half the kerf from each side of a line, so holes shrink and the outline grows.
pub(crate) fn with_kerf(part: &Workpiece, kerf: f64, units: Units) -> Result<Template> {
    let template = &part.template;
    if let Some(hole) = template.drawing.holes().find(|hole| kerf > hole.diameter / 2.0) {
        return Err(Error::new(format!(
            "a kerf of {} is over half the width of a hole of {}",
            units.both(kerf),
            units.both(hole.diameter)
        ))
        .with_hint(message!("kerf is the width of a laser's cut; a router's cutter is ", Key::Tool))
        .with_fix(vec![Key::Kerf.to(Length::millimetres(0.2))])
        .about(Key::Kerf));
    }
    let mut cut = template.clone();
    for item in &mut cut.drawing.items {
        match &mut item.shape {
            Shape::Hole(hole) => hole.diameter -= kerf,
            Shape::Path(outline) if item.style.layer == Layer::Outline => {
                let grown = part.outline.grown(kerf / 2.0);
                (cut.blank, *outline) = (grown.bounds(), grown.path());
            }
            Shape::Path(_) | Shape::Text(_) => {}
        }
    }
    Ok(cut)
}
