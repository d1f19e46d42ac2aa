//! A router's whole job: every hole, and then the outline if that is asked for.

use kurbo::{Point, Vec2};

use super::cuts::Strategy;
use super::toolpath::{Step, Toolpath};
use super::{bowl, cuts, order, profile};
use crate::design::{Bit, Bore, Cutter, Key, Machine, Outline};
use crate::drawing::Hole;
use crate::geometry::{EPSILON, Length, Units};
use crate::message::message;
use crate::print::Template;
use crate::{Error, Result, limits};

/// Long enough for a hobby spindle to reach its speed.
pub(super) const SPIN_UP_SECONDS: u32 = 5;
/// More could go through a thin spoil board, and is likelier to be a slip of the unit.
const MOST_OVERCUT: f64 = 3.0;

/// What the drawing does not say.
pub(crate) struct Setup<'a> {
    pub title: &'a str,
    pub machine: &'a Machine,
    /// The cutter's shape and diameter, and whether it goes right through.
    pub tool: Bore,
    pub outline: &'a Outline,
    pub stock: &'a str,
    pub thickness: f64,
    /// Moves the drawing's origin to the machine's.
    pub shift: Vec2,
    /// Whether the job was turned to fit the bed.
    pub turned: bool,
    /// For errors. The program itself is always in millimetres.
    pub units: Units,
}

pub(crate) struct Routing<'a> {
    pub path: Toolpath<'a>,
    /// The furthest that the tool's tip goes below the face.
    pub deepest: f64,
    pub cuts_outline: bool,
    /// Whether any cut goes right through, and so on by the overcut.
    pub cuts_through: bool,
    pub cutter: Cutter,
}

pub(crate) fn route<'a>(
    template: &Template,
    setup: &Setup<'a>,
    cutter: Cutter,
    cuts_outline: bool,
) -> Result<Routing<'a>> {
    let (machine, tool) = (setup.machine, cutter.tool);
    let is_through = |hole: &Hole| hole.depth >= setup.thickness - EPSILON;
    let holes: Vec<Hole> = template
        .drawing
        .holes()
        .map(|hole| Hole {
            centre: hole.centre + setup.shift,
            depth: hole.depth + if is_through(hole) { machine.overcut } else { 0.0 },
            ..hole.clone()
        })
        .collect();
    let strategies = holes
        .iter()
        .map(|hole| cuts::strategy(hole, tool, setup.units))
        .collect::<Result<Vec<_>>>()?;
    check_workable(&holes, &strategies, setup, cuts_outline)?;

    let mut path = Toolpath::new(machine);
    path.lift();
    path.steps.push(Step::StartSpindle { rpm: cutter.rpm(machine) });
    path.pause(SPIN_UP_SECONDS);
    for index in
        order::visiting_order(&holes.iter().map(|hole| hole.centre).collect::<Vec<Point>>())
    {
        path.steps.push(Step::Remark("hole", holes[index].name.clone()));
        match strategies[index] {
            Strategy::Plunge(depth) => cuts::plunge(&mut path, holes[index].centre, depth),
            Strategy::Bowl => bowl::mill(&mut path, &holes[index], tool.cutter),
            Strategy::Mill => cuts::mill(&mut path, &holes[index], tool.cutter),
        }
        path.lift();
    }
    if cuts_outline {
        profile::cut(&mut path, setup.outline, setup.shift, tool.cutter, setup.thickness);
        path.lift();
    }
    path.steps.push(Step::StopSpindle);

    let tip = |(hole, strategy): (&Hole, &Strategy)| {
        if let Strategy::Plunge(depth) = strategy { *depth } else { hole.depth }
    };
    let deepest = holes
        .iter()
        .zip(&strategies)
        .map(tip)
        .fold(if cuts_outline { setup.thickness + machine.overcut } else { 0.0 }, f64::max);
    let cuts_through = cuts_outline || holes.iter().any(is_through);
    Ok(Routing { path, deepest, cuts_outline, cuts_through, cutter })
}

fn check_workable(
    holes: &[Hole],
    strategies: &[Strategy],
    setup: &Setup,
    cuts_outline: bool,
) -> Result<()> {
    let (tool, step) = (setup.tool, setup.machine.step_down);
    if cuts_outline && tool.bit != Bit::Flat {
        return Err(Error::new(format!("a {} cannot cut the outline", tool.bit_name()))
            .with_hint(message!(
                "use a flat end mill, or leave the outline out with ",
                Key::Outline.to(false)
            ))
            .about(Key::Bit));
    }
    if setup.machine.overcut > MOST_OVERCUT + EPSILON {
        let [overcut, most] = [setup.machine.overcut, MOST_OVERCUT].map(|mm| setup.units.both(mm));
        return Err(Error::new(format!(
            "an overcut of {overcut} could go through the spoil board; the most is {most}"
        ))
        .with_fix(vec![Key::Overcut.to(Length::millimetres(Machine::default().overcut))])
        .about(Key::Overcut));
    }
    let passes: f64 = holes
        .iter()
        .zip(strategies)
        .map(|(hole, &strategy)| {
            (hole.depth / step).ceil() * laps(hole, strategy, tool.cutter) as f64
        })
        .sum();
    if passes > limits::GCODE_PASSES as f64 {
        return Err(Error::new(format!(
            "these holes would take {passes} passes of the tool, over the limit of {}",
            limits::GCODE_PASSES
        ))
        .with_hint(message!("use a larger tool, or a larger ", Key::StepDown))
        .about(Key::Tool));
    }
    Ok(())
}

/// The most circles that the tool runs at one level.
fn laps(hole: &Hole, strategy: Strategy, tool: f64) -> u64 {
    match strategy {
        Strategy::Plunge(_) => 1,
        Strategy::Mill => cuts::rings(hole, tool),
        Strategy::Bowl => bowl::passes(hole, tool).count() as u64,
    }
}
