//! The designer's requests and their answers, with no HTTP in them. The server and the page that
//! needs no server both call [`answer`].

mod checking;
mod design;
mod files;
mod game;
mod query;
mod reply;
mod wording;

pub use reply::Reply;
use serde_json::json;

use self::query::Query;
use crate::{Error, Result, limits};

/// One kind of request.
#[derive(Clone, Copy, Debug)]
pub struct Route {
    /// What follows `/api/` in its address.
    pub name: &'static str,
    /// The largest body that it takes. It takes none if this is zero.
    pub most_bytes: usize,
    work: fn(&Query, &[u8]) -> Result<Reply>,
}

/// Every request that there is.
pub const ROUTES: &[Route] = &[
    Route { name: "settings", most_bytes: 0, work: design::settings },
    Route { name: "limits", most_bytes: 0, work: upload_limits },
    Route { name: "preview", most_bytes: 0, work: design::preview },
    Route { name: "board-icon", most_bytes: 0, work: design::board_icon },
    Route { name: "piece-icon", most_bytes: 0, work: design::piece_icon },
    Route { name: "download", most_bytes: 0, work: files::download },
    Route { name: "save", most_bytes: 0, work: files::save },
    Route { name: "load", most_bytes: limits::TEXT_BYTES, work: files::load },
    Route { name: "check", most_bytes: limits::PICTURE_BYTES, work: checking::check },
    Route { name: "game", most_bytes: limits::TEXT_BYTES, work: game::step },
    Route { name: "open-game", most_bytes: limits::TEXT_BYTES, work: game::open },
    Route { name: "rules", most_bytes: 0, work: game::rules },
];

/// Answers one request. `query` is as in an address: `board=star&size=18in`.
pub fn answer(route: &str, query: &str, body: &[u8]) -> Reply {
    let Some(route) = ROUTES.iter().find(|known| known.name == route) else {
        return Reply::refusal(&Error::new("there is nothing at this address"));
    };
    (route.work)(&Query::parse(query), body).unwrap_or_else(|error| Reply::refusal(&error))
}

fn upload_limits(_: &Query, _: &[u8]) -> Result<Reply> {
    let limits: Vec<_> = ROUTES.iter().map(|route| (route.name, route.most_bytes)).collect();
    Ok(Reply::json(&json!(limits)))
}
