//! From one file's bytes to what is drawn in it, and what is wrong with that.

use super::faults::{self, Intent, Survey, missing_pages};
use super::join::{self, Joined};
use super::marks::Marks;
use super::read::read;
use super::recognise::{Recognition, recognise};
use super::report::Problem;
use crate::Result;
use crate::fault::Fault;
use crate::formats::Record;
use crate::games::GAMES;
use crate::geometry::{Units, decimal};
use crate::input::{quoted, spoken_list};

/// The share of a game's holes that another's drawing needs, to be taken for that game.
const LEAST_SHARE: f64 = 0.75;
/// One of our own may be down to a single page.
const LEAST_SHARE_OF_OUR_OWN: f64 = 0.08;

pub(super) struct Inspection {
    pub record: Option<Record>,
    pub marks: Marks,
    pub pages: usize,
    /// `None` if the drawing is neither game.
    pub survey: Option<Survey>,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

/// Sizes in `intent` take the place of any that the file stores.
pub(super) fn inspect(name: &str, bytes: &[u8], intent: Intent) -> Result<Inspection> {
    let reading = read(name, bytes)?;
    let (record, page_count) = (reading.record, reading.pages.len());
    let mut candidates = join::candidates(reading.pages, record.as_ref());
    let recognised = |joined: &Joined| match &record {
        Some(record) if !record.whole_board => None,
        Some(_) if joined.missing.is_some() => {
            recognise(&joined.marks.circles, LEAST_SHARE_OF_OUR_OWN)
        }
        Some(_) => recognise(&joined.marks.circles, 0.4),
        None => recognise(&joined.marks.circles, LEAST_SHARE),
    };
    let mut found: Vec<Option<Recognition>> = candidates.iter().map(recognised).collect();
    let merit = |&index: &usize| {
        (
            found[index].as_ref().map(|found| found.found),
            found[index].is_none().then(|| candidates[index].marks.circles.len()),
        )
    };
    let best = (0..candidates.len()).rev().max_by_key(merit).unwrap_or(0);
    let (joined, found) = (candidates.swap_remove(best), found.swap_remove(best));

    let intent = Intent {
        record: record.as_ref(),
        pitch: intent.pitch.or(record.as_ref().map(|record| record.pitch_mm)),
        hole: intent
            .hole
            .or(record.as_ref().map(|record| record.hole_mm))
            .map(|hole| hole - record.as_ref().map_or(0.0, |record| record.kerf_mm)),
        ..intent
    };
    let mut survey = found.map(|found| faults::survey(&joined, &found, intent));
    let problems = match (&mut survey, &joined.missing) {
        (Some(survey), _) => std::mem::take(&mut survey.problems),
        (None, Some((pages, of))) => {
            vec![Problem::new(Fault::MissingPage, missing_pages(pages, *of))]
        }
        (None, None) => {
            vec![Problem::new(
                Fault::NoBoard,
                why_no_board(&joined.marks, record.as_ref(), page_count),
            )]
        }
    };
    let notes = reading.notes.into_iter().chain(record.iter().flat_map(allowances)).collect();
    Ok(Inspection { record, marks: joined.marks, pages: joined.pages, survey, problems, notes })
}

fn why_no_board(marks: &Marks, record: Option<&Record>, pages: usize) -> String {
    let neither = format!("neither {}", spoken_list(&GAMES.map(|game| game.name), "nor"));
    match (record, marks.circles.len()) {
        (Some(record), _) if !record.whole_board => {
            format!(
                "this is the {} sheet, which holds no full-size board; check the drill, paint, \
                 play or cut sheet",
                quoted(&record.sheet)
            )
        }
        (_, 0..20) if marks.images > 0 => "there is no board to measure: the file holds only a \
                                           photo or a scanned image, with no holes drawn as shapes"
            .into(),
        (_, 0) => {
            format!("there is no board in the drawing: it has no circles, so it is {neither}")
        }
        (_, circles) if pages > 1 => format!(
            "no page holds a board ({circles} circles at most, in the pattern of {neither}), and \
             nothing in the file says how its pages join"
        ),
        (_, circles) => format!(
            "there is no board in the drawing: its {circles} circles are in the pattern of \
             {neither}"
        ),
    }
}

/// Ways in which the file is meant to differ from the finished board.
fn allowances(record: &Record) -> Vec<String> {
    let mut notes = Vec::new();
    if record.correction != [1.0; 2] {
        let [short, long] = record.correction.map(|scale| decimal(100.0 * scale, 2));
        notes.push(format!(
            "It was made with a printer correction ({short}% along the short edge, {long}% along \
             the long one), which is allowed for. Print it on that printer only."
        ));
    }
    if record.kerf_mm > 0.0 {
        notes.push(format!(
            "It was made for a kerf of {}, which is allowed for: the holes are drawn that much \
             smaller.",
            Units::Millimetres.show(record.kerf_mm)
        ));
    }
    notes
}
