//! `trace`.

use boardwright::{Result, TraceOptions, limits};

use super::args::{TraceArgs, naming_flag};
use super::{check_outputs, files, messages};

pub fn trace(args: &TraceArgs) -> Result<()> {
    let mut options = TraceOptions::default();
    for (name, value) in args.given() {
        options.set(name, value).map_err(|error| naming_flag(name, error))?;
    }
    args.picture
        .iter()
        .try_for_each(|path| check_outputs::refuse_picture(path, &[&args.source]))?;
    let bytes = files::read(&args.source, limits::PICTURE_BYTES)?;
    let name = args.source.file_name().unwrap_or_default().to_string_lossy();
    let traced = boardwright::trace(&name, &bytes, &options)
        .map_err(|error| error.in_file(args.source.display()))?;
    files::write_all(&Vec::from_iter(
        args.picture.clone().map(|path| (path, traced.picture.as_bytes())),
    ))?;
    traced.notes.iter().for_each(messages::remark);
    traced.warnings.iter().for_each(messages::warn);
    messages::print(&traced.board_file)
}
