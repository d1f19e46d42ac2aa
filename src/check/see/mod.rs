//! Measuring a photo or a scan of a printed sheet or a drilled board.

pub(super) mod overlay;
pub(super) mod photo;
pub(super) mod scan;
