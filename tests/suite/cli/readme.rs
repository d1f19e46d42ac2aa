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
        line.strip_prefix("boardwright ").or(line.strip_prefix("cargo run -- "))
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
fn the_walk_throughs_run() {
    for page in ["paper-board", "drilled-board", "laser-batch", "printed-set", "routed-gift"] {
        let desk = Desk::new();
        let inputs =
            std::fs::read_dir(in_repository("docs")).unwrap().map(|entry| entry.unwrap().path());
        for input in
            inputs.filter(|path| path.extension().is_some_and(|it| it == "txt" || it == "toml"))
        {
            desk.write(
                input.file_name().unwrap().to_str().unwrap(),
                std::fs::read(&input).unwrap(),
            );
        }
        let text = std::fs::read_to_string(in_repository(&format!("docs/{page}.md"))).unwrap();
        assert!(run_all(&desk, &text) >= 2, "{page}");
    }
}

/// Refresh it with `REFRESH=1 cargo test settings_page`.
#[test]
fn the_settings_page_is_made_from_the_table() {
    let mut page = String::from(
        "# Settings\n\nEach setting is a key in a [board file](board-files.md) and a field in the designer, and most are \
         also flags. A key with a\ndot goes under that table, as `tool` does under `[machine]`. Lengths carry a unit. \
         `boardwright new BOARD` shows the value\nthat each has on a board. This page is made from the program's own table of settings.\n",
    );
    for settings in boardwright::Recipe::all_settings().chunk_by(|a, b| {
        a.key.split_once('.').map(|it| it.0) == b.key.split_once('.').map(|it| it.0)
    }) {
        let table = settings[0]
            .key
            .split_once('.')
            .map_or("The board".into(), |(table, _)| format!("`[{table}]`"));
        let heading =
            if settings[0].input == boardwright::Input::Table { "`[track]`".into() } else { table };
        page += &format!("\n## {heading}\n\n| key | flag | meaning |\n|---|---|---|\n");
        for setting in settings {
            let flag = match setting.name {
                "outline" => "`--no-outline`".into(),
                name if setting.has_flag => format!("`--{name}`"),
                _ => String::new(),
            };
            page += &format!(
                "| `{}` | {flag} | {} |\n",
                setting.key.rsplit('.').next().unwrap(),
                setting.help
            );
        }
    }
    let path = in_repository("docs/settings.md");
    if std::env::var_os("REFRESH").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    assert_eq!(std::fs::read_to_string(path).unwrap(), page);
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
