//! G-code for a V bit in a router.

use kurbo::Size;

use super::{Program, TURNED, duration, origin_words};
use crate::formats::Record;
use crate::geometry::decimal;
use crate::machining::{Setup, Toolpath};

/// `size` is the blank's.
pub(crate) fn write(path: &Toolpath, setup: &Setup, size: Size, record: &Record) -> String {
    let mut program = header(setup, size);
    program.comment("run time", &format!("about {}", duration(path.minutes)));
    program.record(record);
    program.comment("caution", "not tried on a machine. Run it in the air first.");
    program.line("G17 G21 G40 G90 G94");
    path.steps.iter().for_each(|step| program.step(step));
    program.line("M2");
    program.text
}

fn header(setup: &Setup, size: Size) -> Program {
    let (machine, groove) = (setup.machine, setup.machine.groove);
    let mm = |length: f64| format!("{} mm", decimal(length, 3));
    let mut head = Program::default();
    head.comment("Boardwright", setup.title);
    head.comment("machine", "a router, not a laser");
    let [width, height, thickness] = [size.width, size.height, setup.thickness].map(mm);
    head.comment("stock", &format!("{}, {width} x {height}, {thickness} thick", setup.stock));
    head.comment("stock", "run this before the cut program, and leave it clamped");
    if setup.turned {
        head.comment("stock", TURNED);
    }
    head.comment("tool", &format!("V bit, {} degrees", groove.angle));
    head.comment("origin", origin_words(machine.origin));
    head.comment("origin", "Z0 with the tool's tip on its top face");
    head.comment("origin", "after changing the bit, set Z0 again but not X0 Y0");
    let [depth, width] = [groove.depth, groove.width()].map(mm);
    head.comment("depth", &format!("{depth}, which leaves a groove {width} wide"));
    let [feed, plunge] = [machine.feed, machine.plunge_feed].map(|feed| decimal(feed, 1));
    head.comment("feed", &format!("{feed} mm/min, plunge {plunge} mm/min"));
    head.comment("spindle", &format!("{} rpm, clockwise", machine.router_rpm()));
    head.comment("safe height", &mm(machine.safe_height));
    head
}
