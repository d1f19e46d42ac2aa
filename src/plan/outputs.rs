//! The files of one face: their names, what each holds, and how that lies on the machine's bed.

use std::sync::Arc;

use kurbo::{Affine, Size, Vec2};

use super::{Face, Nest, SheetKind, Split, panels, trial_strip, workpieces};
use crate::board::Colour;
use crate::design::{BoxKind, Design, Key, LidBox, Outline, Trial};
use crate::formats::{DrawingFormat, Format, SolidFormat};
use crate::geometry::shapes::QUARTER_TURN;
use crate::geometry::{EPSILON, Length, Units};
use crate::input::counted;
use crate::machining::{
    Mesh, Ply, Program, Stage, Work, Workpiece, margin, pins, plate_of_pegs, printed_edge, tray,
};
use crate::message::message;
use crate::{Error, ErrorKind, Result};

/// A panel's rounded corners are grown as short lines, which may stand out by a micron or so.
const PANEL_SLACK: f64 = 0.01;

/// In millimetres.
const ROOM_FOR_A_KERF: Size = Size::new(0.5, 0.5);

/// One file to write.
#[derive(Clone)]
pub(crate) struct Output {
    /// Such as `star-cut-base-2.dxf`.
    pub name: String,
    /// The middle of its name: `cut-base-2`.
    pub stem: String,
    /// The same without its number, as its record has it.
    pub record_name: String,
    pub extension: &'static str,
    pub sheet: SheetKind,
    pub ply: Ply,
    pub format: Format,
    pub contents: Contents,
    /// Its number from 1, and how many there are, if it is one panel of several.
    pub panel: Option<(usize, usize)>,
    /// By a quarter, to fit the bed.
    pub is_turned: bool,
}

/// What a file holds, which decides its format.
#[derive(Clone)]
pub(crate) enum Contents {
    /// A template or a document, on the pages of a PDF.
    Pages,
    /// A template in one piece.
    WholeSvg,
    WholePng,
    /// What a machine cuts from this part, which is already turned.
    Drawing(Box<Workpiece>, DrawingFormat),
    HoleList(Box<Workpiece>),
    /// With the stages of all that part's programs.
    Program(Arc<Program>, Vec<Stage>),
    /// The part of the board that lies inside this outline.
    Solid(Outline, SolidFormat),
    /// A box's parts, on one sheet for a laser.
    Nest(Box<Nest>, DrawingFormat),
    /// Another thing for a 3D printer, as it lies on the bed, and a few words on it.
    Print(Arc<Mesh>, SolidFormat, String),
}

impl Contents {
    fn format(&self) -> Format {
        match self {
            Self::Pages => Format::Pdf,
            Self::WholeSvg => Format::Svg,
            Self::WholePng => Format::Png,
            Self::Drawing(_, format) | Self::Nest(_, format) => match format {
                DrawingFormat::Pdf => Format::Pdf,
                DrawingFormat::Svg => Format::Svg,
                DrawingFormat::Dxf => Format::Dxf,
            },
            Self::HoleList(_) => Format::Csv,
            Self::Program(..) => Format::Gcode,
            Self::Solid(_, format) | Self::Print(_, format, _) => match format {
                SolidFormat::Stl => Format::Stl,
                SolidFormat::ThreeMf => Format::ThreeMf,
            },
        }
    }

    /// The part that a laser or a router works on.
    pub fn piece(&self) -> Option<&Workpiece> {
        match self {
            Self::Drawing(piece, _) | Self::HoleList(piece) => Some(piece),
            Self::Program(program, _) => Some(&program.piece),
            Self::Pages
            | Self::WholeSvg
            | Self::WholePng
            | Self::Solid(..)
            | Self::Nest(..)
            | Self::Print(..) => None,
        }
    }

    /// Whether `sheets` draws it.
    pub fn is_printed(&self) -> bool {
        matches!(self, Self::Pages | Self::WholeSvg | Self::WholePng)
    }
}

impl Output {
    fn new(face: &Face, sheet: SheetKind, contents: Contents) -> Self {
        let piece = contents.piece();
        let panel = piece.and_then(|it| it.panel.as_ref()).map(|panel| (panel.number, panel.of));
        let is_turned = piece.is_some_and(|piece| piece.is_turned);
        Self::placed(face, sheet, contents, panel, is_turned)
    }

    fn placed(
        face: &Face,
        sheet: SheetKind,
        contents: Contents,
        panel: Option<(usize, usize)>,
        is_turned: bool,
    ) -> Self {
        let ply = contents.piece().map_or(Ply::Top, |piece| piece.ply);
        let what = match &contents {
            Contents::Program(program, _) if sheet.is_the_job() => program.stage.name(),
            _ => sheet.name(),
        };
        let number = panel.map_or(String::new(), |(number, _)| format!("-{number}"));
        let record_name = format!("{what}{}", ply.suffix());
        let stem = format!("{record_name}{number}");
        let format = contents.format();
        let extension = match format {
            Format::Gcode => face.design.machine.dialect().extension,
            other => other.name(),
        };
        let name = format!("{}-{stem}.{extension}", face.recipe.name());
        Self { name, stem, record_name, extension, sheet, ply, format, contents, panel, is_turned }
    }

    /// With `stem` in the middle of its name.
    pub fn named(self, face: &Face, stem: String) -> Self {
        Self { name: format!("{}-{stem}.{}", face.recipe.name(), self.extension), stem, ..self }
    }

    pub fn program(&self) -> Option<&Program> {
        if let Contents::Program(program, _) = &self.contents { Some(program) } else { None }
    }
}

/// Each part's programs, one part after another.
pub(super) fn job(face: &Face) -> Result<Vec<Output>> {
    let is_routed = !face.design.is_cut_by_laser();
    let mut outputs = Vec::new();
    for mut piece in workpieces::board(&face.design, &face.placement) {
        piece.margin = face.margin;
        match piece.ply {
            Ply::Top if is_routed => {
                piece.template.drawing = workpieces::stopped_at_holes(piece.template.drawing);
            }
            Ply::Top => {}
            Ply::Layer => piece.operations.0.retain(|operation| operation.work != Work::Lines),
            Ply::Base => piece.operations.0.retain(|operation| operation.work == Work::Outline),
        }
        outputs.extend(programs(face, SheetKind::Cut, piece)?);
    }
    Ok(outputs)
}

pub(super) fn list(face: &Face, sheets: &[(SheetKind, Vec<Format>)]) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    let asks_for = |sheet| sheets.iter().any(|it| it.0 == sheet && it.1.contains(&Format::Gcode));
    let mut job = face.job.iter().filter(|output| asks_for(output.sheet)).cloned();
    for &(sheet, ref formats) in sheets {
        let pieces = pieces_for(sheet, face)?;
        // A jig's or a trial strip's PDF is a template, unless the named laser cuts from one.
        let is_for_a_driver = sheet == SheetKind::Cut
            || face.design.machine.model.is_some_and(|it| it.formats.contains(&Format::Pdf));
        for &format in formats {
            let printed = |contents| vec![Output::new(face, sheet, contents)];
            let laid = |piece: &Workpiece| on_the_bed(face, (sheet, format), piece.clone());
            let drawings = |format| -> Result<Vec<Output>> {
                let drawing = |piece| Ok(Contents::Drawing(laid(piece)?.into(), format));
                pieces.iter().map(|piece| Ok(Output::new(face, sheet, drawing(piece)?))).collect()
            };
            match format {
                Format::Stl if sheet != SheetKind::Solid => {
                    outputs.extend(prints(face, sheet, SolidFormat::Stl)?)
                }
                Format::ThreeMf if sheet != SheetKind::Solid => {
                    outputs.extend(prints(face, sheet, SolidFormat::ThreeMf)?)
                }
                _ if sheet == SheetKind::Box => {
                    outputs.extend(
                        box_outputs(face, format, 1)?.into_iter().map(|(output, _)| output),
                    );
                }
                Format::Pdf if pieces.is_empty() || !is_for_a_driver => {
                    outputs.extend(printed(Contents::Pages));
                }
                Format::Svg if pieces.is_empty() => outputs.extend(printed(Contents::WholeSvg)),
                Format::Png => outputs.extend(printed(Contents::WholePng)),
                Format::Pdf => outputs.extend(drawings(DrawingFormat::Pdf)?),
                Format::Svg => outputs.extend(drawings(DrawingFormat::Svg)?),
                Format::Dxf => outputs.extend(drawings(DrawingFormat::Dxf)?),
                Format::Csv => {
                    for top in pieces.iter().filter(|piece| piece.ply == Ply::Top) {
                        let list = Contents::HoleList(laid(top)?.into());
                        outputs.push(Output::new(face, sheet, list));
                    }
                }
                Format::Gcode if sheet.is_the_job() => outputs.extend(&mut job),
                Format::Gcode => {
                    for piece in &pieces {
                        outputs.extend(programs(face, sheet, piece.clone())?);
                    }
                }
                Format::Stl => outputs.extend(solids(face, SolidFormat::Stl)?),
                Format::ThreeMf => outputs.extend(solids(face, SolidFormat::ThreeMf)?),
            }
        }
    }
    Ok(outputs)
}

/// What a laser or a router cuts for this sheet, if anything.
fn pieces_for(sheet: SheetKind, face: &Face) -> Result<Vec<Workpiece>> {
    use SheetKind::*;
    let design = &face.design;
    match sheet {
        Cut => Ok(workpieces::board(design, &face.placement)),
        Jig => Ok(vec![workpieces::jig(design)?]),
        Coupon => Ok(vec![trial_strip::workpiece(design, face.printer.units)]),
        Drill | Paint | Play | Counters | Guide | Rules | Card | TestGame | Engrave | Solid
        | Box | Pieces => Ok(Vec::new()),
    }
}

/// The part, turned if it fits the bed only that way.
fn on_the_bed(
    face: &Face,
    (sheet, format): (SheetKind, Format),
    mut piece: Workpiece,
) -> Result<Workpiece> {
    let slack = if piece.panel.is_some() { PANEL_SLACK } else { EPSILON };
    let is_turned = must_turn(&face.design, work_area(&piece, &face.design, format), slack)
        .ok_or_else(|| too_large_to_cut(face, (sheet, format), &piece, slack))?;
    if is_turned {
        piece.turn_a_quarter();
    }
    Ok(piece)
}

/// A router has one for each tool.
fn programs(face: &Face, sheet: SheetKind, piece: Workpiece) -> Result<Vec<Output>> {
    let piece = on_the_bed(face, (sheet, Format::Gcode), piece)?;
    let programs = Program::all_for(piece, &face.design)?;
    let stages: Vec<Stage> = programs.iter().map(|program| program.stage).collect();
    let output = |program: Program| {
        let sheet = if program.stage == Stage::Engrave { SheetKind::Engrave } else { sheet };
        Output::new(face, sheet, Contents::Program(program.into(), stages.clone()))
    };
    Ok(programs.into_iter().map(output).collect())
}

fn solids(face: &Face, format: SolidFormat) -> Result<Vec<Output>> {
    let design = &face.design;
    let outlines: Vec<Outline> = match &face.placement.split {
        Some(split) => split.top.pieces.iter().cloned().map(Outline::Panel).collect(),
        None => vec![Outline::Blank(design.blank)],
    };
    let output = |(number, outline): (usize, &Outline)| {
        let needed = printed_edge(design, outline).bounds().size() + panels::SKIRT;
        let is_turned =
            must_turn(design, needed, EPSILON).ok_or_else(|| too_large_to_print(face, needed))?;
        let panel = (outlines.len() > 1).then_some((number, outlines.len()));
        let contents = Contents::Solid(outline.clone(), format);
        Ok(Output::placed(face, SheetKind::Solid, contents, panel, is_turned))
    };
    (1..).zip(&outlines).map(output).collect()
}

/// A laser's files for so many boxes, each with how often it is cut.
pub(crate) fn box_outputs(
    face: &Face,
    format: Format,
    boxes: usize,
) -> Result<Vec<(Output, usize)>> {
    let design = &face.design;
    let Some(finger_box) = design.lid_box() else { return Ok(Vec::new()) };
    let nests = Nest::all(design, &finger_box, boxes).ok_or_else(|| {
        let kerf = Size::new(design.machine.kerf, design.machine.kerf);
        too_large_for_one_piece(face, "box's floor", &|it| {
            Some(it.lid_box()?.outside.bounds().size() + kerf)
        })
    })?;
    let is_one = nests.len() == 1;
    let output = |(number, nest): (usize, Nest)| {
        let copies = nest.copies;
        let contents = match format {
            Format::Gcode => Contents::Program(nest.program(design)?.into(), vec![Stage::Cut]),
            Format::Pdf => Contents::Nest(nest.into(), DrawingFormat::Pdf),
            Format::Dxf => Contents::Nest(nest.into(), DrawingFormat::Dxf),
            _ => Contents::Nest(nest.into(), DrawingFormat::Svg),
        };
        let stem = if is_one { "box".into() } else { format!("box-{number}") };
        Ok((Output::new(face, SheetKind::Box, contents).named(face, stem), copies))
    };
    (1..).zip(nests).map(output).collect()
}

/// The box, the pegs or the trial strip, for a 3D printer.
fn prints(face: &Face, sheet: SheetKind, format: SolidFormat) -> Result<Vec<Output>> {
    let design = &face.design;
    let laid = |mesh: Mesh, stem: String, what: String| {
        let needed = mesh.footprint() + panels::SKIRT;
        let is_turned = must_turn(design, needed, EPSILON).ok_or_else(|| match sheet {
            SheetKind::Box => too_large_for_one_piece(face, "box, with its skirt,", &|it| {
                Some(it.lid_box()?.outside.bounds().size() + panels::SKIRT)
            }),
            _ => off_the_bed(&format!("print of {what}"), design, needed, in_millimetres)
                .with_hint("use a printer with a larger bed"),
        })?;
        let mesh = mesh.laid_on_a_bed(if is_turned { QUARTER_TURN } else { Affine::IDENTITY });
        let contents = Contents::Print(mesh.into(), format, what);
        Ok(Output::placed(face, sheet, contents, None, is_turned).named(face, stem))
    };
    let plate = |(colour, count)| {
        let what = counted(count, &format!("{colour} peg"));
        laid(plate_of_pegs(design, colour, count)?, format!("pieces-{colour}"), what)
    };
    match (sheet, design.lid_box()) {
        (SheetKind::Pieces, _) => design.pieces_by_colour().into_iter().map(plate).collect(),
        (SheetKind::Box, Some(it @ LidBox { kind: BoxKind::Tray { lip }, .. })) => Ok(vec![laid(
            tray(&it, lip),
            sheet.name().into(),
            "the tray that the board is the lid of".into(),
        )?]),
        _ => {
            Ok(vec![laid(trial_strip::solid(design)?, sheet.name().into(), "trial holes".into())?])
        }
    }
}

fn in_millimetres(Size { width, height }: Size) -> String {
    [width, height].map(|mm| Units::Millimetres.tape_both(mm)).join(" by ")
}

/// A box is never split into panels.
fn too_large_for_one_piece(
    face: &Face,
    what: &str,
    needs: &dyn Fn(&Design) -> Option<Size>,
) -> Error {
    let fits = |design: &Design| {
        needs(design).is_some_and(|size| must_turn(design, size, EPSILON).is_some())
    };
    let smaller = Trial::fix(Trial::new(&face.recipe).smaller(&fits));
    let fix = if smaller.is_empty() { vec![Key::Box.to(false)] } else { smaller };
    off_the_bed(what, &face.design, needs(&face.design).unwrap_or_default(), in_millimetres)
        .with_fix(fix)
}

/// Whether something of this size fits the bed only sideways. `None` if it fits neither way.
fn must_turn(design: &Design, size: Size, slack: f64) -> Option<bool> {
    let Some([width, depth]) = design.machine.bed else { return Some(false) };
    let fits = |across: f64, down: f64| across <= width + slack && down <= depth + slack;
    if fits(size.width, size.height) {
        Some(false)
    } else {
        fits(size.height, size.width).then_some(true)
    }
}

fn work_area(piece: &Workpiece, design: &Design, format: Format) -> Size {
    piece.work_area(match format {
        Format::Gcode => piece.margin,
        Format::Svg | Format::Pdf | Format::Dxf => Vec2::splat(design.machine.kerf / 2.0),
        Format::Png | Format::Csv | Format::Stl | Format::ThreeMf => Vec2::ZERO,
    })
}

/// The model's name and its bed, unless the user gives another.
fn model_s_bed(design: &Design) -> Option<(&'static str, [Length; 2])> {
    let model = design.machine.model?;
    let bed = model.bed.filter(|bed| design.machine.bed == Some(bed.map(|side| side.mm)))?;
    Some((model.name, bed))
}

fn off_the_bed(what: &str, design: &Design, needed: Size, show: impl Fn(Size) -> String) -> Error {
    let [width, depth] = design.machine.bed.unwrap_or_default();
    let bed = Size::new(width, depth);
    let exactly =
        |size: Size| [size.width, size.height].map(|mm| Units::Millimetres.show(mm)).join(" by ");
    // Rounded to a tape's marks, a near miss would look like a fit.
    let is_a_near_miss = must_turn(design, needed, 1.0).is_some();
    let [needed, bed] =
        [needed, bed].map(|size| if is_a_near_miss { exactly(size) } else { show(size) });
    let whose = model_s_bed(design).map_or("the".into(), |(name, _)| format!("the {name}'s"));
    Error::new(format!("the {what} needs {needed}, and {whose} bed is {bed}"))
        .of_kind(ErrorKind::OffTheBed)
        .about(Key::Bed)
}

/// How many panels splitting would give, if it is not asked for yet and would work.
fn panel_count(face: &Face) -> Option<usize> {
    let mut design = Some(face.design.clone())
        .filter(|it| !it.machine.split && !SheetKind::Box.is_default(it))?;
    design.machine.split = true;
    Some(Split::of(&design, &[]).ok()??.top.pieces.len())
}

fn too_large_to_cut(
    face: &Face,
    (sheet, format): (SheetKind, Format),
    piece: &Workpiece,
    slack: f64,
) -> Error {
    let design = &face.design;
    let trial = Trial::new(&face.recipe);
    let would_fit = |design: &Design| {
        // The trial strip may yet show that a kerf has to be given.
        let spare = if design.is_cut_by_laser() { ROOM_FOR_A_KERF } else { Size::ZERO };
        let bare = Workpiece::new(design, design.blank, workpieces::holes(design), &[]);
        let bare = Workpiece { margin: margin(design, &pins(design)), ..bare };
        let needed = work_area(&bare, design, format) + spare;
        // A trial strip is the same size on any board.
        sheet != SheetKind::Coupon && must_turn(design, needed, slack).is_some()
    };
    // A model's bed is told in the unit that it is sold by.
    let units = model_s_bed(design).map_or(design.units, |(_, [width, _])| width.units);
    let show =
        |Size { width, height }: Size| [width, height].map(|mm| units.tape_both(mm)).join(" by ");
    let holes = show(piece.holes_alone());
    let holes_only = Key::Outline.to(false);
    let hint = if !design.print.outline {
        message!("or drill it by hand, from ", SheetKind::Drill)
    } else if trial.first([[holes_only.clone()]], |trial| trial.gives(&would_fit)).is_some() {
        message!(
            "or keep the size, cut the blank by hand and use ",
            holes_only,
            ": the holes alone need ",
            holes
        )
    } else if design.machine.model.is_some() {
        message!("or drill it by hand, from ", SheetKind::Drill)
    } else {
        message!("holes only, on a blank cut by hand (", holes_only, "), would still need ", holes)
    };
    let error = off_the_bed("job", design, work_area(piece, design, format), show);
    let smaller = Trial::fix(trial.smaller(&would_fit));
    let is_the_board = sheet.is_the_job();
    let Some(count) = panel_count(face).filter(|_| is_the_board) else {
        return error.with_fix(smaller).with_hint(hint);
    };
    let whole = (!smaller.is_empty())
        .then(|| message!(" For one piece, make it smaller, with ", &smaller[..], ";"));
    let panels = format!("that makes it as {count} keyed panels.");
    error.with_fix(vec![Key::Split.to(true)]).with_hint(message!(
        panels,
        whole.unwrap_or_default(),
        " ",
        hint
    ))
}

fn too_large_to_print(face: &Face, needed: Size) -> Error {
    let fits = |design: &Design| {
        must_turn(design, design.blank.bounds().size() + panels::SKIRT, EPSILON).is_some()
    };
    let smaller = Trial::fix(Trial::new(&face.recipe).smaller(&fits));
    // A printer's bed is sold in millimetres, even to someone whose board is in inches.
    let show = |Size { width, height }: Size| {
        [width, height].map(|mm| Units::of_size(mm).tape_both(mm)).join(" by ")
    };
    let or = if smaller.is_empty() { "" } else { "or " };
    let error = off_the_bed("solid, with its skirt,", &face.design, needed, show).with_fix(smaller);
    let gave_the_size = [Key::Size, Key::Pitch].iter().any(|&key| face.recipe.written().has(key));
    match panel_count(face) {
        Some(count) if gave_the_size => error.with_fix(vec![Key::Split.to(true)]).with_hint(
            format!("that keeps the size, and makes it as {count} panels that each fit"),
        ),
        Some(count) => error.with_hint(message!(
            or,
            "keep the size and use ",
            Key::Split.to(true),
            format!(", to make it as {count} panels that each fit")
        )),
        None if error.fix().is_empty() => error.with_hint("use a printer with a larger bed"),
        None => error,
    }
}

/// A file's stem without its panel's number or its pegs' colour; and that, as in `-2`, or nothing.
pub(crate) fn split_off_panel(stem: &str) -> (&str, &str) {
    let numbered = stem.rsplit_once('-').filter(|(before, last)| {
        last.parse::<u8>().is_ok()
            || (*before == SheetKind::Pieces.name() && last.parse::<Colour>().is_ok())
    });
    stem.split_at(numbered.map_or(stem.len(), |(stem, _)| stem.len()))
}
