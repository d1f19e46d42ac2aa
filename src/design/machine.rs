//! The `[machine]` table: cutter, feeds, origin and layer colours.

use super::marking::{Groove, Laser};
use crate::geometry::INCH;
use crate::rgb::Rgb;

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
            laser: Laser::USUAL,
            groove: Groove::USUAL,
            outline_colour: Rgb(255, 0, 0),
            hole_colour: Rgb(0, 0, 255),
            score_colour: Rgb(0, 160, 0),
            engrave_colour: Rgb::BLACK,
        }
    }
}
