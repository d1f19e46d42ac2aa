//! Faults as lines of text, with many of one kind as one sentence.

use std::collections::BTreeSet;

use crate::fault::Fault;
use crate::input::{counted, spoken_list};

/// Up to this many faults of one kind get a line each.
const MOST_SPELT_OUT: usize = 5;
const MOST_HOLES_NAMED: usize = 12;

pub(super) struct Entry<'a> {
    pub fault: Fault,
    pub text: String,
    pub holes: &'a [String],
}

/// In the order of the entries. The many of a kind stand where their first did.
pub(super) fn lines(entries: &[Entry]) -> Vec<String> {
    let (mut lines, mut summed_up) = (Vec::new(), Vec::new());
    for entry in entries {
        if summed_up.contains(&entry.fault) {
            continue;
        }
        let alike: Vec<&Entry> =
            entries.iter().filter(|other| other.fault == entry.fault).collect();
        if alike.len() > MOST_SPELT_OUT {
            summed_up.push(entry.fault);
            let others = &alike[1..];
            lines.push(format!(
                "{}, and there are {} more faults of this kind{} (--json lists them all)",
                entry.text,
                others.len(),
                places(others)
            ));
        } else {
            lines.push(entry.text.clone());
        }
    }
    lines
}

fn places(entries: &[&Entry]) -> String {
    let mut seen = BTreeSet::new();
    let holes = entries.iter().flat_map(|entry| entry.holes).filter(|hole| seen.insert(*hole));
    let holes: Vec<&str> = holes.map(String::as_str).collect();
    if holes.is_empty() { String::new() } else { format!(", at {}", some_of(&holes)) }
}

/// The first few names, and how many are left.
pub(super) fn some_of(holes: &[&str]) -> String {
    let (named, rest) = holes.split_at(holes.len().min(MOST_HOLES_NAMED));
    let rest = (!rest.is_empty()).then(|| counted(rest.len(), "other"));
    spoken_list(&named.iter().copied().chain(rest.as_deref()).collect::<Vec<_>>(), "and")
}
