//! Files for a laser or a router: fitting the bed, allowing for kerf, and choosing the writer.

use kurbo::{Affine, Rect, Size, Vec2};

use super::{File, Job};
use crate::design::{Bore, Design, Material, Origin};
use crate::drawing::{Drawing, Hole, Layer, Shape, Template};
use crate::formats::{Format, Record, csv, dxf, gcode, svg};
use crate::geometry::{EPSILON, Length, shapes};
use crate::sheets::{Board, DrawParts, Part};
use crate::{Change, Error, Result};

impl Job<'_> {
    pub(super) fn machine_files(
        &self,
        sheet: &str,
        draw: DrawParts,
        format: Format,
    ) -> Result<Vec<File>> {
        let mut files = Vec::new();
        for mut part in draw(&self.board())? {
            // A router or a list of holes has nothing to do for a plain base.
            if part.template.drawing.holes().next().is_none()
                && matches!(format, Format::Gcode | Format::Csv)
            {
                continue;
            }
            let turned = self.fit_to_bed(&mut part, draw, format)?;
            let mut file =
                self.machine_file(&format!("{sheet}{}", part.suffix), &part, format, turned)?;
            file.description += if turned { "; turned a quarter to fit the bed" } else { "" };
            files.push(file);
        }
        Ok(files)
    }

    fn machine_file(&self, sheet: &str, part: &Part, format: Format, turned: bool) -> Result<File> {
        let (design, machine, template) = (&self.design, &self.design.machine, &part.template);
        let record = Record { correction: [1.0; 2], ..self.record(sheet, Some(template)) };
        let kerfed = || {
            Ok::<_, Error>((
                self.with_kerf(template)?,
                Record { kerf_mm: machine.kerf, ..record.clone() },
            ))
        };
        let shift = if machine.origin == Origin::Corner {
            -template.blank.origin().to_vec2()
        } else {
            Vec2::ZERO
        };
        let what = match part.suffix {
            "" if sheet == "cut" && design.floor().is_some() => {
                "blind holes, for a router; a laser needs --material laser"
            }
            "" => "for a laser or a router",
            _ => "the plain base",
        };
        let (text, description) = match format {
            Format::Gcode => {
                let tool = Bore { cutter: machine.tool.unwrap_or(part.bore.cutter), ..part.bore };
                let (title, units) = (&self.title(sheet), design.units);
                let stock = if design.material == Material::Laser && sheet == "cut" {
                    "top sheet"
                } else {
                    part.stock
                };
                let setup = gcode::Setup {
                    title,
                    machine,
                    tool,
                    stock,
                    thickness: part.thickness,
                    shift,
                    turned,
                    units,
                };
                let program = gcode::write(template, &setup, &record)
                    .map_err(|error| no_tool_suits(error, template))?;
                (
                    program.text,
                    format!(
                        "{} tool, run time about {}",
                        self.printer.units.show(tool.cutter),
                        gcode::duration(program.minutes)
                    ),
                )
            }
            Format::Csv => (
                csv::write(&template.drawing, shift, self.printer.units),
                format!("{} holes", template.drawing.holes().count()),
            ),
            Format::Dxf => {
                let (cut, record) = kerfed()?;
                (dxf::write(&cut.drawing, cut.blank, shift, &record), what.into())
            }
            Format::Svg | Format::Pdf => {
                let (cut, record) = kerfed()?;
                (
                    svg::write(&cut.drawing, cut.blank, &self.title(sheet), Some(&record)),
                    what.into(),
                )
            }
        };
        Ok(File {
            name: self.file_name(sheet, format),
            bytes: text.into_bytes(),
            pages: None,
            description,
        })
    }

    /// The beam takes half the kerf from each side of a line, so holes shrink and the outline grows.
    fn with_kerf(&self, template: &Template) -> Result<Template> {
        let (kerf, units) = (self.design.machine.kerf, self.design.units);
        if let Some(hole) = template.drawing.holes().find(|hole| kerf > hole.diameter / 2.0) {
            return Err(Error::new(format!(
                "a kerf of {} is over half the width of a hole of {}",
                units.both(kerf),
                units.both(hole.diameter)
            ))
            .with_hint("kerf is the width of a laser's cut; a router's cutter is --tool")
            .with_fix(vec![Change::new("kerf", Length::millimetres(0.2))])
            .about("kerf"));
        }
        let mut cut = template.clone();
        for item in &mut cut.drawing.items {
            match &mut item.shape {
                Shape::Hole(hole) => hole.diameter -= kerf,
                Shape::Path(outline) if item.style.layer == Layer::Outline => {
                    cut.blank = template.blank.inflate(kerf / 2.0, kerf / 2.0);
                    *outline = shapes::rectangle(cut.blank);
                }
                _ => {}
            }
        }
        Ok(cut)
    }

    /// Whether the part had to be turned. Refuses one that fits neither way.
    fn fit_to_bed(&self, part: &mut Part, draw: DrawParts, format: Format) -> Result<bool> {
        let Some([width, depth]) = self.design.machine.bed else { return Ok(false) };
        let fits = |size: Size| size.width <= width + EPSILON && size.height <= depth + EPSILON;
        let fits_some_way = |size: Size| fits(size) || fits(Size::new(size.height, size.width));
        let needed = work_area(part, &self.design, format);
        if fits_some_way(needed) {
            if !fits(needed) {
                turn(&mut part.template);
            }
            return Ok(!fits(needed));
        }
        let would_fit = |design: &Design, outline: bool| {
            let parts = draw(&Board { design, outline, ..self.board() });
            parts.is_ok_and(|parts| {
                parts.iter().all(|part| fits_some_way(work_area(part, design, format)))
            })
        };
        let outline = !self.options.no_outline;
        let smaller = self.recipe.smaller(&self.design, &|design| would_fit(design, outline));
        let show = |Size { width, height }: Size| {
            format!(
                "{} by {}",
                self.design.units.tape_both(width),
                self.design.units.tape_both(height)
            )
        };
        let holes = show(holes_box(&part.template.drawing).size());
        let hint = match (outline, would_fit(&self.design, false)) {
            (true, true) => format!(
                "or keep the size, cut the blank by hand and add --no-outline: the holes alone \
                 need {holes}"
            ),
            (true, false) => format!(
                "holes only, on a blank cut by hand (--no-outline), would still need {holes}"
            ),
            (false, _) => "or drill it by hand, from the drill sheet".into(),
        };
        let message = format!(
            "the job needs {}, and the bed is {}",
            show(needed),
            show(Size::new(width, depth))
        );
        Err(Error::new(message).with_fix(smaller).with_hint(hint).about("bed"))
    }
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

fn holes_box(drawing: &Drawing) -> Rect {
    drawing.holes().map(Hole::bounds).reduce(|a, b| a.union(b)).unwrap_or_default()
}

/// The blank and the cut round it; without an outline, the holes alone.
fn work_area(part: &Part, design: &Design, format: Format) -> Size {
    let (machine, template) = (&design.machine, &part.template);
    if template.drawing.items.iter().all(|item| item.style.layer != Layer::Outline) {
        return holes_box(&template.drawing).size();
    }
    let cut = match format {
        Format::Gcode if machine.cut_outline => machine.tool.unwrap_or(part.bore.cutter),
        Format::Gcode | Format::Csv => 0.0,
        _ => machine.kerf,
    };
    template.blank.size() + Size::new(cut, cut)
}

fn turn(template: &mut Template) {
    let quarter = Affine::new([0.0, 1.0, -1.0, 0.0, 0.0, 0.0]);
    template.drawing.items.iter_mut().for_each(|item| *item = item.placed(quarter));
    template.blank = quarter.transform_rect_bbox(template.blank);
}
