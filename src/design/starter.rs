//! Writing a board file.

use super::Design;
use super::board_file::VERSION;
use super::settings::{Key, Settings};

/// The given settings alone.
pub(super) fn bare(settings: &Settings) -> String {
    let line = |key: Key| Some(format!("{} = {}\n", key.path(), settings.literal(key)?));
    format!("version = {VERSION}\n{}", settings.keys().filter_map(line).collect::<String>())
}

/// The given settings, and as comments the ones that follow from them.
pub(super) fn commented(given: &Settings, design: &Design) -> String {
    let mut text = format!(
        "# {}.\n# Boardwright takes this file wherever it takes a built-in board.\n# A line that starts with # \
         shows a default. Remove the # to set it yourself.\n\nversion = {VERSION}\n",
        design.summary(design.units)
    );
    let (in_force, mut table) = (Settings::in_force(design), None);
    for &key in Key::ALL.iter().filter(|&&key| key != Key::Track) {
        let assignment = match (given.literal(key), in_force.literal(key)) {
            (Some(value), _) => format!("{} = {value}", key.leaf()),
            (None, Some(value)) => format!("# {} = {value}", key.leaf()),
            (None, None) => continue,
        };
        if let Some(name) = key.table().filter(|&name| table != Some(name)) {
            table = Some(name);
            text += &format!("\n[{name}]\n");
        }
        text += &format!("{assignment:<29} # {}\n", key.setting().help);
    }
    if let Some(track) = &in_force.track {
        let hash = if given.track.is_some() { "" } else { "# " };
        text += &format!("\n{:<29} # {}\n", format!("{hash}[track]"), Key::Track.setting().help);
        for (line, meaning) in track.lines() {
            text += &format!("{:<29} # {meaning}\n", format!("{hash}{line}"));
        }
    }
    text
}
