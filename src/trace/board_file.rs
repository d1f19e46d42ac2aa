//! The board file of a traced board.

use super::{Traced, UNKNOWN_GAME};
use crate::design::{Key, OwnTrack, Settings, VERSION};
use crate::geometry::INCH;
use crate::message::message;
use crate::{Recipe, Result};

/// The most of the spacing that a marble may take, and still leave room for fingers.
const MARBLE_SHARE: f64 = 0.7;
const USUAL_MARBLE: f64 = 0.625 * INCH;
/// Holes too close for a marble of this many millimetres are for pegs.
const SMALLEST_MARBLE: f64 = 10.0;

/// Fills in the file, and adds what `make` would say of it.
pub fn write(traced: &mut Traced, given: &Settings) -> Result<()> {
    let pitch = given.pitch;
    let layout = &traced.layout;
    let board = traced.layout.board();
    let [from, to] = board.spans[0].map(|end| &board.holes[end]);
    let apart = crate::geometry::decimal(from.at.distance(to.at), 3);
    let marble = MARBLE_SHARE * pitch.map_or(INCH, |pitch| pitch.mm) * board.closest;
    let [marbles, pegs, _] = &layout.game().built_ins;
    let built_in = if pitch.is_some() && marble < SMALLEST_MARBLE { pegs } else { marbles };
    let mut lines = vec![
        format!("# {}, traced from a picture.", layout.game().name),
        format!("version = {VERSION}"),
        format!("extends = \"{}\"", built_in.name),
    ];
    lines.extend(
        layout
            .named()
            .filter(|_| layout.track().is_none())
            .map(|it| format!("layout = \"{}\"", it.word)),
    );
    if traced.is_game_unknown {
        lines.push(format!("title = \"{UNKNOWN_GAME}\" # give your family's name for it"));
    }
    let colours = Settings { seat_colours: layout.own_colours(), ..Settings::default() };
    lines.extend(colours.literal(Key::SeatColours).map(|colours| {
        format!("{} = {colours} # clockwise from the bottom", Key::SeatColours.path())
    }));
    match pitch {
        Some(pitch) => lines.push(format!("pitch = \"{pitch}\"")),
        None => {
            let how = format!(
                "measure from the middle of hole {} to that of hole {}, and divide by {apart}",
                from.name, to.name
            );
            lines.push(format!("# For the real board's size, {how}.\n# pitch = \"1in\""));
            traced.notes.push(message!("A picture does not show size, so the pitch is the usual one. For the real board's, ", how, "; that is the ", Key::Pitch, "."));
        }
    }
    if (SMALLEST_MARBLE..USUAL_MARBLE).contains(&marble) {
        lines.push(format!(
            "piece = \"{}mm\" # the largest marble that leaves room for fingers",
            marble.floor()
        ));
    }
    if let Some(track) = layout.sound_track() {
        lines.push(
            "\n[track] # the bottom player's holes, as [x, y] in pitches from the centre".into(),
        );
        lines.extend(
            OwnTrack(track)
                .lines()
                .into_iter()
                .map(|(line, meaning)| format!("{line} # {meaning}")),
        );
    }
    traced.board_file = lines.join("\n") + "\n";
    let recipe = Recipe::from_toml("traced", traced.board_file.as_bytes())?;
    traced.warnings.extend(recipe.warnings());
    traced.warnings.extend(recipe.findings(&recipe.design()?).into_iter().map(|(_, error)| error));
    Ok(())
}
