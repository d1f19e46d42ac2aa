//! Playing a game, a step at a time. The page keeps the move file, and sends it with each request.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Query, Reply};
use crate::games::{Layout, Move, Throw};
use crate::{Dice, Error, FileKind, Match, Result};

#[derive(Deserialize)]
struct Request {
    /// The game so far. Without it, a new game starts.
    moves: Option<String>,
    players: Option<u8>,
    /// The roll that is on the table.
    roll: Option<u8>,
    seed: u64,
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Look,
    Roll,
    Bot,
    Play(String),
    /// Back to before the last move by anyone but these bots.
    Undo(Vec<String>),
}

pub(super) fn step(query: &Query, body: &[u8]) -> Result<Reply> {
    let request: Request = serde_json::from_slice(body)
        .map_err(|error| Error::new(format!("the request is malformed: {error}")))?;
    let (recipe, mut dice, mut roll) = (query.order()?.0, Dice::seeded(request.seed), request.roll);
    let mut game = match &request.moves {
        Some(moves) => Match::resume(&recipe, moves.as_bytes())?,
        None => Match::new(&recipe, &request.players.unwrap_or(2).to_string(), &mut dice)?,
    };
    if matches!(request.action, Action::Roll | Action::Bot) && game.needs_roll() {
        roll = roll.or_else(|| Some(dice.roll()));
    }
    match request.action {
        Action::Look | Action::Roll => {}
        Action::Bot => {
            let choice = game.suggest(roll.take(), &mut dice);
            choice.map(|choice| game.play(&choice.line)).transpose()?;
        }
        Action::Play(line) => {
            game.play(&line)?;
            roll = None;
        }
        Action::Undo(bots) => {
            let people: Vec<_> = game
                .players()
                .iter()
                .copied()
                .filter(|player| !bots.iter().any(|bot| bot == player.name()))
                .collect();
            game.undo(&people);
            roll = None;
        }
    }
    let history = history(&game);
    Ok(Reply::json(&json!({
        "moves": game.to_move_file(),
        "count": game.moves_played(),
        "players": game.players(),
        "mostPlayers": game.most_players(),
        "turn": game.turn(),
        "winner": game.winner(),
        "gloat": game.gloat(),
        "usesDie": game.uses_die(),
        "needsRoll": game.needs_roll() && roll.is_none(),
        "roll": roll,
        "bonus": game.bonus(),
        "choices": game.choices(roll),
        "holes": game.holes(),
        "last": history.last(),
        "history": history,
        "interchangeable": game.interchangeable(),
    })))
}

fn history(game: &Match) -> Vec<Value> {
    let entry = |(played, remark): &(Move, String)| {
        let choice = game.choice(played);
        json!({
            "player": played.player,
            "roll": if let Throw::Die(roll) = played.throw { Some(roll) } else { None },
            "holes": choice.holes,
            "line": choice.line,
            "action": choice.action,
            "path": choice.path,
            "remark": remark,
        })
    };
    game.history().iter().map(entry).collect()
}

/// A move file does not name its board. `board` is the query of the one that it was played on, or
/// null for the design in hand.
pub(super) fn open(query: &Query, body: &[u8]) -> Result<Reply> {
    if FileKind::of(body) == Some(FileKind::Board) {
        return Err(Error::new("this file is a design, and not a game")
            .with_hint("open it with “Load design”, under Design"));
    }
    let resumed = |query: &Query| Match::resume(&query.order()?.0, body);
    let opened = |game: Match, board: Option<&str>| {
        Reply::json(&json!({ "moves": game.to_move_file(), "board": board }))
    };
    let mut furthest = match resumed(query) {
        Ok(game) => return Ok(opened(game, None)),
        Err(error) => error,
    };
    for (game, named) in Layout::all().filter_map(|it| Some((it.game(), it.named()?))) {
        let board = format!("board={}-jiffy&layout={}", game.key, named.word);
        match resumed(&Query::parse(&board)) {
            Ok(game) => return Ok(opened(game, Some(&board))),
            Err(error) if error.line() > furthest.line() => furthest = error,
            Err(_) => {}
        }
    }
    Err(furthest)
}

/// Headings, each with its points.
pub(super) fn rules(query: &Query, _: &[u8]) -> Result<Reply> {
    let design = query.order()?.0.design()?;
    let mut sections = design.wording().sections;
    let house: Vec<String> = design.house_rules.iter().map(|rule| rule.wording.into()).collect();
    sections.extend((!house.is_empty()).then_some(("House rules, which come first", house)));
    Ok(Reply::json(&json!(sections)))
}
