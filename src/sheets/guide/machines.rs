//! The steps for whichever machine makes the holes, and how its panels go together.

use kurbo::{Affine, Point};

use super::{Instruction, blank};
use crate::design::{Bit, Method, Origin, Outline, Panels};
use crate::drawing::flow::Column;
use crate::drawing::{Drawing, Style, Text};
use crate::geometry::{areas, shapes};
use crate::machining::{Tool, Work};
use crate::plan::{Face, Split};
use crate::rgb::Rgb;
use crate::sheets::Sheet;

const TINTS: [Rgb; 3] = [Rgb(247, 236, 214), Rgb(232, 212, 176), Rgb(240, 225, 196)];

/// What makes a face's holes, as a shop would call it. A laser or a 3D printer has none.
pub(super) fn bit(face: &Face) -> Option<String> {
    let units = face.printer.units;
    match face.operations.tool_for(Work::Holes)? {
        Tool::Bit => Some(face.design.bit_with_size(units)),
        Tool::Cutter(cutter) => {
            let or =
                if cutter.is_drill && cutter.tool.bit == Bit::Flat { " or end mill" } else { "" };
            Some(format!("{} {}{or}", units.nominal(cutter.tool.cutter), cutter.name()))
        }
        Tool::VBit(_) | Tool::Beam(_) => None,
    }
}

/// The sentence that puts a router's tool in, and sets its speed.
pub(super) fn fit_the_cutter(face: &Face) -> String {
    let rpm = face.operations.cutter().map(|cutter| cutter.rpm(&face.design.machine));
    bit(face)
        .zip(rpm)
        .map(|(bit, rpm)| format!("Fit the {bit}, to turn at {rpm} rpm."))
        .unwrap_or_default()
}

pub(super) fn router(face: &Face) -> Vec<Instruction> {
    let sheet = &Sheet::of(face);
    let (machine, units) = (&sheet.design.machine, sheet.units());
    let (is_split, cuts_outline) = (face.split().is_some(), face.operations.has(Work::Outline));
    let stock = match (is_split, cuts_outline) {
        (true, true) => {
            "Cut a piece for each panel, larger than the cut list says, with room for clamps."
                .into()
        }
        (true, false) => format!(
            "The programs cut only the holes. First cut each panel out in your CAM program, from \
             its DXF, with an end mill of {} or less.",
            units.nominal(sheet.design.joint_cutter())
        ),
        (false, true) => {
            format!("Start from more than {}, with room for clamps.", blank::stock_in_words(sheet))
        }
        (false, false) => format!("Start from the finished blank, {}.", blank::size(sheet)),
    };
    let origin = match machine.origin {
        Origin::Centre => "centre",
        Origin::Corner => "front left corner",
    };
    let mut steps = if is_split || cuts_outline { Vec::new() } else { blank::steps(sheet) };
    steps.extend([
        ("Try it on scrap.", "Make this board’s trial strip (the coupon sheet) as G-code, cut it, \
             and try a real {piece}. Set the feeds for your machine in the design’s machine settings. \
             With your own CAM program, use the DXF or the CSV instead.".into()),
        ("Clamp the stock.", format!(
            "{stock} Fix it flat on a spoil board, square to the axes and turned as the program’s \
             header says. Clamps must stand less than {} above the face.",
            units.size(machine.safe_height)
        )),
        ("Set the origin.", format!(
            "{} Set X0 Y0 at the {origin} of the {}, and Z0 on its top face.",
            fit_the_cutter(face),
            if is_split { "panel’s bounding box" } else { "blank" }
        )),
        ]);
    if let Some(Tool::VBit(groove)) = face.operations.tool_for(Work::Lines) {
        steps.push(("Engrave first, if you wish.", format!(
            "The engraving program (the engrave sheet) cuts the design with a {}° V bit, so that \
             there is nothing to trace. After each change of bit, set Z0 again and leave X0 Y0 alone.",
            groove.angle
        )));
    }
    steps.extend([
        ("Run it in the air, then cut.", "Set Z0 well above the stock, and watch one whole run for \
             clamps and limits. Then set Z0 again and cut, with dust extraction on and a hand near \
             the stop. The spindle must turn at the speed in the header: never put a drill in a trim router.".into()),
    ]);
    let tabs = "Saw through the tabs, and sand them flush.";
    steps.extend(cuts_outline.then(|| ("Free it.", tabs.into())));
    steps
}

pub(super) fn laser(face: &Face) -> Vec<Instruction> {
    let sheet = &Sheet::of(face);
    let (units, design, has_outline) =
        (sheet.units(), sheet.design, face.operations.has(Work::Outline));
    let proof = match face.split() {
        Some(_) => {
            "Each panel must measure what the cut list says, either way round, plus any kerf".into()
        }
        None if !has_outline => format!("The holes must be {} apart", units.both(design.spacing())),
        None => format!("The outline must measure {}, plus any kerf", blank::overall(sheet)),
    };
    let (files, cut) = if has_outline {
        (
            "That gives the top, the base and the trial strip. In a drawing, the outline, the holes \
             and the score lines each have a colour: set the first two to cut, and the rest to score.",
            "Score the lines, cut the holes, and cut the outline last. Then cut the plain base in the \
             same way.",
        )
    } else {
        (
            "They hold only the holes, so saw the top and the base to size yourself.",
            "Centre the job on the top, and cut the holes.",
        )
    };
    vec![
        (
            "Get the laser’s files.",
            format!(
                "If you have none, make this board’s cut and coupon sheets as SVG or DXF, or as \
                 G-code for a GRBL laser in laser mode ($32=1). {files}"
            ),
        ),
        (
            "Try it on scrap.",
            format!(
                "Cut the trial strip to find the power and speed, and try a real {{piece}}. If the {} \
             hole comes out wide, add the difference to any kerf that you gave, and make the files again.",
                units.size(design.hole())
            ),
        ),
        ("Check the scale.", format!("Open the cut file in the laser’s software. {proof}.")),
        (
            "Cut.",
            format!(
                "Turn on the extraction, and stay with the machine. Run the job in the air first. {cut}"
            ),
        ),
    ]
}

pub(super) fn printer(sheet: &Sheet) -> Vec<Instruction> {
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
             larger clearance.".into()),
        ("Print the board.", "Let the bed cool before you lift it off, so that it stays flat.".into()),
    ]
}

/// A row of the cut list for each panel.
pub(super) fn panel_rows(sheet: &Sheet, split: &Split) -> Vec<Vec<String>> {
    let layers = [("Panel", Some(&split.top)), ("Base panel", split.base.as_ref())];
    let mut rows = Vec::new();
    for (name, panels) in layers {
        for (number, piece) in (1..).zip(panels.iter().flat_map(|panels| &panels.pieces)) {
            let (size, units) = (shapes::bounds(areas::corners(piece)).size(), sheet.units());
            let size = format!("{} × {}", units.tape_number(size.width), units.tape(size.height));
            rows.push(vec![format!("{name} {number}"), "1".into(), size]);
        }
    }
    rows
}

pub(super) fn assembly_map(face: &Face, column: &mut Column) {
    let sheet = &Sheet::of(face);
    let Some(Split { top, base }) = face.split() else { return };
    let (mut left, mut right) = (column.part(0.47), column.part(0.47));
    left.heading("Assembly map");
    left.figure(&layer(sheet, top, true, 0.68 * left.width));
    right.heading(if base.is_some() { "The base, from above" } else { "The panels" });
    match base {
        Some(base) => right.figure(&layer(sheet, base, false, 0.68 * right.width)),
        None => right.paragraph(
            "The map shows the playing face. Each number is the last part of a file’s name. The \
             joints run between the holes, and their round keys lock each panel to the next.",
        ),
    }
    column.beside(vec![left, right]);
}

fn layer(sheet: &Sheet, panels: &Panels, has_holes: bool, width: f64) -> Drawing {
    let scale = width / sheet.blank().size().max_side();
    let (to_page, mut drawing) = (Affine::scale(scale), Drawing::default());
    for (piece, &tint) in panels.pieces.iter().zip(TINTS.iter().cycle()) {
        let style = Style::line(Rgb::BLACK, 0.3).filled(if sheet.mono { Rgb::WHITE } else { tint });
        drawing.path(to_page * Outline::Panel(piece.clone()).path(), style);
    }
    for hole in sheet.holes().filter(|_| has_holes) {
        let dot = shapes::circle(to_page * hole.centre, scale * hole.diameter / 2.0);
        drawing.path(dot, Style::line(Rgb::GREY, 0.1).filled(Rgb::WHITE));
    }
    for (number, piece) in (1..).zip(&panels.pieces) {
        let middle = areas::largest_circle(piece, |_| f64::INFINITY);
        let at = to_page * middle.map_or(Point::ZERO, |circle| circle.center);
        drawing.path(shapes::circle(at, 3.2), Style::fill(Rgb::BLACK));
        drawing.text(Text::new(number.to_string(), 4.0, at).bold().centred().coloured(Rgb::WHITE));
    }
    drawing
}

pub(super) fn joining(face: &Face) -> Option<Instruction> {
    let sheet = &Sheet::of(face);
    let Split { top, base } = face.split()?;
    let glue = match (sheet.design.method, base) {
        (Method::Printer, _) => "Glue the joints with cyanoacrylate, face down on a flat surface.",
        (_, Some(_)) => {
            "Do the same with the base, whose joints lie elsewhere, so that each layer holds the other."
        }
        (_, None) => {
            "Glue the joints, face down on baking paper on a flat surface, and leave them under a \
             weight. Unless it has a frame, glue the board to one sheet of thin plywood."
        }
    };
    let text = format!(
        "Mark each of the {} on its back with the number in its file’s name. Lay them out as on the \
         assembly map, and press the keys home dry; ease a tight one with a file. {glue}",
        top.pieces.len()
    );
    Some(("Join the panels.", text))
}
