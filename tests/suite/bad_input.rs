//! Bad input gets a clear error and exit status 2, and leaves the disk as it was.

use crate::support::*;

#[test]
fn a_bad_flag_is_named_with_what_to_try() {
    for (flags, words) in [
        ("make starr", &["unknown board `starr`", "did you mean `star`"][..]),
        ("make star --paper a44", &["--paper", "did you mean `a4`"]),
        ("make star --size 16inn", &["--size", "did you mean `in`"]),
        ("make star --size 16", &["ambiguous", "16in"]),
        ("make star --size -16in", &["negative"]),
        ("make star --sheet dril", &["did you mean `drill`"]),
        ("make star --material plywod", &["did you mean `plywood`"]),
        ("make star --sheet rules --format svg", &["does not come as svg", "pdf"]),
        ("make star --piece quarter", &["paper boards"]),
        ("make star-jiffy --depth 1in", &["`depth` means nothing on a paper board"]),
        ("make star --title 棋", &["`棋` (U+68CB)"]),
        ("make star --size 8in", &["touch", "try --size 14-1/2in"]),
        ("make star --margin 5in", &["margin of 5 in", "try --margin 1/4in"]),
        ("make missing.toml", &["cannot read missing.toml"]),
        ("new star --size 8in", &["touch"]),
    ] {
        let desk = Desk::new();
        let run = desk.run(flags);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{flags}");
        assert_has(&run.err, words);
        assert!(desk.list("").is_empty());
    }
}

#[test]
fn a_bad_board_file_is_pointed_at() {
    for (line, words) in [
        ("pich = \"1in\"", &["mine.toml:2:1", "^^^^", "did you mean `pitch`"][..]),
        ("size = \"16 inchs\"", &["mine.toml:2:8", "unknown unit"]),
        ("size = 16", &["size = \"16in\" or size = \"16mm\""]),
        ("version = 3", &["version `3`"]),
        ("[colors]\nred = \"blurple\"", &["mine.toml:3:7", "not a solid colour"]),
        ("[colors]\nsize = \"16in\"", &["move `size` up"]),
        ("[colrs]\nred = \"pink\"", &["did you mean `colors`"]),
        (
            "[house-rules]\nno-passing-own = true",
            &["Chinese Checkers house rule", "full-goal-wins"],
        ),
    ] {
        let desk = Desk::new();
        desk.write("mine.toml", format!("extends = \"star\"\n{line}\n"));
        let run = desk.run("make mine.toml");
        assert_eq!(run.status, 2, "{line}");
        assert_has(&run.err, words);
        assert_eq!(desk.list(""), ["mine.toml"]);
    }
}

#[test]
fn a_failed_write_leaves_the_earlier_files_alone() {
    let desk = Desk::new();
    std::fs::create_dir_all(desk.path("output/star-rules.pdf")).unwrap();
    desk.write("output/star-drill.pdf", "earlier");
    let run = desk.run("make star");
    assert_eq!(run.status, 2);
    assert_has(&run.err, &["star-rules.pdf", "nothing was changed"]);
    assert_eq!(desk.list("output"), ["star-drill.pdf", "star-rules.pdf"]);
    assert_eq!(desk.read("output/star-drill.pdf"), b"earlier");
}

#[test]
fn make_lists_what_it_wrote_and_warns_on_standard_error() {
    let desk = Desk::new();
    let run = desk.run("make star-jiffy --size 12in -o here/there");
    assert_eq!(run.status, 0);
    assert_eq!(
        desk.list("here/there"),
        ["counters.pdf", "play.pdf", "play.svg", "rules.pdf"]
            .map(|name| format!("star-jiffy-{name}"))
    );
    assert_has(&run.out, &["star-jiffy-play.pdf", "2 pages", "Next: print"]);
    assert_has(&run.err, &["warning", "15 mm"]);
    assert_has(&desk.run("list").out, &BOARDS.map(|board| board.0));
}
