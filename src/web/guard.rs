//! Keeps other sites out, and keeps what we send from running as script.

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;

use super::routes::refusal;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' \
                      blob: data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
                      frame-ancestors 'none'";

pub async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_ours(&request, port) {
        next.run(request).await
    } else {
        refusal(
            StatusCode::FORBIDDEN,
            &format!("this server answers only its own page, at http://127.0.0.1:{port}/"),
        )
    };
    for (name, value) in [
        ("content-security-policy", POLICY),
        ("x-content-type-options", "nosniff"),
        ("cross-origin-resource-policy", "same-origin"),
        ("referrer-policy", "same-origin"),
        ("cache-control", "no-store"),
    ] {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// The host defeats DNS rebinding. The origin, or the browser's own word, defeats other sites' pages.
fn is_ours(request: &Request, port: u16) -> bool {
    let is_our_host = |host: &str| {
        let (name, given_port) = host.rsplit_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].iter().any(|ours| name.eq_ignore_ascii_case(ours))
            && given_port == port.to_string()
    };
    let values = |name| {
        request.headers().get_all(name).into_iter().map(|value| value.to_str().unwrap_or_default())
    };
    let hosts: Vec<&str> = values(header::HOST.as_str()).collect();
    // A link from anywhere may open the page itself, which does no work until its script runs.
    let opens_the_page = request.uri().path() == "/";
    matches!(hosts[..], [host] if is_our_host(host))
        && request.uri().authority().is_none_or(|authority| is_our_host(authority.as_str()))
        && values(header::ORIGIN.as_str())
            .all(|origin| origin.strip_prefix("http://").is_some_and(is_our_host))
        && (opens_the_page
            || values("sec-fetch-site").all(|site| ["same-origin", "none"].contains(&site)))
}
