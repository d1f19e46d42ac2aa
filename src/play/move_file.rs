//! Move files: read as people type them, refereed line by line, and written one way.

use std::ops::Range;

use super::{Match, PlayableBoard, heading};
use crate::board::Colour;
use crate::design::Key;
use crate::games::{Game, HOUSE_RULES, HouseRules, Move, Notation, Rules, Throw};
use crate::input::{decode, fold, quoted, read_text_file};
use crate::message::message;
use crate::{Error, Recipe, Result};

/// How far a move file got.
pub(crate) struct Replay {
    pub played: Match,
    /// The first illegal line, and the holes it names.
    pub illegal: Option<(Error, Vec<String>)>,
    transcript: Transcript,
}

/// A move file as it was typed, so that saving keeps its title, its comments and its spelling.
#[derive(Clone)]
pub(super) struct Transcript {
    /// Each line, and whether it is a move.
    lines: Vec<(String, bool)>,
    names_players: bool,
    pub has_crlf: bool,
}

impl Transcript {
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

    /// With this line in place of any earlier one that names the bots.
    pub fn seat_bots(&mut self, line: String) {
        let is_old =
            |(line, _): &(String, bool)| heading::read_bots(line).is_some_and(|bots| bots.is_ok());
        match self.lines.iter().position(is_old) {
            Some(old) => self.lines[old].0 = line,
            None => self.lines.insert(
                self.lines.iter().position(|it| it.1).unwrap_or(self.lines.len()),
                (line, false),
            ),
        }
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
        let Replay { mut played, illegal, transcript } =
            referee(&PlayableBoard::of(&board.for_moves(move_file)?.design()?), move_file)?;
        played.transcript = Some(transcript);
        illegal.map_or(Ok(played), |(error, _)| Err(error))
    }
}

/// Fails only on a line that cannot be read. The file's house rules replace the board's.
pub(crate) fn referee(playable: &PlayableBoard, bytes: &[u8]) -> Result<Replay> {
    let text = read_text_file(bytes)?;
    let lines = spans(&text).map(|span| (parse(&text[span.clone()], playable), span));
    // Only likely lines are parsed here, so a file that is no game costs next to nothing.
    let players_at = text.lines().position(|line| {
        line.trim_start().get(.."players".len()).is_some_and(|word| fold(word) == "players")
            && parse(line, playable).is_ok()
    });
    let mut transcript = Transcript {
        lines: Vec::new(),
        names_players: players_at.is_some(),
        has_crlf: decode(bytes).0.contains("\r\n"),
    };
    let mut playable = playable.clone();
    let mut players = None;
    let mut played = None::<Match>;
    let mut has_house_rules = false;
    let mut bots = None;
    let mut roll = None;
    // Told first, since on another board even the players may be wrong.
    let is_another = |span: &Range<usize>| {
        heading::read_board(&text[span.clone()])?
            .ok()
            .filter(|it| !it.is_same_to_play_on(&playable.layout))
    };
    if let Some((named, span)) = spans(&text).find_map(|span| Some((is_another(&span)?, span))) {
        if named == playable.layout {
            let error = Error::new("this game was played with the seats in other colours");
            let hint = message!("give the board the same ", Key::SeatColours, " as the line names");
            return Err(error.with_hint(hint).at(&text, span));
        }
        let named = named.described_in_full();
        let this = playable.layout.described_in_full();
        let error = Error::new(format!(
            "this game was played on {named}, and this board is {}",
            if named == this { "another" } else { &this }
        ));
        return Err(error.with_hint("use the board that the line names").at(&text, span));
    }
    for (index, (line, span)) in lines.enumerate() {
        let typed = text[span.start..].lines().next().unwrap_or_default();
        // A roll is written anew with each save, after the last move.
        if !matches!(line, Ok(FileLine::Roll(_))) {
            transcript.lines.push((typed.into(), matches!(line, Ok(FileLine::Move(_)))));
        }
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
            Ok(FileLine::Blank | FileLine::Board) => {}
            Ok(FileLine::Bots(named)) => bots = Some((named, span.clone())),
            Ok(FileLine::Roll(_) | FileLine::Move(_)) if let Some((_, span)) = roll => {
                let error = Error::new("a `roll` line comes once, after the last move");
                return Err(error
                    .with_hint("remove it if that roll has been played")
                    .at(&text, span));
            }
            Ok(FileLine::Roll(shown)) => roll = Some((shown, span.clone())),
            Ok(FileLine::Players(_)) if players.is_some() || played.is_some() => {
                return Err(misplaced("players"));
            }
            Ok(FileLine::Players(named)) => players = Some(named),
            Ok(FileLine::HouseRules(_)) if has_house_rules || played.is_some() => {
                return Err(misplaced("house-rules"));
            }
            Ok(FileLine::HouseRules(house)) => {
                playable.is_overruled = playable.house.iter().any(|rule| !house.has(rule));
                (playable.house, has_house_rules) = (house, true);
            }
            Ok(FileLine::Move(written)) => {
                let seats =
                    || players.clone().unwrap_or_else(|| unnamed_players(&playable, &written));
                let game = played.get_or_insert_with(|| Match::seated(&playable, &seats()));
                if let Err(error) = game.play_written(&written) {
                    let is_unseated =
                        written.player.is_some_and(|it| !game.players().contains(&it));
                    let error = match is_unseated && players.is_none() {
                        true => error
                            .with_hint("with no `players` line, only two play; add one at the top"),
                        false => error,
                    };
                    return Ok(Replay {
                        played: Match::clone(game),
                        illegal: Some((here(error), written.holes)),
                        transcript,
                    });
                }
            }
        }
    }
    let played = played.or_else(|| Some(Match::seated(&playable, &players?)));
    let mut played = played.ok_or_else(|| {
        Error::new("the move file holds no players and no moves").with_hint("write one move a line")
    })?;
    if let Some((bots, span)) = bots {
        played.set_bots(&bots).map_err(|error| error.at(&text, span))?;
    }
    played.hold_roll(roll.map(|(shown, _)| shown));
    Ok(Replay { played, illegal: None, transcript })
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
    let rules = &playable.rules;
    let colours = &playable.board.seats;
    let owner = first.holes.first().and_then(|name| rules.starts_in(rules.network().find(name)?));
    let seat =
        colours.iter().position(|&colour| Some(colour) == first.player.or(owner)).unwrap_or(0);
    vec![colours[seat], colours[(seat + colours.len() / 2) % colours.len()]]
}

pub(super) enum FileLine {
    Blank,
    Board,
    Bots(Vec<Colour>),
    Roll(u8),
    Players(Vec<Colour>),
    HouseRules(HouseRules),
    Move(Written),
}

/// A move that is well formed, though it may name holes that do not exist.
pub(super) struct Written {
    pub player: Option<Colour>,
    pub throw: Throw,
    /// Empty for a pass.
    pub holes: Vec<String>,
}

pub(super) fn parse(line: &str, playable: &PlayableBoard) -> Result<FileLine> {
    if let Some(board) = heading::read_board(line) {
        return board.map(|_| FileLine::Board);
    } else if let Some(bots) = heading::read_bots(line) {
        return bots.map(FileLine::Bots);
    } else if let Some(roll) = heading::read_roll(line) {
        return roll.map(FileLine::Roll);
    }
    let game = playable.game;
    let text = line.split('#').next().unwrap_or_default().trim();
    let folded = fold(&text.replace([':', ',', '=', ';'], " "));
    if let Some(rest) = folded.strip_prefix("players") {
        let colours = rest.split('-').filter(|word| !["", "and", "&", "vs"].contains(word));
        let colours: Vec<Colour> = colours.map(str::parse).collect::<Result<_>>()?;
        return playable.in_turn_order(&colours).map(FileLine::Players);
    }
    if let Some(rest) = ["house-rules", "house-rule", "houserules"]
        .iter()
        .find_map(|word| folded.strip_prefix(word))
    {
        return parse_house_rules(rest, game).map(FileLine::HouseRules);
    }
    if text.is_empty() {
        Ok(FileLine::Blank)
    } else {
        parse_move(text, &game.notation).map(FileLine::Move)
    }
}

/// `words` are joined by dashes, as are the words within each name.
fn parse_house_rules(words: &str, game: &Game) -> Result<HouseRules> {
    let mut rules = HouseRules::default();
    let mut rest = words.trim_matches('-');
    while !rest.is_empty() && rest != "none" {
        let named = HOUSE_RULES.iter().find(|rule| {
            rest.strip_prefix(rule.name)
                .is_some_and(|after| after.is_empty() || after.starts_with('-'))
        });
        let rule = game.house_rule(named.map_or(rest, |rule| rule.name))?;
        rules.add(rule);
        rest = rest.get(rule.name.len()..).unwrap_or_default().trim_start_matches('-');
    }
    Ok(rules)
}

fn parse_move(text: &str, notation: &Notation) -> Result<Written> {
    let example = notation.examples;
    let malformed = |cause: &str| {
        Error::new(format!("{} is not a move: {cause}", quoted(text)))
            .with_hint(format!("write one move a line, as in {example}; a comment starts with #"))
    };
    let is_joint = |c: char| c.is_whitespace() || "-‐‑‒–—−>→⟶➔➜⇒=,;:.()".contains(c);
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower
        .split(is_joint)
        .filter(|word| !["", "to", "rolls", "rolled"].contains(word))
        .collect();
    let is_number = |word: &str| word.bytes().all(|byte| byte.is_ascii_digit());
    let mut words = words.as_slice();
    // A move's number comes before a word, and a roll or a hole never opens a line that way.
    if let [number, next, ..] = words
        && is_number(number)
        && !is_number(next)
    {
        words = &words[1..];
    }
    let player = words.first().and_then(|word| word.parse::<Colour>().ok());
    words = &words[usize::from(player.is_some())..];
    let throw = (notation.read_throw)(player, &mut words).map_err(malformed)?;
    let is_hole = |word: &&str| (notation.is_hole)(word);
    let is_path = |group: &&str| {
        group.split(is_joint).filter(|word| !is_number(word) && is_hole(word)).count() > 1
    };
    match words {
        _ if lower.split_whitespace().filter(is_path).count() > 1 => {
            Err(malformed("it looks like two moves"))
        }
        ["pass" | "passes"] => Ok(Written { player, throw, holes: Vec::new() }),
        _ if let Some(odd) = words.iter().find(|word| !is_hole(word)) => {
            Err(malformed(&format!("{} is not the name of a hole", quoted(odd))))
        }
        [_, _, ..] => Ok(Written {
            player,
            throw,
            holes: words.iter().map(|word| word.to_uppercase()).collect(),
        }),
        _ => Err(malformed(&format!("it needs {}", notation.parts))),
    }
}

impl Written {
    /// Looks up the holes. `turn` is the player where none is written.
    pub fn resolve(&self, rules: &dyn Rules, turn: Colour) -> std::result::Result<Move, String> {
        let player = self.player.unwrap_or(turn);
        let find = |name: &String| {
            let hole = if name == "HOME" { rules.home(player) } else { rules.network().find(name) };
            hole.ok_or_else(|| format!("there is no hole {name} on this board"))
        };
        Ok(Move {
            player,
            throw: self.throw,
            path: self.holes.iter().map(find).collect::<std::result::Result<_, _>>()?,
        })
    }
}

/// The holes alone: `home-1`, `B2-D2-F5` or `pass`.
pub(crate) fn write_path(played: &Move, rules: &dyn Rules, dash: &str) -> String {
    let at_home = |hole| rules.home(played.player).is_some() && rules.starts_in(hole).is_some();
    let name = |&hole: &usize| if at_home(hole) { "home" } else { rules.network().name(hole) };
    if played.path.is_empty() {
        "pass".into()
    } else {
        played.path.iter().map(name).collect::<Vec<_>>().join(dash)
    }
}

/// The throw, if there is one, and the holes.
pub(super) fn write_action(played: &Move, rules: &dyn Rules) -> String {
    let path = write_path(played, rules, "-");
    match played.throw {
        Throw::Free => path,
        Throw::Die(roll) => format!("{roll} {path}"),
        Throw::Bonus => format!("bonus {path}"),
    }
}

/// A whole line. A throw follows the colour of the player who made it.
pub(super) fn write(played: &Move, rules: &dyn Rules) -> String {
    let action = write_action(played, rules);
    if played.throw == Throw::Free { action } else { format!("{} {action}", played.player) }
}
