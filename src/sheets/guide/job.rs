//! The steps for a router, a laser or a 3D printer, and the table of its programs.

use kurbo::Vec2;

use super::{GuideStep, Instruction, blank};
use crate::design::{
    Beam, BlankShape, Cutter, Design, HAIRLINE, Inks, Laser, Method, Origin, dial_settings,
    routers_without,
};
use crate::drawing::flow::Column;
use crate::font::can_print;
use crate::formats::Format;
use crate::formats::gcode::duration;
use crate::geometry::{EPSILON, INCH, Units, decimal};
use crate::input::spoken_list;
use crate::machining::{CLAMP_ROOM, Moves, Ply, Program, Toolpath, Work, filaments};
use crate::plan::{Face, Output, Plan, box_outputs};
use crate::rgb::Rgb;
use crate::sheets::Sheet;

/// A longer name of a board is left out of its files' names.
const LONGEST_NAME: usize = 20;

pub(super) fn file_name(face: &Face, rest: &str) -> String {
    let name = face.recipe.name();
    let board = if face.is_back { name.strip_suffix("-back").unwrap_or(name) } else { name };
    let is_shown = board.chars().count() <= LONGEST_NAME && board.chars().all(can_print);
    format!("{}{}-{rest}", if is_shown { board } else { "…" }, &name[board.len()..])
}

/// Every tool of a router's job, once each, in the order of their first use.
pub(super) fn tools(plan: &Plan) -> Vec<String> {
    let mut tools: Vec<(String, Option<f64>)> = Vec::new();
    for (face, path, _) in routed(plan) {
        let tool = described(face, path.cutter);
        // An ordinary bit cuts three times as deep as it is wide.
        let reach = Some(path.deepest).filter(|&mm| mm > 3.0 * path.cutter.diameter);
        match tools.iter_mut().find(|(other, _)| *other == tool) {
            Some((_, most)) => *most = most.iter().copied().chain(reach).reduce(f64::max),
            None => tools.push((tool, reach)),
        }
    }
    let units = plan.front.printer.units;
    let long = |mm: f64| format!(" that cuts {} deep", rounded_up(mm, units, 1.0));
    tools.into_iter().map(|(tool, reach)| tool + &reach.map_or(String::new(), long)).collect()
}

/// Each of a router's programs, with the thickness of its stock.
fn routed(plan: &Plan) -> impl Iterator<Item = (&Face, &Toolpath, f64)> {
    plan.faces().flat_map(|face| {
        face.programs().filter_map(move |program| match &program.moves {
            Moves::Routed(path) => Some((face, &**path, program.piece.thickness)),
            Moves::Burnt(_) => None,
        })
    })
}

/// To so many millimetres or sixteenths of an inch.
pub(super) fn rounded_up(mm: f64, units: Units, steps: f64) -> String {
    let step = steps * units.pick(INCH / 16.0, 1.0);
    units.tape((mm / step - EPSILON).ceil() * step)
}

fn described(face: &Face, cutter: Cutter) -> String {
    face.design.described_cutter(cutter, face.printer.units)
}

pub(super) fn table(plan: &Plan, column: &mut Column) {
    match plan.front.design.method {
        Method::Router => programs(plan, column),
        Method::Laser => cutting_files(&plan.front, column),
        Method::Paper | Method::Hand | Method::Printer => {}
    }
}

/// A laser's files have these names in every format.
fn cutting_files(face: &Face, column: &mut Column) {
    let design = &face.design;
    let row = |(number, output): (usize, &Output)| {
        let part = match output.ply {
            Ply::Top if design.print.outline => "the top: lines, holes and outline",
            Ply::Top => "the top: holes only",
            Ply::Layer => "a middle layer, pierced and not scored",
            Ply::Base => "the plain base",
        };
        let copies = output.ply.copies(design).to_string();
        vec![number.to_string(), file_name(face, &output.stem), part.into(), copies]
    };
    column.heading("The files, in cutting order");
    let mut rows: Vec<_> = (1..).zip(&face.job).map(row).collect();
    for (output, _) in box_outputs(face, Format::Svg, 1).unwrap_or_default() {
        rows.push(vec![
            (rows.len() + 1).to_string(),
            file_name(face, &output.stem),
            "the box’s parts".into(),
            "1".into(),
        ]);
    }
    column.table(&[0.04, 0.38, 0.48, 0.1], &["", "File", "For", "Cut"], &rows);
    if design.machine.model.is_none() {
        let Laser { cut, score, full_power } = design.machine.laser;
        let beam =
            |it: Beam| format!("{} × {}% at {} mm/min", it.passes, it.percent, it.speed.round());
        column.aside(&format!(
            "For a GRBL laser, make this board as G-code, and run it in laser mode ($32=1) with \
             $30={full_power}. It scores with {} and cuts with {}, in about {}.",
            beam(score),
            beam(cut),
            duration(face.minutes())
        ));
    }
}

fn programs(plan: &Plan, column: &mut Column) {
    let outputs = plan.faces().flat_map(|face| face.job.iter().map(move |output| (face, output)));
    let row = |(number, (face, output)): (usize, (&Face, &Output))| {
        let program = output.program()?;
        let cutter = program.cutter()?;
        let tool = format!("{}, {} rpm", described(face, cutter), cutter.rpm);
        let purpose = match output.ply.copies(&face.design) {
            1 => program.purpose(),
            copies => format!("{}, on {copies} sheets", program.purpose()),
        };
        let name = file_name(face, &format!("{}.{}", output.stem, output.extension));
        Some(vec![number.to_string(), name, purpose, tool, duration(program.minutes())])
    };
    let rows: Vec<_> = (1..).zip(outputs).filter_map(row).collect();
    column.heading("The programs, in running order");
    let header = ["", "File", "For", "Tool", "Time"];
    column.table(&[0.04, 0.33, 0.2, 0.31, 0.12], &header, &rows);
    let minutes = plan.faces().map(Face::minutes).sum();
    column.aside(&format!(
        "About {} in all. To get them all, make this board as G-code with no sheet named.",
        duration(minutes)
    ));
}

pub(super) fn router(plan: &Plan) -> Vec<Instruction> {
    let face = &plan.front;
    let sheet = &Sheet::of(&plan.front);
    let design = sheet.design;
    let units = sheet.units();
    let mut steps = vec![(GuideStep::SetUpTheMachine, setting_up(design))];
    if !design.cuts_outline() && face.split().is_none() {
        steps.extend(blank::steps(sheet));
    }
    let below =
        routed(plan).map(|(_, path, thickness)| path.deepest - thickness).fold(0.0, f64::max);
    let spoil = match below > 1.0 {
        true => format!(
            " The job cuts {} into the spoil board, which must be twice that thick.",
            rounded_up(below, units, 1.0)
        ),
        false => String::new(),
    };
    steps.extend([ (GuideStep::SetTheSpeed, speeds(plan)),
        (GuideStep::TrialCut, "Make this board’s trial strip (the coupon sheet) as G-code, cut it with \
             the tool that its header names, and try a real {piece}. If the cut chatters or burns, \
             change the feeds in the design’s machine settings.".into()),
        (GuideStep::HoldDown, format!(
            "{}{spoil} The first and last moves are {} above the face, so nothing may stand higher \
             than {}. Between cuts the tool stays low, so keep every clamp outside the job.",
            holding_down(plan),
            Units::Millimetres.show(design.machine.clamp_height),
            units.fine_at_most(0.8 * design.machine.clamp_height)
        )),
        (GuideStep::SetTheOrigin, format!(
            "Set X0 Y0 {}. After each change of tool, leave that alone and set Z0 again, \
             with the tool just touching an uncut part of the top face.",
            origin(face)
        )),
    ]);
    let count = face.job.len();
    let all = plan.faces().map(|face| face.job.len()).sum::<usize>();
    let run = |first: usize, last: usize| match last - first {
        0 => format!("Run program {first}, with its tool."),
        1 => format!("Run programs {first} and {last} in order, each with its own tool."),
        _ => format!("Run programs {first} to {last} in order, each with its own tool."),
    };
    let each = match (face.split(), face.programs().any(|program| program.piece.ply == Ply::Base)) {
        (Some(_), _) => " Clamp fresh stock and set the origin for each panel.",
        (None, true) => {
            " Each layer and the base is cut from a sheet of its own: clamp that, and set the origin again."
        }
        (None, false) => "",
    };
    let storage = design
        .storage
        .as_ref()
        .map_or(String::new(), |it| format!(" The job also cuts {}.", it.described(units)));
    steps.push((if plan.back.is_some() { GuideStep::CutTheFront } else { GuideStep::Cut }, format!(
        "{}{each}{storage} Try each in the air first, with Z0 well above the stock, and watch for clamps and \
         limits. Keep dust extraction on, and a hand near the stop.",
        run(1, count.max(1))
    )));
    if plan.back.is_some() {
        steps.extend([
            (GuideStep::TurnOver, turning_over(face)),
            (GuideStep::CutTheBack, run(count + 1, all.max(count + 1))),
        ]);
    }
    steps.extend(
        design
            .cuts_outline()
            .then(|| (GuideStep::FreeIt, "Saw through the tabs, and sand them flush.".into())),
    );
    steps
}

fn setting_up(design: &Design) -> String {
    let of_any = "The programs are for GRBL and LinuxCNC. On GRBL, see that laser mode is off ($32=0). \
                  For Easel, Mach3, Marlin or a Snapmaker, make this board again with that machine named.";
    design.machine.model.map_or(of_any, |model| model.before_starting).into()
}

fn speeds(plan: &Plan) -> String {
    let cutters: Vec<Cutter> = routed(plan).map(|(_, path, _)| path.cutter).collect();
    let mut speeds: Vec<u32> =
        cutters.iter().filter(|it| !it.kind.is_drill()).map(|it| it.rpm).collect();
    speeds.sort_unstable();
    speeds.dedup();
    let mut sentences = Vec::new();
    if cutters.iter().any(|cutter| cutter.kind.is_drill()) {
        sentences.push("The drill needs a spindle that turns as slowly as the table says, so never put it in a trim router.".into());
    }
    if plan.front.design.machine.router.has_dial {
        sentences.push("If your router is switched by hand, switch it on before each program, and off after it.".into());
        for rpm in speeds {
            let settings = spoken_list(&dial_settings(rpm), "and");
            let others = spoken_list(&routers_without(rpm), "or");
            sentences.extend(
                (!settings.is_empty()).then(|| format!("On a dial, {rpm} rpm is {settings}.")),
            );
            sentences.extend(
                (!others.is_empty())
                    .then(|| format!("Do not use {others}, which cannot turn at {rpm} rpm.")),
            );
        }
    } else {
        sentences.push("Each program starts the spindle, and stops it at the end.".into());
    }
    sentences
        .push("The feeds suit these speeds, so for another speed make the programs again.".into());
    sentences.join(" ")
}

fn holding_down(plan: &Plan) -> String {
    let face = &plan.front;
    let sheet = &Sheet::of(&plan.front);
    let units = sheet.units();
    let piece = face.programs().next().map(|program| &program.piece);
    let turned = if piece.is_some_and(|it| it.is_turned) {
        " The board lies with its top to the left."
    } else {
        ""
    };
    let in_the_waste = format!(
        "Screw or clamp it flat on a spoil board, square to the axes, within {} of its edges.",
        units.pick("3/4 in", "20 mm")
    );
    match (face.split().is_some(), piece.filter(|_| sheet.design.cuts_outline())) {
        (true, Some(_)) => format!(
            "Cut stock for each panel to the size in its program’s header, and lay it as that says. {in_the_waste}"
        ),
        (true, None) => format!(
            "The programs do not cut the panels out. First do that in your CAM program, from each \
             one’s DXF, with a {} or finer. Fix each down with double-sided tape, as its header says.",
            described(face, sheet.design.end_mill())
        ),
        (false, Some(_)) => {
            format!("Start from stock of at least {}.{turned} {in_the_waste}", stock_to_buy(face))
        }
        (false, None) => {
            let stops = match plan.back {
                Some(_) if sheet.design.blank.shape != BlankShape::Square => {
                    " Lay its top-to-bottom centre line along an axis, carry both ends of it down onto the \
 spoil board, and draw round the blank."
                }
                Some(_) => {
                    " First screw down three low stops, two along its front edge and one at its left, and push it against them."
                }
                None => "",
            };
            format!(
                "Start from the finished blank, {}.{turned} Fix it flat on a spoil board, square to \
                 the axes, with double-sided tape or low clamps at its edges.{stops}",
                blank::size(sheet)
            )
        }
    }
}

/// The blank's own rectangle, or a larger one if a machine cuts the board out of it.
pub(super) fn stock_to_buy(face: &Face) -> String {
    let sheet = &Sheet::of(face);
    let is_cut_out = |program: &&Program| {
        [Work::Outline, Work::Pins].into_iter().any(|work| program.piece.operations.has(work))
    };
    let Some(Program { piece, moves, .. }) = face.programs().find(is_cut_out) else {
        return blank::stock_in_words(sheet);
    };
    // A laser needs only an edge to pin down.
    let size = match moves {
        Moves::Routed(_) => piece.stock_size(),
        Moves::Burnt(_) => piece.work_area(piece.margin + Vec2::splat(INCH / 4.0)),
    };
    let units = sheet.units();
    let [wide, deep] =
        [size.width, size.height].map(|mm| rounded_up(mm, units, units.pick(4.0, 5.0)));
    if wide == deep { format!("{wide} square") } else { format!("{wide} wide by {deep} deep") }
}

fn origin(face: &Face) -> String {
    let design = &face.design;
    let units = face.printer.units;
    let is_cut_out = design.cuts_outline() && design.method == Method::Router;
    match design.machine.origin {
        Origin::Centre if is_cut_out || design.method == Method::Laser => {
            "at the centre of the stock".into()
        }
        Origin::Centre => "at the centre of the blank, where its centre lines cross".into(),
        Origin::Corner if is_cut_out => format!(
            "near the stock’s front left corner, {} from each edge",
            units.pick("1 in".into(), units.size(CLAMP_ROOM))
        ),
        Origin::Corner if design.method == Method::Laser => {
            "just inside the front left corner of the stock".into()
        }
        Origin::Corner => "at the front left corner of the blank".into(),
    }
}

fn turning_over(front: &Face) -> String {
    let piece = front.programs().next().map(|program| &program.piece);
    let way = piece.map_or("left to right", |piece| piece.turning_over());
    match piece.and_then(|piece| piece.pins.first()) {
        Some(pin) => format!(
            "Unclamp the stock, and clear the dust. Push two {} dowels into the holes in the spoil \
             board, cut short enough to stay below the face. Turn the stock over {way}, set it on \
             the dowels, and clamp it as before. Do not move X0 Y0.",
            front.printer.units.nominal(pin.diameter)
        ),
        None if front.design.blank.shape != BlankShape::Square => format!(
            "Free the blank, and clear the dust. Turn it over {way}, set it in its outline with the \
             centre line’s ends on their marks, and fix it as before. Do not move X0 Y0."
        ),
        None => format!(
            "Free the blank, and clear the dust. Turn it over {way}, push it against the same three \
             stops, and fix it as before. Do not move X0 Y0."
        ),
    }
}

pub(super) fn laser(face: &Face) -> Vec<Instruction> {
    let sheet = &Sheet::of(face);
    let units = sheet.units();
    let design = sheet.design;
    let has_outline = face.operations.has(Work::Outline);
    let proof = match face.split() {
        Some(_) => {
            "Each panel must measure what the cut list says, either way round, plus any kerf".into()
        }
        None if !has_outline => format!("The holes must be {} apart", units.both(design.spacing())),
        None => format!("The outline must measure {}, plus any kerf", blank::overall(sheet)),
    };
    let of_any = "Open each file in your laser’s software, and look at what each colour will do before you \
                  start. Some software, such as the Glowforge app, cuts every line until you set it to Score.";
    let first = design.machine.model.map_or(of_any, |model| model.before_starting);
    let joints = match design.is_boxed {
        true => format!(
            " The box’s joints are for stock of {}, so if yours measures otherwise, give that thickness too.",
            units.both(design.stock.thickness())
        ),
        false => String::new(),
    };
    let origin = match design.machine.model {
        Some(_) => String::new(),
        None => format!(" For G-code, set X0 Y0 {}.", origin(face)),
    };
    vec![
        (GuideStep::LoadTheJob, format!("{first} {}", colours(design))),
        (
            GuideStep::TrialCut,
            format!(
                "Make this board’s trial strip (the coupon sheet), cut it to find the power and speed, \
             and try a real {{piece}}. If the {} hole comes out wide, add the difference to any kerf \
             that you gave, and make the files again.{joints}",
                units.size(design.hole())
            ),
        ),
        (GuideStep::CheckTheScale, format!("Look at the size in the laser’s software. {proof}.")),
        (
            GuideStep::Focus,
            format!(
                "Pin or tape it down outside the job, since a bowed sheet is not cut through. Focus on \
             its top face.{origin}"
            ),
        ),
        (
            GuideStep::Cut,
            "Turn on the extraction, frame the job with the beam off, and stay with the machine. \
             Cut each file in the table’s order, as often as it says, from fresh stock."
                .into(),
        ),
    ]
}

/// What each colour of a cutting file stands for.
fn colours(design: &Design) -> String {
    let Inks { outline, hole, score, engrave, .. } = design.machine.inks;
    let name = |colour: Rgb| match colour {
        Rgb(255, 0, 0) => "red".into(),
        Rgb(0, 0, 255) => "blue".into(),
        Rgb(255, 0, 255) => "magenta".into(),
        Rgb::BLACK => "black".into(),
        other => other.hex(),
    };
    if !design.print.outline {
        return format!(
            "The file holds only the holes, in {}, so saw each sheet to size yourself.",
            name(hole)
        );
    }
    let lettering = match design.has_lettering() {
        false => String::new(),
        true => format!("engrave the lettering ({}), ", name(engrave)),
    };
    let cuts = match hole == outline {
        true => format!("cut the holes and then the outline (both {})", name(hole)),
        false => format!("cut the holes ({}) and then the outline ({})", name(hole), name(outline)),
    };
    let draw = if design.machine.inks.score_width > HAIRLINE { "engrave" } else { "score" };
    format!("In this order, {lettering}{draw} the lines ({}), and {cuts}.", name(score))
}

pub(super) fn printer(face: &Face) -> Vec<Instruction> {
    let files = match face.split() {
        Some(split) => {
            let [first, last] =
                [1, split.top.pieces.len()].map(|it| file_name(face, &format!("solid-{it}.3mf")));
            format!("{first} to {last}, one at a time,")
        }
        None => file_name(face, "solid.3mf"),
    };
    let supports = match face.design.back {
        Some(_) => "The back’s holes face the bed, and their roofs are short bridges.",
        None => "It needs no supports.",
    };
    let numbered = (1..)
        .zip(filaments(&face.design))
        .map(|(number, (name, _))| format!("{number} for {name}"));
    let colours = match face.design.print.outline {
        true => format!(
            " If your printer changes filament, the file is painted with filament {}.",
            spoken_list(&numbered.collect::<Vec<_>>(), "and")
        ),
        false => String::new(),
    };
    let trial = format!(
        "Print {}{}, and try a {{piece}} in each hole. Printed holes come out small, so each is wider \
         than the board’s own by the figure beside it, in millimetres. If the best is not {}, make \
         the kit again with that figure as the clearance.",
        file_name(face, "coupon.3mf"),
        if face.design.prints_pegs() { " and one plate of pegs" } else { "" },
        decimal(face.design.machine.clearance, 2)
    );
    vec![
        (GuideStep::TrialPrint, trial),
        (
            GuideStep::SliceIt,
            format!(
                "Import {files} into your slicer, in millimetres and at 100%, flat with the holes up. \
             {supports}{colours} The slicer gives the time. Bambu Studio may say that it loads only \
             the geometry, which is all that it needs."
            ),
        ),
        (
            GuideStep::PrintTheBoard,
            "Level and clean the bed, and use a brim of up to 5 mm: a wide, flat \
             print lifts at its corners. Let the bed cool before you lift it off."
                .into(),
        ),
    ]
}
