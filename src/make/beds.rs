//! The files that hold several boards of a batch, laid out on one bed.

use std::collections::BTreeMap;

use kurbo::{Affine, Vec2};

use super::{File, files};
use crate::design::{Method, Outline};
use crate::drawing::{Drawing, Shape};
use crate::formats::{BedRecord, BoardOnBed, Record, gcode};
use crate::input::counted;
use crate::machining::{Mesh, Ply, Stage, Workpiece, with_kerf};
use crate::plan::{BedLayout, Contents, MakeOptions, Output, Plan, SheetKind};
use crate::{Recipe, Result, limits};

/// Writes each bed as soon as it is full, so that only one bed's plans are in memory.
#[derive(Default)]
pub(super) struct Beds {
    waiting: Vec<Plan>,
    written: usize,
    /// How many boards a full bed holds, once one has been laid on it.
    pub capacity: Option<usize>,
}

impl Beds {
    /// The files of the bed that this board fills, if it does.
    pub fn add(&mut self, plan: Plan) -> Result<Vec<File>> {
        self.capacity = self.capacity.or_else(|| Some(layout(&plan)?.centres.len()));
        let Some(capacity) = self.capacity else { return Ok(Vec::new()) };
        self.waiting.push(plan);
        if self.waiting.len() == capacity { self.flush() } else { Ok(Vec::new()) }
    }

    /// The files of a bed with the boards that are waiting.
    pub fn flush(&mut self) -> Result<Vec<File>> {
        let plans = std::mem::take(&mut self.waiting);
        let Some(layout) = plans.first().and_then(layout) else { return Ok(Vec::new()) };
        self.written += 1;
        let bed = Bed { number: self.written, plans: &plans, layout: &layout };
        let outputs = plans[0].front.outputs.iter().enumerate();
        let shared =
            outputs.filter(|(_, it)| it.sheet.is_the_job() || it.sheet == SheetKind::Solid);
        shared.filter_map(|(index, _)| bed.file(index).transpose()).collect()
    }
}

/// A board that is turned over, split, or sawn out by hand needs the bed to itself.
fn layout(plan: &Plan) -> Option<BedLayout> {
    let design = &plan.front.design;
    let is_cut_out = design.print.outline
        && (design.method != Method::Router || (design.cuts_outline() && design.back.is_none()));
    BedLayout::of(&plan.front).filter(|_| is_cut_out && plan.front.split().is_none())
}

/// The files of the beds that these boards fill, numbered from `number`.
pub(crate) fn beds_of(
    number: usize,
    boards: &[&Recipe],
    options: &MakeOptions,
) -> Result<Vec<File>> {
    let mut beds = Beds { written: number - 1, ..Beds::default() };
    let mut files = Vec::new();
    for recipe in boards {
        files.extend(beds.add(super::planned(recipe, options)?)?);
    }
    files.extend(beds.flush()?);
    Ok(files)
}

/// Every name that a bed of this board can have, less its extension, with the bed's number.
pub(crate) fn bed_stems(board: &str) -> BTreeMap<String, usize> {
    let mut stems = BTreeMap::new();
    for number in 1..=limits::NAMES {
        for ply in Ply::ALL {
            let named = |stage| (format!("{board}-{}", stem(ply, number, stage)), number);
            stems.extend(Stage::ALL.map(named));
        }
    }
    stems
}

pub(super) fn stem(ply: Ply, number: usize, stage: Stage) -> String {
    let stage = if stage == Stage::Cut { String::new() } else { format!("-{}", stage.name()) };
    format!("batch{}-{number}{stage}", ply.suffix())
}

/// The boards that share one bed. Their plans list the same files.
struct Bed<'a> {
    number: usize,
    plans: &'a [Plan],
    layout: &'a BedLayout,
}

impl Bed<'_> {
    /// In place of each board's own file at this place in the list. `None` if beds have no such file.
    fn file(&self, index: usize) -> Result<Option<File>> {
        let face = &self.plans[0].front;
        let output = &self.plans[0].front.outputs[index];
        let (places, block) = self.layout.block(face.design.blank, self.plans.len());
        let stage = output.program().map_or(Stage::Cut, |program| program.stage);
        let stem = stem(output.ply, self.number, stage);
        let title = files::title(face, &stem);
        let count = self.plans.len();
        let mut what = match output.ply {
            Ply::Top => counted(count, "board"),
            Ply::Layer => {
                let copies = face.design.stock.layers() - 1;
                format!("{}; cut {copies} of these beds", counted(count, "pierced layer"))
            }
            Ply::Base => counted(count, "plain base"),
        };
        let mut parts: Vec<Workpiece> =
            self.plans.iter().filter_map(|plan| self.part(&plan.front.outputs[index])).collect();
        let bytes = match &output.contents {
            Contents::Program(program, stages) => {
                let mut whole = Workpiece { outline: Outline::Blank(block), ..parts[0].clone() };
                whole.template.blank = block.bounds();
                let shift = whole.shift(face.design.machine.origin);
                let places: Vec<Vec2> = places.iter().map(|&place| place + shift).collect();
                parts.iter_mut().zip(&places).for_each(|(part, &place)| part.place = Some(place));
                let record = self.record(output, &parts[0], &places);
                let program = program.for_bed(whole, &parts, &face.design)?;
                what += &format!(", run time about {}", gcode::duration(program.minutes()));
                gcode::write(
                    &program,
                    &gcode::JobPlace { stages, is_back: false },
                    &face.design,
                    &title,
                    &record,
                )
                .into()
            }
            Contents::Solid(outline, format) => {
                let mut mesh = Mesh::default();
                for (plan, place) in self.plans.iter().zip(places) {
                    mesh.add(files::mesh(plan, outline, self.layout.is_turned)?, place);
                }
                let mesh = mesh.laid_on_a_bed(Affine::IDENTITY);
                let record =
                    Record { correction: [1.0; 2], ..files::record(face, Record::BATCH, None) };
                files::solid_bytes(&mesh, *format, &title, &record)
            }
            Contents::HoleList(_)
            | Contents::Nest(..)
            | Contents::Print(..)
            | Contents::Pages
            | Contents::WholeSvg
            | Contents::WholePng => {
                return Ok(None);
            }
            Contents::Drawing(_, format) => {
                let drawing = self.drawing(&parts, &places)?;
                let machine = &face.design.machine;
                let canvas = block.grown(machine.kerf / 2.0).bounds();
                files::cutting_drawing(
                    &drawing,
                    canvas,
                    *format,
                    machine.origin,
                    &title,
                    Some(&self.record(output, &parts[0], &places)),
                )
            }
        };
        let name = format!("{}-{stem}.{}", face.recipe.name(), output.extension);
        Ok(Some(File { name, bytes, pages: None, description: what.into() }))
    }

    /// What each board's own file stores, and where that board lies.
    fn record(&self, output: &Output, first: &Workpiece, places: &[Vec2]) -> Record {
        let face = &self.plans[0].front;
        let rounded = |mm: f64| (mm * 1e4).round() / 1e4;
        let board = |(plan, place): (&Plan, &Vec2)| BoardOnBed {
            board: plan.front.recipe.to_bare_toml(),
            centre_mm: (rounded(place.x), rounded(place.y)),
        };
        let boards = self.plans.iter().zip(places).map(board).collect();
        let is_routed = output.program().is_some_and(|program| program.cutter().is_some());
        Record {
            correction: [1.0; 2],
            kerf_mm: if is_routed { 0.0 } else { face.design.machine.kerf },
            bed: Some(BedRecord { turned: first.is_turned, boards }),
            ..files::record(face, &output.record_name, Some(&first.template))
        }
    }

    fn part(&self, output: &Output) -> Option<Workpiece> {
        let mut part = output.contents.piece()?.clone();
        if self.layout.is_turned && !part.is_turned {
            part.turn_a_quarter();
        }
        Some(part)
    }

    fn drawing(&self, parts: &[Workpiece], places: &[Vec2]) -> Result<Drawing> {
        let design = &self.plans[0].front.design;
        let mut drawing = Drawing::default();
        for (number, (part, &place)) in (1..).zip(parts.iter().zip(places)) {
            let mut cut = with_kerf(part, design.machine.kerf, design.units)?.drawing;
            for item in &mut cut.items {
                if let Shape::Hole(hole) = &mut item.shape {
                    hole.name = format!("{}-of-{number}", hole.name);
                }
            }
            drawing.add_at(&cut, place);
        }
        Ok(drawing)
    }
}
