//! Fills in what the settings leave out.

use super::settings::{Settings, Value};
use super::{Bit, Bore, Design, Machine, Material, Palette, Piece, Surface, fit, sink};
use crate::games::{Colour, Game, HouseRules, PITCHES_ACROSS};
use crate::geometry::{EPSILON, INCH, Length, Units};
use crate::{Change, Error, Result, limits};

/// On paper, the pitch is this many counters.
pub(super) const PITCH_IN_COUNTERS: f64 = 1.5;
const USUAL_MARBLE: Length = Length::inches(5.0 / 8.0);
const USUAL_PEG_HEAD: Length = Length::inches(7.0 / 16.0);
const USUAL_PEG_DEPTH: f64 = INCH / 2.0;
/// Air under a seated marble.
const MARBLE_CLEARANCE: f64 = INCH / 32.0;
const DEPTH_STEP: f64 = INCH / 64.0;

/// Fails on settings that contradict each other. Physical fit is judged afterwards.
pub(super) fn resolve(settings: &Settings) -> Result<Design> {
    let Some(&Value::Game(game)) = settings.get("game") else {
        return Err(Error::new("no game is set").with_hint("add game = \"star\""));
    };
    let material = settings.material();
    refuse_misplaced(settings, material)?;
    let piece = match settings.mm("shank") {
        _ if material == Material::Paper => Piece::Counter,
        Some(shank) => Piece::Peg { shank },
        None => Piece::Marble,
    };
    let (size, pitch) = size_and_pitch(settings, piece)?;
    let piece_width = settings.mm("piece").unwrap_or(match piece {
        Piece::Marble => USUAL_MARBLE.mm,
        Piece::Peg { .. } => USUAL_PEG_HEAD.mm,
        Piece::Counter => settings.mm("hole").unwrap_or(pitch / PITCH_IN_COUNTERS),
    });
    let thickness = settings.mm("thickness").unwrap_or(material.usual_thickness());
    let leading =
        ["size", "pitch", "piece", "hole"].into_iter().find_map(|key| settings.length(key));
    let mut design = Design {
        game,
        title: settings.get("title").map_or(game.name.into(), Value::spelled),
        size,
        pitch,
        piece,
        piece_width,
        material,
        thickness,
        bore: Bore { bit: Bit::Flat, cutter: piece_width, depth: 0.0, through: false, spur: 0.0 },
        frame: if settings.has("frame") { settings.mm("frame") } else { material.usual_frame() },
        palette: palette(settings),
        house_rules: house_rules(settings, game)?,
        machine: machine(settings),
        units: leading.map_or(Units::Inches, |length| length.units),
    };
    design.bore = match (settings.mm("hole"), piece) {
        (hole, Piece::Counter) => Bore { cutter: hole.unwrap_or(piece_width), ..design.bore },
        (Some(hole), _) | (None, Piece::Peg { shank: hole }) => bore(settings, &design, hole),
        (None, Piece::Marble) => bore(settings, &design, best_marble_drill(settings, &design)),
    };
    Ok(design)
}

/// A setting that cannot apply is an error, so that nothing is dropped in silence.
fn refuse_misplaced(settings: &Settings, material: Material) -> Result<()> {
    let refuse =
        |key, message: String, hint: &str| Err(Error::new(message).with_hint(hint).about(key));
    if material == Material::Paper {
        let wooden = ["shank", "thickness", "depth", "frame", "bit", "spur"];
        let given = |key: &&str| !matches!(settings.get(key), None | Some(Value::Absent("none")));
        if let Some(key) = wooden.into_iter().find(given) {
            let hint = "leave it out, or start from a wooden board such as `star`";
            return refuse(key, format!("`{key}` means nothing on a paper board"), hint);
        }
    } else if let Some(Value::Counter(name, _)) = settings.get("piece") {
        let hint = "give the width of the marble or peg, as in 5/8in, or use a jiffy board";
        return refuse(
            "piece",
            format!("`{name}` is a counter, and counters are for paper boards"),
            hint,
        );
    }
    let bit = bit(settings);
    if material == Material::Laser {
        let top = settings.mm("thickness").unwrap_or(material.usual_thickness());
        if settings.mm("depth").is_some_and(|depth| (depth - top).abs() > EPSILON) {
            let message =
                "a laser pierces the top sheet, so its holes are as deep as that sheet is thick";
            return refuse("depth", message.into(), "leave out `depth`, and set `thickness`");
        }
        if bit != Bit::Flat {
            return refuse("bit", "a laser-cut board uses no bit".into(), "leave out `bit`");
        }
    }
    if settings.mm("spur").is_some_and(|spur| spur > 0.0)
        && (bit != Bit::Flat || material == Material::Laser)
    {
        return refuse("spur", "only a flat bit has a centre spur".into(), "leave out `spur`");
    }
    Ok(())
}

fn size_and_pitch(settings: &Settings, piece: Piece) -> Result<(f64, f64)> {
    let counter = settings.mm("piece").or(settings.mm("hole"));
    let unsaid = match piece {
        Piece::Marble => INCH,
        Piece::Peg { .. } => INCH / 2.0,
        Piece::Counter => counter.unwrap_or(INCH) * PITCH_IN_COUNTERS,
    };
    let from_size = settings.mm("size").map(|size| size / PITCHES_ACROSS);
    let pitch = settings.mm("pitch").or(from_size).unwrap_or(unsaid);
    let size = settings.mm("size").unwrap_or(pitch * PITCHES_ACROSS);
    let (least, most) = (limits::SMALLEST_BOARD_MM, limits::LENGTH_MM);
    let across = if size < least { size } else { pitch * PITCHES_ACROSS };
    if !(least - EPSILON..=most + EPSILON).contains(&across)
        && (across < least || !settings.has("size"))
    {
        let key = ["pitch", "size", "piece", "hole"].into_iter().find(|key| settings.has(key));
        let key = if size < least && settings.has("size") { "size" } else { key.unwrap_or("size") };
        let show = |mm| Units::Millimetres.both(mm);
        let usual = Length::inches(if key == "size" { 16.0 } else { 1.0 });
        return Err(Error::new(format!(
            "that {key} makes the board {} across; the limits are {} and {}",
            show(across),
            show(least),
            show(most)
        ))
        .about(key)
        .with_fix(vec![Change::new(key, usual)]));
    }
    Ok((size, pitch))
}

fn bit(settings: &Settings) -> Bit {
    if let Some(&Value::Bit(bit)) = settings.get("bit") { bit } else { Bit::Flat }
}

/// The hole that a drill of size `hole` makes in this design.
fn bore(settings: &Settings, design: &Design, hole: f64) -> Bore {
    let (bit, thickness) = (bit(settings), design.thickness);
    let laser = design.material == Material::Laser;
    let through = !laser
        && match settings.get("depth") {
            Some(depth) => matches!(depth, Value::Absent(_)),
            None => design.material == Material::Wallboard,
        };
    // A ball-nose cutter wider than the hole goes in just far enough to leave that rim.
    let dimpler =
        design.machine.tool.filter(|&tool| bit == Bit::Ball && !through && tool > hole + EPSILON);
    let spur = settings.mm("spur").unwrap_or(0.0);
    let unsunk = Bore { bit, cutter: dimpler.unwrap_or(hole), depth: 0.0, through, spur };
    let depth = match (settings.mm("depth"), dimpler, design.piece) {
        _ if through || laser => thickness,
        (Some(depth), ..) => depth,
        (None, Some(tool), _) => sink(tool, hole),
        (None, None, Piece::Marble) => {
            let needed = sink(design.piece_width, hole) + MARBLE_CLEARANCE;
            (needed / DEPTH_STEP - EPSILON).ceil() * DEPTH_STEP
        }
        (None, None, _) => {
            let most = thickness - fit::SOUND_FLOOR - unsunk.overrun();
            ((most / DEPTH_STEP + EPSILON).floor() * DEPTH_STEP).clamp(INCH / 16.0, USUAL_PEG_DEPTH)
        }
    };
    Bore { depth, ..unsunk }
}

/// The largest real drill that suits both the marble and the stock.
fn best_marble_drill(settings: &Settings, design: &Design) -> f64 {
    let marble = design.piece_width;
    let step = settings.length("piece").unwrap_or(USUAL_MARBLE).units.pick(INCH / 16.0, 1.0);
    let largest = (((0.8 * marble).min(INCH / 2.0) / step + EPSILON).floor() as u32).max(1);
    // A depth that the user gave is judged against the drill; it does not pick the drill.
    let mut usual_depth = settings.clone();
    usual_depth.0.retain(|key, value| *key != "depth" || matches!(value, Value::Absent(_)));
    let drilled = |drill: f64| bore(&usual_depth, design, drill);
    let judged = |bore: &Bore| fit::of_stock(&Design { bore: *bore, ..design.clone() });
    let has_air = |bore: &Bore| {
        design.material != Material::Laser
            || sink(marble, bore.rim()) + MARBLE_CLEARANCE <= bore.depth + EPSILON
    };
    let drills = || (1..=largest).rev().map(|steps| f64::from(steps) * step);
    drills()
        .find(|&drill| judged(&drilled(drill)).is_empty() && has_air(&drilled(drill)))
        .or_else(|| {
            drills().find(|&drill| judged(&drilled(drill)).iter().all(|finding| !finding.refuses))
        })
        .unwrap_or(f64::from(largest) * step)
}

fn palette(settings: &Settings) -> Palette {
    let players = Colour::ALL.map(|colour| (Surface::Player(colour), colour.name()));
    let surfaces = players.into_iter().chain([(Surface::Middle, "middle"), (Surface::Ink, "ink")]);
    let painted =
        surfaces.filter_map(|(surface, name)| match settings.get(&format!("colors.{name}"))? {
            Value::Paint(paint) => Some((surface, paint.clone())),
            _ => None,
        });
    Palette(painted.collect())
}

fn house_rules(settings: &Settings, game: &Game) -> Result<HouseRules> {
    let mut rules = HouseRules::default();
    for (&key, value) in &settings.0 {
        if let (Some(name), Value::Switch(true)) = (key.strip_prefix("house-rules."), value) {
            rules.add(game.house_rule(name).map_err(|error| error.about(key))?);
        }
    }
    Ok(rules)
}

fn machine(settings: &Settings) -> Machine {
    let mut machine = Machine::default();
    for (key, value) in &settings.0 {
        match (key.strip_prefix("machine.").unwrap_or_default(), value) {
            ("tool", Value::Length(tool)) => machine.tool = Some(tool.mm),
            ("kerf", Value::Length(kerf)) => machine.kerf = kerf.mm,
            ("bushing", Value::Length(bushing)) => machine.bushing = bushing.mm,
            ("jig-thickness", Value::Length(thickness)) => machine.jig_thickness = thickness.mm,
            ("safe-height", Value::Length(height)) => machine.safe_height = height.mm,
            ("step-down", Value::Length(step)) => machine.step_down = step.mm,
            ("bed", Value::Area(sides)) => machine.bed = Some(sides.map(|side| side.mm)),
            ("feed", Value::Feed(feed)) => machine.feed = *feed,
            ("plunge-feed", Value::Feed(feed)) => machine.plunge_feed = *feed,
            ("rapid-feed", Value::Feed(feed)) => machine.rapid_feed = *feed,
            ("spindle", Value::Spindle(speed)) => machine.spindle = *speed,
            ("cut-outline", Value::Switch(on)) => machine.cut_outline = *on,
            ("origin", Value::Origin(origin)) => machine.origin = *origin,
            ("outline-color", Value::Paint(paint)) => machine.outline_colour = paint.rgb,
            ("hole-color", Value::Paint(paint)) => machine.hole_colour = paint.rgb,
            ("score-color", Value::Paint(paint)) => machine.score_colour = paint.rgb,
            _ => {}
        }
    }
    machine
}
