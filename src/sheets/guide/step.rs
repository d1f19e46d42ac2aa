//! One numbered step of the guide.

/// Its opening words, which are set in bold, and the rest.
pub(super) type Step = (&'static str, String);
