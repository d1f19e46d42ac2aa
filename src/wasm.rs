//! The library as the page's worker calls it: a request goes into a buffer, and its answer comes
//! out of the same one. Each is a line of text, and then a body.

use std::cell::RefCell;

use serde_json::json;

use crate::api;

thread_local! {
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of this many bytes, and says where to write it.
// SAFETY: nothing else that is linked has this name, nor the two below.
#[unsafe(no_mangle)]
extern "C" fn boardwright_room(length: usize) -> *mut u8 {
    BUFFER.with_borrow_mut(|buffer| {
        *buffer = vec![0; length];
        buffer.as_mut_ptr()
    })
}

/// Answers the request, whose first line is `route?query`, and says where the answer is.
#[unsafe(no_mangle)]
extern "C" fn boardwright_answer() -> *const u8 {
    BUFFER.with_borrow_mut(|buffer| {
        let mut parts = buffer.splitn(2, |&byte| byte == b'\n');
        let address = String::from_utf8_lossy(parts.next().unwrap_or_default());
        let (route, query) = address.split_once('?').unwrap_or((&address, ""));
        let reply = api::answer(route, query, parts.next().unwrap_or_default());
        let head =
            json!({ "ok": !reply.is_refusal, "type": reply.media_type, "name": reply.file_name });
        *buffer = [format!("{head}\n").into_bytes(), reply.body].concat();
        buffer.as_ptr()
    })
}

/// The answer's length.
#[unsafe(no_mangle)]
extern "C" fn boardwright_length() -> usize {
    BUFFER.with_borrow(Vec::len)
}
