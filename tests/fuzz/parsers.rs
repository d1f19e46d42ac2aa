//! The libFuzzer entry point. See "Fuzzing" in docs/architecture.md.

#![no_main]

mod feed;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    feed::feed(input);
});
