//! The commands shown in the README and in `--help` really run.

use crate::support::*;

/// Splits at spaces outside double quotes.
fn words(line: &str) -> Vec<&str> {
    let parts = line.split('"').enumerate();
    parts
        .flat_map(
            |(index, part)| {
                if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() }
            },
        )
        .collect()
}

/// Runs each line that calls the program, as a shell would, and says how many did.
fn run_all(desk: &Desk, text: &str) -> usize {
    let calls = text.lines().map(str::trim).filter_map(|line| {
        line.strip_prefix("boardwright ").or(line.strip_prefix("cargo run --release -- "))
    });
    // The server never ends by itself, and has tests of its own.
    let calls: Vec<&str> = calls.filter(|call| !call.starts_with("serve")).collect();
    for call in &calls {
        let call = call.split("  ").next().unwrap().split(" #").next().unwrap();
        let (call, redirect) =
            call.split_once(" > ").map_or((call, None), |(call, file)| (call, Some(file)));
        let run = desk.run_with(&words(call), "");
        assert!(run.status == 0 && run.err.is_empty(), "{call}: {}{}", run.out, run.err);
        redirect
            .into_iter()
            .filter(|file| !file.starts_with('~'))
            .for_each(|file| desk.write(file, &run.out));
    }
    calls.len()
}

#[test]
fn the_readme_s_commands_run() {
    assert!(
        run_all(&Desk::new(), &std::fs::read_to_string(in_repository("README.md")).unwrap()) >= 8
    );
}

#[test]
fn the_examples_in_help_run() {
    let desk = Desk::new();
    desk.write("downloaded.svg", file("star", "cut.svg"));
    for command in ["new", "", "make", "play", "check", "completions"] {
        assert!(run_all(&desk, &desk.run(&format!("{command} --help")).out) >= 1, "{command}");
    }
    assert_has(&desk.run("completions zsh").out, &["--measured"]);
}

#[test]
fn the_docs_link_to_files_that_exist() {
    let pages =
        std::fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in
        pages.filter(|page| page.extension().unwrap() == "md").chain([in_repository("README.md")])
    {
        let text = std::fs::read_to_string(&page).unwrap();
        let links = text.split("](").skip(1).map(|rest| rest.split([')', '#']).next().unwrap());
        let pictures = text.split("src=\"").skip(1).map(|rest| rest.split('"').next().unwrap());
        for target in links.chain(pictures).filter(|target| !target.starts_with("http")) {
            assert!(page.parent().unwrap().join(target).exists(), "{}: {target}", page.display());
        }
    }
}
