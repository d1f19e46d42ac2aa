//! One board for each name in a list, and all of them laid out on a machine's bed.

use std::collections::BTreeSet;

use rayon::prelude::*;

use super::beds::Beds;
use super::whole_batch::{self, BoardFacts};
use super::{File, Kit, planned_and_made};
use crate::design::{Key, Method, NAMES, PLACEHOLDER};
use crate::input::{NameList, counted, quoted};
use crate::message::{Message, Part, message};
use crate::plan::MakeOptions;
use crate::{Error, Recipe, Result, limits};

const MOST_TOLD: usize = 10;
/// In characters.
const USUAL_NAME: usize = 12;
/// How many boards are made side by side. Each one's plan and files are in memory meanwhile.
const BOARDS_A_STEP: usize = 8;

/// Everything that one [`make_batch`] produced.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Batch {
    /// In the order of the list.
    pub boards: Vec<BatchBoard>,
    /// Files that each hold as many of the boards as fit the bed. None without a bed.
    pub beds: Vec<File>,
    /// The one guide to the whole batch, and any boxes for a laser.
    pub shared: Vec<File>,
    /// What to do with the files.
    pub next_step: Message,
    /// How many boards a full bed holds.
    pub(crate) bed_capacity: Option<usize>,
}

/// One name's board.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BatchBoard {
    /// A safe name for its folder, which no other board of the batch has.
    pub folder: String,
    /// With the name filled in.
    pub recipe: Recipe,
    /// Its files.
    pub kit: Kit,
    /// The settings that its files store.
    pub(crate) stored: Recipe,
}

/// What [`make_batch_in_steps`] has made since it last reported.
#[derive(Debug)]
#[non_exhaustive]
pub struct BatchStep<'a> {
    /// How many names have been dealt with.
    pub done: usize,
    /// How many the list has.
    pub all: usize,
    /// Each new file with its folder, which is empty for a bed. Bytes that are taken out of a file
    /// are not in the finished [`Batch`].
    pub files: Vec<(&'a str, &'a mut File)>,
}

/// Makes a board for each name in `list`. Every name that cannot be made is in the error.
pub fn make_batch<'a>(
    recipe: &Recipe,
    options: &MakeOptions,
    list: impl Into<NameList<'a>>,
) -> Result<Batch> {
    make_batch_in_steps(recipe, options, list, |_| {})
}

/// As [`make_batch`], but reports every few boards, so that the caller can show progress and move
/// the files out of memory. A later name may still fail the whole batch.
pub fn make_batch_in_steps<'a>(
    recipe: &Recipe,
    options: &MakeOptions,
    list: impl Into<NameList<'a>>,
    mut report: impl FnMut(BatchStep),
) -> Result<Batch> {
    let names = names(list.into())?;
    let mut recipe = recipe.clone();
    // What no name is to blame for is told once.
    let nameless = |recipe: &Recipe| {
        let title = recipe.written().title.filter(|it| it.0.contains(PLACEHOLDER));
        let title = title.map(|it| Key::Title.to(it.0.replace(PLACEHOLDER, "…")));
        super::planned(&recipe.with(&[Key::Inscription.to("")])?.with(title.as_slice())?, options)
    };
    let mut plain = nameless(&recipe)?;
    if plain.front.design.method == Method::Router
        && plain.front.design.machine.bed.is_some()
        && recipe.written().cut_outline.is_none()
    {
        recipe.set(Key::CutOutline.name(), "true")?;
        plain = nameless(&recipe)?;
    }
    let board = |(_, name): &(usize, String)| {
        let recipe = recipe.for_name(name, options)?;
        Ok((planned_and_made(&recipe, options)?, recipe))
    };
    let mut taken = BTreeSet::new();
    let mut boards = Vec::new();
    let mut facts = Vec::new();
    let mut failures = Vec::new();
    let mut filling = Beds::default();
    let mut beds = Vec::new();
    for step in names.chunks(BOARDS_A_STEP) {
        let made: Vec<Result<_>> = step.par_iter().map(board).collect();
        let first_board = boards.len();
        let first_bed = beds.len();
        for (entry, made) in step.iter().zip(made) {
            match made {
                Ok(((plan, kit), recipe)) => {
                    let folder = folder(recipe.name(), &entry.1, &mut taken);
                    let stored = plan.front.recipe.clone();
                    facts.push(BoardFacts::of(&entry.1, &plan));
                    boards.push(BatchBoard { folder, recipe, kit, stored });
                    if failures.is_empty() {
                        beds.extend(filling.add(plan)?);
                    }
                }
                Err(error) => failures.push((entry, error)),
            }
        }
        if boards.len() == names.len() {
            beds.extend(filling.flush()?);
        }
        let done = boards.len() + failures.len();
        let mut files: Vec<_> = beds[first_bed..].iter_mut().map(|file| ("", file)).collect();
        for BatchBoard { folder, kit, .. } in &mut boards[first_board..] {
            files.extend(kit.files.iter_mut().map(|file| (folder.as_str(), file)));
        }
        report(BatchStep { done, all: names.len(), files });
    }
    refuse_failures(&failures, names.len())?;
    let own = &boards[0].kit.next_step;
    let next_step = match beds.is_empty() {
        true => message!("for each board's folder, ", own),
        false => message!("take the batch files, or one board's folder; with either, ", own),
    };
    let shared = whole_batch::files(&plain, &facts, filling.capacity)?;
    Ok(Batch { boards, beds, shared, next_step, bed_capacity: filling.capacity })
}

/// Plans each name's board, and writes none. Gives the warnings that only some of them have.
pub(crate) fn try_names(recipe: &Recipe, list: NameList) -> Result<Vec<Error>> {
    let names = names(list)?;
    let warnings = |(_, name): &(usize, String)| {
        let plan = super::planned_for_viewing(&recipe.for_name(name, &MakeOptions::default())?);
        plan.map(|plan| plan.warnings)
    };
    let all: Vec<Result<Vec<Error>>> = names.par_iter().map(warnings).collect();
    let failed = names.iter().zip(&all).filter_map(|(entry, it)| Some((entry, it.clone().err()?)));
    refuse_failures(&failed.collect::<Vec<_>>(), names.len())?;
    let is_own = |warning: &&Error| !all.iter().flatten().all(|others| others.contains(warning));
    let own = names.iter().zip(all.iter().flatten()).flat_map(|((_, name), warnings)| {
        warnings.iter().filter(is_own).map(|it| it.clone().prefixed(quoted(name)).about(NAMES))
    });
    Ok(own.take(MOST_TOLD).collect())
}

/// Each with its line.
pub(crate) fn names(list: NameList) -> Result<Vec<(usize, String)>> {
    let names = list.names().map_err(|error| {
        let setting = error.setting().unwrap_or(NAMES);
        error.about(setting)
    })?;
    let error = match names.len() {
        0 => Error::new("the list has no names").with_hint("write one name a line"),
        1..=limits::NAMES => return Ok(names),
        count => {
            Error::new(format!("the list has {count} names, over the limit of {}", limits::NAMES))
                .with_hint("split it in parts")
        }
    };
    Err(error.about(NAMES))
}

impl Recipe {
    /// The name fills `{name}` in the inscription and the title. If that leaves it off the board, it
    /// is the inscription.
    pub(crate) fn for_name(&self, name: &str, options: &MakeOptions) -> Result<Self> {
        let design = self.design()?;
        let texts = [(Key::Title, &design.title), (Key::Inscription, &design.inscription)];
        let open = texts.into_iter().filter(|(_, text)| text.contains(PLACEHOLDER));
        let mut filled: Vec<_> =
            open.map(|(key, text)| key.to(text.replace(PLACEHOLDER, name))).collect();
        // A title is printed on sheets of paper, and no machine cuts it.
        let is_machined = match design.method {
            Method::Paper => false,
            Method::Hand => self.leaves_method_open() && options.implied_method().is_some(),
            Method::Router | Method::Laser | Method::Printer => true,
        };
        // Every board finds room for a name of the same length, so that they all match.
        let others = design.inscription.replace(PLACEHOLDER, "").chars().count();
        let room = Key::InscriptionRoom.to(design
            .inscription_room
            .unwrap_or((others + USUAL_NAME).min(limits::TITLE_CHARACTERS)));
        filled.extend(design.inscription.contains(PLACEHOLDER).then(|| room.clone()));
        if design.inscription.contains(PLACEHOLDER) || !(filled.is_empty() || is_machined) {
            return self.with(&filled);
        }
        if !design.inscription.is_empty() {
            let cause = if filled.is_empty() { "" } else { "a machine cuts no title, and " };
            let words = design.inscription.replace('\n', "\\n");
            return Err(Error::new(format!(
                "{cause}the inscription does not say where the name goes"
            ))
            .with_fix(vec![Key::Inscription.to(format!("{PLACEHOLDER}, {words}"))])
            .about(Key::Inscription));
        }
        filled.extend([Key::Inscription.to(name), room]);
        self.with(&filled)
    }
}

/// Each failure has its line and its name. `count` names were tried.
fn refuse_failures(failures: &[(&(usize, String), Error)], count: usize) -> Result<()> {
    let Some((_, first)) = failures.first() else { return Ok(()) };
    if failures.len() == count && count > 1 && failures.iter().all(|(_, error)| error == first) {
        return Err(first.clone());
    }
    let told = failures.iter().take(MOST_TOLD).map(|((line, name), error)| {
        message!(format!("line {line}, "), quoted(name), ": ", error.message())
    });
    let more = (failures.len() > MOST_TOLD)
        .then(|| message!(counted(failures.len() - MOST_TOLD, "more name"), " cannot be made"));
    let error =
        Error::new(Message::joined(told.chain(more), Part::Also)).with_fix(first.fix().to_vec());
    Err(error.with_hint(first.hint().cloned().unwrap_or("change those lines".into())).about(NAMES))
}

/// Some disks ignore case, so a name that differs only in that is numbered too.
fn folder(board: &str, name: &str, taken: &mut BTreeSet<String>) -> String {
    let short: String = name.chars().take(40).collect();
    let stem = format!("{board}{}", hyphenated(&short));
    let mut tries =
        [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}-{number}")));
    tries.find(|folder| taken.insert(folder.to_lowercase())).unwrap_or(stem)
}

/// Each word after a hyphen. Letters and digits alone, so that a name is never a path.
fn hyphenated(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    words.flat_map(|word| ["-", word]).collect()
}

/// The words of the name that a batch would give this folder, if it would give it to any.
pub(crate) fn name_in_folder(board: &str, folder: &str) -> Option<String> {
    let words = folder.strip_prefix(board)?;
    (!words.is_empty() && words == hyphenated(words)).then(|| words[1..].replace('-', " "))
}

/// Whether a board with this inscription or title would be in the folder for `name`.
pub(crate) fn is_folder_of(name: &str, lettering: &str) -> bool {
    let numbered = name.rsplit_once(' ').filter(|(_, number)| number.parse::<u8>().is_ok());
    let name = numbered.map_or(name, |(name, _)| name);
    hyphenated(lettering).contains(&hyphenated(name))
}
