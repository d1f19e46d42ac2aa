//! Fills in what the settings leave out.

use super::boring::{USUAL_MARBLE, material, shank, thickness};
use super::marking::{Beam, Groove, Laser};
use super::settings::{Depth, Key, LayerColour, OrNone, PieceSize, Settings};
use super::{
    Bit, Design, Ink, LEAST_WALL, Machine, Material, Method, Palette, Paper, Piece, Print, Stock,
    Surface, boring, sizing,
};
use crate::board::Colour;
use crate::games::{
    FULL_GOAL_WINS, Game, HouseRules, Layout, NO_BONUS_CAPTURE, NO_PASSING_OWN, STAR,
};
use crate::geometry::{EPSILON, Length, Units};
use crate::message::{Message, message};
use crate::{Error, Result};

const USUAL_PEG_HEAD: Length = Length::inches(7.0 / 16.0);

/// Fails on settings that contradict each other. Physical fit is judged afterwards.
pub(super) fn resolve(settings: &Settings) -> Result<Design> {
    let game = settings
        .game
        .ok_or_else(|| Error::new("no game is set").with_hint("add game = \"star\""))?;
    let layout = layout(settings, game)?;
    let (board, piece) = (layout.board(), kind_of_piece(settings));
    refuse_misplaced(settings)?;
    let (blank, pitch) = sizing::blank_and_pitch(settings, piece, &board)?;
    let given_piece = settings.piece.map(|piece| piece.width);
    let piece_width = mm(given_piece).unwrap_or(match piece {
        Piece::Marble => USUAL_MARBLE.mm,
        Piece::Peg { .. } => USUAL_PEG_HEAD.mm,
        Piece::Counter => mm(settings.hole).unwrap_or(pitch / sizing::PITCH_IN_COUNTERS),
    });
    let leading =
        settings.size.map(|size| size.width).or(settings.pitch).or(given_piece).or(settings.hole);
    let mut design = Design {
        game,
        layout,
        board,
        title: settings.title.as_ref().map_or(game.name.into(), |title| title.0.clone()),
        inscription: settings.inscription.as_ref().map_or(String::new(), |words| words.0.clone()),
        blank,
        pitch,
        piece,
        piece_width,
        counter: settings.piece.and_then(|piece| piece.counter),
        // The real stock is worked out from the rest of the design, next.
        stock: Stock::Paper { circle: piece_width },
        method: method(settings),
        back: None,
        palette: palette(settings),
        house_rules: house_rules(settings, game)?,
        machine: machine(settings),
        print: print(settings),
        units: leading.map_or(Units::Inches, |length| length.units),
    };
    design.stock = boring::stock_for(settings, &design);
    // A panel cannot be sawn by hand, so an end mill cuts it out, and must be fine enough for its keys.
    if design.machine.split && design.stock.bore().bit == Bit::Flat {
        design.machine.cut_outline = settings.cut_outline.unwrap_or(true);
        if !design.is_paper() && !design.is_cut_by_laser() {
            design.machine.tool = Some(design.joint_cutter());
        }
    }
    // Pegs mostly stand too close for the usual bushing, and get a drill-through jig.
    if settings.bushing.is_none() && matches!(piece, Piece::Peg { .. }) {
        let room = design.spacing() - LEAST_WALL + EPSILON;
        design.machine.bushing = design.machine.bushing.filter(|&bushing| bushing <= room);
    }
    Ok(design)
}

fn layout(settings: &Settings, game: &Game) -> Result<Layout> {
    let own = settings.track.as_ref().map(|track| &track.0);
    let (key, layout) = match (settings.layout.as_ref(), own) {
        (None, None) => return Ok(if *game == STAR { Layout::Star } else { Layout::Cross }),
        (Some(named), Some(own)) if named != own => {
            return Err(Error::new(message!(
                Key::Layout,
                " and the track each say where the holes go"
            ))
            .with_hint("leave one of them out")
            .about(Key::Track));
        }
        (Some(named), _) => (Key::Layout, named),
        (None, Some(own)) => (Key::Track, own),
    };
    if layout.game() != game {
        return Err(Error::new(message!(key, " means nothing for ", game.name))
            .with_hint("leave it out, or choose a Swedish Checkers board")
            .about(key));
    }
    Ok(layout.clone())
}

fn method(settings: &Settings) -> Method {
    settings.method.unwrap_or(match material(settings) {
        Material::Paper => Method::Paper,
        _ if settings.tool.is_some() => Method::Router,
        Material::Laser => Method::Laser,
        Material::Drilled(_) if settings.split == Some(true) => Method::Router,
        Material::Drilled(_) => Method::Hand,
    })
}

fn mm(length: Option<Length>) -> Option<f64> {
    length.map(|length| length.mm)
}

pub(super) fn kind_of_piece(settings: &Settings) -> Piece {
    match material(settings) {
        Material::Paper => Piece::Counter,
        Material::Laser | Material::Drilled(_) => {
            shank(settings).map_or(Piece::Marble, |shank| Piece::Peg { shank })
        }
    }
}

/// A setting that cannot apply is an error, so that nothing is dropped in silence.
fn refuse_misplaced(settings: &Settings) -> Result<()> {
    let refuse = |key: Key, message: Message, hint: Message| {
        Err(Error::new(message).with_hint(hint).about(key))
    };
    let (material, bit) = (material(settings), settings.bit.unwrap_or(Bit::Flat));
    if material == Material::Paper {
        let wooden = [
            (Key::Method, settings.method.is_some()),
            (Key::Shank, shank(settings).is_some()),
            (Key::Thickness, settings.thickness.is_some()),
            (Key::Depth, settings.depth.is_some()),
            (Key::Frame, matches!(settings.frame, Some(OrNone(Some(_))))),
            (Key::Bit, settings.bit.is_some()),
            (Key::Spur, settings.spur.is_some()),
        ];
        if let Some((key, _)) = wooden.into_iter().find(|(_, is_given)| *is_given) {
            let hint = "leave it out, or choose a board for marbles or golf tees";
            return refuse(key, message!(key, " means nothing on a paper board"), hint.into());
        }
    } else if let Some(PieceSize { counter: Some(name), .. }) = settings.piece {
        let hint = "give the width of the marble or peg, as in 5/8in, or choose a paper board";
        let message = format!("`{name}` is a counter, and counters are for paper boards");
        return refuse(Key::Piece, message.into(), hint.into());
    }
    match (settings.method, material) {
        (Some(Method::Laser), Material::Drilled(_)) => {
            let message = message!(
                "a laser cuts a pierced top and a base, and this board is one piece of ",
                material.noun()
            );
            return refuse(Key::Method, message, message!("use ", Key::Material.to("laser")));
        }
        (Some(Method::Hand), Material::Laser) => {
            let hint = message!("to drill the board by hand, use ", Key::Material.to("plywood"));
            return refuse(Key::Method, "laser stock is cut by a machine".into(), hint);
        }
        _ => {}
    }
    if material == Material::Laser {
        if let Some(Depth::Blind(depth)) = settings.depth
            && (depth.mm - thickness(settings)).abs() > EPSILON
        {
            let message =
                "a laser pierces the top sheet, so its holes are as deep as that sheet is thick";
            return refuse(
                Key::Depth,
                message.into(),
                message!("leave out ", Key::Depth, ", and set ", Key::Thickness),
            );
        }
        if bit != Bit::Flat {
            return refuse(
                Key::Bit,
                "a laser-cut board uses no bit".into(),
                message!("leave out ", Key::Bit),
            );
        }
    }
    if settings.spur.is_some_and(|spur| spur.0.mm > 0.0)
        && (bit != Bit::Flat || material == Material::Laser)
    {
        return refuse(
            Key::Spur,
            "only a flat bit has a centre spur".into(),
            message!("leave out ", Key::Spur),
        );
    }
    Ok(())
}

fn palette(settings: &Settings) -> Palette {
    let paints = [
        (Surface::Player(Colour::Red), &settings.red),
        (Surface::Player(Colour::Orange), &settings.orange),
        (Surface::Player(Colour::Yellow), &settings.yellow),
        (Surface::Player(Colour::Green), &settings.green),
        (Surface::Player(Colour::Blue), &settings.blue),
        (Surface::Player(Colour::Violet), &settings.violet),
        (Surface::Middle, &settings.middle),
        (Surface::Ink, &settings.ink),
    ];
    Palette(
        paints.into_iter().filter_map(|(surface, paint)| Some((surface, paint.clone()?))).collect(),
    )
}

fn house_rules(settings: &Settings, game: &Game) -> Result<HouseRules> {
    let asked = [
        (Key::FullGoalWins, settings.full_goal_wins, FULL_GOAL_WINS),
        (Key::NoPassingOwn, settings.no_passing_own, NO_PASSING_OWN),
        (Key::NoBonusCapture, settings.no_bonus_capture, NO_BONUS_CAPTURE),
    ];
    let mut rules = HouseRules::default();
    for (key, _, rule) in asked.into_iter().filter(|(_, is_on, _)| *is_on == Some(true)) {
        rules.add(game.house_rule(rule.name).map_err(|error| error.about(key))?);
    }
    Ok(rules)
}

fn machine(settings: &Settings) -> Machine {
    let usual = Machine::default();
    let layer =
        |given: &Option<LayerColour>, usual| given.as_ref().map_or(usual, |given| given.0.rgb);
    Machine {
        tool: mm(settings.tool),
        kerf: settings.kerf.map_or(usual.kerf, |kerf| kerf.0.mm),
        clearance: settings.clearance.map_or(usual.clearance, |clearance| clearance.0.mm),
        bushing: settings.bushing.map_or(usual.bushing, |bushing| mm(bushing.0)),
        jig_thickness: mm(settings.jig_thickness).unwrap_or(usual.jig_thickness),
        bed: settings.bed.and_then(|bed| bed.0).map(|sides| sides.map(|side| side.mm)),
        split: settings.split.unwrap_or(usual.split),
        feed: settings.feed.map_or(usual.feed, |feed| feed.0),
        plunge_feed: settings.plunge_feed.map_or(usual.plunge_feed, |feed| feed.0),
        rapid_feed: settings.rapid_feed.map_or(usual.rapid_feed, |feed| feed.0),
        acceleration: settings.acceleration.map_or(usual.acceleration, |rate| rate.0),
        spindle: settings.spindle.map(|speed| speed.0),
        safe_height: mm(settings.safe_height).unwrap_or(usual.safe_height),
        step_down: mm(settings.step_down).unwrap_or(usual.step_down),
        overcut: settings.overcut.map_or(usual.overcut, |overcut| overcut.0.mm),
        origin: settings.origin.unwrap_or(usual.origin),
        cut_outline: settings.cut_outline.unwrap_or(usual.cut_outline),
        laser: laser(settings),
        groove: Groove {
            depth: mm(settings.engrave_depth).unwrap_or(usual.groove.depth),
            angle: settings.engrave_angle.map_or(usual.groove.angle, |angle| angle.0),
        },
        outline_colour: layer(&settings.outline_colour, usual.outline_colour),
        hole_colour: layer(&settings.hole_colour, usual.hole_colour),
        score_colour: layer(&settings.score_colour, usual.score_colour),
        engrave_colour: layer(&settings.engrave_colour, usual.engrave_colour),
    }
}

fn laser(settings: &Settings) -> Laser {
    let Laser { cut, score, full_power } = Laser::USUAL;
    Laser {
        cut: Beam {
            percent: settings.laser_power.map_or(cut.percent, |power| power.0),
            speed: settings.laser_speed.map_or(cut.speed, |speed| speed.0),
            passes: settings.laser_passes.map_or(cut.passes, |passes| passes.0),
        },
        score: Beam {
            percent: settings.score_power.map_or(score.percent, |power| power.0),
            speed: settings.score_speed.map_or(score.speed, |speed| speed.0),
            passes: settings.score_passes.map_or(score.passes, |passes| passes.0),
        },
        full_power: settings.full_power.map_or(full_power, |power| power.0),
    }
}

fn print(settings: &Settings) -> Print {
    Print {
        paper: settings.paper.clone().unwrap_or(Paper::usual(Units::Inches)),
        margin: settings.margin.and_then(|margin| margin.0),
        pages: settings.pages.and_then(|pages| pages.0),
        mono: settings.mono.unwrap_or(false),
        ink: settings.amount_of_ink.unwrap_or(Ink::Full),
        units: settings.units.flatten(),
        measured: settings.measured.and_then(|measured| measured.0),
        outline: settings.outline.unwrap_or(true),
    }
}
