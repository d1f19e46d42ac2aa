//! The sheets that there are, the formats that they come in, and which of them to write.

use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::design::{Design, FORMAT, Key, Material, Method, Piece, SHEET};
use crate::formats::Format::{self, Csv, Dxf, Gcode, Pdf, Png, Stl, Svg, ThreeMf};
use crate::input::{choose, spoken_list};
use crate::message::{Part, Term, message};
use crate::{Error, Recipe, Result};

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
    Card,
    TestGame,
    Engrave,
    Cut,
    Solid,
    Box,
    Pieces,
    Jig,
    Coupon,
}

impl SheetKind {
    pub const ALL: &[Self] = Self::VARIANTS;

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the designer calls it, and what it is.
    pub fn words(self) -> (&'static str, &'static str) {
        use SheetKind::*;
        match self {
            Drill => ("drill template", "1:1 template to tape on, punch and drill through"),
            Paint => ("colour map", "1:1 map of the colours and the ink lines"),
            Play => ("paper board", "the finished paper board"),
            Counters => ("counters", "discs to cut out"),
            Guide => ("build guide", "how to build this very board"),
            Rules => ("rules", "the rules in force"),
            Card => ("rules card", "the rules on a two-sided card, to cut out"),
            Box => ("box", "the box that the board is the lid of, for a laser or a 3D printer"),
            Pieces => ("pegs", "pegs for a 3D printer, a plate for each colour"),
            TestGame => ("test game", "a short game to follow by hand on the finished board"),
            Cut => ("cutting file", "geometry alone, for a laser or CNC router"),
            Engrave => ("engraving program", "the lines, outlines and inscription, for a V bit"),
            Solid => ("solid", "the board as a solid, for a 3D printer or CAM"),
            Jig => ("jig", "the holes sized for a router's guide bushing, or to drill through"),
            Coupon => ("trial strip", "the trial strip: holes of several sizes, to try on scrap"),
        }
    }

    pub fn formats(self) -> &'static [Format] {
        match self {
            Self::Drill => &[Svg, Pdf],
            Self::Paint | Self::Play => &[Svg, Pdf, Png],
            Self::Counters | Self::Guide | Self::Rules | Self::Card | Self::TestGame => &[Pdf],
            Self::Cut => &[Svg, Pdf, Dxf, Gcode, Csv],
            Self::Engrave => &[Gcode],
            Self::Solid | Self::Pieces => &[Stl, ThreeMf],
            Self::Jig => &[Svg, Pdf, Dxf, Gcode],
            Self::Box | Self::Coupon => &[Svg, Pdf, Dxf, Gcode, Stl, ThreeMf],
        }
    }

    /// The formats that it gets when none is named.
    fn default_formats(self) -> &'static [Format] {
        use SheetKind::*;
        match self {
            Drill | Paint | Play => &[Svg, Pdf],
            Engrave => self.formats(),
            Counters | Guide | Rules | Card | TestGame | Jig | Coupon => &[Pdf],
            Cut | Box => &[Svg, Dxf],
            Solid | Pieces => &[ThreeMf],
        }
    }

    /// Whether it is the board itself at true size, to print.
    pub fn is_template(self) -> bool {
        matches!(self, Self::Drill | Self::Paint | Self::Play)
    }

    /// Whether its programs are those that make the board.
    pub fn is_the_job(self) -> bool {
        matches!(self, Self::Cut | Self::Engrave)
    }

    /// Whether it is another thing than the board, though made for it.
    pub fn is_accessory(self) -> bool {
        matches!(self, Self::Box | Self::Pieces | Self::Jig | Self::Coupon)
    }

    /// Those of its formats that suit this design.
    fn formats_for(self, design: &Design) -> Vec<Format> {
        let is_solid = |format: &Format| Self::Solid.formats().contains(format);
        let suits = |format: &Format| match self {
            Self::Box => is_solid(format) == (design.method == Method::Printer),
            Self::Coupon => !is_solid(format) || design.method == Method::Printer,
            _ => true,
        };
        self.formats().iter().copied().filter(suits).collect()
    }

    /// Why this method has no use for the sheet. A router's CAM program can take a solid.
    fn misuse(self, design: &Design) -> Option<Error> {
        let is_sheet = design.stock.material() == Material::Laser;
        if self == Self::Box && matches!(design.method, Method::Hand | Method::Router) {
            let error =
                Error::new("this box is made of sawn strips, and so has no file of its own");
            let hint = message!(
                "its cut list is in ",
                Self::Guide,
                "; a laser's or a 3D printer's box has files"
            );
            return Some(error.with_hint(hint).about(SHEET));
        }
        let (can, word) = match (self, design.method) {
            (Self::Solid, Method::Hand | Method::Laser) => ("a 3D printer", "printer"),
            (Self::Cut, Method::Hand | Method::Printer) if is_sheet => ("a laser", "laser"),
            (Self::Cut | Self::Engrave, Method::Hand | Method::Printer) => ("a router", "router"),
            _ => return None,
        };
        let made = match design.method {
            Method::Laser => "by laser",
            Method::Printer => "on a 3D printer",
            Method::Hand | Method::Paper | Method::Router => "by hand",
        };
        let message = format!("the {} is for {can}, and this board is made {made}", self.words().0);
        Some(Error::new(message).with_fix(vec![Key::Method.to(word)]).about(Key::Method))
    }

    /// Why this design can have no such sheet.
    fn refusal(self, design: &Design) -> Option<Error> {
        let error = if design.is_paper() && self.formats().iter().any(|it| it.is_for_machines()) {
            not_on_paper(format!("`{}` sheet", self.name()))
        } else if self == Self::Box && !design.is_boxed {
            Error::new("this board has no box").with_fix(vec![Key::Box.to(true)])
        } else if self == Self::Pieces && design.piece == Piece::Marble {
            Error::new("marbles cannot be printed, and this board has no pegs")
                .with_hint("choose a board for golf tees, such as star-peg")
        } else if self == Self::Engrave && design.is_cut_by_laser() {
            Error::new("the `engrave` sheet is for a router, and this board is for a laser")
                .with_hint(message!(
                    "the laser's `cut` program scores the lines itself; for a router, use ",
                    Key::Method.to("router")
                ))
        } else if self == Self::Engrave && !design.print.outline {
            Error::new(message!(
                Key::Outline.to(false),
                " keeps only the holes, so nothing is left to engrave"
            ))
            .with_hint(message!("keep the outline, or trace the lines from ", Self::Paint))
        } else {
            return None;
        };
        Some(error.about(SHEET))
    }

    /// Whether it is made when no sheet is named.
    pub fn is_default(self, design: &Design) -> bool {
        match self {
            Self::Rules => true,
            Self::Drill | Self::Paint | Self::Guide => !design.is_paper(),
            Self::Play | Self::Counters => design.is_paper(),
            Self::Engrave => design.method == Method::Router && design.print.outline,
            Self::Cut => matches!(design.method, Method::Router | Method::Laser),
            Self::Solid | Self::Coupon => design.method == Method::Printer,
            Self::Box => {
                design.is_boxed && matches!(design.method, Method::Laser | Method::Printer)
            }
            Self::Pieces => design.prints_pegs(),
            Self::Card => design.is_boxed || !design.maker.is_empty(),
            Self::TestGame | Self::Jig => false,
        }
    }
}

impl From<SheetKind> for Part {
    fn from(sheet: SheetKind) -> Self {
        Self::Sheet(Term::new(sheet.name(), sheet.words().0))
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
            about: kind.words().1,
            formats: kind.formats_for(&design).iter().map(|format| format.name()).collect(),
            by_default: kind.is_default(&design),
        };
        Ok(SheetKind::ALL.iter().filter(|kind| self.can_have(**kind, &design)).map(info).collect())
    }

    fn can_have(&self, sheet: SheetKind, design: &Design) -> bool {
        sheet.refusal(design).is_none()
            && ((self.leaves_method_open() && sheet != SheetKind::Box)
                || sheet.misuse(design).is_none())
    }
}

/// Which files [`make`](crate::make()) writes.
#[derive(Clone, Debug, Default)]
pub struct MakeOptions {
    pub(crate) sheets: Vec<SheetKind>,
    pub(crate) formats: Vec<Format>,
}

impl MakeOptions {
    /// The options that [`set`](Self::set) takes.
    pub const NAMES: &[&str] = &[SHEET.name, FORMAT.name];

    /// Names the sheets or the formats, with commas: `set("format", "svg,pdf")`.
    pub fn set(&mut self, option: &str, value: &str) -> Result<&mut Self> {
        if choose("option", option, &[SHEET, FORMAT], |it| it.name)? == SHEET {
            self.sheets = list(SHEET, value, SheetKind::ALL, SheetKind::name)?;
        } else {
            self.formats = list(FORMAT, value, &Format::ALL, Format::name)?;
        }
        Ok(self)
    }

    /// One sheet, in its default formats.
    pub(crate) fn only(sheet: SheetKind) -> Self {
        Self { sheets: vec![sheet], formats: Vec::new() }
    }

    /// What the design's method starts from: the template to print, or the machine's own files.
    pub(crate) fn main_files(design: &Design) -> Self {
        let is_for_machines =
            |sheet: &SheetKind| sheet.formats().iter().any(|it| it.is_for_machines());
        let of_machine = SheetKind::ALL.iter().copied().filter(|it| it.is_default(design));
        let of_machine = of_machine.filter(is_for_machines).collect();
        let (sheets, formats) = match design.method {
            Method::Paper => (vec![SheetKind::Play], vec![Pdf]),
            Method::Hand => (vec![SheetKind::Drill], vec![Pdf]),
            Method::Router => (of_machine, vec![Gcode]),
            Method::Laser | Method::Printer => (of_machine, Vec::new()),
        };
        Self { sheets, formats }
    }

    /// What a download of these sheets is called after.
    pub(crate) fn main_sheet(&self) -> Option<SheetKind> {
        self.sheets.iter().rfind(|sheet| !sheet.is_accessory()).or(self.sheets.last()).copied()
    }

    /// The machine that these files are for, which is the method unless the design has one.
    pub(crate) fn implied_method(&self) -> Option<Method> {
        let has = |sheet| self.sheets.contains(&sheet);
        // Whoever makes a jig on a machine still drills the board by hand.
        let cuts =
            |format: &Format| format.is_for_machines() && SheetKind::Cut.formats().contains(format);
        let is_cut = self.formats.iter().any(cuts) && !has(SheetKind::Jig);
        let is_routed = is_cut || has(SheetKind::Cut) || has(SheetKind::Engrave);
        is_routed.then_some(Method::Router).or(self.wants_a_solid().then_some(Method::Printer))
    }

    fn wants_a_solid(&self) -> bool {
        let is_its = |format| SheetKind::Solid.formats().contains(format);
        self.sheets.contains(&SheetKind::Solid) || self.formats.iter().any(is_its)
    }

    /// A format brings in its sheet even where that is not the method's, to be made or refused.
    fn implies(&self, sheet: SheetKind) -> bool {
        let brings_it =
            |format: &Format| format.is_for_machines() && sheet.formats().contains(format);
        matches!(sheet, SheetKind::Cut | SheetKind::Solid) && self.formats.iter().any(brings_it)
    }

    pub(super) fn formats_of(&self, sheet: SheetKind, design: &Design) -> Vec<Format> {
        let of_model = design.machine.model.map(|model| model.formats);
        let is_printed_in_3d = design.method == Method::Printer
            && (sheet == SheetKind::Box
                || (sheet == SheetKind::Coupon
                    && (self.sheets.is_empty() || self.formats.is_empty())));
        if is_printed_in_3d {
            return self.formats_of(SheetKind::Solid, design);
        } else if !self.formats.is_empty() {
            // Asking for the printed sheets as PDF does not ask for a laser's.
            let is_printed = |other: &SheetKind| *other != sheet && other.formats().contains(&Pdf);
            let has_another =
                self.formats.iter().any(|it| *it != Pdf && sheet.formats().contains(it));
            let is_for_others = has_another && self.sheets.iter().any(is_printed);
            let takes_pdf = !matches!(sheet, SheetKind::Cut | SheetKind::Box)
                || of_model.is_some_and(|formats| formats.contains(&Pdf))
                || (self.sheets.contains(&sheet) && !is_for_others);
            let is_asked =
                |format: &Format| self.formats.contains(format) && (*format != Pdf || takes_pdf);
            return sheet.formats_for(design).into_iter().filter(is_asked).collect();
        }
        match (sheet, of_model) {
            (
                SheetKind::Cut | SheetKind::Box | SheetKind::Jig | SheetKind::Coupon,
                Some(formats),
            ) => formats.to_vec(),
            // A router's own files are its programs.
            (SheetKind::Cut, None) if self.sheets.is_empty() && design.method == Method::Router => {
                vec![Svg, Dxf, Gcode]
            }
            _ => sheet.default_formats().to_vec(),
        }
    }

    /// Each sheet to write, with its formats. A named sheet or format that would yield nothing is an
    /// error. The front answers for the box and the pegs.
    pub(super) fn select(
        &self,
        design: &Design,
        is_back: bool,
    ) -> Result<Vec<(SheetKind, Vec<Format>)>> {
        let paper = design.is_paper();
        if let Some(format) = self.formats.iter().find(|format| paper && format.is_for_machines()) {
            return Err(
                not_on_paper(format!("holes to cut, so no {} file", format.name())).about(FORMAT)
            );
        }
        let wanted = |sheet: &SheetKind| match self.sheets.is_empty() {
            true => sheet.is_default(design) || self.implies(*sheet),
            false => self.sheets.contains(sheet),
        };
        let mut chosen = Vec::new();
        for sheet in SheetKind::ALL.iter().copied().filter(wanted) {
            let is_judged = !is_back || !matches!(sheet, SheetKind::Box | SheetKind::Pieces);
            if let Some(refusal) =
                sheet.refusal(design).or(sheet.misuse(design)).filter(|_| is_judged)
            {
                return Err(refusal);
            }
            let formats = self.formats_of(sheet, design);
            if formats.is_empty() && self.sheets.contains(&sheet) {
                return Err(Error::new(format!(
                    "the `{}` sheet does not come as {}",
                    sheet.name(),
                    listed(&self.formats)
                ))
                .with_hint(format!("it comes as {}", listed(&sheet.formats_for(design))))
                .about(FORMAT));
            }
            chosen.extend((!formats.is_empty()).then_some((sheet, formats)));
        }
        let yields = |format: &&Format| chosen.iter().any(|(_, formats)| formats.contains(format));
        if let Some(format) = self.formats.iter().find(|format| !yields(format)) {
            let offering: Vec<&str> = SheetKind::ALL
                .iter()
                .filter(|sheet| {
                    sheet.formats().contains(format)
                        && !matches!(sheet, SheetKind::Box | SheetKind::Pieces)
                })
                .map(|sheet| sheet.name())
                .collect();
            return Err(Error::new(format!(
                "none of the chosen sheets comes as {}",
                format.name()
            ))
            .with_hint(format!("add the sheet {}", spoken_list(&offering, "or")))
            .about(FORMAT));
        }
        Ok(chosen)
    }
}

fn not_on_paper(what: String) -> Error {
    Error::new(format!("a paper board has no {what}"))
        .with_hint("choose a board for marbles or golf tees")
}

fn listed(formats: &[Format]) -> String {
    spoken_list(&formats.iter().map(|format| format.name()).collect::<Vec<_>>(), "or")
}

/// Words between commas. An empty list is read as one empty word, to get that word's error.
fn list<T: Copy + PartialEq>(
    option: Term,
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<Vec<T>> {
    let words: Vec<&str> = text.split(',').filter(|word| !word.trim().is_empty()).collect();
    let mut items = Vec::new();
    for word in if words.is_empty() { vec![""] } else { words } {
        let item = choose(option.name, word, all, name).map_err(|error| error.about(option))?;
        if !items.contains(&item) {
            items.push(item);
        }
    }
    Ok(items)
}
