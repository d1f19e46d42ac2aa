//! For the test suite alone: inner answers that no file or report shows exactly, and states that no
//! input leads to. None of this is part of the API, and it may change in any release.

use crate::board::Colour;
use crate::design::{Bit, Bore, Outline, gap};
use crate::formats::stl;
use crate::games::{Dice, Due, HouseRules};
use crate::geometry::{self, Units, areas};
use crate::machining::solid;
use crate::measure::see;
use crate::play::PlayableBoard;
use crate::print::Stamp;
use crate::{Match, Recipe, Result};

/// Gives `mover` the turn. Each colour in `pieces` gets those holes in place of its own. The
/// history knows nothing of this, so a clone or an undo starts from the usual position.
pub fn set_up(game: &mut Match, mover: Colour, pieces: &[(&str, Colour)]) {
    game.set_up(mover, pieces);
}

/// The rolls and the captures in a race of random moves. [`Match`] would spend its time on notation.
pub fn random_races(board: &Recipe, players: usize, games: u64) -> Result<(u64, u64)> {
    let playable = PlayableBoard::of(&board.design()?);
    let seats = playable.seats(players)?;
    let mut rolls = 0;
    let mut captures = 0;
    for seed in 0..games {
        let mut dice = Dice::seeded(seed);
        let mut game = playable.rules.start(&seats, &HouseRules::default());
        while game.winner().is_none() {
            rolls += u64::from(game.due() == Due::Roll);
            let moves = game.legal(game.due().throw(|| dice.roll()));
            let outcome = game.play(&moves[dice.below(moves.len())]).expect("a legal move");
            captures += u64::from(outcome.captured.is_some());
        }
    }
    Ok((rolls, captures))
}

/// Whether the game's rules accept the board with one line rubbed out.
pub fn is_playable_without(board: &Recipe, link: usize) -> Result<bool> {
    let design = board.design()?;
    let mut network = design.board.network();
    network.links.remove(link);
    Ok((design.game.bind)(network).is_ok())
}

/// The picture on the rules page, by the names of holes.
pub struct RulesExample {
    pub pieces: Vec<(String, Colour)>,
    pub moves: Vec<Vec<String>>,
    pub caption: String,
}

pub fn rules_example(board: &Recipe) -> Result<RulesExample> {
    let design = board.design()?;
    let example = design.wording().example.expect("rules of ours");
    let name = |&hole: &usize| design.board.holes[hole].name.clone();
    Ok(RulesExample {
        pieces: example.pieces.iter().map(|(hole, colour)| (name(hole), *colour)).collect(),
        moves: example.moves.iter().map(|path| path.iter().map(name).collect()).collect(),
        caption: example.caption,
    })
}

/// A picture as it is measured: upright, and three bytes to a pixel.
pub struct Picture {
    pub width: u32,
    pub height: u32,
    pub bytes: Vec<u8>,
    pub pixels_per_mm: Option<[f64; 2]>,
}

/// `None` if the file is no picture.
pub fn picture(file: &[u8]) -> Result<Option<Picture>> {
    Ok(see::open(file)?.map(|photo| Picture {
        width: photo.pixels.width(),
        height: photo.pixels.height(),
        bytes: photo.pixels.as_raw().to_vec(),
        pixels_per_mm: photo.resolution.map(|it| it.pixels_per_mm),
    }))
}

/// What a stamp's bytes say, and the bytes of that stamp once it is placed near `centre`.
pub fn stamp(bytes: &[u8], centre: (f64, f64)) -> Result<Option<(String, Vec<u8>)>> {
    Ok(Stamp::from_bytes(bytes)?.map(|mut stamp| {
        let written = stamp.clone().near(centre.into()).to_bytes();
        let layout = stamp.subject.layout.take().map(|layout| layout.described());
        (format!("{layout:?} {stamp:?}"), written)
    }))
}

/// A blind hole, 10 mm wide and 6 mm deep, by its floor.
#[derive(Clone, Copy, Debug)]
pub enum Floor {
    Flat { spur: f64 },
    Twist,
    Ball,
}

/// The least wood between two holes in opposite faces, whose axes are `apart`.
pub fn wood_between(floors: [Floor; 2], apart: f64, thickness: f64) -> f64 {
    let flat = Bore { bit: Bit::Flat, cutter: 10.0, depth: 6.0, through: false, spur: 0.0 };
    let [front, back] = floors.map(|floor| match floor {
        Floor::Flat { spur } => Bore { spur, ..flat },
        Floor::Twist => Bore { bit: Bit::Twist, ..flat },
        Floor::Ball => Bore { bit: Bit::Ball, ..flat },
    });
    gap(front, back, apart, thickness)
}

/// The STL of the part of a board inside a polygon.
pub fn panel(board: &Recipe, corners: &[(f64, f64)]) -> Result<Vec<u8>> {
    let edge = areas::polygon_through(corners.iter().map(|&corner| corner.into()));
    Ok(stl::write(&solid(&board.design()?, &Outline::Panel(edge), &[])?))
}

/// A length as the sheets spell it for each purpose.
pub struct Spellings {
    pub exact: String,
    pub tape: String,
    pub both: String,
    pub tape_both: String,
    pub nominal: String,
}

pub fn spellings(mm: f64, in_inches: bool) -> Spellings {
    let units = if in_inches { Units::Inches } else { Units::Millimetres };
    Spellings {
        exact: units.show(mm),
        tape: units.tape(mm),
        both: units.both(mm),
        tape_both: units.tape_both(mm),
        nominal: units.nominal(mm),
    }
}

/// A number as every file writes it.
pub fn decimal(value: f64, places: usize) -> String {
    geometry::decimal(value, places)
}
