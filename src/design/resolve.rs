//! Fills in what the settings leave out: the blank and the pitch, the stock and its holes, and the rest.

use super::lettering::OWN_GAME;
use super::machine::{Beam, Groove, Inks, Laser};
use super::settings::{
    Depth, Key, LayerColour, NamedBit, OrNone, OwnWords, PieceSize, Settings, Value,
};
use super::stock::WELL_SPUR;
use super::{
    Bit, Blank, BlankShape, Bore, Design, Finish, Ink, InscriptionPlace, LEAST_WALL, Labels,
    Machine, Material, Method, Model, ModelKind, ORDINARY_SPUR, Palette, Paper, Piece, Print,
    SAME_SIZE, Stock, StorageKind, Surface, fit, sink,
};
use crate::board::{Board, Colour};
use crate::games::{Game, HouseRules, Layout};
use crate::geometry::{EPSILON, INCH, Length, Units};
use crate::input::spoken_list;
use crate::message::{Message, message};
use crate::rgb::Rgb;
use crate::{Error, Result, limits};

const DEFAULT_PEG_HEAD: Length = Length::inches(7.0 / 16.0);

/// On paper, the pitch is this many counters.
const PITCH_IN_COUNTERS: f64 = 1.5;

const DEFAULT_MARBLE: Length = Length::inches(5.0 / 8.0);
const DEFAULT_PEG_DEPTH: f64 = INCH / 2.0;
/// The widest hole that is chosen or suggested, as a share of its marble's width.
pub(super) const WIDEST_HOLE: f64 = 0.8;
/// Air under a seated marble.
const MARBLE_CLEARANCE: f64 = INCH / 32.0;
const DEPTH_STEP: f64 = INCH / 64.0;
/// A bowl's depth as a share of its marble's width: 1/4 in under a 5/8 in marble.
const DEFAULT_BOWL: f64 = 0.4;
const METRIC_BOWL_STEP: f64 = 0.5;

/// Fails on settings that contradict each other. Physical fit is judged afterwards.
pub(super) fn resolve(settings: &Settings) -> Result<Design> {
    let game = settings
        .game
        .ok_or_else(|| Error::new("no game is set").with_hint("add game = \"star\""))?;
    let mut layout = layout(settings, game)?;
    if let Some(colours) = &settings.seat_colours {
        layout = layout.in_colours(colours).map_err(|error| error.about(Key::SeatColours))?;
    }
    let board = layout.board();
    let piece = kind_of_piece(settings);
    refuse_misplaced(settings)?;
    refuse_misplaced_storage(settings, piece)?;
    refuse_low_clamp_height(settings)?;
    let (blank, pitch) = blank_and_pitch(settings, piece, &board)?;
    let given_piece = settings.piece.map(|piece| piece.width);
    let piece_width = mm(given_piece).unwrap_or(match piece {
        Piece::Marble => DEFAULT_MARBLE.mm,
        Piece::Peg { .. } => DEFAULT_PEG_HEAD.mm,
        Piece::Counter => mm(settings.hole).unwrap_or(pitch / PITCH_IN_COUNTERS),
    });
    let leading =
        settings.size.map(|size| size.width).or(settings.pitch).or(given_piece).or(settings.hole);
    let words = |given: &Option<OwnWords>| given.as_ref().map_or(String::new(), |it| it.0.clone());
    let rules_text = words(&settings.rules_text);
    let usual_title = if rules_text.is_empty() { game.name } else { OWN_GAME };
    let mut design = Design {
        game,
        layout,
        board,
        title: settings.title.as_ref().map_or(usual_title.into(), |title| title.0.clone()),
        inscription: settings.inscription.as_ref().map_or(String::new(), |words| words.0.clone()),
        inscription_at: settings.inscription_at.unwrap_or(InscriptionPlace::Auto),
        inscription_height: settings.inscription_height.and_then(|height| mm(height.0)),
        inscription_room: settings.inscription_room.map(|room| room.0),
        font: settings.font.clone(),
        storage_kind: settings.storage.unwrap_or(StorageKind::None),
        storage: None,
        has_early_lettering: false,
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
        finish: settings.finish.unwrap_or(Finish::Painted),
        is_boxed: settings.is_boxed == Some(true),
        maker: settings.maker.as_ref().map_or(String::new(), |line| line.0.clone()),
        house_rules: house_rules(settings, game)?,
        rules_note: words(&settings.rules_note),
        rules_text,
        machine: machine(settings, blank),
        print: print(settings),
        units: leading.map_or(Units::Inches, |length| length.units),
    };
    design.refuse_missing_letters()?;
    design.stock = stock_for(settings, &design);
    design.stock = with_spur_counted(settings, &design);
    let mut design = design.with_storage(settings.size.is_none() || settings.pitch.is_none());
    // Pegs mostly stand too close for the default bushing, and get a drill-through jig.
    if settings.bushing.is_none() && matches!(piece, Piece::Peg { .. }) {
        let room = design.spacing() - LEAST_WALL + EPSILON;
        design.machine.bushing = design.machine.bushing.filter(|&bushing| bushing <= room);
    }
    Ok(design)
}

fn layout(settings: &Settings, game: &'static Game) -> Result<Layout> {
    let named = settings.layout.map(|word| {
        word.layouts().find(|layout| layout.game() == game).ok_or_else(|| {
            let offered =
                Layout::of(game).filter_map(|it| it.named()).filter(|it| it.label.is_some());
            let words: Vec<&str> = offered.map(|named| named.word).collect();
            Error::new(format!("{} has no layout `{}`", game.name, word.spelled()))
                .with_hint(format!("its layouts are {}", spoken_list(&words, "and")))
                .about(Key::Layout)
        })
    });
    let own = settings.track.as_ref().map(|track| {
        Layout::own(game, &track.0).ok_or_else(|| {
            Error::new(message!(Key::Track, " means nothing for ", game.name))
                .with_hint("leave it out, or choose a game that is played on a track")
                .about(Key::Track)
        })
    });
    match (named.transpose()?, own.transpose()?) {
        (Some(named), Some(own)) if named != own => {
            Err(Error::new(message!(Key::Layout, " and the track each say where the holes go"))
                .with_hint("leave one of them out")
                .about(Key::Track))
        }
        (named, own) => Ok(named.or(own).unwrap_or_else(|| Layout::default_for(game))),
    }
}

/// The one place where the method is decided.
fn method(settings: &Settings) -> Method {
    let needs_a_machine =
        settings.split == Some(true) || settings.storage == Some(StorageKind::Gutter);
    firm_method(settings).unwrap_or(if needs_a_machine { Method::Router } else { Method::Hand })
}

/// The method, unless the files that are asked for may still choose it.
pub(super) fn firm_method(settings: &Settings) -> Option<Method> {
    let of_stock = match material(settings) {
        Material::Paper => Some(Method::Paper),
        Material::Laser => Some(Method::Laser),
        Material::Drilled(_) => router_setting(settings).map(|_| Method::Router),
    };
    settings.method.or(named_model(settings).map(Model::method)).or(of_stock)
}

/// The model that the settings name, unless they also ask for another method than its own.
pub(super) fn named_model(settings: &Settings) -> Option<&'static Model> {
    settings.model.flatten().filter(|model| settings.method.is_none_or(|it| it == model.method()))
}

/// The setting that names a router's tool, if one does.
fn router_setting(settings: &Settings) -> Option<Key> {
    let end_mill = (settings.bit == Some(NamedBit::EndMill)).then_some(Key::Bit);
    [Key::Tool, Key::EndMill].into_iter().find(|&key| settings.has(key)).or(end_mill)
}

fn bit(settings: &Settings) -> Bit {
    match settings.bit {
        None | Some(NamedBit::Flat | NamedBit::EndMill) => Bit::Flat,
        Some(NamedBit::Twist) => Bit::Twist,
        Some(NamedBit::Ball) => Bit::Ball,
    }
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
    let material = material(settings);
    let bit = bit(settings);
    if material == Material::Paper {
        let wooden = [
            (Key::Method, settings.method.is_some()),
            (Key::Model, settings.model.flatten().is_some()),
            (Key::Shank, shank(settings).is_some()),
            (Key::Thickness, settings.thickness.is_some()),
            (Key::Depth, settings.depth.is_some()),
            (Key::Frame, matches!(settings.frame, Some(OrNone(Some(_))))),
            (Key::Bit, settings.bit.is_some()),
            (Key::Spur, settings.spur.is_some()),
            (Key::Box, settings.is_boxed == Some(true)),
            (Key::Finish, settings.finish == Some(Finish::Bare)),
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
    if settings.is_boxed == Some(true) && matches!(settings.frame, Some(OrNone(Some(_)))) {
        let error = Error::new("a box takes the place of the frame");
        return Err(error.with_fix(vec![Key::Frame.to("none")]).about(Key::Frame));
    }
    if settings.bleed.is_some_and(|bleed| bleed.0.mm > 0.0) && settings.paper != Some(Paper::Full) {
        let error = Error::new("a bleed is for a print shop, which prints the board on one page");
        return Err(error.with_fix(vec![Key::Paper.to("full")]).about(Key::Bleed));
    }
    match (method(settings), material) {
        (Method::Laser, Material::Drilled(_)) => {
            let message = message!(
                "a laser cuts a pierced top and a base, and this board is one piece of ",
                material.noun()
            );
            let blamed = if settings.method.is_some() { Key::Method } else { Key::Material };
            return Err(Error::new(message)
                .with_fix(vec![Key::Material.to("laser")])
                .about(blamed));
        }
        (Method::Hand, Material::Laser) => {
            let hint = message!("to drill the board by hand, use ", Key::Material.to("plywood"));
            return refuse(Key::Method, "laser stock is cut by a machine".into(), hint);
        }
        _ => {}
    }
    if material == Material::Laser {
        // A laser that ran a router's program would stand still at full power.
        if let Some(key) = router_setting(settings).filter(|_| method(settings) != Method::Router) {
            let message = message!(key, " names a router's cutter, and this stock is for a laser");
            let hint = message!(
                "for a laser, leave out ",
                key,
                "; to cut this stock on a router, add ",
                Key::Method.to("router")
            );
            return refuse(key, message, hint);
        }
        refuse_part_of_a_layer(settings)?;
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

fn refuse_low_clamp_height(settings: &Settings) -> Result<()> {
    let safe = settings.safe_height.unwrap_or(Length::millimetres(Machine::default().safe_height));
    let Some(clamp) = settings.clamp_height.filter(|clamp| clamp.mm < safe.mm - EPSILON) else {
        return Ok(());
    };
    let [low, high] = [clamp, safe].map(|height| height.units.show(height.mm));
    let error = Error::new(format!("a clamp height of {low} is below the safe height of {high}"));
    Err(error.with_fix(vec![Key::ClampHeight.to(safe)]).about(Key::ClampHeight))
}

fn refuse_part_of_a_layer(settings: &Settings) -> Result<()> {
    let Some(depth) = settings.depth.and_then(Depth::blind) else { return Ok(()) };
    let sheet = thickness(settings);
    let whole = f64::from(layers(settings)) * sheet;
    if (depth.mm - whole).abs() <= SAME_SIZE {
        return Ok(());
    }
    Err(Error::new(format!(
        "a laser pierces whole sheets, and {} is not from 1 to {} layers of {}",
        depth.units.show(depth.mm),
        limits::LAYERS,
        depth.units.show(sheet)
    ))
    .with_fix(vec![
        Key::Depth.to(Length { mm: whole, ..settings.thickness.unwrap_or(Length::inches(0.0)) }),
    ])
    .about(Key::Depth))
}

/// How many sheets of laser stock are pierced.
fn layers(settings: &Settings) -> u32 {
    let sheet = thickness(settings);
    let count = match (settings.depth.and_then(Depth::blind), shank(settings)) {
        (Some(depth), _) => (depth.mm / sheet).round(),
        (None, Some(shank)) => (fit::PEG_DEPTH * shank / sheet - EPSILON).ceil(),
        (None, None) => 1.0,
    };
    (count as u32).clamp(1, limits::LAYERS)
}

fn refuse_misplaced_storage(settings: &Settings, piece: Piece) -> Result<()> {
    let (why, fix) = match settings.storage.unwrap_or(StorageKind::None) {
        StorageKind::None => return Ok(()),
        _ if piece == Piece::Counter => {
            ("a paper board has no depth for storage", Key::Storage.to("none"))
        }
        _ if piece != Piece::Marble => {
            ("storage is for marbles; spare pegs stand in their holes", Key::Storage.to("none"))
        }
        StorageKind::Gutter if material(settings) == Material::Laser => {
            ("a gutter would cut the pierced top in two", Key::Storage.to("wells"))
        }
        StorageKind::Gutter if method(settings) == Method::Hand => {
            ("a gutter needs a router or a 3D printer", Key::Method.to("router"))
        }
        StorageKind::Wells | StorageKind::Gutter => return Ok(()),
    };
    Err(Error::new(why).with_fix(vec![fix]).about(Key::Storage))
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
    let mut rules = HouseRules::default();
    for (&rule, _) in settings.house_rules.iter().filter(|(_, is_on)| **is_on) {
        rules.add(game.house_rule(rule.name).map_err(|error| error.about(Key::HouseRule(rule)))?);
    }
    Ok(rules)
}

fn machine(settings: &Settings, blank: Blank) -> Machine {
    let model = named_model(settings);
    let default = match model.map(|model| &model.kind) {
        Some(&ModelKind::Router(router)) => Machine { router, ..Machine::default() },
        Some(&ModelKind::Laser(inks)) => Machine { inks, ..Machine::default() },
        None => Machine::default(),
    };
    let bed = settings.bed.map_or(model.and_then(|model| model.bed), |bed| bed.0);
    let safe_height = mm(settings.safe_height).unwrap_or(default.safe_height);
    // A saw makes a plain rectangle well, and neither a curve nor a keyed panel.
    let is_sawn =
        blank.shape == BlankShape::Square && blank.corner == 0.0 && settings.split != Some(true);
    Machine {
        model,
        router: default.router,
        tool: mm(settings.tool),
        tool_is_end_mill: settings.bit == Some(NamedBit::EndMill),
        end_mill: mm(settings.end_mill),
        kerf: settings.kerf.map_or(default.kerf, |kerf| kerf.0.mm),
        clearance: settings.clearance.map_or(default.clearance, |clearance| clearance.0.mm),
        bushing: settings.bushing.map_or(default.bushing, |bushing| mm(bushing.0)),
        jig_thickness: mm(settings.jig_thickness).unwrap_or(default.jig_thickness),
        bed: bed.map(|sides| sides.map(|side| side.mm)),
        split: settings.split.unwrap_or(default.split),
        feed: settings.feed.map(|feed| feed.0),
        plunge_feed: settings.plunge_feed.map(|feed| feed.0),
        rapid_feed: settings.rapid_feed.map_or(default.rapid_feed, |feed| feed.0),
        acceleration: settings.acceleration.map_or(default.acceleration, |rate| rate.0),
        spindle: settings.spindle.map(|speed| speed.0),
        safe_height,
        clamp_height: mm(settings.clamp_height).unwrap_or(default.clamp_height.max(safe_height)),
        step_down: mm(settings.step_down),
        overcut: settings.overcut.map_or(default.overcut, |overcut| overcut.0.mm),
        origin: settings.origin.unwrap_or(default.origin),
        cut_outline: settings.cut_outline.unwrap_or(!is_sawn),
        laser: laser(settings),
        groove: Groove {
            depth: mm(settings.engrave_depth).unwrap_or(default.groove.depth),
            angle: settings.engrave_angle.map_or(default.groove.angle, |angle| angle.0),
        },
        inks: inks(settings, default.inks),
    }
}

/// A default gives way to a colour that the user gives, so that no score comes to look like a cut.
fn inks(settings: &Settings, default: Inks) -> Inks {
    const SECOND_FOR_SCORES: Rgb = Rgb(0, 160, 0);
    let given = |colour: &Option<LayerColour>| colour.as_ref().map(|colour| colour.0.rgb);
    let cuts = [&settings.outline_colour, &settings.hole_colour].map(given);
    let marks = [&settings.score_colour, &settings.engrave_colour].map(given);
    let unlike = |others: [Option<Rgb>; 2], first: Rgb, second: Rgb| {
        if others.iter().flatten().any(|other| other.is_like(first)) { second } else { first }
    };
    let outline = cuts[0].unwrap_or(default.outline);
    Inks {
        outline,
        hole: cuts[1].unwrap_or(unlike(marks, default.hole, outline)),
        score: marks[0].unwrap_or(unlike(cuts, default.score, SECOND_FOR_SCORES)),
        engrave: marks[1].unwrap_or(default.engrave),
        ..default
    }
}

fn laser(settings: &Settings) -> Laser {
    let Laser { cut, score, full_power } = Laser::DEFAULT;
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
        paper: settings.paper.clone().unwrap_or(Paper::standard(Units::Inches)),
        margin: settings.margin.and_then(|margin| margin.0),
        pages: settings.pages.and_then(|pages| pages.0),
        mono: settings.mono.unwrap_or(false),
        ink: settings.amount_of_ink.unwrap_or(Ink::Full),
        labels: settings.labels.unwrap_or(Labels::Holes),
        bleed: settings.bleed.map_or(0.0, |bleed| bleed.0.mm),
        dpi: settings.dpi.map_or(300, |dpi| dpi.0),
        units: settings.units.flatten(),
        measured: settings.measured.and_then(|measured| measured.0),
        outline: settings.outline.unwrap_or(true),
    }
}

fn blank_and_pitch(settings: &Settings, piece: Piece, board: &Board) -> Result<(Blank, f64)> {
    let shape = settings.shape.unwrap_or(BlankShape::Square);
    refuse_what_the_shape_lacks(settings, shape)?;
    let counter = settings.piece.map(|piece| piece.width).or(settings.hole);
    let unsaid = match piece {
        Piece::Marble => INCH,
        Piece::Peg { .. } => INCH / 2.0,
        Piece::Counter => counter.map_or(INCH, |counter| counter.mm) * PITCH_IN_COUNTERS,
    };
    let given = settings.size.map(|size| size.blank(shape));
    let from_size = given.map(|blank| blank.pitch_for(board));
    let pitch = settings.pitch.map(|pitch| pitch.mm).or(from_size).unwrap_or(unsaid);
    let pitches = shape.pitches_across(board);
    let blank = given.unwrap_or(Blank::regular(shape, pitch * pitches));
    check_limits(settings, blank.width(), pitch, pitches)?;
    Ok((rounded(blank, settings)?, pitch))
}

fn refuse_what_the_shape_lacks(settings: &Settings, shape: BlankShape) -> Result<()> {
    let sides = settings.size.and_then(|size| Some((size, size.height?.mm - size.width.mm)));
    if let Some((size, _)) = sides.filter(|(_, longer)| longer.abs() > EPSILON)
        && shape != BlankShape::Square
    {
        return Err(Error::new("only a rectangle has two sizes; the other shapes have one width")
            .about(Key::Size)
            .with_fix(vec![Key::Size.to(size.narrowest())]));
    }
    if shape == BlankShape::Round && settings.inscription_at == Some(InscriptionPlace::Corner) {
        let error = Error::new("a round blank has no corner for the inscription");
        return Err(error.with_fix(vec![Key::InscriptionAt.to("rim")]).about(Key::InscriptionAt));
    }
    let refuse = |key: Key, what: &str| {
        let error = Error::new(format!("a round blank has no {what}"));
        Err(error.with_hint(message!("leave out ", key)).about(key))
    };
    match (shape, settings.corner, settings.frame) {
        (BlankShape::Round, Some(corner), _) if corner.0.mm > 0.0 => refuse(Key::Corner, "corners"),
        (BlankShape::Round, _, Some(OrNone(Some(_)))) => refuse(Key::Frame, "frame"),
        _ => Ok(()),
    }
}

fn rounded(blank: Blank, settings: &Settings) -> Result<Blank> {
    let Some(radius) = settings.corner.map(|corner| corner.0) else { return Ok(blank) };
    let units = radius.units;
    let most = blank.width() / 2.0;
    if radius.mm > most - EPSILON {
        return Err(Error::new(format!(
            "corners of {} leave no straight side on a blank {} across",
            units.show(radius.mm),
            units.show(blank.width())
        ))
        .with_hint(message!(
            "give a radius under ",
            units.show(most),
            ", or ",
            Key::Shape.to("round")
        ))
        .about(Key::Corner));
    }
    Ok(blank.with_corners(radius.mm))
}

fn check_limits(settings: &Settings, size: f64, pitch: f64, pitches: f64) -> Result<()> {
    let (least, most) = (limits::SMALLEST_BOARD_MM, limits::LENGTH_MM);
    let across = if size < least { size } else { pitch * pitches };
    if across >= least - EPSILON && (across <= most + EPSILON || settings.size.is_some()) {
        return Ok(());
    }
    let given =
        [Key::Pitch, Key::Size, Key::Piece, Key::Hole].into_iter().find(|&key| settings.has(key));
    let key = given.filter(|_| size >= least || settings.size.is_none()).unwrap_or(Key::Size);
    let show = |mm| Units::Millimetres.both(mm);
    let default_pitch = if pitches * INCH > most { 0.25 } else { 1.0 };
    let default = Length::inches(default_pitch * if key == Key::Size { pitches } else { 1.0 });
    Err(Error::new(format!(
        "that {} makes the board {} across; the limits are {} and {}",
        key.name(),
        show(across),
        show(least),
        show(most)
    ))
    .about(key)
    .with_fix(vec![key.to(default)]))
}

fn shank(settings: &Settings) -> Option<f64> {
    settings.shank.and_then(|shank| shank.0).map(|shank| shank.mm)
}

pub(super) fn material(settings: &Settings) -> Material {
    let is_for_a_laser = named_model(settings).is_some_and(|it| it.method() == Method::Laser);
    settings.material.unwrap_or(if is_for_a_laser {
        Material::Laser
    } else if shank(settings).is_some() {
        Material::WOOD
    } else {
        Material::HARDBOARD
    })
}

pub(super) fn thickness(settings: &Settings) -> f64 {
    settings.thickness.map_or(material(settings).default_thickness(), |thickness| thickness.mm)
}

/// The stock and holes that suit the rest of `design`.
fn stock_for(settings: &Settings, design: &Design) -> Stock {
    let hole = settings.hole.map(|hole| hole.mm).unwrap_or_else(|| match design.piece {
        Piece::Marble => {
            bowl_tool(settings, design).unwrap_or_else(|| best_marble_drill(settings, design))
        }
        Piece::Peg { shank } => shank,
        Piece::Counter => design.piece_width,
    });
    stock(settings, design, hole)
}

/// A flat drill has a centre spur, though the user may not have measured it. An ordinary one changes
/// no size, so where it would come too near the underside, a backer takes it.
fn with_spur_counted(settings: &Settings, design: &Design) -> Stock {
    let Stock::Drilled { timber, thickness, mut bore, frame, .. } = design.stock else {
        return design.stock;
    };
    bore.spur = match design.is_spurred() {
        true => settings.spur.map_or(ORDINARY_SPUR, |spur| spur.0.mm),
        false => 0.0,
    };
    let of_holes = (bore.spur > 0.0 && !bore.through).then(|| bore.deepest());
    let has_drilled_wells =
        design.method == Method::Hand && design.storage_kind == StorageKind::Wells;
    let of_wells = has_drilled_wells.then(|| design.storage_depth() + WELL_SPUR);
    let is_too_deep = |tip: f64| thickness - tip < fit::SOUND_FLOOR - EPSILON;
    let is_one_sided = settings.back.is_none_or(|back| back.0.is_none());
    let is_backed = is_one_sided && of_holes.into_iter().chain(of_wells).any(is_too_deep);
    Stock::Drilled { timber, thickness, bore, frame, is_backed }
}

/// A ball-nose tool too wide to leave a rim that the marble rests on. One of the marble's own
/// size still does leave one, and goes as deep as the default hole's rim asks.
fn bowl_tool(settings: &Settings, design: &Design) -> Option<f64> {
    let is_blind_ball = bit(settings) == Bit::Ball && settings.depth != Some(Depth::Through);
    design.machine.tool.filter(|&tool| is_blind_ball && tool > design.piece_width + EPSILON)
}

/// The stock, with the holes that a drill of size `hole` makes in it.
fn stock(settings: &Settings, design: &Design, hole: f64) -> Stock {
    let material = material(settings);
    let thickness = thickness(settings);
    let can_be_framed = design.blank.shape != BlankShape::Round
        && design.method != Method::Printer
        && !design.is_boxed;
    let default_frame = material.default_frame().filter(|_| can_be_framed);
    let frame = settings.frame.map_or(default_frame, |frame| frame.0.map(|side| side.mm));
    match material {
        Material::Paper => Stock::Paper { circle: hole },
        Material::Laser => Stock::Laser { thickness, layers: layers(settings), hole, frame },
        Material::Drilled(timber) => {
            let bore = bore(settings, design, hole);
            Stock::Drilled { timber, thickness, bore, frame, is_backed: false }
        }
    }
}

fn bore(settings: &Settings, design: &Design, hole: f64) -> Bore {
    let bit = bit(settings);
    let thickness = thickness(settings);
    let widest = design.machine.tool.map_or(hole, |tool| tool.max(hole));
    let cuts_bowls = design.piece == Piece::Marble && bit.cradles(design.piece_width, widest);
    let through_by_default = material(settings) == Material::HARDBOARD && !cuts_bowls;
    let through = settings.depth.map_or(through_by_default, |depth| depth == Depth::Through);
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
        ((most / DEPTH_STEP + EPSILON).floor() * DEPTH_STEP).clamp(INCH / 16.0, DEFAULT_PEG_DEPTH)
    };
    Bore { depth, ..unsunk }
}

/// The largest real drill that suits both the marble and the stock.
fn best_marble_drill(settings: &Settings, design: &Design) -> f64 {
    let marble = design.piece_width;
    let step =
        settings.piece.map_or(DEFAULT_MARBLE, |piece| piece.width).units.pick(INCH / 16.0, 1.0);
    let largest = (((WIDEST_HOLE * marble).min(INCH / 2.0) / step + EPSILON).floor() as u32).max(1);
    // A drilled depth that the user gave is judged against the drill; it does not pick the drill.
    let default_depth = Settings {
        depth: settings
            .depth
            .filter(|&it| it == Depth::Through || material(settings) == Material::Laser),
        ..settings.clone()
    };
    let findings = |drill: f64| {
        fit::of_stock(&Design { stock: stock(&default_depth, design, drill), ..design.clone() })
    };
    let has_air = |drill: f64| {
        material(settings) != Material::Laser
            || sink(marble, drill) + MARBLE_CLEARANCE
                <= f64::from(layers(settings)) * thickness(settings) + EPSILON
    };
    // A drill that spares the stock is no use if the marble rolls off its hole.
    let smallest = ((marble / 2.0 / step - EPSILON).ceil() as u32).clamp(1, largest);
    let drills = || (smallest..=largest).rev().map(|steps| f64::from(steps) * step);
    drills()
        .find(|&drill| findings(drill).is_empty() && has_air(drill))
        .or_else(|| drills().find(|&drill| findings(drill).iter().all(|finding| !finding.refuses)))
        .unwrap_or(f64::from(largest) * step)
}

/// The default depth, or as near to it as the stock and the room between the holes allow.
fn best_bowl_depth(settings: &Settings, design: &Design, hole: f64) -> f64 {
    let marble = design.piece_width;
    let units = settings.piece.map_or(DEFAULT_MARBLE, |piece| piece.width).units;
    let step = units.pick(DEPTH_STEP, METRIC_BOWL_STEP);
    let least = (fit::SHALLOWEST_BOWL * marble / step - EPSILON).ceil() as u32;
    let most = (DEFAULT_BOWL * marble).min(thickness(settings) - fit::SOUND_FLOOR);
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
