//! The method and the `[machine]` table: feeds, the origin, layer colours, and each kind of tool.

use super::{Bit, Bore};
use crate::geometry::trig::tan;
use crate::geometry::{EPSILON, INCH};
use crate::rgb::Rgb;

/// A flat tool within this of a hole's size goes straight down.
const SAME_SIZE: f64 = 0.01;
/// A wider flat tool that only plunges could be a Forstner bit, even if the user named its size.
const WIDEST_PLUNGED_MILL: f64 = INCH / 4.0;
/// For drills up to each diameter, in wood.
const DRILL_RPM: [(f64, u32); 4] = [(INCH / 4.0, 3000), (10.0, 2000), (16.0, 1500), (INCH, 750)];
const WIDE_DRILL_RPM: u32 = 500;
const ROUTER_RPM: u32 = 12_000;
/// For router bits up to an inch across, and for wider ones.
const FASTEST_ROUTER_RPM: [u32; 2] = [30_000, 18_000];

/// How a board is made, which picks its operations and its guide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Method {
    Paper,
    /// With a template and a drill, or a hand-held router.
    Hand,
    Router,
    Laser,
    Printer,
}

/// Where X0 Y0 lies on the blank. Z0 is always its top face.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Centre,
    /// The corner nearest the operator's left hand.
    Corner,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Machine {
    /// The cutter's diameter; by default that of the hole.
    pub tool: Option<f64>,
    /// The whole width of a laser's cut.
    pub kerf: f64,
    /// How much wider a solid's holes are, since a 3D printer makes them small.
    pub clearance: f64,
    /// Across the outside. With none, the jig guides the drill itself.
    pub bushing: Option<f64>,
    pub jig_thickness: f64,
    pub bed: Option<[f64; 2]>,
    /// Whether a board too large for the bed is made as panels.
    pub split: bool,
    /// Millimetres a minute, as are the next two.
    pub feed: f64,
    pub plunge_feed: f64,
    /// Only for the estimate of run time: the machine sets its own rapid speed.
    pub rapid_feed: f64,
    /// Millimetres a second, each second. Only for the estimate of run time.
    pub acceleration: f64,
    /// Revolutions a minute; by default what suits the cutter.
    pub spindle: Option<u32>,
    pub safe_height: f64,
    /// The depth of one peck, or of one turn of a helix.
    pub step_down: f64,
    /// How far a router's through cuts go on into the spoil board.
    pub overcut: f64,
    pub origin: Origin,
    /// Whether G-code also cuts the board out. By default it cuts the holes in a finished blank.
    pub cut_outline: bool,
    pub laser: Laser,
    pub groove: Groove,
    pub outline_colour: Rgb,
    pub hole_colour: Rgb,
    pub score_colour: Rgb,
    pub engrave_colour: Rgb,
}

impl Default for Machine {
    fn default() -> Self {
        Self {
            tool: None,
            kerf: 0.0,
            clearance: 0.0,
            bushing: Some(0.75 * INCH),
            jig_thickness: 0.625 * INCH,
            bed: None,
            split: false,
            feed: 800.0,
            plunge_feed: 250.0,
            rapid_feed: 3000.0,
            acceleration: 200.0,
            spindle: None,
            safe_height: 5.0,
            step_down: 1.5,
            overcut: 0.3,
            origin: Origin::Centre,
            cut_outline: false,
            laser: Laser::DEFAULT,
            groove: Groove::DEFAULT,
            outline_colour: Rgb(255, 0, 0),
            hole_colour: Rgb(0, 0, 255),
            score_colour: Rgb(0, 160, 0),
            engrave_colour: Rgb::BLACK,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cutter {
    pub tool: Bore,
    /// Whether it is, or could be, a bit made for a drill press and not for a router.
    pub is_drill: bool,
}

impl Machine {
    /// For a bit that is made for a router, such as a V bit.
    pub fn router_rpm(&self) -> u32 {
        self.spindle.unwrap_or(ROUTER_RPM)
    }
}

impl Cutter {
    /// The tool for holes of these `widths`, which were designed for `bore`.
    pub fn new(machine: &Machine, bore: Bore, widths: impl IntoIterator<Item = f64>) -> Self {
        let tool = Bore { cutter: machine.tool.unwrap_or(bore.cutter), ..bore };
        let is_drill = match tool.bit {
            Bit::Twist => true,
            Bit::Ball => false,
            Bit::Flat => {
                let is_small_mill = machine.tool.is_some()
                    && tool.cutter <= WIDEST_PLUNGED_MILL + EPSILON
                    && tool.spur == 0.0;
                !is_small_mill && widths.into_iter().all(|width| width <= tool.cutter + SAME_SIZE)
            }
        };
        Self { tool, is_drill }
    }

    /// The speed that was given, or else one that suits the tool.
    pub fn rpm(&self, machine: &Machine) -> u32 {
        machine.spindle.unwrap_or(self.fastest_rpm().min(ROUTER_RPM))
    }

    pub fn fastest_rpm(&self) -> u32 {
        let is_within = |diameter: f64| self.tool.cutter <= diameter + EPSILON;
        if self.is_drill {
            let row = DRILL_RPM.into_iter().find(|&(diameter, _)| is_within(diameter));
            row.map_or(WIDE_DRILL_RPM, |(_, rpm)| rpm)
        } else {
            FASTEST_ROUTER_RPM[usize::from(!is_within(INCH))]
        }
    }

    pub fn name(&self) -> &'static str {
        if self.tool.bit == Bit::Flat && !self.is_drill { "end mill" } else { self.tool.bit_name() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Beam {
    /// Of full power.
    pub percent: u32,
    /// Millimetres a minute.
    pub speed: f64,
    pub passes: u32,
}

impl Beam {
    /// In proportion to the energy that each millimetre gets.
    pub fn dose(self) -> f64 {
        f64::from(self.percent * self.passes) / self.speed
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Laser {
    pub cut: Beam,
    pub score: Beam,
    /// The S value that the controller takes for full power.
    pub full_power: u32,
}

impl Laser {
    /// A starting point for a 10 W diode and 3 mm plywood.
    pub const DEFAULT: Self = Self {
        cut: Beam { percent: 80, speed: 300.0, passes: 2 },
        score: Beam { percent: 20, speed: 1500.0, passes: 1 },
        full_power: 1000,
    };

    /// The S value for this beam.
    pub fn power(&self, beam: Beam) -> f64 {
        f64::from(self.full_power * beam.percent) / 100.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Groove {
    pub depth: f64,
    /// Between the bit's two edges, in degrees.
    pub angle: u32,
}

impl Groove {
    pub const DEFAULT: Self = Self { depth: 0.5, angle: 60 };

    /// At the face.
    pub fn width(self) -> f64 {
        2.0 * self.depth * tan((f64::from(self.angle) / 2.0).to_radians())
    }
}
