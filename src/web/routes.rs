//! The routes, and the limits on what one request may take.

use std::time::Duration;

use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::Response;
use axum::routing::{get, post};
use boardwright::{Result, limits};
use tokio::sync::Semaphore;

use super::order::Query;
use super::{design, game, guard, reply};

const SCRIPT: &str = "text/javascript; charset=utf-8";
const ASSETS: [(&str, &str, &str); 10] = [
    ("/", "text/html; charset=utf-8", include_str!("assets/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("assets/style.css")),
    ("/main.js", SCRIPT, include_str!("assets/main.js")),
    ("/address.js", SCRIPT, include_str!("assets/address.js")),
    ("/api.js", SCRIPT, include_str!("assets/api.js")),
    ("/dom.js", SCRIPT, include_str!("assets/dom.js")),
    ("/design.js", SCRIPT, include_str!("assets/design.js")),
    ("/fields.js", SCRIPT, include_str!("assets/fields.js")),
    ("/check.js", SCRIPT, include_str!("assets/check.js")),
    ("/play.js", SCRIPT, include_str!("assets/play.js")),
];

const LONGEST_QUERY: usize = 8192;
const UPLOAD_TIME: Duration = Duration::from_secs(30);

/// The library's limits bound each piece of work; these bound how many run, and wait, at once.
static WORKING: Semaphore = Semaphore::const_new(2);
static WAITING: Semaphore = Semaphore::const_new(32);

type Work = fn(&Query, &[u8]) -> Result<Response>;

pub fn router(port: u16) -> Router {
    let reading = |work: Work| get(move |request| answer(request, 0, work));
    let taking =
        |most_bytes: usize, work: Work| post(move |request| answer(request, most_bytes, work));
    let assets = ASSETS.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    assets
        .route("/api/settings", reading(design::settings))
        .route("/api/preview", reading(design::preview))
        .route("/api/board-icon", reading(design::board_icon))
        .route("/api/piece-icon", reading(design::piece_icon))
        .route("/api/download", reading(design::download))
        .route("/api/save", reading(design::save))
        .route("/api/load", taking(limits::TEXT_BYTES, design::load))
        .route("/api/check", taking(limits::PICTURE_BYTES, design::check))
        .route("/api/game", taking(limits::TEXT_BYTES, game::step))
        .fallback(|| async {
            reply::refusal(StatusCode::NOT_FOUND, "there is nothing at this address")
        })
        .layer(axum::middleware::from_fn_with_state(port, guard::guard))
}

async fn answer(request: Request, most_bytes: usize, work: Work) -> Response {
    let (head, body) = request.into_parts();
    let query = head.uri.query().unwrap_or_default();
    if query.len() > LONGEST_QUERY {
        return reply::refusal(StatusCode::URI_TOO_LONG, "the address is too long");
    }
    let too_large = || {
        reply::refusal(
            StatusCode::PAYLOAD_TOO_LARGE,
            &format!("the upload is cut short, or over the limit of {} MB", most_bytes >> 20),
        )
    };
    let declared = head
        .headers
        .get(header::CONTENT_LENGTH)
        .and_then(|length| length.to_str().ok()?.parse::<u64>().ok());
    if declared.is_some_and(|length| length > most_bytes as u64) {
        return too_large();
    }
    let Ok(_place_in_line) = WAITING.try_acquire() else {
        return reply::refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            "the server is busy; try again in a moment",
        );
    };
    let body = match tokio::time::timeout(UPLOAD_TIME, axum::body::to_bytes(body, most_bytes)).await
    {
        Ok(Ok(body)) => body,
        Ok(Err(_)) => return too_large(),
        Err(_) => return reply::refusal(StatusCode::REQUEST_TIMEOUT, "the upload took too long"),
    };
    let (query, permit) = (Query::parse(query), WORKING.acquire().await);
    // Hold the permit until the work ends, even if the browser has gone.
    let done = tokio::task::spawn_blocking(move || (work(&query, &body), permit).0).await;
    match done {
        Ok(outcome) => outcome.unwrap_or_else(|error| reply::error(&error)),
        Err(_) => reply::refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "something went wrong inside Boardwright",
        ),
    }
}
