//! Proving a board by measuring its file or its photo, and playing on what is there.
//!
//! ```text
//! bytes -> measure -> MeasuredBoard ------------------+
//! options + board file + stored record -> Expected ---+-> judge -> test games -> Report
//! ```
//!
//! Readers measure and decide nothing. Only a file's bytes pass from `make` to here: its stored
//! settings say what was meant and where a tile belongs, never where a hole is.

#![allow(clippy::disallowed_methods, reason = "a measurement does not hang on its last bit")]

mod expected;
mod judge;
mod options;
mod report;

pub use options::{CheckOption, CheckOptions};
pub use report::{Checked, Games, NotChecked, Problem, Report, Run};

use self::expected::{Candidates, Expected};
use self::judge::{Diagnostic, Findings, PictureScale};
use crate::design::{Method, Settings, WoodLeft};
use crate::fault::Fault;
use crate::formats::{Record, png, three_mf};
use crate::input::quoted;
use crate::machining::Stage;
use crate::make::File;
use crate::measure::measured::{Measurement, Scale};
use crate::measure::read::{Reading, UNITS_AN_INCH};
use crate::measure::see::{Photo, SeenBoard};
use crate::measure::{OwnFile, read, recognise, see};
use crate::message::message;
use crate::plan::{Face, Output, Plan, SheetKind};
use crate::{Error, MakeOptions, Recipe, Result};

/// Measures a drawing, a program, a list of holes, a scan or a photo, and plays on the board in
/// it. `name` is the file's name.
///
/// A fault in the board is in the report; an error means that there is no verdict.
pub fn check_file(name: &str, bytes: &[u8], options: &CheckOptions) -> Result<Report> {
    let mut inspection = Inspection::of(name, bytes, options)?;
    inspection.play(options)?;
    inspection.findings.account_for(&inspection.expected);
    Report::of(inspection, options)
}

/// Makes a board's sheets in memory and checks those as files, along with the physical fit.
/// Of a two-sided board, the figures are the front's and the verdict covers both faces.
pub fn check_board(recipe: &Recipe, options: &CheckOptions) -> Result<Report> {
    if options.board.is_some() {
        let message = message!(
            CheckOption::Board,
            " says what a file should show, and this is a board already"
        );
        return Err(Error::new(message).with_hint("leave it out").about(CheckOption::Board));
    }
    let recipe = recipe.under(&options.settings);
    let draft = crate::make::drafted(
        &options.moves.as_ref().map_or(Ok(recipe.clone()), |moves| recipe.for_moves(moves))?,
    )?;
    let design = draft.design.clone();
    let mut fit = Findings::default();
    for (finding, error) in &draft.findings {
        fit.add_fit(finding.refuses, Diagnostic::from_error(finding.kind, error));
    }
    if !fit.faults.is_empty() {
        fit.note(format!("{}.", design.summary(design.units)));
        fit.note("It cannot be made, so no sheets were drawn or measured.");
        let mut report =
            Report::of(Inspection { findings: fit, ..Inspection::default() }, options)?;
        report.game = Some(design.game.key);
        return Ok(report);
    }
    let mut sheets = MakeOptions::default();
    match design.method {
        Method::Paper => sheets.set("sheet", "play")?,
        Method::Hand | Method::Printer => sheets.set("sheet", "drill,paint")?,
        Method::Router | Method::Laser => {
            let is_engraved = design.method == Method::Router && design.print.outline;
            let job = if is_engraved { "drill,paint,engrave,cut" } else { "drill,paint,cut" };
            // A named machine has formats of its own.
            if design.machine.model.is_none() {
                sheets.set("format", "svg,pdf,gcode")?;
            }
            sheets.set("sheet", job)?
        }
    };
    // The box's own files are planned, which refuses one that is too large for the bed.
    sheets.sheets.extend(Some(SheetKind::Box).filter(|it| it.is_default(&design)));
    let plan = Plan::new(draft, &sheets)?;
    if let Some(lid_box) = design.lid_box() {
        let show = |mm| design.units.tape(mm);
        fit.note(format!(
            "By the settings, the box is {} and {} deep inside, and holds {} with room to spare.",
            lid_box.inside.described(show),
            show(lid_box.depth),
            lid_box.holds
        ));
    }
    let mut front = inspect_face(&plan, &plan.front, options)?;
    if !fit.warnings.iter().any(|warning| judge::is_misfit(warning.fault)) {
        fit.note(format!("The {}s fit.", design.piece.noun()));
    }
    for warning in plan.front.recipe.warnings() {
        fit.note(message!("Note: ", warning.sentence(), "."));
    }
    front.findings.absorb(fit, "", "");
    if let Some(face) = &plan.back {
        let back = &face.design;
        let Inspection { measurement, expected, findings: mut of_back } =
            inspect_face(&plan, face, &options.for_back(back))?;
        of_back.notes.splice(
            ..0,
            report::describe(&measurement, &expected, &of_back).into_iter().map(Into::into),
        );
        let Games { played, finished, .. } = of_back.games;
        if played > 0 {
            of_back.note(format!("{finished} of {played} games finished."));
        }
        front.findings.absorb(of_back, "on the back, ", "Back: ");
        if let Some(left) = WoodLeft::between(&design, back) {
            front.findings.note(format!(
                "By the settings, the least wood between the faces' holes is {}, at {}.",
                design.units.both(left.mm),
                left.place
            ));
        }
    }
    Report::of(front, options)
}

/// Every sheet and program that one face is made from, with the games played on a printed sheet.
fn inspect_face(plan: &Plan, face: &Face, options: &CheckOptions) -> Result<Inspection> {
    // A base has none of the holes, and nor may a panel.
    let is_of_board = |name: &str| face.design.board.holes.iter().any(|hole| hole.name == name);
    let is_measured = |(output, _): &(&Output, File)| {
        let piece = output.contents.piece();
        output.sheet != SheetKind::Box
            && piece
                .is_none_or(|it| it.template.drawing.holes().any(|hole| is_of_board(&hole.name)))
    };
    let mut files: Vec<_> =
        face.outputs.iter().zip(plan.files(face)?).filter(is_measured).collect();
    files.sort_by_key(|(output, _)| !output.sheet.is_the_job());
    let mut plain = CheckOptions {
        settings: Settings::default(),
        font: face.design.own_font().cloned(),
        ..options.clone()
    };
    for (_, file) in files.iter().filter(|(output, _)| output.program().is_some()) {
        plain.program(&file.name, file.bytes.clone());
    }
    let mut all = Vec::new();
    // A job is checked once, by the program that finishes its holes.
    for (_, file) in
        files.iter().filter(|(it, _)| it.program().is_none_or(|it| it.stage == Stage::Cut))
    {
        let mut inspection = Inspection::of(&file.name, &file.bytes, &plain)?;
        // A job's faults name their own programs.
        if inspection.measurement.marks.cutting.as_ref().is_none_or(|it| it.programs.len() < 2) {
            inspection.findings.prefix_faults(&format!("{}: ", file.name));
        }
        all.push(inspection);
    }
    // The last is a PDF with lines. One with faults is the better one to show.
    let faulty = all.iter().position(|inspection| !inspection.findings.faults.is_empty());
    let mut shown = all.remove(faulty.unwrap_or(all.len() - 1));
    all.into_iter().for_each(|other| shown.findings.add_sheet(other.findings));
    let names: Vec<&str> = files.iter().map(|(_, file)| file.name.as_str()).collect();
    let made = format!("Made in memory and read back: {}.", names.join(", "));
    shown.findings.notes.insert(0, made.into());
    shown.play(options)?;
    Ok(shown)
}

/// The settings stored in one of our files, of any format that has room for them.
pub(crate) fn stored_record(name: &str, bytes: &[u8]) -> Option<Record> {
    three_mf::stored_record(bytes)
        .or_else(|| png::stored_record(bytes))
        .or_else(|| read::stored_record(name, bytes))
}

/// One file: what it shows, what it should show, and how the two differ.
#[derive(Default)]
struct Inspection {
    measurement: Measurement,
    expected: Expected,
    findings: Findings,
}

impl Inspection {
    /// A drawing of no stated unit is read in whichever common one gives it the size that was meant,
    /// or else at that size.
    fn of(name: &str, bytes: &[u8], options: &CheckOptions) -> Result<Self> {
        let [likeliest, others @ ..] = UNITS_AN_INCH;
        let first = Self::in_unit(name, bytes, options, likeliest)?;
        let is_guessed =
            first.measurement.boards.first().is_some_and(|it| it.scale == Scale::Guessed);
        let has_its_size =
            |it: &Self| it.findings.undecided().is_none() && !it.findings.has(Fault::WrongScale);
        if !is_guessed || has_its_size(&first) {
            return Ok(first);
        }
        let mut others =
            others.into_iter().filter_map(|unit| Self::in_unit(name, bytes, options, unit).ok());
        if let Some(found) = others.find(has_its_size) {
            return Ok(found);
        }
        let factor = judge::factor_to_size(&first.measurement.boards[0], &first.expected);
        let resized =
            factor.and_then(|it| Self::in_unit(name, bytes, options, likeliest / it).ok());
        Ok(resized.filter(has_its_size).unwrap_or(first))
    }

    fn in_unit(
        name: &str,
        bytes: &[u8],
        options: &CheckOptions,
        units_an_inch: f64,
    ) -> Result<Self> {
        if let Some(photo) = see::open(bytes)? {
            return Self::of_picture(&photo, options);
        }
        let reading = read::read(name, bytes, &options.programs, options.model()?, units_an_inch)?;
        match reading.boards.is_empty() {
            true => Self::of_reading(reading, options),
            false => Self::of_bed(reading.boards, options),
        }
    }

    fn of_picture(photo: &Photo, options: &CheckOptions) -> Result<Self> {
        let stamp = see::find_stamp(photo)?;
        let own = stamp.as_ref().map(|it| OwnFile::from_stamp(&it.stamp.subject));
        let candidates = Candidates::new(options, own)?;
        let layouts = candidates.target().layouts;
        let page = stamp.map(|it| see::measure_page(photo, &it, &layouts[0][0], options.picture));
        if let Some(page) = page.transpose()?.flatten() {
            let measurement = Measurement { boards: vec![page], ..Measurement::default() };
            return Self::judged(measurement, candidates);
        }
        let seen = SeenBoard::find(photo, &layouts)?;
        let likeliest = candidates.closest_in_pitches(seen.layout(), seen.hole());
        let PictureScale { sizing, design, notes } = PictureScale::of(&seen, likeliest)?;
        let boards = vec![seen.measure(sizing, &design, options.picture)?];
        Self::judged(Measurement { boards, notes, ..Measurement::default() }, candidates)
    }

    fn of_reading(mut reading: Reading, options: &CheckOptions) -> Result<Self> {
        let mut own =
            read::own_file(&mut reading, options.layouts()?.first(), options.supplied_font())?;
        let cutting = reading.pages.first().and_then(|page| page.marks.cutting.as_ref());
        if let Some((own, cutting)) = own.as_mut().zip(cutting) {
            expected::narrow_to_programs(own, cutting);
        }
        let candidates = Candidates::new(options, own)?;
        Self::judged(recognise::measure(reading, &candidates.target())?, candidates)
    }

    fn judged(measurement: Measurement, candidates: Candidates) -> Result<Self> {
        let expected = candidates.closest(measurement.boards.first()).clone();
        let mut findings = judge::judge(&measurement, &expected)?;
        findings.name_programs(measurement.marks.cutting.as_ref());
        Ok(Self { measurement, expected, findings })
    }

    /// The verdict covers every board. The figures are those of the first that has a fault.
    fn of_bed(boards: Vec<Reading>, options: &CheckOptions) -> Result<Self> {
        let count = boards.len();
        let mut all = Vec::new();
        for (number, reading) in (1..).zip(boards) {
            let mut board = Self::of_reading(reading, options)?;
            let design = board.expected.made();
            let words = design.map(|it| &it.inscription).filter(|words| !words.is_empty());
            let words = words.map_or(String::new(), |words| format!(", {}", quoted(words)));
            board.findings.prefix_faults(&format!("board {number} of {count}{words}: "));
            all.push(board);
        }
        let index = all.iter().position(|board| !board.findings.faults.is_empty()).unwrap_or(0);
        let mut shown = all.remove(index);
        for mut other in all {
            // The picture is of one board.
            other.findings.faults.iter_mut().for_each(|fault| fault.at.clear());
            shown.findings.add_board(other.findings, "");
        }
        if count > 1 {
            shown.findings.note(format!(
                "The bed holds {count} boards. All were checked; the figures and games are those of board {}.",
                index + 1
            ));
        }
        Ok(shown)
    }

    fn play(&mut self, options: &CheckOptions) -> Result<()> {
        let Some(board) = self.measurement.boards.first() else { return Ok(()) };
        judge::play(board, &self.expected, options, &mut self.findings)
    }
}
