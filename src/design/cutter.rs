//! What is in the spindle, and how fast it may turn.

use super::{Bit, Bore, Machine};
use crate::geometry::{EPSILON, INCH};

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
