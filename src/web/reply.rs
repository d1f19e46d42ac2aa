//! The shapes of an answer.

use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use boardwright::{Error, Recipe};
use serde_json::{Value, json};

pub fn json(value: &Value) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], value.to_string()).into_response()
}

pub fn svg(picture: String) -> Response {
    ([(header::CONTENT_TYPE, "image/svg+xml")], picture).into_response()
}

/// The page names a setting as a flag does.
pub fn field_name(key: &'static str) -> &'static str {
    Recipe::all_settings()
        .iter()
        .find(|setting| setting.key == key)
        .map_or(key, |setting| setting.name)
}

/// An error or a warning, with what the page needs to put it beside its field.
pub fn problem(error: &Error) -> Value {
    let setting = error.setting().map(field_name);
    json!({
        "message": error.message(),
        "hint": error.hint(),
        "setting": setting,
        "fix": error.fix(),
        "line": error.line(),
    })
}

pub fn error(error: &Error) -> Response {
    (StatusCode::UNPROCESSABLE_ENTITY, json(&json!({ "error": problem(error) }))).into_response()
}

pub fn refusal(status: StatusCode, message: &str) -> Response {
    (status, error(&Error::new(message))).into_response()
}

/// Always saved, never shown, so that nothing in it can run on our origin.
pub fn download(name: &str, bytes: Vec<u8>) -> Response {
    let encoded =
        form_urlencoded::byte_serialize(name.as_bytes()).collect::<String>().replace('+', "%20");
    let disposition = format!("attachment; filename*=UTF-8''{encoded}");
    (
        [
            (header::CONTENT_TYPE, "application/octet-stream"),
            (header::CONTENT_DISPOSITION, &disposition),
        ],
        bytes,
    )
        .into_response()
}
