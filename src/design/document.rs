//! A board file as it is being edited, and what each edit keeps of it.
//!
//! Its values stay as they were typed, so it may hold one that cannot be read yet.

use super::layers::Layers;
use super::settings::{Follows, Key, OwnTrack, Section, Settings, Value};
use super::{Design, FontFile, Material, Method, SIZES_LIKE_PAGES, VERSION, board_file, resolve};
use crate::games::{BuiltIn, Game, Layout, STAR, SWEDISH, SoundTrack, Track};
use crate::geometry::{Length, Units};
use crate::message::Change;
use crate::{Recipe, Result};

/// What a board is played with, as its place among a game's built-in boards.
#[derive(Clone, Copy, Debug, PartialEq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum PieceKind {
    Marbles,
    Pegs,
    Paper,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Document {
    /// Of its file, if that is not the built-in's.
    pub name: Option<String>,
    pub extends: Option<&'static BuiltIn>,
    pub values: Vec<(Key, String)>,
}

impl Document {
    pub fn of_built_in(name: &str) -> Result<Self> {
        Ok(Self { extends: Some(board_file::built_in(name)?), ..Self::default() })
    }

    /// A file of an earlier version has all that it meant written out.
    pub fn read(name: &str, bytes: &[u8]) -> Result<Self> {
        let file = board_file::read(bytes)?;
        let (extends, mut settings) = match file.version {
            None | Some(VERSION) => (file.extends, file.settings),
            Some(_) => (None, Layers::of(file)?.merged()),
        };
        settings.font = settings.font.as_ref().map(FontFile::by_name);
        let values = settings.keys().filter_map(|key| Some((key, settings.spelled(key)?)));
        Ok(Self { name: Some(name.into()), extends, values: values.collect() })
    }

    /// As its saved file gives it.
    pub fn recipe(&self) -> Result<Recipe> {
        let mut settings = Settings::default();
        for (key, value) in &self.values {
            settings.set(*key, value)?;
        }
        let file =
            board_file::BoardFile { version: Some(VERSION), extends: self.extends, settings };
        let name = self.name.as_deref().or(self.extends.map(|it| it.name)).unwrap_or("board");
        Ok(Recipe::new(name, Layers::of(file)?))
    }

    /// Its text. The comments show the defaults of `design`.
    pub fn to_toml(&self, design: &Design) -> Result<String> {
        Ok(board_file::commented(self.extends, &self.recipe()?.layers.file, design))
    }

    pub fn get(&self, key: Key) -> Option<&str> {
        self.values.iter().find(|(own, _)| *own == key).map(|(_, value)| value.as_str())
    }

    /// An empty value takes the setting out.
    pub fn put(&mut self, key: Key, value: &str) {
        match self.values.iter_mut().find(|(own, _)| *own == key) {
            _ if value.is_empty() => self.remove(|own| own == key),
            Some((_, own)) => *own = value.into(),
            None => self.values.push((key, value.into())),
        }
    }

    pub fn remove(&mut self, is_unwanted: impl Fn(Key) -> bool) {
        self.values.retain(|(key, _)| !is_unwanted(*key));
    }

    /// Without the values that cannot be read.
    fn readable(&self) -> Self {
        let mut readable = self.clone();
        readable.values.retain(|(key, value)| Settings::default().set(*key, value).is_ok());
        readable
    }

    fn settings(&self) -> Settings {
        self.readable().recipe().map(|recipe| recipe.layers.merged()).unwrap_or_default()
    }

    pub fn game(&self) -> &'static Game {
        self.settings().game.unwrap_or(&STAR)
    }

    pub fn kind(&self) -> PieceKind {
        resolve::kind_of_piece(&self.settings()).kind()
    }

    /// The track to edit, with its game. A star has none, and starts from the first that is built in.
    pub fn track(&self) -> (&'static Game, Track) {
        let settings = self.settings();
        let game = Some(self.game()).filter(|game| game.race.is_some()).unwrap_or(&SWEDISH);
        let named = settings.layout.and_then(|word| word.layouts().find(|it| it.game() == game));
        let own = self.get(Key::Track).and_then(|text| OwnTrack::draft(text).ok());
        let track = own.or_else(|| named.unwrap_or(Layout::default_for(game)).track());
        let track = track.unwrap_or_default();
        let colours = settings.seat_colours.map(|it| it.colours.clone());
        (game, Track { colours: colours.filter(|it| it.len() == track.seats), ..track })
    }

    /// Gives these values. Of those that settle one thing, the latest leads; and a value that
    /// follows from a new one gives way if the two cannot be made together.
    pub fn set(&mut self, changes: &[(Key, &str)]) {
        let before = self.readable();
        let mut given = Settings::default();
        let sizes = [&SIZES_LIKE_PAGES[..], &[Key::Pages]].concat();
        for &(key, value) in changes {
            let is_new = |key: Key| changes.iter().any(|it| it.0 == key);
            let of_paper = if self.kind() == PieceKind::Paper { &sizes[..] } else { &[] };
            for rivals in [&[Key::Layout, Key::Track], of_paper] {
                if rivals.contains(&key) && !value.is_empty() {
                    self.remove(|other| rivals.contains(&other) && !is_new(other));
                }
            }
            self.put(key, value);
            // One that cannot be read is refused where it stands, and ousts nothing more.
            given.set(key, value).ok();
        }
        if let Ok(Recipe { layers, .. }) = before.recipe() {
            let (kept, _) = Layers { flags: given.clone(), ..layers.clone() }.reconciled();
            self.remove(|key| layers.file.has(key) && !kept.file.has(key) && !given.has(key));
        }
    }

    /// As [`set`](Self::set), for a choice from a list, which is never half typed.
    pub fn choose(&mut self, changes: &[(Key, &str)]) {
        let before = self.clone();
        self.set(changes);
        self.drop_what_no_longer_applies(
            &before,
            &changes.iter().map(|it| it.0).collect::<Vec<_>>(),
        );
    }

    /// On the same stock, and at the same size. A race's track serves the other race.
    pub fn choose_game(&mut self, game: &'static Game) {
        let before = self.clone();
        if game == self.game() {
            return;
        }
        self.extend(game, self.extends.map(|_| self.kind()));
        let keeps_track = game.race.is_some() && self.get(Key::Track).is_some();
        if !keeps_track {
            self.drop_track();
        }
        self.put(Key::Layout, "");
        self.drop_what_no_longer_applies(&before, &[]);
    }

    /// A size that was given stays, since it may be that of a real board.
    pub fn choose_kind(&mut self, kind: PieceKind) {
        let before = self.clone();
        if kind == self.kind() {
            return;
        }
        self.extend(self.game(), Some(kind));
        let is_or_was_paper = [kind, before.kind()].contains(&PieceKind::Paper);
        self.remove(|key| match key {
            Key::Material => is_or_was_paper,
            Key::Method | Key::Model | Key::Thickness | Key::Back => kind == PieceKind::Paper,
            _ => key.follows().contains(&Follows::KindOfPiece),
        });
        self.drop_what_no_longer_applies(&before, &[]);
    }

    /// A method or a machine, by its word. A laser brings its stock, and takes it away again.
    pub fn choose_maker(&mut self, word: &str) {
        let before = self.clone();
        let method = Method::parse(word).ok();
        let (key, other) =
            if method.is_some() { (Key::Method, Key::Model) } else { (Key::Model, Key::Method) };
        self.put(other, "");
        self.put(key, word);
        let settings = self.settings();
        let is_laser = resolve::firm_method(&settings) == Some(Method::Laser);
        if is_laser != (resolve::material(&settings) == Material::Laser) {
            let needs_saying = is_laser && method.is_some();
            self.put(Key::Material, if needs_saying { "laser" } else { "" });
            self.remove(|key| {
                key.follows().contains(&Follows::Given(Key::Material)) && key != Key::Method
            });
            self.put(Key::Thickness, "");
        }
        self.drop_what_no_longer_applies(&before, &[key, Key::Material]);
    }

    /// The track need not work yet.
    pub fn draw_track(&mut self, game: &'static Game, track: &Track) -> Result<()> {
        let text = OwnTrack(SoundTrack::trusted(track.clone())).text();
        OwnTrack::draft(&text)?;
        self.choose_game(game);
        self.put(Key::Layout, "");
        self.put(Key::Track, &text);
        let colours = self.settings().seat_colours;
        self.remove(|key| {
            key == Key::SeatColours
                && colours.as_ref().is_some_and(|it| it.colours.len() != track.seats)
        });
        Ok(())
    }

    /// What was measured on that board says nothing of the next.
    fn drop_track(&mut self) {
        if self.get(Key::Track).is_some() {
            self.remove(|key| [Key::Track, Key::Pitch].contains(&key));
        }
    }

    /// Another board's holes and colours.
    pub fn start_from(&mut self, layout: &Layout) {
        self.drop_track();
        self.choose_game(layout.game());
        let settings = Settings::of_layout(layout);
        for key in [Key::Layout, Key::Track, Key::SeatColours] {
            self.put(key, &settings.spelled(key).unwrap_or_default());
        }
    }

    fn extend(&mut self, game: &'static Game, kind: Option<PieceKind>) {
        self.extends = kind.map(|kind| &game.built_ins[kind as usize]);
        self.put(Key::Game, if kind.is_some() { "" } else { game.key });
    }

    /// Takes out each value that now contradicts the rest or means nothing, but none of `chosen`.
    fn drop_what_no_longer_applies(&mut self, before: &Self, chosen: &[Key]) {
        let design = |it: &Self| it.readable().recipe().and_then(|recipe| recipe.design());
        let is_spare = |it: &Self, key: &Key| it.get(*key).is_some() && !chosen.contains(key);
        let after = loop {
            let error = match design(self) {
                Ok(design) => break design,
                Err(error) => error,
            };
            let blamed = Key::ALL.iter().find(|key| error.setting() == Some((**key).into()));
            let Some(&blamed) = blamed.filter(|key| is_spare(self, key)) else { return };
            self.put(blamed, "");
        };
        let Ok(before) = design(before) else { return };
        let [was, is] = [&before, &after].map(Settings::in_force);
        let is_of_a_seat = |key: Key| key.setting().section == Section::Colours;
        self.remove(|key| {
            was.has(key) && !is.has(key) && !is_of_a_seat(key) && !chosen.contains(&key)
        });
    }

    /// Sizes that metric shops sell, in place of the inch sizes that follow from a built-in board.
    /// Empty unless the page is in millimetres.
    pub fn metric_sizes(&self, design: &Design, units: Units) -> Vec<Change> {
        const SHEETS: [f64; 9] = [3.0, 4.0, 5.0, 6.0, 9.0, 12.0, 15.0, 18.0, 22.0];
        let sheet = design.stock.thickness();
        let sold = SHEETS.into_iter().rfind(|&mm| mm < 1.06 * sheet).unwrap_or(sheet);
        let is_sized =
            [Key::Size, Key::Pitch, Key::Pages].iter().any(|&key| self.get(key).is_some());
        let is_paper = design.is_paper();
        let shank = if let super::Piece::Peg { shank } = design.piece { Some(shank) } else { None };
        let sizes = [
            (Key::Pitch, (!is_sized).then_some(design.pitch), (design.pitch / 2.5).round() * 2.5),
            (Key::Piece, (!is_paper).then_some(design.piece_width), design.piece_width.round()),
            (Key::Shank, shank, shank.unwrap_or(0.0).round()),
            (Key::Thickness, (!is_paper).then_some(sheet), sold),
            (Key::Frame, design.stock.frame(), 12.0),
        ];
        let is_of_inches = |key: Key, mm: f64| {
            (2.0 * mm).fract() != 0.0 && (self.extends.is_none() || self.get(key).is_none())
        };
        let change = |(key, now, metric): (Key, Option<f64>, f64)| {
            now.filter(|&mm| units == Units::Millimetres && is_of_inches(key, mm))?;
            Some(key.to(Length::millimetres(metric)))
        };
        sizes.into_iter().filter_map(change).collect()
    }
}
