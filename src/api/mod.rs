//! The designer's requests and their answers, with no HTTP in them. The server and the page that
//! needs no server both call [`answer`].

mod checking;
mod design;
mod edit;
mod files;
mod game;
mod query;
mod track;
mod wording;

use serde_json::{Value, json};

use self::query::Query;
use crate::{Error, FileKind, Result, limits};

/// One kind of request.
#[derive(Clone, Copy, Debug)]
pub struct Endpoint {
    /// What follows `/api/` in its address.
    pub name: &'static str,
    /// The largest body that it takes. It takes none if this is zero.
    pub most_bytes: usize,
    /// Whether its body, which may be left out, is the design's list and its font.
    pub takes_font: bool,
    work: Work,
}

type Work = fn(&Query, &[u8]) -> Result<Reply>;

const fn taking(most_bytes: usize, name: &'static str, work: Work) -> Endpoint {
    Endpoint { name, most_bytes, takes_font: false, work }
}

const fn drawing(name: &'static str, work: Work) -> Endpoint {
    Endpoint { takes_font: true, ..taking(limits::FONT_BYTES + limits::TEXT_BYTES, name, work) }
}

/// Every request that there is.
pub const ENDPOINTS: &[Endpoint] = &[
    taking(0, "start", design::start),
    taking(0, "board-icon", design::board_icon),
    taking(0, "piece-icon", design::piece_icon),
    taking(limits::TEXT_BYTES, "edit", edit::edit),
    drawing("preview", design::preview),
    drawing("review", design::review),
    drawing("download", files::download),
    drawing("warnings", files::warnings),
    drawing("save", files::save),
    taking(limits::PICTURE_BYTES, "load", files::load),
    taking(limits::TEXT_BYTES, "names", files::names),
    taking(limits::PICTURE_BYTES, "check", checking::check),
    taking(limits::PICTURE_BYTES, "trace", track::trace),
    taking(limits::TEXT_BYTES, "track", track::scene),
    drawing("table", game::table),
    taking(limits::TEXT_BYTES, "game", game::step),
    taking(limits::TEXT_BYTES, "open-game", game::open),
    taking(limits::FONT_BYTES, "kind", kind_of_file),
];

/// Answers one request. `query` is as in an address: `board=star&size=18in`.
pub fn answer(route: &str, query: &str, body: &[u8]) -> Reply {
    let Some(route) = ENDPOINTS.iter().find(|known| known.name == route) else {
        return Reply::refusal(&Error::new("there is nothing at this address"));
    };
    (route.work)(&Query::parse(query), body).unwrap_or_else(|error| Reply::refusal(&error))
}

/// Which tab a dropped file is for.
fn kind_of_file(_: &Query, body: &[u8]) -> Result<Reply> {
    let is_a_saved_design = |zip: zip::ZipArchive<_>| {
        zip.len() <= 3 && zip.file_names().flatten().any(|it| it.ends_with(".toml"))
    };
    Ok(Reply::json(&json!(match FileKind::of(body) {
        _ if zip::ZipArchive::new(std::io::Cursor::new(body)).is_ok_and(is_a_saved_design) =>
            "design",
        Some(FileKind::Board) => "design",
        Some(FileKind::Moves) => "play",
        Some(FileKind::CheckPicture) | None => "check",
    })))
}

fn request<'a, T: serde::Deserialize<'a>>(body: &'a [u8]) -> Result<T> {
    serde_json::from_slice(body)
        .map_err(|error| Error::new(format!("the request is malformed: {error}")))
}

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

    fn json(value: &Value) -> Self {
        Self::of("application/json", value.to_string().into_bytes())
    }

    fn svg(picture: String) -> Self {
        Self::of("image/svg+xml", picture.into_bytes())
    }

    /// A phone opens a file by its type. Text has none, or the phone would add `.txt` to its name.
    fn download(name: String, bytes: Vec<u8>) -> Self {
        let media_type = match name.rsplit('.').next().unwrap_or_default() {
            "pdf" => "application/pdf",
            "png" => "image/png",
            "svg" => "image/svg+xml",
            "zip" => "application/zip",
            "csv" => "text/csv",
            "dxf" => "image/vnd.dxf",
            "stl" => "model/stl",
            "3mf" => "model/3mf",
            _ => "application/octet-stream",
        };
        Self { file_name: Some(name), ..Self::of(media_type, bytes) }
    }

    fn of(media_type: &'static str, body: Vec<u8>) -> Self {
        Self { is_refusal: false, media_type, file_name: None, body }
    }
}
