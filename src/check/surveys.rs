//! A survey of each board on a sheet, with what the file's page and unit have to add.

use super::faults::{self, Intent, Survey};
use super::join::Joined;
use super::marks::FileUnit;
use super::recognise::Recognition;
use super::{boards, off_page, unit};
use crate::fault::Fault;

pub(super) fn survey_all<'a>(
    joined: &Joined,
    boards: &[Recognition],
    intent: impl Fn(&Recognition) -> Intent<'a>,
    is_one_page: bool,
) -> Vec<Survey> {
    if let [only] = boards {
        return vec![survey_one(joined, only, intent(only), is_one_page)];
    }
    let labelled = |(index, board): (usize, &Recognition)| {
        let share = Joined {
            marks: boards::share(&joined.marks, boards, index),
            pages: joined.pages,
            ..Joined::default()
        };
        let mut survey = survey_one(&share, board, intent(board), is_one_page);
        for problem in survey.problems.iter_mut().chain(&mut survey.warnings) {
            problem.message =
                format!("{}: {}", boards::label(index, boards.len()), problem.message);
        }
        survey
    };
    boards.iter().enumerate().map(labelled).collect()
}

fn survey_one(joined: &Joined, found: &Recognition, intent: Intent, is_one_page: bool) -> Survey {
    let mut survey = faults::survey(joined, found, intent);
    survey.checked.hole_sizes &= !intent.centres_only;
    survey.checked.scale &= matches!(joined.marks.unit, FileUnit::Declared(_));
    let unlikely = unit::fault(joined.marks.unit, survey.pitch, intent.pitch);
    if let Some(problem) = unlikely.filter(|_| intent.policy.may_mistake_its_unit()) {
        survey.problems.retain(|problem| problem.fault != Fault::WrongScale);
        survey.problems.insert(0, problem);
    }
    survey.problems.extend(off_page::fault(&joined.marks, found).filter(|_| is_one_page));
    survey
}
