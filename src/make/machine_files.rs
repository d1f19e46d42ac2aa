//! Files for a laser or a router: fitting the bed, and choosing the writer.

use kurbo::Vec2;

use super::bed_fit::fit_to_bed;
use super::catalogue::DrawParts;
use super::job::Job;
use super::{File, SheetKind};
use crate::design::{Bore, Key, Material, Origin};
use crate::formats::{Format, PanelRecord, Record, csv, dxf, gcode, svg};
use crate::geometry::EPSILON;
use crate::machining::{self, Setup};
use crate::message::message;
use crate::print::Template;
use crate::sheets::Part;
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
        let is_routed = format == Format::Gcode && !job.design.is_cut_by_laser();
        let has_no_work = (is_routed && part.panel.is_none()) || format == Format::Csv;
        if part.is_base && has_no_work {
            continue;
        }
        let turned = fit_to_bed(job, kind, &mut part, draw, format)?;
        let mut file = machine_file(job, kind, &part, format, turned)?;
        if let Some(panel) = &part.panel {
            file.description =
                message!(format!("panel {} of {}, ", panel.number, panel.of), file.description);
        }
        file.description.push(if turned { "; turned a quarter to fit the bed" } else { "" });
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
    let is_the_board = kind == SheetKind::Cut;
    let panel =
        part.panel.as_ref().filter(|_| is_the_board && template.drawing.holes().count() > 0);
    let panel = panel.map(|panel| PanelRecord::new(panel.number, panel.of, &panel.edge));
    let record = Record { correction: [1.0; 2], panel, ..job.record(&name, Some(template)) };
    let name = name + &part.panel.as_ref().map_or(String::new(), |it| format!("-{}", it.number));
    let title = job.title(&name);
    let kerfed = || machining::with_kerf(part, machine.kerf, design.units);
    let kerfed_record = Record { kerf_mm: machine.kerf, ..record.clone() };
    let shift = match machine.origin {
        Origin::Corner => -template.blank.origin().to_vec2(),
        Origin::Centre => Vec2::ZERO,
    };
    let what = if part.is_base {
        "the plain base".into()
    } else if is_the_board && design.stock.floor().is_some() {
        message!("blind holes, for a router; a laser needs ", Key::Material.to("laser"))
    } else {
        "for a laser or a router".into()
    };
    let (text, description) = match format {
        Format::Gcode => {
            let tool = Bore { cutter: machine.tool.unwrap_or(part.bore.cutter), ..part.bore };
            let is_top =
                is_the_board && !part.is_base && design.stock.material() == Material::Laser;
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
            let (size, show) = (template.blank.size(), |mm| job.printer.units.show(mm));
            let (text, what, minutes) = if design.is_cut_by_laser() {
                let burning = machining::burn(&kerfed()?.drawing, shift, machine)?;
                let text = gcode::laser::write(&burning, &setup, size, &kerfed_record);
                let what = if part.is_base { "the plain base, for a laser" } else { "for a laser" };
                (text, what.into(), burning.minutes)
            } else if kind == SheetKind::Engrave {
                let path = machining::engrave(&template.drawing, &setup)?;
                let what = format!("for a router, {}° V bit", machine.groove.angle);
                (gcode::engraving::write(&path, &setup, size, &record), what, path.minutes)
            } else {
                let routing = machining::route(template, &setup)
                    .map_err(|error| no_tool_suits(error, template))?;
                let rpm = routing.cutter.rpm(machine);
                let only =
                    if part.panel.is_some() && !routing.cuts_outline { "holes only, " } else { "" };
                let what = format!("{only}for a router, {} tool at {rpm} rpm", show(tool.cutter));
                (gcode::write(&routing, &setup, size, &record), what, routing.path.minutes)
            };
            (text, format!("{what}, run time about {}", gcode::duration(minutes)).into())
        }
        Format::Csv => (
            csv::write(&template.drawing, shift, job.printer.units),
            format!("{} holes", template.drawing.holes().count()).into(),
        ),
        Format::Dxf => {
            let cut = kerfed()?;
            (dxf::write(&cut.drawing, cut.blank, shift, &kerfed_record), what)
        }
        Format::Stl | Format::ThreeMf => unreachable!("no flat part comes as a mesh"),
        Format::Svg | Format::Pdf => {
            let cut = kerfed()?;
            (svg::write(&cut.drawing, cut.blank, &title, Some(&kerfed_record)), what)
        }
    };
    let (name, bytes) = (job.file_name(&name, format), text.into_bytes());
    Ok(File { name, bytes, pages: None, description, sheet: kind, format })
}

/// Where holes differ in size, the advice to match the tool to one of them would only fail on the next.
fn no_tool_suits(error: Error, template: &Template) -> Error {
    let sizes = || template.drawing.holes().map(|hole| hole.diameter);
    if sizes().any(|size| sizes().any(|other| other < size - EPSILON))
        && error.setting() == Some(Key::Tool.into())
    {
        let hint = "these holes are of several sizes, so they need a flat end mill no larger than \
                    the smallest; or drill them from the PDF";
        return error.with_fix(Vec::new()).with_hint(hint);
    }
    error
}
