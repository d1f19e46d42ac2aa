//! Files of the same board that were made from other settings.

use super::read::read;
use crate::design::Design;
use crate::formats::{Format, three_mf};
use crate::input::spoken_list;
use crate::make::{SheetKind, front_files};
use crate::{Error, MakeOptions, Recipe};

/// Settings that are not sizes, by the start of their keys, and the sheets that show them.
const SHOWN: [(&str, &[SheetKind]); 5] = {
    use SheetKind::*;
    [
        ("title", &[Drill, Paint, Play, Guide, Rules, TestGame]),
        ("back", &[Guide, Solid]),
        ("inscription", &[Paint, Play, Cut]),
        ("colors.", &[Paint, Play, Counters, Guide, Rules, TestGame]),
        ("house-rules.", &[Rules, TestGame]),
    ]
};

/// A warning that names this board's files, among `names`, that other settings made. `open` is
/// asked only for names that [`make`](crate::make()) could give this board. Paper, ink and the like are ignored,
/// and so is a file that stores no settings.
pub fn check_leftovers(
    recipe: &Recipe,
    options: &MakeOptions,
    names: &[String],
    open: impl Fn(&str) -> Option<Vec<u8>>,
) -> Option<Error> {
    let of_board = |board: &str| -> Vec<_> {
        names.iter().filter_map(|name| Some((name.as_str(), kind_of(board, name)?))).collect()
    };
    let (of_front, of_back) = (of_board(recipe.name()), of_board(&recipe.back_name()));
    of_front.first().or(of_back.first())?;
    // As a file stores them, since a number of pages becomes a size on the way.
    let rules = made(recipe, options, SheetKind::Rules, Format::Pdf)?;
    let board = read("", &rules).ok()?.record?.board;
    let front = Recipe::from_toml(recipe.name(), board.as_bytes()).ok()?;
    let back = front.back().ok()?;
    let is_stale = |name: &str, (sheet, format), now: Option<&Recipe>| {
        let bytes = open(name)?;
        if format == Format::Csv {
            return Some(is_other_list(now, options, &bytes));
        }
        let stored =
            three_mf::stored_record(&bytes).or_else(|| read(name, &bytes).ok()?.record)?.board;
        let old = Recipe::from_toml(recipe.name(), stored.as_bytes()).ok()?;
        now.map_or(Some(true), |now| differs(&old, now, sheet))
    };
    let mut stale = Vec::new();
    for (files, now) in [(of_front, Some(&front)), (of_back, back.as_ref())] {
        let old = files.into_iter().filter(|&(name, kind)| is_stale(name, kind, now) == Some(true));
        stale.extend(old.map(|(name, _)| name));
    }
    stale.sort_unstable();
    let them = if stale.len() == 1 { "it" } else { "them" };
    (!stale.is_empty()).then(|| {
        let names = spoken_list(&stale, "and");
        Error::new(format!("the folder still holds {names}, made from other settings"))
            .with_hint(format!("make {them} again or remove {them}; nothing was deleted"))
    })
}

/// The whole name must match, for `star-peg-drill.pdf` is no file of `star`.
fn kind_of(board: &str, name: &str) -> Option<(SheetKind, Format)> {
    let (sheet, ending) = name.strip_prefix(board)?.strip_prefix('-')?.rsplit_once('.')?;
    let is_a_panel = |(_, number): &(&str, &str)| number.parse::<u8>().is_ok();
    let sheet = sheet.rsplit_once('-').filter(is_a_panel).map_or(sheet, |(sheet, _)| sheet);
    let sheet = sheet.strip_suffix("-base").unwrap_or(sheet);
    let sheet = SheetKind::ALL.iter().find(|kind| kind.name() == sheet)?;
    Some((*sheet, Format::ALL.into_iter().find(|format| format.name() == ending)?))
}

fn made(recipe: &Recipe, like: &MakeOptions, sheet: SheetKind, format: Format) -> Option<Vec<u8>> {
    let options = MakeOptions { sheets: vec![sheet], formats: vec![format], ..like.clone() };
    Some(front_files(recipe, &options).ok()?.into_iter().next()?.bytes)
}

/// A list of holes stores no settings, so it is made again, in the units of its heading.
fn is_other_list(recipe: Option<&Recipe>, options: &MakeOptions, bytes: &[u8]) -> bool {
    let heading = |units: &&str| bytes.starts_with(format!("hole,x_{units},").as_bytes());
    let Some(units) = ["in", "mm"].into_iter().find(heading) else { return false };
    let mut options = options.clone();
    options.set("units", units).is_ok()
        && recipe
            .and_then(|recipe| made(recipe, &options, SheetKind::Cut, Format::Csv))
            .is_none_or(|fresh| fresh != bytes)
}

/// Whether the two differ in anything that this sheet shows.
fn differs(old: &Recipe, new: &Recipe, sheet: SheetKind) -> Option<bool> {
    let (a, b) = (old.design().ok()?, new.design().ok()?);
    let sizes = |design: &Design| {
        let (blank, stock) = (design.blank.bounds().width(), &design.stock);
        [
            design.piece_width,
            blank,
            design.pitch,
            design.hole(),
            stock.bore().depth,
            stock.thickness(),
        ]
    };
    let shown_sizes = match sheet {
        SheetKind::Rules | SheetKind::TestGame => 0,
        SheetKind::Counters => 1,
        _ => usize::MAX,
    };
    let mut pairs = sizes(&a).into_iter().zip(sizes(&b)).take(shown_sizes);
    let other_size = pairs.any(|(a, b)| (a - b).abs() > 0.005);
    let other_stock = shown_sizes > 1 && a.stock.material() != b.stock.material();
    let is_machined =
        matches!(sheet, SheetKind::Cut | SheetKind::Engrave | SheetKind::Jig | SheetKind::Coupon);
    // A run that says nothing of the machine has no quarrel with the files made for one.
    let given = new.settings();
    let matters = |key: &str| {
        SHOWN.iter().any(|(start, sheets)| key.starts_with(start) && sheets.contains(&sheet))
            || (key == "bit" && shown_sizes > 1)
            || (sheet == SheetKind::Solid
                && key == "machine.clearance"
                && given.iter().any(|(given, _)| *given == key))
            || (is_machined
                && key != "machine.clearance"
                && key.starts_with("machine.")
                && !key.ends_with("-color")
                && given.iter().any(|(given, _)| *given == key))
    };
    let shown = |recipe: &Recipe| {
        let mut settings = recipe.settings_in_force().ok()?;
        settings.retain(|(key, _)| matters(key));
        Some(settings)
    };
    let other_board = a.layout != b.layout || a.piece.noun() != b.piece.noun();
    Some(other_board || other_size || other_stock || shown(old)? != shown(new)?)
}
