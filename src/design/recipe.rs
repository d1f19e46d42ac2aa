//! A board as asked for: a built-in, a user's file on top of it, and overrides on top of both.

use super::resolve::resolve;
use super::settings::{Settings, Value, find_key};
use super::{Design, Finding, Piece, board_file, fit, remedy, starter, templates};
use crate::games::{HouseRules, PITCHES_ACROSS};
use crate::geometry::Units;
use crate::{Change, Error, Result};

/// The settings of a board, before anything is derived from them.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    inherited: Settings,
    /// `None` for a built-in, which has no file to edit.
    file: Option<Settings>,
    overrides: Settings,
}

impl Recipe {
    /// The names of the built-in boards.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        templates::ALL.iter().map(|template| template.name)
    }

    /// A built-in board, such as `star` or `swedish-jiffy`.
    pub fn built_in(name: &str) -> Result<Self> {
        let template = templates::find(name)?;
        let inherited = board_file::read(template.text.as_bytes())?.settings;
        Ok(Self {
            name: template.name.into(),
            inherited,
            file: None,
            overrides: Settings::default(),
        })
    }

    /// Reads a board file. `name` starts the name of every file made from it.
    pub fn from_toml(name: &str, bytes: &[u8]) -> Result<Self> {
        let file = board_file::read(bytes)?;
        let inherited = match file.extends {
            Some(template) => Self::built_in(template.name)?.inherited,
            None => Settings::default(),
        };
        Ok(Self {
            name: name.into(),
            inherited,
            file: Some(file.settings),
            overrides: Settings::default(),
        })
    }

    /// Overrides one setting, as a flag does: `set("size", "18in")`, `set("colors.red", "maroon")`.
    pub fn set(&mut self, setting: &str, value: &str) -> Result<&mut Self> {
        self.overrides.set(setting, value)?;
        Ok(self)
    }

    /// The built-in's name, or the name given with the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every setting that is given rather than derived, as [`set`](Self::set) takes it.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        self.merged().0.iter().map(|(&key, value)| (key, value.spelled())).collect()
    }

    /// Every setting that applies to this board, given or derived, with its value. A colour is a
    /// hex code.
    pub fn settings_in_force(&self) -> Result<Vec<(&'static str, String)>> {
        Ok(starter::in_force(&self.design()?))
    }

    /// The built-in board of the same game, for the same kind of piece.
    pub fn nearest_built_in(&self) -> Result<String> {
        let design = self.design()?;
        let suffix = match design.piece {
            Piece::Marble => "",
            Piece::Peg { .. } => "-peg",
            Piece::Counter => "-jiffy",
        };
        Ok(format!("{}{suffix}", design.game.key))
    }

    /// A commented board file that gives this board. Fails if the board cannot be made.
    pub fn to_toml(&self) -> Result<String> {
        let (design, _) = self.checked()?;
        Ok(starter::commented(&self.merged(), &design))
    }

    /// The same settings without comments, to store inside an output file.
    pub(crate) fn to_bare_toml(&self) -> String {
        starter::bare(&self.merged())
    }

    fn merged(&self) -> Settings {
        let under_flags =
            self.file.as_ref().map_or(self.inherited.clone(), |file| self.inherited.under(file));
        under_flags.under(&self.overrides)
    }

    /// The design, whether or not its pieces fit.
    pub(crate) fn design(&self) -> Result<Design> {
        resolve(&self.merged())
    }

    /// Each broken rule of fit, and an error that says how to mend it. Refusals come first.
    pub(crate) fn findings(&self, design: &Design) -> Vec<(Finding, Error)> {
        let explained = |finding: Finding| {
            let fix = remedy::for_finding(self, design, &finding);
            let mut levers = finding.levers.iter().copied().chain(["pitch", "piece"]);
            let blamed = levers.find(|lever| self.user_gives(lever)).unwrap_or(finding.levers[0]);
            let error = Error::new(&finding.message).about(blamed).with_fix(fix);
            (finding, error)
        };
        fit::judge(design).into_iter().map(explained).collect()
    }

    /// A design that can be made, and the warnings about it.
    pub(crate) fn checked(&self) -> Result<(Design, Vec<Error>)> {
        let design = self.design()?;
        let (refusals, warnings): (Vec<_>, Vec<_>) =
            self.findings(&design).into_iter().partition(|(finding, _)| finding.refuses);
        let Some((_, first)) = refusals.first() else {
            return Ok((design, warnings.into_iter().map(|(_, warning)| warning).collect()));
        };
        let causes: Vec<&str> = refusals.iter().map(|(_, error)| error.message()).collect();
        Err(Error::new(causes.join("\n  also: "))
            .about(first.setting().unwrap_or("size"))
            .with_fix(first.fix().to_vec()))
    }

    /// The largest board and piece that `fits` accepts, as changes to this recipe.
    pub(crate) fn smaller(&self, design: &Design, fits: &dyn Fn(&Design) -> bool) -> Vec<Change> {
        remedy::smaller_board(self, design, fits)
    }

    /// Whether the changes pass both as flags and as edits to the file: the user may do either.
    pub(super) fn passes_with(&self, changes: &[Change], passes: &dyn Fn(&Design) -> bool) -> bool {
        let changed = |edit_file: bool| {
            let mut recipe = self.clone();
            for Change { setting, value } in changes {
                let layer = match &mut recipe.file {
                    Some(file) if edit_file && !self.overrides.has(find_key(setting)?.0) => file,
                    _ => &mut recipe.overrides,
                };
                layer.set(setting, value)?;
            }
            recipe.design()
        };
        let works = |edit_file| changed(edit_file).is_ok_and(|design| passes(&design));
        works(false) && (self.file.is_none() || works(true))
    }

    pub(super) fn gives(&self, setting: &str) -> bool {
        self.merged().has(setting)
    }

    /// The pitch and the hole, where flags state them.
    pub(crate) fn stated_sizes(&self) -> (Option<f64>, Option<f64>) {
        let from_size = self.overrides.mm("size").map(|size| size / PITCHES_ACROSS);
        (self.overrides.mm("pitch").or(from_size), self.overrides.mm("hole"))
    }

    pub(crate) fn house_rules(&self) -> Result<HouseRules> {
        Ok(self.design()?.house_rules)
    }

    /// Whether the setting comes from a flag.
    pub(crate) fn overrides(&self, setting: &str) -> bool {
        self.overrides.has(setting)
    }

    /// Whether the setting comes from the user's own file or flags.
    pub(crate) fn user_gives(&self, setting: &str) -> bool {
        let key = find_key(setting).map_or(setting, |(key, _)| key);
        self.overrides.has(key)
            || self.file.as_ref().is_some_and(|file| file.has(key) && self.gives(key))
    }

    pub(crate) fn units_of(&self, setting: &str) -> Option<Units> {
        self.merged().length(setting).map(|length| length.units)
    }

    /// The built-in design nearest in kind to this one.
    pub(super) fn usual_design(&self) -> Option<Design> {
        let design = self.design().ok()?;
        let mut usual = Self::built_in(&self.nearest_built_in().ok()?).ok()?;
        if design.piece == Piece::Marble {
            usual.overrides.0.insert("material", Value::Material(design.material));
        }
        usual.design().ok()
    }
}
