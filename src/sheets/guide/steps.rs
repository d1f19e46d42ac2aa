//! The steps, in order.

use super::shopping::template_pages;
use crate::board::HoleId;
use crate::design::Paper;
use crate::design::{Bit, Material};
use crate::sheets::Sheet;

type Step = (&'static str, String);

pub(super) fn steps(sheet: &Sheet) -> Vec<Step> {
    let design = sheet.design;
    let mut steps = match design.stock.material() {
        Material::Paper => return [printing(sheet, "play"), paper(sheet)].concat(),
        Material::Laser => laser(sheet),
        Material::Drilled(_) => [printing(sheet, "drill"), drilling(sheet)].concat(),
    };
    if let Some(frame) = design.stock.frame() {
        let units = sheet.units();
        steps.push((
            "Frame.",
            format!(
                "Glue the strips underneath, flush with the edges, with the two of {} between the \
                 two of {}. Nail down through the board.",
                units.tape(design.blank.width() - 2.0 * frame),
                units.tape(design.blank.width())
            ),
        ));
    }
    let wording = &design.wording();
    steps.extend([
        (
            "Transfer the colour regions.",
            format!(
                "Sand the face. Print and join the paint sheet, set its circles over the holes, \
                 and trace the {} through carbon paper.",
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
    ]);
    steps
}

fn printing(sheet: &Sheet, template: &str) -> Vec<Step> {
    let (units, pages) = (sheet.units(), template_pages(sheet));
    let span = |[from, to]: [HoleId; 2]| {
        format!(
            "{} to {} must be {}",
            sheet.name_of(from),
            sheet.name_of(to),
            units.tape(sheet.centre_of(from).distance(sheet.centre_of(to)))
        )
    };
    let [across, down, ..] = sheet.board().spans.map(span);
    let proof = format!("From centre to centre, {across}, and {down}.");
    let scale = match sheet.printer.paper {
        Paper::Full => format!("Have the {template} sheet printed at 100%. {proof}"),
        Paper::Sheet { .. } => format!(
            "Print the {template} sheet at 100% (“Actual size”, never “Fit to page”). Both rulers on \
             it must measure {}. If your printer is out, make the sheet again with --measured and \
             your two readings.",
            units.both(sheet.printer.ruler_length())
        ),
    };
    let marks = if sheet.design.is_paper() { "the drawing" } else { "the diamonds" };
    let join = format!(
        "There are {pages}. In order, cut each along its dashed lines, lay it on its neighbours \
         up to their dotted lines, match {marks}, and tape. {proof}"
    );
    let mut steps = vec![("Check the scale.", scale)];
    steps.extend((pages > 1).then_some(("Join the sheets.", join)));
    steps
}

fn drilling(sheet: &Sheet) -> Vec<Step> {
    let (design, units) = (sheet.design, sheet.units());
    let (bore, count) = (design.stock.bore(), sheet.board().holes.len());
    let depth = format!("{} ({})", units.fine(bore.depth), units.other().fine(bore.depth));
    let stop = match bore.bit {
        _ if bore.through => format!(
            "These holes go right through, so set it just past {}, into the backing board.",
            units.fine(bore.deepest())
        ),
        Bit::Flat => format!("Set it for a flat floor {depth} below the face."),
        Bit::Twist => format!(
            "Set it so that the drill’s shoulder stops {depth} below the face; the point goes on \
             to {}.",
            units.fine(bore.deepest())
        ),
        Bit::Ball => format!(
            "Set it for a dimple {depth} deep, which leaves a rim {} across.",
            units.fine(bore.rim())
        ),
    };
    let spur = match design.stock.floor() {
        Some(floor) if bore.bit == Bit::Flat && bore.spur > 0.0 => format!(
            " The centre spur goes {} deeper, and leaves {} under it.",
            units.fine(bore.spur),
            units.fine(floor)
        ),
        Some(floor) if bore.bit == Bit::Flat => format!(
            " Measure the bit’s centre spur: one of {} or more will break through the back.",
            units.fine_at_most(floor)
        ),
        _ => String::new(),
    };
    vec![
        (
            "Align.",
            format!(
                "Cut the blank, and pencil both centre lines on it, {} from the edges. Set the \
                 template’s dash-dot lines on them, and tape it down flat.",
                units.tape(design.blank.width() / 2.0)
            ),
        ),
        (
            "Punch.",
            format!("Press an awl into each cross. Count {count} marks before you lift the paper."),
        ),
        (
            "Set the depth stop, and try it on scrap.",
            format!(
                "{stop}{spur} Try a real {{piece}} in the hole; the coupon sheet has neighbouring \
                 sizes to try."
            ),
        ),
        (
            "Drill over a backing board.",
            format!(
                "Clamp the blank to it, and keep the {} {} upright. Go row by row, clear the \
                 chips, and check the stop after each row.",
                units.as_sold(design.stock.bore().cutter),
                bore.bit_name()
            ),
        ),
    ]
}

fn laser(sheet: &Sheet) -> Vec<Step> {
    let (units, design) = (sheet.units(), sheet.design);
    vec![
        (
            "Try it on scrap.",
            format!(
                "Cut the coupon, and try a real {{piece}}. If the {} hole comes out wide, pass \
                 the difference as --kerf.",
                units.fine(design.hole())
            ),
        ),
        (
            "Check the scale.",
            format!(
                "Open the cut file in the laser’s software. The outline must measure {} each way, \
                 plus any kerf.",
                units.both(design.blank.width())
            ),
        ),
        (
            "Cut.",
            "Run the job in the air first. Score the lines, cut the holes, and cut the outline \
             last. Then cut the plain base from its own file."
                .into(),
        ),
        (
            "Glue.",
            "Spread glue thinly under the top, clear of the holes. Set it on the base with the \
             edges flush, and leave it under a flat weight."
                .into(),
        ),
    ]
}

fn paper(sheet: &Sheet) -> Vec<Step> {
    vec![
        (
            "Tape the back.",
            "Turn the board over and run tape along every join. Glue it to card if you mean to \
             keep it."
                .into(),
        ),
        (
            "Make the counters.",
            format!(
                "Print the counters sheet, glue it to card, and cut out the discs. Each should \
                 measure {}.",
                sheet.units().tape(sheet.design.piece_width)
            ),
        ),
        ("Play.", "The rules are on a sheet of their own.".into()),
    ]
}
