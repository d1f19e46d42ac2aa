//! Matching a typed word to a name, and suggesting the nearest when none matches.

use crate::{Error, Result};

/// Lower case, trimmed, with `_` and spaces as `-`: the form in which names are compared.
pub(crate) fn fold(word: &str) -> String {
    let lower = word.to_lowercase().replace('_', " ");
    lower.split_whitespace().collect::<Vec<_>>().join("-")
}

/// The option that `word` names. `what` is the kind of thing, for the error.
pub(crate) fn choose<T: Copy>(
    what: &str,
    word: &str,
    options: &[T],
    name: impl Fn(T) -> &'static str,
) -> Result<T> {
    let folded = fold(word);
    options.iter().copied().find(|&option| name(option) == folded).ok_or_else(|| {
        let names: Vec<&str> = options.iter().map(|&option| name(option)).collect();
        unknown(what, word, &names)
    })
}

/// The error for a word that is none of `names`.
pub(crate) fn unknown(what: &str, word: &str, names: &[&str]) -> Error {
    let folded: String = fold(word).chars().take(40).collect();
    let likeness = |name: &str| {
        // Jaro-Winkler favours a shared start but scores very short words badly.
        let edits = strsim::normalized_damerau_levenshtein(&folded, name);
        (strsim::jaro_winkler(&folded, name) + edits) / 2.0
    };
    let nearest = names.iter().rev().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let choices = spoken_list(names, "or");
    let hint = match nearest.filter(|name| likeness(name) >= 0.5) {
        Some(name) => format!("did you mean `{name}`? The choices are {choices}"),
        None => format!("the choices are {choices}"),
    };
    Error::new(format!("unknown {what} {}", quoted(word))).with_hint(hint)
}

/// A user's text in backticks: short, and with no control character to reach a terminal.
pub(crate) fn quoted(text: &str) -> String {
    const MOST: usize = 60;
    let text = text.trim();
    let visible =
        |c: char| if c.is_control() { c.escape_default().collect() } else { String::from(c) };
    let shown: String = text.chars().take(MOST).map(visible).collect();
    format!("`{shown}{}`", if text.chars().nth(MOST).is_some() { "…" } else { "" })
}

/// "a, b and c".
pub(crate) fn spoken_list(words: &[impl AsRef<str>], last_joint: &str) -> String {
    let words: Vec<&str> = words.iter().map(AsRef::as_ref).collect();
    match words.split_last() {
        Some((last, [])) => (*last).to_owned(),
        Some((last, rest)) => format!("{} {last_joint} {last}", rest.join(", ")),
        None => String::new(),
    }
}

/// "1 page", "4 pages".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "three", up to twelve; digits from there on.
pub(crate) fn in_words(count: usize) -> String {
    let words = "no one two three four five six seven eight nine ten eleven twelve";
    words.split(' ').nth(count).map_or_else(|| count.to_string(), String::from)
}

/// Reads a yes or a no.
pub(crate) fn switch(word: &str) -> Result<bool> {
    match fold(word).as_str() {
        "true" | "yes" | "on" => Ok(true),
        "false" | "no" | "off" => Ok(false),
        _ => Err(unknown("value", word, &["true", "false"])),
    }
}
