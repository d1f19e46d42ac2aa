//! Checks that need programs from outside Rust. `.ci/run` installs them and runs these.

use std::process::{Command, Output};

use crate::support::*;

fn run(command: &mut Command) -> Output {
    let output = command.output().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}"));
    let said = |bytes| String::from_utf8_lossy(bytes).into_owned();
    assert!(
        output.status.success(),
        "{command:?}: {}{}",
        said(&output.stdout),
        said(&output.stderr)
    );
    output
}

#[test]
#[ignore = "needs pdftoppm and qpdf"]
fn poppler_and_qpdf_have_nothing_to_say() {
    let desk = Desk::new();
    for (board, ..) in BOARDS {
        let sheets = boardwright::Recipe::built_in(board).unwrap().sheets().unwrap();
        // A peg board's holes are too close together for a jig with the usual bushing.
        let printed = sheets.iter().filter(|sheet| {
            sheet.formats.contains(&"pdf") && !(sheet.name == "jig" && board.ends_with("peg"))
        });
        let printed = printed.map(|sheet| sheet.name).collect::<Vec<_>>().join(",");
        for options in [
            "paper=letter",
            "paper=a4 mono=true measured=151x153mm title=Åsa&Łukasz(<1962>",
            "paper=full",
        ] {
            for file in make(&format!("{board} {options} sheet={printed} format=pdf")).files {
                desk.write("sheet.pdf", &file.bytes);
                let rendered =
                    run(Command::new("pdftoppm").args(["-r", "10"]).arg(desk.path("sheet.pdf")));
                let checked = run(Command::new("qpdf").arg("--check").arg(desk.path("sheet.pdf")));
                assert!(
                    rendered.stderr.is_empty() && checked.stderr.is_empty(),
                    "{} {options}",
                    file.name
                );
            }
        }
    }
}
