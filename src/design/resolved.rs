//! A board with every question answered.

use std::sync::Arc;

use super::{
    Bit, Blank, Finish, FontFile, InscriptionPlace, Key, Machine, Material, Method, Palette,
    PieceKind, Print, Stock, Storage, StorageKind, Surface,
};
use crate::Error;
use crate::board::{Board, Colour, symbol_name};
use crate::games::{Game, HouseRules, Layout, Wording};
use crate::geometry::{EPSILON, Length, Units};
use crate::input::spoken_list;
use crate::message::message;

/// Across the shank, in millimetres. Most golf tees are 3/16 in.
pub(super) const NARROWEST_TEE: f64 = 4.0;
/// The least of a peg that stands above the board, for fingers to take. In millimetres.
const LEAST_GRIP: f64 = 12.0;
/// The longest golf tee that is commonly sold, in millimetres.
const LONGEST_TEE: f64 = 83.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Piece {
    Marble,
    Peg { shank: f64 },
    Counter,
}

impl Piece {
    pub fn kind(self) -> PieceKind {
        match self {
            Self::Marble => PieceKind::Marbles,
            Self::Peg { .. } => PieceKind::Pegs,
            Self::Counter => PieceKind::Paper,
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Self::Marble => "marble",
            Self::Peg { .. } => "peg",
            Self::Counter => "counter",
        }
    }
}

/// In millimetres.
#[derive(Clone, Debug)]
pub(crate) struct Design {
    pub game: &'static Game,
    pub layout: Layout,
    /// The layout's.
    pub board: Arc<Board>,
    pub title: String,
    /// Empty for none.
    pub inscription: String,
    pub inscription_at: InscriptionPlace,
    /// Of its capitals. `None` for the largest that suits.
    pub inscription_height: Option<f64>,
    /// How many characters its place is found for, if not for its own words.
    pub inscription_room: Option<usize>,
    /// Only in a file that was made before version 4. Its lettering took the largest place, and
    /// joints could cross it.
    pub has_early_lettering: bool,
    pub font: Option<FontFile>,
    pub storage_kind: StorageKind,
    /// Where it lies, whether or not it has room there.
    pub storage: Option<Storage>,
    pub blank: Blank,
    pub pitch: f64,
    pub piece: Piece,
    /// Across a marble, a peg's head or a counter.
    pub piece_width: f64,
    /// The coin or checker that serves as a counter, if one was named.
    pub counter: Option<&'static str>,
    pub stock: Stock,
    pub method: Method,
    /// The board on the other face of the blank.
    pub back: Option<Arc<Design>>,
    pub palette: Palette,
    pub finish: Finish,
    /// Whether the board is the lid of a box.
    pub is_boxed: bool,
    /// For the rules card. Empty for none.
    pub maker: String,
    pub house_rules: HouseRules,
    /// Empty for none, as is `rules_text`.
    pub rules_note: String,
    pub rules_text: String,
    pub machine: Machine,
    pub print: Print,
    /// The system the design was given in, for messages about it.
    pub units: Units,
}

impl Design {
    pub fn is_paper(&self) -> bool {
        matches!(self.stock, Stock::Paper { .. })
    }

    /// Whether a paper board's edge is drawn.
    pub fn has_border(&self) -> bool {
        self.is_paper() && (!self.blank.is_plain_square() || self.print.bleed > 0.0)
    }

    /// Whether its pieces carry their seats' symbols, as paper counters and printed pegs do.
    pub fn has_symbols(&self) -> bool {
        self.is_paper() || self.prints_pegs()
    }

    pub fn prints_pegs(&self) -> bool {
        self.method == Method::Printer && matches!(self.piece, Piece::Peg { .. })
    }

    /// Whether its pegs are of the size that golf tees are.
    pub fn takes_tees(&self) -> bool {
        matches!(self.piece, Piece::Peg { shank } if shank >= NARROWEST_TEE)
            && !self.takes_dowels()
            && !self.prints_pegs()
    }

    /// Whether its pegs have no heads, and so are cut from a length of dowel.
    pub fn takes_dowels(&self) -> bool {
        matches!(self.piece, Piece::Peg { shank } if self.piece_width < shank + EPSILON)
            && !self.prints_pegs()
    }

    /// Of a peg that is printed or sawn: as deep as its hole, and then enough to take hold of.
    pub fn peg_length(&self) -> f64 {
        self.stock.bore().depth + LEAST_GRIP.max(1.2 * self.piece_width)
    }

    /// Along the longest piece that this board may be played with.
    pub fn piece_length(&self) -> f64 {
        match self.piece {
            Piece::Marble | Piece::Counter => self.piece_width,
            Piece::Peg { .. } if self.takes_tees() => LONGEST_TEE,
            Piece::Peg { .. } => self.peg_length(),
        }
    }

    /// How many of these pieces each colour needs, for this face and any back that shares them.
    pub fn pieces_by_colour(&self) -> Vec<(Colour, usize)> {
        let back = self.back.as_deref().filter(|back| back.shares_pieces_with(self));
        let count = |colour: Colour| {
            let seated =
                [self].into_iter().chain(back).filter(|it| it.board.seats.contains(&colour));
            Some((colour, seated.map(|face| face.board.pieces_each()).max()?))
        };
        Colour::ALL.into_iter().filter_map(count).collect()
    }

    pub fn needs_a_die(&self) -> bool {
        let mut faces = [self].into_iter().chain(self.back.as_deref());
        faces.any(|face| face.game.uses_die() && face.rules_text.is_empty())
    }

    pub fn is_bare(&self) -> bool {
        self.finish == Finish::Bare
    }

    /// Whether an inscription, or the seats' symbols, are cut or traced into it.
    pub fn has_lettering(&self) -> bool {
        !self.inscription.is_empty() || self.is_bare()
    }

    /// A hole's width at the surface: the circle that is drawn.
    pub fn hole(&self) -> f64 {
        self.stock.bore().rim()
    }

    /// Whether the marbles rest on the bottoms of their holes, and not on the rims.
    pub fn has_bowls(&self) -> bool {
        let bore = self.stock.bore();
        self.piece == Piece::Marble
            && !bore.through
            && bore.bit.cradles(self.piece_width, bore.cutter)
    }

    pub fn hole_noun(&self) -> &'static str {
        if self.has_bowls() { "bowl" } else { "hole" }
    }

    /// The bit that makes the holes by hand, as a shop calls it, with its size.
    pub fn bit_with_size(&self, units: Units) -> String {
        let bore = self.stock.bore();
        let name = if self.has_bowls() { "core-box bit" } else { bore.bit_name() };
        format!("{} {name}", units.nominal(bore.cutter))
    }

    /// The bit that makes the holes by this method. A laser and a 3D printer have none.
    pub fn bit_for(&self, method: Method, units: Units) -> Option<String> {
        match method {
            Method::Hand => Some(self.bit_with_size(units)),
            Method::Router => Some(self.described_cutter(self.hole_cutter(), units)),
            Method::Paper | Method::Laser | Method::Printer => None,
        }
    }

    /// What this method makes it of, with the thickness as `show` gives it.
    pub fn stock_for(&self, method: Method, show: impl Fn(f64) -> String) -> String {
        let sheet = show(self.stock.thickness());
        match (method, self.stock.layers()) {
            (Method::Printer, _) => {
                format!("{} printed plastic", show(self.stock.whole_thickness()))
            }
            (_, 1) => format!("{sheet} {}", self.stock.material().noun()),
            (_, layers) => format!("{layers} pierced layers of {sheet} laser stock"),
        }
    }

    /// Whether a router's job ends by cutting the board out.
    pub fn cuts_outline(&self) -> bool {
        self.machine.cut_outline && self.print.outline
    }

    /// Whether a plain sheet is glued underneath. A 3D print stands on the table as it is.
    pub fn has_backer(&self) -> bool {
        let hangs_in_a_box =
            self.is_boxed && self.piece == Piece::Marble && !self.stock.is_backed_first();
        self.stock.has_backer() && self.method != Method::Printer && !hangs_in_a_box
    }

    /// Whether its holes are made by a flat drill, whose centre spur goes below their floors.
    pub fn is_spurred(&self) -> bool {
        let is_drilled = match self.method {
            Method::Hand => true,
            Method::Router => self.hole_cutter().kind.is_drill(),
            Method::Paper | Method::Laser | Method::Printer => false,
        };
        let is_flat = matches!(self.stock, Stock::Drilled { bore, .. } if bore.bit == Bit::Flat);
        is_drilled && is_flat && !self.machine.tool_is_end_mill
    }

    /// Between the centres of the two closest holes.
    pub fn spacing(&self) -> f64 {
        self.board.closest * self.pitch
    }

    /// From the edge of the blank to the nearest centre.
    pub fn edge_distance(&self) -> f64 {
        let centres = self.board.holes.iter().map(|hole| hole.at.to_vec2() * self.pitch);
        centres.map(|at| self.blank.depth_inside(at.to_point())).fold(f64::INFINITY, f64::min)
    }

    pub fn wording(&self) -> Wording {
        self.wording_under(&self.house_rules)
    }

    pub fn wording_under(&self, house: &HouseRules) -> Wording {
        let mut ours = (self.game.wording)(&self.board, house, self.piece.noun());
        if let (true, [_, (_, setting_up), ..]) = (self.is_bare(), &mut ours.sections[..]) {
            let seat = |&seat: &Colour| format!("{seat} the {}", symbol_name(seat));
            let seats: Vec<String> = self.board.seats.iter().map(seat).collect();
            setting_up
                .insert(1, format!("Each colour has its symbol: {}.", spoken_list(&seats, "and")));
        }
        let own_words = format!("{}\n\n{}", self.rules_text, self.rules_note).trim().into();
        Wording {
            own_words,
            ..if self.rules_text.is_empty() { ours } else { ours.without_rules() }
        }
    }

    /// In the design's own units, unless millimetres spell it much more briefly.
    pub fn length(&self, mm: f64) -> Length {
        let own = Length { mm, units: self.units };
        let metric = Length::millimetres(mm);
        let [own_digits, metric_digits] = [own, metric].map(|length| length.to_string().len());
        if own_digits > 9 && metric_digits < own_digits { metric } else { own }
    }

    /// Colours that cannot be told apart where they have to be.
    pub fn colour_warnings(&self) -> Vec<Error> {
        let mut warnings = Vec::new();
        let middle = self.palette.chosen(Surface::Middle);
        if let Some(middle) = middle.filter(|middle| middle.rgb.blends_with(self.palette.ink())) {
            let message = format!("the ink lines will hardly show on a middle of {}", middle.name);
            warnings.push(
                Error::new(message)
                    .with_hint(message!("set ", Key::Ink, " to a contrasting colour"))
                    .about(Key::Middle),
            );
        }
        warnings
    }

    /// Whether its G-code is a laser's, and not a router's.
    pub fn is_cut_by_laser(&self) -> bool {
        self.stock.material() == Material::Laser && self.method != Method::Router
    }

    /// The machine that its G-code is for, even if the board itself is made in another way.
    pub fn cutting_method(&self) -> Method {
        if self.is_cut_by_laser() { Method::Laser } else { Method::Router }
    }

    /// Whether the board comes from a laser with its lines drawn on it.
    pub fn is_scored(&self) -> bool {
        self.method == Method::Laser && self.print.outline
    }

    /// One line that says what this board is.
    pub fn summary(&self, units: Units) -> String {
        self.description(units).join(": ")
    }

    /// The game and its stock; then the holes and pieces.
    pub fn description(&self, units: Units) -> [String; 2] {
        // One unit throughout. What is sold by a metric size has that after it.
        let show =
            |mm| if units.plain(mm) == units.show(mm) { units.show(mm) } else { units.nominal(mm) };
        let holes = self.board.holes.len();
        let hole = show(self.hole());
        let board = format!("{}, {}", self.layout.described(), self.blank.described(show));
        let storage = self
            .storage
            .as_ref()
            .map_or(String::new(), |it| format!(", with {}", it.described(units)));
        let pieces = format!(
            "{} apart, for {} {}s{storage}",
            show(self.pitch),
            show(self.piece_width),
            self.piece.noun()
        );
        if self.is_paper() {
            return [format!("{board} on paper"), format!("{holes} circles of {hole}, {pieces}")];
        }
        let bore = self.stock.bore();
        let depth =
            if bore.through { "through".into() } else { format!("{} deep", show(bore.depth)) };
        let stock = self.stock_for(self.method, show);
        let holes = if self.has_bowls() {
            let bit =
                self.bit_for(self.method, units).map_or(String::new(), |bit| format!(" ({bit})"));
            format!("{holes} bowls {} across, {depth}{bit}", units.size(self.hole()))
        } else {
            format!("{holes} holes of {hole}, {depth}")
        };
        // An oblong's size ends with its unit, which may be "in".
        let made_of = if self.blank.is_oblong() { "of" } else { "in" };
        let backer = if self.stock.is_backed_first() { ", on a backer" } else { "" };
        let on_a_box = if self.is_boxed { ", on a box" } else { "" };
        [format!("{board} {made_of} {stock}{on_a_box}"), format!("{holes}, {pieces}{backer}")]
    }
}
