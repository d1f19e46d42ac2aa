//! The files that serve a whole batch: its one guide, and its boxes for a laser.

use std::slice;

use super::{File, beds, files};
use crate::Result;
use crate::design::Method;
use crate::formats::Format;
use crate::input::{counted, spoken_list};
use crate::machining::{Ply, Stage};
use crate::message::message;
use crate::plan::{Output, Plan, SheetKind, box_outputs};
use crate::sheets::guide::{self, BatchJob, Run};

/// What is kept of each board's plan, once its files are written.
pub(super) struct BoardFacts {
    name: String,
    /// Of each program of its job, and then of any back's.
    minutes: Vec<f64>,
}

impl BoardFacts {
    pub fn of(name: &str, plan: &Plan) -> Self {
        let programs = plan.faces().flat_map(|face| face.programs());
        Self { name: name.replace('\n', " "), minutes: programs.map(|it| it.minutes()).collect() }
    }
}

/// The middle of such a file's name starts with this.
pub(crate) const OF_A_BATCH: &str = "batch-";

/// `plan` is of the board with no name on it, and `capacity` is how many share a bed, if they do.
pub(super) fn files(
    plan: &Plan,
    boards: &[BoardFacts],
    capacity: Option<usize>,
) -> Result<Vec<File>> {
    let face = &plan.front;
    let of_batch = |output: Output| {
        let stem = format!("{OF_A_BATCH}{}", output.stem);
        output.named(face, stem)
    };
    let is_burnt = face.design.method == Method::Laser;
    let boxes = face.outputs.iter().filter(|it| it.sheet == SheetKind::Box && is_burnt);
    let mut formats: Vec<Format> = boxes.map(|output| output.format).collect();
    formats.dedup();
    let mut made = Vec::new();
    for format in formats {
        for (output, copies) in box_outputs(face, format, boards.len())? {
            for mut file in plan.sheet_files(face, slice::from_ref(&of_batch(output)))? {
                file.description = message!(file.description, format!("; cut {copies} of these"));
                made.push(file);
            }
        }
    }
    let Some(output) = face.outputs.iter().find(|it| it.sheet == SheetKind::Guide) else {
        return Ok(made);
    };
    let mut runs = board_runs(plan, boards, capacity);
    for (output, copies) in
        if is_burnt { box_outputs(face, Format::Gcode, boards.len())? } else { Vec::new() }
    {
        let minutes = output.program().map(|it| it.minutes() * copies as f64);
        runs.push(Run {
            stem: of_batch(output).stem,
            what: "parts of the boxes".into(),
            copies,
            minutes,
            takes_stock: true,
        });
    }
    let job = BatchJob { boards: boards.len(), shares_beds: capacity.is_some(), runs };
    made.push(files::document(face, &of_batch(output.clone()), &guide::draw(plan, Some(&job))));
    Ok(made)
}

/// In running order.
fn board_runs(plan: &Plan, boards: &[BoardFacts], capacity: Option<usize>) -> Vec<Run> {
    let design = &plan.front.design;
    let mut runs = Vec::new();
    for (number, bed) in (1..).zip(boards.chunks(capacity.unwrap_or(boards.len()))) {
        let names: Vec<&str> = bed.iter().map(|board| board.name.as_str()).collect();
        let whose = capacity
            .map_or("each board, from its own folder".into(), |_| spoken_list(&names, "and"));
        let times = if capacity.is_some() { 1 } else { bed.len() };
        if design.method == Method::Printer {
            let stem = capacity.map_or(SheetKind::Solid.name().into(), |_| {
                beds::stem(Ply::Top, number, Stage::Cut)
            });
            runs.push(Run {
                stem,
                what: whose.clone(),
                copies: times,
                minutes: None,
                takes_stock: false,
            });
        }
        let job = plan.faces().flat_map(|face| face.job.iter().map(move |output| (face, output)));
        for (index, (face, output)) in job.enumerate() {
            let Some(program) = output.program() else { continue };
            let each = output.ply.copies(design) as usize;
            let back = if face.is_back { "back-" } else { "" };
            runs.push(Run {
                stem: capacity.map_or(format!("{back}{}", output.stem), |_| {
                    beds::stem(output.ply, number, program.stage)
                }),
                what: match output.ply {
                    Ply::Top if program.cutter().is_some() => {
                        format!("{}: {whose}", program.purpose())
                    }
                    Ply::Top => whose.clone(),
                    Ply::Layer => counted(bed.len() / times, "pierced layer"),
                    Ply::Base => counted(bed.len() / times, "plain base"),
                },
                copies: each * times,
                minutes: Some(
                    bed.iter().filter_map(|it| it.minutes.get(index)).sum::<f64>() * each as f64,
                ),
                takes_stock: !face.is_back
                    && (program.stage == Stage::Cut || output.ply == Ply::Base),
            });
        }
    }
    runs
}
