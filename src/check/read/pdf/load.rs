//! Parses a PDF's objects, once they are known to be few enough.

use lopdf::xref::XrefEntry;
use lopdf::{DecompressError, Document, LoadOptions, Object, ObjectId, ObjectStream, Stream};

use super::census::{Census, find};
use super::objects::damaged;
use crate::check::read::collector::over_limit;
use crate::{Error, Result, limits};

/// The type given to a compressed table of objects, so that `lopdf` leaves it packed.
const HELD_BACK: &str = "HeldBackObjStm";
/// Strings and spaces cost memory and time too, so this many inflated bytes count as a value.
const BYTES_IN_A_VALUE: usize = 64;

pub(super) fn load(bytes: &[u8]) -> Result<Document> {
    if find(&bytes[bytes.len().saturating_sub(2048)..], b"%%EOF").is_none() {
        return Err(damaged("its end is missing"));
    }
    let census = Census::of(bytes);
    if census.is_encrypted {
        return Err(encrypted());
    }
    let mut values_left = limits::PDF_VALUES;
    spend(&mut values_left, census.values)?;
    let options = LoadOptions {
        filter: Some(hold_back),
        ..LoadOptions::with_max_decompressed_size(limits::PDF_TABLE_BYTES)
    };
    let mut document = Document::load_mem_with_options(bytes, options).map_err(unreadable)?;
    if document.was_encrypted() || document.trailer.has(b"Encrypt") {
        return Err(encrypted());
    }
    unpack_tables(&mut document, &mut values_left)?;
    Ok(document)
}

fn hold_back(id: ObjectId, object: &mut Object) -> Option<(ObjectId, Object)> {
    if let Object::Stream(stream) = object
        && stream.dict.has_type(b"ObjStm")
    {
        stream.dict.set("Type", HELD_BACK);
    }
    Some((id, object.clone()))
}

fn unpack_tables(document: &mut Document, values_left: &mut usize) -> Result<()> {
    let is_table = |_: &ObjectId, object: &mut Object| {
        object.as_stream().is_ok_and(|stream| stream.dict.has_type(HELD_BACK.as_bytes()))
    };
    let tables: Vec<_> = document.objects.extract_if(.., is_table).collect();
    for ((table, _), mut object) in tables {
        for (id, object) in
            unpack(object.as_stream_mut().map_err(unreadable)?, values_left)?.objects
        {
            // A file that was edited keeps its older tables, with older copies of an object.
            let is_stale = matches!(
                document.reference_table.get(id.0),
                Some(XrefEntry::Compressed { container, .. }) if *container != table
            );
            if !is_stale {
                document.objects.entry(id).or_insert(object);
            }
        }
    }
    Ok(())
}

fn unpack(table: &mut Stream, values_left: &mut usize) -> Result<ObjectStream> {
    let content =
        table.get_plain_content_with_limit(limits::PDF_TABLE_BYTES).map_err(unreadable)?;
    spend(values_left, Census::of(&content).values.max(content.len() / BYTES_IN_A_VALUE))?;
    table.set_plain_content(content);
    ObjectStream::new(table).map_err(unreadable)
}

fn spend(values_left: &mut usize, values: usize) -> Result<()> {
    let left = values_left.checked_sub(values);
    *values_left = left.ok_or_else(|| over_limit(limits::PDF_VALUES, "values in its objects"))?;
    Ok(())
}

fn unreadable(error: lopdf::Error) -> Error {
    match error {
        lopdf::Error::Decompress(DecompressError::MemoryLimitExceeded { .. }) => {
            over_limit(limits::PDF_TABLE_BYTES >> 20, "MB in one table of objects")
        }
        _ => damaged("its table of objects cannot be read"),
    }
}

fn encrypted() -> Error {
    Error::new("the PDF is encrypted")
        .with_hint("save a copy without a password or restrictions, and check that")
}
