//! The lines of a move file that say which board it is played on, which seats are bots', and
//! what the die shows.

use crate::board::Colour;
use crate::design::{Key, Settings};
use crate::games::Layout;
use crate::input::{fold, quoted, read_text_file};
use crate::{Error, Recipe, Result};

/// What follows `word` at the start of a line, less any comment.
fn after<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let text = line.split('#').next()?.trim();
    let (first, rest) = text.split_once([' ', ':', '=', '\t']).unwrap_or((text, ""));
    (fold(first) == word).then(|| rest.trim_start_matches([' ', ':', '=', '\t']))
}

/// `board wahoo six-arm`, or `board swedish { seats = 4, … }`, and then any `seat-colors red, …`.
/// `None` for any other line.
pub(super) fn read_board(line: &str) -> Option<Result<Layout>> {
    let rest = after("board", line)?;
    let (rest, colours) = rest.split_once(Key::SeatColours.name()).unwrap_or((rest, ""));
    let (game, holes) =
        rest.split_once([' ', ',']).map_or((rest, ""), |(game, holes)| (game, holes.trim()));
    let layout = || {
        let mut settings = Settings::default();
        settings.set(Key::Game, game)?;
        if holes.starts_with('{') {
            settings.set(Key::Track, &format!("track = {holes}"))?;
        } else if !holes.is_empty() {
            settings.set(Key::Layout, holes)?;
        }
        if !colours.is_empty() {
            settings.set(Key::SeatColours, colours)?;
        }
        Ok(Recipe::built_in("star-jiffy")?.under(&settings).design()?.layout)
    };
    Some(layout())
}

pub(crate) fn write_board(layout: &Layout) -> String {
    let settings = Settings::of_layout(layout);
    let holes = settings.spelled(Key::Layout).or(settings.literal(Key::Track)).unwrap_or_default();
    let colours = settings.spelled(Key::SeatColours);
    let colours = colours.map_or(String::new(), |it| format!(" {} {it}", Key::SeatColours.name()));
    format!("board {} {holes}{colours}", layout.game().key)
}

/// `bots red blue`, or `bots none`.
pub(super) fn read_bots(line: &str) -> Option<Result<Vec<Colour>>> {
    let words = fold(&after("bots", line)?.replace([',', ';'], " "));
    Some(
        words
            .split('-')
            .filter(|word| !["", "and", "&", "none"].contains(word))
            .map(str::parse)
            .collect(),
    )
}

pub(super) fn write_bots(bots: &[Colour]) -> String {
    let names: Vec<&str> = bots.iter().map(|bot| bot.name()).collect();
    format!("bots {}", if bots.is_empty() { "none".into() } else { names.join(" ") })
}

/// `roll 6`: the roll that the next move has to use.
pub(super) fn read_roll(line: &str) -> Option<Result<u8>> {
    let text = after("roll", line)?;
    let roll = text.parse().ok().filter(|roll| (1..=6).contains(roll));
    Some(roll.ok_or_else(|| {
        Error::new(format!("{} is not a roll of the die", quoted(text))).with_hint("write 1 to 6")
    }))
}

/// The board that a move file names, if it names one.
pub(crate) fn named_board(move_file: &[u8]) -> Option<Layout> {
    read_text_file(move_file).ok()?.lines().find_map(|line| read_board(line)?.ok())
}

impl Recipe {
    /// The built-in board of the game that a move file names.
    pub fn of_move_file(move_file: &[u8]) -> Result<Self> {
        let layout = named_board(move_file).ok_or_else(|| {
            Error::new("the move file does not name its board")
                .with_hint("name the board, or add a line such as: board swedish cross")
        })?;
        Self::built_in(layout.game().key)
    }

    /// With the holes that a move file names, if it is of this game and the user has named no others.
    pub(crate) fn for_moves(&self, move_file: &[u8]) -> Result<Self> {
        let written = self.written();
        let design = self.design()?;
        let is_open =
            [Key::Layout, Key::Track, Key::SeatColours].iter().all(|&it| !written.has(it));
        let other = named_board(move_file).filter(|it| {
            is_open && it.game() == design.game && !it.is_same_to_play_on(&design.layout)
        });
        Ok(other.map_or(self.clone(), |layout| {
            self.under(&Settings { game: None, ..Settings::of_layout(&layout) })
        }))
    }
}
