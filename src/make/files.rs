//! Writes each file that a plan lists. None depends on which others are listed.

use kurbo::{Affine, Rect, Vec2};
use rayon::prelude::*;

use super::File;
use crate::design::{Blank, Design, Key, Origin, Outline, Paper};
use crate::drawing::{Drawing, Layer};
use crate::formats::{
    DrawingFormat, PanelRecord, Record, SolidFormat, csv, dxf, gcode, pdf, png, stl, svg, three_mf,
};
use crate::geometry::decimal;
use crate::geometry::shapes::QUARTER_TURN;
use crate::input::counted;
use crate::machining::{Mesh, Ply, Program, Stage, Workpiece};
use crate::message::{Message, message};
use crate::plan::{Contents, Face, Nest, Output, Plan, SheetKind, artwork};
use crate::print::{Grid, Page, Subject, Template, tile};
use crate::sheets::Sheet;
use crate::{Result, limits, machining, sheets};

const MANY_PAGES: f64 = 100.0;

impl Plan {
    /// The files of one face, in the order of its outputs.
    pub(crate) fn files(&self, face: &Face) -> Result<Vec<File>> {
        for output in face.outputs.iter().filter(|it| matches!(it.contents, Contents::Pages)) {
            check_page_count(face, output.sheet)?;
        }
        let by_sheet: Vec<_> = face.outputs.chunk_by(|a, b| a.sheet == b.sheet).collect();
        // Sheets of hundreds of pages take turns, to save memory.
        let in_turn = if bare_pages(face) > MANY_PAGES { by_sheet.len() } else { 1 };
        // All are made before any error is taken, so that it is always the first sheet's.
        let made: Vec<_> = by_sheet
            .par_iter()
            .with_min_len(in_turn)
            .map(|outputs| self.sheet_files(face, outputs))
            .collect();
        Ok(made.into_iter().collect::<Result<Vec<_>>>()?.into_iter().flatten().collect())
    }

    /// The files of one sheet, whose template is drawn once for them all.
    pub(super) fn sheet_files(&self, face: &Face, outputs: &[Output]) -> Result<Vec<File>> {
        let printed = outputs.iter().find(|output| output.contents.is_printed());
        let template =
            printed.map_or(Ok(None), |it| sheets::template(it.sheet, &Sheet::of(face)))?;
        let write = |output: &Output| match (&output.contents, &template) {
            // A sheet that is no template is a document.
            (Contents::Pages | Contents::WholeSvg | Contents::WholePng, None) => {
                Ok(document(face, output, &sheets::document(output.sheet, self, face)?))
            }
            (Contents::Pages, Some(template)) => {
                let record = record(face, &output.stem, Some(template));
                let pages = tiled_pages(face, output.sheet, template)?;
                Ok(pdf_file(face, output, pages, &face.printer.paper, &record))
            }
            (Contents::WholePng, Some(template)) => {
                let (drawing, record) = whole(face, output.sheet, template);
                let dpi = face.design.print.dpi;
                let bytes = png::write(&drawing, template.canvas(), dpi, &record)?;
                Ok(file(output, bytes, format!("full size, at {dpi} dots an inch")))
            }
            (Contents::WholeSvg, Some(template)) => {
                Ok(file(output, whole_svg(face, output.sheet, template), "full size, in one piece"))
            }
            (Contents::Drawing(piece, format), _) => drawing(face, output, piece, *format),
            (Contents::HoleList(piece), _) => Ok(hole_list(face, output, piece)),
            (Contents::Program(it, stages), _) => Ok(program(face, output, it, stages)),
            (Contents::Solid(outline, format), _) => solid(self, output, outline, *format),
            (Contents::Nest(nest, format), _) => nest_drawing(face, output, nest, *format),
            (Contents::Print(mesh, format, what), _) => {
                let record =
                    Record { correction: [1.0; 2], ..record(face, &output.record_name, None) };
                let bytes = solid_bytes(mesh, *format, &title(face, &output.stem), &record);
                Ok(file(output, bytes, format!("for a 3D printer; {what}")))
            }
        };
        outputs.iter().map(write).collect()
    }
}

fn file(output: &Output, bytes: impl Into<Vec<u8>>, what: impl Into<Message>) -> File {
    let panel = output.panel.map(|(number, of)| format!("panel {number} of {of}, "));
    let turned = if output.is_turned { "; turned a quarter to fit the bed" } else { "" };
    let description = message!(panel.unwrap_or_default(), what, turned);
    File { name: output.name.clone(), bytes: bytes.into(), pages: None, description }
}

pub(super) fn title(face: &Face, sheet: &str) -> String {
    let title = &face.design.title;
    format!("{}: {sheet}", if title.is_empty() { face.design.usual_title() } else { title })
}

pub(super) fn record(face: &Face, sheet: &str, template: Option<&Template>) -> Record {
    let design = &face.design;
    let draws = |layer| {
        template.is_some_and(|template| {
            template.drawing.items.iter().any(|item| item.style.layer == layer)
        })
    };
    let is_colourless = design.print.mono || (design.is_bare() && sheet == SheetKind::Paint.name());
    let painted = design.board.seats.iter().filter(|_| draws(Layer::Paint) && !is_colourless);
    let first_hole = template.and_then(|template| template.drawing.holes().next());
    Record {
        boardwright: Record::VERSION,
        sheet: sheet.into(),
        board: face.recipe.to_bare_toml(),
        pitch_mm: design.pitch,
        hole_mm: first_hole.map_or(design.hole(), |hole| hole.diameter),
        whole_board: template
            .is_some_and(|template| template.drawing.holes().count() == design.board.holes.len()),
        painted: draws(Layer::Paint),
        lines: draws(Layer::Score),
        paints: painted
            .map(|&colour| (colour.name().into(), Sheet::of(face).region_fill(colour).hex()))
            .collect(),
        kerf_mm: 0.0,
        paper: face.printer.paper.name().into(),
        margin_mm: face.printer.margins[0],
        units: face.printer.units.symbol().into(),
        mono: is_colourless,
        outline: design.print.outline,
        correction: face.printer.correction,
        panel: None,
        bed: None,
    }
}

/// The part of a sheet's record that its pages carry in ink.
fn subject(face: &Face, kind: SheetKind, record: &Record) -> Subject {
    let Record { pitch_mm, hole_mm, whole_board, painted, lines, correction, .. } = *record;
    let layout = Some(face.design.layout.clone()).filter(|layout| layout.named().is_some());
    Subject {
        sheet: kind.name(),
        layout,
        pitch_mm,
        hole_mm,
        whole_board,
        painted,
        lines,
        correction,
    }
}

/// How many pages the blank would fill, if no paper went on strips and overlaps.
fn bare_pages(face: &Face) -> f64 {
    face.design.blank.bounds().area() / face.printer.printable(false).area()
}

/// Refuses a sheet of too many pages before any time goes on the others.
fn check_page_count(face: &Face, kind: SheetKind) -> Result<()> {
    // Strips and overlaps never take nine tenths of a page, so most boards need no counting.
    if 10.0 * bare_pages(face) > limits::PAGES as f64
        && let Some(template) = sheets::template(kind, &Sheet::of(face))?
    {
        Grid::plan_within_limit(&template, &face.printer)?;
    }
    Ok(())
}

pub(super) fn document(face: &Face, output: &Output, pages: &[Page]) -> File {
    let mut record = record(face, &output.stem, None);
    // The guide alone depends on a method that a format chose, so it alone stores one.
    if output.sheet == SheetKind::Guide {
        record.board = face.recipe.with_method(face.design.method).to_bare_toml();
    }
    let subject = subject(face, output.sheet, &record);
    let pages: Vec<Page> = pages.iter().map(|page| page.with_unseen_stamp(&subject)).collect();
    pdf_file(face, output, pages, &face.printer.for_documents().paper, &record)
}

fn pdf_file(
    face: &Face,
    output: &Output,
    pages: Vec<Page>,
    paper: &Paper,
    record: &Record,
) -> File {
    let count = pages.len();
    let bytes = pdf::write(pages, &title(face, &output.stem), Some(record));
    let what = format!("{}, {}", counted(count, "page"), paper.name());
    File { pages: Some(count), ..file(output, bytes, what) }
}

pub(super) fn tiled_pages(face: &Face, kind: SheetKind, template: &Template) -> Result<Vec<Page>> {
    let subject = subject(face, kind, &record(face, kind.name(), Some(template)));
    tile(template, &face.printer, face.design.plain_title(), &subject)
}

fn whole(face: &Face, kind: SheetKind, template: &Template) -> (Drawing, Record) {
    // Only the PDF goes through the printer that was measured.
    let record = Record { correction: [1.0; 2], ..record(face, kind.name(), Some(template)) };
    (template.whole(&subject(face, kind, &record)), record)
}

pub(super) fn whole_svg(face: &Face, kind: SheetKind, template: &Template) -> String {
    let (drawing, record) = whole(face, kind, template);
    svg::write(&drawing, template.blank, &title(face, kind.name()), Some(&record))
}

fn record_of_part(face: &Face, output: &Output, piece: &Workpiece) -> Record {
    let panel = piece.panel.as_ref().filter(|_| piece.ply != Ply::Base);
    let panel = panel.map(|panel| PanelRecord::new(panel.number, panel.of, &panel.edge));
    Record {
        correction: [1.0; 2],
        panel,
        ..record(face, &output.record_name, Some(&piece.template))
    }
}

fn hole_list(face: &Face, output: &Output, piece: &Workpiece) -> File {
    let Template { drawing, blank, .. } = &piece.template;
    let storage = match face.design.storage.as_ref().filter(|_| output.sheet == SheetKind::Cut) {
        Some(storage) if storage.gutter().is_some() => ", without the gutter",
        Some(_) => ", and the wells",
        None => "",
    };
    let list =
        csv::write(drawing, shift_to(face.design.machine.origin, *blank), face.printer.units);
    file(output, list, format!("{} holes{storage}", drawing.holes().count()))
}

/// For a laser or a router.
fn drawing(face: &Face, output: &Output, piece: &Workpiece, format: DrawingFormat) -> Result<File> {
    let design = &face.design;
    let machine = &design.machine;
    let is_the_board = output.sheet == SheetKind::Cut;
    let is_blind =
        design.stock.floor().is_some() || (design.storage.is_some() && !design.is_cut_by_laser());
    let what = match (under_the_top(design, piece.ply), machine.model) {
        (Some(part), _) => part.into(),
        (None, _) if is_the_board && is_blind => {
            message!("blind holes, for a router; a laser needs ", Key::Material.to("laser"))
        }
        (None, Some(model)) => format!("for the {}", model.name).into(),
        (None, None) => "for a laser or a router".into(),
    };
    let cut = machining::with_kerf(piece, machine.kerf, design.units)?;
    let record = Record { kerf_mm: machine.kerf, ..record_of_part(face, output, piece) };
    let title = title(face, &output.stem);
    let bytes =
        cutting_drawing(&cut.drawing, cut.blank, format, machine.origin, &title, Some(&record));
    Ok(file(output, bytes, what))
}

fn nest_drawing(face: &Face, output: &Output, nest: &Nest, format: DrawingFormat) -> Result<File> {
    let Design { machine, units, .. } = &face.design;
    let mut drawing = Drawing::default();
    for (part, place) in &nest.parts {
        drawing.add_at(&machining::with_kerf(part, machine.kerf, *units)?.drawing, *place);
    }
    let edge = Blank::rectangle(nest.size).grown(machine.kerf / 2.0).bounds();
    let record = Record {
        correction: [1.0; 2],
        kerf_mm: machine.kerf,
        ..record(face, &output.record_name, None)
    };
    let bytes = cutting_drawing(
        &drawing,
        edge,
        format,
        machine.origin,
        &title(face, &output.stem),
        Some(&record),
    );
    Ok(file(output, bytes, format!("{} of the box", counted(nest.parts.len(), "part"))))
}

/// `edge` is the box round all that is cut.
pub(super) fn cutting_drawing(
    drawing: &Drawing,
    edge: Rect,
    format: DrawingFormat,
    origin: Origin,
    title: &str,
    record: Option<&Record>,
) -> Vec<u8> {
    /// A printer's driver drops a hairline that lies on the edge of the page. In millimetres.
    const PAGE_MARGIN: f64 = 1.0;
    match format {
        DrawingFormat::Dxf => dxf::write(drawing, edge, shift_to(origin, edge), record).into(),
        DrawingFormat::Pdf => {
            let mut centred = Drawing::default();
            centred.add_at(drawing, -edge.center().to_vec2());
            let page = Page::plain(edge.inflate(PAGE_MARGIN, PAGE_MARGIN).size(), centred);
            pdf::write(vec![page], title, record)
        }
        DrawingFormat::Svg => svg::write(drawing, edge, title, record).into(),
    }
}

/// From a drawing's origin to the machine's.
fn shift_to(origin: Origin, blank: Rect) -> Vec2 {
    match origin {
        Origin::Corner => -blank.origin().to_vec2(),
        Origin::Centre => Vec2::ZERO,
    }
}

/// What a sheet below the top is.
fn under_the_top(design: &Design, ply: Ply) -> Option<String> {
    match ply {
        Ply::Top => None,
        Ply::Layer => Some(format!("a pierced layer; cut {} of these", ply.copies(design))),
        Ply::Base => Some("the plain base".into()),
    }
}

fn program(face: &Face, output: &Output, program: &Program, stages: &[Stage]) -> File {
    let design = &face.design;
    let purpose = program.purpose();
    let (kerf_mm, what) = match program.cutter() {
        Some(cutter) => {
            let tool = design.described_cutter(cutter, face.printer.units);
            (0.0, format!("{purpose}, for a router: {tool} at {} rpm", cutter.rpm))
        }
        None => (design.machine.kerf, "for a laser".into()),
    };
    let part = under_the_top(design, output.ply).map_or(String::new(), |part| format!("{part}; "));
    let record = Record { kerf_mm, ..record_of_part(face, output, &program.piece) };
    let place = gcode::JobPlace { stages, is_back: face.is_back };
    let text = gcode::write(program, &place, design, &title(face, &output.stem), &record);
    file(
        output,
        text,
        format!("{part}{what}, run time about {}", gcode::duration(program.minutes())),
    )
}

/// Laid on the bed.
pub(super) fn mesh(plan: &Plan, outline: &Outline, is_turned: bool) -> Result<Mesh> {
    let design = &plan.front.design;
    let turn = if is_turned { QUARTER_TURN } else { Affine::IDENTITY };
    let drawn = plan.faces().filter(|_| design.print.outline);
    let artwork: Vec<_> = drawn.map(|face| artwork(&face.placement)).collect();
    Ok(machining::solid(design, outline, &artwork)?.laid_on_a_bed(turn))
}

pub(super) fn solid_bytes(
    mesh: &Mesh,
    format: SolidFormat,
    title: &str,
    record: &Record,
) -> Vec<u8> {
    match format {
        SolidFormat::Stl => stl::write(mesh),
        SolidFormat::ThreeMf => three_mf::write(mesh, title, record),
    }
}

fn solid(plan: &Plan, output: &Output, outline: &Outline, format: SolidFormat) -> Result<File> {
    let face = &plan.front;
    let design = &face.design;
    let stem = &output.stem;
    let mesh = mesh(plan, outline, output.is_turned)?;
    let whole_board = output.panel.is_none();
    let record = Record { correction: [1.0; 2], whole_board, ..record(face, stem, None) };
    let bytes = solid_bytes(&mesh, format, &title(face, stem), &record);
    let faces = if design.back.is_some() { "both faces, " } else { "" };
    let holes = match design.machine.clearance {
        0.0 => "holes at their true size".into(),
        clearance => format!("holes {} mm wider", decimal(clearance, 3)),
    };
    Ok(file(output, bytes, format!("for a 3D printer or CAM; {faces}{holes}")))
}
