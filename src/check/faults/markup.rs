//! All that is drawn besides the holes: lines, paint, the edge, and the marks that a builder follows.

use super::comparison::Comparison;
use super::edge::{self, Edge};
use super::lines::{self, Drawn};
use super::{arrows, engraving, foreign_edge, guides, ink, layers, regions};
use crate::check::marks::{DrawnCircle, Marks};
use crate::check::report::Problem;
use crate::fault::Fault;

#[derive(Default)]
pub(super) struct Markup {
    pub lines: Drawn,
    pub edge: Edge,
    pub is_paint_checked: bool,
    pub problems: Vec<Problem>,
}

pub(super) fn inspect(
    comparison: &Comparison,
    marks: &Marks,
    holes: &[Option<&DrawnCircle>],
    are_holes_sound: bool,
) -> Markup {
    // A program's outline is judged as a cut, and it has no ink.
    if marks.cutting.as_ref().is_some_and(|cutting| !cutting.is_laser) {
        let lines = lines::trace(comparison, &[], holes, Fault::MissingLine);
        return Markup { lines, ..Markup::default() };
    }
    let blank = edge::intended(comparison);
    let ink = match comparison.intent.design {
        Some(_) => ink::pieces(marks, 3.0 * comparison.diameter),
        None => Vec::new(),
    };
    let edge = match blank {
        Some(blank) => edge::judge(comparison, &blank, marks, &ink),
        None if comparison.intent.policy.allows_decoration() => {
            foreign_edge::judge(comparison, marks)
        }
        None => Edge::default(),
    };
    let turns = if edge.turns.is_empty() { comparison.square_turns() } else { edge.turns.clone() };
    let missing_line = comparison.layout.game().missing_line;
    let strokes = engraving::other_strokes(comparison, &marks.strokes);
    let mut lines = lines::trace(comparison, &strokes, holes, missing_line);
    let painting = regions::inspect(comparison, &marks.areas, &turns);
    let mut problems = hidden(comparison, holes);
    problems.extend(lines.problems.drain(..).chain(painting.problems));
    // These are measured from the holes, so they would only repeat any fault of those.
    if are_holes_sound && problems.is_empty() {
        let each_way = turns.iter().map(|&turn| guides::faults(comparison, marks, turn));
        problems.extend(each_way.min_by_key(Vec::len).into_iter().flatten());
        problems.extend(arrows::faults(comparison, marks));
        problems.extend(regions::shifted(comparison, &marks.areas));
    }
    if are_holes_sound {
        problems.extend(engraving::faults(comparison, &ink, &marks.circles));
    }
    problems.extend(edge.problems.iter().cloned());
    problems.extend(layers::faults(comparison, marks, holes, &ink, &edge));
    if marks.cutting.is_some() && are_holes_sound && problems.is_empty() {
        problems.extend(engraving::stray_score(comparison, &ink, &edge.pieces));
    }
    Markup { lines, edge, is_paint_checked: painting.is_checked, problems }
}

fn hidden(comparison: &Comparison, holes: &[Option<&DrawnCircle>]) -> Vec<Problem> {
    let is_hidden = |id: &usize| {
        let cover = holes[*id].and_then(|circle| circle.under);
        cover.is_some_and(|cover| comparison.intent.policy.is_hidden_by(cover))
    };
    let problem = |id: usize| {
        let message = format!("hole {} is hidden under a shape drawn over it", comparison.name(id));
        comparison.problem(Fault::MissingHole, &[id], message)
    };
    (0..holes.len()).filter(is_hidden).map(problem).collect()
}
