//! One edit to the design. The answer is its new address, and whatever had to be set aside.

use serde::Deserialize;
use serde_json::{Value, json};

use super::query::{LIST, PHOTO};
use super::track::TrackEdit;
use super::{Query, Reply, request, wording};
use crate::design::{Document, Key, NAMES, PieceKind, Section, Settings, find_key};
use crate::games::Layout;
use crate::input::{NAMES_COLUMN, quoted, spoken_list};
use crate::message::message;
use crate::{Input, Result};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Edit {
    /// Takes a link as it came, which a site may have added its own tags to.
    Open,
    /// Each setting with its value, or with none to clear it.
    Set(Vec<(String, String)>),
    Game(String),
    Kind(PieceKind),
    /// A built-in layout, by its place among them all.
    Layout(usize),
    UsualColours,
    Track(TrackEdit),
}

pub(super) fn edit(query: &Query, body: &[u8]) -> Result<Reply> {
    let edit = request(body)?;
    let mut query = query.clone();
    let unknown = drop_unknown(&mut query);
    let before = query.document().or_else(|error| match edit {
        // A link to no board at all is mended by choosing one.
        Edit::Game(_) | Edit::Kind(_) => Document::of_built_in("star-jiffy"),
        _ => Err(error),
    })?;
    let mut document = before.clone();
    let mut asked = Vec::new();
    let mut remark = None;
    match edit {
        Edit::Open => {}
        Edit::Set(changes) => asked = set(&mut document, &mut query, &changes)?,
        Edit::Game(game) => {
            let mut given = Settings::default();
            given.set(Key::Game, &game)?;
            document.choose_game(given.game.unwrap_or(before.game()));
        }
        Edit::Kind(kind) => document.choose_kind(kind),
        Edit::Layout(index) => {
            Layout::all().nth(index).iter().for_each(|layout| document.start_from(layout));
            query.put(PHOTO, "");
        }
        Edit::UsualColours => {
            asked.extend(Key::ALL.iter().filter(|key| key.setting().section == Section::Colours));
            document.remove(|key| asked.contains(&key));
        }
        Edit::Track(edit) => {
            remark = edit.apply(&mut document)?;
            asked = vec![Key::Layout];
        }
    }
    let mut answer = answer(&mut query, &before, &document, &asked);
    answer["remark"] = json!(remark.map(String::from).or(unknown));
    Ok(Reply::json(&answer))
}

/// `asked` are the settings that the user changed, and so need not be told of.
pub(super) fn answer(
    query: &mut Query,
    before: &Document,
    after: &Document,
    asked: &[Key],
) -> Value {
    if after.get(Key::Track).is_none() {
        query.put(PHOTO, "");
    }
    let is_lost = |(key, _): &&(Key, String)| {
        after.get(*key).is_none() && *key != Key::Game && !asked.contains(key)
    };
    let named = |(key, value): &(Key, String)| match key.setting().input {
        Input::Table => "your own track".into(),
        _ => message!(key.to(value)).spelled(wording::spelling),
    };
    let set_aside: Vec<String> = before.values.iter().filter(is_lost).map(named).collect();
    json!({ "design": query.address_of(after), "setAside": set_aside, "remark": null })
}

/// Gives the settings that were changed.
fn set(
    document: &mut Document,
    query: &mut Query,
    changes: &[(String, String)],
) -> Result<Vec<Key>> {
    let mut settings = Vec::new();
    for (name, value) in changes {
        match name.as_str() {
            LIST | PHOTO => query.put(name, value),
            _ if name == NAMES_COLUMN.name => query.put(name, value),
            _ if name == NAMES.name => query.put(LIST, ""),
            _ => settings.push((find_key(name)?, value.as_str())),
        }
    }
    let is_chosen = |(key, _): &(Key, &str)| matches!(key.setting().input, Input::Choice(_));
    match settings[..] {
        // One field chooses a method or a machine.
        [(Key::Method, word)] if !word.is_empty() => {
            document.choose_maker(word);
            return Ok(vec![Key::Method, Key::Model]);
        }
        _ if settings.iter().any(is_chosen) => document.choose(&settings),
        _ => document.set(&settings),
    }
    Ok(settings.into_iter().map(|(key, _)| key).collect())
}

/// Takes out what is no setting, and tells of any that may have been meant as one.
fn drop_unknown(query: &mut Query) -> Option<String> {
    let unknown = query.settings().map(|(name, _)| name.clone()).filter(|it| find_key(it).is_err());
    let mut unknown: Vec<String> = unknown.collect();
    unknown.iter().for_each(|name| query.put(name, ""));
    let is_a_tag = |name: &String| {
        ["utm_", "mc_", "_", "ref"].iter().any(|start| name.starts_with(start))
            || ["clid", "shid"].iter().any(|end| name.ends_with(end))
    };
    unknown.retain(|name| !is_a_tag(name));
    let names: Vec<String> =
        unknown.iter().map(|it| wording::spelling(&quoted(it).into())).collect();
    (!names.is_empty()).then(|| {
        format!(
            "The link held {}, which is no setting and was left out.",
            spoken_list(&names, "and")
        )
    })
}
