//! From one file's bytes to what is drawn in it, and what is wrong with that.

use kurbo::Affine;

use super::faults::{Intent, Survey, missing_pages};
use super::join::{self, Joined};
use super::marks::{FileUnit, Marks};
use super::policy::Policy;
use super::read::read;
use super::recognise::{Recognition, Search, recognise};
use super::report::Problem;
use super::stand_ins::{self, Found};
use super::surveys::survey_all;
use super::tolerance::Tolerance;
use super::{boards, faults, no_verdict, off_page, panel, resaved};
use crate::board::Board;
use crate::design::{BlankShape, BlankSize, Bore, Design};
use crate::fault::Fault;
use crate::formats::{PanelRecord, Record};
use crate::games::{GAMES, Layout};
use crate::geometry::{INCH, Units, decimal};
use crate::input::spoken_list;
use crate::{Error, Recipe, Result};

pub(super) struct Inspection {
    pub record: Option<Record>,
    /// The board that the file says it was made from.
    pub stored: Option<Recipe>,
    pub marks: Marks,
    pub pages: usize,
    /// `None` if the drawing is neither game.
    pub survey: Option<Survey>,
    /// Any further boards on the sheet. Their problems and warnings are with the first's.
    pub others: Vec<Survey>,
    /// Whether the file, or else the user, says how large the drawing is.
    pub size_is_known: bool,
    /// The units that it was made in.
    pub units: Units,
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

/// What the user says that the drawing should show. It takes the place of what the file stores.
#[derive(Clone, Default)]
pub(super) struct Stated {
    pub layout: Option<Layout>,
    pub bore: Option<Bore>,
    pub size: Option<BlankSize>,
    pub shape: Option<BlankShape>,
    pub pitch: Option<f64>,
    pub hole: Option<f64>,
    pub tolerance: Option<Tolerance>,
}

impl Stated {
    pub fn pitch_of(&self, board: &Board) -> Option<f64> {
        let blank = self.size.map(|size| size.blank(self.shape.unwrap_or(BlankShape::Square)));
        self.pitch.or(blank.map(|blank| blank.pitch_for(board)))
    }

    /// `intent`, with the sizes that the user states or else the file stores.
    fn over<'a>(&self, intent: Intent<'a>, found: &Recognition, is_cut: bool) -> Intent<'a> {
        let record = intent.policy.record();
        let shape = self.shape.or(intent.design.map(|design| design.blank.shape));
        let pitch = Self { shape, ..self.clone() }.pitch_of(&found.board);
        let bored = self.bore.filter(|_| is_cut).map(|bore| bore.rim());
        let hole = self.hole.or(record.map(|record| record.hole_mm)).or(bored);
        let pitch = pitch.or(record.map(|record| record.pitch_mm));
        Intent {
            pitch,
            hole: hole.map(|hole| hole - record.map_or(0.0, |record| record.kerf_mm)),
            tolerance: self.tolerance.map(|given| given.mm(pitch.unwrap_or(found.pitch()))),
            bore: self.bore.or(intent.design.map(|design| design.stock.bore())),
            ..intent
        }
    }
}

pub(super) fn inspect(name: &str, bytes: &[u8], stated: &Stated) -> Result<Inspection> {
    let mut reading = read(name, bytes)?;
    let stamped = resaved::restore(&mut reading, stated.layout.as_ref())?;
    no_verdict::refuse_other_sheets(reading.record.as_ref())?;
    let (record, page_count) = (reading.record, reading.pages.len());
    let stored = record.as_ref().filter(|record| !record.from_ink);
    let stored = stored.map(|record| stored_design(name, record)).transpose()?;
    let known = stated.layout.clone().or(stored.as_ref().map(|(_, design)| design.layout.clone()));
    let layouts = known.or(stamped).map_or(Layout::NAMED.into(), |layout| vec![layout]);
    let mut candidates = join::candidates(reading.pages, record.as_ref());
    let policy = Policy::of(record.as_ref());
    let search = |joined: &Joined| {
        let lacks_pages = joined.missing.is_some();
        let expected =
            record.as_ref().filter(|_| lacks_pages).map(|record| Affine::scale(record.pitch_mm));
        Search { layouts: &layouts, least_share: policy.least_share(lacks_pages), expected }
    };
    // Each page of a tiled drawing leaves most of the board off it, and rightly.
    let is_one_page = page_count == 1 && candidates.iter().all(|joined| joined.missing.is_none());
    let design = stored.as_ref().map(|(_, design)| design);
    let panel = record.as_ref().and_then(|it| it.panel.as_ref()).map(panel::outline).transpose()?;
    let recognised = |joined: &mut Joined| match (design, &record, &panel) {
        (Some(design), Some(record), Some(outline)) => {
            panel::find(design, record, outline, &joined.marks)
                .map(|board| Found { board, has_sizes: true })
        }
        _ => {
            let search = search(joined);
            find(&mut joined.marks, &search, policy, is_one_page)
        }
    };
    let mut found: Vec<Option<Found>> = candidates.iter_mut().map(recognised).collect();
    let merit = |&index: &usize| {
        (
            found[index].as_ref().map(|found| found.board.found),
            found[index].is_none().then(|| candidates[index].marks.circles.len()),
        )
    };
    let best = (0..candidates.len()).rev().max_by_key(merit).unwrap_or(0);
    let (joined, found) = (candidates.swap_remove(best), found.swap_remove(best));

    let unit = joined.marks.unit;
    let in_inches = unit == FileUnit::Declared(INCH);
    let centres_only = found.as_ref().is_some_and(|found| !found.has_sizes);
    let intent = Intent {
        policy,
        design,
        panel: panel.as_ref(),
        in_inches,
        centres_only,
        ..Intent::default()
    };
    let boards = match found {
        Some(found) if policy.allows_several_boards() => {
            boards::all(found.board, &joined.marks, &search(&joined))?
        }
        found => found.into_iter().map(|found| found.board).collect(),
    };
    let mut others = survey_all(
        &joined,
        &boards,
        |board| stated.over(intent, board, joined.marks.cutting.is_some()),
        is_one_page,
    );
    let mut survey = (!others.is_empty()).then(|| others.remove(0));
    let problems = match (&mut survey, &joined.missing) {
        (Some(survey), _) => {
            others.iter_mut().for_each(|other| survey.warnings.append(&mut other.warnings));
            [survey]
                .into_iter()
                .chain(&mut others)
                .flat_map(|survey| std::mem::take(&mut survey.problems))
                .collect()
        }
        (None, Some((pages, of))) => {
            vec![Problem::new(Fault::MissingPage, missing_pages(pages, *of))]
        }
        (None, None) => {
            no_verdict::refuse_the_unmeasured(&joined.marks, page_count)?;
            let no_board = Problem::new(Fault::NoBoard, why_no_board(&joined.marks, &layouts));
            [faults::mishaps(&joined.marks), vec![no_board]].concat()
        }
    };
    let mut notes: Vec<String> =
        reading.notes.into_iter().chain(record.iter().flat_map(allowances)).collect();
    if survey.as_ref().is_some_and(|survey| survey.layout == Layout::EarlyCross) {
        notes.push(
            "This is the early cross, and was checked against its own holes. The layout has \
 changed since: the homes are now in the corners."
                .into(),
        );
    }
    notes.extend(centres_only.then(|| {
        "The drawing marks only the centres, so the holes' sizes were not checked.".into()
    }));
    notes.extend((boards.len() > 1).then(|| format!("The sheet holds {} boards. All were checked; the figures and games are those of the leftmost.", boards.len())));
    Ok(Inspection {
        others,
        size_is_known: matches!(unit, FileUnit::Declared(_))
            || stated.size.is_some()
            || stated.pitch.is_some(),
        units: if in_inches { Units::Inches } else { Units::Millimetres },
        record,
        stored: stored.map(|(recipe, _)| recipe),
        marks: joined.marks,
        pages: joined.pages,
        survey,
        problems,
        notes,
    })
}

fn find(marks: &mut Marks, search: &Search, policy: Policy, is_one_page: bool) -> Option<Found> {
    if is_one_page {
        off_page::restore(marks, search);
    }
    if policy.allows_stand_ins() {
        stand_ins::find(marks, search)
    } else {
        recognise(&marks.circles, search).map(|board| Found { board, has_sizes: true })
    }
}

fn stored_design(name: &str, record: &Record) -> Result<(Recipe, Design)> {
    let read = Recipe::from_record(name, &record.board)
        .and_then(|recipe| Ok((recipe.clone(), recipe.design()?)));
    read.map_err(|error| {
        Error::new(format!("the settings stored in this file cannot be read: {}", error.message()))
            .with_hint("make the file again")
    })
}

fn why_no_board(marks: &Marks, layouts: &[Layout]) -> String {
    let neither = match layouts {
        [only] => format!("something other than {}", only.described()),
        _ => format!("neither {}", spoken_list(&GAMES.map(|game| game.name), "nor")),
    };
    match marks.circles.len() {
        0 => format!("there is no board in the drawing: it has no circles, so it is {neither}"),
        circles => format!(
            "there is no board in the drawing: its {circles} circles are in the pattern of \
             {neither}"
        ),
    }
}

/// Ways in which the file is meant to differ from the finished board.
fn allowances(record: &Record) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(PanelRecord { number, of, .. }) = record.panel {
        notes.push(format!(
            "This is panel {number} of {of}, and the verdict is on it alone. No game can be played \
             on a panel; `check` the board for those."
        ));
    }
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
