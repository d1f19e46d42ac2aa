//! Bounds on input. Each is far above real use, and keeps a refusal quick and small.

/// The largest board file or move file, in bytes.
pub const TEXT_BYTES: usize = 1 << 20;
/// The largest SVG, PDF or DXF, in bytes.
pub const DRAWING_BYTES: usize = 16 << 20;
/// The largest photo or scan, in bytes. No file that is checked may be larger.
pub const PICTURE_BYTES: usize = 48 << 20;
/// The largest font, in bytes.
pub const FONT_BYTES: usize = 32 << 20;
/// The pixels in a PNG that is made.
pub(crate) const PNG_PIXELS: u64 = 500_000_000;
/// Boards in one batch.
pub(crate) const NAMES: usize = 200;
/// The pixels in a photo or a scan. A "64 megapixel" camera writes 64.2 million.
pub(crate) const PICTURE_PIXELS: u64 = 65_000_000;
/// Along one side of it, which bounds a row. No JPEG has more.
pub(crate) const PICTURE_SIDE: u32 = 65_535;
/// A picture of more pixels than this is measured at half its width and height.
pub(crate) const FULL_SIZE_PIXELS: u64 = 25_000_000;
/// A picture's file, its decoder's buffers and its pixels, together.
pub(crate) const DECODING_BYTES: u64 = 224 << 20;

/// The longest length of any kind, and so the largest board (120 in).
pub(crate) const LENGTH_MM: f64 = 3048.0;
/// Below this a board cannot carry its own labels.
pub(crate) const SMALLEST_BOARD_MM: f64 = 50.0;
pub(crate) const PAGES: usize = 400;
pub(crate) const TITLE_CHARACTERS: usize = 200;
/// About two full pages.
pub(crate) const RULES_CHARACTERS: usize = 10_000;

/// One seat's share of a family's own track. Real boards have about 14, 5 and 4.
pub(crate) const WAY_HOLES: usize = 100;
pub(crate) const SAFE_HOLES: usize = 30;
pub(crate) const HOME_HOLES: usize = 12;
/// How far from the centre its holes may lie, in pitches.
pub(crate) const TRACK_REACH: f64 = 100.0;

/// Separate outlines in a drawing, on all its pages, once every reuse is counted.
pub(crate) const SHAPES: usize = 300_000;
/// Lines and curves in those outlines. One that is both filled and stroked is stored twice, and
/// counts twice. A page of one of our templates has about 3,000.
pub(crate) const SEGMENTS: usize = 750_000;
/// Those in one path, which is copied several times as it is sorted.
pub(crate) const PATH_SEGMENTS: usize = 250_000;
/// Stroked straight lines on one page. Each takes about 400 bytes to follow.
pub(crate) const STRAIGHT_LINES: usize = 300_000;
/// Those longer than a hundredth of their page, in all. Each is held against every hole
/// and link. A board has a few hundred, and hatching adds some thousands.
pub(crate) const LONG_LINES: usize = 50_000;
/// Elements in an SVG, once every `<use>` is counted.
pub(crate) const SVG_ELEMENTS: usize = 100_000;
/// A radius in an SVG, in its own units. The curves that stand for an arc grow with it.
pub(crate) const SVG_RADIUS: usize = 1_000_000_000;
/// SVG elements, PDF forms or DXF blocks inside one another. Generated SVG reaches 150.
pub(crate) const NESTING: usize = 1000;
/// A PDF's page content once inflated, counting a form each time it is drawn.
pub(crate) const PDF_CONTENT_BYTES: usize = 24 << 20;
/// One compressed table of a PDF's objects, once inflated.
pub(crate) const PDF_TABLE_BYTES: usize = 2 << 20;
/// Numbers, names and the like in a PDF's objects. Each takes about 120 bytes once parsed.
pub(crate) const PDF_VALUES: usize = 300_000;
/// All the streams among those objects. No sound file has more than its own length.
pub(crate) const PDF_OBJECT_BYTES: usize = PICTURE_BYTES;
/// Test games for each player count.
pub(crate) const GAMES: u64 = 1_000_000;
/// Separate cuts in a program that is checked, or rows in a list of holes.
pub(crate) const CUTS: usize = 5000;
/// Any number in one of those.
pub(crate) const COORDINATE_MM: f64 = 1e7;
/// Tests of a point against a move, in simulating one program.
pub(crate) const SOUNDINGS: usize = 40_000_000;
/// Moves in one G-code program.
pub(crate) const GCODE_MOVES: usize = 1_000_000;
/// Pecks and rings in one G-code program.
pub(crate) const GCODE_PASSES: usize = 200_000;
/// Panels that one layer of a board is split into.
pub(crate) const PANELS: usize = 24;

/// The most pierced layers of a laser-cut board.
pub const LAYERS: u32 = 12;
