//! A list of names, as it is typed or as a spreadsheet saves it.

use ::csv::{ReaderBuilder, Trim};

use super::fold;

const DELIMITERS: [u8; 3] = *b"\t;,";

/// Each name, with its line from 1. Under a heading such as `Name`, that column alone is taken.
/// Otherwise a line is one name, commas and all.
pub(crate) fn names_in(text: &str) -> Vec<(usize, String)> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("sep="))
        .peekable();
    let heading = lines.peek().and_then(|(_, first)| {
        let column = |&delimiter: &u8| {
            let headings = cells(first, delimiter);
            let at = headings
                .iter()
                .position(|cell| ["name", "names", "inscription"].contains(&fold(cell).as_str()))?;
            Some((delimiter, at)).filter(|_| headings.len() > 1)
        };
        DELIMITERS.iter().find_map(column)
    });
    let name = |(number, line): (usize, &str)| match heading {
        Some((delimiter, at)) => {
            (number, cells(line, delimiter).into_iter().nth(at).unwrap_or_default())
        }
        None => (number, whole_line(line)),
    };
    let mut names: Vec<_> = lines.map(name).filter(|(_, name)| !name.is_empty()).collect();
    if heading.is_some()
        || names.first().is_some_and(|(_, first)| ["name", "names"].contains(&fold(first).as_str()))
    {
        names.remove(0);
    }
    names
}

/// Less a spreadsheet's quotation marks and empty cells.
fn whole_line(line: &str) -> String {
    let line = line.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let is_quoted = line.len() > 1 && line.starts_with('"') && line.ends_with('"');
    if is_quoted { cells(line, b',').join(" ") } else { line.into() }
}

fn cells(line: &str, delimiter: u8) -> Vec<String> {
    let mut rows = ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .trim(Trim::All)
        .from_reader(line.as_bytes());
    rows.records()
        .flatten()
        .flat_map(|row| row.iter().map(String::from).collect::<Vec<_>>())
        .collect()
}
