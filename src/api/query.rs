//! A design as an address holds it: `board=star&size=18in`, with the names of what lies beside it.

use crate::design::{Document, Key, NAMES, find_key};
use crate::input::NAMES_COLUMN;
use crate::{Error, MakeOptions, NameList, Recipe, Result};

/// Under these, an address names things that the browser keeps, which no board file can hold.
pub const LIST: &str = "list";
pub const PHOTO: &str = "photo";
const BESIDE: [&str; 3] = [LIST, NAMES_COLUMN.name, PHOTO];
/// These are of one request, and no part of the design.
const OF_A_REQUEST: [&str; 5] = ["sheet", "format", "view", "file", "list-bytes"];

#[derive(Clone, Default)]
pub struct Query(pub Vec<(String, String)>);

impl Query {
    pub fn parse(query: &str) -> Self {
        Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// An empty value takes the name out.
    pub fn put(&mut self, name: &str, value: &str) {
        self.0.retain(|(key, _)| key != name);
        self.0.extend((!value.is_empty()).then(|| (name.into(), value.into())));
    }

    /// Each name that should be a setting's, with its value.
    pub fn settings(&self) -> impl Iterator<Item = &(String, String)> {
        let others = || ["board", "name"].into_iter().chain(BESIDE).chain(OF_A_REQUEST);
        self.0.iter().filter(move |(key, _)| others().all(|other| other != key))
    }

    /// With no `board` and no `game`, it is the paper star.
    pub fn document(&self) -> Result<Document> {
        let usual = self.get(Key::Game.name()).is_none().then_some("star-jiffy");
        let built_in = self.get("board").or(usual).map(Document::of_built_in).transpose()?;
        let mut document =
            Document { name: self.get("name").map(plain_name), ..built_in.unwrap_or_default() };
        for (name, value) in self.settings() {
            document.put(find_key(name)?, value);
        }
        Ok(document)
    }

    /// The address of `document`, with what lies beside this one.
    pub fn address_of(&self, document: &Document) -> String {
        let mut address = form_urlencoded::Serializer::new(String::new());
        address.extend_pairs(document.extends.map(|it| ("board", it.name)));
        address.extend_pairs(document.name.as_ref().map(|name| ("name", name)));
        address.extend_pairs(document.values.iter().map(|(key, value)| (key.name(), value)));
        address.extend_pairs(BESIDE.iter().filter_map(|name| Some((name, self.get(name)?))));
        address.finish()
    }

    pub fn options(&self) -> Result<MakeOptions> {
        let mut options = MakeOptions::default();
        for (name, value) in MakeOptions::NAMES.iter().filter_map(|it| Some((it, self.get(it)?))) {
            options.set(name, value)?;
        }
        Ok(options)
    }

    /// The design with what came for it in a request's body: first its list, and then its font.
    pub fn order<'a>(&'a self, body: &'a [u8]) -> Result<Order<'a>> {
        let length = self.get("list-bytes").and_then(|length| length.parse().ok());
        let (list, font) = body.split_at(length.unwrap_or(0).min(body.len()));
        Ok(Order { query: self, document: self.document()?, list: length.map(|_| list), font })
    }
}

#[derive(Clone)]
pub struct Order<'a> {
    query: &'a Query,
    pub document: Document,
    list: Option<&'a [u8]>,
    pub font: &'a [u8],
}

impl<'a> Order<'a> {
    pub fn recipe(&self) -> Result<Recipe> {
        let mut recipe = self.document.recipe()?;
        if !self.font.is_empty() {
            recipe.load_font(self.font)?;
        }
        Ok(recipe)
    }

    /// The names for a batch, as they were typed or pasted.
    pub fn list(&self) -> Result<Option<NameList<'a>>> {
        let heading = self.query.get(NAMES_COLUMN.name);
        match self.list {
            Some(list) => Ok(Some(NameList::from_file("", list).in_column(heading))),
            None if self.query.get(LIST).is_some() => {
                Err(Error::new("the list of names is kept by the browser that it was given to, and this one lacks it")
                    .with_hint("type or load it again, or load the saved design")
                    .about(NAMES))
            }
            None if heading.is_some() => Err(Error::new("there is no list to take this column from")
                .with_hint("paste or load one")
                .about(NAMES_COLUMN)),
            None => Ok(None),
        }
    }

    /// The nearest design that works, found by leaving out each setting that is to blame.
    pub fn stand_in<T>(&self, attempt: impl Fn(&Recipe) -> Result<T>) -> Option<(Document, T)> {
        let mut order = self.clone();
        loop {
            let error = match order.recipe().and_then(|recipe| attempt(&recipe)) {
                Ok(done) => return Some((order.document, done)),
                Err(error) => error,
            };
            let blamed = error.setting().and_then(|setting| find_key(setting.name).ok());
            let blamed = blamed.filter(|&key| order.document.get(key).is_some());
            let last = order.document.values.iter().rfind(|(key, _)| *key != Key::Game);
            order.document.put(blamed.or(last.map(|(key, _)| *key))?, "");
        }
    }
}

/// It names downloads and the entries of a zip, so it can hold no path.
pub fn plain_name(name: &str) -> String {
    let plain: String = name
        .chars()
        .take(80)
        .map(|c| if c.is_alphanumeric() || " -_".contains(c) { c } else { '_' })
        .collect();
    if plain.trim().is_empty() { "board".into() } else { plain }
}
