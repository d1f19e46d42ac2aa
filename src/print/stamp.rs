//! What a page says of itself in ink, the bytes that say it, and the Data Matrix that holds them.
//!
//! Printed sheets outlive the program, so the bytes of a version never change their meaning.
//! Numbers are big-endian.
//!
//! | bytes | holds |
//! |---|---|
//! | 1 | `0xB0` plus the version |
//! | 1 | the sheet and the layout, four bits each |
//! | 1 | flags, from the lowest bit: whole board, painted, lines, one piece, landscape, turned |
//! | 3 | the page's number and the count of pages, twelve bits each |
//! | 3 + 3 | the pitch and the hole, in micrometres |
//! | 2 + 2 | the printer correction less one, in hundred-thousandths |
//! | 2 + 2 | the stamp's centre on the board, in tenths of a millimetre |
//! | 4 × 2 | the kept area's left, bottom, right and top, likewise |

use std::f64::consts::FRAC_PI_2;

use datamatrix::{DataMatrix, DataMatrixBuilder, EncodationType, SymbolSize};
use kurbo::{Affine, BezPath, Point, Rect, Size};

use crate::drawing::{Drawing, Style};
use crate::games::Layout;
use crate::geometry::shapes;
use crate::geometry::trig::rotation;
use crate::rgb::Rgb;
use crate::{Error, Result, limits};

const SIGNATURE: u8 = 0xB0;
const VERSION: u8 = 1;
const LENGTH: usize = 28;
/// A name's place here is its code, so new ones go at the end.
const SHEETS: [&str; 11] = [
    "drill",
    "paint",
    "play",
    "counters",
    "guide",
    "rules",
    "test-game",
    "cut",
    "jig",
    "coupon",
    "card",
];
/// The code of a sheet or a layout that is not listed.
const UNLISTED: usize = 15;
const SIZE_STEPS_PER_MM: f64 = 1000.0;
const PLACE_STEPS_PER_MM: f64 = 10.0;
const CORRECTION_STEPS: f64 = 1e5;

/// What all the pages of one sheet have in common.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Subject {
    /// The sheet's name.
    pub sheet: &'static str,
    /// `None` for a family's own track, which is too long to tell.
    pub layout: Option<Layout>,
    pub pitch_mm: f64,
    pub hole_mm: f64,
    /// Whether the sheet holds all the holes at full size.
    pub whole_board: bool,
    pub painted: bool,
    pub lines: bool,
    /// The printer correction along the paper's short and long edge.
    pub correction: [f64; 2],
}

/// Lengths are those of the board, before any correction.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stamp {
    pub subject: Subject,
    /// Counted from 1.
    pub number: usize,
    pub of: usize,
    /// Whether the page is the size of the blank, with no strips.
    pub one_piece: bool,
    pub landscape: bool,
    /// The part of the board that stays in sight once the sheets are joined.
    pub kept: Rect,
    /// Where the stamp itself lies on the board.
    pub centre: Point,
    /// Whether it lies a quarter turn anticlockwise.
    pub turned: bool,
}

impl Stamp {
    /// For a page that is the whole of `kept`. The stamp has yet to be given its place.
    pub fn one_piece(subject: &Subject, kept: Rect) -> Self {
        Self {
            subject: subject.clone(),
            number: 1,
            of: 1,
            one_piece: true,
            landscape: kept.width() > kept.height(),
            kept,
            centre: Point::ZERO,
            turned: false,
        }
    }

    /// Moved to the nearest place that the bytes can give exactly.
    pub fn near(self, centre: Point) -> Self {
        let steps = (centre.to_vec2() * PLACE_STEPS_PER_MM).round();
        Self { centre: (steps / PLACE_STEPS_PER_MM).to_point(), ..self }
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { subject, centre, kept, .. } = self;
        let sheet = SHEETS.iter().position(|&name| name == subject.sheet);
        let layout = Layout::all().position(|named| Some(named) == subject.layout);
        let codes = (sheet.unwrap_or(UNLISTED) << 4) | layout.unwrap_or(UNLISTED);
        let Subject { whole_board, painted, lines, .. } = *subject;
        let flags = [whole_board, painted, lines, self.one_piece, self.landscape, self.turned];
        let flags = flags.into_iter().rev().fold(0, |bits, flag| (bits << 1) | u8::from(flag));
        let mut bytes = vec![SIGNATURE | VERSION, codes as u8, flags];
        let [pitch, hole] =
            [subject.pitch_mm, subject.hole_mm].map(|mm| (mm * SIZE_STEPS_PER_MM).round() as u32);
        for long in [((self.number << 12) | self.of) as u32, pitch, hole] {
            bytes.extend(&long.to_be_bytes()[1..]);
        }
        let correction = subject.correction.map(|scale| (scale - 1.0) * CORRECTION_STEPS);
        let places = [centre.x, centre.y, kept.x0, kept.y0, kept.x1, kept.y1];
        for short in correction.into_iter().chain(places.map(|mm| mm * PLACE_STEPS_PER_MM)) {
            bytes.extend((short.round() as i16).to_be_bytes());
        }
        bytes
    }

    /// `None` if the bytes are someone else's.
    pub fn from_bytes(bytes: &[u8]) -> Result<Option<Self>> {
        let is_ours = |first: &&u8| bytes.len() >= LENGTH && **first & 0xF0 == SIGNATURE;
        let Some(version) = bytes.first().filter(is_ours).map(|first| first & 0x0F) else {
            return Ok(None);
        };
        if version > VERSION {
            return Err(Error::new(format!(
                "the stamp on this sheet is of version {version}, and this program reads version \
                 {VERSION}"
            ))
            .with_hint("update Boardwright"));
        }
        Ok(bytes.try_into().ok().and_then(Self::unpacked).filter(Self::is_sound))
    }

    fn unpacked(bytes: &[u8; LENGTH]) -> Option<Self> {
        let flag = |bit: u8| (bytes[2] >> bit) & 1 == 1;
        let [pages, pitch, hole] =
            [3, 6, 9].map(|at| u32::from_be_bytes([0, bytes[at], bytes[at + 1], bytes[at + 2]]));
        let short = |at: usize| f64::from(i16::from_be_bytes([bytes[at], bytes[at + 1]]));
        let [x, y, x0, y0, x1, y1] =
            [16, 18, 20, 22, 24, 26].map(|at| short(at) / PLACE_STEPS_PER_MM);
        let subject = Subject {
            sheet: SHEETS.get(usize::from(bytes[1] >> 4))?,
            layout: Layout::all().nth(usize::from(bytes[1] & 0x0F)),
            pitch_mm: f64::from(pitch) / SIZE_STEPS_PER_MM,
            hole_mm: f64::from(hole) / SIZE_STEPS_PER_MM,
            whole_board: flag(0),
            painted: flag(1),
            lines: flag(2),
            correction: [12, 14].map(|at| 1.0 + short(at) / CORRECTION_STEPS),
        };
        Some(Self {
            subject,
            number: (pages >> 12) as usize,
            of: (pages & 0xFFF) as usize,
            one_piece: flag(3),
            landscape: flag(4),
            kept: Rect::new(x0, y0, x1, y1),
            centre: Point::new(x, y),
            turned: flag(5),
        })
    }

    fn is_sound(&self) -> bool {
        (1..=self.of).contains(&self.number)
            && self.of <= limits::PAGES
            && self.subject.pitch_mm.min(self.subject.hole_mm) > 0.0
            && self.kept.size().min_side() > 0.0
    }
}

/// The side of one cell: four dots of a scan at 200 dpi.
const MODULE: f64 = 0.5;
/// The bare paper that a reader needs round the symbol.
pub(super) const QUIET: f64 = 2.0 * MODULE;

/// The shapes that a stamp comes in. A symbol's own coordinates count cells from its solid corner,
/// at the bottom left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Matrix {
    Square,
    /// For a strip with no room beside its ruler.
    Flat,
}

impl Matrix {
    pub const ALL: [Self; 2] = [Self::Square, Self::Flat];

    fn symbol(self) -> (SymbolSize, [usize; 2]) {
        match self {
            Self::Square => (SymbolSize::Square22, [22, 22]),
            Self::Flat => (SymbolSize::Rect8x80, [80, 8]),
        }
    }

    pub fn cells(self) -> Size {
        let (_, [columns, rows]) = self.symbol();
        Size::new(columns as f64, rows as f64)
    }

    pub fn size(self) -> Size {
        self.cells() * MODULE
    }

    /// The outline of the solid left and bottom edges, by which a reader finds the symbol.
    pub fn finder(self) -> [Point; 6] {
        let Size { width, height } = self.cells();
        [(0.0, 0.0), (width, 0.0), (width, 1.0), (1.0, 1.0), (1.0, height), (0.0, height)]
            .map(Point::from)
    }

    /// From the symbol's cells to the board.
    pub fn on_board(self, stamp: &Stamp) -> Affine {
        Affine::translate(stamp.centre.to_vec2())
            * rotation(if stamp.turned { FRAC_PI_2 } else { 0.0 })
            * Affine::scale(MODULE)
            * Affine::translate(self.cells().to_vec2() / -2.0)
    }

    /// In board coordinates.
    pub(super) fn draw(self, stamp: &Stamp, ink: Rgb) -> Drawing {
        let (size, [columns, _]) = self.symbol();
        let encoder = DataMatrixBuilder::new()
            .with_symbol_list(size)
            .with_encodation_types(EncodationType::Base256);
        let bitmap = encoder.encode(&stamp.to_bytes()).expect("a stamp fits its symbol").bitmap();
        let mut runs = BezPath::new();
        for (row, cells) in bitmap.bits().chunks(columns).rev().enumerate().skip(1) {
            let (mut x, y) = (1.0, row as f64);
            for run in cells[1..].chunk_by(|a, b| a == b) {
                let end = x + run.len() as f64;
                if run[0] {
                    runs.extend(shapes::rectangle(Rect::new(x, y, end, y + 1.0)));
                }
                x = end;
            }
        }
        // One path, so that no renderer shows a seam between the cells.
        runs.extend(shapes::polygon(self.finder()));
        let mut drawing = Drawing::default();
        drawing.path(self.on_board(stamp) * runs, Style::fill(ink));
        drawing
    }

    /// `is_inked` is asked about the centre of each cell. `None` if that shows no stamp of ours.
    pub fn read(self, is_inked: impl Fn(Point) -> bool) -> Result<Option<Stamp>> {
        let (_, [columns, rows]) = self.symbol();
        let centres = (0..rows).rev().flat_map(|row| {
            (0..columns).map(move |column| Point::new(column as f64 + 0.5, row as f64 + 0.5))
        });
        let cells: Vec<bool> = centres.map(is_inked).collect();
        DataMatrix::decode(&cells, columns).map_or(Ok(None), |bytes| Stamp::from_bytes(&bytes))
    }
}
