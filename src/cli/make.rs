//! `list`, `new` and `make`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use boardwright::{
    Batch, BatchBoard, Error, File, Kit, MakeOptions, Message, NameList, Recipe, Result,
    batch_leftovers, leftovers, limits, make_batch_in_steps,
};

use super::args::{BoardArgs, MakeArgs, NewArgs, naming_flag};
use super::design_flags::FONT;
use super::files::FolderLock;
use super::progress::{self, Progress};
use super::spool::{FileBytes, Spool};
use super::{board_file, files, messages};

/// How many warnings about single boards of a batch are shown.
const MOST_TOLD: usize = 10;
/// The folder, inside the output folder, that holds what was moved aside.
const EARLIER: &str = "earlier";

pub fn list() -> Result<()> {
    let mut text = String::from("Boards\n");
    let mut sheets = Vec::new();
    for name in Recipe::built_in_names() {
        let recipe = Recipe::built_in(name)?;
        let [what, holes] = recipe.description()?;
        let all = recipe.sheets()?;
        let names = |usual| {
            let chosen = all.iter().filter(|sheet| sheet.by_default == usual);
            chosen.map(|sheet| sheet.name).collect::<Vec<_>>().join(", ")
        };
        text += &format!("  {name:<14} {what}\n  {:<14} {holes}\n", "");
        text += &format!("  {:<14} sheets: {} (on request: {})\n\n", "", names(true), names(false));
        if all.len() > sheets.len() {
            sheets = all;
        }
    }
    text += "Sheets\n";
    for sheet in sheets {
        text += &format!("  {:<14} {} ({})\n", sheet.name, sheet.about, sheet.formats.join(", "));
    }
    text += "\nMachines, for --machine\n";
    for machine in boardwright::machines() {
        text += &format!("  {:<14} {}\n", machine.name, machine.about);
    }
    messages::print(&(text + "\nNext: boardwright make star-jiffy\n"))
}

pub fn new(args: &NewArgs) -> Result<()> {
    let output = args.output.as_deref();
    board_file::refuse_to_replace(output)?;
    let mut recipe = recipe(&args.board)?;
    if let Some(font) = output.and_then(|output| font_seen_from(output, &recipe, &args.board)) {
        recipe.set(FONT, &font.to_string_lossy())?;
    }
    let text = recipe.to_toml()?;
    recipe.warnings().iter().for_each(messages::warn);
    board_file::deliver(&text, output, &[])
}

/// The font's full path, if the one that was given would not lead to it from the new board file.
fn font_seen_from(output: &Path, recipe: &Recipe, board: &BoardArgs) -> Option<PathBuf> {
    let (_, typed) = recipe.settings().into_iter().find(|(name, _)| *name == FONT)?;
    let typed = files::expand_home(typed.into());
    let is_a_flag = board.design.given().any(|(name, _)| name == FONT);
    let font = if is_a_flag { typed.clone() } else { files::folder_of(&board.board).join(&typed) };
    let is_found = files::are_the_same(&font, &files::folder_of(output).join(typed));
    std::path::absolute(font).ok().filter(|_| !is_found)
}

pub fn make(args: &MakeArgs) -> Result<()> {
    // A board takes milliseconds, so this thread works too, and the others start while it reads.
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global().ok();
    let recipe = recipe(&args.board)?;
    let options = args.options()?;
    let order = Order { recipe: &recipe, options: &options, output: &args.output };
    let (warnings, text) = progress::showing(|progress| {
        progress.doing("Making the files");
        match &args.names {
            Some(list) => order.batch(list, args.names_column.as_deref(), progress),
            None => order.one_board(progress),
        }
    })?;
    warnings.iter().for_each(messages::warn);
    messages::print(&text)
}

/// Those that all the boards share, and then each board's own, as when a long name is set small.
fn warnings_of(boards: &[BatchBoard]) -> Vec<Error> {
    let is_shared = |warning: &&Error| boards.iter().all(|it| it.kit.warnings.contains(warning));
    let mut warnings: Vec<Error> =
        boards[0].kit.warnings.iter().filter(is_shared).cloned().collect();
    let mut own = boards.iter().flat_map(|board| {
        let own = board.kit.warnings.iter().filter(|warning| !is_shared(warning));
        own.map(|warning| warning.clone().prefixed(&board.folder))
    });
    warnings.extend(own.by_ref().take(MOST_TOLD));
    if let more @ 1.. = own.count() {
        warnings.push(Error::new(format!("and {more} more about other boards")));
    }
    warnings
}

/// What to make, and where. Other paths here are from the output folder.
struct Order<'a> {
    recipe: &'a Recipe,
    options: &'a MakeOptions,
    output: &'a Path,
}

/// The warnings, and the text for standard output.
type Outcome = (Vec<Error>, String);

impl Order<'_> {
    fn one_board(&self, progress: &Progress) -> Result<Outcome> {
        let kit = boardwright::make(self.recipe, self.options)?;
        let new = kit
            .files
            .iter()
            .map(|file| (file.name.clone().into(), FileBytes::InMemory(&file.bytes)));
        let moved = self.deliver(new.collect(), progress, || {
            let names = files::names_in(self.output);
            let old = leftovers(self.recipe, self.options, &kit, &names, |name| self.open(name));
            old.into_iter().map(String::from).collect()
        })?;
        let text = self.summary(&kit, kit.files.iter().map(row).collect(), &moved, &kit.next_step);
        Ok((kit.warnings, text))
    }

    fn batch(&self, list: &Path, column: Option<&str>, progress: &Progress) -> Result<Outcome> {
        let bytes = files::read(list, limits::TEXT_BYTES)?;
        let file_name = list.file_name().unwrap_or_default().to_string_lossy();
        let list = NameList::from_file(&file_name, &bytes).in_column(column);
        let spool = Spool::new();
        let mut new = BTreeMap::new();
        let batch = make_batch_in_steps(self.recipe, self.options, list, |step| {
            progress.boards(step.done, step.all);
            for (folder, file) in step.files {
                if let Some(contents) = spool.keep(&file.bytes) {
                    new.insert(Path::new(folder).join(&file.name), contents);
                    file.bytes = Vec::new();
                }
            }
        })?;
        let folders = batch.boards.iter().map(|board| (board.folder.as_str(), &board.kit.files));
        for (folder, files) in folders.chain([("", &batch.beds), ("", &batch.shared)]) {
            for File { name, bytes, .. } in files {
                new.entry(Path::new(folder).join(name)).or_insert(FileBytes::InMemory(bytes));
            }
        }
        let moved = self.deliver(new, progress, || {
            let paths = self.paths_beside(&batch);
            batch_leftovers(self.recipe, self.options, &batch, &paths, |path| self.open(path))
        })?;
        let folders = batch.boards.iter().map(|it| (&*it.folder, "this board's own files".into()));
        let rows = folders.chain(batch.beds.iter().chain(&batch.shared).map(row)).collect();
        let text = self.summary(&batch.boards[0].kit, rows, &moved, &batch.next_step);
        Ok((warnings_of(&batch.boards), text))
    }

    fn open(&self, path: &str) -> Option<Vec<u8>> {
        files::read(&self.output.join(path), limits::PICTURE_BYTES).ok()
    }

    /// The files in the output folder, and in the folders there.
    fn paths_beside(&self, batch: &Batch) -> Vec<String> {
        let mut folders: Vec<String> = batch.boards.iter().map(|it| it.folder.clone()).collect();
        // On a disk that ignores case, a board's folder may be listed in another spelling.
        let place = |folder: &String| self.output.join(folder).canonicalize().ok();
        let own: Vec<_> = folders.iter().map(place).collect();
        let others = files::folders_in(self.output).into_iter();
        folders.extend(others.filter(|folder| !own.contains(&place(folder))));
        let mut paths = files::names_in(self.output);
        for folder in folders {
            let names = files::names_in(&self.output.join(&folder));
            paths.extend(names.iter().map(|name| format!("{folder}/{name}")));
        }
        paths
    }

    /// Moves aside what is left over or would be replaced, and writes `new`. The folder is locked
    /// before it is looked at, so that another run's files are seen and kept.
    fn deliver(
        &self,
        new: BTreeMap<PathBuf, FileBytes>,
        progress: &Progress,
        left_over: impl FnOnce() -> Vec<String>,
    ) -> Result<Moved> {
        let output = self.output;
        progress.doing("Waiting for another run to finish with the folder");
        let lock = FolderLock::wait_for(output);
        progress.doing("Writing the files");
        let inner = [output.to_owned(), output.join(EARLIER)].into_iter().flat_map(|folder| {
            files::folders_in(&folder).into_iter().map(move |name| folder.join(name))
        });
        lock.clear_temporary_files(output, inner);

        let mut paths: Vec<PathBuf> = left_over().into_iter().map(PathBuf::from).collect();
        let left: Vec<_> =
            paths.iter().map(|it| files::folder_of(&output.join(it)).into()).collect();
        let replaced = new.iter().filter(|(path, new)| files::differs(&output.join(path), new));
        paths.extend(replaced.map(|(path, _)| path.clone()));
        let archive = next_archive(output);
        let moves: Vec<_> = paths.iter().map(|it| (output.join(it), archive.join(it))).collect();
        let placed: Vec<_> = new.into_iter().map(|(path, new)| (output.join(path), new)).collect();
        files::move_and_write(&moves, &placed)?;
        files::remove_if_empty(&left);
        Ok(Moved { paths, archive })
    }

    /// Each of `rows` is a name and what it holds.
    fn summary(
        &self,
        kit: &Kit,
        rows: Vec<(&str, String)>,
        moved: &Moved,
        next_step: &Message,
    ) -> String {
        let paths: Vec<String> =
            rows.iter().map(|(name, _)| self.output.join(name).display().to_string()).collect();
        let width = paths.iter().map(|path| path.chars().count()).max().unwrap_or(0);
        let mut text = format!("{}\n\n", kit.summary);
        for (path, (_, what)) in paths.iter().zip(rows) {
            text += &format!("  {path:<width$}  {what}\n");
        }
        if !moved.paths.is_empty() {
            let what = match &moved.paths[..] {
                [only] => format!("the earlier {}", only.display()),
                all => format!("{} earlier files", all.len()),
            };
            text += &format!("\nMoved {what} to {}.\n", moved.archive.display());
        }
        for tip in &kit.tips {
            text += &format!("\nTip: {}.\n", tip.spelled(messages::spelling));
        }
        format!("{text}\nNext: {}.\n", next_step.spelled(messages::spelling))
    }
}

/// The files that a run moved aside, and where they went.
struct Moved {
    paths: Vec<PathBuf>,
    archive: PathBuf,
}

fn row(file: &File) -> (&str, String) {
    (&file.name, file.description.spelled(messages::spelling))
}

/// `DIR/earlier/N`, numbered past all that are there.
fn next_archive(output: &Path) -> PathBuf {
    let earlier = output.join(EARLIER);
    let entries = earlier.read_dir().into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    earlier.join((numbers.map(u64::from).max().unwrap_or(0) + 1).to_string())
}

/// The board that the arguments name, with their flags applied.
pub fn recipe(board: &BoardArgs) -> Result<Recipe> {
    let mut recipe = files::recipe(&board.board)?;
    for (name, value) in board.design.given() {
        recipe.set(name, value).map_err(|error| naming_flag(name, error))?;
        if name == FONT {
            recipe.load_font(&files::font(value)?).map_err(|error| naming_flag(name, error))?;
        }
    }
    Ok(recipe)
}
