//! Pictures in which no board can be found.

use kurbo::Size;

use crate::games::Layout;
use crate::{Error, Result};

/// Less than this on a side cannot hold a board whose holes can be told apart.
const SMALLEST_SIDE: f64 = 100.0;

pub(super) fn of_a_thumbnail(size: Size) -> Result<()> {
    if size.min_side() >= SMALLEST_SIDE {
        return Ok(());
    }
    let message =
        format!("the picture is {} by {} pixels, too small to judge", size.width, size.height);
    Err(Error::new(message).with_hint("send the photo at its full size"))
}

pub(super) fn no_board(layouts: &[Layout]) -> Error {
    let (what, track) = match layouts {
        [only] => (format!("{} was not found in the picture", only.described()), ""),
        _ => (
            "neither Chinese Checkers nor Swedish Checkers was found in the picture".into(),
            "; for a track of your own, add --board",
        ),
    };
    Error::new(what).with_hint(format!(
        "if it is there, take the pieces off, move closer, and hold still with the whole board in \
         the frame, its sheets taped together; one sheet alone needs a flatbed scan that shows its \
         stamp and states its resolution{track}"
    ))
}

pub(super) fn another_board(shown: &Layout, meant: &Layout) -> Error {
    let ring = if *shown == Layout::Ring { " with --layout ring" } else { "" };
    Error::new(format!("the picture shows {}, not {}", shown.described(), meant.described()))
        .with_hint(format!("name the board that it shows{ring}, or none"))
}
