//! Printing results, warnings and errors.

use std::io::{ErrorKind, Write};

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
    let mut text = format!("{loud}{label}{loud:#}: {}\n", located(error));
    for advice in error.advice() {
        text += &format!("  {bold}hint{bold:#}: {advice}\n");
    }
    // If standard error is closed too, there is nobody left to tell.
    let _ = anstream::stderr().write_all(text.as_bytes());
}

/// The message, with the line at fault drawn under it where there is one.
fn located(error: &Error) -> String {
    let (message, file) = (error.message(), error.file());
    let Some((text, span)) = error.excerpt() else {
        return file.map_or(message.into(), |file| format!("{file}: {message}"));
    };
    let snippet = Snippet::source(text).path(file).annotation(AnnotationKind::Primary.span(span));
    let drawn = Renderer::plain().render(&[Level::ERROR.primary_title("").element(snippet)]);
    std::iter::once(message).chain(drawn.lines().skip(1)).collect::<Vec<_>>().join("\n")
}
