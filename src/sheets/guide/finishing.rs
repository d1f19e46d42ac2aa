//! The steps from a bare board to a painted one.

use super::step::Step;
use crate::design::{Material, Method, Paper};
use crate::sheets::Sheet;

pub(super) fn steps(sheet: &Sheet) -> Vec<Step> {
    let wording = sheet.design.wording();
    let varnish = "When the ink has dried for a day, spray on two light coats of varnish. A brush \
                   can smear the ink, so try it on scrap first.";
    let (prepare, finish) = match sheet.design.stock.material() {
        _ if sheet.design.method == Method::Printer => {
            ("Sand the face smooth with 220 grit, and spray it with a primer for plastic.", varnish)
        }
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
    let mut steps = vec![
        ("Sand.", prepare.into()),
        transfer(sheet),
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
    ];
    steps.extend(inscribing(sheet));
    steps.push(("Finish.", finish.into()));
    steps
}

fn transfer(sheet: &Sheet) -> Step {
    let parts = sheet.design.wording().painted_parts;
    if sheet.design.is_scored() {
        let scored = format!(
            "The laser has scored the lines and outlined the {parts}, so there is nothing to trace. \
             The paint sheet shows which colour goes where."
        );
        return ("Find the colour regions.", scored);
    }
    let print = match sheet.printer.paper {
        Paper::Full => "Have the paint sheet printed at 100%.",
        Paper::Sheet { .. } => {
            "Print the paint sheet at 100%, check its rulers, and join its pages if it has several."
        }
    };
    let trace = format!(
        "{print} Cut out three circles far apart, set them over their holes, and tape it down. \
         Trace the {parts} through carbon paper."
    );
    ("Transfer the colour regions.", trace)
}

fn inscribing(sheet: &Sheet) -> Option<Step> {
    let how = if sheet.design.is_scored() {
        "The laser has engraved it. Leave it as it is, or fill the letters with ink."
    } else {
        "Set the paint sheet over its holes again, trace the letters through carbon paper, and \
         fill them in with a fine pen or brush."
    };
    (!sheet.design.inscription.is_empty()).then(|| ("The inscription.", how.into()))
}
