//! Board files (TOML): reading them with errors that point at the line, writing them, and the
//! built-in ones from `templates/`.

use std::ops::Range;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::Design;
use super::settings::{Input, Key, OwnTrack, Settings, canonical, find_key, tables, toml_string};
use crate::games::{BuiltIn, GAMES};
use crate::input::{choose, quoted, read_text_file, unknown};
use crate::{Error, ErrorKind, Result};

/// The version of the format that this build writes.
pub(crate) const VERSION: u32 = 4;

#[derive(Default)]
pub(super) struct BoardFile {
    pub version: Option<u32>,
    pub extends: Option<&'static BuiltIn>,
    pub settings: Settings,
}

pub(super) fn read(bytes: &[u8]) -> Result<BoardFile> {
    parse(&read_text_file(bytes)?, false)
}

/// As [`read`], for text that this program wrote, whose numbers have no thousands marks.
pub(super) fn read_stored(text: &str) -> Result<BoardFile> {
    parse(text, true)
}

fn parse(text: &str, is_stored: bool) -> Result<BoardFile> {
    let tidied = tidy(text);
    let root = DeTable::parse(&tidied).map_err(|error| syntax_error(text, &error))?;
    let mut reader = Reader { text, is_stored, file: BoardFile::default(), seen: Vec::new() };
    reader.table("", root.get_ref())?;
    if reader.file.extends.is_none() && reader.file.settings.game.is_none() {
        return Err(Error::new("the board file does not say which game it is for")
            .with_hint("add a line such as extends = \"star\" or game = \"swedish\""));
    }
    Ok(reader.file)
}

/// Mends what TOML forbids but nobody could misread: `True`, and outside quotes no-break spaces
/// and typeset minus signs. Every byte keeps its position, so spans still point into the original.
fn tidy(text: &str) -> String {
    let tidy_line = |line: &str| {
        let (head, tail) = line.split_at(line.find(['"', '\'', '#']).unwrap_or(line.len()));
        let head = head.replace('\u{A0}', "  ").replace(['−', '–'], "  -");
        let value = head.split_once('=').map_or("", |(_, value)| value.trim());
        let is_switch = ["true", "false"].iter().any(|word| value.eq_ignore_ascii_case(word));
        (if is_switch { head.to_ascii_lowercase() } else { head }) + tail
    };
    text.split_inclusive('\n').map(tidy_line).collect()
}

/// What one key of the file stands for.
#[derive(Clone, Copy)]
enum FileKey {
    Version,
    Extends,
    Setting(Key),
}

struct Reader<'a> {
    text: &'a str,
    is_stored: bool,
    file: BoardFile,
    seen: Vec<String>,
}

impl Reader<'_> {
    fn table(&mut self, prefix: &str, table: &DeTable) -> Result<()> {
        let mut entries: Vec<_> = table.iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        for (key, value) in entries {
            let typed = format!("{prefix}{}", key.get_ref());
            let name = canonical(&typed);
            match value.get_ref() {
                DeValue::Table(inner) if tables().contains(&name.as_str()) => {
                    self.table(&format!("{name}."), inner)?;
                }
                DeValue::Table(inner) if name == Key::Track.path() => {
                    self.note(Key::Track.path(), key.span())?;
                    let track = OwnTrack::read(inner, self.text, key.span());
                    self.file.settings.track =
                        Some(track.map_err(|error| error.about(Key::Track))?);
                }
                DeValue::Table(_) => {
                    let names = [tables(), vec![Key::Track.path()]].concat();
                    return Err(unknown("table", &typed, &names).at(self.text, key.span()));
                }
                _ if tables().contains(&name.as_str()) => {
                    let first = Key::ALL.iter().find(|key| key.table() == Some(&name));
                    let example = first.map_or("", |key| key.leaf());
                    return Err(Error::new(format!(
                        "{} is a table, not a single value",
                        quoted(&typed)
                    ))
                    .with_hint(format!(
                        "write [{name}] on a line of its own, and keys such as `{example}` under \
                         it"
                    ))
                    .at(self.text, key.span()));
                }
                _ => self.entry(&typed, key.span(), value)?,
            }
        }
        Ok(())
    }

    /// Two spellings of one key get past the TOML parser.
    fn note(&mut self, name: &str, key_span: Range<usize>) -> Result<()> {
        if self.seen.iter().any(|seen| seen == name) {
            return Err(Error::new(format!("`{name}` is set twice"))
                .with_hint("remove one of the two lines")
                .at(self.text, key_span));
        }
        self.seen.push(name.to_owned());
        Ok(())
    }

    fn entry(
        &mut self,
        typed: &str,
        key_span: Range<usize>,
        value: &Spanned<DeValue>,
    ) -> Result<()> {
        let text = self.text;
        let entry = match canonical(typed).as_str() {
            "version" => FileKey::Version,
            "extends" => FileKey::Extends,
            _ => {
                FileKey::Setting(find_key(typed).map_err(|error| error.at(text, key_span.clone()))?)
            }
        };
        let name = match entry {
            FileKey::Version => "version",
            FileKey::Extends => "extends",
            FileKey::Setting(key) => key.path(),
        };
        self.note(name, key_span)?;
        let takes_a_list =
            matches!(entry, FileKey::Setting(key) if key.setting().input == Input::List);
        let listed: String;
        let written = match value.get_ref() {
            DeValue::String(string) => string.as_ref(),
            DeValue::Array(items) if takes_a_list => {
                let typed = items.iter().map(|item| text.get(item.span()).unwrap_or_default());
                listed = typed.collect::<Vec<_>>().join(",");
                &listed
            }
            DeValue::Array(_) | DeValue::Table(_) => {
                return Err(Error::new(format!("`{name}` takes one value, not a list"))
                    .with_hint("write one value, in quotes")
                    .at(text, value.span()));
            }
            DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
            _ => text.get(value.span()).unwrap_or_default(),
        };
        let outcome = match entry {
            FileKey::Version => {
                read_version(written).map(|version| self.file.version = Some(version))
            }
            FileKey::Extends => {
                built_in(written).map(|template| self.file.extends = Some(template))
            }
            FileKey::Setting(key) => {
                self.file.settings.set(key, written).or_else(|error| match error.readings() {
                    Some([_, as_decimal]) if self.is_stored => {
                        self.file.settings.set(key, as_decimal)
                    }
                    _ => Err(as_whole_lines(error, key.leaf())),
                })
            }
        };
        outcome.map_err(|error| error.at(text, value.span()))
    }
}

fn read_version(written: &str) -> Result<u32> {
    if let Some(version) =
        (1..=VERSION).find(|&known| written.trim().parse() == Ok(f64::from(known)))
    {
        return Ok(version);
    }
    Err(Error::new(format!(
        "this file is of version {}, and this program reads up to version {VERSION}",
        quoted(written)
    ))
    .with_hint(format!("update Boardwright, or write version = {VERSION}")))
}

/// Shows each reading of an ambiguous value as the line should stand in the file.
fn as_whole_lines(error: Error, key: &str) -> Error {
    let Some(readings) = error.readings() else { return error };
    let [first, second] = readings.each_ref().map(|text| format!("{key} = {}", toml_string(text)));
    error.with_hint(format!("write {first} or {second}"))
}

fn syntax_error(text: &str, error: &toml::de::Error) -> Error {
    let at = text.floor_char_boundary(error.span().map_or(0, |span| span.start));
    let start = text[..at].rfind('\n').map_or(0, |newline| newline + 1);
    let line = text[start..].lines().next().unwrap_or_default();
    let span = start..start + line.len();
    let general = || Error::new(format!("this is not valid TOML: {}", error.message()));
    match mend(line)
        .filter(|(_, mended)| mended != line.trim() && !error.message().contains("duplicate"))
    {
        Some((cause, mended)) => {
            Error::new(cause).with_hint(format!("write the line as: {mended}"))
        }
        None => general().with_hint(
            "each line is key = \"value\", a [table] or a # comment, and no key comes twice; text of several lines, or with a backslash, goes between ''' marks",
        ),
    }
    .of_kind(ErrorKind::Syntax)
    .at(text, span)
}

/// For common slips in a `key = value` line: the cause, and the line as it should be.
fn mend(line: &str) -> Option<(&'static str, String)> {
    let (key, value) = line.split_once('=').or_else(|| line.split_once(':'))?;
    let value = value.trim();
    let value = value.split_once(" # ").map_or(value, |(value, _)| value.trim_end());
    if value.is_empty()
        || value.starts_with('[')
        || line.len() > 400
        || line.contains(|c: char| c.is_control() && c != '\t')
    {
        return None;
    }
    let opening = value.chars().next().filter(|c| "\"'“”‘’„".contains(*c));
    let (cause, inner) = match opening {
        Some(quote) => {
            let rest = &value[quote.len_utf8()..];
            let inner = rest.strip_suffix(['"', '\'', '“', '”', '‘', '’']);
            let cause = match inner {
                _ if !quote.is_ascii() => {
                    "TOML needs straight quotes round a value, not curly ones"
                }
                Some(inner) if inner.contains(quote) => {
                    "a quote mark inside the value ends it too soon"
                }
                Some(inner) if inner.contains('\\') => {
                    "a backslash inside double quotes must be doubled"
                }
                Some(_) => "a key is joined to its value by `=`, and has no spaces in it",
                None => "the closing quote is missing",
            };
            (cause, inner.unwrap_or(rest))
        }
        None => ("TOML needs quotes round this value", value),
    };
    let key = key.split_whitespace().collect::<Vec<_>>().join("-");
    let is_length =
        inner.starts_with(|c: char| c.is_numeric()) && !key.eq_ignore_ascii_case("title");
    let inner = if is_length { inner.replace(['"', '”', '″'], "in") } else { inner.to_owned() };
    let literal = ["true", "false"].contains(&inner.as_str());
    Some((cause, format!("{key} = {}", if literal { inner } else { toml_string(&inner) })))
}

/// The given settings alone.
pub(super) fn bare(settings: &Settings) -> String {
    let line = |key: Key| Some(format!("{} = {}\n", key.path(), settings.literal(key)?));
    format!("version = {VERSION}\n{}", settings.keys().filter_map(line).collect::<String>())
}

/// The given settings, and as comments the ones that follow from them.
pub(super) fn commented(extends: Option<&BuiltIn>, given: &Settings, design: &Design) -> String {
    let mut text = format!(
        "# {}.\n# Boardwright takes this file wherever it takes a built-in board.\n# A line that starts with # \
         shows a default. Remove the # to set it yourself.\n\nversion = {VERSION}\n",
        design.summary(design.units)
    );
    text.extend(extends.map(|it| format!("extends = {}\n", toml_string(it.name))));
    let in_force = Settings::in_force(design);
    let mut table = None;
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

pub(super) fn built_ins() -> impl Iterator<Item = &'static BuiltIn> {
    GAMES.into_iter().flat_map(|game| &game.built_ins)
}

pub(super) fn built_in(name: &str) -> Result<&'static BuiltIn> {
    choose("board", name, &built_ins().collect::<Vec<_>>(), |template| template.name)
}

/// The name of the built-in of the same game, for the same kind of piece.
pub(super) fn nearest_built_in(design: &Design) -> String {
    design.game.built_ins[design.piece.kind() as usize].name.into()
}
