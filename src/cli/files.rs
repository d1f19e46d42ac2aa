//! Reading and writing the user's files.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock};

use boardwright::{Error, Recipe, Result, limits};
use signal_hook::consts::{SIGINT, SIGTERM};
use tempfile::{Builder, TempPath};

/// Reads at most one byte past `limit`: enough for the library to refuse the file.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let outcome =
        fs::File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    outcome.map_err(|error| {
        Error::new(format!("cannot read {}: {}", path.display(), cause(&error)))
            .with_hint("check the name and the folder")
    })?;
    Ok(bytes)
}

/// A built-in board by name, or else a board file.
pub fn recipe(board: &Path) -> Result<Recipe> {
    let built_in = Recipe::built_in(&board.to_string_lossy());
    let looks_like_a_path = board.extension().is_some() || board.components().count() > 1;
    if built_in.is_ok() || !(looks_like_a_path || board.is_file()) {
        return built_in;
    }
    recipe_from(board, &read(board, limits::TEXT_BYTES)?)
}

/// A board file that has been read already.
pub fn recipe_from(path: &Path, bytes: &[u8]) -> Result<Recipe> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Recipe::from_toml(&name, bytes).map_err(|error| error.in_file(path.display()))
}

/// Whether two paths lead to one file, which need not exist yet.
pub fn are_the_same(a: &Path, b: &Path) -> bool {
    let place = |path: &Path| {
        let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(in_folder).or_else(|| std::path::absolute(path).ok())
    };
    place(a).is_some_and(|a| place(b) == Some(a))
}

/// The names of a folder's plain files; none if it cannot be listed.
pub fn names_in(folder: &Path) -> Vec<String> {
    let folder = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let plain = entries.filter(|entry| entry.path().is_file());
    plain.filter_map(|entry| entry.file_name().into_string().ok()).collect()
}

/// Ctrl-C stops the program at once while `idle`, and is otherwise kept in `caught`.
struct Signals {
    idle: Arc<AtomicBool>,
    caught: Arc<AtomicUsize>,
}

static SIGNALS: LazyLock<Signals> = LazyLock::new(|| {
    let signals = Signals { idle: Arc::new(true.into()), caught: Arc::default() };
    for signal in [SIGINT, SIGTERM] {
        // Without a handler the files are still written, so a failure here is no reason to stop.
        let _ = signal_hook::flag::register_conditional_default(signal, Arc::clone(&signals.idle))
            .and_then(|_| {
                signal_hook::flag::register_usize(
                    signal,
                    Arc::clone(&signals.caught),
                    signal as usize,
                )
            });
    }
    signals
});

/// Writes all of the files or none. Ctrl-C waits until they are in place and the folder is tidy.
pub fn write_all(files: &[(PathBuf, &[u8])]) -> Result<()> {
    SIGNALS.idle.store(false, SeqCst);
    let outcome = stage_and_swap(files);
    SIGNALS.idle.store(true, SeqCst);
    if let signal @ 1.. = SIGNALS.caught.load(SeqCst) {
        let _ = signal_hook::low_level::emulate_default_handler(signal as i32);
    }
    outcome
}

/// Each file is finished beside its place, then renamed into it.
fn stage_and_swap(files: &[(PathBuf, &[u8])]) -> Result<()> {
    let mut new_folders = Vec::new();
    let staged: Result<Vec<TempPath>> = files
        .iter()
        .map(|(path, bytes)| {
            stage(path, bytes, &mut new_folders).map_err(|error| cannot_write(path, &error))
        })
        .collect();
    let outcome = staged.and_then(|staged| swap_in(files, staged));
    if outcome.is_err() {
        // Only an empty folder can be removed this way, so nothing else is at risk.
        new_folders.iter().for_each(|folder| drop(fs::remove_dir(folder)));
    }
    outcome
}

fn stage(path: &Path, bytes: &[u8], new_folders: &mut Vec<PathBuf>) -> io::Result<TempPath> {
    let folder = folder_of(path);
    new_folders
        .extend(folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_owned));
    if folder.is_file() {
        return Err(io::Error::other(format!("{} is a file, not a folder", folder.display())));
    }
    fs::create_dir_all(folder)?;
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => {
            return Err(io::Error::other("a folder or device has that name"));
        }
        Err(error) if error.kind() != io::ErrorKind::NotFound => return Err(error),
        _ => {}
    }
    // Made as any new file is, so that it gets the usual permissions.
    let mut file = Builder::new()
        .prefix(".boardwright-")
        .make_in(folder, |path| fs::File::create_new(path))?;
    file.write_all(bytes)?;
    Ok(file.into_temp_path())
}

/// Renames the files into place. If one fails, as when a viewer holds it open, all are put back.
fn swap_in(files: &[(PathBuf, &[u8])], staged: Vec<TempPath>) -> Result<()> {
    let mut replaced: Vec<(&Path, Option<TempPath>)> = Vec::new();
    for ((path, _), new) in files.iter().zip(staged) {
        let keep =
            |copy: &Path| fs::hard_link(path, copy).or_else(|_| fs::copy(path, copy).map(drop));
        let earlier = path
            .exists()
            .then(|| Builder::new().prefix(".boardwright-").make_in(folder_of(path), keep));
        let swapped = earlier.transpose().and_then(|earlier| {
            new.persist(path)?;
            Ok(earlier.map(|file| file.into_temp_path()))
        });
        match swapped {
            Ok(earlier) => replaced.push((path, earlier)),
            Err(error) => {
                for (path, earlier) in replaced {
                    let _ = earlier.map_or_else(
                        || fs::remove_file(path),
                        |earlier| Ok(earlier.persist(path)?),
                    );
                }
                return Err(cannot_write(path, &error));
            }
        }
    }
    Ok(())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

fn cannot_write(path: &Path, error: &io::Error) -> Error {
    Error::new(format!("cannot write {}: {}", path.display(), cause(error)))
        .with_hint("nothing was changed; close the file if it is open, or choose another place")
}

/// The system's words, without its error number.
fn cause(error: &io::Error) -> String {
    let words = error.to_string();
    words.split(" (os error").next().unwrap_or_default().to_owned()
}
