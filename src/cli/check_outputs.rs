//! The picture and the game that `check` may write, and the files that they may replace.

use std::path::{Path, PathBuf};

use boardwright::{Error, FileKind, Report, Result, limits};

use super::args::CheckArgs;
use super::{files, messages};

/// An output may replace only what an earlier check wrote, and never a file being checked.
pub fn refuse_to_overwrite(args: &CheckArgs) -> Result<()> {
    let is_a_picture: fn(&[u8]) -> bool =
        |bytes| FileKind::of(bytes) == Some(FileKind::CheckPicture);
    let outputs = [
        ("--picture", &args.picture, is_a_picture, "a picture from an earlier check"),
        ("--save-game", &args.save_game, is_sealed, "an unchanged game from an earlier check"),
    ];
    for (flag, path, is_ours, in_words) in outputs {
        let Some(path) = path else { continue };
        let is_also =
            |other: Option<&PathBuf>| other.is_some_and(|other| files::are_the_same(other, path));
        let is_input =
            is_also(args.moves.as_ref()) || (args.target.exists() && is_also(Some(&args.target)));
        let cause = if is_input {
            "is being checked, and would be overwritten".to_owned()
        } else if is_also(args.picture.as_ref()) && is_also(args.save_game.as_ref()) {
            "is given to --save-game as well".to_owned()
        } else if holds_other_than(is_ours, path)? {
            format!("is not {in_words}, and would be overwritten")
        } else {
            continue;
        };
        return Err(Error::new(format!("{flag}: {} {cause}", path.display()))
            .with_hint("nothing was changed; choose another name"));
    }
    Ok(())
}

fn holds_other_than(is_ours: fn(&[u8]) -> bool, path: &Path) -> Result<bool> {
    if !path.is_file() {
        return Ok(false);
    }
    let bytes = files::read(path, limits::DRAWING_BYTES)?;
    Ok(!bytes.is_empty() && !is_ours(&bytes))
}

pub fn save(args: &CheckArgs, report: &Report) -> Result<()> {
    if args.save_game.is_some() && report.saved_game.is_none() {
        messages::warn(&Error::new("no game was played, so none was saved"));
    }
    // A game that was refereed is a person's, so no later check may replace its copy.
    let sealed = |game: &String| match args.moves {
        Some(_) => game.clone(),
        None => game.clone() + &seal(game.as_bytes()),
    };
    let game = report.saved_game.as_ref().map(sealed);
    let wanted = [(&args.picture, &report.picture), (&args.save_game, &game)];
    let files: Vec<_> = wanted
        .into_iter()
        .filter_map(|(path, text)| Some((path.clone()?, text.as_ref()?.as_bytes())))
        .collect();
    files::write_all(&files)
}

/// The last line of a game between bots. It holds a checksum of the lines before it.
fn seal(game: &[u8]) -> String {
    let mut checksum = flate2::Crc::new();
    checksum.update(game);
    format!(
        "# Played by bots. A check may replace this file until it is edited ({:08x}).\n",
        checksum.sum()
    )
}

fn is_sealed(file: &[u8]) -> bool {
    let (game, last_line) = file.split_at(file.len().saturating_sub(seal(b"").len()));
    last_line == seal(game).as_bytes()
}
