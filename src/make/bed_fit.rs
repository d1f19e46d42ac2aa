//! Turns a part to fit the machine's bed, or refuses it with what would fit.

use kurbo::Size;

use super::SheetKind;
use super::catalogue::{Draw, DrawParts};
use super::job::Job;
use crate::design::Design;
use crate::design::Key;
use crate::formats::Format;
use crate::geometry::EPSILON;
use crate::machining::bed;
use crate::message::message;
use crate::sheets::{Part, Sheet, panels};
use crate::{Error, Result};

/// Whether the part had to be turned. Refuses one that fits neither way.
pub(super) fn fit_to_bed(
    job: &Job,
    kind: SheetKind,
    part: &mut Part,
    draw: DrawParts,
    format: Format,
) -> Result<bool> {
    let Some([width, depth]) = job.design.machine.bed else { return Ok(false) };
    // A panel's rounded corners are grown as short lines, which may stand out by a micron or so.
    let slack = if part.panel.is_some() { 0.01 } else { EPSILON };
    let fits = |size: Size| size.width <= width + slack && size.height <= depth + slack;
    let fits_some_way = |size: Size| fits(size) || fits(Size::new(size.height, size.width));
    let needed = work_area(part, &job.design, format);
    if fits_some_way(needed) {
        if !fits(needed) {
            bed::turn_a_quarter(part);
        }
        return Ok(!fits(needed));
    }
    let would_fit = |design: &Design, outline: bool| {
        let parts = draw(&Sheet { design, outline, ..job.sheet() });
        parts.is_ok_and(|parts| {
            parts.iter().all(|part| fits_some_way(work_area(part, design, format)))
        })
    };
    let outline = job.design.print.outline;
    let smaller = job.recipe.smaller(&job.design, &|design| would_fit(design, outline));
    let show = |Size { width, height }: Size| {
        format!("{} by {}", job.design.units.tape_both(width), job.design.units.tape_both(height))
    };
    let holes = show(bed::holes_alone(part));
    let holes_only = Key::Outline.to(false);
    let hint = match (outline, would_fit(&job.design, false)) {
        (true, true) => message!(
            "or keep the size, cut the blank by hand and use ",
            holes_only,
            ": the holes alone need ",
            holes
        ),
        (true, false) => message!(
            "holes only, on a blank cut by hand (",
            holes_only,
            "), would still need ",
            holes
        ),
        (false, _) => message!("or drill it by hand, from ", SheetKind::Drill),
    };
    let message =
        format!("the job needs {}, and the bed is {}", show(needed), show(Size::new(width, depth)));
    let error = Error::new(message).about(Key::Bed);
    match panel_count(job).filter(|_| matches!(kind.draw(), Draw::Parts(_))) {
        Some(count) => {
            let whole = (!smaller.is_empty())
                .then(|| message!(" For one piece, make it smaller, with ", &smaller[..], ";"));
            let hint = message!(
                format!("that makes it as {count} keyed panels."),
                whole.unwrap_or_default(),
                " ",
                hint
            );
            Err(error.with_fix(vec![Key::Split.to(true)]).with_hint(hint))
        }
        None => Err(error.with_fix(smaller).with_hint(hint)),
    }
}

/// How many panels `split` would give, if it is not asked for yet and would work.
fn panel_count(job: &Job) -> Option<usize> {
    let mut recipe = Some(job.recipe.clone()).filter(|_| !job.design.machine.split)?;
    let design = recipe.set("split", "true").ok()?.design().ok()?;
    Some(panels::for_cutting(&design).ok()??.top.pieces.len())
}

fn work_area(part: &Part, design: &Design, format: Format) -> Size {
    let machine = &design.machine;
    let cut = match format {
        Format::Gcode if design.is_cut_by_laser() => machine.kerf,
        Format::Gcode if machine.cut_outline => machine.tool.unwrap_or(part.bore.cutter),
        Format::Gcode | Format::Csv | Format::Stl | Format::ThreeMf => 0.0,
        Format::Svg | Format::Pdf | Format::Dxf => machine.kerf,
    };
    bed::work_area(part, cut)
}
