//! A router's programs: the holes, the outline with its tabs, and a V bit's engraving.

use std::f64::consts::FRAC_PI_2;

use kurbo::{Affine, Point, Vec2};

use super::strokes;
use super::toolpath::{Step, Toolpath};
use crate::design::{
    Bit, Bore, Cutter, Groove, Key, Machine, Outline, standard_drill, standard_end_mill,
};
use crate::drawing::{Drawing, Layer, PlacedHole};
use crate::geometry::sides::Side;
use crate::geometry::trig::{acos, atan2, sincos};
use crate::geometry::{EPSILON, Length, Units, sides};
use crate::message::message;
use crate::print::Template;
use crate::{Change, Error, Result, limits};

/// Long enough for a hobby spindle to reach its speed.
const SPIN_UP_SECONDS: u32 = 5;
/// More could go through a thin spoil board, and is likelier to be a slip of the unit.
const MOST_OVERCUT: f64 = 3.0;

/// A tool within this of a hole's size is that size: 4.76 mm is 3/16 in.
const SAME_SIZE: f64 = 0.01;
/// The step between rings, in tool diameters. Under a half, no core or ridge is left.
const STEP_OVER: f64 = 0.4;
/// The tool slows to cutting speed this far above the stock.
const APPROACH: f64 = 1.0;

/// The height of the ridge between two passes, square to the surface, in millimetres.
const SCALLOP: f64 = 0.01;

const TAB_WIDTH: f64 = 8.0;
/// An octagon's.
const MOST_TABS: usize = 8;
const TAB_HEIGHT: f64 = 1.5;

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
    let is_through = |hole: &PlacedHole| hole.depth >= setup.thickness - EPSILON;
    let holes: Vec<PlacedHole> = template
        .drawing
        .holes()
        .map(|hole| PlacedHole {
            centre: hole.centre + setup.shift,
            depth: hole.depth + if is_through(hole) { machine.overcut } else { 0.0 },
            ..hole.clone()
        })
        .collect();
    let strategies =
        holes.iter().map(|hole| strategy(hole, tool, setup.units)).collect::<Result<Vec<_>>>()?;
    check_workable(&holes, &strategies, setup, cuts_outline)?;

    let mut path = Toolpath::new(machine);
    path.lift();
    path.steps.push(Step::StartSpindle { rpm: cutter.rpm(machine) });
    path.pause(SPIN_UP_SECONDS);
    for index in
        strokes::visiting_order(&holes.iter().map(|hole| hole.centre).collect::<Vec<Point>>())
    {
        path.steps.push(Step::Remark("hole", holes[index].name.clone()));
        match strategies[index] {
            Strategy::Plunge(depth) => plunge(&mut path, holes[index].centre, depth),
            Strategy::Bowl => mill_bowl(&mut path, &holes[index], tool.cutter),
            Strategy::Mill => mill(&mut path, &holes[index], tool.cutter),
        }
        path.lift();
    }
    if cuts_outline {
        cut_out(&mut path, setup.outline, setup.shift, tool.cutter, setup.thickness);
        path.lift();
    }
    path.steps.push(Step::StopSpindle);

    let tip = |(hole, strategy): (&PlacedHole, &Strategy)| {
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
    holes: &[PlacedHole],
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
fn laps(hole: &PlacedHole, strategy: Strategy, tool: f64) -> u64 {
    match strategy {
        Strategy::Plunge(_) => 1,
        Strategy::Mill => rings(hole, tool),
        Strategy::Bowl => bowl_passes(hole, tool).count() as u64,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Strategy {
    /// Straight down, in pecks, until the tool's tip is this deep.
    Plunge(f64),
    Mill,
    /// In concentric passes of a smaller ball.
    Bowl,
}

/// `tool` is the cutter, as it would go into this stock.
fn strategy(hole: &PlacedHole, tool: Bore, units: Units) -> Result<Strategy> {
    // A spur is the stock's concern. Z is measured to the edge that cuts the floor.
    let plunged = Bore { depth: hole.depth, spur: 0.0, ..tool };
    if (plunged.rim() - hole.diameter).abs() <= SAME_SIZE {
        return Ok(Strategy::Plunge(plunged.deepest()));
    }
    let (cutter, across) = (units.both(tool.cutter), units.both(hole.diameter));
    let error = match tool.bit {
        Bit::Flat if tool.cutter < hole.diameter => return Ok(Strategy::Mill),
        Bit::Ball if !tool.through && plunged.rim() < hole.diameter => return Ok(Strategy::Bowl),
        _ if plunged.rim() > hole.diameter => Error::new(format!(
            "a tool of {cutter} is larger than the hole of {across}"
        ))
        .with_hint("only a ball-nose bit, cutting a blind dimple, may be larger than its hole"),
        _ => Error::new(format!(
            "a {} of {cutter} cannot cut a hole of {across}: only a flat end mill can widen its \
             own hole, or a ball-nose bit a blind one",
            tool.bit_name()
        ))
        .with_hint("use a flat bit, or one of the hole's own size"),
    };
    Err(error.about(Key::Tool).with_fix(tool_for(hole, tool).unwrap_or_default()))
}

/// A tool that is sold, and that cuts this hole.
fn tool_for(hole: &PlacedHole, tool: Bore) -> Option<Vec<Change>> {
    let smaller = standard_end_mill(hole.diameter, Units::of_size(tool.cutter));
    let change = |size| Key::Tool.to(size);
    Some(match (tool.bit, standard_drill(hole.diameter)) {
        (Bit::Flat, _) => vec![change(smaller?)],
        (Bit::Ball, _) if !tool.through => vec![change(smaller?)],
        (Bit::Twist | Bit::Ball, Some(drill)) => vec![change(drill)],
        (Bit::Twist | Bit::Ball, None) => vec![change(smaller?), Key::Bit.to("flat")],
    })
}

/// Equal steps down to `depth`, none more than `step`.
fn levels(depth: f64, step: f64) -> impl Iterator<Item = f64> {
    let count = (depth / step - 1e-9).ceil().max(1.0);
    (1..=count as u64).map(move |level| -depth * level as f64 / count)
}

/// How many rings clear a hole at one level.
fn rings(hole: &PlacedHole, tool: f64) -> u64 {
    ((hole.diameter - tool) / 2.0 / (STEP_OVER * tool)).ceil().max(1.0) as u64
}

fn approach(path: &mut Toolpath, at: Point) -> f64 {
    let height = APPROACH.min(path.machine.safe_height);
    path.travel(at);
    path.rapid_z(height);
    height
}

fn plunge(path: &mut Toolpath, centre: Point, depth: f64) {
    let (machine, height) = (path.machine, approach(path, centre));
    let mut reached = None::<f64>;
    for z in levels(depth, machine.step_down) {
        if let Some(reached) = reached {
            // Out to clear the chips, and briskly back to just short of the bottom.
            path.rapid_z(height);
            path.cut_z((reached + 0.3).min(height), machine.feed.max(machine.plunge_feed));
        }
        path.cut_z(z, machine.plunge_feed);
        reached = Some(z);
    }
}

/// A helix down the middle, widened ring by ring at each level, with a level pass for the floor.
fn mill(path: &mut Toolpath, hole: &PlacedHole, tool: f64) {
    let (machine, centre, rings) = (path.machine, hole.centre, rings(hole, tool));
    let radius = |ring: u64| (hole.diameter - tool) / 2.0 * ring as f64 / rings as f64;
    approach(path, centre);
    path.cut_z(0.0, machine.plunge_feed);
    for z in levels(hole.depth, machine.step_down) {
        path.turn(centre, radius(1), z);
        (2..=rings).for_each(|ring| path.turn(centre, radius(ring), z));
    }
    path.turn(centre, radius(1), -hole.depth);
    path.cut_to(centre);
}

/// One circle of the tool's axis, and how deep its tip ends there.
struct Pass {
    radius: f64,
    depth: f64,
}

/// From the middle outward. At each, the ball just touches the hole's surface.
fn bowl_passes(hole: &PlacedHole, tool: f64) -> impl Iterator<Item = Pass> {
    let (rim, depth, ball) = (hole.diameter / 2.0, hole.depth, tool / 2.0);
    // A hole deeper than its radius is half a sphere under a straight wall.
    let (sphere, at_the_rim) = if depth < rim {
        ((rim * rim + depth * depth) / (2.0 * depth), 2.0 * atan2(depth, rim))
    } else {
        (rim, FRAC_PI_2)
    };
    // The ball's centre keeps this far from the sphere's.
    let offset = sphere - ball;
    // The ridge lies midway between two passes; the law of cosines gives the angle to either.
    let ridge = sphere - SCALLOP.min(ball);
    let cosine = (ridge * ridge + offset * offset - ball * ball) / (2.0 * ridge * offset);
    let count = (at_the_rim / (2.0 * acos(cosine.clamp(0.0, 1.0)))).ceil().max(1.0);
    (0..=count as u32).map(move |pass| {
        let (sin, cos) = sincos(at_the_rim * f64::from(pass) / count);
        Pass { radius: offset * sin, depth: depth - offset * (1.0 - cos) }
    })
}

/// Every level runs the same circles, so no spot loses more than one step-down at a time.
fn mill_bowl(path: &mut Toolpath, hole: &PlacedHole, tool: f64) {
    let machine = path.machine;
    approach(path, hole.centre);
    let mut reached = 0.0;
    for level in levels(hole.depth, machine.step_down) {
        path.cut_to(hole.centre);
        path.cut_z(level, machine.plunge_feed);
        for pass in
            bowl_passes(hole, tool).skip(1).take_while(|pass| pass.depth > reached + EPSILON)
        {
            let z = level.max(-pass.depth);
            // Up before out, or the ball would dig into the wall.
            if z > level {
                path.cut_z(z, machine.feed);
            }
            path.turn(hole.centre, pass.radius, z);
        }
        reached = -level;
    }
}

/// Round the outside of `outline`, moved by `shift`.
fn cut_out(path: &mut Toolpath, outline: &Outline, shift: Vec2, tool: f64, thickness: f64) {
    let sides = sides::outlines(&(Affine::translate(shift) * outline.grown(tool / 2.0).path()));
    let (sides, span) = (sides.concat(), TAB_WIDTH + tool);
    let tabs = tabbed(&sides, span);
    let count = tabs.iter().filter(|&&has_tab| has_tab).count();
    let advice = format!("{count} tabs hold the board; saw them through afterwards");
    path.steps.push(Step::Remark("outline", advice));
    let (plunge, tab_top) = (path.machine.plunge_feed, TAB_HEIGHT.min(thickness / 2.0) - thickness);
    approach(path, sides[0].from);
    for z in levels(thickness + path.machine.overcut, path.machine.step_down) {
        path.cut_z(z, plunge);
        for (side, &has_tab) in sides.iter().zip(&tabs) {
            if !has_tab || z >= tab_top {
                path.follow(*side);
                continue;
            }
            let half = (span / side.length() / 2.0).min(0.5);
            path.follow(side.part(0.0, 0.5 - half));
            path.cut_z(tab_top, plunge);
            path.follow(side.part(0.5 - half, 0.5 + half));
            path.cut_z(z, plunge);
            path.follow(side.part(0.5 + half, 1.0));
        }
    }
}

/// Which sides get a tab in the middle. Straight ones are easier to saw and sand.
fn tabbed(sides: &[Side], span: f64) -> Vec<bool> {
    let is_a_flat = |side: &Side| side.bend.is_none() && side.length() > span;
    let has_flats = sides.iter().filter(|side| is_a_flat(side)).count() >= 3;
    let has_arcs = sides.iter().any(|side| side.bend.is_some());
    let has_tab = |side| if has_flats { is_a_flat(side) } else { side.bend.is_some() == has_arcs };
    let mut chosen: Vec<usize> = (0..sides.len()).filter(|&at| has_tab(&sides[at])).collect();
    // A panel has many short sides, and those on its joints are better left clean.
    if chosen.len() > MOST_TABS {
        chosen.sort_by(|&a, &b| sides[b].length().total_cmp(&sides[a].length()));
        chosen.truncate(MOST_TABS / 2 + 1);
    }
    (0..sides.len()).map(|at| chosen.contains(&at)).collect()
}

pub(crate) fn engrave<'a>(
    drawing: &Drawing,
    setup: &Setup<'a>,
    groove: Groove,
) -> Result<Toolpath<'a>> {
    let (machine, depth) = (setup.machine, groove.depth);
    let lines = strokes::of(drawing, setup.shift, |layer| layer != Layer::Outline);
    check_groove(lines.len(), setup, groove)?;

    let mut path = Toolpath::new(machine);
    path.lift();
    path.steps.push(Step::StartSpindle { rpm: machine.router_rpm() });
    path.pause(SPIN_UP_SECONDS);
    for mut stroke in strokes::ordered(lines, Point::ZERO) {
        approach(&mut path, stroke[0].from);
        // Back and forth, so that the bit stays in its groove between passes.
        for z in levels(depth, machine.step_down) {
            path.cut_z(z, machine.plunge_feed);
            stroke.iter().for_each(|side| path.follow(*side));
            stroke = strokes::reversed(&stroke);
        }
        path.lift();
    }
    path.steps.push(Step::StopSpindle);
    Ok(path)
}

fn check_groove(strokes: usize, setup: &Setup, groove: Groove) -> Result<()> {
    let show = |mm| setup.units.both(mm);
    if groove.depth > setup.thickness / 2.0 {
        return Err(Error::new(format!(
            "a groove {} deep goes over half-way through stock of {}",
            show(groove.depth),
            show(setup.thickness)
        ))
        .with_hint(message!(
            "set a smaller ",
            Key::EngraveDepth,
            ", such as ",
            Length::millimetres(0.5)
        ))
        .about(Key::EngraveDepth));
    }
    let passes = strokes as f64 * (groove.depth / setup.machine.step_down).ceil();
    if passes > limits::GCODE_PASSES as f64 {
        return Err(Error::new(format!(
            "these lines would take {passes} passes of the bit, over the limit of {}",
            limits::GCODE_PASSES
        ))
        .with_hint(message!("use a larger ", Key::StepDown))
        .about(Key::StepDown));
    }
    Ok(())
}
