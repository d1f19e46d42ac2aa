//! The page's files, and the library's requests under `/api/`.

use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::Response;
use axum::routing::{get, post};
use boardwright::api::{self, Endpoint};

use super::lanes::Lane;
use super::upload::Upload;
use super::{guard, reply};

const SCRIPT: &str = "text/javascript; charset=utf-8";

macro_rules! script {
    ($name:literal) => {
        (concat!("/", $name), SCRIPT, include_str!(concat!("assets/", $name)))
    };
}

/// Each one's address, media type and text.
const ASSETS: &[(&str, &str, &str)] = &[
    ("/", "text/html; charset=utf-8", include_str!("assets/index.html")),
    ("/style.css", "text/css; charset=utf-8", include_str!("assets/style.css")),
    script!("address.js"),
    script!("api.js"),
    script!("check.js"),
    script!("design.js"),
    script!("dom.js"),
    script!("downloads.js"),
    script!("fields.js"),
    script!("form.js"),
    script!("main.js"),
    script!("play.js"),
    script!("play-board.js"),
    script!("play-view.js"),
    script!("problems.js"),
    script!("saved-game.js"),
    script!("transport.js"),
];

const LONGEST_QUERY: usize = 8192;

pub fn router(port: u16) -> Router {
    let assets = ASSETS.iter().fold(Router::new(), |router, &(path, kind, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    let with_route = |router: Router, route: &'static Endpoint| {
        let handler = move |request| answer(route, request);
        let method = if route.most_bytes == 0 { get(handler) } else { post(handler) };
        router.route(&format!("/api/{}", route.name), method)
    };
    api::ENDPOINTS
        .iter()
        .fold(assets, with_route)
        .fallback(|| async {
            reply::refusal(StatusCode::NOT_FOUND, "there is nothing at this address")
        })
        .layer(axum::middleware::from_fn_with_state(port, guard::guard))
}

async fn answer(route: &'static Endpoint, request: Request) -> Response {
    let (query, lane) = (request.uri().query().unwrap_or_default().to_owned(), Lane::of(route));
    if query.len() > LONGEST_QUERY {
        return reply::refusal(StatusCode::URI_TOO_LONG, "the address is too long");
    }
    let Ok(_place_in_line) = lane.waiting.try_acquire() else {
        return reply::refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            "the server is busy; try again in a moment",
        );
    };
    let upload = match Upload::receive(request.into_body(), route.most_bytes).await {
        Ok(upload) => upload,
        Err((status, message)) => return reply::refusal(status, &message),
    };
    let permit = lane.working.acquire().await;
    let work = move || {
        // Hold the permit until the work ends, even if the browser has gone.
        let _permit = permit;
        upload.into_bytes().map(|body| api::answer(route.name, &query, &body))
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => reply::response(answer),
        Ok(Err(_)) | Err(_) => reply::refusal(
            StatusCode::INTERNAL_SERVER_ERROR,
            "something went wrong inside Boardwright",
        ),
    }
}
