//! A design as it travels in an address: `board=star&size=18in&paper=a4`.

use crate::{MakeOptions, Recipe, Result};

pub(super) struct Query(Vec<(String, String)>);

impl Query {
    pub fn parse(query: &str) -> Self {
        Self(form_urlencoded::parse(query.as_bytes()).into_owned().collect())
    }

    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    /// A built-in `board`; or, for a loaded file, its `name` and every setting.
    pub fn order(&self) -> Result<(Recipe, MakeOptions)> {
        let mut recipe = match self.get("name") {
            Some(name) => Recipe::from_toml(&plain_name(name), b"version = 2\ngame = 'star'")?,
            None => Recipe::built_in(self.get("board").unwrap_or("star-jiffy"))?,
        };
        let mut options = MakeOptions::default();
        for (key, value) in self.0.iter().filter(|(key, _)| key != "board" && key != "name") {
            if MakeOptions::NAMES.contains(&key.as_str()) {
                options.set(key, value)?;
            } else {
                recipe.set(key, value)?;
            }
        }
        // One design gives one guide here, whether it is downloaded alone or in the whole kit.
        let kit = MakeOptions::whole_kit(&recipe).ok();
        options.method = kit.and_then(|kit| kit.implied_method());
        Ok((recipe, options))
    }
}

/// It names downloads and the entries of a zip, so it can hold no path.
fn plain_name(name: &str) -> String {
    let plain: String = name
        .chars()
        .take(80)
        .map(|c| if c.is_alphanumeric() || " -_".contains(c) { c } else { '_' })
        .collect();
    if plain.trim().is_empty() { "board".into() } else { plain }
}
