//! The files of one face: their names, what each holds, and how that lies on the machine's bed.

use kurbo::Size;

use super::{Face, SheetKind, panels, trial_strip, workpieces};
use crate::design::{Cutter, Design, Key, Outline, Trial};
use crate::formats::Format;
use crate::geometry::{EPSILON, Units};
use crate::machining::{Tool, Work, Workpiece, printed_edge};
use crate::message::message;
use crate::{Error, Result};

/// A panel's rounded corners are grown as short lines, which may stand out by a micron or so.
const PANEL_SLACK: f64 = 0.01;

/// One file to write.
pub(crate) struct Output {
    /// Such as `star-cut-base-2.dxf`.
    pub name: String,
    /// The middle of its name: `cut-base-2`.
    pub stem: String,
    pub sheet: SheetKind,
    pub format: Format,
    pub source: Contents,
    /// Its number from 1, and how many there are, if it is one panel of several.
    pub panel: Option<(usize, usize)>,
    /// By a quarter, to fit the bed.
    pub is_turned: bool,
}

pub(crate) enum Contents {
    /// A template or a document, which `sheets` draws.
    Printed,
    /// Already turned, and with only this file's operations.
    Flat(Box<Workpiece>),
    /// The part of the board that lies inside this outline.
    Solid(Outline),
}

impl Output {
    fn new(
        face: &Face,
        (sheet, format): (SheetKind, Format),
        source: Contents,
        panel: Option<(usize, usize)>,
        is_turned: bool,
    ) -> Self {
        let is_base = matches!(&source, Contents::Flat(piece) if piece.is_base);
        let number = panel.map_or(String::new(), |(number, _)| format!("-{number}"));
        let stem = format!("{}{}{number}", sheet.name(), if is_base { "-base" } else { "" });
        let name = format!("{}-{stem}.{}", face.recipe.name(), format.name());
        Self { name, stem, sheet, format, source, panel, is_turned }
    }

    /// What a router makes this program's holes with.
    pub fn cutter(&self) -> Option<Cutter> {
        match &self.source {
            Contents::Flat(piece) => {
                piece.operations.cutter().filter(|_| self.format == Format::Gcode)
            }
            Contents::Printed | Contents::Solid(_) => None,
        }
    }
}

pub(super) fn list(face: &Face, sheets: &[(SheetKind, Vec<Format>)]) -> Result<Vec<Output>> {
    let mut outputs = Vec::new();
    for (sheet, formats) in sheets {
        if *sheet == SheetKind::Solid {
            outputs.extend(solids(face, formats)?);
            continue;
        }
        let pieces = pieces_for(*sheet, &face.design, face.printer.units)?;
        for &format in formats {
            if format == Format::Pdf || pieces.is_empty() {
                outputs.push(Output::new(face, (*sheet, format), Contents::Printed, None, false));
                continue;
            }
            for piece in &pieces {
                outputs.extend(flat(face, (*sheet, format), piece.clone())?);
            }
        }
    }
    Ok(outputs)
}

/// What a laser or a router cuts for this sheet, if anything.
fn pieces_for(sheet: SheetKind, design: &Design, units: Units) -> Result<Vec<Workpiece>> {
    use SheetKind::*;
    match sheet {
        Cut => workpieces::board(design),
        Engrave => workpieces::engraving(design),
        Jig => Ok(vec![workpieces::jig(design)?]),
        Coupon => Ok(vec![trial_strip::workpiece(design, units)]),
        Drill | Paint | Play | Counters | Guide | Rules | TestGame | Solid => Ok(Vec::new()),
    }
}

/// `None` where the file would hold nothing.
fn flat(
    face: &Face,
    (sheet, format): (SheetKind, Format),
    mut piece: Workpiece,
) -> Result<Option<Output>> {
    // A router or a list of holes has nothing to do for a plain base.
    let is_routed = format == Format::Gcode && piece.operations.cutter().is_some();
    if piece.is_base && ((is_routed && piece.panel.is_none()) || format == Format::Csv) {
        return Ok(None);
    }
    let slack = if piece.panel.is_some() { PANEL_SLACK } else { EPSILON };
    let is_turned = must_turn(&face.design, work_area(&piece, &face.design, format), slack)
        .ok_or_else(|| too_large_to_cut(face, (sheet, format), &piece, slack))?;
    if is_turned {
        piece.turn_a_quarter();
    }
    // A router's V bit has a program to itself.
    let is_engraving = sheet == SheetKind::Engrave;
    piece.operations.0.retain(|it| matches!(it.tool, Tool::VBit(_)) == is_engraving);
    let panel = piece.panel.as_ref().map(|panel| (panel.number, panel.of));
    Ok(Some(Output::new(face, (sheet, format), Contents::Flat(piece.into()), panel, is_turned)))
}

fn solids(face: &Face, formats: &[Format]) -> Result<Vec<Output>> {
    let design = &face.design;
    let outlines: Vec<Outline> = match panels::for_printing(design)? {
        Some(split) => split.top.pieces.into_iter().map(Outline::Panel).collect(),
        None => vec![Outline::Blank(design.blank)],
    };
    let mut outputs = Vec::new();
    for (number, outline) in (1..).zip(&outlines) {
        let needed = printed_edge(design, outline).bounds().size();
        let is_turned =
            must_turn(design, needed, EPSILON).ok_or_else(|| too_large_to_print(face, needed))?;
        let panel = (outlines.len() > 1).then_some((number, outlines.len()));
        outputs.extend(formats.iter().map(|&format| {
            Output::new(
                face,
                (SheetKind::Solid, format),
                Contents::Solid(outline.clone()),
                panel,
                is_turned,
            )
        }));
    }
    Ok(outputs)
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
        Format::Gcode => match piece.operations.tool_for(Work::Outline) {
            Some(Tool::Cutter(cutter)) => cutter.tool.cutter,
            Some(Tool::Beam(_)) => design.machine.kerf,
            Some(Tool::Bit | Tool::VBit(_)) | None => 0.0,
        },
        Format::Svg | Format::Pdf | Format::Dxf => design.machine.kerf,
        Format::Csv | Format::Stl | Format::ThreeMf => 0.0,
    })
}

fn off_the_bed(what: &str, design: &Design, needed: Size, show: impl Fn(Size) -> String) -> Error {
    let [width, depth] = design.machine.bed.unwrap_or_default();
    let (needed, bed) = (show(needed), show(Size::new(width, depth)));
    Error::new(format!("the {what} needs {needed}, and the bed is {bed}")).about(Key::Bed)
}

/// How many panels splitting would give, if it is not asked for yet and would work.
fn panel_count(face: &Face, split: fn(&Design) -> Result<Option<panels::Split>>) -> Option<usize> {
    let trial = Trial::new(&face.recipe).with(&[Key::Split.to(true)]);
    let design = trial.filter(|_| !face.design.machine.split)?.design()?;
    Some(split(&design).ok()??.top.pieces.len())
}

fn too_large_to_cut(
    face: &Face,
    (sheet, format): (SheetKind, Format),
    piece: &Workpiece,
    slack: f64,
) -> Error {
    let (design, trial) = (&face.design, Trial::new(&face.recipe));
    let would_fit = |design: &Design| {
        let fits = |piece: &Workpiece| {
            must_turn(design, work_area(piece, design, format), slack).is_some()
        };
        pieces_for(sheet, design, face.printer.units).is_ok_and(|pieces| pieces.iter().all(fits))
    };
    let show = |Size { width, height }: Size| {
        [width, height].map(|mm| design.units.tape_both(mm)).join(" by ")
    };
    let (holes, holes_only) = (show(piece.holes_alone()), Key::Outline.to(false));
    let hint = if !design.print.outline {
        message!("or drill it by hand, from ", SheetKind::Drill)
    } else if trial.first([[holes_only.clone()]], |trial| trial.gives(&would_fit)).is_some() {
        message!(
            "or keep the size, cut the blank by hand and use ",
            holes_only,
            ": the holes alone need ",
            holes
        )
    } else {
        message!("holes only, on a blank cut by hand (", holes_only, "), would still need ", holes)
    };
    let error = off_the_bed("job", design, work_area(piece, design, format), show);
    let smaller = Trial::fix(trial.smaller(&would_fit));
    let is_the_board = matches!(sheet, SheetKind::Cut | SheetKind::Engrave);
    let Some(count) = panel_count(face, panels::for_cutting).filter(|_| is_the_board) else {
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
    let fits = |design: &Design| must_turn(design, design.blank.bounds().size(), EPSILON).is_some();
    let smaller = Trial::fix(Trial::new(&face.recipe).smaller(&fits));
    // A printer's bed is sold in millimetres, even to someone whose board is in inches.
    let show = |Size { width, height }: Size| {
        [width, height].map(|mm| Units::of_size(mm).tape_both(mm)).join(" by ")
    };
    let or = if smaller.is_empty() { "" } else { "or " };
    let error = off_the_bed("solid", &face.design, needed, show).with_fix(smaller);
    match panel_count(face, panels::for_printing) {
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
