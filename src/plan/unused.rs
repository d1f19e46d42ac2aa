//! Names each setting that the user gave and that changes nothing, so that none is dropped in silence.

use super::SheetKind::{self, Coupon, Cut, Jig, Solid};
use super::{Face, MakeOptions, Output};
use crate::Error;
use crate::board::Colour;
use crate::design::{Design, Key, Method, Settings};
use crate::formats::Format::{self, Dxf, Gcode, Png, Svg};
use crate::machining::Work;
use crate::message::{Message, message};

/// A setting that only repeats its default is not worth a word.
pub(super) fn warnings(face: &Face, options: &MakeOptions) -> Vec<Error> {
    let kit = Wanted { design: &face.design, face, options };
    let in_force = Settings::in_force(&face.design);
    let is_the_default = |key: Key| {
        let without = face.recipe.without(key).design();
        // A model of another method is not in force, and so would look like none.
        key != Key::Model
            && in_force.has(key)
            && without.is_ok_and(|it| Settings::in_force(&it).spelled(key) == in_force.spelled(key))
    };
    let warning = |key: Key| {
        let why = kit.why_unused(key).filter(|_| !is_the_default(key))?;
        Some(Error::new(message!(key, " is not used: ", why)).with_hint("leave it out").about(key))
    };
    face.recipe.written().keys().filter_map(warning).collect()
}

/// The files that are asked for, with those that the board gets by default: a board file's
/// settings are not at fault when one sheet is made by itself.
struct Wanted<'a> {
    design: &'a Design,
    face: &'a Face,
    options: &'a MakeOptions,
}

impl Wanted<'_> {
    fn has(&self, sheet: SheetKind) -> bool {
        self.face.has(sheet) || sheet.is_default(self.design)
    }

    fn has_accessory_as(&self, formats: &[Format]) -> bool {
        let outputs = self.face.outputs.iter();
        outputs
            .filter(|it| [Jig, Coupon].contains(&it.sheet))
            .any(|it| formats.contains(&it.format))
    }

    fn is_routed(&self) -> bool {
        self.design.method == Method::Router
            || (self.has_accessory_as(&[Gcode]) && !self.design.is_cut_by_laser())
    }

    fn is_burnt(&self) -> bool {
        let is_asked = self.face.outputs.iter().any(|output| output.format == Gcode);
        self.design.is_cut_by_laser()
            && (is_asked
                || (self.design.method == Method::Laser && self.design.machine.model.is_none()))
    }

    /// Whether there is a drawing for a machine. A named router gets one only if it is asked for.
    fn is_drawn(&self) -> bool {
        let mut formats = self.options.formats_of(Cut, self.design);
        formats.extend(MakeOptions::default().formats_of(Cut, self.design));
        let is_a_drawing = |format: &Format| !matches!(format, Gcode | Format::Csv);
        (self.has(Cut) && formats.iter().any(is_a_drawing)) || self.has_accessory_as(&[Svg, Dxf])
    }

    fn made_how(&self) -> &'static str {
        match self.design.method {
            Method::Paper => "this board is paper",
            Method::Hand => "this board is made by hand",
            Method::Router => "this board is made on a router",
            Method::Laser => "this board is made by laser",
            Method::Printer => "this board is made on a 3D printer",
        }
    }

    /// `None` if it is used.
    fn why_unused(&self, key: Key) -> Option<Message> {
        let design = self.design;
        let unless = |is_used: bool, why: Message| (!is_used).then_some(why);
        let only_for = |is_used: bool, what: &str| {
            unless(is_used, format!("it is for {what}, and {}", self.made_how()).into())
        };
        let only_in = |sheet: SheetKind| {
            unless(
                self.has(sheet),
                message!("it is for ", sheet, ", which is not among these files"),
            )
        };
        let seated = |colour: Colour| {
            let faces = [design].into_iter().chain(design.back.as_deref());
            let has_a_seat = faces.into_iter().any(|face| face.board.seats.contains(&colour));
            unless(has_a_seat, format!("this board has no {colour} seat").into())
        };
        let is_machined = !matches!(design.method, Method::Paper | Method::Hand);
        let has_a_program = self.is_routed() || self.is_burnt();
        let inscribed =
            || unless(!design.inscription.is_empty(), "the board has no inscription".into());
        let routed = || only_for(self.is_routed(), "a CNC router");
        let drawn = || only_for(self.is_drawn(), "a cutting SVG, DXF or PDF");
        let outlined =
            || unless(design.print.outline, "the machine files have only the holes".into());
        match key {
            Key::Game | Key::Title | Key::Inscription | Key::Font | Key::Layout | Key::Track => {
                None
            }
            Key::Material | Key::Method | Key::Shape | Key::Size | Key::Corner | Key::Back => None,
            Key::Storage | Key::Pitch | Key::Piece | Key::Shank | Key::Hole | Key::Thickness => {
                None
            }
            Key::Depth | Key::Frame | Key::Bit | Key::Middle | Key::Ink => None,
            Key::HouseRule(_) | Key::RulesNote | Key::RulesText => None,
            Key::Paper | Key::Margin | Key::Pages | Key::Mono | Key::AmountOfInk | Key::Units => {
                None
            }
            Key::SeatColours | Key::Measured => None,
            Key::InscriptionAt | Key::InscriptionHeight | Key::InscriptionRoom => inscribed(),
            Key::Box | Key::Finish | Key::Maker => None,
            Key::BackLayout => unless(design.back.is_some(), "the board has no back".into()),
            Key::Spur => {
                let without = self.face.recipe.without(key).design();
                let sets_a_size =
                    without.is_ok_and(|it| it.stock.bore().cutter != design.stock.bore().cutter);
                unless(design.is_spurred() || sets_a_size, "no flat drill makes these holes".into())
            }
            Key::Red => seated(Colour::Red),
            Key::Orange => seated(Colour::Orange),
            Key::Yellow => seated(Colour::Yellow),
            Key::Green => seated(Colour::Green),
            Key::Blue => seated(Colour::Blue),
            Key::Violet => seated(Colour::Violet),
            Key::Model => {
                let named = self.face.recipe.written().model.flatten()?;
                only_for(design.machine.model.is_some(), &format!("a {}", named.method().noun()))
            }
            // A ball's size shapes the hole, whoever guides it.
            Key::Tool if design.machine.tool == Some(design.stock.bore().cutter) => None,
            Key::Tool | Key::Feed | Key::PlungeFeed | Key::Spindle | Key::StepDown => routed(),
            Key::SafeHeight | Key::ClampHeight | Key::CutOutline => routed(),
            Key::EndMill => routed().or_else(|| {
                let is_its = |work| self.face.operations.cutter(work) == Some(design.end_mill());
                let works = [Work::Pins, Work::Storage, Work::Rough, Work::Holes, Work::Outline];
                let is_used = works.into_iter().any(is_its) || self.has_accessory_as(&[Gcode]);
                unless(is_used, "this job has no cut for that tool".into())
            }),
            Key::Overcut => routed().or_else(|| {
                let goes_through = design.stock.floor().is_none() || design.cuts_outline();
                unless(goes_through || self.has(Jig), "this job cuts nothing right through".into())
            }),
            Key::Kerf => only_for(self.is_drawn() || self.is_burnt(), "a laser"),
            Key::Clearance if self.has_accessory_as(&[Format::Stl, Format::ThreeMf]) => None,
            Key::Clearance => only_in(Solid),
            Key::Bushing | Key::JigThickness => only_in(Jig),
            Key::Bed => {
                only_for(is_machined || self.has_accessory_as(&[Svg, Dxf, Gcode]), "a machine")
            }
            Key::Split => only_for(is_machined, "a machine").or_else(|| {
                unless(self.face.split().is_some(), "the board fits the bed in one piece".into())
            }),
            Key::Outline => {
                only_for(is_machined || self.has_accessory_as(&[Svg, Dxf, Gcode]), "a machine")
            }
            Key::Origin => {
                let has_one = |it: &Output| [Dxf, Gcode, Format::Csv].contains(&it.format);
                let is_used = has_a_program || self.face.outputs.iter().any(has_one);
                unless(
                    is_used,
                    "it is for G-code, a DXF or a CSV, and none is among these files".into(),
                )
            }
            Key::RapidFeed | Key::Acceleration => only_for(has_a_program, "G-code"),
            Key::LaserPower | Key::LaserSpeed | Key::LaserPasses | Key::FullPower => unless(
                self.is_burnt(),
                "it is for a GRBL laser's G-code, which is not among these files".into(),
            ),
            Key::ScorePower | Key::ScoreSpeed | Key::ScorePasses => {
                self.why_unused(Key::LaserPower).or_else(outlined)
            }
            Key::EngraveDepth | Key::EngraveAngle => {
                only_for(design.method == Method::Router, "a CNC router").or_else(outlined)
            }
            Key::HoleColour => drawn(),
            Key::OutlineColour | Key::ScoreColour => drawn().or_else(outlined),
            Key::EngraveColour => {
                drawn().or_else(outlined).or_else(|| inscribed().filter(|_| !design.is_bare()))
            }
            Key::Labels | Key::Bleed => only_for(design.is_paper(), "a paper board"),
            Key::Dpi => {
                let has_a_png = self.face.outputs.iter().any(|output| output.format == Png);
                unless(has_a_png, "it is for a PNG, which is not among these files".into())
            }
        }
    }
}
