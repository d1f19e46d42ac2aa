//! Every setting, declared once. The flags, `new`, the stored record and the designer read this.
//!
//! House rules have their own table, with the games. A row here starts with its key in a board file, its section, and `FLAG` if the command line has one.
//! `follows` lists what the value is worked out from when the user leaves it out. `in_force`
//! gives the value that a design has, or `None` where the setting does not apply.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Follows::{Given, KindOfPiece, NamedLaser, OnPaper};
use super::numbers::{
    Acceleration, BitAngle, Characters, Dpi, Feed, FullPower, Passes, Percent, Rpm,
};
use super::track::OwnTrack;
use super::value::{
    Allowance, Back, BlankSize, Depth, InscriptionText, LayerColour, LayoutWord, NamedBit, OrAuto,
    OrNone, OwnWords, PageLimit, PieceSize, Title, Value,
};
use super::{Follows, Section, Setting, settings};
use crate::board::Colour;
use crate::design::palette::Paint;
use crate::design::{
    Bit, BlankShape, Bore, Cutter, Design, Finish, FontFile, Ink, InscriptionPlace, Labels, Laser,
    Machine, Material, Method, Model, Origin, Palette, Paper, Piece, Stock, StorageKind, Surface,
};
use crate::games::{Game, HOUSE_RULES, HouseRule, Layout, SeatColours};
use crate::geometry::{Length, Units};
use crate::{Error, Result};

settings! {
    Game, game: &'static Game = "game" in Board {
        label: "Game",
        help: "star, swedish or wahoo",
        in_force: |design| Some(design.game),
    }
    Title, title: Title = "title" in Board, FLAG {
        label: "Title",
        help: "the heading of the sheets, and of a paper board; for words on the wood or in a cut file, see inscription",
        in_force: |design| Some(Title(design.title.clone())),
    }
    Inscription, inscription: InscriptionText = "inscription" in Board, FLAG {
        label: "Inscription",
        help: "a name, a date or a line on the board itself: printed, traced or engraved; \\n starts a new line",
        in_force: |design| Some(InscriptionText(design.inscription.clone())),
    }
    InscriptionAt, inscription_at: InscriptionPlace = "inscription-at" in Board, FLAG {
        label: "Inscription's place",
        help: "auto, top, bottom, corner or rim; auto is upright and centred where there is room",
        in_force: |design| (!design.inscription.is_empty()).then_some(design.inscription_at),
    }
    InscriptionHeight, inscription_height: OrAuto = "inscription-height" in Board, FLAG {
        label: "Height of its capitals",
        help: "the height of the inscription's capitals, or auto",
        in_force: |design| {
            let height = design.inscription_height.map(|mm| design.length(mm));
            (!design.inscription.is_empty()).then_some(OrAuto(height))
        },
    }
    InscriptionRoom, inscription_room: Characters = "inscription-room" in Board, FLAG {
        label: "Room for this many characters",
        help: "places the inscription as if it had this many characters, so that boards with different words match; a batch sets it",
        in_force: |design| {
            let own = design.inscription.chars().count();
            (own > 0).then(|| Characters(design.inscription_room.unwrap_or(own)))
        },
    }
    Font, font: FontFile = "font" in Board, FLAG {
        label: "Font",
        help: "a TTF or OTF file for the title and the inscription, in any script",
        in_force: |design| design.font.as_ref().map(FontFile::by_name),
    }
    Layout, layout: LayoutWord = "layout" in Board, FLAG {
        label: "Layout",
        help: "star: full or small; Swedish: cross or ring; Wahoo: cross or six-arm",
        follows: [Given(Key::Track), Given(Key::Game)],
        in_force: |design| LayoutWord::of(&design.layout),
    }
    SeatColours, seat_colours: Arc<SeatColours> = "seat-colors" in Board, FLAG {
        label: "Seats, clockwise from the bottom",
        help: "the seats' colours, clockwise from the bottom, such as yellow,red,blue,green",
        follows: [Given(Key::Layout), Given(Key::Track), Given(Key::Game)],
        in_force: |design| Some(SeatColours::new(design.layout.colours())),
    }
    Material, material: Material = "material" in Board, FLAG {
        label: "Material",
        help: "hardboard, mdf, plywood, wood, laser or paper",
        follows: [NamedLaser],
        in_force: |design| Some(design.stock.material()),
    }
    Method, method: Method = "method" in Board, FLAG {
        label: "Made by",
        help: "hand, router, laser or printer; it picks the guide",
        follows: [KindOfPiece, Given(Key::Material), Given(Key::Model)],
        in_force: |design| (!design.is_paper()).then_some(design.method),
    }
    Shape, shape: BlankShape = "shape" in Board, FLAG {
        label: "Shape",
        help: "square, round, hexagon or octagon",
        in_force: |design| Some(design.blank.shape),
    }
    Size, size: BlankSize = "size" in Board, FLAG {
        label: "Board size",
        help: "the narrowest way across the blank, or WxH for a rectangle",
        follows: [Given(Key::Pitch), Given(Key::Shape), OnPaper(Key::Piece), OnPaper(Key::Hole)],
        in_force: |design| Some(design.size()),
    }
    Corner, corner: Allowance = "corner" in Board, FLAG {
        label: "Corner radius",
        help: "the radius of the blank's corners",
        follows: [Given(Key::Shape)],
        in_force: |design| {
            let has_corners = design.blank.shape != BlankShape::Round;
            has_corners.then(|| Allowance(design.length(design.blank.corner)))
        },
    }
    Back, back: Back = "back" in Board, FLAG {
        label: "On the back",
        help: "a built-in board for the other face of the blank, or none",
        in_force: Back::of,
    }
    BackLayout, back_layout: LayoutWord = "back-layout" in Board, FLAG {
        label: "The back's layout",
        help: "the layout of the other face, such as ring",
        follows: [Given(Key::Back)],
        in_force: |design| LayoutWord::of(&design.back.as_ref()?.layout),
    }
    Finish, finish: Finish = "finish" in Board, FLAG {
        label: "Finish",
        help: "painted, or bare: no paint, and an engraved symbol for each seat",
        follows: [KindOfPiece],
        in_force: |design| (!design.is_paper()).then_some(design.finish),
    }
    Box, is_boxed: bool = "box" in Board, FLAG {
        label: "The lid of a box for the pieces",
        help: "make the board the lid of a box that holds the pieces, any die and a rules card",
        in_force: |design| (!design.is_paper()).then_some(design.is_boxed),
    }
    Maker, maker: Title = "maker" in Board, FLAG {
        label: "Maker's line, on the rules card",
        help: "a line for the rules card, such as a stall's name",
        in_force: |design| Some(Title(design.maker.clone())),
    }
    Storage, storage: StorageKind = "storage" in Board, FLAG {
        label: "For spare marbles",
        help: "none, wells or gutter: somewhere for spare marbles; the blank grows if it must",
        follows: [KindOfPiece],
        in_force: |design| (design.piece == Piece::Marble).then_some(design.storage_kind),
    }
    RulesNote, rules_note: OwnWords = "rules-note" in Board, FLAG {
        label: "Your own words, added to the rules",
        help: "your own words, added to the rules; \\n starts a new line",
        in_force: |design| Some(OwnWords(design.rules_note.clone())),
    }
    RulesText, rules_text: OwnWords = "rules-text" in Board, FLAG {
        label: "Your own rules, in place of ours",
        help: "your own rules, printed in place of ours; \\n starts a new line",
        in_force: |design| Some(OwnWords(design.rules_text.clone())),
    }
    Pitch, pitch: Length = "pitch" in Stock, FLAG {
        label: "Pitch",
        help: "from one hole's centre to the next",
        follows: [Given(Key::Size), OnPaper(Key::Piece), OnPaper(Key::Hole)],
        in_force: |design| Some(design.length(design.pitch)),
    }
    Piece, piece: PieceSize = "piece" in Board, FLAG {
        label: "Piece size",
        help: "marble, peg's head or counter; on paper also checker, penny, 1-euro...",
        follows: [KindOfPiece, OnPaper(Key::Size), OnPaper(Key::Pitch), OnPaper(Key::Hole)],
        in_force: |design| {
            Some(PieceSize { width: design.length(design.piece_width), counter: None })
        },
    }
    Shank, shank: OrNone<Length> = "shank" in Stock, FLAG {
        label: "Tee shank",
        help: "across a peg's stem, which sets its hole; or none",
        follows: [KindOfPiece],
        in_force: |design| match design.piece {
            Piece::Peg { shank } => Some(OrNone(Some(design.length(shank)))),
            Piece::Marble | Piece::Counter => None,
        },
    }
    Hole, hole: Length = "hole" in Stock, FLAG {
        label: "Hole",
        help: "the hole's width; by default it suits the piece",
        follows: [
            KindOfPiece, Given(Key::Piece), Given(Key::Shank),
            Given(Key::Material), Given(Key::Thickness), OnPaper(Key::Size),
            OnPaper(Key::Pitch)
        ],
        in_force: |design| {
            let cutter = design.stock.bore().cutter;
            let is_dimple = design.machine.tool == Some(cutter);
            Some(design.length(if is_dimple { design.hole() } else { cutter }))
        },
    }
    Thickness, thickness: Length = "thickness" in Stock, FLAG {
        label: "Stock thickness",
        help: "the stock's thickness, as you measure it",
        follows: [KindOfPiece],
        in_force: |design| (!design.is_paper()).then(|| design.length(design.stock.thickness())),
    }
    Depth, depth: Depth = "depth" in Stock, FLAG {
        label: "Hole depth",
        help: "how deep the holes go: a length, or through; on laser stock, a whole number of layers",
        follows: [
            KindOfPiece, Given(Key::Piece), Given(Key::Hole),
            Given(Key::Material), Given(Key::Thickness), NamedLaser
        ],
        in_force: |design| (!design.is_paper()).then(|| match design.stock.bore() {
            Bore { through: true, .. } => Depth::Through,
            Bore { depth, .. } => Depth::Blind(design.length(depth)),
        }),
    }
    Frame, frame: OrNone<Length> = "frame" in Stock, FLAG {
        label: "Frame",
        help: "the square strip under the edges: a length, or none",
        follows: [Given(Key::Material), Given(Key::Shape), Given(Key::Box)],
        in_force: |design| {
            (!design.is_paper() && !design.is_boxed && design.blank.shape != BlankShape::Round)
                .then(|| OrNone(design.stock.frame().map(|mm| design.length(mm))))
        },
    }
    Bit, bit: NamedBit = "bit" in Stock, FLAG {
        label: "Bit",
        help: "flat, end-mill, twist or ball",
        follows: [Given(Key::Material), NamedLaser],
        in_force: |design| drilled(design).map(|bore| match bore.bit {
            Bit::Flat if design.machine.tool_is_end_mill => NamedBit::EndMill,
            Bit::Flat => NamedBit::Flat,
            Bit::Twist => NamedBit::Twist,
            Bit::Ball => NamedBit::Ball,
        }),
    }
    Spur, spur: Allowance = "spur" in Stock, FLAG {
        label: "Centre spur",
        help: "the length of a flat bit's centre spur; by default an ordinary Forstner bit's",
        follows: [Given(Key::Bit), Given(Key::Material), NamedLaser],
        in_force: |design| design.is_spurred().then(|| Allowance(design.length(design.stock.bore().spur))),
    }
    Red, red: Paint = "colors.red" in Colours {
        label: "Red",
        help: "red's paint: a hex code, or a CSS name such as maroon",
        in_force: |design| paint(design, Colour::Red),
    }
    Orange, orange: Paint = "colors.orange" in Colours {
        label: "Orange",
        help: "orange's paint",
        in_force: |design| paint(design, Colour::Orange),
    }
    Yellow, yellow: Paint = "colors.yellow" in Colours {
        label: "Yellow",
        help: "yellow's paint",
        in_force: |design| paint(design, Colour::Yellow),
    }
    Green, green: Paint = "colors.green" in Colours {
        label: "Green",
        help: "green's paint",
        in_force: |design| paint(design, Colour::Green),
    }
    Blue, blue: Paint = "colors.blue" in Colours {
        label: "Blue",
        help: "blue's paint",
        in_force: |design| paint(design, Colour::Blue),
    }
    Violet, violet: Paint = "colors.violet" in Colours {
        label: "Violet",
        help: "violet's paint",
        in_force: |design| paint(design, Colour::Violet),
    }
    Middle, middle: Paint = "colors.middle" in Colours {
        label: "Middle",
        help: "the shared ground; wood is left bare unless this is set",
        in_force: |design| {
            let chosen = design.palette.chosen(Surface::Middle);
            Some(chosen.map_or(Palette::PAPER_MIDDLE, |paint| paint.rgb).into())
        },
    }
    Ink, ink: Paint = "colors.ink" in Colours {
        label: "Ink",
        help: "the lines",
        in_force: |design| Some(design.palette.ink().into()),
    }
    Model, model: Option<&'static Model> = "machine.model" in Machine, FLAG {
        label: "Machine",
        help: "a router or a laser by name, such as shapeoko or glowforge; `list` shows them all",
        follows: [KindOfPiece],
        in_force: |design| Some(machine(design)?.model),
    }
    Tool, tool: Length = "machine.tool" in Machine, FLAG {
        label: "Cutter diameter",
        help: "the router's cutter that finishes the holes; by default an end mill",
        in_force: |design| Some(design.length(hole_cutter(design)?.diameter)),
    }
    EndMill, end_mill: Length = "machine.end-mill" in Machine, FLAG {
        label: "End mill diameter",
        help: "the router's flat cutter for roughing, the outline and pins",
        in_force: |design| hole_cutter(design).map(|_| design.length(design.end_mill().diameter)),
    }
    Kerf, kerf: Allowance = "machine.kerf" in Machine, FLAG {
        label: "Laser kerf",
        help: "the whole width of a laser's cut",
        in_force: |design| Some(Allowance(Length::millimetres(machine(design)?.kerf))),
    }
    Clearance, clearance: Allowance = "machine.clearance" in Machine, FLAG {
        label: "3D print clearance",
        help: "how much wider the solid's holes are, and the gap between its panels; it also eases a printed box's lid",
        in_force: |design| Some(Allowance(Length::millimetres(machine(design)?.clearance))),
    }
    Bushing, bushing: OrNone<Length> = "machine.bushing" in Machine, FLAG {
        label: "Jig bushing",
        help: "across the guide bushing, for the jig; none for a drill-through jig",
        in_force: |design| Some(OrNone(machine(design)?.bushing.map(|mm| design.length(mm)))),
    }
    JigThickness, jig_thickness: Length = "machine.jig-thickness" in Machine, FLAG {
        label: "Jig thickness",
        help: "the jig's stock",
        in_force: |design| Some(design.length(machine(design)?.jig_thickness)),
    }
    Bed, bed: OrNone<[Length; 2]> = "machine.bed" in Machine, FLAG {
        label: "Bed size",
        help: "the work area, as in 600x400mm; a job that does not fit is refused, unless it is split",
        in_force: |design| {
            Some(OrNone(machine(design)?.bed.map(|sides| sides.map(|mm| design.length(mm)))))
        },
    }
    Split, split: bool = "machine.split" in Machine, FLAG {
        label: "Split into panels that fit the bed",
        help: "make a board that is too large for the bed as keyed panels",
        in_force: |design| Some(machine(design)?.split),
    }
    Feed, feed: Feed = "machine.feed" in Machine {
        label: "Feed",
        help: "sideways, while cutting; by default what suits each tool",
        in_force: |design| Some(Feed(hole_cutter(design)?.feed)),
    }
    PlungeFeed, plunge_feed: Feed = "machine.plunge-feed" in Machine {
        label: "Plunge feed",
        help: "straight down",
        in_force: |design| Some(Feed(hole_cutter(design)?.plunge_feed)),
    }
    RapidFeed, rapid_feed: Feed = "machine.rapid-feed" in Machine {
        label: "Rapid feed",
        help: "between cuts; only for the estimate of run time",
        in_force: |design| Some(Feed(machine(design)?.rapid_feed)),
    }
    Acceleration, acceleration: Acceleration = "machine.acceleration" in Machine {
        label: "Acceleration",
        help: "only for the estimate of run time",
        in_force: |design| Some(Acceleration(machine(design)?.acceleration)),
    }
    Spindle, spindle: Rpm = "machine.spindle" in Machine, FLAG {
        label: "Spindle, rpm",
        help: "revolutions a minute; by default what suits the bit",
        in_force: |design| Some(Rpm(hole_cutter(design)?.rpm)),
    }
    SafeHeight, safe_height: Length = "machine.safe-height" in Machine {
        label: "Safe height",
        help: "above the stock, from one cut to the next",
        in_force: |design| Some(Length::millimetres(machine(design)?.safe_height)),
    }
    ClampHeight, clamp_height: Length = "machine.clamp-height" in Machine, FLAG {
        label: "Clamp height",
        help: "of a program's first and last moves, which may cross the clamps",
        in_force: |design| Some(Length::millimetres(machine(design)?.clamp_height)),
    }
    StepDown, step_down: Length = "machine.step-down" in Machine {
        label: "Step down",
        help: "each peck, or turn of a helix",
        in_force: |design| Some(Length::millimetres(hole_cutter(design)?.step_down)),
    }
    Overcut, overcut: Allowance = "machine.overcut" in Machine, FLAG {
        label: "Overcut",
        help: "how far a router's through cuts go into the spoil board",
        in_force: |design| Some(Allowance(Length::millimetres(machine(design)?.overcut))),
    }
    Origin, origin: Origin = "machine.origin" in Machine {
        label: "Origin",
        help: "X0 Y0: centre, or corner (front left)",
        in_force: |design| Some(machine(design)?.origin),
    }
    CutOutline, cut_outline: bool = "machine.cut-outline" in Machine {
        label: "G-code also cuts the board out",
        help: "whether a router cuts the board out; by default, all but a plain rectangle",
        in_force: |design| Some(machine(design)?.cut_outline),
    }
    LaserPower, laser_power: Percent = "machine.laser-power" in Machine {
        label: "Laser: cutting power, %",
        help: "percent of full power, in a laser's G-code",
        in_force: |design| Some(Percent(laser(design)?.cut.percent)),
    }
    LaserSpeed, laser_speed: Feed = "machine.laser-speed" in Machine {
        label: "Laser: cutting speed",
        help: "for holes and the outline, such as 300 mm/min",
        in_force: |design| Some(Feed(laser(design)?.cut.speed)),
    }
    LaserPasses, laser_passes: Passes = "machine.laser-passes" in Machine {
        label: "Laser: cutting passes",
        help: "times round each hole and the outline",
        in_force: |design| Some(Passes(laser(design)?.cut.passes)),
    }
    ScorePower, score_power: Percent = "machine.score-power" in Machine {
        label: "Laser: scoring power, %",
        help: "percent of full power, for lines and lettering",
        in_force: |design| Some(Percent(laser(design)?.score.percent)),
    }
    ScoreSpeed, score_speed: Feed = "machine.score-speed" in Machine {
        label: "Laser: scoring speed",
        help: "for lines and lettering, such as 1500 mm/min",
        in_force: |design| Some(Feed(laser(design)?.score.speed)),
    }
    ScorePasses, score_passes: Passes = "machine.score-passes" in Machine {
        label: "Laser: scoring passes",
        help: "times along each line and letter",
        in_force: |design| Some(Passes(laser(design)?.score.passes)),
    }
    FullPower, full_power: FullPower = "machine.full-power" in Machine {
        label: "Laser: S at full power",
        help: "the controller's greatest S value: $30 in GRBL",
        in_force: |design| Some(FullPower(laser(design)?.full_power)),
    }
    EngraveDepth, engrave_depth: Length = "machine.engrave-depth" in Machine {
        label: "V bit: depth",
        help: "of the engrave sheet's grooves",
        in_force: |design| Some(Length::millimetres(machine(design)?.groove.depth)),
    }
    EngraveAngle, engrave_angle: BitAngle = "machine.engrave-angle" in Machine {
        label: "V bit: angle, degrees",
        help: "between the V bit's two edges",
        in_force: |design| Some(BitAngle(machine(design)?.groove.angle)),
    }
    OutlineColour, outline_colour: LayerColour = "machine.outline-color" in Machine {
        label: "Outline layer",
        help: "the colour of the outline in the laser SVG and the DXF",
        in_force: |design| Some(LayerColour(machine(design)?.inks.outline.into())),
    }
    HoleColour, hole_colour: LayerColour = "machine.hole-color" in Machine {
        label: "Hole layer",
        help: "the colour of the holes in the laser SVG and the DXF",
        in_force: |design| Some(LayerColour(machine(design)?.inks.hole.into())),
    }
    ScoreColour, score_colour: LayerColour = "machine.score-color" in Machine {
        label: "Score layer",
        help: "the colour of the score lines in the laser SVG and the DXF",
        in_force: |design| Some(LayerColour(machine(design)?.inks.score.into())),
    }
    EngraveColour, engrave_colour: LayerColour = "machine.engrave-color" in Machine {
        label: "Engrave layer",
        help: "the colour of the inscription in the laser SVG and the DXF",
        in_force: |design| Some(LayerColour(machine(design)?.inks.engrave.into())),
    }
    Paper, paper: Paper = "print.paper" in Print, FLAG {
        label: "Printer paper",
        help: "letter, legal, tabloid, a5 to a0, WxH with a unit, or full",
        in_force: |design| Some(design.print.paper.clone()),
    }
    Margin, margin: OrAuto = "print.margin" in Print, FLAG {
        label: "Margin",
        help: "what the printer cannot reach; auto is 0.57in at a short edge, else 1/4in",
        in_force: |design| Some(OrAuto(design.print.margin)),
    }
    Pages, pages: PageLimit = "print.pages" in Print, FLAG {
        label: "Fit on this many pages",
        help: "makes a paper board the largest that goes on this many pages",
        in_force: |design| design.is_paper().then_some(PageLimit(design.print.pages)),
    }
    Mono, mono: bool = "print.mono" in Print, FLAG {
        label: "Black and white, to colour in",
        help: "black and white, to colour in",
        in_force: |design| Some(design.print.mono),
    }
    AmountOfInk, amount_of_ink: Ink = "print.ink" in Print, FLAG {
        label: "Colour",
        help: "full, or light: the same colours as outlines and pale tints",
        in_force: |design| Some(design.print.ink),
    }
    Labels, labels: Labels = "print.labels" in Print, FLAG {
        label: "Labels",
        help: "holes or none: whether a paper board names its holes",
        in_force: |design| design.is_paper().then_some(design.print.labels),
    }
    Bleed, bleed: Allowance = "print.bleed" in Print, FLAG {
        label: "Bleed",
        help: "for a print shop: how far a paper board's border runs past the trim, on full paper",
        in_force: |design| design.is_paper().then(|| Allowance(design.length(design.print.bleed))),
    }
    Dpi, dpi: Dpi = "print.dpi" in Print, FLAG {
        label: "PNG: dots an inch",
        help: "the resolution of a PNG",
        in_force: |design| Some(Dpi(design.print.dpi)),
    }
    Units, units: Option<Units> = "print.units" in Print, FLAG {
        label: "Units on the page",
        help: "in or mm: which leads on the page; auto is mm on A sizes",
        in_force: |design| Some(design.print.units),
    }
    Measured, measured: OrNone<[Length; 2]> = "print.measured" in Print, FLAG {
        label: "Rulers as measured, short x long",
        help: "what the rulers along the short and the long edge really measured",
        in_force: |design| Some(OrNone(design.print.measured)),
    }
    Outline, outline: bool = "print.outline" in Print {
        label: "Machine files cut the outline too",
        help: "whether machine files have the outline, or only the holes",
        in_force: |design| machine(design).map(|_| design.print.outline),
    }
    Track, track: OwnTrack = "track" in Track {
        label: "The bottom player's holes, in pitches from the centre",
        help: "your own board: the bottom player's holes, as [x, y] in pitches from the centre",
        follows: [Given(Key::Layout), Given(Key::Game)],
        in_force: |design| design.layout.sound_track().map(OwnTrack),
    }
}

impl Key {
    /// In the order of a board file, where the house rules come before the machine.
    pub const ALL: &[Self] = &{
        let mut all = [Self::Game; Self::ROWS.len() + HOUSE_RULES.len()];
        let (mut row, mut rule) = (0, 0);
        while row < Self::ROWS.len() {
            if matches!(Self::ROWS[row], Self::Model) && rule < HOUSE_RULES.len() {
                all[row + rule] = Self::HouseRule(&HOUSE_RULES[rule]);
                rule += 1;
            } else {
                all[row + rule] = Self::ROWS[row];
                row += 1;
            }
        }
        all
    };

    /// As a flag or a fix names it. A setting of the machine or the printer needs no table before it.
    pub fn name(self) -> &'static str {
        if self == Self::Model {
            return "machine";
        }
        self.path().trim_start_matches("machine.").trim_start_matches("print.")
    }

    /// As it is written inside its table.
    pub fn leaf(self) -> &'static str {
        self.path().split_once('.').map_or(self.path(), |(_, leaf)| leaf)
    }

    pub fn table(self) -> Option<&'static str> {
        self.setting().section.table()
    }
}

impl Settings {
    /// The game, its layout or its track, and any colours of its own.
    pub fn of_layout(layout: &Layout) -> Self {
        let word = LayoutWord::of(layout);
        let track = layout.sound_track().filter(|_| word.is_none()).map(OwnTrack);
        let seat_colours = layout.own_colours();
        Self { game: Some(layout.game()), layout: word, track, seat_colours, ..Self::default() }
    }

    pub fn keys(&self) -> impl Iterator<Item = Key> {
        Key::ALL.iter().copied().filter(|&key| self.has(key))
    }
}

fn drilled(design: &Design) -> Option<Bore> {
    matches!(design.stock, Stock::Drilled { .. }).then(|| design.stock.bore())
}

fn paint(design: &Design, colour: Colour) -> Option<Paint> {
    design.board.seats.contains(&colour).then(|| design.palette.player(colour).into())
}

fn hole_cutter(design: &Design) -> Option<Cutter> {
    (!design.is_paper() && !design.is_cut_by_laser()).then(|| design.hole_cutter())
}

fn machine(design: &Design) -> Option<&Machine> {
    (!design.is_paper()).then_some(&design.machine)
}

impl Design {
    /// The setting that gives this design's blank.
    pub fn size(&self) -> BlankSize {
        let bounds = self.blank.bounds();
        let height = self.blank.is_oblong().then(|| self.length(bounds.height()));
        BlankSize { width: self.length(bounds.width()), height }
    }
}

fn laser(design: &Design) -> Option<Laser> {
    (design.stock.material() == Material::Laser).then_some(design.machine.laser)
}
