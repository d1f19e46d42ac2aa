//! What to photograph.

use std::fmt;

use kurbo::Point;

use super::super::{Fact, INCH, facts};
use super::chance::Chance;

/// How far a hole that is drilled by hand may be from its place, in pitches.
const BY_HAND: f64 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Board {
    Star,
    Cross,
    Ring,
    Wahoo,
    SixArm,
    SmallStar,
    /// The random track of the scene's seed, drilled by hand, with marbles and dice on a tenth of it.
    HomeMade,
    /// The track of `docs/five-wide-cross.toml`, in wood only.
    FiveWide,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Subject {
    Template,
    ColourMap,
    PaperBoard,
    DarkHoles,
    PaleHoles,
    Bowls,
    /// Painted, with a line between neighbours, and bored through so that the table shows.
    LinedThrough,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Missing,
    Extra,
    /// By 8% of the pitch, which is twice the tolerance.
    Wandered,
    /// A whole sheet: by 1 mm, or on a paper board by 8% of the pitch.
    Slipped,
}

/// What leaves a picture with no verdict.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spoiler {
    Pieces,
    Hand,
    Glare,
    Blur,
    OutOfFrame,
    FewPixels,
}

#[derive(Clone, Copy, Debug)]
pub struct Scene {
    pub seed: u64,
    pub board: Board,
    pub subject: Subject,
    pub flaw: Option<Flaw>,
    pub spoiler: Option<Spoiler>,
    pub megapixels: f64,
    /// With knots, painted holes and curled paper; and cropped, sharpened and sent through an app.
    pub is_everyday: bool,
}

impl Subject {
    /// Our name for the sheet, if it is paper.
    pub fn sheet(self) -> Option<&'static str> {
        match self {
            Self::Template => Some("drill"),
            Self::ColourMap => Some("paint"),
            Self::PaperBoard => Some("play"),
            Self::DarkHoles | Self::PaleHoles | Self::Bowls | Self::LinedThrough => None,
        }
    }
}

impl Scene {
    pub fn new(seed: u64, board: Board, subject: Subject) -> Self {
        Self {
            seed,
            board,
            subject,
            flaw: None,
            spoiler: None,
            megapixels: 3.0,
            is_everyday: false,
        }
    }

    pub fn with(self, flaw: Flaw) -> Self {
        Self { flaw: Some(flaw), ..self }
    }

    pub fn everyday(self) -> Self {
        Self { is_everyday: true, ..self }
    }

    pub fn spoiled_by(self, spoiler: Spoiler) -> Self {
        Self { spoiler: Some(spoiler), ..self }
    }

    pub fn pitch(&self) -> f64 {
        if self.subject == Subject::PaperBoard { 1.5 * INCH } else { INCH }
    }

    /// The board, as `make` is asked for it.
    pub(super) fn words(&self) -> &'static str {
        match (self.board, self.subject == Subject::PaperBoard) {
            (Board::Star, false) => "star",
            (Board::Star, true) => "star-jiffy",
            (Board::Cross, false) => "swedish",
            (Board::Cross, true) => "swedish-jiffy",
            (Board::Ring, false) => "swedish layout=ring size=18in pitch=1in",
            (Board::Ring, true) => "swedish-jiffy layout=ring size=27in pitch=1.5in",
            (Board::Wahoo, false) => "wahoo",
            (Board::Wahoo, true) => "wahoo-jiffy",
            (Board::SixArm, false) => "wahoo layout=six-arm",
            (Board::SixArm, true) => "wahoo-jiffy layout=six-arm",
            (Board::SmallStar, false) => "star layout=small",
            (Board::SmallStar, true) => "star-jiffy layout=small",
            (Board::FiveWide | Board::HomeMade, _) => panic!("it is not built in"),
        }
    }

    pub(super) fn holes(&self) -> Vec<Fact> {
        if self.board == Board::HomeMade {
            let chance = &mut Chance::new(self.seed, "drill");
            let hole = |(at, seat): (Point, Option<usize>)| {
                let at = at + chance.direction() * BY_HAND * chance.between(0.0, 1.0).sqrt();
                let colour = seat.map_or("", |seat| {
                    ["yellow", "red", "green", "blue", "orange", "violet"][seat]
                });
                Fact {
                    name: String::new(),
                    at: (at.to_vec2() * self.pitch()).to_point(),
                    colour: colour.into(),
                }
            };
            return super::HomeMade::numbered(self.seed).holes().into_iter().map(hole).collect();
        } else if self.board != Board::FiveWide {
            return facts(self.words(), self.pitch());
        }
        let text = include_str!("../../../../docs/five-wide-cross.toml");
        let file: toml::Table = text.parse().unwrap();
        let part = |name| file["track"][name].clone().try_into::<Vec<(f64, f64)>>().unwrap();
        let seats = |(x, y): (f64, f64)| [(x, y), (y, -x), (-x, -y), (-y, x)];
        let hole = |(x, y): (f64, f64)| {
            let at = Point::new(x * self.pitch(), y * self.pitch());
            Fact { name: String::new(), at, colour: String::new() }
        };
        ["way", "safe", "home"].into_iter().flat_map(part).flat_map(seats).map(hole).collect()
    }
}

/// As a file's name: `007-bowls-star-missing`.
impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let state = match (self.spoiler, self.flaw) {
            (Some(spoiler), _) => format!("spoiled-{spoiler:?}"),
            (None, Some(flaw)) => format!("{flaw:?}"),
            (None, None) => "sound".into(),
        };
        let name = format!("{:03}-{:?}-{:?}-{state}", self.seed, self.subject, self.board);
        out.write_str(&name.to_lowercase())
    }
}

impl Scene {
    /// The survey's scenes. Every six seeds have each subject, and every 18 each board with each.
    /// Of every seven, three are sound, three are flawed and one is spoiled.
    pub fn numbered(seed: u64) -> Self {
        use {Flaw::*, Spoiler::*, Subject::*};
        let (round, place) = (seed as usize / 6, seed as usize % 6);
        let subject = [Template, DarkHoles, ColourMap, PaleHoles, PaperBoard, Bowls][place];
        let board = [Board::Star, Board::Cross, Board::Ring][(round + place / 2) % 3];
        let flaws: &[Flaw] = match subject {
            Template => &[Slipped, Slipped, Slipped, Missing, Extra, Wandered],
            ColourMap | PaperBoard => &[Slipped],
            DarkHoles | PaleHoles | Bowls | LinedThrough => &[Missing, Extra, Wandered, Wandered],
        };
        let (scene, mut chance) = (Self::new(seed, board, subject), Chance::new(seed, "scene"));
        // Four in five are everyday pictures.
        let scene = Self { is_everyday: !seed.is_multiple_of(5), ..scene };
        // Seven shares no factor with 18, so every pair of subject and board meets every state.
        match seed % 7 {
            0 | 2 | 4 => scene,
            1 | 3 | 5 => scene.with(chance.pick(flaws)),
            _ => {
                let spoilers = [Pieces, Hand, Glare, Blur, OutOfFrame, FewPixels];
                scene.spoiled_by(spoilers[(seed / 7 + seed / 42) as usize % 6])
            }
        }
    }
}
