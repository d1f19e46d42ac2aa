//! Playing a game, a step at a time. The page keeps the move file, and sends it with each request.

use serde::Deserialize;
use serde_json::{Value, json};

use super::{Query, Reply, wording};
use crate::design::{Design, Document};
use crate::games::{Layout, Move, Throw};
use crate::make::{self, PreviewRequest};
use crate::plan::{MakeOptions, SheetKind};
use crate::play::{named_board, write_board};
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
    let request: Request = super::request(body)?;
    let recipe = query.document()?.recipe()?;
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
        "centre": of_the_centre(&game, roll),
        "hops": game.hops(),
        "rules": rules,
        "turn": game.turn(),
        "rollsFor": game.rolls_for(),
        "winner": game.winner(),
        "result": game.result(),
        "whoseRules": game.whose_rules(),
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

/// A move into the centre or out of it is easily missed.
fn of_the_centre(game: &Match, roll: Option<u8>) -> Option<&'static str> {
    let choices = game.choices(roll);
    let is_centre = |hole: Option<&String>| game.uses_die() && hole.is_some_and(|it| it == "C");
    if choices.iter().any(|choice| is_centre(choice.holes.first())) {
        Some("Your piece in the centre may go to a starred hole.")
    } else {
        let is_open = choices.iter().any(|choice| is_centre(choice.holes.last()));
        is_open.then_some("A piece may take the shortcut into the centre.")
    }
}

/// The board to play on: the design's, or else the nearest that works.
pub(super) fn table(query: &Query, body: &[u8]) -> Result<Reply> {
    let order = query.order(body)?;
    let draw = |recipe: &Recipe| {
        let view = PreviewRequest { is_back: false, sheet: false, finished: true };
        make::draw_preview(recipe, &MakeOptions::only(SheetKind::Play), view)
    };
    let ((document, preview), error) = match order.recipe().and_then(|recipe| draw(&recipe)) {
        Ok(preview) => ((order.document, preview), None),
        Err(error) => (order.stand_in(draw).ok_or_else(|| error.clone())?, Some(error)),
    };
    let design = preview.recipe.design()?;
    let house: Vec<&str> = design.house_rules.iter().map(|rule| rule.name).collect();
    let paints = design.board.seats.iter().map(|&seat| (seat, design.palette.player(seat).hex()));
    let is_offered = |it: &Layout| it.named().is_some_and(|named| named.label.is_some());
    Ok(Reply::json(&json!({
        "design": Query::default().address_of(&document),
        "picture": preview.finished,
        "pitchesAcross": preview.pitches_across,
        "paints": paints.collect::<Vec<_>>(),
        "name": design.layout.described(),
        "layout": Layout::all().position(|it| it == design.layout && is_offered(&it)),
        // Two designs with the same are played alike.
        "rules": format!("{} {house:?}", write_board(&design.layout)),
        "error": error.as_ref().map(wording::problem),
    })))
}

fn history(game: &Match) -> Vec<Value> {
    let entry = |(played, remark): &(Move, String)| {
        let choice = game.choice(played);
        json!({
            "player": played.player,
            "roll": if let Throw::Die(roll) = played.throw { Some(roll) } else { None },
            "isBonus": played.throw == Throw::Bonus,
            "holes": choice.holes,
            "line": choice.line,
            "path": choice.path,
            "remark": remark,
        })
    };
    game.history().iter().map(entry).collect()
}

/// `design` is the address of the board that it was played on.
pub(super) fn open(query: &Query, body: &[u8]) -> Result<Reply> {
    if FileKind::of(body) == Some(FileKind::Board) {
        return Err(Error::new("this file is a design, and not a game")
            .with_hint("open it with “Load design”, under Design"));
    }
    let opened = |document: &Document| {
        let game = Match::resume(&document.recipe()?, body)?;
        let design = Query::default().address_of(document);
        Ok(Reply::json(&json!({ "moves": game.to_move_file(), "design": design })))
    };
    let on_paper = |layout: &Layout| {
        let mut document = Query::default().document()?;
        document.start_from(layout);
        opened(&document)
    };
    let in_hand = query.document();
    if let Some(layout) = named_board(body) {
        let is_its = |it: &Document| {
            let design = it.recipe().and_then(|recipe| recipe.design());
            design.is_ok_and(|design| design.layout.is_same_to_play_on(&layout))
        };
        return in_hand.ok().filter(is_its).map_or_else(|| on_paper(&layout), |it| opened(&it));
    }
    // An earlier or a typed file names none, so each is tried.
    let mut outcome: Result<Reply> = in_hand.and_then(|document| opened(&document));
    for layout in Layout::all() {
        let Err(furthest) = &outcome else { break };
        let next: Result<Reply> = on_paper(&layout);
        if next.as_ref().err().is_none_or(|error| error.line() > furthest.line()) {
            outcome = next;
        }
    }
    outcome
}

/// Headings, each with its points. The house rules are the game's own, which a move file may set.
fn rules(recipe: &Recipe, game: &Match) -> Result<Value> {
    let design = recipe.design()?;
    let own = design.wording().own_words;
    let refereed = Design { rules_text: String::new(), ..design };
    let mut sections = refereed.wording_under(game.house_rules()).sections;
    let own: Vec<String> =
        own.split("\n\n").filter(|it| !it.is_empty()).map(String::from).collect();
    sections.extend((!own.is_empty()).then_some(("Your own words, which are not refereed", own)));
    Ok(json!(sections))
}
