//! Pictures that cannot be measured, and what to do about each.

use kurbo::{Size, Vec2};

use super::sighting::{Seen, Sighting};
use crate::board::Hole;
use crate::games::{GAMES, Layout};
use crate::input::{counted, spoken_list};
use crate::measure::{A_WHOLE_BOARD, board_option};
use crate::message::{Part, message};
use crate::{Error, Result};

/// Less than this on a side cannot hold a board whose holes can be told apart.
const SMALLEST_SIDE: f64 = 100.0;

/// From one hole to the next, at the board's far side; and across a hole.
const FEWEST_PIXELS: f64 = 22.0;
/// Under this many pixels apart, compression alone can spoil a rim.
const COARSE: f64 = 65.0;
const FEWEST_ACROSS: f64 = 9.0;
/// The widest that a rim's edge may be, in spacings.
const MOST_BLUR: f64 = 0.14;
/// In grey levels a pixel. A rim this faint is lost in JPEG's steps, which look sharp. In simulated
/// photos, very blurred rims have under 4 even once sharpened, and fair ones over 8.
const LEAST_CONTRAST: f64 = 5.0;
/// More holes than this, missing or extra, make another game.
const MOST_DIFFERENT: usize = 6;
const MOST_NAMED: usize = 4;

pub fn of_a_thumbnail(size: Size) -> Result<()> {
    if size.min_side() >= SMALLEST_SIDE {
        return Ok(());
    }
    let message =
        format!("the picture is {} by {} pixels, too small to judge", size.width, size.height);
    Err(Error::new(message).with_hint("send the photo at its full size"))
}

/// No board was located, in a picture that shows so many sharp holes.
pub fn not_located(layouts: &[Layout], holes: usize) -> Error {
    if holes < A_WHOLE_BOARD { no_board(layouts) } else { another_board(layouts) }
}

fn not_found(layouts: &[Layout]) -> String {
    match layouts {
        [only] => format!("{} was not found in the picture", only.described()),
        _ => format!(
            "neither {} was found in the picture",
            spoken_list(&GAMES.map(|game| game.name), "nor")
        ),
    }
}

fn another_board(layouts: &[Layout]) -> Error {
    Error::new(format!(
        "{}: its holes lie in another pattern, so this is another board, or only part of one",
        not_found(layouts)
    ))
    .with_hint(message!(
        "for a track of your own, `trace` makes a board file from this picture; give that with ",
        Part::Setting(board_option()),
        ". One sheet alone needs a flatbed scan"
    ))
}

pub fn no_board(layouts: &[Layout]) -> Error {
    Error::new(not_found(layouts)).with_hint(
        "if it is a board of your own, `trace` may read it. One of ours has to be empty and sharp: \
         move closer, and keep all of it in the frame. One sheet alone needs a flatbed scan",
    )
}

pub fn of_the_picture(sighting: &Sighting, size: Size, layouts: &[Layout]) -> Result<()> {
    let Sighting { board, camera, typical, .. } = sighting;
    let bare = sighting.places.iter().filter(|seen| matches!(seen, Seen::Bare)).count();
    let bare = bare.max(sighting.plain_at_every_seat());
    let is_blurred = typical.blur > MOST_BLUR * board.closest || typical.contrast < LEAST_CONTRAST;
    if !is_blurred && bare.max(sighting.extras.len()) > MOST_DIFFERENT {
        return Err(another_board(layouts));
    }
    let frame = size.to_rect();
    let is_cut_off = |hole: &&Hole| {
        let rim =
            (0..8).map(|eighth| Vec2::from_angle(f64::from(eighth) * std::f64::consts::FRAC_PI_4));
        !rim.map(|way| camera.pixel(hole.at + way * typical.circle.radius))
            .all(|at| frame.contains(at))
    };
    let cut_off = board.holes.iter().filter(is_cut_off).count();

    if cut_off > 0 {
        // Some other pattern can be made to fit by putting all that is unlike it outside the frame.
        let unseen = board
            .holes
            .iter()
            .zip(&sighting.places)
            .filter(|(hole, seen)| !is_cut_off(hole) && matches!(seen, Seen::Bare));
        if unseen.count() + sighting.extras.len() > MOST_DIFFERENT / 2 {
            return Err(another_board(layouts));
        }
        // A frame that cuts off as much on every side may hold the whole of a smaller board.
        let sides = board.holes.iter().filter(is_cut_off).map(|it| it.at.to_vec2().normalize());
        if cut_off > MOST_DIFFERENT && sides.sum::<Vec2>().hypot() < 0.2 * cut_off as f64 {
            return Err(another_board(layouts));
        }
        let message =
            format!("part of the board is out of the frame, with {}", counted(cut_off, "hole"));
        return Err(Error::new(message).with_hint("step back, so that the whole board shows"));
    }
    let detail =
        board.holes.iter().map(|hole| camera.pixels_a_pitch(hole.at)).fold(f64::MAX, f64::min);
    if detail * board.closest < FEWEST_PIXELS
        || 2.0 * detail * typical.circle.radius < FEWEST_ACROSS
    {
        let message = format!(
            "the board is too small to judge: its holes are {} pixels apart and {} across, and need {FEWEST_PIXELS} and {FEWEST_ACROSS}",
            (detail * board.closest).floor(),
            (2.0 * detail * typical.circle.radius).floor()
        );
        return Err(
            Error::new(message).with_hint("move closer, and send the photo at its full size")
        );
    }
    if is_blurred {
        return Err(Error::new("the picture is too blurred to judge")
            .with_hint("add light, tap the board to focus, and hold the camera still"));
    }
    Ok(())
}

/// `is_explained` holds for holes that are unclear because a join has slipped.
pub fn of_the_holes(sighting: &Sighting, is_explained: impl Fn(usize) -> bool) -> Result<()> {
    let those = |wanted: fn(&Seen) -> bool| -> Vec<&str> {
        let ids = (0..sighting.places.len())
            .filter(|&id| wanted(&sighting.places[id]) && !is_explained(id));
        ids.map(|id| sighting.board.holes[id].name.as_str()).collect()
    };
    let unclear = those(|seen| matches!(seen, Seen::Odd | Seen::Unclear));
    if unclear.is_empty() {
        return Ok(());
    }
    let named = match unclear.len() {
        1 => format!("hole {}", unclear[0]),
        count if count <= MOST_NAMED => format!("holes {}", spoken_list(&unclear, "and")),
        count => format!("{count} holes, such as {},", spoken_list(&unclear[..MOST_NAMED], "and")),
    };
    let is_covered = !those(|seen| matches!(seen, Seen::Odd)).is_empty();
    Err(if !is_covered && sighting.detail * sighting.board.closest < COARSE {
        Error::new(format!("{named} cannot be seen clearly in so small a picture"))
            .with_hint("send the photo at its full size, with no pieces, hands or glare in it")
    } else if !is_covered {
        Error::new(format!("{named} cannot be seen clearly")).with_hint(
            "take any pieces off, keep hands out of the way, and avoid glare: turn off the flash, \
             and light the board from the side",
        )
    } else {
        Error::new(format!("something covers {}", named.trim_end_matches(','))).with_hint(
            "take the marbles or other pieces off, and keep hands and glare out of the picture",
        )
    })
}
