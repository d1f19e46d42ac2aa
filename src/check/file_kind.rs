//! What a file is, by its contents: for choosing how to check it, and whether to replace it.

use super::picture;
use crate::input::{decode, read_text_file};
use crate::{Match, Recipe};

/// The kinds of file that a name does not tell apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    /// Settings in TOML, sound or not.
    Board,
    /// A saved game, or moves that can be played on a built-in board.
    Moves,
    /// The picture that a check draws.
    CheckPicture,
}

impl FileKind {
    /// `None` for anything else, such as a template.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        if is_check_picture(bytes) {
            return Some(Self::CheckPicture);
        }
        let text = read_text_file(bytes).ok()?;
        let mut lines =
            text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
        let (first, second) = (lines.next()?, lines.next().unwrap_or_default());
        if starts_toml(first) {
            return Some(Self::Board);
        }
        // Trying an SVG's every line as a move would take longer than checking it.
        if first.starts_with('<') {
            return None;
        }
        // A game saved on a family's own track cannot be replayed without that track.
        let is_saved_game = first.starts_with("players ") && second.starts_with("house-rules ");
        let plays_on =
            |name| Recipe::built_in(name).is_ok_and(|board| Match::resume(&board, bytes).is_ok());
        (is_saved_game || Recipe::built_in_names().into_iter().any(plays_on)).then_some(Self::Moves)
    }
}

/// A template may be given the same title, but it stores its settings as well.
fn is_check_picture(bytes: &[u8]) -> bool {
    const HEAD_BYTES: usize = 1024;
    let (head, _) = decode(&bytes[..bytes.len().min(HEAD_BYTES)]);
    let title = head.split_once("<title>").and_then(|(_, rest)| rest.split_once("</title>"));
    title.is_some_and(|(title, _)| title.trim() == picture::TITLE) && !head.contains("<metadata")
}

/// Whether a line is `key = …` or `[table]`.
fn starts_toml(line: &str) -> bool {
    let key = match line.strip_prefix('[') {
        Some(rest) => rest.split_once(']'),
        None => line.split_once('='),
    };
    let is_word = |part: &str| {
        let word = part.trim().trim_matches(['"', '\'']);
        !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c))
    };
    key.is_some_and(|(key, _)| key.split('.').all(is_word))
}
