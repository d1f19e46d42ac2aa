//! G-code for a laser under GRBL. It has no Z word, and every rapid sets the power to nought.

use kurbo::{Point, Size};

use super::{Program, ProgramSetup, TURNED, duration, origin_words};
use crate::design::Beam;
use crate::formats::Record;
use crate::geometry::decimal;
use crate::geometry::sides::Side;
use crate::machining::{Burning, Setup};

/// Rounding could turn a shorter arc into a whole circle, in millimetres.
const SHORTEST_ARC: f64 = 0.05;

/// `size` is the finished part's.
pub(crate) fn write(burning: &Burning, setup: &Setup, size: Size, record: &Record) -> String {
    let mut program = header(setup, size);
    program.comment("run time", &format!("about {}", duration(burning.minutes)));
    program.setup(ProgramSetup {
        tool: None,
        origin: setup.machine.origin,
        turned: Some(setup.turned),
    });
    program.record(record);
    program.comment(
        "caution",
        "not tried on a machine. Try the power on scrap first, and never leave a laser alone.",
    );
    program.line("G17 G21 G40 G90 G94");
    // Under M4 the power follows the speed, so corners do not char and a halt burns nothing.
    program.line("M4 S0");
    for stage in &burning.stages {
        program.comment("stage", stage.name);
        let power = setup.machine.laser.power(stage.beam);
        for stroke in &stage.strokes {
            (0..stage.beam.passes)
                .for_each(|_| pass(&mut program, stroke, power, stage.beam.speed));
        }
    }
    program.line("M5 S0");
    program.line("M2");
    program.text
}

fn pass(program: &mut Program, stroke: &[Side], power: f64, speed: f64) {
    let rounded = |at: Point| ((at.to_vec2() * 1000.0).round() / 1000.0).to_point();
    let place = |at: Point| format!("X{} Y{}", decimal(at.x, 3), decimal(at.y, 3));
    let (mut here, mut switch_on) = (rounded(stroke[0].from), format!(" S{}", decimal(power, 2)));
    program.line(&format!("G0 {} S0", place(here)));
    for side in stroke {
        let to = rounded(side.to);
        let words = match side.bend.filter(|_| side.length() > SHORTEST_ARC) {
            _ if to == here => continue,
            Some(bend) => {
                let (code, arm) = (if bend.sweep < 0.0 { 2 } else { 3 }, bend.centre - here);
                format!("G{code} {} I{} J{}", place(to), decimal(arm.x, 3), decimal(arm.y, 3))
            }
            None => format!("G1 {}", place(to)),
        };
        program.cut(words + &std::mem::take(&mut switch_on), speed);
        here = to;
    }
}

fn header(setup: &Setup, size: Size) -> Program {
    let (machine, laser) = (setup.machine, setup.machine.laser);
    let mm = |length: f64| format!("{} mm", decimal(length, 3));
    let mut head = Program::default();
    head.comment("Boardwright", setup.title);
    head.comment("machine", "a laser, not a router");
    head.comment("laser", "needs laser mode: GRBL's setting 32 must be 1");
    head.comment("laser", &format!("GRBL's setting 30, full power, must be {}", laser.full_power));
    head.comment("laser", "focus it by hand: the height never changes");
    let [width, height, thickness] = [size.width, size.height, setup.thickness].map(mm);
    head.comment("stock", &format!("{}, {thickness} thick", setup.stock));
    head.comment("stock", &format!("the finished blank is {width} x {height}"));
    if setup.turned {
        head.comment("stock", TURNED);
    }
    head.comment("origin", origin_words(machine.origin));
    head.comment("kerf", &format!("{}, allowed for", mm(machine.kerf)));
    for (label, Beam { percent, speed, passes }) in [("score", laser.score), ("cut", laser.cut)] {
        let (speed, noun) = (decimal(speed, 1), if passes == 1 { "pass" } else { "passes" });
        head.comment(label, &format!("{percent} percent power, {speed} mm/min, {passes} {noun}"));
    }
    head
}
