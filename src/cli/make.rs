//! `list`, `new` and `make`.

use std::path::{Path, PathBuf};

use boardwright::{Recipe, Result, leftovers, limits};

use super::args::{BoardArgs, MakeArgs, naming_flag};
use super::{files, messages};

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
    messages::print(&(text + "\nNext: boardwright make star-jiffy\n"))
}

pub fn new(board: &BoardArgs) -> Result<()> {
    let recipe = recipe(board)?;
    let text = recipe.to_toml()?;
    recipe.warnings().iter().for_each(messages::warn);
    messages::print(&text)
}

pub fn make(args: &MakeArgs) -> Result<()> {
    // A board takes milliseconds, so this thread works too, and the others start while it reads.
    rayon::ThreadPoolBuilder::new().use_current_thread().build_global().ok();
    let (recipe, options) = (recipe(&args.board)?, args.options()?);
    let kit = boardwright::make(&recipe, &options)?;
    let names = files::names_in(&args.output);
    let open = |name: &str| files::read(&args.output.join(name), limits::PICTURE_BYTES).ok();
    let mut earlier = leftovers(&recipe, &options, &kit, &names, open);
    let placed: Vec<_> = kit
        .files
        .iter()
        .map(|file| (args.output.join(&file.name), file.bytes.as_slice()))
        .collect();
    let replaced =
        kit.files.iter().zip(&placed).filter(|(_, (path, new))| files::differs(path, new));
    earlier.extend(replaced.map(|(file, _)| file.name.as_str()));
    let archive = next_archive(&args.output);
    let moves: Vec<_> =
        earlier.iter().map(|name| (args.output.join(name), archive.join(name))).collect();
    files::move_and_write(&moves, &placed)?;
    kit.warnings.iter().for_each(messages::warn);

    let paths: Vec<String> = placed.iter().map(|(path, _)| path.display().to_string()).collect();
    let width = paths.iter().map(|path| path.chars().count()).max().unwrap_or(0);
    let mut text = format!("{}\n\n", kit.summary);
    for (path, file) in paths.iter().zip(&kit.files) {
        text += &format!("  {path:<width$}  {}\n", file.description.spelled(messages::spelling));
    }
    if !earlier.is_empty() {
        let what = match earlier[..] {
            [only] => format!("the earlier {only}"),
            _ => format!("{} earlier files", earlier.len()),
        };
        text += &format!("\nMoved {what} to {}.\n", archive.display());
    }
    for tip in &kit.tips {
        text += &format!("\nTip: {}.\n", tip.spelled(messages::spelling));
    }
    messages::print(&format!("{text}\nNext: {}.\n", kit.next_step.spelled(messages::spelling)))
}

/// `DIR/earlier/N`, numbered past all that are there.
fn next_archive(output: &Path) -> PathBuf {
    let earlier = output.join("earlier");
    let entries = earlier.read_dir().into_iter().flatten().flatten();
    let numbers = entries.filter_map(|entry| entry.file_name().to_str()?.parse::<u32>().ok());
    earlier.join((numbers.map(u64::from).max().unwrap_or(0) + 1).to_string())
}

/// The board that the arguments name, with their flags applied.
pub fn recipe(board: &BoardArgs) -> Result<Recipe> {
    let mut recipe = files::recipe(&board.board)?;
    for (name, value) in board.design.given() {
        recipe.set(name, value).map_err(|error| naming_flag(name, error))?;
    }
    Ok(recipe)
}
