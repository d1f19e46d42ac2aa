//! A flatbed scan of one of our sheets.

use super::photo::Photo;
use crate::Result;
use crate::check::{CheckOptions, Report};

/// `None` unless the picture is a scan that shows one of our stamps.
pub(in crate::check) fn check(_photo: &Photo, _options: &CheckOptions) -> Result<Option<Report>> {
    Ok(None)
}
