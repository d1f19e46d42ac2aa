//! The sheets that there are, which boards have them, and the formats that they come in.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::design::Design;
use crate::formats::Format::{self, Csv, Dxf, Gcode, Pdf, Stl, Svg, ThreeMf};
use crate::message::{self, Term};
use crate::print::{Page, Template};
use crate::sheets::{
    Part, Sheet, counters, coupon, cut, drill, engrave, guide, jig, paint, play, rules, test_game,
};
use crate::{Recipe, Result};

pub(super) type DrawTemplate = fn(&Sheet) -> Result<Template>;
pub(super) type DrawParts = fn(&Sheet) -> Result<Vec<Part>>;

/// How a sheet is drawn, which settles the formats it comes in.
#[derive(Clone, Copy)]
pub(super) enum Draw {
    Document(fn(&Sheet) -> Result<Vec<Page>>),
    Template(DrawTemplate),
    Parts(DrawParts),
    /// A template to print, or a part for a machine to cut.
    Either(DrawTemplate, DrawParts),
    /// Not drawn at all, but built as a mesh.
    Solid,
}

/// In the order that their files are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum SheetKind {
    Drill,
    Paint,
    Play,
    Counters,
    Guide,
    Rules,
    TestGame,
    Cut,
    Engrave,
    Solid,
    Jig,
    Coupon,
}

impl SheetKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// As the designer calls it.
    fn label(self) -> &'static str {
        match self {
            Self::Drill => "drill template",
            Self::Paint => "colour map",
            Self::Play => "paper board",
            Self::Counters => "counters",
            Self::Guide => "build guide",
            Self::Rules => "rules",
            Self::TestGame => "test game",
            Self::Cut => "cutting file",
            Self::Engrave => "engraving program",
            Self::Solid => "solid",
            Self::Jig => "jig",
            Self::Coupon => "trial strip",
        }
    }

    fn about(self) -> &'static str {
        match self {
            Self::Drill => "1:1 template to tape on, punch and drill through",
            Self::Paint => "1:1 map of the colours and the ink lines",
            Self::Play => "the finished paper board",
            Self::Counters => "discs to cut out",
            Self::Guide => "how to build this very board",
            Self::Rules => "the rules on one page",
            Self::TestGame => "a short game to follow by hand on the finished board",
            Self::Cut => "geometry alone, for a laser or CNC router",
            Self::Engrave => "the lines, outlines and inscription, for a V bit",
            Self::Solid => "the board as a solid, for a 3D printer or CAM",
            Self::Jig => "the holes sized for a router's guide bushing, or to drill through",
            Self::Coupon => "the trial strip: holes of several sizes, to try on scrap",
        }
    }

    pub(super) fn draw(self) -> Draw {
        match self {
            Self::Drill => Draw::Template(|sheet| Ok(drill::draw(sheet))),
            Self::Paint => Draw::Template(|sheet| Ok(paint::draw(sheet))),
            Self::Play => Draw::Template(|sheet| Ok(play::draw(sheet))),
            Self::Counters => Draw::Document(counters::draw),
            Self::Guide => Draw::Document(|sheet| Ok(guide::draw(sheet))),
            Self::Rules => Draw::Document(|sheet| Ok(rules::draw(sheet))),
            Self::TestGame => Draw::Document(test_game::draw),
            Self::Cut => Draw::Parts(cut::parts),
            Self::Engrave => Draw::Parts(engrave::parts),
            Self::Solid => Draw::Solid,
            Self::Jig => Draw::Either(jig::draw, jig::parts),
            Self::Coupon => {
                Draw::Either(|sheet| Ok(coupon::draw(sheet)), |sheet| Ok(coupon::parts(sheet)))
            }
        }
    }

    pub fn formats(self) -> &'static [Format] {
        match self.draw() {
            Draw::Document(_) => &[Pdf],
            Draw::Template(_) => &[Svg, Pdf],
            Draw::Parts(_) if self == Self::Engrave => &[Gcode],
            Draw::Parts(_) => &[Svg, Dxf, Gcode, Csv],
            Draw::Either(..) => &[Svg, Pdf, Dxf, Gcode],
            Draw::Solid => &[Stl, ThreeMf],
        }
    }

    /// The formats it gets when none is named.
    pub(super) fn usual_formats(self) -> &'static [Format] {
        match self.draw() {
            Draw::Document(_) | Draw::Template(_) => self.formats(),
            Draw::Parts(_) if self == Self::Engrave => self.formats(),
            Draw::Parts(_) => &[Svg, Dxf],
            Draw::Either(..) => &[Pdf],
            Draw::Solid => &[ThreeMf],
        }
    }

    /// Paper has nothing for a machine to cut.
    pub(super) fn is_possible(self, on_paper: bool) -> bool {
        match self.draw() {
            Draw::Document(_) | Draw::Template(_) => true,
            Draw::Parts(_) | Draw::Either(..) | Draw::Solid => !on_paper,
        }
    }

    /// Whether to offer it. A laser scores its own lines, and holes alone leave none to engrave.
    pub fn suits(self, design: &Design) -> bool {
        let can_engrave = !design.is_cut_by_laser() && design.print.outline;
        self.is_possible(design.is_paper()) && (self != Self::Engrave || can_engrave)
    }

    /// Whether it is made when no sheet is named.
    pub(super) fn is_usual(self, on_paper: bool) -> bool {
        match self {
            Self::Rules => true,
            Self::Drill | Self::Paint | Self::Guide => !on_paper,
            Self::Play | Self::Counters => on_paper,
            Self::TestGame | Self::Cut | Self::Engrave | Self::Solid | Self::Jig | Self::Coupon => {
                false
            }
        }
    }
}

impl From<SheetKind> for message::Part {
    fn from(sheet: SheetKind) -> Self {
        Self::Sheet(Term::new(sheet.name(), sheet.label()))
    }
}

/// A sheet that a board can have.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct SheetInfo {
    /// As the `sheet` option takes it.
    pub name: &'static str,
    /// What it is.
    pub about: &'static str,
    /// As the `format` option takes them.
    pub formats: Vec<&'static str>,
    /// Whether it is made when no sheet is named.
    pub by_default: bool,
}

impl Recipe {
    /// The sheets this board can have.
    pub fn sheets(&self) -> Result<Vec<SheetInfo>> {
        let design = self.design()?;
        let info = |kind: &SheetKind| SheetInfo {
            name: kind.name(),
            about: kind.about(),
            formats: kind.formats().iter().map(|format| format.name()).collect(),
            by_default: kind.is_usual(design.is_paper()),
        };
        Ok(SheetKind::ALL.iter().filter(|kind| kind.suits(&design)).map(info).collect())
    }
}
