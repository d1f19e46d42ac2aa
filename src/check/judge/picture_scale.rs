//! Which evidence of a picture's scale to believe: its resolution, a stamp in it, the pitch that was
//! meant, or the edge of a blank of the size given, in that order.

use crate::check::expected::Expected;
use crate::design::{Blank, Design};
use crate::geometry::{Units, decimal, fitting};
use crate::measure::see::{SeenBoard, Sizing, TaggedScale};
use crate::message::Message;
use crate::{Error, Result};

/// A scan that is within this share of the size meant agrees with it.
const TRUE_SCALE: f64 = 0.0014;
/// One that is out by more than this share is no misprint, but a picture with a meaningless tag.
const MISPRINTED: f64 = 0.15;
/// A stamp holds its pitch to the micrometre, which is under this share of any.
pub const SAME_PITCH: f64 = 3e-4;
/// The share of a blank's edge that a photo must show, to tell it from blanks of other shapes.
const LEAST_EDGE_SEEN: f64 = 0.8;

pub struct PictureScale {
    pub sizing: Sizing,
    /// The design whose sheets the picture most likely shows, at that scale.
    pub design: Design,
    /// What was assumed, or set aside.
    pub notes: Vec<Message>,
}

impl PictureScale {
    pub fn of(seen: &SeenBoard, expected: &Expected) -> Result<Self> {
        let mut notes = Vec::new();
        let printed =
            |pitch| expected.printed_design(seen.layout(), seen.is_a_paper_board(), pitch);
        if let Some(tag) = seen.tagged_scale() {
            if is_a_true_scan(tag, seen, expected)? {
                return Ok(Self { sizing: Sizing::Scanned(tag), design: printed(None)?, notes });
            }
            let shown = Units::Millimetres.both(tag.pose.determinant().abs().sqrt());
            notes.push(Message::from(format!(
                "The picture's resolution would make the pitch {shown}, but only a scanner's can be \
                 trusted, so it was not used."
            )));
        }
        let design = printed(None)?;
        let stamped = by_stamp(seen, &design);
        let is_borne_out = |&meant: &f64| {
            stamped.as_ref().is_none_or(|(pitch, _)| (pitch / meant - 1.0).abs() < SAME_PITCH)
        };
        if let Some(pitch) = expected.pitch.filter(is_borne_out) {
            return Ok(Self { sizing: Sizing::Assumed(pitch), design, notes });
        }
        let Some((pitch, note)) = stamped.or_else(|| by_size(seen, expected)) else {
            return Ok(Self { sizing: Sizing::Unknown, design, notes });
        };
        notes.push(note.into());
        Ok(Self { sizing: Sizing::Assumed(pitch), design: printed(Some(pitch))?, notes })
    }
}

/// Any program may tag a picture with any resolution. With no stamp to vouch for it, the tag is
/// believed only where it gives the very pitch that was meant. A near miss leaves no verdict.
fn is_a_true_scan(tag: TaggedScale, seen: &SeenBoard, expected: &Expected) -> Result<bool> {
    let (most, least) = fitting::stretches(tag.pose);
    let error = |meant: f64| (most / meant - 1.0).abs().max((least / meant - 1.0).abs());
    let pitches = expected.likely_pitches(&seen.layout().board());
    let Some(meant) = pitches.into_iter().min_by(|&a, &b| error(a).total_cmp(&error(b))) else {
        return Ok(false);
    };
    if error(meant) < TRUE_SCALE + tag.rounding {
        return Ok(true);
    } else if error(meant) >= MISPRINTED {
        return Ok(false);
    }
    let [least, most] = [least, most].map(|it| decimal(100.0 * it / meant, 1));
    let share = if least == most { least } else { format!("{least}% by {most}") };
    let message = format!(
        "by the picture's resolution the board is at {share}% of its size, but nothing shows that \
         this is a true scan"
    );
    let hint = "if it is, the board is of the wrong size; measure it with a ruler to be sure";
    Err(Error::new(message).with_hint(hint))
}

/// The pitch that a stamp in the photo gives, and a note of that.
fn by_stamp(seen: &SeenBoard, likely: &Design) -> Option<(f64, String)> {
    let pitch = seen.stamped_pitch(likely.hole())?;
    let shown = Units::of_size(pitch).both(pitch);
    let note =
        format!("The stamp in the photo says that the sheet was made for a pitch of {shown}.");
    Some((pitch, note))
}

/// The pitch that the user's size gives, and a note of how. That takes one of our own blanks: the
/// one whose shape the user gives, or else the one whose edge the photo shows.
fn by_size(seen: &SeenBoard, expected: &Expected) -> Option<(f64, String)> {
    let blanks = expected.blanks_of_stated_size(&seen.layout().board());
    let with_share =
        |&(blank, pitch): &(Blank, f64)| (seen.share_of_edge(blank, pitch), (blank, pitch));
    let (why, (blank, pitch)) = match blanks[..] {
        [only] => ("The size and shape are those of", only),
        _ => {
            let shown =
                blanks.iter().map(with_share).filter(|(share, _)| *share >= LEAST_EDGE_SEEN);
            ("The edge in the photo has the shape of", shown.max_by(|a, b| a.0.total_cmp(&b.0))?.1)
        }
    };
    let units = expected.blank_units?;
    let ours = blank.described(|mm| units.plain(mm));
    let shown = units.both(pitch);
    Some((pitch, format!("{why} our {ours} board, so the pitch is taken as {shown}.")))
}
