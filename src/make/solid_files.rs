//! Files for a 3D printer or CAM: fitting the bed, and choosing the writer.

use kurbo::{Affine, Size};

use super::job::Job;
use super::{File, SheetKind};
use crate::design::{Design, Key, Outline};
use crate::formats::{Format, Record, stl, three_mf};
use crate::geometry::shapes::QUARTER_TURN;
use crate::geometry::{EPSILON, Units, decimal};
use crate::machining::{printed_edge, solid};
use crate::message::message;
use crate::sheets::panels;
use crate::{Error, Result};

pub(super) fn write(job: &Job, kind: SheetKind, formats: &[Format]) -> Result<Vec<File>> {
    let outlines: Vec<Outline> = match panels::for_printing(&job.design)? {
        Some(split) => split.top.pieces.into_iter().map(Outline::Panel).collect(),
        None => vec![Outline::Blank(job.design.blank)],
    };
    let (is_whole, mut files) = (outlines.len() == 1, Vec::new());
    for (number, outline) in (1..).zip(&outlines) {
        let name = if is_whole { kind.name().into() } else { format!("{}-{number}", kind.name()) };
        let is_turned = must_turn(job, outline)?;
        let turn = if is_turned { QUARTER_TURN } else { Affine::IDENTITY };
        let mesh = solid(&job.design, outline)?.laid_on_a_bed(turn);
        let record =
            Record { correction: [1.0; 2], whole_board: is_whole, ..job.record(&name, None) };
        let panel = if is_whole {
            String::new()
        } else {
            format!("panel {number} of {}, ", outlines.len())
        };
        let description = panel + &description(&job.design, is_turned);
        for &format in formats {
            let bytes = match format {
                Format::Stl => stl::write(&mesh),
                Format::ThreeMf => three_mf::write(&mesh, &job.title(&name), &record),
                Format::Svg | Format::Pdf | Format::Dxf | Format::Gcode | Format::Csv => continue,
            };
            let (name, description) = (job.file_name(&name, format), (&description).into());
            files.push(File { name, bytes, pages: None, description, sheet: kind, format });
        }
    }
    Ok(files)
}

fn description(design: &Design, is_turned: bool) -> String {
    let faces = if design.back.is_some() { "both faces, " } else { "" };
    let holes = match design.machine.clearance {
        0.0 => "holes at their true size".into(),
        clearance => format!("holes {} mm wider", decimal(clearance, 3)),
    };
    let turned = if is_turned { "; turned a quarter to fit the bed" } else { "" };
    format!("for a 3D printer or CAM; {faces}{holes}{turned}")
}

/// Whether it fits the bed only sideways. Refuses a solid that fits neither way.
fn must_turn(job: &Job, outline: &Outline) -> Result<bool> {
    let Some([width, depth]) = job.design.machine.bed else { return Ok(false) };
    let fits = |size: Size| size.width <= width + EPSILON && size.height <= depth + EPSILON;
    let fits_some_way = |size: Size| fits(size) || fits(Size::new(size.height, size.width));
    let needed = printed_edge(&job.design, outline).bounds().size();
    if fits_some_way(needed) {
        return Ok(!fits(needed));
    }
    let smaller =
        job.recipe.smaller(&job.design, &|design| fits_some_way(design.blank.bounds().size()));
    // A printer's bed is sold in millimetres, even to someone whose board is in inches.
    let show = |Size { width, height }: Size| {
        [width, height].map(|mm| Units::of_size(mm).tape_both(mm)).join(" by ")
    };
    let message = format!(
        "the solid needs {}, and the bed is {}",
        show(needed),
        show(Size::new(width, depth))
    );
    let or = if smaller.is_empty() { "" } else { "or " };
    let error = Error::new(message).with_fix(smaller).about(Key::Bed);
    if job.design.back.is_some() {
        return Err(error);
    }
    Err(error.with_hint(message!(
        or,
        "keep the size and use ",
        Key::Split.to(true),
        ", to make it as panels that each fit"
    )))
}
