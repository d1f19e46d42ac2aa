//! What holds for any design that is drawn from the table of settings. `DESIGNS=1000..3000` tries
//! other seeds.

use boardwright::{CheckOptions, Error, File, Kit, MakeOptions, Recipe, check_file, make_batch};
use kurbo::{BezPath, ParamCurve, ParamCurveNearest, Point};
use rayon::prelude::*;

use crate::support::samples::{random_design, set};
use crate::support::{INCH, pdf, svg};

/// A change to the table of settings or of samples gives these seeds other designs.
const ONCE_FAILED: [u64; 11] = [32, 44, 98, 1026, 1195, 1224, 1373, 1900, 1910, 1985, 3351];

type Outcome = Result<(), String>;

fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Outcome {
    if holds { Ok(()) } else { Err(otherwise()) }
}

#[test]
fn every_design_is_made_soundly_or_refused_with_a_fix_that_works() {
    let seeds: Vec<u64> = match std::env::var("DESIGNS") {
        Ok(range) => {
            let (first, end) = range.split_once("..").unwrap();
            (first.parse().unwrap()..end.parse().unwrap()).collect()
        }
        Err(_) => (0..30).chain(ONCE_FAILED).collect(),
    };
    let failure = |seed: u64| {
        let (recipe, words) = random_design(seed);
        let outcome =
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| try_out(recipe, seed)));
        let why = outcome.unwrap_or(Err("it panicked".into())).err()?;
        Some(format!("seed {seed}: {words}\n    {why}"))
    };
    let failures: Vec<String> = seeds.into_par_iter().filter_map(failure).collect();
    assert!(failures.is_empty(), "\n{}", failures.join("\n"));
}

fn try_out(mut recipe: Recipe, seed: u64) -> Outcome {
    let options = MakeOptions::default();
    let kit = match boardwright::make(&recipe, &options) {
        Ok(kit) => kit,
        Err(error) if error.fix().is_empty() => {
            return require(error.hint().is_some(), || format!("no advice for: {error}"));
        }
        Err(error) => {
            recipe = mended(&recipe, &error);
            match boardwright::make(&recipe, &options) {
                Ok(kit) => kit,
                // Another setting may be refused for a reason of its own, that only its giver can mend.
                Err(next) => {
                    let is_another = next.setting() != error.setting() && next.fix().is_empty();
                    return require(is_another && next.hint().is_some(), || {
                        format!("after {error}: {next}")
                    });
                }
            }
        }
    };
    warnings_are_cured(&recipe, &kit)?;
    all_pass(&recipe, &kit.files)?;
    kit.files.iter().try_for_each(nothing_touches)?;
    all_agree(&kit)?;
    if seed.is_multiple_of(4) { beds_pass(&recipe) } else { Ok(()) }
}

fn mended(recipe: &Recipe, error: &Error) -> Recipe {
    let mut recipe = recipe.clone();
    error.fix().iter().for_each(|change| set(&mut recipe, change.setting.name, &change.value));
    recipe
}

fn warnings_are_cured(recipe: &Recipe, kit: &Kit) -> Outcome {
    for warning in kit.warnings.iter().filter(|warning| !warning.fix().is_empty()) {
        let again = boardwright::make(&mended(recipe, warning), &MakeOptions::default());
        let again = again.map_err(|error| format!("after {warning}: {error}"))?;
        let is_gone = again.warnings.iter().all(|it| it.message() != warning.message());
        require(is_gone, || format!("its fix does not cure: {warning}"))?;
    }
    Ok(())
}

fn is_any(file: &File, parts: &[&str]) -> bool {
    parts.iter().any(|part| file.name.contains(part))
}

fn is_a_program(file: &File) -> bool {
    is_any(file, &[".gcode", ".nc", ".cnc", ".ngc", ".tap"])
}

/// Alone, and against the board file.
fn all_pass(recipe: &Recipe, files: &[File]) -> Outcome {
    let font = recipe.settings().into_iter().find(|(key, _)| *key == "font");
    let mut board = Recipe::from_toml("mine", recipe.to_toml().unwrap().as_bytes()).unwrap();
    font.inspect(|(key, name)| set(&mut board, key, name));
    // A job is simulated once, from the program that finishes its holes.
    let unmeasured = [
        "-guide",
        "-rules",
        "-card",
        "-box",
        "-pieces",
        "-coupon",
        "-counters",
        "-solid",
        "-engrave",
        "-rough",
        "-outline",
    ];
    for file in files.iter().filter(|file| !is_any(file, &unmeasured)) {
        let mut options = CheckOptions::default();
        options.set("games", "0").unwrap();
        for name in CheckOptions::other_programs(&file.name) {
            let other = files.iter().find(|other| other.name == name);
            other.map(|other| options.program(&name, other.bytes.clone()));
        }
        let alone = options.clone();
        options.board(board.clone());
        for (how, options) in [("alone", &alone), ("with its board", &options)] {
            match check_file(&file.name, &file.bytes, options) {
                Ok(report) => require(report.ok, || {
                    format!(
                        "{} {how}: {:?}",
                        file.name,
                        report.problems.first().map(|it| &it.message)
                    )
                })?,
                Err(error) => {
                    // A base, or a panel at the very edge, has no holes to measure.
                    let is_plain = error.to_string().contains("holds no full-size board");
                    let is_too_long =
                        is_a_program(file) && error.to_string().contains("over the limit");
                    require(
                        (is_plain && is_any(file, &["-cut-", "-batch-base"])) || is_too_long,
                        || format!("{} {how}: {error}", file.name),
                    )?;
                }
            }
        }
    }
    Ok(())
}

fn beds_pass(recipe: &Recipe) -> Outcome {
    let mut recipe = recipe.clone();
    set(&mut recipe, "inscription", "{name}");
    match make_batch(&recipe, &MakeOptions::default(), b"Bo\nOoo\nAnna Lund\n") {
        Ok(batch) => batch.beds.iter().try_for_each(|bed| bed_passes(bed, &batch.beds)),
        Err(error) => require(!error.advice().is_empty(), || format!("no advice for: {error}")),
    }
}

fn bed_passes(bed: &File, beds: &[File]) -> Outcome {
    if is_any(bed, &[".3mf", "-engrave", "-rough", "-outline"]) {
        return Ok(());
    }
    let mut options = CheckOptions::default();
    options.set("games", "0").unwrap();
    for name in CheckOptions::other_programs(&bed.name) {
        beds.iter().find(|it| it.name == name).map(|it| options.program(&name, it.bytes.clone()));
    }
    match check_file(&bed.name, &bed.bytes, &options) {
        Ok(report) => require(report.ok, || {
            format!("{}: {:?}", bed.name, report.problems.first().map(|it| &it.message))
        }),
        Err(error) => {
            let is_for_bases = error.to_string().contains("a base's program or a split base");
            let is_too_long = error.to_string().contains("over the limit");
            require(is_for_bases || is_too_long, || format!("{}: {error}", bed.name))
        }
    }
}

/// In a cutting file, the edge and the joints leave a wall round each hole and well, and no letter
/// touches any of them or a scored line.
fn nothing_touches(file: &File) -> Outcome {
    if !(file.name.contains("-cut") && file.name.ends_with(".svg")) {
        return Ok(());
    }
    let drawing = svg::read(std::str::from_utf8(&file.bytes).unwrap());
    let on = |layer: &'static str| {
        drawing.paths.iter().filter(move |it| it.layer == layer).map(|it| &it.outline)
    };
    let distance = |at: Point, paths: &[&BezPath]| {
        let sides = paths.iter().flat_map(|path| path.segments());
        sides.map(|side| side.nearest(at, 1e-3).distance_sq).fold(f64::MAX, f64::min).sqrt()
    };
    let edge: Vec<_> = on("outline").collect();
    for circle in &drawing.circles {
        let wall = distance(circle.center, &edge) - circle.radius;
        require(wall > INCH / 16.0 - 0.02, || {
            format!("{}: a wall of {wall} mm at {}", file.name, circle.center)
        })?;
    }
    let others: Vec<_> = on("outline").chain(on("score")).chain(on("storage")).collect();
    for at in on("engrave").flat_map(BezPath::segments).step_by(3).map(|side| side.start()) {
        let to_circles = drawing.circles.iter().map(|it| it.center.distance(at) - it.radius);
        let gap = to_circles.fold(distance(at, &others), f64::min);
        require(gap > 0.2, || format!("{}: a letter at {at} is {gap} mm from a cut", file.name))?;
    }
    Ok(())
}

/// The summary, the template, the guide and the programs name the same bit, stock and files.
fn all_agree(kit: &Kit) -> Outcome {
    let words = |part: &str| {
        let file = kit
            .files
            .iter()
            .find(|file| file.name.ends_with(part) && !file.name.contains("-back-"));
        file.map(|file| pdf::words(&file.bytes).replace('\u{A0}', " "))
    };
    let (Some(guide), Some(template)) = (words("-guide.pdf"), words("-drill.pdf")) else {
        return Ok(());
    };
    let programs: Vec<&File> = kit.files.iter().filter(|file| is_a_program(file)).collect();
    for bit in [
        "Forstner bit",
        "brad-point bit",
        "twist drill",
        "ball-nose bit",
        "core-box bit",
        "end mill",
    ] {
        let is_named = kit.summary.contains(bit)
            || template.contains(bit)
            || programs.iter().any(|it| it.description.to_string().contains(bit));
        require(!is_named || guide.contains(bit), || format!("the guide has no {bit}"))?;
    }
    let stock = kit.summary.split(':').next().unwrap();
    for (in_summary, in_guide) in [
        ("hardboard", "hardboard"),
        ("MDF", "MDF"),
        ("plywood", "plywood"),
        ("laser", "laser plywood"),
        ("plastic", "filament"),
    ] {
        let list = guide.split("Step by step").next().unwrap();
        require(!stock.contains(in_summary) || list.contains(in_guide), || {
            format!("the guide's list has no {in_guide}")
        })?;
    }
    let (list, steps) = guide.split_once("Step by step").unwrap();
    require(!steps.contains("the backer") || list.contains("Backer"), || {
        "the backer is in no list".into()
    })?;
    for named in guide.split(' ').filter(|word| {
        ["-cut", "-engrave", "-solid"].iter().any(|it| word.contains(it))
            && !word.starts_with("laser-")
    }) {
        let named = named.trim_end_matches([',', '.']);
        let is_written = kit
            .files
            .iter()
            .any(|it| it.name == named || it.name.starts_with(&format!("{named}.")));
        require(is_written, || format!("the guide names {named}, which is not written"))?;
    }
    programs.iter().try_for_each(|it| {
        require(guide.contains(&it.name), || format!("the guide leaves out {}", it.name))
    })
}
