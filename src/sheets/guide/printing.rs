//! The steps that print a template, join it and prove it.

use super::shopping::template_pages;
use super::step::Step;
use crate::board::HoleId;
use crate::design::Paper;
use crate::sheets::Sheet;

/// The long distances between holes. The diagonals show a skew that the others miss.
fn spans(sheet: &Sheet) -> String {
    let span = |[from, to]: [HoleId; 2]| {
        let distance = sheet.units().tape(sheet.centre_of(from).distance(sheet.centre_of(to)));
        format!("hole {} to hole {} must be {distance}", sheet.name_of(from), sheet.name_of(to))
    };
    let [across, down, first, second] = sheet.board().spans.map(span);
    format!("From centre to centre, {across}, and {down}. On the diagonals, {first}, and {second}.")
}

pub(super) fn steps(sheet: &Sheet, template: &str) -> Vec<Step> {
    let (units, pages, on_paper) = (sheet.units(), template_pages(sheet), sheet.design.is_paper());
    let print = format!("Print the {template} sheet at 100% (“Actual size”, never “Fit to page”).");
    let ruler = units.both(sheet.printer.ruler_length());
    let scale = match sheet.printer.paper {
        Paper::Full if on_paper => format!(
            "Have the {template} sheet printed at 100%. Each circle must measure {} across.",
            units.size(sheet.design.hole())
        ),
        Paper::Full => format!("Have the {template} sheet printed at 100%."),
        Paper::Sheet { .. } if on_paper => format!(
            "{print} Its ruler must show an arrow at both ends, and measure {ruler}. If not, look \
             at the print settings and try again."
        ),
        Paper::Sheet { .. } => format!(
            "{print} Each of its two rulers must show an arrow at both ends, and measure {ruler}. \
             If an arrow is missing, the printer has clipped the page: make the sheet again with a \
             wider margin. If both rulers are whole but wrong, make it again, and give your \
             two readings as the measured rulers, the one along the paper’s short edge first, as in 151.5x153mm."
        ),
    };
    let mut steps = vec![("Check the scale.", scale)];
    if pages > 1 {
        let marks = if on_paper { "the drawing" } else { "the diamonds" };
        steps.push(("Join the sheets.", format!(
            "There are {pages}. In order, cut each along its dashed lines, lay it on its neighbours \
             up to their dotted lines, match {marks}, and tape."
        )));
    }
    if !on_paper {
        let cure = if pages > 1 { "tape the joins again" } else { "print it again" };
        let slack = units.pick("1/32 in", "1 mm");
        steps.push((
            "Measure before you drill.",
            format!("{} If one is out by more than {slack}, {cure}.", spans(sheet)),
        ));
    }
    steps
}
