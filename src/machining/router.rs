//! The moves of one tool in a router, for its share of a workpiece's operations.

use kurbo::Point;

use super::holes::{self, Bowl, Strategy};
use super::toolpath::{Step, Toolpath, levels};
use super::{Work, Workpiece, holding, strokes};
use crate::design::{Cutter, Design, Key, Machine};
use crate::drawing::{Layer, PlacedHole};
use crate::geometry::{EPSILON, Length};
use crate::message::message;
use crate::{Error, Result, limits};

/// Long enough for a hobby spindle to reach its speed.
const SPIN_UP_SECONDS: u32 = 5;
/// More could go through a thin spoil board, and is likelier to be a slip of the unit.
const MOST_OVERCUT: f64 = 3.0;
/// What clearing a socket leaves for the outline's own cut, in millimetres.
const SOCKET_SKIN: f64 = 0.3;

pub(super) fn route(
    piece: &Workpiece,
    cutter: Cutter,
    works: &[Work],
    design: &Design,
) -> Result<Toolpath> {
    let machine = &design.machine;
    refuse_deep_overcut(design)?;
    refuse_bursting_speed(cutter, design)?;
    let mut path = Toolpath::new(machine, cutter);
    path.lift();
    path.steps.push(Step::StartSpindle { rpm: cutter.rpm });
    path.pause(SPIN_UP_SECONDS);
    let shift = piece.shift(machine.origin);
    let placed = |hole: &PlacedHole| PlacedHole { centre: hole.centre + shift, ..hole.clone() };
    let holes: Vec<PlacedHole> = piece.template.drawing.holes().map(placed).collect();
    for work in works {
        match work {
            Work::Lines => engrave(&mut path, piece, design)?,
            Work::Pins => {
                for pin in &piece.pins {
                    path.steps.push(Step::Remark("pin", pin.name.clone()));
                    holes::mill(&mut path, &placed(pin));
                    path.lift();
                }
            }
            Work::Rough | Work::Holes => make_holes(&mut path, *work, &holes, piece, design)?,
            Work::Outline => cut_out(&mut path, piece, machine)?,
        }
        path.lift();
    }
    path.steps.push(Step::StopSpindle);
    Ok(path)
}

fn make_holes(
    path: &mut Toolpath,
    work: Work,
    holes: &[PlacedHole],
    piece: &Workpiece,
    design: &Design,
) -> Result<()> {
    let finisher = piece.operations.cutter(Work::Holes).unwrap_or(path.cutter);
    let mut passes = 0.0;
    for index in strokes::visiting_order(&holes.iter().map(|hole| hole.centre).collect::<Vec<_>>())
    {
        let through = holes[index].depth >= piece.thickness - EPSILON;
        let overcut = if through { design.machine.overcut } else { 0.0 };
        let hole = &PlacedHole { depth: holes[index].depth + overcut, ..holes[index].clone() };
        let strategy = Strategy::of(hole, through, finisher, design.units)?;
        passes += strategy.passes(hole, finisher);
        refuse_too_many(passes, Key::Tool)?;
        path.steps.push(Step::Remark("hole", hole.name.clone()));
        match strategy {
            Strategy::Plunge(depth) => holes::plunge(path, hole, depth),
            Strategy::Mill => holes::mill(path, hole),
            Strategy::Bowl => {
                let (bowl, rougher) = (Bowl::of(hole), piece.operations.cutter(Work::Rough));
                let terraces = rougher.map_or(Vec::new(), |mill| bowl.terraces(mill, finisher));
                match work {
                    Work::Rough => holes::clear(path, hole, &terraces),
                    _ => bowl.finish(path, hole, &terraces),
                }
            }
        }
        path.lift();
    }
    Ok(())
}

fn cut_out(path: &mut Toolpath, piece: &Workpiece, machine: &Machine) -> Result<()> {
    let (shift, depth) = (piece.shift(machine.origin), piece.thickness + machine.overcut);
    refuse_too_many(100.0 * depth / path.cutter.step_down, Key::StepDown)?;
    for socket in holding::sockets_with_slugs(&piece.outline.polygon(), path.cutter.diameter) {
        path.steps.push(Step::Remark("socket", "cleared, so that no slug comes free".into()));
        let (centre, diameter) = (socket.center + shift, 2.0 * (socket.radius - SOCKET_SKIN));
        holes::mill(path, &PlacedHole { name: String::new(), centre, diameter, depth });
        path.lift();
    }
    holding::cut_out(path, &piece.outline, shift, piece.thickness, depth);
    Ok(())
}

fn engrave(path: &mut Toolpath, piece: &Workpiece, design: &Design) -> Result<()> {
    let (cutter, depth) = (path.cutter, design.machine.groove.depth);
    if depth > piece.thickness / 2.0 {
        let [groove, stock] = [depth, piece.thickness].map(|mm| design.units.both(mm));
        let message = format!("a groove {groove} deep goes over half-way through stock of {stock}");
        let shallower = Length::millimetres((piece.thickness / 4.0).min(0.5));
        return Err(Error::new(message)
            .with_fix(vec![Key::EngraveDepth.to(shallower)])
            .about(Key::EngraveDepth));
    }
    let shift = piece.shift(design.machine.origin);
    let lines = strokes::of(&piece.template.drawing, shift, |layer| layer != Layer::Outline);
    refuse_too_many(lines.len() as f64 * (depth / cutter.step_down).ceil(), Key::StepDown)?;
    for mut stroke in strokes::ordered(lines, Point::ZERO) {
        path.approach(stroke[0].from);
        // Back and forth, so that the bit stays in its groove between passes.
        for z in levels(depth, cutter.step_down) {
            path.cut_z(z, cutter.plunge_feed);
            stroke.iter().for_each(|side| path.follow(*side));
            stroke = strokes::reversed(&stroke);
        }
    }
    Ok(())
}

fn refuse_bursting_speed(cutter: Cutter, design: &Design) -> Result<()> {
    let most = cutter.kind.fastest_rpm(cutter.diameter);
    if cutter.rpm <= 2 * most {
        return Ok(());
    }
    let tool = design.described_cutter(cutter, design.units);
    Err(Error::new(format!(
        "at {} rpm a {tool} could break apart; it takes {most} at most",
        cutter.rpm
    ))
    .with_fix(vec![Key::Spindle.to(most)])
    .about(Key::Spindle))
}

fn refuse_deep_overcut(design: &Design) -> Result<()> {
    if design.machine.overcut <= MOST_OVERCUT + EPSILON {
        return Ok(());
    }
    let [overcut, most] = [design.machine.overcut, MOST_OVERCUT].map(|mm| design.units.both(mm));
    Err(Error::new(format!(
        "an overcut of {overcut} could go through the spoil board; the most is {most}"
    ))
    .with_fix(vec![Key::Overcut.to(Length::millimetres(Machine::default().overcut))])
    .about(Key::Overcut))
}

fn refuse_too_many(passes: f64, blamed: Key) -> Result<()> {
    if passes <= limits::GCODE_PASSES as f64 {
        return Ok(());
    }
    let message = format!(
        "this job would take over the limit of {} passes of the tool",
        limits::GCODE_PASSES
    );
    Err(Error::new(message)
        .with_hint(message!("use a larger tool, or a larger ", Key::StepDown))
        .about(blamed))
}
