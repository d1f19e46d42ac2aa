//! What to check, and how hard.

use std::sync::Arc;

use super::tolerance::Tolerance;
use crate::input::{choose, quoted, switch};
use crate::{Error, Recipe, Result, limits};

const NAMES: [&str; 7] = ["save-game", "players", "games", "seed", "tolerance", "paper", "picture"];

/// Told the games finished so far and the games in all. It is called from many threads.
type Progress = Arc<dyn Fn(u64, u64) + Send + Sync>;

/// The options of [`check_file`](crate::check_file) and [`check_board`](crate::check_board).
#[derive(Clone, Default)]
pub struct CheckOptions {
    pub(super) players: Option<usize>,
    pub(super) games: Option<u64>,
    pub(super) seed: Option<u64>,
    pub(super) tolerance: Option<Tolerance>,
    pub(super) printing: Option<String>,
    pub(super) picture: bool,
    pub(super) save_game: bool,
    pub(super) moves: Option<Vec<u8>>,
    pub(super) settings: Vec<(String, String)>,
    pub(super) board: Option<Recipe>,
    pub(super) progress: Option<Progress>,
}

impl CheckOptions {
    /// Sets one option by its flag's name: `players`, `games`, `seed`, `tolerance`, `paper`,
    /// `picture` or `save-game`. The last two take `true`, and put their result in the report.
    pub fn set(&mut self, option: &str, value: &str) -> Result<&mut Self> {
        let option = choose("option", option, &NAMES, |name| name)?;
        self.parse(option, value).map_err(|error| error.about(crate::Term::new(option, option)))?;
        Ok(self)
    }

    /// Says what a drawing is meant for, as in `intend("piece", "16mm")`. It takes the settings of
    /// [`Recipe::set`], and for a board it overrides them.
    pub fn intend(&mut self, setting: &str, value: &str) -> Result<&mut Self> {
        Recipe::built_in("star")?.set(setting, value)?;
        self.settings.push((setting.into(), value.into()));
        Ok(self)
    }

    /// Says which board a drawing should show, and at what pitch. A family's own track can be
    /// recognised in no other way, unless the file stores it.
    pub fn board(&mut self, board: Recipe) -> &mut Self {
        self.board = Some(board);
        self
    }

    /// Referees this move file on the measured board.
    pub fn moves(&mut self, move_file: Vec<u8>) -> &mut Self {
        self.moves = Some(move_file);
        self
    }

    /// Calls `progress` with the games finished and the games in all, from many threads.
    pub fn on_progress(
        &mut self,
        progress: impl Fn(u64, u64) + Send + Sync + 'static,
    ) -> &mut Self {
        self.progress = Some(Arc::new(progress));
        self
    }

    pub(super) fn applied_to(&self, recipe: &Recipe) -> Result<Recipe> {
        let mut recipe = recipe.clone();
        for (setting, value) in &self.settings {
            recipe.set(setting, value)?;
        }
        Ok(recipe)
    }

    fn parse(&mut self, option: &str, value: &str) -> Result<()> {
        let number = |least: u64, most: u64| {
            let parsed = value.trim().parse().ok().filter(|number| (least..=most).contains(number));
            parsed.ok_or_else(|| {
                Error::new(format!(
                    "{} is not a whole number from {least} to {most}",
                    quoted(value)
                ))
                .with_hint("write digits alone")
            })
        };
        match option {
            "players" => self.players = Some(number(2, 6)? as usize),
            "games" => self.games = Some(number(0, limits::GAMES)?),
            "seed" => self.seed = Some(number(0, u64::MAX)?),
            "tolerance" => self.tolerance = Some(value.parse()?),
            "paper" => {
                Recipe::built_in("star")?.set("paper", value)?;
                self.printing = Some(value.into())
            }
            "save-game" => self.save_game = switch(value)?,
            _ => self.picture = switch(value)?,
        }
        Ok(())
    }
}
