//! The page's files, and the library's requests and answers under `/api/`, in HTTP.

use axum::Router;
use axum::extract::Request;
use axum::http::{StatusCode, header};
use axum::response::{AppendHeaders, IntoResponse, Response};
use axum::routing::{get, post};
use boardwright::api::{Endpoint, Reply};
use boardwright::{Error, api, limits};
use tokio::sync::Semaphore;

use super::guard;
use super::upload::Upload;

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
    ("/licences.txt", "text/plain; charset=utf-8", crate::cli::NOTICES),
    script!("api.js"),
    script!("check.js"),
    script!("current-design.js"),
    script!("design.js"),
    script!("dom.js"),
    script!("downloads.js"),
    script!("fields.js"),
    script!("form.js"),
    script!("kept-files.js"),
    script!("latest.js"),
    script!("main.js"),
    script!("names.js"),
    script!("play.js"),
    script!("play-board.js"),
    script!("play-view.js"),
    script!("problems.js"),
    script!("saved-game.js"),
    script!("track-editor.js"),
    script!("track-view.js"),
    script!("transport.js"),
];

/// The longest track and a family's own rules come to less.
const LONGEST_QUERY: usize = 60_000;

pub fn router(port: u16) -> Router {
    let assets = ASSETS.iter().fold(Router::new(), |router, &(path, kind, text)| {
        router.route(path, get(move || async move { ([(header::CONTENT_TYPE, kind)], text) }))
    });
    let with_route = |router: Router, route: &'static Endpoint| {
        let handler = move |request| answer(route, request);
        let method = match route.most_bytes {
            0 => get(handler),
            _ if route.takes_font => get(handler).post(handler),
            _ => post(handler),
        };
        router.route(&format!("/api/{}", route.name), method)
    };
    api::ENDPOINTS
        .iter()
        .fold(assets, with_route)
        .fallback(|| async { refusal(StatusCode::NOT_FOUND, "there is nothing at this address") })
        .layer(axum::middleware::from_fn_with_state(port, guard::guard))
}

async fn answer(route: &'static Endpoint, request: Request) -> Response {
    let query = request.uri().query().unwrap_or_default().to_owned();
    let lane = Lane::of(route);
    if query.len() > LONGEST_QUERY {
        return refusal(StatusCode::URI_TOO_LONG, "the address is too long");
    }
    let Ok(_place_in_line) = lane.waiting.try_acquire() else {
        return refusal(
            StatusCode::SERVICE_UNAVAILABLE,
            "the server is busy; try again in a moment",
        );
    };
    let upload = match Upload::receive(request.into_body(), route.most_bytes).await {
        Ok(upload) => upload,
        Err((status, message)) => return refusal(status, &message),
    };
    let permit = lane.working.acquire().await;
    let work = move || {
        // Hold the permit until the work ends, even if the browser has gone.
        let _permit = permit;
        upload.into_bytes().map(|body| api::answer(route.name, &query, &body))
    };
    match tokio::task::spawn_blocking(work).await {
        Ok(Ok(answer)) => response(answer),
        Ok(Err(_)) | Err(_) => {
            refusal(StatusCode::INTERNAL_SERVER_ERROR, "something went wrong inside Boardwright")
        }
    }
}

fn response(reply: Reply) -> Response {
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

/// How many requests wait, and how many are worked on, at once. Each kind of request has its own,
/// so that stalled uploads and long checks never hold up a preview.
struct Lane {
    waiting: Semaphore,
    working: Semaphore,
}

static PLAIN: Lane = Lane::working_on(2);
static SMALL_UPLOADS: Lane = Lane::working_on(2);
/// One large photo takes some hundreds of megabytes to check.
static LARGE_UPLOADS: Lane = Lane::working_on(1);

impl Lane {
    const fn working_on(count: usize) -> Self {
        Self { waiting: Semaphore::const_new(64), working: Semaphore::const_new(count) }
    }

    fn of(route: &Endpoint) -> &'static Self {
        match route.most_bytes {
            _ if route.takes_font => &PLAIN,
            0 => &PLAIN,
            1..=limits::TEXT_BYTES => &SMALL_UPLOADS,
            _ => &LARGE_UPLOADS,
        }
    }
}
