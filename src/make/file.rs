//! What `make` hands back.

use super::SheetKind;
use crate::Message;
use crate::formats::Format;

/// One finished file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File {
    /// Such as `star-drill.pdf`.
    pub name: String,
    /// The contents.
    pub bytes: Vec<u8>,
    /// The page count of a PDF.
    pub pages: Option<usize>,
    /// A few words on what is in it: "4 pages, Letter".
    pub description: Message,
    pub(crate) sheet: SheetKind,
    pub(crate) format: Format,
}
