//! One game, with its history.

use std::collections::BTreeMap;

use serde::Serialize;

use super::move_file::{self, FileLine, Transcript, Written};
use super::{PlayableBoard, heading};
use crate::board::{self, Colour};
use crate::games::{Dice, Due, HouseRules, Move, Outcome, Position, Throw};
use crate::input::{quoted, spoken_list};
use crate::{Error, Recipe, Result};

/// A game in progress. Every move goes through the referee, in the notation of move files.
pub struct Match {
    playable: PlayableBoard,
    players: Vec<Colour>,
    history: Vec<(Move, String)>,
    position: Box<dyn Position>,
    /// `None` until somebody says.
    bots: Option<Vec<Colour>>,
    /// What the die shows, if that is yet to be played.
    roll: Option<u8>,
    /// How the starter was chosen, in a game that has just been opened with the die.
    opening: Option<String>,
    /// The move file that it was resumed from.
    pub(super) transcript: Option<Transcript>,
}

/// A hole, and what is in it.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct HoleState {
    /// Such as `I5`.
    pub name: String,
    /// Pitches to the right of the centre.
    pub x: f64,
    /// Pitches away from the reader.
    pub y: f64,
    /// The colour it is painted.
    pub owner: Option<Colour>,
    /// The piece in it.
    pub piece: Option<Colour>,
}

/// A legal move.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct LegalMove {
    /// As [`Match::play`] takes it.
    pub line: String,
    /// The line without the player's colour: `3 1-4`.
    pub action: String,
    /// The line without the player's colour or roll: `1-4`, or `pass`.
    pub path: String,
    /// The holes from start to end; empty for a pass.
    pub holes: Vec<String>,
}

impl Match {
    /// Starts a game. `players` is a number, or colours with the starter first. Given a number,
    /// a game with a die opens with a roll of `dice`.
    pub fn new(board: &Recipe, players: &str, dice: &mut Dice) -> Result<Self> {
        let playable = PlayableBoard::of(&board.design()?);
        let mut opening = None;
        let players = match players.trim().parse() {
            Ok(count) => {
                let seats = playable.seats(count)?;
                opening =
                    playable.game.uses_die().then(|| told_opening(dice.clone().opener(&seats)));
                playable.opening_order(&seats, dice)
            }
            Err(_) => {
                let names = players.split([',', ' ']).filter(|name| !name.is_empty());
                playable.in_turn_order(&names.map(str::parse).collect::<Result<Vec<_>>>()?)?
            }
        };
        Ok(Self { opening, ..Self::seated(&playable, &players) })
    }

    /// The opening roll in a sentence, if this game has just begun with one.
    pub fn opening(&self) -> Option<&str> {
        self.opening.as_deref()
    }

    /// The seats that bots play, if the move file or [`set_bots`](Self::set_bots) has said.
    pub fn bots(&self) -> Option<&[Colour]> {
        self.bots.as_deref()
    }

    /// Says which seats bots play, for the move file to keep.
    pub fn set_bots(&mut self, bots: &[Colour]) -> Result<()> {
        if let Some(absent) = bots.iter().find(|bot| !self.players.contains(bot)) {
            let names: Vec<&str> = self.players.iter().map(|player| player.name()).collect();
            return Err(Error::new(format!("{absent} is not playing"))
                .with_hint(format!("the players are {}", names.join(", "))));
        }
        if self.bots.replace(bots.into()).as_deref() != Some(bots)
            && let Some(transcript) = &mut self.transcript
        {
            transcript.seat_bots(heading::write_bots(bots));
        }
        Ok(())
    }

    /// The roll that the next move has to use, if the move file or [`hold_roll`](Self::hold_roll) has said.
    pub fn held_roll(&self) -> Option<u8> {
        self.roll
    }

    /// Says what the die shows, for the move file to keep until the next move.
    pub fn hold_roll(&mut self, roll: Option<u8>) {
        self.roll = roll.filter(|_| self.needs_roll());
    }

    /// Why nothing can move with this roll, why a move is forced, or why the player to move has
    /// another go. It is one or more clauses.
    pub fn reason(&self, roll: Option<u8>) -> Option<String> {
        let must_pass = self.choices(roll).first().is_some_and(|choice| choice.holes.is_empty());
        match self.throw(roll) {
            Some(throw) if must_pass => {
                Some(self.position.why_stuck(throw).join("; ")).filter(|it| !it.is_empty())
            }
            Some(throw) if let Some(why) = self.position.why_forced(throw) => Some(why),
            _ => self.position.why_again().filter(|_| roll.is_none() && self.winner().is_none()),
        }
    }

    /// Says whose rules these are, unless they are just the game's usual ones.
    pub fn whose_rules(&self) -> Option<String> {
        let pair =
            |&player: &Colour| Some(format!("{player} with {}", self.position.partner_of(player)?));
        let pairs: Vec<String> =
            self.players[..self.players.len() / 2].iter().filter_map(pair).collect();
        let has_partners = self
            .playable
            .game
            .race
            .is_some_and(|usual| self.playable.house.on_race(usual).partners);
        let seating = match pairs.is_empty() {
            false => format!(" The pairs are {}.", spoken_list(&pairs, "and")),
            true if has_partners => {
                " Only four or six players make pairs, so each plays alone.".into()
            }
            true => String::new(),
        };
        Some(self.playable.whose_rules()? + &seating)
    }

    /// The partner whose pieces the player to move now rolls for.
    pub fn rolls_for(&self) -> Option<Colour> {
        Some(self.position.side()).filter(|&side| side != self.turn() && self.winner().is_none())
    }

    /// "red wins", or "red and green win", once the game is won.
    pub fn result(&self) -> Option<String> {
        let winner = self.winner()?;
        Some(match self.position.partner_of(winner) {
            Some(partner) => format!("{winner} and {partner} win"),
            None => format!("{winner} wins"),
        })
    }

    /// For each piece that can jump, and each hole on its way, where one more jump leads.
    pub(crate) fn hops(&self) -> BTreeMap<&str, BTreeMap<&str, Vec<&str>>> {
        let name = |hole| self.playable.rules.network().name(hole);
        let mut all = BTreeMap::<_, BTreeMap<_, _>>::new();
        for Move { path, .. } in
            self.throw(None).iter().flat_map(|&throw| self.position.legal(throw))
        {
            let [start, .., end] = path[..] else { continue };
            for at in [start, end] {
                all.entry(name(start)).or_default().insert(
                    name(at),
                    self.position.hops(start, at).into_iter().map(name).collect(),
                );
            }
        }
        all
    }

    /// See [`probe::set_up`](crate::probe::set_up).
    pub(crate) fn set_up(&mut self, mover: Colour, pieces: &[(&str, Colour)]) {
        let find = |name| self.playable.board.find(name).expect("a hole of this board");
        let pieces: Vec<_> = pieces.iter().map(|&(name, owner)| (find(name), owner)).collect();
        self.position.set_up(mover, &pieces);
    }

    pub(crate) fn house_rules(&self) -> &HouseRules {
        &self.playable.house
    }

    pub(crate) fn seated(playable: &PlayableBoard, players: &[Colour]) -> Self {
        let position = playable.rules.start(players, &playable.house);
        Self {
            playable: playable.clone(),
            players: players.to_vec(),
            history: Vec::new(),
            position,
            bots: None,
            roll: None,
            opening: None,
            transcript: None,
        }
    }

    /// The game after moves that the referee has passed before.
    pub(crate) fn replayed<'a>(
        playable: &PlayableBoard,
        players: &[Colour],
        moves: impl IntoIterator<Item = &'a Move>,
    ) -> Self {
        let mut game = Self::seated(playable, players);
        for played in moves {
            game.apply(played).expect("a move that was legal is legal again");
        }
        game
    }

    /// The game as it stood after `moves` moves.
    pub(crate) fn after(&self, moves: usize) -> Self {
        Self::replayed(
            &self.playable,
            &self.players,
            self.history.iter().take(moves).map(|(played, _)| played),
        )
    }

    /// In the order of their turns.
    pub fn players(&self) -> &[Colour] {
        &self.players
    }

    /// How many players the game can take.
    pub fn most_players(&self) -> usize {
        self.playable.board.seats.len()
    }

    /// Who is to move.
    pub fn turn(&self) -> Colour {
        self.position.turn()
    }

    /// Set once the game is won. Of a pair, it is the one who made the last move.
    pub fn winner(&self) -> Option<Colour> {
        self.position.winner()
    }

    /// Whether this game is played with a die.
    pub fn uses_die(&self) -> bool {
        self.playable.game.uses_die()
    }

    /// Whether the next move starts with a roll.
    pub fn needs_roll(&self) -> bool {
        self.position.due() == Due::Roll && self.winner().is_none()
    }

    /// The length of the bonus move that must be played now.
    pub fn bonus(&self) -> Option<u8> {
        if let Due::Bonus(length) = self.position.due() { Some(length) } else { None }
    }

    /// How many moves have been played.
    pub fn moves_played(&self) -> usize {
        self.history.len()
    }

    /// The last move, who made it, and what came of it ("captures green"; often empty).
    pub fn last_move(&self) -> Option<(Colour, LegalMove, &str)> {
        self.history
            .last()
            .map(|(played, remark)| (played.player, self.choice(played), remark.as_str()))
    }

    /// What the winner has to say, in a game whose rules allow it.
    pub fn gloat(&self) -> Option<&'static str> {
        let gloats = self.playable.game.gloats;
        self.winner().and(gloats.get(self.history.len() % gloats.len().max(1))).copied()
    }

    /// Every hole.
    pub fn holes(&self) -> Vec<HoleState> {
        let pieces = self.position.pieces();
        let with_piece = |(id, hole): (usize, &board::Hole)| HoleState {
            name: hole.name.clone(),
            x: hole.at.x,
            y: hole.at.y,
            owner: hole.owner,
            piece: pieces.iter().find(|(at, _)| *at == id).map(|&(_, colour)| colour),
        };
        self.playable.board.holes.iter().enumerate().map(with_piece).collect()
    }

    /// In the order of their holes.
    pub(crate) fn pieces(&self) -> Vec<(board::HoleId, Colour)> {
        let mut pieces = self.position.pieces();
        pieces.sort();
        pieces
    }

    /// The holes whose pieces a move does not tell apart: those at home of the player to move.
    pub(crate) fn interchangeable(&self) -> Vec<&str> {
        let rules = &*self.playable.rules;
        let player = self.position.side();
        let is_home = |&hole: &board::HoleId| {
            rules.home(player).is_some() && rules.starts_in(hole) == Some(player)
        };
        let held = self.pieces().into_iter().map(|(hole, _)| hole);
        held.filter(is_home).map(|hole| rules.network().name(hole)).collect()
    }

    /// The legal moves; a pass if there is no other. Empty once the game is won, or while a
    /// roll from 1 to 6 is needed and not given.
    pub fn choices(&self, roll: Option<u8>) -> Vec<LegalMove> {
        let legal = self.throw(roll).map_or(Vec::new(), |throw| self.position.legal(throw));
        legal.iter().map(|played| self.choice(played)).collect()
    }

    /// The move that a bot would make, where [`choices`](Self::choices) has any.
    pub fn suggest(&self, roll: Option<u8>, dice: &mut Dice) -> Option<LegalMove> {
        Some(self.choice(&self.position.suggest(self.throw(roll)?, dice)))
    }

    /// Plays one line of a move file. An illegal move changes nothing, and the error names the
    /// rule it breaks and what could be played.
    pub fn play(&mut self, line: &str) -> Result<()> {
        match move_file::parse(line, &self.playable)? {
            FileLine::Move(written) => self.play_written(&written),
            _ => Err(Error::new(format!("{} is not a move", quoted(line)))),
        }
    }

    /// Goes back to before the last move by one of `players`, or by anyone if that is empty.
    /// Returns how many moves were taken back.
    pub fn undo(&mut self, players: &[Colour]) -> usize {
        let before = self.history.len();
        let kept = self
            .history
            .iter()
            .rposition(|(played, _)| players.is_empty() || players.contains(&played.player));
        let kept = kept.unwrap_or(before);
        let transcript = self.transcript.take().map(|transcript| transcript.cut_back(kept));
        *self = Self { transcript, bots: self.bots.take(), ..self.after(kept) };
        before - self.history.len()
    }

    /// The game so far, as a move file. The lines of a resumed game stay as they were typed.
    pub fn to_move_file(&self) -> String {
        let players: Vec<&str> = self.players.iter().map(|player| player.name()).collect();
        let players = format!("players {}\n", players.join(" "));
        let mut text = self.transcript.as_ref().map_or_else(
            || {
                let house: Vec<&str> = self.playable.house.iter().map(|rule| rule.name).collect();
                let house = if house.is_empty() { "none".into() } else { house.join(" ") };
                let bots =
                    self.bots().map_or(String::new(), |bots| heading::write_bots(bots) + "\n");
                let board = heading::write_board(&self.playable.layout);
                format!(
                    "# {}\n{players}house-rules {house}\n{board}\n{bots}",
                    self.playable.game.name
                )
            },
            |transcript| transcript.text(&players),
        );
        for (played, remark) in
            &self.history[self.transcript.as_ref().map_or(0, Transcript::moves)..]
        {
            let line = move_file::write(played, &*self.playable.rules);
            text += &if remark.is_empty() {
                format!("{line}\n")
            } else {
                format!("{line:<22} # {remark}\n")
            };
        }
        text.extend(self.roll.map(|roll| format!("roll {roll}\n")));
        let has_crlf = self.transcript.as_ref().is_some_and(|transcript| transcript.has_crlf);
        if has_crlf { text.replace('\n', "\r\n") } else { text }
    }

    pub(crate) fn history(&self) -> &[(Move, String)] {
        &self.history
    }

    pub(super) fn play_written(&mut self, written: &Written) -> Result<()> {
        if let Some(winner) = self.winner() {
            return Err(Error::new(format!("the game is over: {winner} has already won")));
        }
        let outcome = written
            .resolve(&*self.playable.rules, self.turn())
            .and_then(|played| self.apply(&played));
        outcome.map_err(|broken| Error::new(broken).with_hint(self.alternatives(written)))
    }

    fn apply(&mut self, played: &Move) -> std::result::Result<(), String> {
        let Outcome { captured, bonus_lost, forfeited } = self.position.play(played)?;
        let mut remarks: Vec<String> =
            captured.map(|colour| format!("captures {colour}")).into_iter().collect();
        match self.bonus() {
            Some(length) if captured.is_none() => remarks.push(format!("earns {length} more")),
            _ => remarks.extend(bonus_lost.map(|why| format!("bonus lost: {why}"))),
        }
        let network = self.playable.rules.network();
        remarks
            .extend(forfeited.map(|hole| format!("a third 6 sends {} home", network.name(hole))));
        remarks.extend(self.result());
        self.history.push((played.clone(), remarks.join(", ")));
        self.roll = None;
        Ok(())
    }

    fn throw(&self, roll: Option<u8>) -> Option<Throw> {
        let throw = self.position.due().throw(|| roll.unwrap_or(0));
        (self.winner().is_none() && !matches!(throw, Throw::Die(0 | 7..))).then_some(throw)
    }

    pub(crate) fn choice(&self, played: &Move) -> LegalMove {
        let rules = &*self.playable.rules;
        LegalMove {
            line: move_file::write(played, rules),
            action: move_file::write_action(played, rules),
            path: move_file::write_path(played, rules, "-"),
            holes: played.path.iter().map(|&hole| rules.network().name(hole).into()).collect(),
        }
    }

    /// What could have been played: the same piece's moves first.
    fn alternatives(&self, written: &Written) -> String {
        const MOST: usize = 8;
        let mut choices =
            self.choices(if let Throw::Die(roll) = written.throw { Some(roll) } else { None });
        choices.sort_by_key(|choice| choice.holes.first() != written.holes.first());
        let mut lines: Vec<String> =
            choices.iter().take(MOST).map(|choice| choice.line.clone()).collect();
        lines.extend(
            (choices.len() > MOST).then(|| format!("one of {} more", choices.len() - MOST)),
        );
        if lines.is_empty() {
            return format!("{} is to roll the die", self.turn());
        }
        format!("{} could play {}", self.turn(), spoken_list(&lines, "or"))
    }
}

fn told_opening((starter, rounds): (Colour, Vec<Vec<(Colour, u8)>>)) -> String {
    let round = |rolls: &Vec<(Colour, u8)>| {
        rolls.iter().map(|(player, roll)| format!("{player} {roll}")).collect::<Vec<_>>().join(", ")
    };
    format!(
        "Opening roll: {}. {} starts.",
        rounds.iter().map(round).collect::<Vec<_>>().join("; then "),
        starter.title()
    )
}

impl Clone for Match {
    fn clone(&self) -> Self {
        Self {
            transcript: self.transcript.clone(),
            bots: self.bots.clone(),
            roll: self.roll,
            ..self.after(self.history.len())
        }
    }
}

impl std::fmt::Debug for Match {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.to_move_file())
    }
}
