//! The steps from a bare board to a painted one.

use super::step::Step;
use crate::design::{Material, Paper};
use crate::sheets::Sheet;

pub(super) fn steps(sheet: &Sheet) -> Vec<Step> {
    let wording = sheet.design.wording();
    let varnish = "When the ink has dried for a day, spray on two light coats of varnish. A brush \
                   can smear the ink, so try it on scrap first.";
    let (prepare, finish) = match sheet.design.stock.material() {
        Material::WOOD => (
            "Sand the face and edges with the grain, 120 grit and then 220, and wipe off the dust.",
            "Solid wood may be left bare, or oiled. Oil it last, since paint and ink will not take \
             on oil. Dry oily rags flat, outdoors: in a heap they can catch fire.",
        ),
        Material::HARDBOARD | Material::MDF => (
            "Sand off the fuzz round the holes and edges, with a mask on. Prime the face and edges, \
             which soak up paint, and sand lightly when dry.",
            varnish,
        ),
        Material::PLYWOOD => (
            "Sand lightly with 220 grit, since the face veneer is thin. Prime it, unless you want \
             the grain to show.",
            varnish,
        ),
        Material::Laser => (
            "Sand off the smoke marks with 220 grit. Prime thinly, so that the scored lines still show.",
            varnish,
        ),
        Material::Paper => return Vec::new(),
    };
    let print = match sheet.printer.paper {
        Paper::Full => "Have the paint sheet printed at 100%.",
        Paper::Sheet { .. } => {
            "Print the paint sheet at 100%, check its rulers, and join its pages if it has several."
        }
    };
    vec![
        ("Sand.", prepare.into()),
        (
            "Transfer the colour regions.",
            format!(
                "{print} Cut out three circles far apart, set them over their holes, and tape it down. \
             Trace the {} through carbon paper.",
                wording.painted_parts
            ),
        ),
        (
            "Paint.",
            "Use flat paint: India ink takes on flat paint, and runs on enamel. Give it two thin \
             coats, keep it out of the holes, and let it dry overnight."
                .into(),
        ),
        (
            "Ink.",
            format!(
                "{} Raise the ruler on strips of tape, so that the ink cannot creep under it.",
                wording.inking
            ),
        ),
        ("Finish.", finish.into()),
    ]
}
