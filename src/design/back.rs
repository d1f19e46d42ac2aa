//! The other face of a two-sided board: what it takes from the front, the rules of fit that it adds,
//! and the least wood between the two faces' holes.

use std::f64::consts::FRAC_PI_2;
use std::mem::discriminant;
use std::sync::Arc;

use kurbo::{Affine, Line, ParamCurveNearest, Point, Vec2};

use super::fit::{Dimension, Finding, LEAST_FLOOR, SOUND_FLOOR};
use super::resolve::{kind_of_piece, resolve};
use super::settings::{Key, Section, Settings};
use super::{
    Bit, Bore, CutterKind, Design, Material, Method, ORDINARY_SPUR, Piece, SAME_SIZE, StorageKind,
    board_file, fit,
};
use crate::fault::Fault;
use crate::geometry::EPSILON;
use crate::geometry::trig::sin;
use crate::message::{Message, message};
use crate::{Error, Result};

/// Chords to a ball-nose cut's curve. They stray from it by under 0.0001 of its radius.
const CHORDS: u32 = 64;

/// The design, with its back if it has one.
pub(super) fn resolve_faces(given: &Settings) -> Result<Design> {
    let front = resolve(given)?;
    let back = settings(given, &front)?.map(|settings| resolve_back(&settings)).transpose()?;
    let back = back.map(|back| Arc::new(Design { stock: back.stock.unbacked(), ..back }));
    Ok(Design { back, ..front })
}

fn resolve_back(settings: &Settings) -> Result<Design> {
    let is_of_layout = |error: &Error| error.setting() == Some(Key::Layout.into());
    resolve(settings)
        .map_err(|error| if is_of_layout(&error) { error.about(Key::BackLayout) } else { error })
}

/// Settings that give the back by themselves, as a board of one face.
pub(super) fn settings(given: &Settings, front: &Design) -> Result<Option<Settings>> {
    let Some(name) = given.back.and_then(|back| back.0) else { return Ok(None) };
    let own = board_file::read(board_file::built_in(name)?.text.as_bytes())?.settings;
    let piece = kind_of_piece(&own);
    if front.is_paper() || piece == Piece::Counter {
        // Paper shares no stock with anything. The rules of fit refuse the pair.
        return Ok(Some(own));
    }
    let mut back = Settings {
        game: own.game,
        layout: given.back_layout,
        finish: given.finish,
        maker: given.maker.clone(),
        material: Some(front.stock.material()),
        // The back may lack the tool or the gutter that chose the method.
        method: Some(front.method).filter(|&it| it != Method::Hand).or(given.method),
        shape: given.shape,
        size: given.size.filter(|_| front.storage_kind == StorageKind::None).or(Some(front.size())),
        corner: given.corner,
        thickness: given.thickness,
        frame: given.frame,
        ..workshop(given, own.game == given.game)
    };
    if discriminant(&piece) == discriminant(&front.piece) {
        (back.piece, back.shank, back.hole) = (given.piece, given.shank, given.hole);
        (back.depth, back.bit, back.spur) = (given.depth, given.bit, given.spur);
    } else {
        (back.piece, back.shank) = (own.piece, own.shank);
        // The front's cutter serves only if it is an end mill that can mill the back's holes.
        let hole = resolve_back(&back)?.hole();
        let cutter = front.hole_cutter();
        back.tool = back
            .tool
            .filter(|tool| cutter.kind == CutterKind::EndMill && tool.mm < hole - SAME_SIZE);
    }
    Ok(Some(back))
}

/// The paints, the machine and the printer, and the family's rules if both faces are one game.
fn workshop(given: &Settings, is_same_game: bool) -> Settings {
    let is_shared = |key: Key| match key.setting().section {
        Section::Colours | Section::Machine | Section::Print => true,
        Section::HouseRules => is_same_game,
        _ if [Key::RulesNote, Key::RulesText].contains(&key) => is_same_game,
        Section::Board | Section::Stock | Section::Track => false,
    };
    let mut shared = given.clone();
    given.keys().filter(|&key| !is_shared(key)).for_each(|key| shared.remove(key));
    shared
}

impl Design {
    /// How many rules of fit it breaks, on both faces.
    pub fn finding_count(&self) -> usize {
        fit::judge(self).len() + judge(self).len()
    }

    /// Whether no rule about a second face refuses it.
    pub fn back_can_be_made(&self) -> bool {
        judge(self).iter().all(|finding| !finding.refuses)
    }

    /// Whether the two take the same kind of piece, and so the same holes.
    pub fn shares_pieces_with(&self, other: &Self) -> bool {
        discriminant(&self.piece) == discriminant(&other.piece)
    }
}

/// Empty for a board of one face.
pub(super) fn judge(front: &Design) -> Vec<Finding> {
    let Some(back) = front.back.as_deref() else { return Vec::new() };
    if let Some(why) = why_one_sided(front, back) {
        return vec![finding(Fault::NoSecondFace, true, why)];
    }
    let of_front = fit::judge(front);
    let of_back = fit::judge(back)
        .into_iter()
        .filter(|found| of_front.iter().all(|said| said.message != found.message))
        .map(|found| Finding { message: message!("on the back, ", found.message), ..found });
    of_wood_left(front, back)
        .or_else(|| of_unknown_spurs(front, back))
        .into_iter()
        .chain(of_back)
        .collect()
}

fn finding(kind: Fault, refuses: bool, message: impl Into<Message>) -> Finding {
    Finding { kind, message: message.into(), refuses, cures: &[Dimension::Thickness] }
}

fn why_one_sided(front: &Design, back: &Design) -> Option<&'static str> {
    if front.is_paper() {
        Some("a paper board has no back: make each game by itself, and glue them to one card")
    } else if back.is_paper() {
        Some("the back is drilled in the same stock as the front, so it cannot be a paper board")
    } else if front.stock.material() == Material::Laser {
        Some("the back of a laser-cut board is its plain base; two faces need drilled stock")
    } else if front.stock.bore().through || back.stock.bore().through {
        Some("holes that go right through break through the other face; a back needs blind holes")
    } else {
        front.stock.frame().map(|_| "a frame would stand on the back, where the other board goes")
    }
}

/// The wood between two holes is the floor of both, and has a floor's limits.
fn of_wood_left(front: &Design, back: &Design) -> Option<Finding> {
    let left = WoodLeft::between(front, back).filter(|left| left.mm < SOUND_FLOOR - EPSILON)?;
    let show = |mm| front.units.both(mm);
    let holes = format!(
        "in {} {}, {}",
        show(front.stock.thickness()),
        front.stock.material().noun(),
        left.place
    );
    let leave =
        |least| format!("{holes} leave {} between them, under {}", show(left.mm), show(least));
    Some(if left.mm <= EPSILON {
        let [above, below] = [left.front_depth, back.stock.bore().deepest()].map(show);
        let message =
            format!("{holes} break through into each other: they go {above} and {below} deep");
        finding(Fault::NoFloor, true, message)
    } else if left.mm < LEAST_FLOOR - EPSILON {
        finding(Fault::NoFloor, true, leave(LEAST_FLOOR))
    } else {
        finding(Fault::ThinFloor, false, leave(SOUND_FLOOR))
    })
}

/// For a spur of nought, which no bit has. Board files up to version 3 give it.
fn of_unknown_spurs(front: &Design, back: &Design) -> Option<Finding> {
    let with_spur = |face: &Design| {
        let bore = face.stock.bore();
        let is_unknown = bore.spur == 0.0 && face.is_spurred();
        let spur = if is_unknown { ORDINARY_SPUR } else { bore.spur };
        Design { stock: face.stock.with_bore(Bore { spur, ..bore }), ..face.clone() }
    };
    WoodLeft::between(&with_spur(front), &with_spur(back)).filter(|left| left.mm < LEAST_FLOOR)?;
    let message = message!(
        "a bit's centre spur, which is often ",
        front.units.pick("1/16 in", "1.5 mm"),
        " long, could break through between the two faces' holes; give ",
        Key::Spur,
        " once you have measured yours"
    );
    Some(finding(Fault::ThinFloor, false, message))
}

/// The thinnest place between the two faces' holes.
#[derive(Clone, Debug)]
pub(crate) struct WoodLeft {
    /// Zero where the holes meet.
    pub mm: f64,
    /// "hole A1 of the front and hole B2 of the back".
    pub place: String,
    front_depth: f64,
}

impl WoodLeft {
    /// For blind holes, with the blank turned over left to right.
    pub fn between(front: &Design, back: &Design) -> Option<Self> {
        // Each face's holes are alike and narrow downward, so the nearest axes leave the least.
        let pairs = front.board.holes.iter().flat_map(|above| {
            back.board.holes.iter().map(move |below| {
                let mirrored = Point::new(-below.at.x * back.pitch, below.at.y * back.pitch);
                (above, below, mirrored.distance((above.at.to_vec2() * front.pitch).to_point()))
            })
        });
        let (above, below, apart) =
            pairs.reduce(|best, pair| if pair.2 < best.2 - EPSILON { pair } else { best })?;
        let of_holes = Self {
            mm: gap(front.stock.bore(), back.stock.bore(), apart, front.stock.thickness()),
            place: format!("hole {} of the front and hole {} of the back", above.name, below.name),
            front_depth: front.stock.bore().deepest(),
        };
        Self::under_storage(front, back).filter(|it| it.mm < of_holes.mm).or(Some(of_holes))
    }

    /// Each hole is taken to be as deep at its rim as in its middle.
    fn under_storage(front: &Design, back: &Design) -> Option<Self> {
        let storage = front.storage.as_ref()?;
        let bore = back.stock.bore();
        let to_front = Affine::FLIP_X * Affine::scale(back.pitch);
        let holes =
            back.board.holes.iter().map(|it| (storage.distance(to_front * it.at), &it.name));
        let (apart, name) = holes.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let below = front.stock.thickness() - storage.depth - bore.deepest();
        Some(Self {
            mm: Vec2::new((apart - bore.rim() / 2.0).max(0.0), below.max(0.0)).hypot(),
            place: format!("the {} of the front and hole {name} of the back", storage.noun()),
            front_depth: storage.depth,
        })
    }
}

/// Between two holes in opposite faces, whose axes are `apart`. The nearest points of two round
/// cavities lie in the plane through both axes.
pub(crate) fn gap(front: Bore, back: Bore, apart: f64, thickness: f64) -> f64 {
    let reach = |from: Bore, to: Bore| {
        let wall = half_section(to);
        let to_wall = |corner: Point| {
            let at = Point::new(apart - corner.x, thickness - corner.y);
            if at.x.abs() <= to.rim() / 2.0 && at.y <= to.depth_at(at.x.abs()) {
                return 0.0;
            }
            let sides = wall.windows(2).map(|ends| Line::new(ends[0], ends[1]));
            sides.map(|side| side.nearest(at, EPSILON).distance_sq).fold(f64::MAX, f64::min).sqrt()
        };
        half_section(from).into_iter().map(to_wall).fold(f64::MAX, f64::min)
    };
    reach(front, back).min(reach(back, front))
}

/// From the deepest point out to the rim, as radius and depth. A spur is a line along the axis.
fn half_section(bore: Bore) -> Vec<Point> {
    let rim = bore.rim() / 2.0;
    let chords = match bore.bit {
        Bit::Ball => CHORDS,
        Bit::Flat | Bit::Twist => 1,
    };
    let radii = (0..=chords).map(|n| rim * sin(FRAC_PI_2 * f64::from(n) / f64::from(chords)));
    let mut section = vec![Point::new(0.0, bore.deepest())];
    section.extend(radii.map(|radius| Point::new(radius, bore.depth_at(radius))));
    section.push(Point::new(rim, 0.0));
    section.dedup();
    section
}
