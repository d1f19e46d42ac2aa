//! Files for a laser or a router: fitting the bed, and choosing the writer.

use kurbo::{Size, Vec2};

use super::catalogue::DrawParts;
use super::job::Job;
use super::{File, SheetKind};
use crate::design::{Bore, Design, Material, Origin};
use crate::drawing::Template;
use crate::formats::{Format, Record, csv, dxf, gcode, svg};
use crate::geometry::EPSILON;
use crate::machining::{self, Setup, bed};
use crate::sheets::{Part, Sheet};
use crate::{Error, Result};

pub(super) fn write(
    job: &Job,
    kind: SheetKind,
    draw: DrawParts,
    format: Format,
) -> Result<Vec<File>> {
    let mut files = Vec::new();
    for mut part in draw(&job.sheet())? {
        // A router or a list of holes has nothing to do for a plain base.
        if part.is_base && matches!(format, Format::Gcode | Format::Csv) {
            continue;
        }
        let turned = fit_to_bed(job, &mut part, draw, format)?;
        let mut file = machine_file(job, kind, &part, format, turned)?;
        file.description += if turned { "; turned a quarter to fit the bed" } else { "" };
        files.push(file);
    }
    Ok(files)
}

fn machine_file(
    job: &Job,
    kind: SheetKind,
    part: &Part,
    format: Format,
    turned: bool,
) -> Result<File> {
    let (design, machine, template) = (&job.design, &job.design.machine, &part.template);
    let name = format!("{}{}", kind.name(), if part.is_base { "-base" } else { "" });
    let (title, is_the_board) = (job.title(&name), kind == SheetKind::Cut);
    let record = Record { correction: [1.0; 2], ..job.record(&name, Some(template)) };
    let kerfed = || machining::with_kerf(part, machine.kerf, design.units);
    let kerfed_record = Record { kerf_mm: machine.kerf, ..record.clone() };
    let shift = match machine.origin {
        Origin::Corner => -template.blank.origin().to_vec2(),
        Origin::Centre => Vec2::ZERO,
    };
    let what = if part.is_base {
        "the plain base"
    } else if is_the_board && design.stock.floor().is_some() {
        "blind holes, for a router; a laser needs --material laser"
    } else {
        "for a laser or a router"
    };
    let (text, description) = match format {
        Format::Gcode => {
            let tool = Bore { cutter: machine.tool.unwrap_or(part.bore.cutter), ..part.bore };
            let is_top = is_the_board && design.stock.material() == Material::Laser;
            let setup = Setup {
                title: &title,
                machine,
                tool,
                stock: if is_top { "top sheet" } else { part.stock },
                outline: &part.outline,
                thickness: part.thickness,
                shift,
                turned,
                units: design.units,
            };
            let routing = machining::route(template, &setup)
                .map_err(|error| no_tool_suits(error, template))?;
            let (tool, time) =
                (job.printer.units.show(tool.cutter), gcode::duration(routing.path.minutes));
            (
                gcode::write(&routing, &setup, template.blank.size(), &record),
                format!("{tool} tool, run time about {time}"),
            )
        }
        Format::Csv => (
            csv::write(&template.drawing, shift, job.printer.units),
            format!("{} holes", template.drawing.holes().count()),
        ),
        Format::Dxf => {
            let cut = kerfed()?;
            (dxf::write(&cut.drawing, cut.blank, shift, &kerfed_record), what.into())
        }
        Format::Svg | Format::Pdf => {
            let cut = kerfed()?;
            (svg::write(&cut.drawing, cut.blank, &title, Some(&kerfed_record)), what.into())
        }
    };
    let (name, bytes) = (job.file_name(&name, format), text.into_bytes());
    Ok(File { name, bytes, pages: None, description, sheet: kind, format })
}

/// Whether the part had to be turned. Refuses one that fits neither way.
fn fit_to_bed(job: &Job, part: &mut Part, draw: DrawParts, format: Format) -> Result<bool> {
    let Some([width, depth]) = job.design.machine.bed else { return Ok(false) };
    let fits = |size: Size| size.width <= width + EPSILON && size.height <= depth + EPSILON;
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
    let hint = match (outline, would_fit(&job.design, false)) {
        (true, true) => format!(
            "or keep the size, cut the blank by hand and add --no-outline: the holes alone \
                 need {holes}"
        ),
        (true, false) => {
            format!("holes only, on a blank cut by hand (--no-outline), would still need {holes}")
        }
        (false, _) => "or drill it by hand, from the drill sheet".into(),
    };
    let message =
        format!("the job needs {}, and the bed is {}", show(needed), show(Size::new(width, depth)));
    Err(Error::new(message).with_fix(smaller).with_hint(hint).about("bed"))
}

/// Where holes differ in size, the advice to match the tool to one of them would only fail on the next.
fn no_tool_suits(error: Error, template: &Template) -> Error {
    let sizes = || template.drawing.holes().map(|hole| hole.diameter);
    if sizes().any(|size| sizes().any(|other| other < size - EPSILON))
        && error.setting() == Some("tool")
    {
        let hint = "these holes are of several sizes, so they need a flat end mill no larger than \
                    the smallest; or drill them from the PDF";
        return error.with_fix(Vec::new()).with_hint(hint);
    }
    error
}

fn work_area(part: &Part, design: &Design, format: Format) -> Size {
    let machine = &design.machine;
    let cut = match format {
        Format::Gcode if machine.cut_outline => machine.tool.unwrap_or(part.bore.cutter),
        Format::Gcode | Format::Csv => 0.0,
        Format::Svg | Format::Pdf | Format::Dxf => machine.kerf,
    };
    bed::work_area(part, cut)
}
