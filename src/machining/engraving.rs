//! A V bit's whole job: the tip follows each line on the face, at one depth.

use kurbo::Point;

use super::cuts::{approach, levels};
use super::router::{SPIN_UP_SECONDS, Setup};
use super::strokes;
use super::toolpath::{Step, Toolpath};
use crate::design::{Groove, Key};
use crate::drawing::{Drawing, Layer};
use crate::geometry::Length;
use crate::message::message;
use crate::{Error, Result, limits};

pub(crate) fn engrave<'a>(
    drawing: &Drawing,
    setup: &Setup<'a>,
    groove: Groove,
) -> Result<Toolpath<'a>> {
    let (machine, depth) = (setup.machine, groove.depth);
    let lines = strokes::of(drawing, setup.shift, |layer| layer != Layer::Outline);
    check_workable(lines.len(), setup, groove)?;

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

fn check_workable(strokes: usize, setup: &Setup, groove: Groove) -> Result<()> {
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
