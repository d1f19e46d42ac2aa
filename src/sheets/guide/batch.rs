//! What the guide adds for a whole batch: its totals, and the machine's work in order.

use super::{job, shopping};
use crate::design::Method;
use crate::drawing::flow::Column;
use crate::formats::gcode::duration;
use crate::input::{counted, spoken_list};
use crate::plan::Plan;
use crate::sheets::Sheet;

pub(crate) struct BatchJob {
    pub boards: usize,
    pub shares_beds: bool,
    /// In running order.
    pub runs: Vec<Run>,
}

/// One file for the machine.
pub(crate) struct Run {
    /// Its name, after the board's.
    pub stem: String,
    pub what: String,
    pub copies: usize,
    /// For all the copies. A slicer tells a print's.
    pub minutes: Option<f64>,
    /// Whether each copy starts on a fresh sheet.
    pub takes_stock: bool,
}

pub(super) fn totals(plan: &Plan, batch: &BatchJob, column: &mut Column) {
    let face = &plan.front;
    let (design, units) = (&face.design, face.printer.units);
    let boards = batch.boards;
    let sheets: usize = batch.runs.iter().filter(|run| run.takes_stock).map(|run| run.copies).sum();
    let stock =
        format!("{} {}", units.nominal(design.stock.thickness()), shopping::stock_noun(design));
    let mut rows = vec![(
        "Stock",
        match (design.method, design.machine.bed.filter(|_| batch.shares_beds)) {
            (Method::Printer, _) => "As much filament as the slicer says".into(),
            (Method::Paper, _) => {
                counted(boards * shopping::template_pages(&Sheet::of(face)), "sheet")
                    + " of paper for the boards"
            }
            (Method::Hand, _) => format!(
                "{} of {stock}, each at least {}",
                counted(boards, "blank"),
                job::stock_to_buy(face)
            ),
            (_, Some([width, depth])) => format!(
                "{} of {stock}, each {} by {}",
                counted(sheets, "sheet"),
                units.tape(width),
                units.tape(depth)
            ),
            (_, None) => format!(
                "{} of {stock}, in the sizes given below for one board",
                counted(sheets, "piece")
            ),
        },
    )];
    let back = design.back.as_deref().filter(|back| !back.shares_pieces_with(design));
    for face in [design].into_iter().chain(back) {
        let by_colour = face.pieces_by_colour();
        let each: Vec<String> = by_colour
            .iter()
            .map(|(colour, count)| format!("{} {colour}", count * boards))
            .collect();
        let all: usize = by_colour.iter().map(|(_, count)| count * boards).sum();
        rows.push((shopping::pieces_noun(face), format!("{all}: {}", spoken_list(&each, "and"))));
    }
    rows.extend(design.needs_a_die().then(|| ("Dice", boards.to_string())));
    if design.is_boxed {
        let how = if design.method == Method::Laser {
            "which the stock above allows for"
        } else {
            "each as described below"
        };
        rows.push((
            "Boxes",
            format!("{boards}, {how}, with a rules card and a loop of elastic for each"),
        ));
    }
    if let Some(minutes) = batch.runs.iter().filter_map(|run| run.minutes).reduce(|a, b| a + b) {
        let speeds = if design.is_cut_by_laser() {
            format!(", if it cuts at {} mm/min", design.machine.laser.cut.speed.round())
        } else {
            String::new()
        };
        rows.push(("Machine", format!("About {} in all{speeds}", duration(minutes))));
    }
    column.heading(&format!("For all {}", counted(boards, "board")));
    let rows: Vec<_> = rows.into_iter().map(|(name, text)| vec![name.into(), text]).collect();
    column.table(&[0.12, 0.88], &[], &rows);
    if batch.runs.is_empty() {
        return;
    }
    let row = |(number, run): (usize, &Run)| {
        let time = run.minutes.map_or(String::new(), duration);
        vec![
            number.to_string(),
            job::file_name(face, &run.stem),
            run.what.clone(),
            run.copies.to_string(),
            time,
        ]
    };
    column.heading(if batch.shares_beds { "The beds, in order" } else { "The files, in order" });
    let rows: Vec<_> = (1..).zip(&batch.runs).map(row).collect();
    column.table(&[0.05, 0.3, 0.44, 0.08, 0.13], &["", "File", "For", "Times", "Takes"], &rows);
    if design.method == Method::Printer && (design.is_boxed || design.prints_pegs()) {
        column.paragraph(&format!(
            "Any board’s folder has the files for the rest of a set. Print each {boards} times."
        ));
    }
}
