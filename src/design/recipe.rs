//! A board as asked for, and the public ways to change and read it.

use super::fit::{Dimension, Finding};
use super::layers::Layers;
use super::settings::{Key, Setting, Settings, find_key};
use super::{Design, FontFile, Method, Trial, back, board_file, fit, resolve};
use crate::geometry::Length;
use crate::message::{Message, Part, message};
use crate::{Change, Error, ErrorKind, Result};

/// Each of these sets a paper board's size, as a number of pages does.
pub(crate) const SIZES_LIKE_PAGES: [Key; 4] = [Key::Size, Key::Pitch, Key::Piece, Key::Hole];

/// The settings of a board, before anything is derived from them.
#[derive(Clone, Debug)]
pub struct Recipe {
    name: String,
    pub(super) layers: Layers,
    /// About values of the file that [`resized`](Self::resized) replaced.
    replaced: Vec<Error>,
}

impl Recipe {
    /// The names of the built-in boards.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        board_file::built_ins().map(|template| template.name)
    }

    /// Every setting that a board can have, in the order of a board file.
    pub fn all_settings() -> Vec<Setting> {
        Key::ALL.iter().map(|key| key.setting()).collect()
    }

    /// A built-in board, such as `star` or `swedish-jiffy`.
    pub fn built_in(name: &str) -> Result<Self> {
        Ok(Self::new(board_file::built_in(name)?.name, Layers::built_in(name)?))
    }

    /// Reads a board file. `name` starts the name of every file made from it.
    pub fn from_toml(name: &str, bytes: &[u8]) -> Result<Self> {
        Ok(Self::new(name, Layers::of(board_file::read(bytes)?)?))
    }

    /// Reads the settings that one of our files stores. A point in them is always a decimal point.
    pub(crate) fn from_record(name: &str, text: &str) -> Result<Self> {
        let layers = Layers::of(board_file::read_stored(text)?)?;
        Ok(Self::new(name, Layers { is_stored: true, ..layers }))
    }

    pub(super) fn new(name: &str, layers: Layers) -> Self {
        Self { name: name.into(), layers, replaced: Vec::new() }
    }

    /// Overrides one setting, as a flag does: `set("size", "18in")`, `set("colors.red", "maroon")`.
    pub fn set(&mut self, setting: &str, value: &str) -> Result<&mut Self> {
        self.layers.flags.set(find_key(setting)?, value)?;
        Ok(self)
    }

    /// The font file that the settings name, if it has not been loaded yet.
    pub fn wanted_font(&self) -> Option<String> {
        self.layers.written().font.filter(|file| file.contents.is_none()).map(|file| file.path)
    }

    /// Gives the contents of the font file that the settings name.
    pub fn load_font(&mut self, bytes: &[u8]) -> Result<&mut Self> {
        if let Some(file) = self.layers.flags.font.as_mut().or(self.layers.file.font.as_mut()) {
            file.load(bytes)?;
        }
        Ok(self)
    }

    /// The built-in's name, or the name given with the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Every setting that is given rather than derived, as [`set`](Self::set) takes it.
    pub fn settings(&self) -> Vec<(&'static str, String)> {
        let mut given = listed(&self.used().merged());
        given.sort();
        given
    }

    /// Every setting that applies to this board, given or derived, with its value. A colour is a
    /// hex code.
    pub fn settings_in_force(&self) -> Result<Vec<(&'static str, String)>> {
        Ok(listed(&Settings::in_force(&self.design()?)))
    }

    /// What to tell the user about how their settings were read, such as a value of the file
    /// that gave way to an override.
    pub fn warnings(&self) -> Vec<Error> {
        let (used, set_aside) = self.layers.reconciled();
        let of_track = used.design().map_or(Vec::new(), |design| design.layout.warnings());
        let of_track = of_track.into_iter().map(|warning| warning.about(Key::Track)).collect();
        [
            self.replaced.clone(),
            set_aside,
            used.version_warnings(),
            used.growth_warning().into_iter().collect(),
            of_track,
        ]
        .concat()
    }

    /// The built-in board of the same game, for the same kind of piece.
    pub fn nearest_built_in(&self) -> Result<String> {
        Ok(board_file::nearest_built_in(&self.design()?))
    }

    /// A commented board file that gives this board. Fails if the board cannot be made.
    pub fn to_toml(&self) -> Result<String> {
        let design = self.design()?;
        warnings_or_refusal(&design, self.findings(&design))?;
        Ok(board_file::commented(None, &self.used().merged(), &design))
    }

    /// The same settings without comments, to store inside an output file. A printer's correction
    /// is left out, since it changes only the PDFs, which record it themselves.
    pub(crate) fn to_bare_toml(&self) -> String {
        let given = self.used().merged();
        board_file::bare(&Settings {
            measured: None,
            font: given.font.as_ref().map(FontFile::by_name),
            ..given
        })
    }

    pub(super) fn used(&self) -> Layers {
        self.layers.reconciled().0
    }

    /// The design, whether or not its pieces fit.
    pub(crate) fn design(&self) -> Result<Design> {
        self.used().design()
    }

    /// Each broken rule of fit, and an error that says how to mend it. Refusals come first.
    pub(crate) fn findings(&self, design: &Design) -> Vec<(Finding, Error)> {
        let trial = Trial::new(self);
        let written = self.written();
        let explained = |finding: Finding, blamed: Key, fix: Option<Trial>| {
            let error = Error::new(&finding.message).about(blamed).with_fix(Trial::fix(fix));
            (finding, error)
        };
        let of_front = fit::judge(design).into_iter().map(|finding| {
            let suspects = finding.cures.iter().chain(&[Dimension::Pitch, Dimension::Piece]);
            let blamed = suspects.map(|cure| cure.key()).find(|&key| written.has(key));
            let blamed = blamed.unwrap_or(finding.cures[0].key());
            let fix = trial.curing(design, &finding);
            explained(finding, blamed, fix)
        });
        let of_back = back::judge(design).into_iter().map(|finding| {
            let fix = trial.curing_the_back(finding.kind);
            explained(finding, Key::Back, fix)
        });
        let mut all: Vec<_> = of_front.chain(of_back).collect();
        all.sort_by_key(|(finding, _)| !finding.refuses);
        all
    }

    /// The other face, as a board by itself.
    pub(crate) fn back(&self) -> Result<Option<Self>> {
        let settings = back::settings(&self.used().merged(), &self.design()?)?;
        Ok(settings.map(|settings| Self::new(&self.back_name(), Layers::of_settings(settings))))
    }

    /// What starts the name of each of the back's files.
    pub(crate) fn back_name(&self) -> String {
        format!("{}-back", self.name)
    }

    /// With these changes made, as by [`set`](Self::set).
    pub(crate) fn with(&self, changes: &[Change]) -> Result<Self> {
        let mut recipe = self.clone();
        for change in changes {
            recipe.set(change.setting.name, &change.value)?;
        }
        Ok(recipe)
    }

    /// Whether the method is only a default, which the files that are asked for may overrule.
    pub(crate) fn leaves_method_open(&self) -> bool {
        resolve::firm_method(&self.used().merged()).is_none()
    }

    /// With the method stated, if the settings alone would give another.
    pub(crate) fn with_method(&self, method: Method) -> Self {
        let mut recipe = self.clone();
        if self.design().is_ok_and(|design| design.method != method) {
            recipe.layers.flags.method = Some(method);
        }
        recipe
    }

    /// Without the file's number of pages, which `rival` overrides.
    pub(crate) fn without_pages(&self, rival: Key) -> Self {
        let replaced = vec![self.layers.set_aside(Key::Pages, rival)];
        Self { name: self.name.clone(), layers: self.layers.without(&[Key::Pages]), replaced }
    }

    /// A paper board at the size that its number of pages allows, whatever size or counter its
    /// file gives.
    pub(crate) fn resized(&self, size: Length) -> Self {
        let sizes = SIZES_LIKE_PAGES;
        let in_the_file = sizes.into_iter().filter(|&key| self.layers.file.has(key));
        let replaced = in_the_file.map(|key| self.layers.set_aside(key, Key::Pages)).collect();
        let mut layers = self.layers.without(&sizes);
        (layers.flags.size, layers.flags.pages, layers.file.pages) =
            (Some(size.into()), None, None);
        Self { name: self.name.clone(), layers, replaced }
    }

    /// As if the user had left this setting out.
    pub(crate) fn without(&self, key: Key) -> Self {
        let mut layers = self.layers.without(&[key]);
        layers.flags.remove(key);
        Self::new(&self.name, layers)
    }

    /// With these settings over all the others.
    pub(crate) fn under(&self, settings: &Settings) -> Self {
        let mut recipe = self.clone();
        recipe.layers.flags = settings.over(&self.layers.flags);
        recipe
    }

    /// The settings that the user gave, in the file or with [`set`](Self::set).
    pub(crate) fn written(&self) -> Settings {
        self.used().written()
    }

    /// The settings that come from [`set`](Self::set).
    pub(crate) fn overrides(&self) -> &Settings {
        &self.layers.flags
    }
}

/// The warnings among a design's findings, or one error that holds all its refusals.
pub(crate) fn warnings_or_refusal(
    design: &Design,
    findings: Vec<(Finding, Error)>,
) -> Result<Vec<Error>> {
    let Some((_, first)) = findings.iter().find(|(finding, _)| finding.refuses) else {
        return Ok(findings.into_iter().map(|(_, warning)| warning).collect());
    };
    let refusals = findings.iter().filter(|(finding, _)| finding.refuses);
    let causes = Message::joined(refusals.map(|(_, error)| error.message().clone()), Part::Also);
    let error = Error::new(causes)
        .of_kind(ErrorKind::Misfit)
        .about(first.setting().unwrap_or(Key::Size.into()));
    if first.fix().is_empty() && design.machine.bed.is_some() {
        return Err(error.with_hint(message!(
            "no cure was found that fits the bed; leave out ",
            Key::Bed,
            " to see one for a larger board"
        )));
    }
    if first.fix().is_empty() {
        return Err(error.with_hint("no cure was found; leave out some of the sizes that you gave"));
    }
    Err(error.with_fix(first.fix().to_vec()))
}

fn listed(settings: &Settings) -> Vec<(&'static str, String)> {
    settings.keys().filter_map(|key| Some((key.path(), settings.spelled(key)?))).collect()
}
