//! What to do with the files that were made.

use super::File;
use super::SheetKind::{Counters, Coupon, Cut, Drill, Jig, Paint, Play, Solid};
use super::job::Job;
use crate::design::Paper;
use crate::design::{FORMAT, Material, SHEET};
use crate::formats::Format;
use crate::message::{Message, message};

pub(super) fn next_step(job: &Job, files: &[File]) -> Message {
    let step = for_the_front(job, files);
    let makes_holes = files.iter().any(|file| matches!(file.sheet, Drill | Cut | Jig));
    if job.design.back.is_none() || !makes_holes {
        return step;
    }
    let back = job.recipe.back_name();
    message!(step, "; for the ", back, " files, turn the blank over left to right")
}

fn for_the_front(job: &Job, files: &[File]) -> Message {
    let (printer, named) = (&job.printer, &job.options.sheets);
    let find =
        |sheet, format| files.iter().find(|file| (file.sheet, file.format) == (sheet, format));
    let to_scale = [Drill, Play, Paint, Jig, Coupon, Counters];
    let has_a_program = files.iter().any(|file| file.format == Format::Gcode);
    let step = if has_a_program && job.design.is_cut_by_laser() {
        "read the G-code's header, set the laser and origin as it says, and try the power on scrap"
            .into()
    } else if has_a_program {
        "read the G-code's header, set the origin as it says, and run it in the air first".into()
    } else if let Some(file) = files.iter().find(|file| file.sheet == Solid) {
        format!("open {} in your slicer or CAM, in millimetres and at 100%", file.name)
    } else if job.design.stock.material() == Material::Laser
        && named.is_empty()
        && find(Cut, Format::Svg).or(find(Cut, Format::Dxf)).is_none()
    {
        return message!(
            "add ",
            &[SHEET.to("cut,coupon"), FORMAT.to("svg")][..],
            " for the laser's own files"
        );
    } else if job.design.machine.split && files.iter().any(|file| file.sheet == Cut) {
        "cut the panels from the cut files, and join them as the guide's map shows".into()
    } else if let Some(file) = to_scale.into_iter().find_map(|sheet| find(sheet, Format::Pdf)) {
        match printer.paper {
            Paper::Full => format!("have {} printed at 100%, and measure it", file.name),
            Paper::Sheet { .. } => format!(
                "print {} at 100% (\"Actual size\"), and check that its {} {}",
                file.name,
                if matches!(file.sheet, Play | Counters) {
                    "ruler measures"
                } else {
                    "rulers measure"
                },
                printer.units.both(printer.ruler_length())
            ),
        }
    } else if *named == [Coupon] {
        "cut the trial strip in scrap, and try your pieces in it".into()
    } else if files.iter().all(|file| file.format == Format::Pdf) {
        "print and read".into()
    } else {
        format!(
            "open the files in your own software, and check that the holes are {} apart",
            printer.units.both(job.design.spacing())
        )
    };
    step.into()
}
