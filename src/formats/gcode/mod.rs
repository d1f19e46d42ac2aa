//! G-code for a three-axis router, in the part of the language that GRBL and LinuxCNC share.

mod cuts;
mod order;
mod program;

use kurbo::{Point, Vec2};

use super::Record;
use crate::design::{Bit, Bore, Machine, Origin};
use crate::drawing::{Hole, Layer, Template};
use crate::geometry::{Units, decimal};
use crate::{Error, Result, limits};
use cuts::Method;
use program::Program;

/// Long enough for a hobby spindle to reach its speed.
const SPIN_UP_SECONDS: u32 = 5;

/// What the drawing does not say.
pub(crate) struct Setup<'a> {
    pub title: &'a str,
    pub machine: &'a Machine,
    /// The cutter's shape and diameter, and whether it goes right through.
    pub tool: Bore,
    pub stock: &'a str,
    pub thickness: f64,
    /// Moves the drawing's origin to the machine's.
    pub shift: Vec2,
    /// Whether the job was turned to fit the bed.
    pub turned: bool,
    /// For errors. The program itself is always in millimetres.
    pub units: Units,
}

pub(crate) struct Gcode {
    pub text: String,
    /// Without time for speeding up and slowing down.
    pub minutes: f64,
}

pub(crate) fn write(template: &Template, setup: &Setup, record: &Record) -> Result<Gcode> {
    let (machine, tool) = (setup.machine, setup.tool);
    let holes: Vec<Hole> = template
        .drawing
        .holes()
        .map(|hole| Hole { centre: hole.centre + setup.shift, ..hole.clone() })
        .collect();
    let methods = holes
        .iter()
        .map(|hole| cuts::method(hole, tool, setup.units))
        .collect::<Result<Vec<_>>>()?;
    let cuts_outline = machine.cut_outline
        && template.drawing.items.iter().any(|item| item.style.layer == Layer::Outline);
    check_workable(&holes, setup, cuts_outline)?;

    let mut body = Program::new(machine);
    body.line("G17 G21 G40 G90 G94");
    body.lift();
    body.line(&format!("M3 S{}", machine.spindle));
    body.pause(SPIN_UP_SECONDS);
    for index in
        order::visiting_order(&holes.iter().map(|hole| hole.centre).collect::<Vec<Point>>())
    {
        body.comment("hole", &holes[index].name);
        match methods[index] {
            Method::Plunge(depth) => cuts::plunge(&mut body, holes[index].centre, depth),
            Method::Mill => cuts::mill(&mut body, &holes[index], tool.cutter),
        }
        body.lift();
    }
    if cuts_outline {
        body.comment("outline", "four tabs hold the board; saw them through afterwards");
        cuts::outline(&mut body, template.blank + setup.shift, tool.cutter, setup.thickness);
        body.lift();
    }
    body.line("M5");
    body.line("M2");

    let tip = |(hole, method): (&Hole, &Method)| {
        if let Method::Plunge(depth) = method { *depth } else { hole.depth }
    };
    let deepest = holes
        .iter()
        .zip(&methods)
        .map(tip)
        .fold(if cuts_outline { setup.thickness } else { 0.0 }, f64::max);
    let mut head = header(template, setup, deepest, cuts_outline);
    head.comment("run time", &format!("about {}", duration(body.minutes)));
    record.board.lines().for_each(|line| head.comment("setting", line));
    head.comment("caution", "not tried on a machine. Run it in the air first.");
    Ok(Gcode { text: head.text + &body.text, minutes: body.minutes })
}

fn check_workable(holes: &[Hole], setup: &Setup, cuts_outline: bool) -> Result<()> {
    let (tool, step) = (setup.tool, setup.machine.step_down);
    if cuts_outline && tool.bit != Bit::Flat {
        return Err(Error::new(format!("a {} cannot cut the outline", tool.bit_name()))
            .with_hint("use a flat end mill, or leave the outline out with --no-outline")
            .about("bit"));
    }
    let passes: f64 = holes
        .iter()
        .map(|hole| (hole.depth / step).ceil() * cuts::rings(hole, tool.cutter) as f64)
        .sum();
    if passes > limits::GCODE_PASSES as f64 {
        return Err(Error::new(format!(
            "these holes would take {passes} passes of the tool, over the limit of {}",
            limits::GCODE_PASSES
        ))
        .with_hint("use a larger tool, or a larger step-down under [machine]")
        .about("tool"));
    }
    Ok(())
}

fn header<'a>(
    template: &Template,
    setup: &Setup<'a>,
    deepest: f64,
    cuts_outline: bool,
) -> Program<'a> {
    let (machine, tool) = (setup.machine, setup.tool);
    let mm = |length: f64| format!("{} mm", decimal(length, 3));
    let mut head = Program::new(machine);
    head.comment("Boardwright", setup.title);
    let size = template.blank.size();
    let clamping = if cuts_outline {
        "clamped outside that, on a spoil board"
    } else {
        "already cut to size, on a spoil board"
    };
    head.comment(
        "stock",
        &format!(
            "{}, {} x {}, {} thick",
            setup.stock,
            mm(size.width),
            mm(size.height),
            mm(setup.thickness)
        ),
    );
    head.comment("stock", clamping);
    if setup.turned {
        head.comment("stock", "the board is turned a quarter, its top to the left");
    }
    let end = match tool.bit {
        Bit::Flat => "flat end mill, centre-cutting",
        _ => tool.bit_name(),
    };
    head.comment("tool", &format!("{} diameter, {end}", mm(tool.cutter)));
    let origin = if machine.origin == Origin::Centre { "centre" } else { "front left corner" };
    head.comment("origin", &format!("X0 Y0 at the {origin} of the blank"));
    head.comment(
        "origin",
        &format!(
            "Z0 with the tool's {} on its top face",
            if tool.bit == Bit::Flat { "flat end" } else { "tip" }
        ),
    );
    head.comment(
        "depth",
        &format!("{} at most, in steps of up to {}", mm(deepest), mm(machine.step_down)),
    );
    head.comment(
        "feed",
        &format!(
            "{} mm/min, plunge {} mm/min",
            decimal(machine.feed, 1),
            decimal(machine.plunge_feed, 1)
        ),
    );
    head.comment("spindle", &format!("{} rpm, clockwise", machine.spindle));
    head.comment("safe height", &mm(machine.safe_height));
    head
}

/// "7 min", or "1 h 20 min".
pub(crate) fn duration(minutes: f64) -> String {
    match (minutes.round() as u64).max(1) {
        minutes @ ..60 => format!("{minutes} min"),
        minutes => format!("{} h {} min", minutes / 60, minutes % 60),
    }
}
