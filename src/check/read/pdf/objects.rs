//! Looking things up in a PDF.

use kurbo::Rect;
use lopdf::{Dictionary, Document, Object};

use crate::Error;

pub(super) fn entry<'a>(
    document: &'a Document,
    from: &'a Dictionary,
    key: impl AsRef<[u8]>,
) -> Option<&'a Object> {
    from.get_deref(key.as_ref(), document).ok()
}

pub(super) fn dictionary<'a>(
    document: &'a Document,
    from: &'a Dictionary,
    key: impl AsRef<[u8]>,
) -> Option<&'a Dictionary> {
    entry(document, from, key)?.as_dict().ok()
}

pub(super) fn numbers<const N: usize>(document: &Document, array: &Object) -> Option<[f64; N]> {
    let number = |item| document.dereference(item).ok()?.1.as_float().ok().map(f64::from);
    array.as_array().ok()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub(super) fn rectangle(document: &Document, array: &Object) -> Option<Rect> {
    numbers(document, array).map(|[x0, y0, x1, y1]| Rect::new(x0, y0, x1, y1).abs())
}

pub(super) fn damaged(cause: &str) -> Error {
    Error::new(format!("the PDF is cut short or damaged: {cause}"))
        .with_hint("download or make it again")
}
