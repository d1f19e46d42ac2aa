//! Finds a board's files from another design, so that a folder never mixes two.
//!
//! A file is judged by all the settings that it stores. Those of the printer are no part of a
//! design. The method and the machine's count where both runs state them, since a run that says
//! nothing of a machine does not contradict one. Two runs for a machine must agree on its model, its
//! tool and its panels, stated or not.
//!
//! A batch also leaves behind the folders of names that are no longer on its list, and the beds
//! that hold other boards than it now lays on them.

use std::collections::BTreeMap;

use crate::check::stored_record;
use crate::design::{Key, MODELS, Method};
use crate::formats::{Format, Record, stl};
use crate::machining::{Ply, Stage};
use crate::make::{OF_A_BATCH, bed_stems, beds_of, is_folder_of, name_in_folder};
use crate::plan::{SheetKind, split_off_panel};
use crate::{Batch, BatchBoard, File, Kit, MakeOptions, Recipe, Section, make};

/// Those of `names` that this board's files would have, and that do not belong beside `kit`, which
/// was made from `recipe` and `options`. The kit's own names are left out.
///
/// `open` gives a file's bytes. It is asked only for names that [`make`] could give this board. A
/// file that does not prove to be ours is never listed.
pub fn leftovers<'a>(
    recipe: &Recipe,
    options: &MakeOptions,
    kit: &Kit,
    names: &'a [String],
    open: impl Fn(&str) -> Option<Vec<u8>>,
) -> Vec<&'a str> {
    let is_new = |name: &String| kit.files.iter().any(|file| file.name == *name);
    if names.iter().all(is_new) {
        return Vec::new();
    }
    let Ok(plan) = make::planned_for_viewing(recipe) else { return Vec::new() };
    let front = plan.front.recipe;
    let method = plan.front.design.method;
    let back = front.back().ok().flatten();
    // With no back, then or now, `star-back-drill.pdf` belongs to a board called `star-back`.
    let had_a_back = || {
        let mut of_front = names.iter().filter(|name| Name::of(recipe.name(), name).is_some());
        of_front.any(|name| {
            let old = open(name).and_then(|bytes| stored_settings(name, &bytes));
            old.is_some_and(|old| old.back().is_ok_and(|back| back.is_some()))
        })
    };
    let back_name = recipe.back_name();
    let mut faces = vec![(recipe.name(), Some(&front))];
    if names.iter().any(|name| Name::of(&back_name, name).is_some())
        && (back.is_some() || had_a_back())
    {
        faces.push((&back_name, back.as_ref()));
    }
    let is_left_over = |name: &str, board: &str, now: Option<&Recipe>| {
        let parts = Name::of(board, name)?;
        let bytes = open(name)?;
        let old = stored_settings(name, &bytes);
        let is_ours = parts.is_ours(old.as_ref(), &bytes);
        let mut new = kit.files.iter().filter_map(|file| Name::of(board, &file.name));
        is_ours.then(|| {
            new.any(|new| new.supersedes(&parts))
                || match (old, now) {
                    (_, None) => true,
                    (Some(old), Some(now)) => {
                        let is_guide = parts.sheet == SheetKind::Guide && method != Method::Hand;
                        are_different_designs(&old, now)
                            || (is_guide && old.design().is_ok_and(|old| old.method != method))
                    }
                    (None, Some(_)) => !is_made_again(&front, options, name, &parts, &bytes),
                }
        })
    };
    let others = names.iter().filter(|name| !is_new(name));
    others
        .map(String::as_str)
        .filter(|name| {
            faces.iter().any(|&(board, now)| is_left_over(name, board, now) == Some(true))
        })
        .collect()
}

/// As [`leftovers`], for a whole batch. `paths` are the files in its folder, by name, and those one
/// folder down, as `folder/name`. The result is in no order.
pub fn batch_leftovers(
    recipe: &Recipe,
    options: &MakeOptions,
    batch: &Batch,
    paths: &[String],
    open: impl Fn(&str) -> Option<Vec<u8>>,
) -> Vec<String> {
    let stems = bed_stems(recipe.name());
    let is_an_old_bed = |name: &str| {
        let (stem, extension) = name.rsplit_once('.')?;
        let bed = OldBed { name, number: *stems.get(stem)?, format: format_of(extension)? };
        let is_new = batch.beds.iter().any(|file| file.name == name);
        Some(!is_new && bed.is_left_over(batch, &open(name)?))
    };
    // The guide and the boxes are for one number of boards, so a run that makes others outdates them.
    let of_batch = format!("{}-{OF_A_BATCH}", recipe.name());
    let parts = |name: &str| Name::of("", &format!("-{}", name.strip_prefix(&of_batch)?));
    let is_old_and_shared = |name: &str| {
        let old = parts(name).filter(|_| batch.shared.iter().all(|file| file.name != name))?;
        let stored = stored_settings(name, &open(name)?)?;
        let is_remade = batch
            .shared
            .iter()
            .filter_map(|file| parts(&file.name))
            .any(|new| new.supersedes(&old));
        let (first, unnamed) = (
            &batch.boards[0].stored,
            [Key::Title.to(""), Key::Inscription.to(""), Key::InscriptionRoom.to(1)],
        );
        Some(
            is_remade
                || are_different_designs(&stored.with(&unnamed).ok()?, &first.with(&unnamed).ok()?),
        )
    };
    let mut left = Vec::new();
    let mut folders: BTreeMap<&str, Vec<String>> = BTreeMap::new();
    for path in paths {
        match path.split_once('/') {
            Some((folder, name)) => folders.entry(folder).or_default().push(name.into()),
            None if is_an_old_bed(path).or_else(|| is_old_and_shared(path)) == Some(true) => {
                left.push(path.clone())
            }
            None => {}
        }
    }
    for (folder, names) in &folders {
        let path = |name: &str| format!("{folder}/{name}");
        let open = |name: &str| open(&path(name));
        let old = match batch.boards.iter().find(|board| board.folder == *folder) {
            Some(board) => leftovers(&board.recipe, options, &board.kit, names, open),
            None => of_a_dropped_name(recipe, options, folder, names, open),
        };
        left.extend(old.into_iter().map(path));
    }
    left
}

/// Our files in a folder that a batch made. Such a folder is called after the name that its board
/// bears, which tells it from a copy, and from a folder that the user chose.
fn of_a_dropped_name<'a>(
    recipe: &Recipe,
    options: &MakeOptions,
    folder: &str,
    names: &'a [String],
    open: impl Fn(&str) -> Option<Vec<u8>>,
) -> Vec<&'a str> {
    let Some(person) = name_in_folder(recipe.name(), folder) else { return Vec::new() };
    let mut is_a_batchs = false;
    let mut ours = Vec::new();
    for name in names {
        let parts = Name::of(recipe.name(), name).or_else(|| Name::of(&recipe.back_name(), name));
        let Some(parts) = parts else { continue };
        let Some(bytes) = open(name) else { continue };
        let old = stored_settings(name, &bytes);
        if !parts.is_ours(old.as_ref(), &bytes) {
            continue;
        }
        ours.push(name.as_str());
        is_a_batchs = is_a_batchs
            || match old {
                Some(old) => lettering(&old).iter().any(|text| is_folder_of(&person, text)),
                // A list of holes is the same for every name, so it proves nothing.
                None if parts.format == Format::Csv => false,
                None => recipe
                    .for_name(&person, options)
                    .is_ok_and(|board| is_made_again(&board, options, name, &parts, &bytes)),
            };
    }
    if is_a_batchs { ours } else { Vec::new() }
}

/// The title and the inscription, which are all that differs between the boards of a batch.
fn lettering(recipe: &Recipe) -> [String; 2] {
    let written = recipe.written();
    let title = written.title.as_ref().map(|it| it.0.clone());
    let inscription = written.inscription.as_ref().map(|it| it.0.clone());
    [title, inscription].map(Option::unwrap_or_default)
}

/// A file with a bed's name, which this run does not write.
struct OldBed<'a> {
    name: &'a str,
    number: usize,
    format: Format,
}

impl OldBed<'_> {
    fn is_left_over(&self, batch: &Batch, bytes: &[u8]) -> bool {
        let record = stored_record(self.name, bytes);
        let is_ours = match &record {
            Some(record) => record.bed.is_some() || record.sheet == Record::BATCH,
            None => self.format == Format::Stl && bytes.starts_with(stl::HEADER),
        };
        // A run writes all of its beds in each format.
        let has_its_format = |file: &File| {
            file.name.rsplit_once('.').and_then(|(_, it)| format_of(it)) == Some(self.format)
        };
        is_ours && (batch.beds.iter().any(has_its_format) || !self.is_current(batch, record, bytes))
    }

    /// Whether it holds the boards that the batch lays on the bed of its number. A run that names
    /// no bed contradicts no layout, so then any of its boards will do.
    fn is_current(&self, batch: &Batch, record: Option<Record>, bytes: &[u8]) -> bool {
        let capacity = batch.bed_capacity;
        let boards = match capacity {
            Some(capacity) => {
                batch.boards.chunks(capacity).nth(self.number - 1).unwrap_or_default()
            }
            None => &batch.boards,
        };
        let Some(bed) = record.and_then(|record| record.bed) else {
            return self.is_made_again(boards, bytes);
        };
        let is_among_them = |old: Recipe| {
            let words = lettering(&old);
            let new = boards.iter().find(|board| lettering(&board.stored) == words);
            new.is_some_and(|new| !are_different_designs(&old, &new.stored))
        };
        (capacity.is_none() || bed.boards.len() == boards.len())
            && bed
                .boards
                .iter()
                .all(|it| Recipe::from_record(self.name, &it.board).is_ok_and(is_among_them))
    }

    /// A bed of solids does not list its boards, so it is compared byte for byte.
    fn is_made_again(&self, boards: &[BatchBoard], bytes: &[u8]) -> bool {
        let sheets = vec![SheetKind::Solid];
        let options = MakeOptions { sheets, formats: vec![self.format] };
        let recipes: Vec<&Recipe> = boards.iter().map(|board| &board.recipe).collect();
        let files = beds_of(self.number, &recipes, &options).unwrap_or_default();
        files.iter().any(|file| file.name == self.name && file.bytes == bytes)
    }
}

/// The parts of `<board>-<sheet>[-layer|-base][-<panel>].<extension>`.
struct Name {
    sheet: SheetKind,
    ply: Ply,
    is_panel: bool,
    format: Format,
}

impl Name {
    /// The whole name must match, for `star-peg-drill.pdf` is no file of `star`.
    fn of(board: &str, name: &str) -> Option<Self> {
        let (stem, extension) = name.strip_prefix(board)?.strip_prefix('-')?.rsplit_once('.')?;
        let (stem, panel) = split_off_panel(stem);
        let of_ply = |ply: Ply| Some((ply, stem.strip_suffix(ply.suffix())?));
        let (ply, stem) = Ply::ALL.into_iter().rev().find_map(of_ply)?;
        let format = format_of(extension)?;
        let is_of_cut =
            format == Format::Gcode && Stage::named(stem).is_some_and(|it| it != Stage::Engrave);
        let sheet = if is_of_cut { SheetKind::Cut } else { stem.parse().ok()? };
        let is_for_machines = sheet.formats().iter().any(|format| format.is_for_machines());
        let is_panel = !panel.is_empty();
        let is_whole = ply == Ply::Top && !is_panel;
        (sheet.formats().contains(&format) && (is_for_machines || is_whole)).then_some(Self {
            sheet,
            ply,
            is_panel,
            format,
        })
    }

    /// `stored` is what the file of this name stores.
    fn is_ours(&self, stored: Option<&Recipe>, bytes: &[u8]) -> bool {
        match stored {
            // Any other number was added to a copy, as in `star-cut-2.svg`.
            Some(old) => {
                let is_in_parts = matches!(self.sheet, SheetKind::Box | SheetKind::Pieces);
                !self.is_panel || is_in_parts || old.design().is_ok_and(|old| old.machine.split)
            }
            None => is_our_list_or_solid(self.format, bytes),
        }
    }

    /// A run makes all of a sheet's parts in each format, so any other part is from another way of
    /// dividing the board.
    fn supersedes(&self, old: &Self) -> bool {
        let is_divided_otherwise = self.ply == old.ply && self.is_panel != old.is_panel;
        let is_printed =
            self.sheet != SheetKind::Cut && [self.format, old.format].contains(&Format::Pdf);
        self.sheet == old.sheet
            && (self.format == old.format || (is_divided_otherwise && !is_printed))
    }
}

/// A program has its machine's extension.
fn format_of(extension: &str) -> Option<Format> {
    let is_a_program = MODELS.iter().any(|model| model.extension() == Some(extension));
    let named = Format::ALL.into_iter().find(|format| format.name() == extension);
    named.or(is_a_program.then_some(Format::Gcode))
}

fn stored_settings(name: &str, bytes: &[u8]) -> Option<Recipe> {
    Recipe::from_record(name, &stored_record(name, bytes)?.board).ok()
}

fn are_different_designs(old: &Recipe, new: &Recipe) -> bool {
    let all = Recipe::all_settings();
    let value = |settings: &[(&str, String)], key: &str| {
        settings.iter().find(|(found, _)| *found == key).map(|(_, value)| value.clone())
    };
    let (Ok(was), Ok(is)) = (old.settings_in_force(), new.settings_in_force()) else { return true };
    let given = [old.settings(), new.settings()];
    let are_machined =
        [old, new].iter().all(|recipe| recipe.design().is_ok_and(|it| it.method != Method::Hand));
    all.iter().any(|setting| {
        let shapes_the_job =
            [Key::Split, Key::Tool, Key::Model].iter().any(|key| key.path() == setting.key);
        let both_give_it = (are_machined && shapes_the_job)
            || given.iter().all(|given| value(given, setting.key).is_some());
        let counts = match setting.section {
            Section::Print => false,
            Section::Machine => both_give_it,
            _ if [Key::Method, Key::Spur].map(Key::path).contains(&setting.key) => both_give_it,
            Section::Board
            | Section::Stock
            | Section::Colours
            | Section::HouseRules
            | Section::Track => true,
        };
        counts && value(&was, setting.key) != value(&is, setting.key)
    })
}

/// These two formats store no settings, and are known by their first bytes.
fn is_our_list_or_solid(format: Format, bytes: &[u8]) -> bool {
    (format == Format::Csv && bytes.starts_with(b"hole,x_"))
        || (format == Format::Stl && bytes.starts_with(stl::HEADER))
}

/// Whether today's design gives these very bytes. A list may be in either unit, from either origin.
fn is_made_again(
    recipe: &Recipe,
    options: &MakeOptions,
    name: &str,
    parts: &Name,
    bytes: &[u8],
) -> bool {
    let files = |(units, origin)| -> crate::Result<Vec<File>> {
        let mut recipe = recipe.clone();
        let mut options = options.clone();
        options.set("sheet", parts.sheet.name())?.set("format", parts.format.name())?;
        Ok(make(recipe.set("units", units)?.set("origin", origin)?, &options)?.files)
    };
    let ways = [("in", "centre"), ("mm", "centre"), ("in", "corner"), ("mm", "corner")];
    let ways = ways.into_iter().take(if parts.format == Format::Csv { ways.len() } else { 1 });
    ways.flat_map(files).flatten().any(|file| file.name == name && file.bytes == bytes)
}
