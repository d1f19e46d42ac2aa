//! `play`: a game in the terminal.

use std::io::{BufRead, Read};
use std::path::{Path, PathBuf};

use boardwright::{Colour, Dice, Error, Match, Recipe, Result, limits};

use super::args::{PlayArgs, naming_flag};
use super::files;
use super::messages::{self, print};
use super::terminal_board::{self, tint};

const COMMANDS: &str = "Commands: moves, hint, board, undo, save [FILE], help, quit.";

struct Session {
    game: Match,
    bots: Vec<Colour>,
    dice: Dice,
    real_dice: bool,
    /// The roll that the next move must use.
    roll: Option<u8>,
    /// Rolls taken back by `undo`, the next one last. They come up again, so that undoing is no
    /// way to cheat.
    undone_rolls: Vec<u8>,
    rolls_used: Vec<Option<u8>>,
    /// Written after each move.
    save_to: Option<PathBuf>,
    /// The files that this game came from or was saved to. No other is ever replaced.
    own_files: Vec<PathBuf>,
}

pub fn play(args: &PlayArgs) -> Result<()> {
    let saved =
        args.resume.as_deref().map(|path| files::read(path, limits::TEXT_BYTES)).transpose()?;
    let mut recipe = match &args.board {
        Some(board) => files::recipe(board)?,
        None => Recipe::of_move_file(saved.as_deref().unwrap_or_default())?,
    };
    if let Some(layout) = &args.layout {
        recipe.set("layout", layout).map_err(|error| naming_flag("layout", error))?;
    }
    let now = std::time::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_nanos() as u64);
    let mut dice = Dice::seeded(args.seed.unwrap_or(now));
    let mut game = match args.resume.as_ref().zip(saved) {
        Some((path, saved)) => {
            Match::resume(&recipe, &saved).map_err(|error| error.in_file(path.display()))?
        }
        None => Match::new(&recipe, args.players.as_deref().unwrap_or("2"), &mut dice)
            .map_err(|error| naming_flag("players", error))?,
    };
    let bots = bots(args.bots.as_deref(), &game).map_err(|error| naming_flag("bots", error))?;
    // A file that was typed gains no line about bots unless it is asked for.
    if args.resume.is_none() || args.bots.is_some() {
        game.set_bots(&bots).map_err(|error| naming_flag("bots", error))?;
    }
    let real_dice = args.real_dice;
    let save_to = args.save.clone();
    let mut session = Session {
        roll: game.held_roll(),
        game,
        bots,
        dice,
        real_dice,
        undone_rolls: Vec::new(),
        rolls_used: Vec::new(),
        save_to,
        own_files: args.resume.iter().cloned().collect(),
    };
    // Saving at once shows whether the file can be written, before there is a game to lose.
    args.save.iter().try_for_each(|path| session.write(path))?;
    session.run()?;
    args.save.iter().try_for_each(|path| session.save(path))
}

/// By default a person moves first, and bots take the other seats.
fn bots(words: Option<&str>, game: &Match) -> Result<Vec<Colour>> {
    let players = game.players();
    match words.map(|words| words.trim().to_lowercase()).as_deref() {
        None => Ok(game.bots().unwrap_or(&players[1..]).to_vec()),
        Some("all") => Ok(players.to_vec()),
        Some("none") => Ok(Vec::new()),
        Some(words) => {
            words.split([',', ' ']).filter(|word| !word.is_empty()).map(str::parse).collect()
        }
    }
}

fn named(colour: Colour) -> String {
    let style = tint(colour).bold();
    format!("{style}{}{style:#}", colour.title())
}

impl Session {
    fn run(&mut self) -> Result<()> {
        let seat = |&player: &Colour| {
            format!(
                "{} ({})",
                named(player),
                if self.bots.contains(&player) { "bot" } else { "person" }
            )
        };
        let seats: Vec<String> = self.game.players().iter().map(seat).collect();
        let opening = self.game.opening().map_or(String::new(), |words| format!("{words}\n"));
        let rules = self.game.whose_rules().map_or(String::new(), |words| format!("{words}\n"));
        print(&format!("{rules}{opening}In turn: {}.\n{}\n", seats.join(", "), self.help()))?;
        let mut redraw = true;
        while self.game.winner().is_none() {
            let is_bot = self.bots.contains(&self.game.turn());
            if self.game.needs_roll() && self.roll.is_none() && !self.real_dice {
                self.roll = Some(self.undone_rolls.pop().unwrap_or_else(|| self.dice.roll()));
            }
            if let Some(choice) =
                is_bot.then(|| self.game.suggest(self.roll, &mut self.dice)).flatten()
            {
                self.make_move(&choice.line)?;
                redraw = true;
                continue;
            }
            if std::mem::take(&mut redraw) {
                print(&terminal_board::draw(&self.game))?;
            }
            if let Some(reason) = self.game.reason(self.roll) {
                print(&format!("({reason})\n"))?;
            }
            print(&self.prompt())?;
            let Some(line) = read_line() else { return print("\n") };
            let before = self.game.moves_played();
            match self.obey(line.trim()) {
                Ok(true) => redraw = self.game.moves_played() != before,
                Ok(false) => return Ok(()),
                Err(error) => messages::fail(&error),
            }
        }
        let winner = self.game.winner().map_or(String::new(), named);
        let gloat = self
            .game
            .gloat()
            .map_or(String::new(), |words| format!("{winner} gloats: “{words}”\n"));
        let result = self.game.result().unwrap_or_default();
        let wins = result.split_once(' ').map_or("", |(_, rest)| rest);
        print(&format!(
            "{}{winner} {wins} after {} moves.\n{gloat}",
            terminal_board::draw(&self.game),
            self.game.moves_played()
        ))
    }

    fn help(&self) -> String {
        let how = match (self.game.uses_die(), self.real_dice) {
            (false, _) => "Type a move as D2-E6: each hole is its row's letter and its number.",
            (true, false) => "Type a move as 1-4 or home-1, or its letter from the list.",
            (true, true) => {
                "Type each roll, then the move as 1-4 or home-1, or its letter from the list."
            }
        };
        format!("{how}\n{COMMANDS}")
    }

    fn prompt(&self) -> String {
        let partner = self.game.rolls_for().map(|partner| format!(" (for {partner})"));
        let player = named(self.game.turn()) + &partner.unwrap_or_default();
        match (self.game.bonus(), self.roll) {
            (Some(length), _) => {
                format!("{player} has a bonus of {length}: {}\n> ", self.lettered())
            }
            (_, Some(roll)) => format!("{player} rolled {roll}: {}\n> ", self.lettered()),
            _ if self.game.needs_roll() => format!("What did {player} roll? "),
            _ => format!("{player} to move> "),
        }
    }

    fn paths(&self) -> Vec<String> {
        self.game.choices(self.roll).into_iter().map(|choice| choice.path).collect()
    }

    fn lettered(&self) -> String {
        ('a'..)
            .zip(self.paths())
            .map(|(letter, path)| format!("{letter}) {path}"))
            .collect::<Vec<_>>()
            .join("   ")
    }

    /// False to leave the game.
    fn obey(&mut self, line: &str) -> Result<bool> {
        let (command, rest) =
            line.split_once(' ').map_or((line, ""), |(command, rest)| (command, rest.trim()));
        match command.to_lowercase().as_str() {
            "quit" | "exit" | "q" => return Ok(false),
            "help" | "?" => print(&format!("{}\n", self.help()))?,
            "board" => print(&terminal_board::draw(&self.game))?,
            "moves" | "hint" if self.paths().is_empty() => print("Roll first.\n")?,
            "moves" => {
                print(&self.paths().chunks(6).map(|row| row.join("  ") + "\n").collect::<String>())?
            }
            "hint" => self
                .game
                .suggest(self.roll, &mut self.dice)
                .map_or(Ok(()), |choice| print(&format!("A bot would play {}.\n", choice.line)))?,
            "undo" => self.undo()?,
            "save" => {
                let path = if rest.is_empty() {
                    self.save_to.clone()
                } else {
                    Some(files::expand_home(rest.trim_matches(['"', '\'']).into()))
                };
                self.save(&path.ok_or_else(|| {
                    Error::new("`save` needs a file name").with_hint("type: save game.txt")
                })?)?;
            }
            "" if self.paths().len() != 1 => {}
            _ if command.starts_with('#') => {}
            _ => self.enter(line)?,
        }
        Ok(true)
    }

    /// A roll, a letter from the list, the holes of a move, or a whole line of a move file.
    fn enter(&mut self, typed: &str) -> Result<()> {
        let awaits_roll = self.game.needs_roll() && self.roll.is_none();
        let words: Vec<&str> = typed.split_whitespace().collect();
        let has_colour = words.first().is_some_and(|word| word.parse::<Colour>().is_ok());
        if awaits_roll && !has_colour {
            let roll = words
                .first()
                .and_then(|word| word.parse().ok())
                .filter(|roll| (1..=6).contains(roll));
            self.roll = Some(roll.ok_or_else(|| {
                Error::new("that is not a roll").with_hint(format!("type 1 to 6. {COMMANDS}"))
            })?);
            return if words.len() > 1 { self.enter(&words[1..].join(" ")) } else { Ok(()) };
        }
        let listed = match typed.to_lowercase().as_bytes() {
            [] => Some(0),
            [letter @ b'a'..=b'z'] if self.game.uses_die() => Some(usize::from(letter - b'a')),
            _ => None,
        };
        let throw = self.roll.map_or("bonus".into(), |roll| roll.to_string());
        let line = match listed
            .and_then(|index| self.game.choices(self.roll).into_iter().nth(index))
        {
            Some(choice) => choice.line,
            None if has_colour && self.roll.is_some() && words.get(1) != Some(&throw.as_str()) => {
                return Err(Error::new(format!("the roll was {throw}"))
                    .with_hint("type the holes alone, or a letter from the list"));
            }
            None if self.game.uses_die() && typed.parse::<u32>().is_ok() => {
                return Err(Error::new(format!("{typed} is only one hole"))
                    .with_hint("type a letter from the list, or both holes, as in 1-4"));
            }
            None if self.game.uses_die() && !has_colour => {
                format!("{} {throw} {typed}", self.game.turn())
            }
            None => typed.to_owned(),
        };
        self.make_move(&line)
    }

    fn make_move(&mut self, line: &str) -> Result<()> {
        self.game.play(line)?;
        self.rolls_used.push(self.roll.take());
        self.autosave();
        let Some((player, choice, remark)) = self.game.last_move() else { return Ok(()) };
        let words = choice.action;
        let remark = if remark.is_empty() { String::new() } else { format!(" ({remark})") };
        print(&format!("{:>3}. {} {words}{remark}\n", self.game.moves_played(), named(player)))
    }

    /// Goes back to before a person's last move; with real dice, first to before a mistyped roll.
    fn undo(&mut self) -> Result<()> {
        if self.real_dice && self.roll.take().is_some() {
            return Ok(());
        }
        let people: Vec<Colour> = self
            .game
            .players()
            .iter()
            .copied()
            .filter(|player| !self.bots.contains(player))
            .collect();
        let taken_back = self.game.undo(&people);
        if taken_back == 0 {
            return Err(Error::new("there is no move of yours to undo"));
        }
        let used = self.rolls_used.drain(self.rolls_used.len().saturating_sub(taken_back)..);
        self.undone_rolls.extend(self.roll.take().into_iter().chain(used.rev().flatten()));
        self.autosave();

        print(&format!("Took back {taken_back} move{}.\n", if taken_back == 1 { "" } else { "s" }))
    }

    /// A failure here does not end the game, which can still be saved somewhere else.
    fn autosave(&mut self) {
        if let Some(Err(error)) = self.save_to.clone().map(|path| self.write(&path)) {
            messages::warn(&error.with_hint("the last move is not saved; type: save other.txt"));
        }
    }

    fn write(&mut self, path: &Path) -> Result<()> {
        let name = path.display();
        let found = path.metadata().ok();
        let is_own = self.own_files.iter().any(|own| files::are_the_same(own, path));
        if !is_own && found.as_ref().is_some_and(|file| file.is_dir() || file.len() > 0) {
            return Err(Error::new(format!("{name} already exists, and is not this game's"))
                .with_hint("choose another name, or go on with that game by --resume"));
        } else if found.is_some_and(|file| file.permissions().readonly()) {
            return Err(Error::new(format!("cannot write {name}: it is read-only"))
                .with_hint("choose another name"));
        }
        self.game.hold_roll(self.roll);
        files::write_all(&[(path.to_owned(), self.game.to_move_file().as_bytes())])?;
        self.own_files.extend((!is_own).then(|| path.to_owned()));
        Ok(())
    }

    fn save(&mut self, path: &Path) -> Result<()> {
        self.write(path)?;
        let name = path.display().to_string();
        let quote = if name.contains(' ') { "\"" } else { "" };
        let file = format!("{quote}{name}{quote}");
        print(&format!("Saved {name}. Go on later with --resume {file} --save {file}.\n"))
    }
}

/// `None` at the end of the input.
fn read_line() -> Option<String> {
    const LONGEST: u64 = 4096;
    let mut bytes = Vec::new();
    let count = std::io::stdin().lock().take(LONGEST).read_until(b'\n', &mut bytes).ok()?;
    (count > 0).then(|| String::from_utf8_lossy(&bytes).into_owned())
}
