//! `check` goes by what a file holds, both to read it and before replacing it.

use std::io::Write;

use crate::support::*;

const BOARD: &str = "# Ours\ngame = \"star\"\n";

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut packer = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    packer.write_all(bytes).unwrap();
    packer.finish().unwrap()
}

fn assert_refused(desk: &Desk, words: &str, parts: &[&str]) {
    let run = desk.run(words);
    assert_eq!(run.status, 2, "{words}");
    assert_has(&run.err, parts);
}

#[test]
fn an_output_spares_files_of_other_kinds() {
    let desk = Desk::new();
    let mut titled = boardwright::Recipe::built_in("star").unwrap();
    titled.set("title", "The board as measured").unwrap();
    let kit = boardwright::make(&titled, &order("star sheet=drill format=svg").unwrap().1).unwrap();
    for (flag, name, bytes) in [
        ("--save-game", "my.toml", BOARD.into()),
        ("--save-game", "notes.txt", b"players who came\nAnn\n".to_vec()),
        ("--save-game", "notes.md", b"# Only a heading\n".to_vec()),
        ("--save-game", "photo.jpg", b"\xFF\xD8\xFF".to_vec()),
        ("--picture", "template.svg", kit.files[0].bytes.clone()),
        ("--picture", "art.svg", b"<svg><title>Art</title></svg>".to_vec()),
    ] {
        desk.write(name, &bytes);
        assert_refused(&desk, &format!("check star {flag} {name}"), &[flag, name, "overwritten"]);
        assert_eq!(desk.read(name), bytes);
    }
    assert_refused(&desk, "check star --picture new.svg --save-game ./new.svg", &["as well"]);
    assert!(!desk.path("new.svg").exists());
}

#[test]
fn an_output_replaces_its_own_kind() {
    let desk = Desk::new();
    let saved = |board: &str| {
        let run = desk.run(&format!("check {board} --games 2 --picture a.svg --save-game a.txt"));
        assert_eq!(run.status, 0, "{}", run.err);
        [desk.read("a.svg"), desk.read("a.txt")]
    };
    desk.write("a.txt", "");
    let (star, swedish) = (saved("star"), saved("swedish"));
    assert!(star[0] != swedish[0] && star[1] != swedish[1]);
    assert_eq!(saved("star"), star);
}

#[test]
fn a_board_file_has_any_name() {
    let desk = Desk::new();
    let utf16: Vec<u8> =
        format!("\u{FEFF}{BOARD}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in
        [("ours", BOARD.as_bytes()), ("ours.toml.txt", &utf16), ("ours.svg", BOARD.as_bytes())]
    {
        desk.write(name, bytes);
        let run = desk.run(&format!("check {name} --games 0"));
        assert_eq!(run.status, 0, "{name}: {}", run.err);
        assert_has(&run.out, &["121"]);
    }
    desk.write("slip.txt", "game = \"star\"\nsise = \"16in\"\n");
    assert_refused(&desk, "check slip.txt", &["did you mean `size`"]);
}

#[test]
fn zip_and_rtf_are_named() {
    let desk = Desk::new();
    for (bytes, words) in [
        (&b"PK\x03\x04\x14\0\0\0"[..], ["zip archive", "unzip it"]),
        (br#"{\rtf1\ansi game = "star"}"#, ["RTF", "plain text"]),
    ] {
        for name in ["a.zip", "a.rtf", "a.svg", "a.toml"] {
            desk.write(name, bytes);
            for command in ["check", "make", "check star --moves"] {
                assert_refused(&desk, &format!("{command} {name}"), &words);
            }
        }
    }
}

#[test]
fn svgz_is_read_within_the_limit() {
    let packed = gzip(&file("star", "drill.svg"));
    let report = check("a.svgz", &packed);
    assert_eq!((report.ok, report.holes), (true, 121));
    let desk = Desk::new();
    desk.write("cut.svgz", &packed[..packed.len() / 2]);
    assert_refused(&desk, "check cut.svgz", &["cut short"]);
    desk.write("big.svgz", gzip(&[b' '; 1 << 20]).repeat(17));
    assert_refused(&desk, "check big.svgz", &["16 MB, once inflated"]);
}
