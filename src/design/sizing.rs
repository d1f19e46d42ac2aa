//! The blank and the pitch: whichever the settings leave out follows from the other.

use super::settings::{Key, OrNone, Settings};
use super::{Blank, BlankShape, Piece};
use crate::board::Board;
use crate::geometry::{EPSILON, INCH, Length, Units};
use crate::message::message;
use crate::{Error, Result, limits};

/// On paper, the pitch is this many counters.
pub(super) const PITCH_IN_COUNTERS: f64 = 1.5;

pub(super) fn blank_and_pitch(
    settings: &Settings,
    piece: Piece,
    board: &Board,
) -> Result<(Blank, f64)> {
    let shape = settings.shape.unwrap_or(BlankShape::Square);
    refuse_misplaced(settings, shape)?;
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

fn refuse_misplaced(settings: &Settings, shape: BlankShape) -> Result<()> {
    let sides = settings.size.and_then(|size| Some((size, size.height?.mm - size.width.mm)));
    if let Some((size, _)) = sides.filter(|(_, longer)| longer.abs() > EPSILON)
        && shape != BlankShape::Square
    {
        return Err(Error::new("only a rectangle has two sizes; the other shapes have one width")
            .about(Key::Size)
            .with_fix(vec![Key::Size.to(size.narrowest())]));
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
    let (units, most) = (radius.units, blank.width() / 2.0);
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
    let usual_pitch = if pitches * INCH > most { 0.25 } else { 1.0 };
    let usual = Length::inches(usual_pitch * if key == Key::Size { pitches } else { 1.0 });
    Err(Error::new(format!(
        "that {} makes the board {} across; the limits are {} and {}",
        key.name(),
        show(across),
        show(least),
        show(most)
    ))
    .about(key)
    .with_fix(vec![key.to(usual)]))
}
