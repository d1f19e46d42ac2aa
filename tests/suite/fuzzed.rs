//! Replays the fuzzer's seeds and finds. A file's name says whether it should be accepted.

#[path = "../fuzz/feed.rs"]
mod feed;

use crate::support::in_repository;

#[test]
fn kept_inputs_get_their_verdicts() {
    let kept: Vec<_> = std::fs::read_dir(in_repository("tests/fuzz/kept")).unwrap().collect();
    assert!(kept.len() >= 10);
    for entry in kept {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        let accepted = feed::feed(&std::fs::read(entry.path()).unwrap());
        assert_eq!(accepted, name.starts_with("good-"), "{name}");
    }
}
