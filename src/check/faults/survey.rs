//! Every comparison in turn, and the measured board that is left to play on.

use std::sync::Arc;

use kurbo::{Affine, BezPath};

use super::comparison::{Comparison, Intent};
use super::markup::{self, Markup};
use super::{engraving, holes, machining, scale};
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
    /// For each hole, the diameter that the drawing gives holes in its position.
    pub diameters: Vec<f64>,
    /// Every circle taken for a hole, the extra and the doubled included.
    pub holes: usize,
    /// Pairs of holes that a line joins, on a sheet that has lines.
    pub lines: Option<usize>,
    /// Lines that are not drawn, and that the games take from the layout.
    pub assumed_lines: usize,
    /// The edge of the blank, where there is one.
    pub edge: Option<BezPath>,
    /// From the layout to the drawing.
    pub pose: Affine,
    /// Where the holes belong, in a drawing that is stretched or of the wrong size.
    pub true_pose: Option<Affine>,
    pub checked: Checked,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The measured board, if every hole of a whole board is there.
    pub network: Option<Network>,
}

pub(in crate::check) fn survey(joined: &Joined, found: &Recognition, intent: Intent) -> Survey {
    let pitch = found.pitch();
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
    let to_true_size = intent.pitch.unwrap_or(pitch) / found.rigid.determinant().abs().sqrt();
    let true_pose = (!scale_faults.is_empty()).then(|| found.rigid * Affine::scale(to_true_size));
    // A fault of scale is reported once; the holes are then judged at the scale they have.
    if scale_faults.is_empty() {
        comparison.pose = found.rigid;
    } else {
        comparison.intent.hole = scale::hole_at_scale(&comparison);
    }
    problems.extend(scale_faults);
    let circles = engraving::without_letters(&comparison, &joined.marks);
    let holes = holes::assign(&comparison, &circles);
    let as_drawn = |(hole, circle): (&Hole, &Option<&DrawnCircle>)| {
        Some(Hole { at: (*circle)?.centre(), ..hole.clone() })
    };
    let measured: Option<Vec<Hole>> =
        found.board.holes.iter().zip(&holes.circles).map(as_drawn).collect();
    let mut checked =
        Checked { scale: intent.pitch.is_some(), hole_sizes: true, ..Checked::default() };
    let mut rest = Markup::default();
    if let Some((pages, of)) = &joined.missing {
        problems.push(lost_pages(&comparison, &holes.circles, pages, *of));
        problems.extend(
            holes.problems.into_iter().filter(|problem| problem.fault != Fault::MissingHole),
        );
    } else {
        problems.extend(holes.problems);
        rest = markup::inspect(&comparison, &joined.marks, &holes.circles, problems.is_empty());
        problems.append(&mut rest.problems);
    }
    (checked.lines, checked.paint, checked.outline) =
        (rest.lines.count.is_some(), rest.is_paint_checked, rest.edge.is_checked);
    checked.depth = machining::judge(&comparison, &joined.marks, &holes.circles, &mut problems);
    checked.outline |= joined.marks.cutting.as_ref().is_some_and(|cutting| cutting.edge.is_some());
    let measured = measured.filter(|_| intent.panel.is_none());
    let network = measured.map(|holes| Network { holes, links: rest.lines.links });
    Survey {
        layout: found.layout.clone(),
        board: Arc::clone(&found.board),
        pitch,
        diameter: found.diameter,
        diameters: holes.diameters,
        holes: holes.count,
        lines: rest.lines.count,
        assumed_lines: rest.lines.assumed,
        edge: rest.edge.outline,
        true_pose,
        pose: comparison.pose,
        checked,
        problems,
        warnings: [holes.warnings, rest.edge.warnings].concat(),
        network,
    }
}

fn lost_pages(
    comparison: &Comparison,
    holes: &[Option<&DrawnCircle>],
    pages: &[usize],
    of: usize,
) -> Problem {
    let lost: Vec<usize> =
        (0..holes.len()).filter(|&id| holes[id].is_none_or(|circle| circle.incomplete)).collect();
    let message =
        format!("{}, and with it all or part of {} holes", missing_pages(pages, of), lost.len());
    comparison.problem(Fault::MissingPage, &lost, message)
}

pub(in crate::check) fn missing_pages(pages: &[usize], of: usize) -> String {
    let numbers = spoken_list(&pages.iter().map(usize::to_string).collect::<Vec<_>>(), "and");
    if pages.len() == 1 {
        format!("page {numbers} of {of} is missing")
    } else {
        format!("pages {numbers} of {of} are missing")
    }
}
