//! The shapes of an answer.

use serde_json::{Value, json};

use super::wording;
use crate::Error;

/// The answer to one request.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reply {
    /// If so, the body is JSON with an `error`.
    pub is_refusal: bool,
    /// The body's media type.
    pub media_type: &'static str,
    /// The name to save it under, if it is a download.
    pub file_name: Option<String>,
    /// The answer itself.
    pub body: Vec<u8>,
}

impl Reply {
    /// Says what is wrong, in the page's words.
    pub fn refusal(error: &Error) -> Self {
        Self { is_refusal: true, ..Self::json(&json!({ "error": wording::problem(error) })) }
    }

    pub(super) fn json(value: &Value) -> Self {
        Self::of("application/json", value.to_string().into_bytes())
    }

    pub(super) fn svg(picture: String) -> Self {
        Self::of("image/svg+xml", picture.into_bytes())
    }

    /// Always saved, never shown, so that nothing in it can run on our origin.
    pub(super) fn download(name: String, bytes: Vec<u8>) -> Self {
        Self { file_name: Some(name), ..Self::of("application/octet-stream", bytes) }
    }

    fn of(media_type: &'static str, body: Vec<u8>) -> Self {
        Self { is_refusal: false, media_type, file_name: None, body }
    }
}
