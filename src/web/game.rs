//! One step of a game. The page keeps the move file, and sends it with each request.

use axum::response::Response;
use boardwright::{Choice, Dice, Error, Match, Result};
use serde::Deserialize;
use serde_json::json;

use super::order::Query;
use super::reply;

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

pub fn step(query: &Query, body: &[u8]) -> Result<Response> {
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
    let last = game.last_move().map(|(player, choice, remark)| {
        let Choice { holes, line, action, .. } = choice;
json!({ "player": player, "holes": holes, "line": line, "action": action, "remark": remark })
    });
    Ok(reply::json(&json!({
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
        "spaces": game.holes(),
        "last": last,
    })))
}
