//! The lines of a move file, read as people type them and written one way.

use super::PlayableBoard;
use crate::board::Colour;
use crate::games::{Game, HouseRules, Move, Notation, Rules, Throw};
use crate::input::{fold, quoted};
use crate::{Error, Result};

pub(super) enum Line {
    Blank,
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

pub(super) fn parse(line: &str, playable: &PlayableBoard) -> Result<Line> {
    let game = playable.game;
    let text = line.split('#').next().unwrap_or_default().trim();
    let folded = fold(&text.replace([':', ',', '=', ';'], " "));
    if let Some(rest) = folded.strip_prefix("players") {
        let colours = rest.split('-').filter(|word| !["", "and", "&", "vs"].contains(word));
        let colours: Vec<Colour> = colours.map(str::parse).collect::<Result<_>>()?;
        return playable.in_turn_order(&colours).map(Line::Players);
    }
    if let Some(rest) = ["house-rules", "house-rule", "houserules"]
        .iter()
        .find_map(|word| folded.strip_prefix(word))
    {
        return parse_house_rules(rest, game).map(Line::HouseRules);
    }
    if text.is_empty() { Ok(Line::Blank) } else { parse_move(text, &game.notation).map(Line::Move) }
}

/// `words` are joined by dashes, as are the words within each name.
fn parse_house_rules(words: &str, game: &Game) -> Result<HouseRules> {
    let (mut rules, mut rest) = (HouseRules::default(), words.trim_matches('-'));
    while !rest.is_empty() && rest != "none" {
        let named = game.house_rules.iter().find(|rule| {
            rest.strip_prefix(rule.name)
                .is_some_and(|after| after.is_empty() || after.starts_with('-'))
        });
        let rule = named.map_or_else(|| game.house_rule(rest), Ok)?;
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
    let at_home =
        |hole| rules.home(played.player).is_some() && rules.starts_in(hole) == Some(played.player);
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
