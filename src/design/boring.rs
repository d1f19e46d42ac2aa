//! Chooses the stock, and the bit and depth of its holes, where the settings leave them out.

use super::settings::{Depth, Settings};
use super::{Bit, BlankShape, Bore, Design, Material, Piece, Stock, fit, sink};
use crate::geometry::{EPSILON, INCH, Length};

pub(super) const USUAL_MARBLE: Length = Length::inches(5.0 / 8.0);
const USUAL_PEG_DEPTH: f64 = INCH / 2.0;
/// Air under a seated marble.
const MARBLE_CLEARANCE: f64 = INCH / 32.0;
const DEPTH_STEP: f64 = INCH / 64.0;
/// A bowl's depth as a share of its marble's width: 1/4 in under a 5/8 in marble.
const USUAL_BOWL: f64 = 0.4;
const METRIC_BOWL_STEP: f64 = 0.5;

pub(super) fn shank(settings: &Settings) -> Option<f64> {
    settings.shank.and_then(|shank| shank.0).map(|shank| shank.mm)
}

pub(super) fn material(settings: &Settings) -> Material {
    settings.material.unwrap_or(if shank(settings).is_some() {
        Material::WOOD
    } else {
        Material::HARDBOARD
    })
}

pub(super) fn thickness(settings: &Settings) -> f64 {
    settings.thickness.map_or(material(settings).usual_thickness(), |thickness| thickness.mm)
}

/// The stock and holes that suit the rest of `design`.
pub(super) fn stock_for(settings: &Settings, design: &Design) -> Stock {
    let hole = settings.hole.map(|hole| hole.mm).unwrap_or_else(|| match design.piece {
        Piece::Marble => {
            bowl_tool(settings, design).unwrap_or_else(|| best_marble_drill(settings, design))
        }
        Piece::Peg { shank } => shank,
        Piece::Counter => design.piece_width,
    });
    stock(settings, design, hole)
}

/// A ball-nose tool too wide to leave a rim that the marble rests on. One of the marble's own
/// size still does leave one, and goes as deep as the usual hole's rim asks.
fn bowl_tool(settings: &Settings, design: &Design) -> Option<f64> {
    let is_blind_ball = settings.bit == Some(Bit::Ball) && settings.depth != Some(Depth::Through);
    design.machine.tool.filter(|&tool| is_blind_ball && tool > design.piece_width + EPSILON)
}

/// The stock, with the holes that a drill of size `hole` makes in it.
fn stock(settings: &Settings, design: &Design, hole: f64) -> Stock {
    let (material, thickness) = (material(settings), thickness(settings));
    let usual_frame = material.usual_frame().filter(|_| design.blank.shape != BlankShape::Round);
    let frame = settings.frame.map_or(usual_frame, |frame| frame.0.map(|side| side.mm));
    match material {
        Material::Paper => Stock::Paper { circle: hole },
        Material::Laser => Stock::Laser { thickness, hole, frame },
        Material::Drilled(timber) => {
            Stock::Drilled { timber, thickness, bore: bore(settings, design, hole), frame }
        }
    }
}

fn bore(settings: &Settings, design: &Design, hole: f64) -> Bore {
    let (bit, thickness) = (settings.bit.unwrap_or(Bit::Flat), thickness(settings));
    let widest = design.machine.tool.map_or(hole, |tool| tool.max(hole));
    let cuts_bowls = design.piece == Piece::Marble && bit.cradles(design.piece_width, widest);
    let usually_through = material(settings) == Material::HARDBOARD && !cuts_bowls;
    let through = settings.depth.map_or(usually_through, |depth| depth == Depth::Through);
    // A ball-nose cutter wider than the hole goes in just far enough to leave that rim.
    let dimpler =
        design.machine.tool.filter(|&tool| bit == Bit::Ball && !through && tool > hole + EPSILON);
    let spur = settings.spur.map_or(0.0, |spur| spur.0.mm);
    let unsunk = Bore { bit, cutter: dimpler.unwrap_or(hole), depth: 0.0, through, spur };
    let depth = if through {
        thickness
    } else if let Some(Depth::Blind(depth)) = settings.depth {
        depth.mm
    } else if let Some(tool) = dimpler {
        sink(tool, hole)
    } else if cuts_bowls {
        best_bowl_depth(settings, design, hole)
    } else if design.piece == Piece::Marble {
        let needed = sink(design.piece_width, hole) + MARBLE_CLEARANCE;
        (needed / DEPTH_STEP - EPSILON).ceil() * DEPTH_STEP
    } else {
        let most = thickness - fit::SOUND_FLOOR - unsunk.overrun();
        ((most / DEPTH_STEP + EPSILON).floor() * DEPTH_STEP).clamp(INCH / 16.0, USUAL_PEG_DEPTH)
    };
    Bore { depth, ..unsunk }
}

/// The largest real drill that suits both the marble and the stock.
fn best_marble_drill(settings: &Settings, design: &Design) -> f64 {
    let marble = design.piece_width;
    let step =
        settings.piece.map_or(USUAL_MARBLE, |piece| piece.width).units.pick(INCH / 16.0, 1.0);
    let largest = (((0.8 * marble).min(INCH / 2.0) / step + EPSILON).floor() as u32).max(1);
    // A depth that the user gave is judged against the drill; it does not pick the drill.
    let usual_depth = Settings {
        depth: settings.depth.filter(|&depth| depth == Depth::Through),
        ..settings.clone()
    };
    let findings = |drill: f64| {
        fit::of_stock(&Design { stock: stock(&usual_depth, design, drill), ..design.clone() })
    };
    let has_air = |drill: f64| {
        material(settings) != Material::Laser
            || sink(marble, drill) + MARBLE_CLEARANCE <= thickness(settings) + EPSILON
    };
    // A drill that spares the stock is no use if the marble rolls off its hole.
    let smallest = ((marble / 2.0 / step - EPSILON).ceil() as u32).clamp(1, largest);
    let drills = || (smallest..=largest).rev().map(|steps| f64::from(steps) * step);
    drills()
        .find(|&drill| findings(drill).is_empty() && has_air(drill))
        .or_else(|| drills().find(|&drill| findings(drill).iter().all(|finding| !finding.refuses)))
        .unwrap_or(f64::from(largest) * step)
}

/// The usual depth, or as near to it as the stock and the room between the holes allow.
fn best_bowl_depth(settings: &Settings, design: &Design, hole: f64) -> f64 {
    let (marble, units) =
        (design.piece_width, settings.piece.map_or(USUAL_MARBLE, |piece| piece.width).units);
    let step = units.pick(DEPTH_STEP, METRIC_BOWL_STEP);
    let least = (fit::SHALLOWEST_BOWL * marble / step - EPSILON).ceil() as u32;
    let most = (USUAL_BOWL * marble).min(thickness(settings) - fit::SOUND_FLOOR);
    let most = ((most / step + EPSILON).floor() as u32).max(least);
    let refusals = |depth: &f64| {
        let given = Settings {
            depth: Some(Depth::Blind(Length { mm: *depth, units })),
            ..settings.clone()
        };
        let findings = fit::judge(&Design { stock: stock(&given, design, hole), ..design.clone() });
        findings.iter().filter(|finding| finding.refuses).count()
    };
    let depths = (least..=most).rev().map(|steps| f64::from(steps) * step);
    depths.min_by_key(refusals).unwrap_or(f64::from(least) * step)
}
