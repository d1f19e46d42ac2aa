//! What a plan tells the maker: settings that may spoil the work or hurt someone, and what to do next.

use super::SheetKind::{Counters, Coupon, Cut, Drill, Guide, Jig, Paint, Play};
use super::{Contents, Face, MakeOptions, Placement, SheetKind};
use crate::design::{
    Cutter, CutterKind, Design, FORMAT, Key, Material, Method, ModelKind, NAMES, PLACEHOLDER,
    Paper, SHEET, Trial, dial_settings, standard_drill,
};
use crate::formats::Format;
use crate::formats::gcode::duration;
use crate::geometry::{EPSILON, INCH, Length, Units};
use crate::machining::{Moves, Operations, Program, Stage, Toolpath, Work, Workpiece};
use crate::message::{Message, message};
use crate::{Error, ErrorKind, Recipe, Result};

/// What a laser takes out of sheet stock, in millimetres.
const LIKELY_KERF: std::ops::RangeInclusive<f64> = 0.03..=0.6;
const TYPICAL_KERF: Length = Length::millimetres(0.15);
/// The longest collar among standard guide bushings.
const LONGEST_COLLAR: f64 = INCH * 9.0 / 16.0;

/// A refusal of the inscription, with a larger board as its fix if it has no other.
pub(super) fn with_more_room(error: Error, recipe: &Recipe, may_resize: bool) -> Error {
    if !may_resize || !error.fix().is_empty() || error.kind() != ErrorKind::NoRoomForWords {
        return error;
    }
    // Once a board cannot be split, no larger one can, and each try at that is slow.
    let ends_the_search = |larger: &Design| {
        !Placement::of(larger).is_err_and(|it| it.kind() == ErrorKind::NoRoomForWords)
    };
    let found = Trial::new(recipe).larger(&ends_the_search);
    error.with_fix(Trial::fix(found.filter(|it| it.gives(&|it| Placement::of(it).is_ok()))))
}

/// The warnings about an inscription, or the refusal of its colour.
pub(super) fn of_inscription(design: &Design) -> Result<Vec<Error>> {
    if !design.has_lettering() || design.is_paper() {
        return Ok(Vec::new());
    }
    let machine = &design.machine;
    if [machine.inks.hole, machine.inks.outline].iter().any(|cut| cut.is_like(machine.inks.engrave))
    {
        let message = format!(
            "the inscription's colour, {}, is too like one that cuts, so a laser could cut it out",
            machine.inks.engrave.hex()
        );
        let hint = message!(
            "make ",
            Key::EngraveColour,
            " unlike ",
            Key::HoleColour,
            " and ",
            Key::OutlineColour
        );
        return Err(Error::new(message).with_hint(hint).about(Key::EngraveColour));
    }
    let left_out = Error::new("a cutting file without its outline has no inscription either")
        .with_hint(message!("trace it from ", Paint))
        .about(Key::Inscription);
    Ok((!design.print.outline).then_some(left_out).into_iter().collect())
}

/// A warning for a board that was meant to be one of a batch.
pub(super) fn unfilled_name(design: &Design) -> Option<Error> {
    [&design.title, &design.inscription].iter().any(|text| text.contains(PLACEHOLDER)).then(|| {
        Error::new(format!("with no list of names, the board says `{PLACEHOLDER}` itself"))
            .with_hint("give a list, or write the name in its place")
            .about(NAMES)
    })
}

/// The warnings about one face's machine files.
pub(super) fn of_machine(face: &Face) -> Vec<Error> {
    let design = &face.design;
    // A jig may be cut by laser, whatever the board is made of.
    let is_for_jig = face.has(Jig) && !face.has(Cut);
    let is_drawn = face.outputs.iter().any(|it| {
        matches!(it.contents, Contents::Drawing(..) | Contents::Nest(..) | Contents::HoleList(_))
    });
    let mut warnings = Vec::from_iter(unlikely_kerf(design));
    warnings.extend(misplaced_kerf(design).filter(|_| !is_for_jig && is_drawn));
    warnings.extend(confused_inks(design).filter(|_| is_drawn));
    warnings.extend(foreign_program(face));
    warnings.extend(thin_jig(design).filter(|_| face.has(Jig)));
    for program in face
        .outputs
        .iter()
        .chain(face.job.iter().filter(|_| face.has(Guide)))
        .filter_map(|output| output.program())
    {
        let Moves::Routed(path) = &program.moves else { continue };
        let of_cutter = [too_fast, off_the_dial, too_deep, fed_too_fast, drill]
            .map(|rule| rule(design, path.cutter));
        for warning in of_cutter.into_iter().chain([too_short(design, path)]).flatten() {
            if !warnings.contains(&warning) {
                warnings.push(warning);
            }
        }
    }
    warnings
}

/// Two cuts may share a colour, and so may two kinds of mark, but a mark must not look like a cut.
fn confused_inks(design: &Design) -> Option<Error> {
    let inks = design.machine.inks;
    if [inks.hole, inks.outline].iter().any(|cut| cut.is_like(inks.score)) && design.print.outline {
        let message = format!(
            "the lines' colour, {}, is too like one that cuts, so a laser could cut the top apart",
            inks.score.hex()
        );
        let hint = message!(
            "make ",
            Key::ScoreColour,
            " unlike ",
            Key::HoleColour,
            " and ",
            Key::OutlineColour
        );
        return Some(Error::new(message).with_hint(hint).about(Key::ScoreColour));
    }
    let model = design.machine.model?;
    let ModelKind::Laser(own) = model.kind else { return None };
    (inks != own).then(|| {
        let message = format!("these are not the colours that the {} is set up for", model.name);
        Error::new(message)
            .with_hint("see that its software gives each colour the right operation")
            .about(Key::Model)
    })
}

fn foreign_program(face: &Face) -> Option<Error> {
    let model = face.design.machine.model.filter(|model| model.method() == Method::Laser)?;
    face.outputs.iter().any(|output| output.format == Format::Gcode).then(|| {
        Error::new(format!("the G-code is for a GRBL laser, which the {} may not be", model.name))
            .with_hint(message!("leave out ", FORMAT, " to get the files that it takes"))
            .about(Key::Model)
    })
}

fn too_fast(design: &Design, cutter: Cutter) -> Option<Error> {
    let rpm = cutter.rpm;
    let most = cutter.kind.fastest_rpm(cutter.diameter);
    (rpm > most).then(|| {
        let name = design.described_cutter(cutter, design.units);
        Error::new(format!("{rpm} rpm is too fast for a {name}, which takes {most} at most"))
            .with_fix(vec![Key::Spindle.to(most)])
            .about(Key::Spindle)
    })
}

fn off_the_dial(design: &Design, cutter: Cutter) -> Option<Error> {
    let is_dialled = design.machine.router.has_dial && !cutter.kind.is_drill();
    let is_safe = cutter.rpm <= cutter.kind.fastest_rpm(cutter.diameter);
    (is_dialled && is_safe && dial_settings(cutter.rpm).is_empty()).then(|| {
        Error::new(format!(
            "no common trim router turns at {} rpm, and the feeds are for that speed",
            cutter.rpm
        ))
        .with_hint(message!("unless your spindle does, leave out ", Key::Spindle))
        .about(Key::Spindle)
    })
}

fn too_deep(design: &Design, cutter: Cutter) -> Option<Error> {
    (matches!(cutter.kind, CutterKind::EndMill | CutterKind::Ball)
        && cutter.step_down > cutter.diameter / 2.0 + EPSILON)
        .then(|| {
            let step = design.units.both(cutter.step_down);
            let name = design.described_cutter(cutter, design.units);
            Error::new(format!(
                "passes of {step} may break a {name}, which takes half its diameter"
            ))
            .with_hint(message!("leave out ", Key::StepDown, ", and each tool gets its own"))
            .about(Key::StepDown)
        })
}

fn fed_too_fast(design: &Design, cutter: Cutter) -> Option<Error> {
    let fastest = cutter.feed.max(cutter.plunge_feed);
    let suited = design.suited_cutter(cutter.kind, cutter.diameter, cutter.rpm).feed;
    (fastest > 2.0 * suited).then(|| {
        let name = design.described_cutter(cutter, design.units);
        Error::new(format!(
            "a feed of {} mm/min may break a {name}, which suits {suited}",
            fastest.round()
        ))
        .with_hint(message!(
            "leave out ",
            Key::Feed,
            " and ",
            Key::PlungeFeed,
            ", and each tool gets its own"
        ))
        .about(Key::Feed)
    })
}

fn too_short(design: &Design, path: &Toolpath) -> Option<Error> {
    /// In diameters: the longest end mills that are commonly sold.
    const LONGEST_REACH: f64 = 7.0;
    (path.deepest > LONGEST_REACH * path.cutter.diameter && !path.cutter.kind.is_drill()).then(
        || {
            let name = design.described_cutter(path.cutter, design.units);
            let depth = design.units.both(path.deepest);
            Error::new(format!("a {name} has to go {depth} deep, and few are so long"))
                .with_hint(message!(
                    "use a larger ",
                    Key::Tool,
                    ", or for the outline a larger ",
                    Key::EndMill
                ))
                .about(Key::Tool)
        },
    )
}

fn drill(design: &Design, cutter: Cutter) -> Option<Error> {
    let warning = Error::new(format!(
        "this plunges a {}, which needs a spindle that can turn as slowly as {} rpm, and a trim \
         router cannot; an end mill can cut the same holes at a router's speed",
        design.described_cutter(cutter, design.units),
        cutter.kind.fastest_rpm(cutter.diameter)
    ));
    cutter
        .kind
        .is_drill()
        .then(|| warning.with_fix(design.milling_instead(cutter)).about(Key::Tool))
}

/// Where a small ball mills the bowls, and one of their own size would take under half the time.
pub(super) fn quicker_bit(face: &Face) -> Option<Message> {
    let design = &face.design;
    let cutter = face.operations.cutter(Work::Holes)?;
    let own = standard_drill(design.stock.bore().cutter)?;
    if cutter.kind != CutterKind::Ball || cutter.diameter >= own.mm - EPSILON {
        return None;
    }
    let is_for_bowls =
        |program: &&Program| program.works.iter().any(|it| matches!(it, Work::Rough | Work::Holes));
    let mut plunged = design.clone();
    plunged.machine.tool = Some(own.mm);
    let mut now = 0.0;
    let mut then = 0.0;
    for program in face.programs().filter(is_for_bowls) {
        now += program.minutes();
        if program.stage == Stage::Cut {
            let operations = Operations::for_accessory(&plunged, plunged.hole_cutter());
            let piece = Workpiece { operations, ..(*program.piece).clone() };
            then += Program::all_for(piece, &plunged).ok()?.first()?.minutes();
        }
    }
    (2.0 * then < now).then(|| {
        let bit = design.bit_with_size(design.units);
        let [now, then] = [now, then].map(duration);
        message!(format!("A {bit} would plunge the bowls in about {then}, not {now}, if your router takes one: use "), Key::Tool.to(own) )
    })
}

fn unlikely_kerf(design: &Design) -> Option<Error> {
    let kerf = design.machine.kerf;
    (kerf > 0.0 && !LIKELY_KERF.contains(&kerf)).then(|| {
        Error::new(format!(
            "a kerf of {} is unlikely: most lasers cut 0.1 to 0.3 mm wide",
            Units::Millimetres.show(kerf)
        ))
        .with_hint(message!("check its unit; a router's cutter is ", Key::Tool))
        .with_fix(if is_for_laser(design) { vec![Key::Kerf.to(TYPICAL_KERF)] } else { Vec::new() })
        .about(Key::Kerf)
    })
}

fn is_for_laser(design: &Design) -> bool {
    design.stock.material() == Material::Laser
}

fn misplaced_kerf(design: &Design) -> Option<Error> {
    (design.machine.kerf > 0.0 && !is_for_laser(design)).then(|| {
        Error::new(format!(
            "a kerf is for a laser, and this board is {}: holes in its cutting SVG and DXF are \
             drawn {} too small for any other tool",
            design.stock.material().noun(),
            Units::Millimetres.show(design.machine.kerf)
        ))
        .with_hint(message!("leave the kerf out, or use ", Key::Material.to("laser")))
        .about(Key::Kerf)
    })
}

fn thin_jig(design: &Design) -> Option<Error> {
    let thickness = design.machine.jig_thickness;
    (design.machine.bushing.is_some() && thickness < LONGEST_COLLAR - EPSILON).then(|| {
        Error::new(format!(
            "a jig of {} is thinner than a bushing's collar, which may be {} long and would \
             then stand on the board",
            design.units.both(thickness),
            design.units.both(LONGEST_COLLAR)
        ))
        .with_fix(vec![Key::JigThickness.to(Length::inches(0.625))])
        .with_hint("or measure your collar, and keep this thickness if the collar is shorter")
        .about(Key::JigThickness)
    })
}

pub(super) fn next_step(front: &Face, back: Option<&Face>, options: &MakeOptions) -> Message {
    let mut step = for_the_front(front, &options.sheets);
    if front.design.is_paper() && options.sheets.is_empty() {
        step = message!(
            step,
            "; with no printer, add ",
            Guide,
            " with ",
            SHEET,
            ", and draw the board from its table"
        );
    }
    let is_turned_over = front.design.method != Method::Printer
        && [Drill, Cut, Jig].into_iter().any(|sheet| front.has(sheet));
    let way =
        front.programs().next().map_or("left to right", |program| program.piece.turning_over());
    match back.filter(|_| is_turned_over) {
        Some(back) => {
            message!(step, "; for the ", back.recipe.name(), " files, turn the blank over ", way)
        }
        None => step,
    }
}

fn for_the_front(face: &Face, named: &[SheetKind]) -> Message {
    let printer = &face.printer;
    let files = &face.outputs;
    let to_scale = [Drill, Play, Paint, Jig, Coupon, Counters];
    let has_a_program = files.iter().any(|file| file.format == Format::Gcode);
    let model = face.design.machine.model.filter(|_| face.has(Guide));
    let step = if let Some(model) = model {
        format!(
            "read the guide, whose first step says what to look at before you start the {}",
            model.name
        )
    } else if has_a_program && face.design.is_cut_by_laser() {
        "read the G-code's header, set the laser and origin as it says, and try the power on scrap"
            .into()
    } else if has_a_program {
        "read each program's header, which gives the order to run them in, and try it in the air first"
            .into()
    } else if files
        .iter()
        .any(|it| matches!(it.contents, Contents::Solid(..) | Contents::Print(..)))
    {
        "open the solid in your slicer or CAM, in millimetres and at 100%".into()
    } else if files.iter().any(|file| file.sheet == Cut && file.panel.is_some()) {
        "cut the panels from the cut files, and join them as the guide's map shows".into()
    } else if !matches!(face.design.method, Method::Hand | Method::Paper) && face.has(Guide) {
        "read the guide, which says what the machine needs".into()
    } else if let Some(file) = to_scale.into_iter().find_map(|sheet| face.find(sheet, Format::Pdf))
    {
        match printer.paper {
            Paper::Full => format!("have {} printed at 100%, and measure it", file.name),
            Paper::Sheet { .. } => format!(
                "print {} at 100% (\"Actual size\"), and check that its {} {}",
                file.name,
                if matches!(file.sheet, Play | Counters) {
                    "ruler measures"
                } else {
                    "rulers measure"
                },
                printer.units.both(printer.ruler_length())
            ),
        }
    } else if *named == [Coupon] {
        "cut the trial strip in scrap, and try your pieces in it".into()
    } else if let Some(file) = files.iter().find(|file| file.format == Format::Png) {
        format!(
            "have {} printed at {} dots an inch, and measure it",
            file.name, face.design.print.dpi
        )
    } else if files.iter().all(|file| file.format == Format::Pdf) {
        "print and read".into()
    } else {
        format!(
            "open the files in your own software, and check that the holes are {} apart",
            printer.units.both(face.design.spacing())
        )
    };
    step.into()
}
