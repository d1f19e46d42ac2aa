//! Playing a game, a step at a time. The page keeps the move file, and sends it with each request.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Query, Reply};
use crate::design::Key;
use crate::games::{Layout, Move, Throw};
use crate::play::{named_board, settings_of};
use crate::{Dice, Error, FileKind, Match, Recipe, Result};

#[derive(Deserialize)]
struct Request {
    /// The game so far. Without it, a new game starts.
    moves: Option<String>,
    players: Option<u8>,
    /// The roll that is on the table.
    roll: Option<u8>,
    /// The seats that bots play, if that is being said.
    bots: Option<Vec<String>>,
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
    /// Back to before the last move by anyone but a bot.
    Undo,
}

pub(super) fn step(query: &Query, body: &[u8]) -> Result<Reply> {
    let request: Request = serde_json::from_slice(body)
        .map_err(|error| Error::new(format!("the request is malformed: {error}")))?;
    let recipe = query.order()?.0;
    let mut dice = Dice::seeded(request.seed);
    let mut game = match &request.moves {
        Some(moves) => Match::resume(&recipe, moves.as_bytes())?,
        None => Match::new(&recipe, &request.players.unwrap_or(2).to_string(), &mut dice)?,
    };
    let mut roll = game.held_roll().or(request.roll);
    if let Some(bots) = &request.bots {
        let seated =
            game.players().iter().filter(|player| bots.iter().any(|bot| bot == player.name()));
        game.set_bots(&seated.copied().collect::<Vec<_>>())?;
    }
    let rules =
        matches!(request.action, Action::Look).then(|| rules(&recipe, &game)).transpose()?;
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
        Action::Undo => {
            let bots = game.bots().unwrap_or_default();
            let people: Vec<_> =
                game.players().iter().copied().filter(|player| !bots.contains(player)).collect();
            game.undo(&people);
            roll = None;
        }
    }
    game.hold_roll(roll);
    let history = history(&game);
    Ok(Reply::json(&json!({
        "moves": game.to_move_file(),
        "count": game.moves_played(),
        "players": game.players(),
        "mostPlayers": game.most_players(),
        "bots": game.bots(),
        "opening": game.opening(),
        "reason": game.reason(roll),
        "hops": game.hops(),
        "rules": rules,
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

/// `board` is the query of the one that it was played on, or null for the design in hand.
pub(super) fn open(query: &Query, body: &[u8]) -> Result<Reply> {
    if FileKind::of(body) == Some(FileKind::Board) {
        return Err(Error::new("this file is a design, and not a game")
            .with_hint("open it with “Load design”, under Design"));
    }
    let resumed = |query: &Query| Match::resume(&query.order()?.0, body);
    let opened = |game: Match, board: Option<&str>| {
        Reply::json(&json!({ "moves": game.to_move_file(), "board": board }))
    };
    if let Some(layout) = named_board(body) {
        let is_in_hand = query
            .order()
            .and_then(|(recipe, _)| recipe.design())
            .is_ok_and(|it| it.layout.is_same_to_play_on(&layout));
        let settings = settings_of(&layout);
        let mut board = form_urlencoded::Serializer::new(String::new());
        board.append_pair("board", &format!("{}-jiffy", layout.game().key));
        let board = board
            .extend_pairs(
                [Key::Layout, Key::Track, Key::SeatColours]
                    .iter()
                    .filter_map(|&key| Some((key.name(), settings.spelled(key)?))),
            )
            .finish();
        return Ok(opened(resumed(&Query::parse(&board))?, Some(&*board).filter(|_| !is_in_hand)));
    }
    // An earlier or a typed file names none, so each is tried.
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

/// Headings, each with its points. The house rules are the game's own, which a move file may set.
fn rules(recipe: &Recipe, game: &Match) -> Result<Value> {
    let mut sections = recipe.design()?.wording().sections;
    let house: Vec<String> = game.house_rules().iter().map(|rule| rule.wording.into()).collect();
    sections.extend((!house.is_empty()).then_some(("House rules, which come first", house)));
    Ok(json!(sections))
}
