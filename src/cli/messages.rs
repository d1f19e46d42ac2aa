//! Printing results, warnings and errors.

use std::io::{ErrorKind, Write};
use std::path::Path;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use boardwright::{Error, Result};

/// Writes to standard output. A reader that has gone, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = anstream::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::new(format!("cannot write to standard output: {error}")))
        }
        _ => Ok(()),
    }
}

pub fn warn(warning: &Error) {
    report("warning", AnsiColor::Yellow, warning);
}

pub fn fail(error: &Error) {
    report("error", AnsiColor::Red, error);
}

fn report(label: &str, colour: AnsiColor, error: &Error) {
    let (loud, bold) = (colour.on_default().bold(), Style::new().bold());
    let mut text = format!("{loud}{label}{loud:#}: {}\n", error.message());
    for advice in error.advice() {
        text += &format!("  {bold}hint{bold:#}: {advice}\n");
    }
    // If standard error is closed too, there is nobody left to tell.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// The error with the flag or file it came from in front.
pub fn prefixed(origin: &str, error: &Error) -> Error {
    with_message(format!("{origin}: {}", error.message()), error)
}

/// An error in a file, with the line at fault drawn under it where there is one.
pub fn in_file(path: &Path, error: &Error) -> Error {
    let name = path.display().to_string();
    let Some((text, span)) = error.excerpt() else { return prefixed(&name, error) };
    let snippet = Snippet::source(text).path(&name).annotation(AnnotationKind::Primary.span(span));
    let drawn = Renderer::plain().render(&[Level::ERROR.primary_title("").element(snippet)]);
    let excerpt: Vec<&str> = drawn.lines().skip(1).collect();
    with_message(format!("{}\n{}", error.message(), excerpt.join("\n")), error)
}

fn with_message(message: String, error: &Error) -> Error {
    let advice = error.advice();
    if advice.is_empty() {
        Error::new(message)
    } else {
        Error::new(message).with_hint(advice.join("; "))
    }
}
