//! The library's answers, in HTTP.

use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use boardwright::Error;
use boardwright::api::Reply;

pub fn response(reply: Reply) -> Response {
    let status = if reply.is_refusal { StatusCode::UNPROCESSABLE_ENTITY } else { StatusCode::OK };
    let disposition = reply.file_name.map(|name| {
        let encoded: String = form_urlencoded::byte_serialize(name.as_bytes()).collect();
        let encoded = encoded.replace('+', "%20");
        (header::CONTENT_DISPOSITION, format!("attachment; filename*=UTF-8''{encoded}"))
    });
    (status, [(header::CONTENT_TYPE, reply.media_type)], AppendHeaders(disposition), reply.body)
        .into_response()
}

pub fn refusal(status: StatusCode, message: &str) -> Response {
    (status, response(Reply::refusal(&Error::new(message)))).into_response()
}
