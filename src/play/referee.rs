//! Replaying a move file, line by line.

use std::ops::Range;

use super::notation::{self, Line, Written};
use super::{Match, PlayableBoard};
use crate::board::Colour;
use crate::input::{decode, fold, read_text_file};
use crate::{Error, Recipe, Result};

/// How far a move file got.
pub(crate) struct Verdict {
    pub played: Match,
    /// The first illegal line, and the holes it names.
    pub illegal: Option<(Error, Vec<String>)>,
    source: Source,
}

/// A move file as it was typed, so that saving keeps its title, its comments and its spelling.
#[derive(Clone)]
pub(super) struct Source {
    /// Each line, and whether it is a move.
    lines: Vec<(String, bool)>,
    names_players: bool,
    pub has_crlf: bool,
}

impl Source {
    pub fn moves(&self) -> usize {
        self.lines.iter().filter(|(_, is_move)| *is_move).count()
    }

    /// With no more than its first `moves` moves. Comments on lines of their own all stay.
    pub fn cut_back(mut self, moves: usize) -> Self {
        let mut seen = 0;
        self.lines.retain(|&(_, is_move)| {
            seen += usize::from(is_move);
            !is_move || seen <= moves
        });
        self
    }

    /// `players` is the line to add if no first move is left to tell who plays.
    pub fn text(&self, players: &str) -> String {
        let typed: String = self.lines.iter().flat_map(|(line, _)| [line, "\n"]).collect();
        typed + if self.names_players || self.moves() > 0 { "" } else { players }
    }
}

impl Match {
    /// Takes up the game in a move file. Fails at its first illegal line.
    pub fn resume(board: &Recipe, move_file: &[u8]) -> Result<Self> {
        let Verdict { mut played, illegal, source } =
            referee(&PlayableBoard::of(&board.design()?), move_file)?;
        played.source = Some(source);
        illegal.map_or(Ok(played), |(error, _)| Err(error))
    }
}

/// Fails only on a line that cannot be read. The file's house rules replace the board's.
pub(crate) fn referee(playable: &PlayableBoard, bytes: &[u8]) -> Result<Verdict> {
    let text = read_text_file(bytes)?;
    let lines = spans(&text).map(|span| (notation::parse(&text[span.clone()], playable), span));
    // Only likely lines are parsed here, so a file that is no game costs next to nothing.
    let players_at = text.lines().position(|line| {
        line.trim_start().get(.."players".len()).is_some_and(|word| fold(word) == "players")
            && notation::parse(line, playable).is_ok()
    });
    let mut source = Source {
        lines: Vec::new(),
        names_players: players_at.is_some(),
        has_crlf: decode(bytes).0.contains("\r\n"),
    };
    let (mut playable, mut players, mut played) = (playable.clone(), None, None::<Match>);
    let mut has_house_rules = false;
    for (index, (line, span)) in lines.enumerate() {
        let typed = text[span.start..].lines().next().unwrap_or_default();
        source.lines.push((typed.into(), matches!(line, Ok(Line::Move(_)))));
        let here = |error: Error| error.at(&text, span.clone());
        let misplaced = |word: &str| {
            here(
                Error::new(format!("a `{word}` line comes once, before the first move"))
                    .with_hint("move it to the top, or remove it"),
            )
        };
        match line {
            Err(_)
                if players_at.is_some_and(|at| index < at)
                    && is_title(&playable, &text[span.clone()]) => {}
            Err(error) => return Err(here(error)),
            Ok(Line::Blank) => {}
            Ok(Line::Players(_)) if players.is_some() || played.is_some() => {
                return Err(misplaced("players"));
            }
            Ok(Line::Players(named)) => players = Some(named),
            Ok(Line::HouseRules(_)) if has_house_rules || played.is_some() => {
                return Err(misplaced("house-rules"));
            }
            Ok(Line::HouseRules(house)) => (playable.house, has_house_rules) = (house, true),
            Ok(Line::Move(written)) => {
                let seats =
                    || players.clone().unwrap_or_else(|| unnamed_players(&playable, &written));
                let game = played.get_or_insert_with(|| Match::seated(&playable, &seats()));
                if let Err(error) = game.play_written(&written) {
                    return Ok(Verdict {
                        played: Match::clone(game),
                        illegal: Some((here(error), written.holes)),
 source,
                    });
                }
            }
        }
    }
    let played = played.or_else(|| Some(Match::seated(&playable, &players?)));
    let played = played.ok_or_else(|| {
        Error::new("the move file holds no players and no moves").with_hint("write one move a line")
    })?;
    Ok(Verdict { played, illegal: None, source })
}

fn spans(text: &str) -> impl Iterator<Item = Range<usize>> {
    text.split_inclusive('\n').scan(0, |start, line| {
        let span = *start..*start + line.trim_end().len();
        *start += line.len();
        Some(span)
    })
}

/// Anything above the `players` line is a title, unless it starts like a move or a house rule.
fn is_title(playable: &PlayableBoard, line: &str) -> bool {
    let folded = fold(line);
    let mut words = folded.split('-');
    let (first, second) = (words.next().unwrap_or_default(), words.next().unwrap_or_default());
    let starts_with_a_hole =
        first.starts_with(char::is_alphabetic) && playable.rules.network().find(first).is_some();
    let starts_with_a_roll =
        first.parse::<Colour>().is_ok() && second.len() == 1 && second.parse::<u8>().is_ok();
    !(starts_with_a_hole || starts_with_a_roll || folded.replace('-', "").starts_with("houserule"))
}

/// With no `players` line, the first mover plays the seat opposite.
fn unnamed_players(playable: &PlayableBoard, first: &Written) -> Vec<Colour> {
    let (rules, colours) = (&playable.rules, &playable.board.seats);
    let owner = first.holes.first().and_then(|name| rules.starts_in(rules.network().find(name)?));
    let seat =
        colours.iter().position(|&colour| Some(colour) == first.player.or(owner)).unwrap_or(0);
    vec![colours[seat], colours[(seat + colours.len() / 2) % colours.len()]]
}
