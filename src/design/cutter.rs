//! A CNC router's tools: which one does what, and how fast and how deep each may cut.

use super::{Bit, Bore, Design};
use crate::geometry::{EPSILON, INCH, Length, Units};

/// A tool within this of a hole's size is that size: 4.76 mm is 3/16 in.
pub(crate) const SAME_SIZE: f64 = 0.01;

/// The widest shank that a trim router takes. A wider tool is fed as this one is, since the
/// machine's stiffness is then the limit.
const USUAL_END_MILL: f64 = INCH / 4.0;
/// An end mill needs a hole this many times its diameter to go down in a helix.
const HELIX_ROOM: f64 = 1.1;

/// In diameters: how deep an ordinary end mill cuts.
const USUAL_REACH: f64 = 4.5;

/// In diameters a minute, at [`ROUTER_RPM`]: a chip of 0.04 mm for two flutes of 1/4 in.
const FEED: f64 = 160.0;
const PLUNGE_FEED: f64 = 40.0;
/// In diameters. A hobby machine takes at most about half of one.
const STEP_DOWN: f64 = 0.4;

/// For drills up to each diameter, in hardwood, which takes half the speed that softwood does.
const DRILL_RPM: [(f64, u32); 4] = [(INCH / 4.0, 1500), (10.0, 1000), (16.0, 750), (INCH, 375)];
const WIDE_DRILL_RPM: u32 = 250;
const ROUTER_RPM: u32 = 12_000;
/// For router bits up to an inch across, and for wider ones.
const FASTEST_ROUTER_RPM: [u32; 2] = [30_000, 18_000];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CutterKind {
    EndMill,
    Ball,
    VBit,
    /// A Forstner or brad-point bit.
    FlatDrill,
    TwistDrill,
}

impl CutterKind {
    /// A drill cuts only straight down, and far more slowly than a router turns.
    pub fn is_drill(self) -> bool {
        matches!(self, Self::FlatDrill | Self::TwistDrill)
    }

    /// The floor that it leaves.
    pub fn shape(self) -> Bit {
        match self {
            Self::EndMill | Self::FlatDrill => Bit::Flat,
            Self::Ball => Bit::Ball,
            Self::TwistDrill | Self::VBit => Bit::Twist,
        }
    }

    pub fn fastest_rpm(self, diameter: f64) -> u32 {
        let is_within = |most: f64| diameter <= most + EPSILON;
        if self.is_drill() {
            let row = DRILL_RPM.into_iter().find(|&(most, _)| is_within(most));
            row.map_or(WIDE_DRILL_RPM, |(_, rpm)| rpm)
        } else {
            FASTEST_ROUTER_RPM[usize::from(!is_within(INCH))]
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Cutter {
    pub kind: CutterKind,
    pub diameter: f64,
    pub rpm: u32,
    /// Millimetres a minute, as is the next.
    pub feed: f64,
    pub plunge_feed: f64,
    /// The depth of one peck, lap or turn of a helix.
    pub step_down: f64,
}

impl Cutter {
    /// The hole that it leaves when it goes straight down.
    pub fn plunged(&self, depth: f64, through: bool) -> Bore {
        Bore { bit: self.kind.shape(), cutter: self.diameter, depth, through, spur: 0.0 }
    }

    /// The feed that its diameter suits.
    pub fn suited_feed(&self) -> f64 {
        FEED * self.diameter.min(USUAL_END_MILL)
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            CutterKind::EndMill => "end mill",
            CutterKind::VBit => "V bit",
            CutterKind::Ball | CutterKind::FlatDrill | CutterKind::TwistDrill => {
                self.plunged(0.0, false).bit_name()
            }
        }
    }
}

impl Design {
    /// A tool with the speeds that were given, or else those that suit its diameter.
    pub fn cutter(&self, kind: CutterKind, diameter: f64) -> Cutter {
        let machine = &self.machine;
        // A speed that was given for a drill would stall a router bit.
        let given = machine.spindle.filter(|_| kind.is_drill() || !self.hole_tool().0.is_drill());
        let rpm = given.unwrap_or(kind.fastest_rpm(diameter).min(ROUTER_RPM));
        // A router bit that turns more slowly is fed more slowly, to keep its chip.
        let pace = if kind.is_drill() { 1.0 } else { f64::from(rpm) / f64::from(ROUTER_RPM) };
        let size = diameter.min(USUAL_END_MILL);
        let feed = |diameters: f64| (diameters * size * pace.min(1.0)).round().max(1.0);
        Cutter {
            kind,
            diameter,
            rpm,
            feed: machine.feed.unwrap_or(feed(FEED)),
            plunge_feed: machine.plunge_feed.unwrap_or(feed(PLUNGE_FEED)),
            step_down: machine.step_down.unwrap_or((STEP_DOWN * size * 1e3).round() / 1e3),
        }
    }

    /// What finishes the holes. It is a drill only if the user names one.
    pub fn hole_cutter(&self) -> Cutter {
        let (kind, diameter) = self.hole_tool();
        self.cutter(kind, diameter)
    }

    fn hole_tool(&self) -> (CutterKind, f64) {
        let (machine, bore) = (&self.machine, self.stock.bore());
        match (bore.bit, machine.tool) {
            (Bit::Twist, tool) => (CutterKind::TwistDrill, tool.unwrap_or(bore.cutter)),
            (Bit::Ball, tool) => (CutterKind::Ball, tool.unwrap_or(bore.cutter)),
            (Bit::Flat, Some(tool)) => {
                let is_drill = !machine.tool_is_end_mill && tool >= bore.cutter - SAME_SIZE;
                (if is_drill { CutterKind::FlatDrill } else { CutterKind::EndMill }, tool)
            }
            (Bit::Flat, None) => (CutterKind::EndMill, fitting(machine.end_mill, bore.cutter)),
        }
    }

    /// For roughing, the outline and the pins.
    pub fn end_mill(&self) -> Cutter {
        let (kind, tool) = self.hole_tool();
        // A small mill that was only our choice may be too short to go through the stock.
        let reaches = self.machine.tool.is_some() || self.stock.thickness() <= USUAL_REACH * tool;
        let of_holes = (kind == CutterKind::EndMill && reaches).then_some(tool);
        let diameter = self.machine.end_mill.or(of_holes).unwrap_or(USUAL_END_MILL);
        self.cutter(CutterKind::EndMill, diameter)
    }

    /// For holes other than the board's: its own end mill, or a smaller one if that cannot mill them.
    pub fn end_mill_for(&self, hole: f64) -> Cutter {
        self.cutter(CutterKind::EndMill, fitting(Some(self.end_mill().diameter), hole))
    }

    pub fn v_bit(&self) -> Cutter {
        self.cutter(CutterKind::VBit, USUAL_END_MILL)
    }

    /// What to ask for in a shop.
    pub fn described_cutter(&self, cutter: Cutter, units: Units) -> String {
        match cutter.kind {
            CutterKind::VBit => format!("{}° V bit", self.machine.groove.angle),
            _ => format!("{} {}", units.nominal(cutter.diameter), cutter.name()),
        }
    }
}

/// `wanted`, or else the usual end mill, unless that cannot mill this hole.
fn fitting(wanted: Option<f64>, hole: f64) -> f64 {
    let fits = |&mill: &f64| HELIX_ROOM * mill <= hole + EPSILON;
    let sold = standard_end_mill(hole, Units::of_size(hole)).map(|mill| mill.mm);
    wanted.into_iter().chain([USUAL_END_MILL]).find(fits).or(sold).unwrap_or(hole / 2.0)
}

/// The largest cutter for a small router's collet that can mill this hole.
pub(crate) fn standard_end_mill(hole: f64, units: Units) -> Option<Length> {
    let inches = [4.0, 8.0, 16.0, 32.0].map(|parts| INCH / parts);
    let sizes = units.pick(&inches[..], &[6.0, 4.0, 3.0, 2.0, 1.0, 0.5]);
    sizes.iter().find(|&&mm| HELIX_ROOM * mm <= hole + EPSILON).map(|&mm| Length { mm, units })
}
