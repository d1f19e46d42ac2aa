//! A move is the holes that it lands in: `B2-D2-F5`.

use crate::games::notation::letters_in_name;
use crate::games::{Notation, Throw};

pub(super) const NOTATION: Notation = Notation {
    examples: "D2-E6, B2-D2-F5 or pass",
    parts: "a hole to leave and a hole to reach",
    read_throw: |_, _| Ok(Throw::Free),
    is_hole: |word| matches!(letters_in_name(word), Some(1 | 2)),
};
