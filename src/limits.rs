//! Bounds on input. Each is far above real use, and keeps a refusal quick and small.

/// The largest board file or move file, in bytes.
pub const TEXT_BYTES: usize = 1 << 20;
/// The largest SVG, PDF or DXF, in bytes.
pub const DRAWING_BYTES: usize = 16 << 20;

/// The longest length of any kind, and so the largest board (120 in).
pub(crate) const LENGTH_MM: f64 = 3048.0;
/// Below this a board cannot carry its own labels.
pub(crate) const SMALLEST_BOARD_MM: f64 = 50.0;
pub(crate) const PAGES: usize = 400;
pub(crate) const TITLE_CHARACTERS: usize = 200;
