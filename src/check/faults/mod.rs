//! Comparing what was drawn with the layout that was recognised.

mod guides;
mod holes;
mod lines;
mod regions;
mod scale;

use kurbo::{Affine, Point};

use super::join::Joined;
use super::marks::Ring;
use super::recognise::Recognition;
use super::report::Problem;
use crate::formats::Record;
use crate::games::{Game, Layout, Network};
use crate::geometry::decimal;
use crate::input::spoken_list;

/// What a drawing is meant to be, where that is known.
#[derive(Clone, Copy, Default)]
pub(super) struct Intent<'a> {
    /// Present for our own files, which are held to a stricter standard.
    pub record: Option<&'a Record>,
    pub pitch: Option<f64>,
    /// As drawn, so less any kerf.
    pub hole: Option<f64>,
    pub tolerance: Option<f64>,
}

/// What was found in one drawing.
pub(super) struct Survey {
    pub game: &'static Game,
    pub pitch: f64,
    pub diameter: f64,
    /// Every circle taken for a hole, the extra and the doubled included.
    pub holes: usize,
    /// Pairs of holes that a line joins, on a sheet that has lines.
    pub lines: Option<usize>,
    /// From the layout to the drawing.
    pub pose: Affine,
    pub problems: Vec<Problem>,
    pub warnings: Vec<Problem>,
    /// The measured board, if every hole is there.
    pub network: Option<Network>,
}

/// What each kind of comparison needs.
struct Bench<'a> {
    layout: &'static Layout,
    intent: Intent<'a>,
    pose: Affine,
    pitch: f64,
    diameter: f64,
    tolerance: f64,
}

impl Bench<'_> {
    /// Where a hole belongs.
    fn place(&self, spot: usize) -> Point {
        self.pose * self.layout.spots[spot].at
    }

    fn name(&self, spot: usize) -> &str {
        &self.layout.spots[spot].name
    }

    /// The nearest hole's place, and how far off it is.
    fn nearest(&self, point: Point) -> (usize, f64) {
        let distances = (0..self.layout.spots.len())
            .map(|spot| (spot, self.place(spot).distance_squared(point)));
        let (spot, squared) = distances.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
        (spot, squared.sqrt())
    }

    /// A problem about these holes, ringed where they belong.
    fn problem(&self, kind: &'static str, spots: &[usize], message: String) -> Problem {
        let holes = spots.iter().map(|&spot| self.name(spot).to_owned()).collect();
        Problem {
            holes,
            at: spots.iter().map(|&spot| self.place(spot)).collect(),
            ..Problem::new(kind, message)
        }
    }

    fn listed(&self, spots: &[usize]) -> String {
        spoken_list(&spots.iter().map(|&spot| self.name(spot)).collect::<Vec<_>>(), "and")
    }
}

fn mm(length: f64) -> String {
    format!("{} mm", decimal(length, if length.abs() < 0.1 { 3 } else { 2 }))
}

pub(super) fn survey(joined: &Joined, found: &Recognition, intent: Intent) -> Survey {
    let (game, pitch) = (found.game, found.pitch());
    let tolerance = intent.tolerance.unwrap_or(0.01 * intent.pitch.unwrap_or(pitch));
    let mut bench = Bench {
        layout: game.layout(),
        intent,
        pose: found.pose,
        pitch,
        diameter: found.diameter,
        tolerance,
    };
    let mut problems = joined.problems.clone();
    let scale_faults = scale::faults(&bench, found.rigid);
    // A fault of scale is reported once; the holes are then judged at the scale they have.
    if scale_faults.is_empty() {
        bench.pose = found.rigid;
    } else {
        bench.intent.hole = intent.hole.map(|hole| hole * pitch / intent.pitch.unwrap_or(pitch));
    }
    problems.extend(scale_faults);
    let holes = holes::assign(&bench, &joined.marks.rings);
    let centres: Option<Vec<Point>> =
        holes.rings.iter().map(|ring| ring.map(Ring::centre)).collect();
    let (mut lines, mut links) = (None, Vec::new());
    if let Some((pages, of)) = &joined.missing {
        let lost: Vec<usize> = (0..holes.rings.len())
            .filter(|&spot| holes.rings[spot].is_none_or(|ring| ring.incomplete))
            .collect();
        problems.push(bench.problem(
            "missing-page",
            &lost,
            format!(
                "{}, and with it all or part of {} holes",
                missing_pages(pages, *of),
                lost.len()
            ),
        ));
        problems
            .extend(holes.problems.into_iter().filter(|problem| problem.kind != "missing-hole"));
    } else {
        let drawn = lines::trace(&bench, &joined.marks.strokes, &holes.rings, game.missing_line);
        (lines, links) = (drawn.count, drawn.links);
        problems.extend(
            holes
                .problems
                .into_iter()
                .chain(drawn.problems)
                .chain(regions::faults(&bench, &joined.marks.areas)),
        );
    }
    // These are measured from the holes, so they would only repeat any fault of those.
    if problems.is_empty() {
        problems = guides::faults(&bench, &joined.marks.strokes);
    }
    let names = bench.layout.spots.iter().map(|spot| spot.name.clone()).collect();
    let network = centres.map(|centres| Network { names, centres, links });
    Survey {
        game,
        pitch,
        diameter: found.diameter,
        holes: holes.count,
        lines,
        pose: bench.pose,
        problems,
        warnings: holes.warnings,
        network,
    }
}

pub(super) fn missing_pages(pages: &[usize], of: usize) -> String {
    let numbers = spoken_list(&pages.iter().map(usize::to_string).collect::<Vec<_>>(), "and");
    if pages.len() == 1 {
        format!("page {numbers} of {of} is missing")
    } else {
        format!("pages {numbers} of {of} are missing")
    }
}
