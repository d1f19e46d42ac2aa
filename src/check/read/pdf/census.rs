//! Sizes up a PDF's objects without building them.

/// An array or a dictionary sets aside room for several values, even when it is empty.
const VALUES_IN_A_CONTAINER: usize = 5;

#[derive(Default)]
pub(super) struct Census {
    pub values: usize,
    pub is_encrypted: bool,
}

impl Census {
    /// `bytes` is a whole file, or an inflated table of objects. The data of streams is left out.
    pub fn of(mut bytes: &[u8]) -> Self {
        let mut census = Self::default();
        while !bytes.is_empty() {
            let token;
            (token, bytes) = bytes.split_at(token_length(bytes));
            match token {
                b"[" | b"<<" => census.values += VALUES_IN_A_CONTAINER,
                b"stream" => bytes = &bytes[find(bytes, b"endstream").unwrap_or(bytes.len())..],
                b"/Encrypt" => census.is_encrypted = true,
                [b'%' | b']' | b'>', ..] => {}
                [byte] if is_space(*byte) => {}
                [b'/' | b'(' | b'<', ..] => census.values += 1,
                word => census.values += values_in(word),
            }
        }
        census
    }
}

/// An estimate. The parser needs no space between values, so `-1-1` and `nullnull` hold two each.
fn values_in(word: &[u8]) -> usize {
    const LETTERS_IN_A_VALUE: usize = 3;
    let letters = word.iter().filter(|byte| byte.is_ascii_alphabetic()).count();
    let breaks = word.iter().skip(1).filter(|byte| b"+-.".contains(byte)).count();
    (breaks + letters / LETTERS_IN_A_VALUE).max(1)
}

pub(super) fn find(bytes: &[u8], word: &[u8]) -> Option<usize> {
    bytes.windows(word.len()).position(|window| window == word)
}

fn is_space(byte: u8) -> bool {
    byte == 0 || byte.is_ascii_whitespace()
}

fn ends_a_word(byte: u8) -> bool {
    is_space(byte) || b"()<>[]{}/%".contains(&byte)
}

fn token_length(bytes: &[u8]) -> usize {
    let until = |ends: fn(u8) -> bool| 1 + bytes[1..].iter().take_while(|&&b| !ends(b)).count();
    match bytes {
        [b'<', b'<', ..] => 2,
        [b'<', ..] => until(|byte| !byte.is_ascii_hexdigit() && !is_space(byte)),
        [b'(', ..] => string_length(bytes),
        [b'%', ..] => until(|byte| matches!(byte, b'\r' | b'\n')),
        [first, ..] if *first != b'/' && ends_a_word(*first) => 1,
        _ => until(ends_a_word),
    }
}

/// A string that is never closed stops with its object, so that it hides no later one.
fn string_length(bytes: &[u8]) -> usize {
    let (mut depth, mut at) = (0, 0);
    while at < bytes.len() && !bytes[at..].starts_with(b"endobj") {
        match bytes[at] {
            b'\\' => at += 1,
            b'(' => depth += 1,
            b')' if depth == 1 => return at + 1,
            b')' => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    at.min(bytes.len())
}
