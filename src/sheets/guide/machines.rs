//! The steps for whichever machine makes the holes.

use super::step::Step;
use super::{assembly, cutting};
use crate::design::{Bit, Cutter, Origin};
use crate::sheets::Sheet;

/// The cutter that the router's program is written for.
pub(super) fn cutter(sheet: &Sheet) -> String {
    let (bore, units) = (sheet.design.stock.bore(), sheet.units());
    let cutter = Cutter::new(&sheet.design.machine, bore, [sheet.design.hole()]);
    let or = if cutter.is_drill && bore.bit == Bit::Flat { " or end mill" } else { "" };
    format!("{} {}{or}", units.as_sold(cutter.tool.cutter), cutter.name())
}

pub(super) fn router(sheet: &Sheet) -> Vec<Step> {
    let (machine, units) = (&sheet.design.machine, sheet.units());
    let is_split = assembly::split(sheet).is_some();
    let stock = match (is_split, machine.cut_outline) {
        (true, true) => {
            "Cut a piece for each panel, larger than the cut list says, with room for clamps."
                .into()
        }
        (true, false) => format!(
            "The programs cut only the holes. First cut each panel out in your CAM program, from \
             its DXF (--format dxf), with an end mill of {} or less.",
            units.as_sold(sheet.design.joint_cutter())
        ),
        (false, true) => format!(
            "Start from more than {}, with room for clamps.",
            cutting::stock_in_words(sheet)
        ),
        (false, false) => format!("Start from the finished blank, {}.", cutting::size(sheet)),
    };
    let origin = match machine.origin {
        Origin::Centre => "centre",
        Origin::Corner => "front left corner",
    };
    let mut steps =
        if is_split || machine.cut_outline { Vec::new() } else { cutting::steps(sheet) };
    steps.extend([
        ("Try it on scrap.", "Make this board again with --sheet coupon --format gcode, cut the \
             trial strip, and try a real {piece}. Set the feeds for your machine under [machine]. \
             With your own CAM program, use the DXF or the CSV instead.".into()),
        ("Clamp the stock.", format!(
            "{stock} Fix it flat on a spoil board, square to the axes and turned as the program’s \
             header says. Clamps must stand less than {} above the face.",
            units.size(machine.safe_height)
        )),
        ("Set the origin.", format!(
            "Fit the {}. Set X0 Y0 at the {origin} of the {}, and Z0 on its top face.",
            cutter(sheet),
            if is_split { "panel’s bounding box" } else { "blank" }
        )),
        ("Engrave first, if you wish.", "The program from --sheet engrave cuts the design with a V \
             bit, so that there is nothing to trace. After each change of bit, set Z0 again and \
             leave X0 Y0 alone.".into()),
        ("Run it in the air, then cut.", "Set Z0 well above the stock, and watch one whole run for \
             clamps and limits. Then set Z0 again and cut, with dust extraction on and a hand near \
             the stop. The spindle must turn at the speed in the header: never put a drill in a trim router.".into()),
    ]);
    let tabs = "Saw through the tabs, and sand them flush.";
    steps.extend(machine.cut_outline.then(|| ("Free it.", tabs.into())));
    steps
}

pub(super) fn laser(sheet: &Sheet) -> Vec<Step> {
    let (units, design) = (sheet.units(), sheet.design);
    let proof = match assembly::split(sheet) {
        Some(_) => "Each panel must measure what the cut list says, either way round".into(),
        None => format!("The outline must measure {}", cutting::overall(sheet)),
    };
    vec![
        (
            "Get the laser’s files.",
            "If you have none, make this board again with --sheet cut,coupon \
             --format svg (or dxf, or gcode for a GRBL laser in laser mode, $32=1). That gives the \
             top, the base and the trial strip. In a drawing, the outline, the holes and the score \
             lines each have a colour: set the first two to cut, and the rest to score."
                .into(),
        ),
        (
            "Try it on scrap.",
            format!(
                "Cut the trial strip to find the power and speed, and try a real {{piece}}. If the {} \
             hole comes out wide, add the difference to any --kerf that you gave, and make the files again.",
                units.size(design.hole())
            ),
        ),
        (
            "Check the scale.",
            format!("Open the cut file in the laser’s software. {proof}, plus any kerf."),
        ),
        (
            "Cut.",
            "Turn on the extraction, and stay with the machine. Run the job in the air first. \
             Score the lines, cut the holes, and cut the outline last. Then cut the plain base in \
             the same way."
                .into(),
        ),
    ]
}

pub(super) fn printer(sheet: &Sheet) -> Vec<Step> {
    let supports = if sheet.design.back.is_some() {
        "The back’s holes face the bed, and their roofs are short bridges."
    } else {
        "It needs no supports."
    };
    vec![
        ("Slice it.", format!(
            "Open the solid in your slicer, in millimetres and at 100%, flat with the holes up. \
             {supports} Use a brim: a wide, flat print lifts at its corners."
        )),
        ("Print a piece first.", "Cut one corner off the model in the slicer, print that, and try a \
             real {piece}. Printed holes come out small; if it is tight, make the solid again with a \
             larger --clearance.".into()),
        ("Print the board.", "Let the bed cool before you lift it off, so that it stays flat.".into()),
    ]
}
