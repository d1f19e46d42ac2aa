//! Every fault, in every input that can show it, with and without a stored record and each option.
//! No cell passes, unless its report says that the thing was not checked.

use boardwright::{CheckOptions, Report, check_file};
use kurbo::{Point, Vec2};
use rayon::prelude::*;

use crate::support::planting::{Shape, Syntax, flat_picture};
use crate::support::*;

const WOOD: &str = "swedish material=wood hole=1/2in depth=5mm units=mm";
const LASER: &str = "swedish material=laser thickness=5mm hole=1/2in";

#[derive(Clone, Copy, Debug, PartialEq)]
enum Input {
    Svg,
    Dxf,
    Pdf,
    Router,
    Laser,
    List,
    Scan,
    Photo,
}

const INPUTS: [Input; 8] = [
    Input::Svg,
    Input::Dxf,
    Input::Pdf,
    Input::Router,
    Input::Laser,
    Input::List,
    Input::Scan,
    Input::Photo,
];

impl Input {
    /// The board, the file of it, and that file's syntax. A picture is drawn from a list.
    fn source(self) -> (String, &'static str, Syntax) {
        match self {
            Self::Svg => (LASER.into(), "cut.svg", Syntax::Svg),
            Self::Dxf => (LASER.into(), "cut.dxf", Syntax::Dxf),
            Self::Laser => (LASER.into(), "cut.gcode", Syntax::Gcode),
            Self::Pdf => (format!("{WOOD} paper=full"), "paint.pdf", Syntax::Pdf),
            Self::Router => {
                (format!("{WOOD} tool=8mm machine.cut-outline=true"), "cut.gcode", Syntax::Gcode)
            }
            Self::List | Self::Scan | Self::Photo => (WOOD.into(), "cut.csv", Syntax::Csv),
        }
    }

    fn has_record(self) -> bool {
        self.source().2 != Syntax::Csv
    }
}

enum Planting {
    Nothing,
    Edit(fn(&Shape) -> Option<String>),
    /// The file of a board with these other settings, under the sound board's record.
    Settings(&'static str),
    /// A sound file, checked with this setting.
    Asked(&'static str),
}

struct Row {
    name: &'static str,
    planting: Planting,
    /// The inputs that can hold it.
    inputs: &'static [Input],
    /// Those that can show it as well. With the board named, each of them must.
    shown_by: &'static [Input],
    kinds: &'static [&'static str],
    /// What a pass must list as not checked.
    subject: &'static str,
    /// The options that say what is right. If there are any, a file that has neither them nor a
    /// record is only another board, and a sound one.
    stated_by: &'static [&'static str],
}

/// The third safe hole.
fn is_y3(shape: &Shape) -> bool {
    let bounds = shape.bounds();
    bounds.center().distance(Point::new(0.0, -3.0 * INCH)) < 0.1 && bounds.size().max_side() < 13.0
}

fn from_nearest_hole(at: Point) -> f64 {
    facts("swedish", INCH).iter().map(|hole| hole.at.distance(at)).fold(f64::MAX, f64::min)
}

fn is_an_arrow(shape: &Shape) -> bool {
    let bounds = shape.bounds();
    (3..=5).contains(&shape.points.len())
        && (1.0..8.0).contains(&bounds.size().min_side())
        && (12.0..13.5).contains(&from_nearest_hole(bounds.center()))
        && bounds.center().x.abs().min(bounds.center().y.abs()) < 30.0
}

/// Any of the track's lines from hole 7 to hole 11, at the left.
fn is_a_line(shape: &Shape) -> bool {
    let is_on_it =
        |at: &Point| (at.y + INCH).abs() < 0.1 && (-6.1 * INCH..-0.9 * INCH).contains(&at.x);
    shape.points.len() == 2 && shape.points.iter().all(is_on_it) && shape.bounds().width() > 10.0
}

fn rows() -> Vec<Row> {
    use Input::*;
    use Planting::*;
    const DRAWN: &[Input] = &[Svg, Dxf, Pdf, Laser];
    const EDGED: &[Input] = &[Svg, Dxf, Pdf, Router, Laser];
    const FILES: &[Input] = &[Svg, Dxf, Pdf, Router, Laser, List];
    let row = |name, planting, kinds, subject| Row {
        name,
        planting,
        kinds,
        subject,
        inputs: &INPUTS,
        shown_by: &INPUTS,
        stated_by: &[],
    };
    let moved = |it: &Shape| is_y3(it).then(|| it.mapped(|at| at + Vec2::new(2.5, 0.0)));
    let extra = |it: &Shape| {
        is_y3(it).then(|| it.text.to_owned() + &it.mapped(|at| at + Vec2::new(2.0 * INCH, 0.0)))
    };
    let drawn_in = |it: &Shape| {
        let inward = |mm: f64| if mm.abs() > 200.0 { mm - 50.0 * mm.signum() } else { mm };
        // A PDF's page is clipped to a box of the same size.
        (it.bounds().size().min_side() > 400.0 && !it.text.contains("\nW\n"))
            .then(|| it.mapped(|at| Point::new(inward(at.x), inward(at.y))))
    };
    vec![
        row("no fault", Nothing, &[], ""),
        row("a missing hole", Edit(|it| is_y3(it).then(String::new)), &["missing-hole"], "holes"),
        row("a moved hole", Edit(moved), &["moved-hole"], "places"),
        row("an extra hole", Edit(extra), &["extra-hole"], "holes"),
        Row {
            inputs: DRAWN,
            shown_by: DRAWN,
            ..row(
                "a missing line",
                Edit(|it| is_a_line(it).then(String::new)),
                &["broken-track"],
                "lines",
            )
        },
        Row {
            inputs: DRAWN,
            shown_by: &[Pdf],
            ..row(
                "no arrows",
                Edit(|it| is_an_arrow(it).then(String::new)),
                &["wrong-arrow"],
                "arrows",
            )
        },
        Row {
            inputs: EDGED,
            shown_by: EDGED,
            ..row(
                "an edge through holes",
                Edit(drawn_in),
                &["wrong-outline", "over-the-edge"],
                "edge",
            )
        },
        Row {
            shown_by: &[Svg, Dxf, Pdf, Router, Laser, List, Scan],
            stated_by: &["board", "pitch", "size"],
            ..row("the wrong scale", Settings("size=18in"), &["wrong-scale"], "scale")
        },
        Row {
            shown_by: FILES,
            stated_by: &["board", "hole"],
            ..row("narrow holes", Settings("hole=7/16in"), &["wrong-size"], "hole sizes")
        },
        Row {
            inputs: &[Router, List],
            shown_by: &[Router, List],
            stated_by: &["board", "depth"],
            ..row("deep holes", Settings("depth=5.5mm"), &["wrong-depth"], "depth")
        },
        Row {
            shown_by: EDGED,
            stated_by: &["board", "size"],
            ..row(
                "a larger blank",
                Settings("size=18in pitch=1in"),
                &["wrong-outline", "wrong-scale"],
                "blank",
            )
        },
        Row {
            shown_by: EDGED,
            stated_by: &["board", "shape"],
            ..row("a round blank", Settings("shape=round"), &["wrong-outline"], "blank")
        },
        Row {
            stated_by: &["board", "layout"],
            ..row("another board", Settings("layout=ring"), &["no-board"], "holes")
        },
        row("marbles that touch", Asked("piece=40mm"), &["pieces-touch"], "pieces"),
    ]
}

/// Each is true of the sound board.
const OPTIONS: [&str; 10] = [
    "",
    "board tolerance=1mm",
    "board",
    "size=16in",
    "pitch=1in",
    "shape=square",
    "hole=1/2in",
    "depth=5mm",
    "layout=cross",
    "piece=5/8in",
];

fn planted(row: &Row, input: Input, keeps_record: bool) -> Vec<u8> {
    let (board, name, syntax) = input.source();
    let sound = file(&board, name);
    let faulty = match row.planting {
        Planting::Nothing | Planting::Asked(_) => sound.clone(),
        Planting::Edit(edit) => syntax.edited(&sound, edit),
        Planting::Settings(other) => file(&format!("{board} {other}"), name),
    };
    match input {
        Input::Scan | Input::Photo => flat_picture(&faulty, |_| true, input == Input::Scan),
        _ => syntax.with_record(&faulty, keeps_record.then_some(&sound)),
    }
}

fn checked(bytes: &[u8], input: Input, words: &str) -> boardwright::Result<Report> {
    let mut options = CheckOptions::default();
    options.set("games", "0")?;
    for word in words.split_whitespace() {
        match word.split_once('=') {
            None => options.board(order(&input.source().0)?.0),
            Some(("tolerance", value)) => options.set("tolerance", value)?,
            Some((setting, value)) => options.intend(setting, value)?,
        };
    }
    check_file("file", bytes, &options)
}

/// What is wrong with one cell, if anything.
fn complaint(
    row: &Row,
    input: Input,
    has_record: bool,
    option: &str,
    outcome: &boardwright::Result<Report>,
) -> Option<&'static str> {
    let report = match outcome {
        Ok(report) => report,
        Err(error) => {
            let says = |words| error.message().to_string().contains(words);
            let is_true = (says("stores no settings") && input == Input::Laser && !has_record)
                || (says("nothing shows that this is a true scan")
                    && input == Input::Scan
                    && !row.kinds.is_empty())
                || (says("shows no edge to measure")
                    && option.starts_with("size")
                    && !row.kinds.is_empty());
            return (!is_true).then_some("no verdict, for no true reason");
        }
    };
    if row.kinds.is_empty() {
        return (!report.ok).then_some("a sound file fails");
    }
    let is_given = |name: &&str| option.starts_with(name);
    if !row.stated_by.is_empty() && !has_record && !row.stated_by.iter().any(is_given) {
        return None;
    }
    if !report.ok {
        let is_named = report.problems.iter().any(|problem| row.kinds.contains(&problem.kind));
        return (!is_named).then_some("it fails, but for another fault");
    }
    if has_record || (is_given(&"board") && row.shown_by.contains(&input)) {
        return Some("it passes, though the file shows the fault");
    }
    let is_admitted = report.not_checked.iter().any(|it| it.what == row.subject)
        && report.coverage().split("Not checked").nth(1).is_some_and(|it| it.contains(row.subject));
    (!is_admitted).then_some("it passes, with no word that this was not checked")
}

#[test]
fn no_fault_passes_and_no_sound_file_fails() {
    try_every_file(&OPTIONS[..2]);
}

#[test]
#[ignore = "slow: about two minutes"]
fn nor_with_any_other_option() {
    try_every_file(&OPTIONS[2..]);
}

fn try_every_file(options: &[&str]) {
    let rows = rows();
    let files = rows.iter().flat_map(|row| row.inputs.iter().map(move |&input| (row, input)));
    let files: Vec<_> =
        files.flat_map(|(row, input)| [false, true].map(|record| (row, input, record))).collect();
    let of_file = |&(row, input, has_record): &(&Row, Input, bool)| {
        let bytes = planted(row, input, has_record);
        let asked = if let Planting::Asked(setting) = row.planting { setting } else { "" };
        let of_cell = |option: &str| {
            let outcome = checked(&bytes, input, &format!("{option} {asked}"));
            let wrong = complaint(row, input, has_record, option, &outcome)?;
            let said = outcome.map_or_else(|error| error.to_string(), |report| report.to_string());
            Some(format!(
                "{}, {input:?}, record {has_record}, `{option}`: {wrong}\n{said}\n",
                row.name
            ))
        };
        options.iter().copied().filter_map(of_cell).collect::<String>()
    };
    let possible =
        files.par_iter().filter(|(_, input, has_record)| !has_record || input.has_record());
    let complaints: String = possible.map(of_file).collect();
    assert!(complaints.is_empty(), "{complaints}");
}
