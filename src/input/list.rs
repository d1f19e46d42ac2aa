//! A list of names, as it is typed or as a spreadsheet saves it.

use ::csv::{ReaderBuilder, Trim};

use super::fold;

const DELIMITERS: [u8; 3] = *b"\t;,";
const WHOLE_NAME: [&str; 4] = ["name", "names", "full-name", "inscription"];
const PART_OF_A_NAME: [&str; 8] = [
    "first-name",
    "firstname",
    "given-name",
    "forename",
    "last-name",
    "lastname",
    "family-name",
    "surname",
];

/// Each name, with its line from 1. Under headings, the column `Name` is taken, or else those such
/// as `First name` and `Last name`, joined. Otherwise a line is one name, commas and all.
pub(crate) fn names_in(text: &str) -> Vec<(usize, String)> {
    let mut lines = (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty() && !line.starts_with("sep="))
        .peekable();
    let first = lines.peek().map_or("", |(_, line)| line);
    let delimiter = DELIMITERS.into_iter().find(|&it| first.contains(char::from(it)));
    let headings = cells(first, delimiter.unwrap_or(b','));
    let columns_among = |words: &[&str]| -> Vec<usize> {
        (0..headings.len()).filter(|&at| words.contains(&fold(&headings[at]).as_str())).collect()
    };
    let columns =
        [&WHOLE_NAME[..], &PART_OF_A_NAME].map(columns_among).into_iter().find(|it| !it.is_empty());
    let name = |(number, line): (usize, &str)| match delimiter.zip(columns.as_ref()) {
        Some((delimiter, columns)) => {
            let cells = cells(line, delimiter);
            let parts: Vec<_> =
                columns.iter().filter_map(|&at| Some(cells.get(at)?.as_str())).collect();
            (number, parts.join(" ").trim().to_owned())
        }
        None => (number, whole_line(line)),
    };
    lines
        .skip(usize::from(columns.is_some()))
        .map(name)
        .filter(|(_, name)| !name.is_empty())
        .collect()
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
