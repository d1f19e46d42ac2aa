//! The libFuzzer entry point. See "Fuzzing" in docs/architecture.md.

#![no_main]

mod feed;

use std::sync::LazyLock;

static PARSERS: LazyLock<Option<String>> = LazyLock::new(|| std::env::var("PARSERS").ok());

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let is_wanted =
        |letters: &String| input.first().is_some_and(|b| letters.as_bytes().contains(b));
    if PARSERS.as_ref().is_none_or(is_wanted) {
        feed::feed(input);
    }
});
