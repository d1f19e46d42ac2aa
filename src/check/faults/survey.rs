//! Every comparison in turn, and the measured board that is left to play on.

use std::sync::Arc;

use kurbo::Affine;

use super::comparison::{Comparison, Intent};
use super::{guides, holes, lines, regions, scale};
use crate::board::{Board, Hole, Network};
use crate::check::join::Joined;
use crate::check::marks::DrawnCircle;
use crate::check::recognise::Recognition;
use crate::check::report::{Checked, Problem};
use crate::fault::Fault;
use crate::games::Layout;
use crate::input::spoken_list;

/// What was found in one drawing.
pub(in crate::check) struct Survey {
    pub layout: Layout,
    pub board: Arc<Board>,
    pub pitch: f64,
    pub diameter: f64,
    /// Every circle taken for a hole, the extra and the doubled included.
    pub holes: usize,
    /// Pairs of holes that a line joins, on a sheet that has lines.
    pub lines: Option<usize>,
    /// From the layout to the drawing.
    pub pose: Affine,
    pub checked: Checked,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The measured board, if every hole is there.
    pub network: Option<Network>,
}

pub(in crate::check) fn survey(joined: &Joined, found: &Recognition, intent: Intent) -> Survey {
    let (game, pitch) = (found.layout.game(), found.pitch());
    let tolerance = intent.tolerance.unwrap_or(0.01 * intent.pitch.unwrap_or(pitch));
    let mut comparison = Comparison {
        layout: &found.layout,
        board: &found.board,
        intent,
        pose: found.pose,
        pitch,
        diameter: found.diameter,
        tolerance,
    };
    let mut problems = joined.problems.clone();
    let scale_faults = scale::faults(&comparison, found.rigid);
    // A fault of scale is reported once; the holes are then judged at the scale they have.
    if scale_faults.is_empty() {
        comparison.pose = found.rigid;
    } else {
        comparison.intent.hole =
            intent.hole.map(|hole| hole * pitch / intent.pitch.unwrap_or(pitch));
    }
    problems.extend(scale_faults);
    let holes = holes::assign(&comparison, &joined.marks.circles);
    let as_drawn = |(hole, circle): (&Hole, &Option<&DrawnCircle>)| {
        Some(Hole { at: (*circle)?.centre(), ..hole.clone() })
    };
    let measured: Option<Vec<Hole>> =
        found.board.holes.iter().zip(&holes.circles).map(as_drawn).collect();
    let (mut lines, mut links) = (None, Vec::new());
    if let Some((pages, of)) = &joined.missing {
        let lost: Vec<usize> = (0..holes.circles.len())
            .filter(|&id| holes.circles[id].is_none_or(|circle| circle.incomplete))
            .collect();
        problems.push(comparison.problem(
            Fault::MissingPage,
            &lost,
            format!(
                "{}, and with it all or part of {} holes",
                missing_pages(pages, *of),
                lost.len()
            ),
        ));
        problems.extend(
            holes.problems.into_iter().filter(|problem| problem.fault != Fault::MissingHole),
        );
    } else {
        let drawn =
            lines::trace(&comparison, &joined.marks.strokes, &holes.circles, game.missing_line);
        (lines, links) = (drawn.count, drawn.links);
        problems.extend(
            holes
                .problems
                .into_iter()
                .chain(drawn.problems)
                .chain(regions::faults(&comparison, &joined.marks.areas)),
        );
    }
    // These are measured from the holes, so they would only repeat any fault of those.
    if problems.is_empty() {
        problems = guides::faults(&comparison, &joined.marks.strokes);
    }
    let network = measured.map(|holes| Network { holes, links });
    Survey {
        layout: found.layout.clone(),
        board: Arc::clone(&found.board),
        pitch,
        diameter: found.diameter,
        holes: holes.count,
        lines,
        pose: comparison.pose,
        checked: Checked {
            scale: intent.pitch.is_some(),
            lines: lines.is_some(),
            hole_sizes: true,
            ..Checked::default()
        },
        problems,
        warnings: holes.warnings,
        network,
    }
}

pub(in crate::check) fn missing_pages(pages: &[usize], of: usize) -> String {
    let numbers = spoken_list(&pages.iter().map(usize::to_string).collect::<Vec<_>>(), "and");
    if pages.len() == 1 {
        format!("page {numbers} of {of} is missing")
    } else {
        format!("pages {numbers} of {of} are missing")
    }
}
